"""Severity, rank and remedy follow from the time that was lost, and each second has one cause."""

import re

import pytest

import advisor
from tests.facts import legacy
from tests.facts.unified import (
    COMPACTION,
    FULL,
    NORMAL,
    START,
    YOUNG,
    ZGC,
    g1_log,
    log,
    pause,
    safepoint,
    stall,
    zgc,
)
from tests.snapshots.outline import report_of
from tests.support import RECORDINGS, analyze_text

HOUR, DAY = 3600, 86400
G1_FLAGS = "-Xms1000m -Xmx1000m -XX:+UseG1GC"


@pytest.fixture
def judge(tmp_path):
    return lambda text, **options: analyze_text(tmp_path, text, **options).runs[0]


def causes(run):
    return [f for f in run.findings if not f.symptom_of and f.severity != "info"]


def calm(start, end, step=30, title=NORMAL):
    return [pause(at, 10, title, cpu=(0.03, 0)) for at in range(start, end, step)]


each_log = pytest.mark.parametrize("name", [case["log"] for case in RECORDINGS])


@each_log
def test_the_causes_are_charged_with_no_more_than_was_lost(name):
    (run,) = report_of(name).runs
    summary = run.summary
    parts = (
        summary.pause_total_ms,
        summary.stall_total_ms,
        summary.pacing_total_ms,
        summary.safepoint_total_ms,
    )
    lost = sum(part or 0 for part in parts)
    assert (summary.lost_total_ms or 0) == pytest.approx(lost, abs=0.01, rel=1e-5)
    assert sum(f.stopped_ms or 0 for f in run.findings if not f.symptom_of) <= lost * 1.00001 + 0.01


@each_log
def test_every_warning_ends_in_a_flag_or_a_next_step(name):
    (run,) = report_of(name).runs
    changed = {change.rule for change in run.changes}
    assert [f.rule for f in causes(run) if not f.next_step and f.rule not in changed] == []


@pytest.mark.parametrize(("ms", "verdict"), [(10, "healthy"), (900, "warning"), (60_000, "critical")])
def test_one_full_gc_is_as_severe_as_it_is_long(judge, ms, verdict):
    full = pause(HOUR + 1, ms, COMPACTION, (990, 200), cpu=(ms / 300, 0))
    run = judge(g1_log(*calm(30, HOUR), full, *calm(HOUR + 90, 2 * HOUR)), flags=G1_FLAGS)
    assert run.verdict == verdict
    assert bool(run.changes) == (verdict != "healthy")


def test_one_cheap_stall_changes_no_flag(judge):
    cycles = [zgc(at, 0.1, (600, 200), live=150, reclaimed=420) for at in range(10, 600, 10)]
    run = judge(log(ZGC, *cycles, stall(305, 4), heap=1000), flags="-Xmx1000m -XX:+UseZGC")
    assert (run.verdict, run.changes) == ("healthy", [])
    assert run.signals.allocation_stall == 1


def test_a_cheap_failure_is_not_credited_with_the_young_pauses(judge):
    young = [legacy.par_new(1 + n / 20, 19, (300, 300)) for n in range(200)]
    failures = [
        legacy.failure(at, 20, (890, 300), cms=" (concurrent mode failure)") for at in (3.025, 6.025, 9.025)
    ]
    first, *others = causes(judge(legacy.log(*young, *failures)))
    assert (first.rule, first.stopped_ms) == ("young-gc-too-frequent", pytest.approx(200 * 19))
    assert sum(each.stopped_ms for each in others) == pytest.approx(3 * 20)


def test_a_frozen_host_is_charged_with_the_part_of_the_pause_that_used_no_cpu(judge):
    frozen = pause(HOUR + 1, 20_000, FULL, (900, 200), cpu=(1.5, 0.5))
    run = judge(log("Parallel", *calm(30, HOUR, title=YOUNG), frozen, heap=1000))
    (cause,) = causes(run)
    assert (cause.rule, cause.severity, run.changes) == ("io-stall", "critical", [])
    assert cause.stopped_ms == pytest.approx(18_000, rel=1e-4)
    assert (cause.start, cause.end) == pytest.approx((HOUR + 1, HOUR + 21))


def test_one_long_wait_for_a_safepoint_is_time_lost(judge):
    wait = safepoint(HOUR + 80, "G1CollectForAllocation", 77_000, 10)
    run = judge(g1_log(*calm(30, HOUR), wait, *calm(HOUR + 90, 2 * HOUR)))
    assert (run.verdict, causes(run)[0].rule) == ("critical", "safepoint-sync-slow")
    assert run.summary.safepoint_total_ms == pytest.approx(77_000)
    assert "was stopped for 79.4 s" in advisor.render(advisor.Report(runs=[run]), "markdown")


