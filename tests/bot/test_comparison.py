"""What counts as worse, better or noise."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from bot_support import ROOT, SICK, Service

from advisor import analyze
from advisor.compare.by_service import compare
from advisor.model.comparison import Comparison
from advisor.model.report import Check

USUAL = Service()


def compared(folder: Path, baseline: list[Service], candidate: list[Service], **options: Any) -> Comparison:
    old, new = (
        [
            replace(each, seed=first + n).write(folder / f"{first + n}" / "gc.log")
            for n, each in enumerate(side)
        ]
        for first, side in ((10, baseline), (20, candidate))
    )
    comparison = analyze(new, baseline=old, **options).comparison
    assert comparison
    return comparison


def moved(comparison: Comparison) -> dict[str, str]:
    return {c.metric: c.verdict for c in comparison.changes if c.verdict in ("worse", "better")}


@pytest.mark.parametrize(
    ("candidate", "expected"),
    [
        (USUAL, []),
        (Service(eden=390), ["allocation"]),
        (Service(eden=320), []),
        (Service(live=130), ["heap_floor"]),
        (Service(growth=0.5), ["heap_floor"]),
        (Service(full_at=[150]), ["full_gc"]),
        (Service(pause_ms=40, cpu_ms=80), ["pause_p50", "pause_p90", "pause_p99", "stopped"]),
        (Service(pause_ms=45), []),
        (Service(pause_ms=150), ["pause_p50", "pause_p90", "pause_p99"]),
        (Service(start_up_ms=400), []),
        (Service(collections=900), []),
    ],
    ids=[
        *("same", "allocation", "slight allocation", "live set", "leak", "first Full GC", "more GC work"),
        *("busy machine", "more than a busy machine", "slow warm-up", "longer"),
    ],
)
def test_a_change_is_worse_one_way_and_better_the_other(
    tmp_path: Path, candidate: Service, expected: list[str]
) -> None:
    forward, back = compared(tmp_path, [USUAL], [candidate]), compared(tmp_path, [candidate], [USUAL])
    assert moved(forward) == dict.fromkeys(expected, "worse")
    assert moved(back) == dict.fromkeys(expected, "better")
    assert (forward.verdict, back.verdict) == (("worse", "better") if expected else ("within noise",) * 2)


def test_a_faster_build_is_not_blamed_once_the_work_is_known(tmp_path: Path) -> None:
    faster = [Service(interval=0.6, collections=300)]
    per_second = compared(tmp_path, [USUAL], faster)
    assert moved(per_second)["allocation"] == "worse"
    assert any("--work" in note for note in per_second.notes)
    assert moved(compared(tmp_path, [USUAL], faster, work=1500, baseline_work=1000)) == {}


def test_the_same_job_done_sooner_is_not_blamed(tmp_path: Path) -> None:
    comparison = compared(tmp_path, [USUAL], [Service(interval=0.7, exits=True)])
    assert [c.verdict for c in comparison.changes if c.metric == "allocation"] == ["not compared"]
    assert comparison.verdict == "within noise"
    assert "The same total was allocated in 2" in comparison.summary


@pytest.mark.parametrize(
    ("candidate", "doubt"),
    [
        (Service(eden=450, collections=133), "ran to its end"),
        (Service(eden=450, collections=125, exits=True), "the totals differ by 6%"),
        (Service(eden=324, interval=1.4, exits=True), "the totals differ by 8%"),
    ],
    ids=["cut short", "a shorter test", "a slower job"],
)
def test_more_allocation_does_not_pass_for_the_same_job(tmp_path, candidate, doubt):
    comparison = compared(tmp_path, [USUAL], [candidate])
    assert comparison.verdict == "not compared"
    assert doubt in comparison.summary


@pytest.mark.parametrize(
    ("collections", "interval", "verdict"),
    [
        (260, 1.3, "not compared"),
        (260, 0.92, "not compared"),
        (260, 1, "within noise"),
        (600, 1.1, "within noise"),
    ],
)
def test_a_job_that_allocates_more_and_takes_longer_is_no_pass(tmp_path, collections, interval, verdict):
    job = Service(exits=True)
    assert (
        compared(tmp_path, [job], [replace(job, collections=collections, interval=interval)]).verdict
        == verdict
    )


def test_logs_that_were_rotated_to_one_size_are_not_the_same_job(tmp_path):
    logs = [Service(interval=each, exits=True).write(tmp_path / f"{each}/gc.log") for each in (1, 0.7)]
    for log in logs:
        log.write_text("".join(log.read_text().splitlines(keepends=True)[-201:]))
    assert moved(analyze(logs[1], baseline=logs[0]).comparison)["allocation"] == "worse"


@pytest.mark.parametrize("log", ["g1/healthy-jdk8.log", "g1/healthy-jdk25.log", "parallel/healthy-jdk17.log"])
def test_a_window_that_ends_early_leaves_the_exit_out(log):
    whole, part = (analyze(ROOT / "corpus" / log, until=until).runs[0] for until in (None, "3s"))
    assert (whole.profile.to_exit, part.profile.to_exit) == (True, False)


@pytest.mark.parametrize("job", [Service(growth=0.5), Service(full_at=range(0, 200, 2), collector="Serial")])
def test_a_faster_job_fills_its_heap_and_collects_it_sooner_and_is_no_worse(tmp_path, job):
    assert moved(compared(tmp_path, [job], [replace(job, interval=0.4)])) == {}


def test_a_faster_job_that_keeps_more_is_worse(tmp_path):
    assert moved(compared(tmp_path, [USUAL], [Service(interval=0.5, live=150)])) == {"heap_floor": "worse"}


def test_more_allocation_in_the_same_time_is_never_the_same_job(tmp_path):
    few = Service(collections=10)
    assert moved(compared(tmp_path, [few], [replace(few, eden=354)])) == {"allocation": "worse"}


def test_the_same_allocation_for_less_work_is_worse(tmp_path: Path) -> None:
    comparison = compared(tmp_path, [USUAL], [USUAL], work=700, baseline_work=1000)
    (row,) = (change for change in comparison.changes if change.metric == "allocation")
    assert row.verdict == "worse"
    assert row.baseline_value == pytest.approx(200 * 300 * 2**20 / 1000, rel=0.001)


def test_work_on_one_side_alone_is_pointed_out(tmp_path: Path) -> None:
    comparison = compared(tmp_path, [USUAL], [USUAL], work=1)
    assert comparison.verdict == "within noise"
    assert "Only one side" in comparison.notes[0]


def test_a_filling_heap_is_compared_over_the_shorter_run(tmp_path: Path) -> None:
    filling = Service(growth=0.5)
    assert moved(compared(tmp_path, [filling], [replace(filling, collections=600)])) == {}


def test_runs_that_differ_among_themselves_widen_the_noise(tmp_path: Path) -> None:
    scattered = [Service(eden=eden) for eden in (200, 300, 400)]
    assert moved(compared(tmp_path, scattered, [Service(eden=390)] * 3)) == {}
    assert moved(compared(tmp_path, [USUAL] * 3, [Service(eden=390)] * 3)) == {"allocation": "worse"}


def test_repeats_confirm_pause_times_without_cpu_figures(tmp_path: Path) -> None:
    quick, slow = Service(cpu_ms=None), Service(cpu_ms=None, pause_ms=45)
    assert moved(compared(tmp_path, [quick], [slow])) == {}
    assert moved(compared(tmp_path, [quick] * 3, [slow] * 3))["pause_p99"] == "worse"


@pytest.mark.parametrize(
    ("baseline", "candidate", "verdict"),
    [
        (Service(full_at=[50, 150]), Service(full_at=[50, 100, 150]), "within noise"),
        (Service(full_at=[50, 150]), Service(full_at=range(0, 200, 5)), "worse"),
        (
            Service(full_at=range(0, 200, 10)),
            Service(collections=800, full_at=range(0, 800, 10)),
            "within noise",
        ),
        (USUAL, Service(collections=800, full_at=[700]), "worse"),
        (
            Service(collector="Serial"),
            Service(collector="Serial", collections=800, full_at=[700]),
            "not compared",
        ),
        (Service(collections=800, full_at=[700]), USUAL, "not compared"),
    ],
)
def test_full_gcs_allow_for_length(
    tmp_path: Path, baseline: Service, candidate: Service, verdict: str
) -> None:
    changes = compared(tmp_path, [baseline], [candidate]).changes
    assert [change.verdict for change in changes if change.metric == "full_gc"] == [verdict]


def test_too_short_a_run_cannot_be_compared(tmp_path: Path) -> None:
    comparison = compared(tmp_path, [USUAL], [Service(collections=3)])
    assert comparison.verdict == "not compared"
    assert "too few collections" in comparison.summary


def test_flags_alone_cannot_be_compared(tmp_path: Path) -> None:
    report = analyze(flags="-Xmx1g", jdk=21, baseline=USUAL.write(tmp_path / "gc.log"))
    assert report.comparison and report.comparison.verdict == "not compared"


def test_another_jvm_is_listed_and_its_heap_floor_is_not_judged(tmp_path: Path) -> None:
    comparison = compared(tmp_path, [USUAL], [Service(collector="Serial", jdk=21, live=200)])
    listed = {(each.label, each.baseline, each.candidate) for each in comparison.differences}
    assert listed >= {("JDK", "17", "21"), ("Collector", "g1", "serial")}
    assert moved(comparison) == {}


def test_changed_flags_are_listed() -> None:
    log = ROOT / "corpus/g1/healthy-jdk17.log"
    old, new = (analyze(log, flags=f"-XX:+UseG1GC {own}").runs for own in ("-XX:MaxGCPauseMillis=90", ""))
    assert [(d.baseline, d.candidate) for d in compare(old, new).differences] == [
        ("-XX:MaxGCPauseMillis=90", None)
    ]


def test_findings_are_new_fixed_or_lasting(tmp_path: Path) -> None:
    sick, well = (analyze(each.write(tmp_path / "gc.log")).runs for each in (SICK, USUAL))
    worst = sick[0].findings[0]
    assert worst.rule in [finding.rule for finding in compare(well, sick).new_findings]
    assert worst.rule in [finding.rule for finding in compare(sick, well).fixed_findings]
    assert worst.rule in [finding.rule for finding in compare(sick, sick).lasting_findings]

    well[0].checks.append(Check(rule=worst.rule, title=worst.title, outcome="ignored"))
    assert worst.rule not in [finding.rule for finding in compare(sick, well).fixed_findings]
