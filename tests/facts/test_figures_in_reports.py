"""The figures of the JSON report, on logs whose facts are worked out in `cases/`."""

import json
import tempfile
from functools import cache
from pathlib import Path

import pytest

import advisor
from tests.facts.case import RANKS, M
from tests.facts.cases import cms, concurrent, g1, heap, outside, pauses, young
from tests.support import analyze_text


@cache
def report(log, **options):
    with tempfile.TemporaryDirectory() as folder:
        return json.loads(advisor.render(analyze_text(Path(folder), log, **options), "json"))["runs"][0]


def near(expected):
    if isinstance(expected, dict):
        return {name: near(value) for name, value in expected.items()}
    return expected if expected is None or isinstance(expected, bool) else pytest.approx(expected, rel=1e-4)


def stated(curve):
    return [value for value in curve if value is not None]


def rows(groups):
    return [(group["name"], group["count"], group["total_ms"], group["max_ms"]) for group in groups]


def test_summary_of_pauses():
    run = report(pauses.SPREAD, flags="-Xmx2g -XX:MaxGCPauseMillis=300", cpus=6, memory=4096 * M)
    allocated = (300 + 199 * 200) * M
    assert run["summary"] == near(
        {
            "pause_count": 200,
            "pause_total_ms": pauses.TOTAL * 1000,
            "pause_max_ms": 400,
            "full_gc_count": 0,
            "pause_p50_ms": 100 * 2,
            "pause_p95_ms": 190 * 2,
            "pause_p99_ms": 198 * 2,
            "elapsed_s": pauses.ELAPSED,
            "throughput": 1 - pauses.TOTAL / pauses.ELAPSED,
            "allocated_bytes": allocated,
            "allocation_bytes_per_s": allocated / 1000,
            "promoted_bytes": None,
            "promotion_bytes_per_s": None,
            "live_set_bytes": 100 * M,
            "live_set_is_upper_bound": True,
            "stall_total_ms": None,
            "live_set_least_bytes": None,
            "pacing_total_ms": None,
            "safepoint_total_ms": None,
            "lost_total_ms": pauses.TOTAL * 1000,
            "gc_cpu_ms": None,
        }
    )
    names = ("collector", "cpus", "memory_bytes", "heap_max_bytes", "pause_goal_ms")
    assert [run["jvm"][name] for name in names] == ["g1", 6, 4096 * M, 2048 * M, 300]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (young.CHURN, {"promoted_bytes": 11 * 20 * M, "promotion_bytes_per_s": 11 * 20 * M / 110}),
        (young.CHURN, {"live_set_least_bytes": 70 * M, "live_set_is_upper_bound": True}),
        (g1.MARKING, {"live_set_is_upper_bound": True}),
        (heap.FULL_GCS, {"full_gc_count": 1 + 8 + 4 + 2}),
        (concurrent.CYCLES, {"stall_total_ms": 400 + 500}),
        (concurrent.TERSE, {"allocated_bytes": None, "allocation_bytes_per_s": None, "throughput": None}),
    ],
    ids=["promotion", "live set", "upper bound", "Full GCs", "stalls", "terse ZGC"],
)
def test_summary(log, expected):
    summary = report(log)["summary"]
    assert {name: summary[name] for name in expected} == near(expected)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        # A Full GC overtook two cycles, and no line says that they were aborted.
        (g1.g1_log(*g1.FAILURES, jdk=25), {"evacuation_failure": 2, "concurrent_mark_abort": None}),
        (
            g1.g1_log(*g1.FAILURES[:8], g1.note(33, g1.ABORT), jdk=25),
            {"evacuation_failure": 1, "concurrent_mark_abort": 1},
        ),
        (cms.FAILURES, {"promotion_failed": 4, "concurrent_mode_failure": 1}),
        (concurrent.CYCLES, {"allocation_stall": 3}),
        (concurrent.TERSE, {"allocation_stall": None}),
        (concurrent.PACED, {"degenerated": 2}),
    ],
    ids=["G1", "an abort", "CMS", "ZGC", "terse ZGC", "Shenandoah"],
)
def test_signals(log, expected):
    assert {name: count for name, count in report(log)["signals"].items() if count != 0} == expected


def test_profile_leaves_out_start_up():
    profile = report(young.STEADY, work=7)["profile"]
    first, last = RANKS[0], RANKS[-1]
    # Rates run from the first collection after start-up, at 40 s, to the last.
    pace = (young.EDENS - 200 - first) * M / (260 - 40)
    between_ends = 260 + last / 100 - (40 + first / 100)
    floor = (24 + 30 + 50 + 40 + first) * M
    figures = {name: figure["value"] for name, figure in profile["figures"].items()}
    assert (
        figures
        == near(
            {
                "pause_p50": (0.10 + 0.11) / 2,
                "pause_p90": 0.18,
                "pause_p99": 0.19,  # never the longest alone
                "heap_low": floor,
                # The middle two of eight slices begin with the eighth and the eleventh collection.
                "heap_floor": floor + (sum(RANKS[1:8]) + sum(RANKS[1:11])) / 2 * M,
                "stopped": (sum(RANKS) - first) / 100 / between_ends,
                "promotion": (sum(RANKS) - first) * M / between_ends,
                "allocation": pace,
            }
        )
    )
    assert profile["figures"]["pause_p50"]["samples"] == 20
    assert profile["figures"]["pause_p50"]["slices"][:2] == near([(0.01 + 0.08) / 2, 0.09])
    assert [profile["work"], profile["elapsed_s"]] == near([7, 260 + last / 100])
    assert profile["working_s"] == near((300 + young.EDENS) * M / pace)


