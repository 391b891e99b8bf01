"""Every recording against the counters that its JVM saved at exit. See docs/evidence/accuracy.md."""

import pytest

from benchmarks.accuracy import counted, counted_cycles, padding_bytes, uncounted_pauses
from tests.facts.case import M
from tests.snapshots.outline import report_of
from tests.support import RECORDINGS

FINISHED = [case for case in RECORDINGS if case["jvm_figures"]]
COLLECTED = [case for case in FINISHED if case["collector"] != "epsilon"]
FULL_GC_BEANS = {"MarkSweepCompact", "PS MarkSweep", "G1 Old Generation"}


def is_terse_zgc(case):
    return case["collector"] == "zgc" and "terse" in case["log"]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["log"])


def run_of(case):
    return report_of(case["log"]).runs[0]


def pause_bounds(case):
    """A bean has its own timer, with more or less of the writing of the log inside it."""
    counter = counted(case, "time_ms")
    spread = 0.07 if case["collector"] == "cms" else 0.04
    writing_ms = counted(case, "count") * (1 if "trace" in case["log"] else 0.1)
    return counter * (1 - spread) - 1 - writing_ms, counter * (1 + spread) + 2 + writing_ms


def allocation_bounds(case):
    """A log misses what follows its last collection, and shows heap in whole TLABs, regions and pages."""
    counter = case["jvm_figures"]["allocated_bytes"]
    beans = case["jvm_figures"]["collectors"]
    for_each_cycle = (
        8 * M if "ZGC Minor Cycles" in beans else 2 * M if case["collector"] == "shenandoah" else 0
    )
    at_start = 16 * M if case["collector"] == "zgc" else 4 * M
    high = 1.06 if case["collector"] in ("cms", "parallel", "serial") else 1.08
    padding = padding_bytes(case)
    return padding + 0.87 * counter, padding + high * counter + at_start + for_each_cycle * counted_cycles(
        case
    )


@each([case for case in COLLECTED if not is_terse_zgc(case)])
def test_collections_are_those_that_the_jvm_counted(case):
    run, beans = run_of(case), case["jvm_figures"]["collectors"]
    pauses = run.summary.pause_count - sum(group.count for group in uncounted_pauses(case, run))
    full_gcs, counter = run.summary.full_gc_count, counted(case, "count")
    if (
        case["collector"] == "cms"
    ):  # its second bean counts whole cycles, and a failed ParNew ends as a Full GC
        young = sum(group.count for group in run.overview.pause_groups if group.name == "Young")
        assert young <= beans["ParNew"]["count"] <= young + full_gcs
    elif case["collector"] == "serial":  # a Full GC inside a young collection is one pause
        assert counter - full_gcs <= pauses <= counter
    elif case["collector"] == "zgc" and case["jdk"] == 11:  # its one bean counts cycles
        assert pauses == 3 * counter
    else:  # one more may come after the counters were read
        assert pauses - counter in (0, 1)
    for name in FULL_GC_BEANS.intersection(beans):
        assert full_gcs - beans[name]["count"] in (0, pauses - counter)


@each([case for case in COLLECTED if not is_terse_zgc(case)])
def test_pause_total(case):
    run = run_of(case)
    low, high = pause_bounds(case)
    assert (
        low
        <= run.summary.pause_total_ms - sum(group.total_ms for group in uncounted_pauses(case, run))
        <= high
    )


@each(FINISHED)
def test_allocated_bytes(case):
    allocated = run_of(case).summary.allocated_bytes
    if is_terse_zgc(case):  # each of these stalls, or does not time its cycles
        assert allocated is None
    else:
        low, high = allocation_bounds(case)
        assert low <= allocated <= high


@pytest.mark.parametrize("collector", sorted({case["collector"] for case in COLLECTED}))
def test_the_tolerances_leave_no_room_for_a_factor_of_1_3(collector):
    cases = [case for case in COLLECTED if case["collector"] == collector]
    # ZGC's pauses add up to too few of the counter's whole milliseconds.
    for bounds in [allocation_bounds] if collector == "zgc" else [allocation_bounds, pause_bounds]:
        assert sum(high < 1.3 * low for low, high in map(bounds, cases)) >= 3
