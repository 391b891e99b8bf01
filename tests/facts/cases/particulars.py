"""What a finding adds where it stands out: bursts, surges, timers and the order of two events."""

from tests.facts import legacy
from tests.facts.case import Case, M
from tests.facts.unified import FULL, YOUNG, g1, g1_log, log, parallel, pause, safepoint


def before_a_failure(last_promotion, **failure):
    olds = [300 + 2 * n for n in range(21)] + [340 + last_promotion]
    young = [legacy.par_new(10 * n + 10, 20, olds[n : n + 2]) for n in range(21)]
    return legacy.log(*young, legacy.failure(220, 900, (olds[-1], 200), **failure))


def after_a_remark(found):
    young = [legacy.terse(n + 1, 10, "GC (Allocation Failure)", (880 + n, 800 + n)) for n in range(10)]
    remark = legacy.terse(11, 5, "GC (CMS Final Remark)", 950)
    return legacy.log(*young, remark, legacy.terse(11.1, 800, "Full GC (Allocation Failure)", (found, 100)))


def full_gcs(lefts):
    return log(
        "Parallel", *(pause(10 * n + 10, 100, FULL, (900, left)) for n, left in enumerate(lefts)), heap=1000
    )


def kept_in_survivor_space(size):
    text = legacy.log(*(legacy.par_new(10 * n + 10, 20, (10 * n, 10 * n + 10)) for n in range(30)))
    young_after = f"K->{legacy.KEPT * 1024}K({legacy.YOUNG * 1024}K)"
    return text.replace(young_after, f"K->{size * 1024}K({legacy.YOUNG * 1024}K)").replace(
        f"ParNew: {85 * 1024}K", f"ParNew: {(80 + size) * 1024}K"
    )


def promoting(size):
    young = (parallel(10 * n + 10, 10, old=(size * n, size * n + size)) for n in range(20))
    return log("Parallel", *young, parallel(210, 100, FULL, old=(20 * size, size)), heap=900)


def stalling(remark_ms):
    """Every second young collection waits for 3 s, and a remark follows each."""
    young = [pause(10 * n, 3000 if n % 2 else 20, YOUNG, cpu=(0.02, 0)) for n in range(1, 42)]
    remarks = [pause(10 * n + 5, remark_ms, "Remark", cpu=(0.02, 0)) for n in range(1, 41)]
    return log("Concurrent Mark Sweep", *young, *remarks)


def without_flags(text):
    return "".join(line for line in text.splitlines(keepends=True) if not line.startswith("CommandLine"))


CALLS = [pause(at, 100, "Full (System.gc())") for at in (1, 1000, 4600.2, 8200.4, 9000)]
STOPS = [
    each
    for n in range(1, 11)
    for each in (pause(n, 100, YOUNG), safepoint(n + 0.2, "ParallelGCFailedAllocation", 1, 130))
]
ONE_THREAD = [pause(n, 2000 if n == 50 else 100, YOUNG, cpu=(1.6, 0)) for n in range(10, 100, 10)]

CASES = [
    Case(
        "a burst before a failed promotion",
        before_a_failure(200, young=" (promotion failed)", cms=" (concurrent mode failure)"),
        {"promotion.burst": 200 * M, "cms.double_failures": 1, "cms.has_failed": True},
    ),
    Case(
        "even promotion before a failure",
        before_a_failure(2, cms=" (concurrent mode failure)"),
        {"promotion.burst": None, "cms.double_failures": None},
    ),
    Case(
        "survivors that fit",
        kept_in_survivor_space(5),
        {
            "young.full_survivor_share": 0,
            "young.mostly_overflows": False,
            "cms.has_failed": False,
        },
    ),
    Case(
        "survivors that overflow",
        kept_in_survivor_space(10),
        {"young.full_survivor_share": 1, "young.mostly_overflows": True},
    ),
    Case("a Full GC that waited for the sweep", after_a_remark(300), {"cms.failures_after_sweep": 1}),
    Case("a Full GC before the sweep", after_a_remark(960), {"cms.failures_after_sweep": None}),
    Case(
        "live data in surges",
        full_gcs([800, *[200, 500] * 12]),
        {"live.collected": 500 * M, "live.fullest": 800 * M, "live.lean": 200 * M},
    ),
    Case(
        "level live data",
        full_gcs([500] * 12),
        {"live.fullest": None, "live.lean": None, "live.earlier": None},
    ),
    Case("live data that leaps", full_gcs([200] * 12 + [600] * 4), {"live.earlier": 200 * M}),
    Case("live data that leapt early", full_gcs([200] * 4 + [600] * 12), {"live.earlier": None}),
    Case(
        "live data that leaps about",
        full_gcs([100, 400, 150, 300, 500, 120, 350, 200] * 3),
        {"live.least": 500 * M, "live.set": 880 * M, "live.is_exact": False},
    ),
    Case(
        "young collections after a Full GC that left most of the heap",
        log(
            "Parallel",
            pause(10, 100, FULL, (950, 800)),
            *(pause(n, 5, YOUNG, (900, 810)) for n in (20, 30)),
            heap=1000,
        ),
        {"live.room": 800 * M},
    ),
    Case(
        "large arrays in flight",
        g1_log(*(g1(n, 10, humongous=(90, 20 + 12 * (n % 2))) for n in range(1, 20))),
        {"humongous.swing": 12 * M},
    ),
    Case(
        "a pause in a crowded heap", g1_log(pause(1, 10, used=(990, 950))), {"heap.has_squeezed_eden": True}
    ),
    Case("a pause in a roomy heap", g1_log(pause(1, 10)), {"heap.has_squeezed_eden": False}),
    Case("GC.run", log("G1", pause(9, 50, "Full (Diagnostic Command)")), {"full.are_commanded": True}),
    Case(
        "a histogram",
        log("G1", pause(9, 50, "Full (Heap Inspection Initiated GC)")),
        {"full.are_commanded": False},
    ),
    Case("a terse log", full_gcs([500] * 12), {"live.room_is_assumed": True, "jvm.relies_on_full_gc": True}),
    Case(
        "totals without the empty survivor space",
        without_flags(kept_in_survivor_space(5)),
        {"heap.committed": 1000 * M, "heap.max": 1000 * M, "live.room_is_assumed": False},
    ),
    Case("only young collections stall", stalling(10), {"cpu.spared_cycle_pauses": 20}),
    Case("remarks stall too", stalling(900), {"cpu.spared_cycle_pauses": 0}),
    Case("calls on a timer", log("Parallel", *CALLS), {"full.hourly_share": 2 / 4}),
    Case("stops beyond their pauses", log("Parallel", *STOPS), {"safepoints.rest_time": 9 * 0.03}),
    Case("early promotion in vain", promoting(20), {"promotion.is_early": True}),
    Case("next to no promotion", promoting(1), {"promotion.is_early": False}),
    Case(
        "thread dumps",
        log(
            "G1",
            pause(9, 1),
            safepoint(9.1, "G1CollectForAllocation", 0, 1),
            *(safepoint(n, "ThreadDump", 0, 10 * n) for n in (2, 4, 6, 8, 10)),
        ),
        {"safepoints.usual_other_overhead": (0.02 + 0.04 + 0.06) / 10},
    ),
    Case(
        "a long pause on one thread",
        log("Parallel", *ONE_THREAD),
        {"young.longest": 2, "cpu.longest_young_parallelism": 0.8},
    ),
]