def test_idle_time_does_not_dilute_a_busy_stretch(judge):
    busy = [pause(1 + n / 50, 10, YOUNG, (30, 10), 100) for n in range(500)]
    run = judge(log("Parallel", *busy, pause(600, 10, YOUNG, (30, 10), 100), heap=100))
    assert run.summary.throughput > 0.99
    assert (run.verdict, causes(run)[0].rule) == ("critical", "young-gc-too-frequent")


def test_a_bad_ten_minutes_in_a_calm_day_is_diagnosed_by_its_own_figures(judge):
    storm = [pause(12 * HOUR + n / 5, 40, YOUNG, (300, 100)) for n in range(3000)]
    day = [*calm(10, 12 * HOUR, 10, YOUNG), *storm, *calm(12 * HOUR + 610, DAY, 10, YOUNG)]
    run = judge(log("Parallel", *day, heap=1000))
    (cause,) = causes(run)
    assert cause.rule == "young-gc-too-frequent"
    assert "collected every 200 ms" in cause.summary
    assert "incident alone" in cause.summary
    assert (cause.start, cause.end) == pytest.approx((12 * HOUR, 12 * HOUR + 600), abs=200)


def test_two_incidents_get_their_own_causes(judge):
    crowded = [pause(2 * HOUR + 1 + 3 * n, 2000, COMPACTION, (999, 900), cpu=(7, 0)) for n in range(8)]
    filling = [pause(9 * HOUR + 30 * n, 10, used=(350 + 50 * n, 150 + 50 * n)) for n in range(13)]
    late = [
        pause(9 * HOUR + 390, 10, START, (990, 900)),
        pause(9 * HOUR + 400, 4500, COMPACTION, (999, 150), cpu=(15, 0)),
    ]
    quiet = [*calm(30, 2 * HOUR), *calm(2 * HOUR + 60, 9 * HOUR), *calm(9 * HOUR + 420, 12 * HOUR)]
    run = judge(g1_log(*quiet, *crowded, *filling, *late), flags=G1_FLAGS)
    assert [each.cause for each in run.incidents] == ["heap-too-small", "g1-marking-late"]
    assert {f.rule: round(f.stopped_ms / 500) / 2 for f in causes(run)} == {
        "heap-too-small": 16,
        "g1-marking-late": 4.5,
    }


def dated(text):
    """With a wall clock that reads midnight when the JVM starts."""
    lines = []
    for line in text.splitlines():
        uptime = float(line[1 : line.index("s]")])
        day, rest = divmod(uptime, DAY)
        clock = f"{rest // HOUR:02.0f}:{rest % HOUR // 60:02.0f}:{rest % 60:06.3f}"
        lines.append(f"[2026-03-{day + 1:02.0f}T{clock}+0000]{line}\n")
    return "".join(lines)


def test_two_calls_a_night_are_a_schedule_and_no_interval(tmp_path):
    nights = [day * DAY + 23.5 * HOUR + 1 + minutes * 60 for day in range(4) for minutes in (0, 20)]
    calls = [pause(at, 2000, "Full (System.gc())") for at in nights]
    report = analyze_text(tmp_path, dated(g1_log(*calm(600, 4 * DAY, 600), *calls)))
    text = advisor.render(report, "markdown")
    assert "nightly at 23:30" in text
    assert "about every" not in text


def test_an_hourly_call_is_a_schedule(judge):
    calls = [pause(hour * HOUR + 5, 2000, "Full (System.gc())") for hour in range(1, 7)]
    schedule = causes(judge(g1_log(*calm(600, 7 * HOUR, 600), *calls)))[0].schedule
    assert (schedule.period_s, schedule.time_of_day) == (HOUR, None)


@pytest.mark.parametrize(
    "thresholds",
    [
        "harm: {critical_pause: 1min}",
        "pause-over-goal: {critical_pause: 1min}, gc-overhead-high: {critical_pause: 1min}",
    ],
)
def test_a_configuration_moves_the_scale(judge, tmp_path, thresholds):
    (config := tmp_path / "gcadvise.yaml").write_text(f"thresholds: {{{thresholds}}}\n")
    text = g1_log(*calm(30, HOUR), pause(HOUR + 1, 12_000, "Cleanup"))
    assert (judge(text).verdict, judge(text, config=config).verdict) == ("critical", "warning")