def test_profile_of_the_live_set_and_cpu():
    figures = report(heap.full_gcs(heap.LIVE))["profile"]["figures"]
    assert figures["live_set"]["slices"] == near([size * M for size in heap.LIVE[1:]])
    assert figures["live_set"]["value"] == figures["old_after_cycle"]["value"] == near((420 + 450) / 2 * M)

    figures = report(outside.STRETCH)["profile"]["figures"]  # warm from the eleventh of 100 pauses
    assert figures["pause_cpu"]["value"] == near((20 * 0.1 + 70 * 0.6) / 90)
    assert figures["cpu"]["value"] == near((20 * 0.1 + 69 * 0.6) / 89)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (heap.FULL_GCS, {"full_gc": (8, 100 / 1000), "requested_full_gc": (1 + 4, 20 / 1000)}),
        (cms.FAILURES, {"full_gc": (5, 40 / 80.9), "failure": (5, 40 / 80.9)}),
        (concurrent.CYCLES, {"stall": (3, 55 / concurrent.ELAPSED)}),
        (concurrent.PACED, {"degenerated": (2, 45 / 50)}),
    ],
    ids=["Parallel", "CMS", "ZGC", "Shenandoah"],
)
def test_tallies(log, expected):
    tallies = report(log)["profile"]["tallies"]
    assert {name: (each["count"], each["first"]) for name, each in tallies.items() if each["count"]} == {
        name: near(pair) for name, pair in expected.items()
    }


def test_terse_zgc_shows_no_allocation_that_it_cannot_know():
    assert "allocation" not in report(concurrent.TERSE)["profile"]["figures"]
    assert report(concurrent.minors(4))["profile"]["figures"]["allocation"]["value"] == near(50 * M)


def test_overview_of_pauses():
    overview = report(pauses.BAD_MINUTE)["overview"]
    assert rows(overview["pause_groups"]) == [
        ("Young", 20 + 7, 20 * 10 + 1500 + 1200 + 900 + 700 + 300 + 250 + 260, 1500),
        ("Full", 1, 2500, 2500),
    ]
    assert [pause["ms"] for pause in overview["longest_pauses"]] == [
        2500,
        1500,
        1200,
        900,
        700,
        300,
        260,
        250,
    ]
    assert overview["longest_pauses"][0] == {
        "number": 10 + 3 + 1,
        "time": 1040,
        "ms": 2500,
        "kind": "Full",
        "cause": "G1 Compaction Pause",
        "failure": "Full GC",
        "before_bytes": 300 * M,
        "after_bytes": 100 * M,
    }
    bands = {
        (band["from_ms"], band["to_ms"]): band["count"] for band in overview["distribution"] if band["count"]
    }
    assert bands == {(10, 20): 20, (200, 500): 3, (500, 1000): 2, (1000, 2000): 2, (2000, 5000): 1}
    assert overview["timeline"]["failures"] == [{"at": 1040, "name": "Full GC"}]


def test_overview_of_details():
    assert rows(report(g1.SLOW)["overview"]["phases"])[0] == ("Object Copy", 24, 20 * 100 + 4 * 40, 100)
    assert rows(report(outside.SAFEPOINTS)["overview"]["safepoints"]) == [
        ("Deoptimize", 3, 3 * 130, 130),
        ("ThreadDump", 1, 305, 305),
        ("G1CollectForAllocation", 1, 180, 180),
    ]
    overview = report(concurrent.CYCLES)["overview"]
    assert rows(overview["stalls"]) == [("Allocation", 3, 300 + 200 + 500, 500), ("Relocation", 1, 900, 900)]
    assert stated(overview["timeline"]["stalls_ms"]) == [300, 500, 900]
    assert tuple(age["mean_bytes"] for age in report(young.AGING)["overview"]["ages"]) == young.AGES


def test_timeline():
    timeline = report(young.CHURN)["overview"]["timeline"]
    assert [timeline["start"], timeline["end"]] == near([0, 120.1])
    assert stated(timeline["heap_before_mib"]) == [140 + old for old in [*range(0, 201, 20), 70]]
    assert stated(timeline["heap_after_mib"]) == [*range(20, 201, 20), 70, 90]
    assert set(stated(timeline["heap_capacity_mib"])) == {140 + 30 + 700}
    assert stated(timeline["live_set_mib"]) == [70]
    assert {name: stated(curve) for name, curve in timeline["pauses_ms"].items()} == {
        "Young": [100] * 11,
        "Full": [900],
    }
    # These three have ten intervals.
    assert sum(timeline["stopped_share"]) * 12.01 == near(11 * 0.1 + 0.9)
    assert set(stated(timeline["allocation_mib_per_s"])) == {140 / 10}
    assert timeline["promotion_mib_per_s"][1:8] == [20 / 10] * 7
    assert stated(report(heap.CLASS_LEAK)["overview"]["timeline"]["metaspace_mib"]) == [20, *heap.LIVE, 520]
