"""Each service meets its own baseline, and no layout lets a regression pass."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from bot_support import SICK, Service, gcadvise

from advisor import InputError, analyze, render

SERVICE = Service(collections=60, eden=100, live=40, heap=512)
WORSE = replace(SERVICE, eden=154)
LOADGEN = Service(collections=60, eden=600, live=170, heap=2048, collector="Parallel")
TWIN = replace(SERVICE, eden=160)  # another program with the same flags
NOON = datetime(2026, 5, 4, 12)


def write(folder, logs):
    for number, (name, service) in enumerate(logs.items()):
        replace(service, seed=len(folder.name) * 100 + number).write(folder / name)
    return folder


@pytest.fixture
def gated(tmp_path):
    def run(baseline, candidate, **options):
        old, new = write(tmp_path / "main", baseline), write(tmp_path / "pr", candidate)
        return analyze(new, baseline=old, **{"fail_on": ["regression"]} | options)

    return run


def statuses(report):
    return [gate.status for gate in report.gates]


# The service and the other JVM in the baseline, and then in the candidate.
LAYOUTS = {
    "files": ("service.log", "loadgen.log") * 2,
    "folders": ("service/gc.log", "loadgen/gc.log") * 2,
    "one without a name": ("gc.log", "loadgen.log") * 2,
    "pods": ("a-7d9f8c6b5-x2k4p/gc.log", "b-x2k4p/gc.log", "a-6c5d4b8f9-bq7zt/gc.log", "b-bq7zt/gc.log"),
    "pids": ("gc-4711.log", "gc-4712.log", "gc-9002.log", "gc-9001.log"),
    "named for the side": ("old-cart.log", "old-load.log", "new-cart.log", "new-load.log"),
    "Compose projects": ("x-cart-1.log", "x-load-1.log", "y-cart-1.log", "y-load-1.log"),
    "Docker's ids": tuple(f"{digit * 8}abcd/{digit * 8}abcd-json.log" for digit in "1243"),
}


@pytest.mark.parametrize("other", [LOADGEN, TWIN], ids=["another JVM", "the same flags"])
@pytest.mark.parametrize("names", LAYOUTS.values(), ids=LAYOUTS)
def test_a_second_jvm_neither_hides_a_regression_nor_makes_one(gated, names, other):
    before = dict(zip(names[:2], (SERVICE, other), strict=True))
    same, worse = (gated(before, dict(zip(names[2:], (now, other), strict=True))) for now in (SERVICE, WORSE))
    assert statuses(same) + statuses(worse) == ["passed", "failed"]
    assert [run.endswith(names[2]) for run in worse.comparison.services[0].candidate_runs] == [True]
    assert "allocation +5" in worse.comparison.summary


def test_numbered_jvms_that_ran_at_once_are_not_taken_for_repeats(gated):
    old, new = (
        {f"jvm-{n}.log": replace(each, started=NOON) for n, each in enumerate((own, TWIN))}
        for own in (SERVICE, WORSE)
    )
    assert statuses(gated(old, new)) == ["failed"]


def test_similar_programs_named_by_pid_are_compared_one_by_one(gated):
    def after_another(*services):
        starts = (NOON + timedelta(hours=hour) for hour in range(2))
        return {
            f"gc-{4711 + n}.log": replace(each, started=at)
            for n, (each, at) in enumerate(zip(services, starts, strict=True))
        }

    larger = replace(SERVICE, eden=125, live=46)
    assert statuses(gated(after_another(SERVICE, larger), after_another(larger, SERVICE))) == ["passed"]
    assert statuses(
        gated(after_another(SERVICE, larger), after_another(replace(SERVICE, eden=130), larger))
    ) == ["failed"]


@pytest.mark.parametrize(
    "names", ["api-1 api-2", "web01 web02", "shop-https shop-smtps", "tomcat-8080 tomcat-9090"]
)
def test_a_regression_does_not_hide_behind_a_busier_jvm_of_the_same_name(gated, names):
    def logs(*edens):
        return {
            f"{name}.log": replace(SERVICE, eden=eden)
            for name, eden in zip(names.split(), edens, strict=True)
        }

    worse = gated(logs(100, 140), logs(140, 140))
    assert statuses(worse) == ["failed"]
    assert [Path(run).stem for run in worse.comparison.services[0].candidate_runs] == names.split()[:1]
    assert statuses(gated(logs(100, 140), logs(140, 100))) == ["passed"]


@pytest.mark.parametrize("layout", ["{}.log", "{}/gc.log", "gc-{}.log.0"])
@pytest.mark.parametrize("names", ["service-1 service-2", "route-53 office-365", "shop-https shop-smtps"])
def test_gate_takes_a_name_whose_end_looks_like_a_suffix(gated, names, layout):
    own, other = names.split()
    before = {layout.format(own): SERVICE, layout.format(other): SERVICE}
    reports = [gated(before, before | {layout.format(name): WORSE}, gate=[own]) for name in (own, other)]
    assert list(map(statuses, reports)) == [["failed"], ["passed"]]
    assert reports[1].gates[0].reason.startswith(f"Nothing got worse beyond noise in {own}")


def test_a_renamed_service_is_not_excused_as_a_new_one(gated):
    before, now = {"orders.log": SERVICE, "load.log": LOADGEN}, {"checkout.log": WORSE, "load.log": LOADGEN}
    assert statuses(gated(before, now, gate=["checkout"], baseline_optional=True)) == ["not evaluated"]


def test_a_version_is_no_part_of_a_name(gated):
    before = {"orders-1.4.2.log": SERVICE, "load.log": LOADGEN}
    assert statuses(gated(before, {"orders-1.5.0-SNAPSHOT.log": WORSE, "load.log": LOADGEN})) == ["failed"]


def test_a_drift_does_not_hide_behind_a_twin_without_a_name(tmp_path):
    for step in range(6):
        logs = {
            f"gc-{4000 + step}.log": replace(SERVICE, eden=100 + 4 * step),
            f"gc-{5000 + step}.log": replace(SERVICE, eden=110, live=46),
        }
        (tmp_path / f"{step}.json").write_text(
            render(analyze(write(tmp_path / str(step) / "logs", logs)), "json")
        )
    *earlier, now = sorted(tmp_path.glob("*.json"))
    assert "in a slow drift" in analyze(now, baseline=earlier).comparison.summary


def test_unlike_jvms_under_one_name_are_told_apart(tmp_path):
    runs = analyze(write(tmp_path / "test", {"gc-4711.log": SERVICE, "gc-4712.log": LOADGEN})).runs
    assert [run.service for run in runs] == ["test (G1, 512 MiB)", "test (Parallel, 2 GiB)"]


def test_a_jvm_without_a_name_can_be_gated_by_its_collector(gated):
    old, new = ({"gc-4711.log": own, "gc-4712.log": LOADGEN} for own in (SERVICE, WORSE))
    assert [statuses(gated(old, new, gate=name)) for name in ("g1", "Parallel")] == [["failed"], ["passed"]]


def test_repeats_are_pooled_for_each_service(gated):
    logs = {
        f"run-{n}/{name}.log": each
        for n in (1, 2, 3)
        for name, each in (("cart", SERVICE), ("load", LOADGEN))
    }
    parts = gated(logs, logs).comparison.services
    assert [(part.service, len(part.baseline_runs), len(part.candidate_runs)) for part in parts] == [
        ("cart", 3, 3),
        ("load", 3, 3),
    ]


def test_repeats_may_have_any_names(gated):
    old = {
        f"{day}/{name}.log": each
        for day in ("monday", "friday")
        for name, each in (("cart", SERVICE), ("load", LOADGEN))
    }
    assert statuses(gated(old, {"cart.log": SERVICE, "load.log": LOADGEN})) == ["passed"]
    assert statuses(gated(old, {"cart.log": WORSE, "load.log": LOADGEN})) == ["failed"]


def test_one_pod_that_got_worse_is_not_lost_in_the_mean(gated):
    pods = {f"cart-{n}.log": SERVICE for n in range(4)}
    report = gated(pods, pods | {"cart-2.log": WORSE})
    assert statuses(report) == ["failed"]
    assert "cart-2.log" in report.comparison.summary


def test_a_leader_that_was_always_busier_is_no_regression(gated):
    pods = {f"cart-{n}.log": SERVICE for n in range(4)}
    assert statuses(gated(pods | {"cart-0.log": TWIN}, pods | {"cart-2.log": TWIN})) == ["passed"]


@pytest.mark.parametrize(
    ("old", "new", "now", "status"),
    [
        ("before.log", "after.log", SERVICE, "passed"),
        ("nightly.log", "mine.log", WORSE, "failed"),
        ("before.log", "after.log", replace(SERVICE, collector="Parallel", heap=2048), "passed"),
        ("loadgen.log", "service.log", replace(SERVICE, collector="Parallel", heap=2048), "not evaluated"),
        ("loadgen/gc.log", "cart/gc.log", replace(SERVICE, collector="Parallel", heap=2048), "not evaluated"),
        ("g1.log", "tried.log", replace(SERVICE, collector="Parallel", heap=2048), "passed"),
        ("cart-7d9f8c6b5-x2k4p.log", "pay-6c5d4b8f9-bq7zt.log", SERVICE, "not evaluated"),
    ],
)
def test_one_jvm_on_each_side_is_compared_whatever_its_name(gated, old, new, now, status):
    report = gated({old: SERVICE}, {new: now})
    assert report.comparison.changes
    assert statuses(report) == [status]
    assert statuses(gated({old: SERVICE}, {new: now}, service="cart")) == [
        status.replace("not evaluated", "passed")
    ]


BOTH = {"service.log": SERVICE, "loadgen.log": LOADGEN}


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (BOTH, {"loadgen.log": LOADGEN}, "Only the baseline has service."),
        ({"loadgen.log": LOADGEN}, BOTH, "There is no baseline for service."),
        (
            BOTH,
            {"other.log": SERVICE, "loadgen.log": LOADGEN},
            "has service. There is no baseline for other.",
        ),
        ({"gc-4711.log": SERVICE, "gc-4712.log": LOADGEN}, {"gc-4713.log": LOADGEN}, "Only the baseline has"),
        ({"gc-4711.log": LOADGEN}, {"gc-4712.log": WORSE, "gc-4713.log": LOADGEN}, "no baseline for pr (G1"),
        ({"gc-4711.log": Service()}, {"gc-4712.log": Service(eden=90), "gc-4713.log": Service()}, "gc-4712"),
        ({"gc-4711.log": SERVICE, "gc-4712.log": TWIN}, {"gc-4713.log": TWIN}, "gc-4711.log"),
        (
            {"a/app.log": SERVICE, "b/app.log": TWIN},
            {"c/app.log": SERVICE, "b/app.log": TWIN},
            "baseline has a.",
        ),
    ],
)
def test_a_service_that_one_side_lacks_is_named_and_is_no_pass(gated, old, new, named):
    (gate,) = gated(old, new).gates
    assert gate.status == "not evaluated"
    assert named in gate.reason


def test_a_new_service_may_lack_a_baseline_but_a_lost_log_is_no_pass(gated, tmp_path):
    report = gated({"loadgen.log": LOADGEN}, BOTH, baseline_optional=True)
    assert report.passed
    assert "There is no baseline for service." in render(report, "comment").splitlines()[0]
    assert not analyze(
        tmp_path / "main", baseline=tmp_path / "pr", baseline_optional=True, fail_on=["regression"]
    ).passed


def test_gate_picks_the_services_that_decide_every_gate(gated):
    new = BOTH | {"loadgen.log": replace(SICK, collector="Parallel")}
    options = {"fail_on": ["regression", "critical"], "max_pause": 0.1}
    assert statuses(gated(BOTH, new, **options)) == ["failed"] * 3
    assert statuses(gated(BOTH, new, gate="loadgen", **options)) == ["failed"] * 3
    report = gated(BOTH, new, gate="service", **options)
    assert statuses(report) == ["passed"] * 3
    comment = render(report, "comment")
    assert comment.startswith("### ✅ GC did not change beyond noise in service.\n")
    assert "| loadgen | worse | does not decide |" in comment


@pytest.mark.parametrize("name", ["service", "servise"])
def test_a_gated_service_without_a_log_is_no_pass(gated, name):
    report = gated(BOTH, {"loadgen.log": LOADGEN}, gate=name, fail_on=["regression", "critical"])
    assert set(statuses(report)) == {"not evaluated"}
    assert f"No log belongs to {name}. The services are loadgen" in report.gates[-1].reason


def test_gate_alone_gates_regressions(tmp_path, capsys):
    old, new = write(tmp_path / "main", BOTH), write(tmp_path / "pr", BOTH | {"service.log": WORSE})
    ends = [gcadvise(capsys, new, "--baseline", old, "--gate", name) for name in ("service", "loadgen")]
    assert [ended.status for ended in ends] == [1, 0]
    assert ends[0].out.startswith("# Gate failed: GC got worse in service: allocation +5")


def test_reports_of_one_service_each_are_one_baseline(tmp_path):
    old = write(tmp_path / "main", {"cart/app.log": SERVICE, "load/app.log": TWIN})
    for name in ("cart", "load"):
        (tmp_path / f"{name}.json").write_text(render(analyze(old / name), "json"))
    new = write(tmp_path / "pr", {"cart/app.log": WORSE, "load/app.log": TWIN})
    baseline = list(tmp_path.glob("*.json"))
    assert [(p.service, p.verdict) for p in analyze(new, baseline=baseline).comparison.services] == [
        ("cart", "worse"),
        ("load", "within noise"),
    ]
    assert not analyze(new / "cart", baseline=baseline, fail_on=["regression"]).passed


@pytest.mark.parametrize("namings", [["a b"], ["one", "two"], ["=x"]])
def test_a_wrong_naming_is_refused(namings):
    with pytest.raises(InputError, match="--service"):
        analyze(flags="-Xmx1g", service=namings)
