"""The live set is its peak under load, and a rise of it is told from loading."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

import advisor
from tests.facts import legacy
from tests.facts.unified import COMPACTION, FULL, START, YOUNG, g1_log, log, marking_cycles, pause, zgc
from tests.support import CORPUS, RECORDINGS, analyze_text, recording, text_of

M = 2**20


def live_set(folder, text):
    summary = analyze_text(folder, text).runs[0].summary
    return (
        (summary.live_set_least_bytes or 0) / M,
        summary.live_set_bytes / M,
        summary.live_set_is_upper_bound,
    )


def sawtooth(fulls):
    """The old generation climbs to 600 MiB in steps of 20, and each Full GC leaves the next of these."""
    events, at, used = [], 0, 100
    for left in fulls:
        for after in range(used + 20, 601, 20):
            events.append(pause(at := at + 10, 10, YOUNG, (after + 200, after)))
        events.append(pause(at := at + 10, 100, FULL, (800, used := left)))
    return log("Parallel", *events, heap=1000)


def test_full_gcs_that_agree_measure_it(tmp_path):
    assert live_set(tmp_path, sawtooth([200, 220, 200, 220, 200])) == (220, 220, False)


@pytest.mark.parametrize("fulls", [[200], [200, 200], [100, 300, 140, 100, 160]])
def test_a_few_full_gcs_may_have_met_quiet_moments(tmp_path, fulls):
    assert live_set(tmp_path, sawtooth(fulls)) == (max(fulls), 600, True)


@pytest.mark.parametrize(("step", "expected"), [(5, (115, 115, False)), (40, (220, 340, True))])
def test_data_that_swings_widely_may_peak_between_two_cycles(tmp_path, step, expected):
    cycles = [zgc(10 * n, 1, (800, 400), live=100 + step * (n % 4), reclaimed=400) for n in range(1, 41)]
    assert live_set(tmp_path, log("The Z Garbage Collector", *cycles, heap=1000)) == expected


def test_a_few_concurrent_cycles_may_have_missed_a_spike(tmp_path):
    cycles = [zgc(10 * n, 1, (800, 400), live=100, reclaimed=400) for n in range(1, 21)]
    assert live_set(tmp_path, log("The Z Garbage Collector", *cycles, heap=1000)) == (100, 400, True)


def test_full_gcs_that_agree_may_all_meet_a_job_between_two_batches(tmp_path):
    """Each batch builds 400 MiB, works on it, and drops it just before the old generation is full."""
    events, at = [], 0
    for _ in range(6):
        afters = [200, 300, 400, 500, 600, 600, 600, 600, 600]
        events += [pause(at := at + 10, 10, YOUNG, (used + 100, after)) for used, after in pairwise(afters)]
        events.append(pause(at := at + 10, 100, FULL, (700, 200)))
    assert live_set(tmp_path, log("Serial", *events, heap=1000)) == (200, 600, True)


def test_the_heap_after_an_unnamed_initial_mark_is_no_sample(tmp_path):
    lines, at = [], 0
    for _ in range(20):
        for after in range(100, 900, 50):
            lines.append(legacy.terse(at := at + 1, 5, "GC", (after + 30, after)))
            lines += [legacy.terse(at + 0.5, 1, "GC", after + 10)] * (after in (700, 850))
    text = legacy.log(*lines, *(legacy.terse(at + n, 5, "GC", (180, 100)) for n in range(1, 5)))
    assert live_set(tmp_path, text)[1:] == (100, True)


def test_calls_between_jobs_do_not_stand_for_the_run(tmp_path):
    text = sawtooth([200] * 20).replace("Ergonomics", "System.gc()")
    assert live_set(tmp_path, text) == (200, 600, True)


def test_full_gcs_at_the_low_point_of_a_job_do_not_stand_for_the_run(tmp_path):
    events = []
    for at in range(100, 700, 100):
        events += [*marking_cycles([(750, 750)] * 4, at), pause(at + 50, 500, COMPACTION, (1000, 200))]
    assert live_set(tmp_path, g1_log(*events)) == (200, 750, True)
    assert analyze_text(tmp_path, g1_log(*events)).runs[0].findings[0].rule == "heap-too-small"


def test_full_gcs_far_below_what_cycles_leave_are_no_measure():
    """Spark holds 700 MiB at its peak, and each Full GC comes just after it has let go of that."""
    summary = advisor.analyze(CORPUS / "applications/examples/spark-g1-small-young.log.xz").runs[0].summary
    assert (summary.live_set_least_bytes, summary.live_set_is_upper_bound) == (225 * M, True)
    assert summary.live_set_bytes >= 700 * M


def test_a_few_collections_in_a_roomy_heap_measure_no_peak(tmp_path):
    events = [pause(10, 10, YOUNG, (300, 90)), pause(20, 100, "Full (System.gc())", (250, 100))]
    least, _, is_bound = live_set(tmp_path, log("Parallel", *events, heap=1000))
    assert (least, is_bound) == (100, True)


def test_a_cycle_at_start_up_does_not_stand_for_the_run(tmp_path):
    start_up = [
        pause(1, 5, START, (60, 17)),
        pause(1.1, 1, "Remark", (18, 18)),
        pause(1.2, 1, "Cleanup", (18, 18)),
    ]
    later = [pause(10 * n, 5, used=(400, min(17 * n, 170))) for n in range(1, 100)]
    _, size, is_bound = live_set(tmp_path, g1_log(*start_up, *later))
    assert (170 <= size <= 190, is_bound) == (True, True)


LEAKS = [case for case in RECORDINGS if case["planted"] == "memory-leak"]


@pytest.mark.parametrize("case", [case for case in LEAKS if case["jdk"] > 8], ids=lambda case: case["log"])
def test_a_leak_shows_in_a_terse_log(tmp_path, case):
    text = text_of(recording(case["log"].partition(".")[0]))
    terse = "".join(line for line in text.splitlines(keepends=True) if re.search(r"\[gc *\]", line))
    run = analyze_text(tmp_path, terse, flags=case["flags"]).runs[0]
    assert (run.findings[0].rule, run.changes) == ("memory-leak", [])


@pytest.mark.parametrize("name", ["leak-to-a-full-heap", "leak-with-four-full-gcs"])
def test_a_leak_of_half_a_minute_gets_no_heap(name):
    (run,) = advisor.analyze(Path(__file__).parent / "data" / f"{name}.log.gz").runs
    assert (run.findings[0].rule, run.changes) == ("memory-leak", [])
    assert run.verdict in ("warning", "critical")


@pytest.mark.parametrize("name", ["parallel/loading-jdk8", "serial/loading-jdk11"])
def test_growth_within_seconds_gets_a_heap_and_a_doubt(tmp_path, name):
    run = analyze_text(tmp_path, text_of(recording(name)), flags="-Xms96m -Xmx96m -Xmn16m").runs[0]
    assert (run.verdict, run.findings[0].rule) == ("critical", "heap-too-small")
    assert "it is a leak" in run.findings[0].doubt
    assert any(change.new.startswith("-Xmx") for change in run.changes if change.new)


def test_a_heap_that_is_full_after_days_names_the_leak_as_a_doubt(tmp_path):
    fulls = [pause(3 * 86400 + 3 * n, 2000, FULL, (990, 950)) for n in range(10)]
    text = "".join(line for line in log("Parallel", *fulls).splitlines(keepends=True)[1:])
    first = analyze_text(tmp_path, text, flags="-Xmx1000m").runs[0].findings[0]
    assert (first.rule, first.confidence) == ("heap-too-small", "medium")
    assert "If a leak" in first.doubt


def test_sessions_that_fill_up_before_the_first_full_gc_are_no_leak():
    """Its six Full GCs leave 279, 267, 253, 233, 255 and 260 MB."""
    run = advisor.analyze(CORPUS / "applications/examples/tomcat-serial-560m.log.xz").runs[0]
    assert "memory-leak" not in {finding.rule for finding in run.findings}
    assert run.verdict != "critical"
