"""Time lost in and beside pauses, the collector's CPU, and the edges of the live set."""

from tests.facts import legacy
from tests.facts.case import Case, M
from tests.facts.unified import (
    FULL,
    START,
    YOUNG,
    ZGC,
    g1,
    g1_log,
    log,
    note,
    parallel,
    pause,
    phase,
    safepoint,
    stall,
    zgc,
)

CODE = "Full (CodeCache GC Threshold)"
HEAP_LINE = "[PSYoungGen: 9K->0K(90K)] [{}: 800K->500K(900K)] 809K->500K(990K)"


def full_gc_of_jdk_7(old):
    sizes = f"{HEAP_LINE.format(old)} [PSPermGen: 10K->10K(90K)]"
    return f"5.000: [Full GC {sizes}, 1.0000000 secs] [Times: user=1.00 sys=0.00, real=1.00 secs]\n"


CASES = [
    Case(
        "an allocation that gave up",
        g1_log(
            note(
                9,
                "worker-1: Retried waiting for GCLocker too often allocating 256 words",
                "warning][gc,alloc",
            )
        ),
        {"pauses.gclocker_gave_up": True},
    ),
    Case(
        "losses of every kind",
        g1_log(
            pause(10, 100),
            safepoint(10.1, "G1CollectForAllocation", 300, 100),
            safepoint(20, "ThreadDump", 50, 1500),
            pause(2000, 2000),
            pause(3999.9, 100),
        ),
        {
            "lost.total": 0.1 + 0.3 + 0.05 + 1.5 + 2 + 0.1,
            "lost.share": 4.05 / 4000,
            "lost.incident_count": 1,  # twenty times the usual interval is longer than the calm between the two
            "safepoints.sync_is_stated": True,
            "log.uptime": 4000,
            "log.lives": 1,
            "pauses.gclocker_gave_up": False,
        },
    ),
    Case(
        "two incidents",
        g1_log(*(pause(at, 2000 if at in (100, 900) else 10) for at in range(10, 1000, 10))),
        {"lost.incident_count": 2, "pauses.busy_overhead": None, "pauses.spoil_busy_time": False},
    ),
    Case(
        "a JDK that does not state the wait for a safepoint",
        legacy.log(
            *(legacy.par_new(at, 100, (300, 300)) for at in (10, 20)),
            (10.2, "10.200: Total time for which application threads were stopped: 0.2000000 seconds"),
            (20.9, "20.900: Total time for which application threads were stopped: 0.9000000 seconds"),
        ),
        {"safepoints.longest_sync": 0.9 - 0.1, "safepoints.sync_is_stated": False},
    ),
    Case(
        "a busy stretch and an idle one",
        log("Parallel", *(pause(n / 10, 30, YOUNG) for n in range(1, 101)), pause(499.97, 30, YOUNG)),
        {
            "log.busy": 10.03 + 0.1 + 0.03,
            "pauses.busy_overhead": 101 * 0.03 / 10.16,
            "pauses.spoil_busy_time": True,
            "young.busy_overhead": 101 * 0.03 / 10.16,
        },
    ),
    Case(
        "young pauses with little to copy",
        log(
            "Parallel",
            *(parallel(10 * n, 50, kept=(5, 5), old=(100, 100)) for n in range(1, 12)),
            parallel(120, 3000, kept=(5, 5), old=(100, 112)),
            parallel(130, 2000, kept=(5, 5), old=(112, 130)),
            parallel(140, 4000, kept=(5, 30), old=(130, 240)),
        ),
        {
            "young.unexplained_pauses": 2,
            "young.longest_unexplained": 3,
            "young.unexplained_survivors": (5 + 18) * M,
            "young.usual_overhead": 0.05 / 10,
            "live.least": None,
            "live.collected": None,
        },
    ),
    Case(
        "Full GCs for the code cache",
        log(
            "Serial",
            pause(10, 300, CODE),
            pause(20, 500, CODE.replace("Threshold", "Aggressive")),
            pause(30, 700, FULL),
        ),
        {"full.code_cache": 2, "full.code_cache_time": 0.8, "full.code_cache_full": 1, "full.forced": 1},
    ),
    Case(
        "Full GCs on one thread",
        log(
            "Parallel",
            pause(10, 100, YOUNG, cpu=(0.35, 0.05)),
            pause(20, 1000, FULL, (990, 950), cpu=(1.1, 0)),
            heap=1000,
        ),
        {
            "cpu.full_parallelism": 1.1,
            "cpu.young_parallelism": 4,
            "cpu.may_be_swapping": False,
            "cpu.collector": 0.4 + 1.1,
            "live.least": 950 * M,
            "live.final_share": 950 / 1000,
            "live.collected_is_exact": True,
            "heap.crowded_pauses": 0,
        },
    ),
    Case(
        "JDK 7 with a serial old generation",
        full_gc_of_jdk_7("PSOldGen"),
        {"jvm.compacts_in_parallel": False},
    ),
    Case("JDK 7 with a parallel one", full_gc_of_jdk_7("ParOldGen"), {"jvm.compacts_in_parallel": True}),
    Case(
        "ZGC at work for a quarter of the time",
        log(
            ZGC,
            *(zgc(at, 5, (600, 200), live=150, reclaimed=420) for at in (15, 35)),
            stall(38, 200),
            heap=1000,
            init=["CPUs: 8 total, 8 available", "GC Workers: 2 (dynamic)"],
        ),
        {
            "cpu.concurrent_duty": 10 / 40,
            "cpu.concurrent_share": 0.25 * 2 / 8,
            "cpu.collector": 2 * 0.006 + 10 * 2,
        },
    ),
    Case(
        "a crowded G1 heap",
        g1_log(
            g1(10, 10, old=(600, 600)),
            g1(20, 10, START, old=(600, 700)),
            pause(21, 30, "Remark", (710, 710)),
            pause(22, 5, "Cleanup", (710, 710)),
            g1(30, 10, f"{START} (Evacuation Failure)", old=(700, 990)),
        ),
        {
            "heap.crowded_pauses": 4,
            "cycles.paused": 0.035,
            "cycles.had_started": True,
            "cycles.had_not_started": False,
            "cycles.usual_start": 700 / 1000,
            "live.is_rising": None,
        },
    ),
    Case(
        "G1 failing at two thirds full",
        g1_log(*(pause(10 * n, 100, "Full (G1 Compaction Pause)", (990, 650)) for n in range(1, 4))),
        {"heap.fails_beside_reserve": True},
    ),
    Case(
        "seconds of waiting, again and again",
        g1_log(*(pause(10 * n, 5000, cpu=(0.1, 0.3)) for n in range(1, 4))),
        {"cpu.may_be_swapping": True},
    ),
    Case(
        "a failure out of the blue",
        g1_log(g1(10, 10), g1(20, 10, f"{START} (Evacuation Failure)", old=(200, 990))),
        {
            "heap.fails_beside_reserve": False,
            "cycles.had_started": False,
            "cycles.had_not_started": True,
            "cycles.start_fill": 200 / 1000,
        },
    ),
    Case(
        "pauses that deduplicate strings",
        g1_log(*(g1(10 * n, 400, details=[phase("String Dedup Fixup", 300)]) for n in range(1, 6)), jdk=11),
        {"phases.deduplication": 0.75},
    ),
    Case(
        "a remark beside a full eden",
        legacy.log(legacy.initial_mark(10, 10, 500), legacy.remark(20, 900, 500, 70, 800)),
        {"cms.young_at_remark": 70 * M},
    ),
]