def test_a_threshold_is_still_set_by_its_former_name(judge, tmp_path):
    (config := tmp_path / "gcadvise.yaml").write_text(
        "thresholds: {zgc-allocation-stall: {critical_stall: 5s}}\n"
    )
    cycles = [zgc(at, 0.1, (600, 200), live=150, reclaimed=420) for at in range(10, 600, 10)]
    text = log(ZGC, *cycles, stall(305, 2000), heap=1000)
    assert (judge(text).verdict, judge(text, config=config).verdict) == ("critical", "warning")


@each_log
def test_no_finding_shows_a_formula_with_a_function(name):
    labels = [each.label for f in report_of(name).runs[0].findings for each in f.measurements]
    assert not [label for label in labels if re.search(r"\b(first_known|min|max|clamp)\(", label)]


@pytest.mark.parametrize(
    "text",
    [
        "0.134: [GC pause (G1 Evacuation Pause) (young) 0.134: [G1Ergonomics (CSet Construction) finish choosing"
        " CSet, eden: 6 regions, survivors: 0 regions, old: 0 regions, predicted pause time: 18.00 ms,"
        " target pause time: 80.00 ms]\n 6144K->1024K(128M), 0.0050000 secs]\n",
        "[0.134s][info][gc,start] GC(0) Pause Young (Normal) (G1 Evacuation Pause)\n"
        "[0.134s][trace][gc,ergo,cset] GC(0) Start choosing CSet. pending cards: 0 predicted base time: 10.00ms"
        " remaining time: 70.00ms target pause time: 80.00ms\n"
        "[0.139s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 6M->1M(128M) 5.000ms\n",
    ],
    ids=["legacy", "unified"],
)
def test_the_pause_goal_is_the_one_that_the_log_states(judge, text):
    assert judge(text).jvm.pause_goal_ms == 80


def terse_full(at, used, capacity=1000):
    return f"{at:.3f}: [Full GC {used * 1024}K->{100 * 1024}K({capacity * 1024}K), 0.5000000 secs]\n"


def test_a_full_gc_on_the_hourly_timer_was_asked_for(judge):
    run = judge("".join(terse_full(10 + hour * 3600.5, 800 if hour else 200) for hour in range(4)))
    assert [f.summary.partition(",")[0] for f in run.findings if "System.gc()" in f.title] == [
        "System.gc() probably asked for 4 Full GCs"
    ]


def test_a_collection_whose_opening_was_lost_is_not_dropped_in_silence(judge):
    whole = [legacy.par_new(at, 10, (100, 100)) for at in range(10, 200, 10)]
    headless = (205, ": 139815K->4124K(153344K), 9.0231250 secs] 241222K->105530K(2080128K), 9.0233900 secs]")
    last = legacy.par_new(220, 10, (100, 100))
    assert judge(legacy.log(*whole, last)).verdict == "healthy"
    assert judge(legacy.log(*whole, headless, last)).verdict == "unknown"


def test_a_cheap_cause_does_not_lead_when_most_of_the_loss_has_none(judge):
    failed = f"{NORMAL} (Evacuation Failure)"
    events = [pause(at, 150, failed if at == 30 else NORMAL) for at in range(1, 60)]
    assert [f.rule for f in causes(judge(g1_log(*events)))] == ["gc-overhead-high", "g1-evacuation-failure"]


@pytest.mark.parametrize(("ms", "verdict"), [(20, "unknown"), (100, "warning")])
def test_a_few_pauses_are_judged_if_they_are_long(judge, ms, verdict):
    events = [pause(0.01 * ms * n, ms, YOUNG) for n in range(1, 7)]
    assert judge(log("Serial", *events, heap=1000)).verdict == verdict


def test_a_symptom_with_two_causes_follows_from_the_larger_in_part(tmp_path):
    asked = [pause(at, 700, "Full (System.gc())") for at in range(2, 60, 4)]
    dumped = [pause(at, 300, "Full (Heap Dump Initiated GC)") for at in range(4, 60, 4)]
    report = analyze_text(tmp_path, g1_log(*asked, *dumped))
    (total,) = (f for f in report.runs[0].findings if f.rule == "gc-overhead-high")
    assert (total.symptom_of, total.explained_share) == ("explicit-gc", round(15 * 7 / (15 * 7 + 14 * 3), 3))
    assert "follows in part from 1;" in advisor.render(report, "markdown")
