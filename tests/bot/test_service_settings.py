"""Flags, limits and budgets for each service."""

import pytest
from bot_support import Service

from advisor import InputError, analyze

QUICK, SLOW = Service(collections=40), Service(collections=40, pause_ms=90)
MANIFEST = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
  annotations: {{gcadvise/max-pause: {pause}}}
spec:
  template:
    spec:
      containers:
        - name: app
          image: eclipse-temurin:17
          env: [{{name: JAVA_TOOL_OPTIONS, value: -Xmx1g -XX:+UseG1GC}}]
          resources: {{limits: {{memory: {memory}}}}}
"""


@pytest.fixture
def logs(tmp_path):
    QUICK.write(tmp_path / "logs/orders-7d9f8c6b5-x2k4p/gc.log")
    SLOW.write(tmp_path / "logs/reports-0/gc.log")
    return tmp_path / "logs"


def configured(logs, text, **options):
    (logs.parent / "gcadvise.yaml").write_text(text)
    return analyze(logs, config=logs.parent / "gcadvise.yaml", **options)


def gates(report):
    return {gate.name: gate.status for gate in report.gates}


def test_a_service_has_its_own_flags_limits_and_budgets(logs):
    text = "services:\n  reports: {flags: -XX:MaxGCPauseMillis=150, memory: 3g, cpus: 4, budgets: {max_pause: 150ms}}"
    report = configured(logs, text, flags="-XX:MaxGCPauseMillis=40", memory=2 << 30, max_pause=0.05)
    assert [(run.jvm.memory_bytes >> 30, run.jvm.cpus) for run in report.runs] == [(2, None), (3, 4)]
    options = [[each.option for each in run.settings if "Pause" in each.option] for run in report.runs]
    assert options == [["-XX:MaxGCPauseMillis=40"], ["-XX:MaxGCPauseMillis=150"]]
    assert gates(report) == {
        "--max-pause 50 ms for orders": "passed",
        "--max-pause 150 ms for reports": "passed",
    }


def test_the_configuration_names_logs_and_picks_the_gate(logs):
    report = configured(logs, "services: {batch: {logs: reports-*}}\ngate: orders", max_pause=0.05)
    assert [run.service for run in report.runs] == ["orders", "batch"]
    assert gates(report) == {"--max-pause 50 ms": "passed"}


def test_a_budget_under_a_misspelt_name_is_no_pass(logs):
    report = configured(logs, "services: {report: {budgets: {max_pause: 50ms}}}")
    assert gates(report) == {"the budgets of report": "not evaluated"}
    assert configured(
        logs, "services: {report: {budgets: {max_pause: 50ms}}, orders: {}, reports: null}"
    ).passed


@pytest.mark.parametrize("way", ["--flags-file", "among the logs", "in the configuration"])
def test_each_manifest_goes_to_its_own_service(logs, way):
    folder = logs if way == "among the logs" else logs.parent
    for name, pause, memory in (("orders", "30ms", "2Gi"), ("reports", "60ms", "3Gi")):
        (folder / f"{name}.yaml").write_text(MANIFEST.format(name=name, pause=pause, memory=memory))
    if way == "in the configuration":
        report = configured(
            logs, "services: {orders: {flags_file: orders.yaml}, reports: {flags_file: reports.yaml}}"
        )
    else:
        report = analyze(logs, flags_file=logs.parent.glob("*.yaml"))
    assert [run.jvm.memory_bytes >> 30 for run in report.runs] == [2, 3]
    assert gates(report) == {
        "--max-pause 30 ms for orders": "passed",
        "--max-pause 60 ms for reports": "failed",
    }


def test_a_manifest_is_not_laid_on_another_service(logs):
    (logs.parent / "orders.yaml").write_text(MANIFEST.format(name="orders", pause="30ms", memory="2Gi"))
    runs = analyze(logs, flags_file=logs.parent / "orders.yaml").runs
    assert [bool(run.deployment) for run in runs] == [True, False]


def test_a_compose_service_is_found_under_its_project(tmp_path):
    for name, service in (("orders", QUICK), ("pay", SLOW)):
        service.write(tmp_path / "logs" / f"shop-{name}-1.log")
    (tmp_path / "compose.yaml").write_text(
        "services:\n"
        "  orders: {image: 'eclipse-temurin:17', mem_limit: 2g, labels: [gcadvise/min-throughput=99%]}\n"
        "  pay: {image: 'eclipse-temurin:17', mem_limit: 3g}\n"
    )
    report = analyze(tmp_path / "logs", flags_file=tmp_path / "compose.yaml")
    assert [run.jvm.memory_bytes >> 30 for run in report.runs] == [2, 3]
    assert gates(report) == {"--min-throughput 99% for shop-orders": "failed"}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("memory: lots", "3: 'lots' is not"),
        ("memroy: 2g", "did you mean memory"),
        ("budgets: {max_pause: 5}", "3: "),
    ],
)
def test_a_mistake_names_its_line(logs, entry, cause):
    with pytest.raises(InputError, match=cause):
        configured(logs, f"services:\n  orders:\n    {entry}\n")
