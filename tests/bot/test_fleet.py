"""Many JVMs in one report."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from bot_support import SICK, Service

from advisor import analyze, render
from advisor.compare.fleet import survey
from advisor.model.forecast import Sizing
from tests.optional import installed_in_ci


def write_pods(folder: Path, count: int, odd: dict[int, Service]) -> Path:
    draw = random.Random(count)
    for pod in range(count):
        usual = Service(
            collections=draw.randrange(60, 120),
            live=draw.randrange(80, 130),
            pause_ms=draw.uniform(10, 25),
            interval=draw.uniform(0.8, 1.4),
            seed=pod,
        )
        odd.get(pod, usual).write(folder / f"pod-{pod:03}" / "gc.log")
    return folder


def test_one_sick_pod_in_200_is_on_the_first_screen(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    report = analyze(write_pods(Path("pods"), 200, {137: SICK}))
    assert report.fleet and len(report.fleet.rows) == 200
    assert [outlier.run for outlier in report.fleet.outliers] == [report.fleet.rows[0].run]
    for form in ("terminal", "markdown", "comment", "jira"):
        assert "pod-137" in "".join(render(report, form).splitlines()[:10])


def test_a_pod_stands_out_by_its_figures_alone(tmp_path: Path) -> None:
    fleet = analyze(write_pods(tmp_path, 12, {5: Service(live=400)})).fleet
    assert fleet
    (outlier,) = fleet.outliers
    assert "pod-005" in outlier.run
    assert "400 MiB" in outlier.reasons[0]


def test_what_every_pod_has_is_grouped_and_makes_none_odd(tmp_path: Path) -> None:
    sick = {pod: replace(SICK, seed=pod) for pod in range(4)}
    fleet = analyze(write_pods(tmp_path, 4, sick)).fleet
    assert fleet and not fleet.outliers
    assert len(fleet.findings[0].runs) == 4


def test_one_run_is_no_fleet(tmp_path: Path) -> None:
    assert analyze(write_pods(tmp_path, 1, {})).fleet is None


def test_dask_gives_the_same_report(tmp_path: Path) -> None:
    dask = installed_in_ci("distributed")
    pods = write_pods(tmp_path / "pods", 20, {3: SICK})
    with (
        dask.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            local_directory=tmp_path,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        dask.Client(cluster) as client,
    ):
        report = analyze(pods, executor=client.get_executor(pure=False))
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(tasks.values()) >= 20
    assert render(report, "json") == render(analyze(pods), "json")


KINDS = {
    "orders": Service(collections=40),
    "search": Service(collections=40, live=500, eden=200, pause_ms=60, interval=3),
    "gateway": Service(collections=40, live=20, eden=600, pause_ms=3, interval=0.4),
    "billing": Service(collections=40, live=60, eden=20, pause_ms=8, collector="Serial"),
    "reports": Service(collections=40, live=300, eden=100, pause_ms=30, interval=2),
}


def write_fleet(folder: Path, pods: int, odd: dict[tuple[str, int], Service]) -> Path:
    for name, usual in KINDS.items():
        for pod in range(pods):
            own = odd.get((name, pod), replace(usual, seed=pod))
            own.write(folder / f"{name}-7d9f8c6b5-x2k{'bcdfghjklmnp'[pod]}4" / "gc.log")
    return folder


def test_sixty_pods_of_five_services_open_with_five_rows_and_the_odd_pod(tmp_path: Path) -> None:
    busy, on_a_slow_node = replace(KINDS["orders"], eden=750), replace(KINDS["gateway"], pause_ms=12)
    report = analyze(
        write_fleet(tmp_path, 12, {("reports", 3): SICK, ("orders", 0): busy, ("gateway", 0): on_a_slow_node})
    )
    assert report.fleet
    rows = [(row.service, row.pods, row.affected_pods) for row in report.fleet.services]
    assert rows[0] == ("reports", 12, 1)
    assert sorted(rows[1:]) == [(name, 12, 0) for name in sorted(KINDS) if name != "reports"]
    assert [Path(outlier.run).parent.name for outlier in report.fleet.outliers] == ["reports-7d9f8c6b5-x2kf4"]
    for form in ("terminal", "markdown", "comment", "jira"):
        first_screen = "".join(render(report, form).splitlines()[:20]).replace("&#45;", "-")
        assert all(name in first_screen for name in (*KINDS, "x2kf4"))


def test_a_cause_is_told_once_for_a_service_and_every_sick_row_leads_to_it(tmp_path: Path) -> None:
    for service in "abcdefg":
        for pod in range(2):
            replace(SICK, seed=2 * ord(service) + pod).write(tmp_path / f"{service}-{pod}.log")
    report = analyze(tmp_path)
    page = render(report, "html")
    accounts = re.findall(r'<article id="([^"]+)"', page)
    assert len(accounts) == page.count("The same in 1 more run") == 7
    links = re.findall(r'<a href="#([^"]+)">[a-g]-\d\.log</a>', page)
    assert sorted(links) == sorted(accounts * 2)
    assert render(report, "markdown").count("The same in 1 more run") == 7


def test_heap_is_given_back_only_as_far_as_every_pod_allows(tmp_path: Path) -> None:
    runs = analyze(write_pods(tmp_path, 2, {})).runs
    for run, enough in zip(runs, (300, 500), strict=True):
        run.sizing = Sizing(heap_bytes=1000, enough_heap_bytes=enough, spare_bytes=1000 - enough)
    assert [(row.enough_heap_bytes, row.spare_bytes) for row in survey(runs).services] == [(500, 1000)]
    runs[0].verdict = "warning"
    assert survey(runs).services[0].spare_bytes is None


def test_a_pod_just_over_a_threshold_does_not_stand_out(tmp_path: Path) -> None:
    for pod, pause_ms in enumerate((40, 42, 44, 43, 41, 62)):
        Service(collections=100, pause_ms=pause_ms, cpu_ms=2 * pause_ms, seed=pod).write(
            tmp_path / f"cart-{pod}.log"
        )
    report = analyze(tmp_path)
    assert [run.verdict for run in report.runs] == ["healthy"] * 5 + ["warning"]
    assert report.fleet and not report.fleet.outliers
