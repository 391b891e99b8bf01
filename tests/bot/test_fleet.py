"""Many JVMs in one report."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from bot_support import SICK, Service
from distributed import Client, LocalCluster

from advisor import analyze, render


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
    pods = write_pods(tmp_path / "pods", 20, {3: SICK})
    with (
        LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            local_directory=tmp_path,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,  # type: ignore[no-untyped-call]
    ):
        report = analyze(pods, executor=client.get_executor(pure=False))
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(tasks.values()) >= 20
    assert render(report, "json") == render(analyze(pods), "json")
