"""The facts that rules/definitions.yaml defines, and the figures that they rest on."""

from tests.facts.case import Case
from tests.facts.unified import FULL, NORMAL, START, YOUNG, g1, g1_log, log, pause


def parallel(*pauses):
    return log("Parallel", *pauses)


def young(ends, ms):
    return [pause(at, ms, YOUNG) for at in ends]


def shrinking(times):
    """Full GCs of which the first few unload a tenth of the classes."""
    return "[0.010s][info][gc] Using Parallel\n" + "".join(
        f"[{n + 1}.000s][info][gc,metaspace] GC({n}) Metaspace: 1000K->{900 if n < times else 1000}K(9000K)\n"
        f"[{n + 1}.000s][info][gc] GC({n}) Pause Full (Ergonomics) 90M->50M({100 if n else 80}M) 10.000ms\n"
        for n in range(6)
    )


def cycles(between, failures):
    """One every 10 s that marks for 3 s. Of the collections after it, the first fails in the first few."""
    events = []
    for n in range(8):
        at, title = 10 * n + 1, f"{NORMAL} (Evacuation Failure)" if n < failures else NORMAL
        events += [
            g1(at, 10, START),
            pause(at + 2, 10, "Remark", (200, 200)),
            pause(at + 3, 1, "Cleanup", (200, 200)),
            *(g1(at + 4 + each, 10, NORMAL if each else title) for each in range(between)),
        ]
    return g1_log(*events)


def only_full_gcs(tenured):
    sizes = [("info][gc,heap", f"ParOldGen: {380 * 1024}K->{380 * 1024}K({tenured * 1024}K)")]
    return log(
        "Parallel", *(pause(at, 300, FULL, (700, 380), details=sizes) for at in range(1, 9)), heap=1000
    )


UNTIMED = "".join(f"GC({n}) Pause Young (Allocation Failure) 60M->10M(100M) 20.000ms\n" for n in range(9))
UNREAD = "[50.000s][info][gc] GC(99) Something new 1\n"

CASES = [
    Case(
        "cycles without a break, and failures",
        cycles(between=2, failures=4),
        {"cycles.never_rest": True, "cycles.do_rest": False, "heap.is_outrun": True},
    ),
    Case("cycles without a break, and one failure", cycles(between=2, failures=1), {"heap.is_outrun": False}),
    Case(
        "five collections between cycles",
        cycles(between=5, failures=4),
        {"cycles.never_rest": False, "cycles.do_rest": True, "heap.is_outrun": False},
    ),
    Case("only Full GCs, in half of the heap", only_full_gcs(500), {"full.is_stuck": True}),
    Case("only Full GCs, in two thirds of the heap", only_full_gcs(667), {"full.is_stuck": False}),
    Case(
        "a heap of regions",
        log("G1", pause(1, 10)),
        {"jvm.divides_heap": False, "jvm.relies_on_full_gc": False},
    ),
    Case(
        "a service",
        parallel(*young((10, 20, 30), 300)),
        {
            "goal.name": "latency",
            "goal.minds_pauses": True,
            "goal.allows_more_heap": True,
            "pauses.matter": True,
        },
    ),
    Case(
        "a batch job with long pauses that cost little",
        parallel(*young((10, 20, 30), 300)),
        {"goal.name": "throughput", "goal.minds_pauses": False, "pauses.matter": False, "pauses.goal": None},
        goal="throughput",
        flags="-XX:MaxGCPauseMillis=100",
    ),
    Case(
        "a batch job over its pause budget",
        parallel(*young((10, 20, 30), 300)),
        {"goal.minds_pauses": True, "pauses.goal": 0.25},
        goal="throughput",
        max_pause=0.25,
    ),
    Case(
        "the least memory, and nothing fails",
        parallel(*young((1, 2, 3), 300)),
        {"goal.allows_more_heap": False},
        goal="memory",
    ),
    Case(
        "six long young pauses and two short ones in ten seconds",
        parallel(*young(range(1, 7), 100), *young((9, 10), 9)),
        {
            "young.long_pauses": 6,
            "young.long_overhead": 6 * 0.1 / 10.009,
            "young.are_costly": True,
            "log.is_short_and_costly": True,
            "log.is_a_glimpse": False,
            "flags.are_known": False,
        },
    ),
    Case(
        "thirty young pauses in a second, and one a minute later",
        parallel(*young((n / 30 for n in range(1, 31)), 10), *young((60,), 10)),
        {"log.is_partly_idle": True, "young.dominate": True, "young.is_cramped": False},
    ),
    Case(
        "thirty young pauses in a second",
        parallel(*young((n / 30 for n in range(1, 31)), 10)),
        {"log.is_partly_idle": False, "young.is_cramped": True},
    ),
    Case(
        "six long young pauses and two short ones in fifteen seconds",
        parallel(*young(range(1, 7), 100), *young((9, 15), 9)),
        {"young.are_costly": False, "log.is_short_and_costly": False, "flags.are_known": True},
        flags="-Xmx1g",
    ),
    Case(
        "no timestamps",
        UNTIMED,
        {"young.are_costly": None, "heap.is_under_pressure": None, "allocation.rate": None},
    ),
    Case(
        "a throughput budget and no timestamps",
        UNTIMED,
        {"pauses.miss_throughput_budget": None},
        min_throughput=0.9,
    ),
    Case(
        "two pauses in a moment",
        parallel(*young((1, 2), 1)),
        {"log.is_a_glimpse": True, "live.collected_is_exact": None},
    ),
    Case("two pauses in a minute", parallel(*young((1, 61), 1)), {"log.is_a_glimpse": False}),
    Case(
        "twelve slow pauses, nine of them in ten minutes",
        log("G1", *(pause(at, 300) for at in (*range(1, 10), 700, 1400, 2100))),
        {"phases.slow_burst": 9},
    ),
    Case(
        "Full GCs for 3% of the time",
        parallel(*(pause(at, 300, FULL) for at in (10, 20, 30))),
        {"full.are_costly": True},
    ),
    Case(
        "Full GCs for 1% of the time",
        parallel(*(pause(at, 100, FULL) for at in (10, 20, 30))),
        {"full.are_costly": False},
    ),
    Case(
        "classes unloaded four times",
        shrinking(4),
        {"metaspace.shrinkings": 4, "metaspace.unloads_classes": True, "heap.full_gcs_at_largest": 6 - 1},
    ),
    Case("classes unloaded twice", shrinking(2), {"metaspace.unloads_classes": False}),
    Case(
        "lines that are not understood",
        parallel(*young(range(1, 6), 1)) + UNREAD * 2,
        {"log.is_partly_unread": True, "log.has_wide_gaps": False},
    ),
    Case(
        "half of the time is missing",
        "".join(
            f"[{n + 1}.000s] GC({n}) Pause Young (Normal) 60M->10M(100M) 1.000ms\n"
            for n in (*range(5), *range(15, 20))
        ),
        {"log.is_partly_unread": False, "log.has_wide_gaps": True},
    ),
]
