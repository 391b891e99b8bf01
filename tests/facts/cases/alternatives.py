"""The other ways in which a fact comes about: from a poorer log, or by another of its conditions."""

from itertools import accumulate

from tests.facts import legacy
from tests.facts.case import RANKS, Case, M
from tests.facts.unified import (
    COMPACTION,
    FULL,
    HUMONGOUS_START,
    NORMAL,
    START,
    YOUNG,
    ZGC,
    g1,
    g1_log,
    generational_zgc,
    log,
    metaspace,
    note,
    parallel,
    pause,
    shenandoah,
    tlabs,
    zgc,
)

EXPLICIT = "Full (System.gc())"
DAY = 86_400


def jdk8_g1(at, eden, before, after):
    return (
        f"{at:.3f}: [GC pause (G1 Evacuation Pause) (young), 0.0100000 secs]\n"
        f"   [Eden: {eden}.0M({eden}.0M)->0.0B({eden}.0M) Survivors: 8192.0K->8192.0K"
        f" Heap: {before}.0M(1000.0M)->{after}.0M(1000.0M)]\n [Times: user=0.04 sys=0.00, real=0.01 secs] \n"
    )


def jdk7_full(at, perm):
    return (
        f"{at:.3f}: [Full GC [PSYoungGen: 992K->0K(9728K)] [ParOldGen: 9000K->8000K(90000K)] 9992K->8000K(99728K)"
        f" [PSPermGen: 65535K->{perm}K(65536K)], 0.2000000 secs]\n"
    )


def zgc_live(at, generation, size):
    return note(at, f"{{gc}} {generation}:      Live:    -    {f'{size}M (9%)    ' * 3}", "info][gc,heap")


def cycles(seconds):
    """One starts every 10 s."""
    starts = range(1, 100, 10)
    return log(
        "G1", *(pause(at, 1, START) for at in starts), *(pause(at + seconds, 1, "Cleanup") for at in starts)
    )


CASES = [
    Case(
        "uneven intervals",
        log("G1", *(pause(at, 10) for at in accumulate([1000, 200, *(10 * rank for rank in RANKS)]))),
        {"young.interval": 10 * 10},  # the wait of 200 s is in start-up
    ),
    Case(
        "uneven promotion",
        log(
            "Parallel",
            *(parallel(10 * n, 10, old=(100, 100 + size)) for n, size in enumerate([90, 10, 10, 40], 1)),
            parallel(50, 500, FULL, old=(690, 300)),
            heap=900,
        ),
        {"promotion.lifetime": 300 / ((10 + 10 + 40) / 3)},
    ),
    Case(
        "G1 far below its maximum",
        g1_log(*(g1(10 * n, 10, humongous=(60, 20)) for n in range(1, 6)), heap=4000),
        {
            "young.share": 108 / 1000,
            "humongous.heap_share": 60 / 4000,
            "humongous.held_share": 20 / 4000,
            "cycles.safe_start": (1000 - 2 * 100 - 108 - 150) / 1000,  # a cycle is taken to need a tenth
        },
    ),
    Case(
        "Parallel far below its maximum",
        log("Parallel", *(parallel(10 * n, 10, old=(0, 0)) for n in range(1, 6)), heap=4000),
        {"young.share": (140 + 2 * 30) / 4000},
    ),
    Case(
        "a live set that has changed",
        log(
            "Parallel",
            *(pause(10 * n, 10, EXPLICIT, (900, 800 if n <= 5 else 100 + n)) for n in range(1, 11)),
        ),
        {"live.collected": 110 * M, "live.set": 800 * M, "live.highest": 800 * M, "live.time_left": None},
    ),
    Case(
        "a leak under a daily rhythm",  # 1 MiB in six hours, while 300 MiB come and go each day
        log(
            "Parallel",
            *(
                pause(n * DAY / 4, 1, EXPLICIT, (900, 100 + n + [0, 100, 300, 200][n % 4]))
                for n in range(1, 22)
            ),
            heap=1000,
        ),
        {"live.growth_per_minute": M / 360, "live.steadiness": 1},
    ),
    Case(
        "generational ZGC's live data",
        log(ZGC, generational_zgc(10, 2, (500, 300), "Major"), zgc_live(13, "Y", 40), zgc_live(14, "O", 150)),
        {"live.collected": (40 + 150) * M},
    ),
    Case(
        "Parallel that has stopped growing",
        log("Parallel", *(pause(100 * n, 100, FULL, (950, 600)) for n in range(1, 4))),
        {"heap.is_at_ceiling": True, "heap.max_is_known": True, "heap.is_under_pressure": False},
    ),
    Case(
        "Parallel with room to spare",
        log("Parallel", *(pause(100 * n, 100, FULL, (950, 300)) for n in range(1, 4))),
        {"heap.max_is_known": False, "heap.started_small": False},
    ),
    Case("G1 that ran full", log("G1", pause(100, 100, COMPACTION, (990, 100))), {"heap.max_is_known": True}),
    Case(
        "3% of the time in Full GCs",
        log("Parallel", *(pause(100 * n, 3000, FULL, (950, 300)) for n in range(1, 4))),
        {"heap.is_under_pressure": True},
    ),
    Case("marking 90% of the time", cycles(9), {"heap.is_under_pressure": True}),
    Case("marking 70% of the time", cycles(7), {"heap.is_under_pressure": False}),
    Case(
        "two series of futile Full GCs",
        log(
            "Parallel",
            *(
                pause(10 * n, 100, FULL, (990, after))
                for n, after in enumerate([960, 950, 930, 950, 950, 945, 200], 1)
            ),
        ),
        {"full.futile_in_a_row": 3, "full.soft_share": 0},  # the application ran before the last
    ),
    Case(
        "a full permanent generation",
        "".join(jdk7_full(10 * n, perm) for n, perm in enumerate([30000, 65000, 65100, 65200], 1)),
        {"metaspace.full_gcs": 4, "metaspace.exhaustions": 3, "metaspace.peak": 64 * M, "full.explicit": 0},
    ),
    Case(
        "classes that remarks unload",
        g1_log(
            *(pause(10 * n, 0.001, "Remark") for n in range(1, 10)),
            *(
                pause(10 * n + 1, 0.001, details=[metaspace(100 + 5 * n, 100 + 5 * n, 200)])
                for n in range(1, 10)
            ),
            *(pause(10 * n + 5, 0.001, details=[metaspace(190, 190, 200)]) for n in range(1, 10)),
        ),
        {"metaspace.growth": 8 * 5 / 145},
    ),
    Case(
        "ten slow pauses among many",
        log("G1", *(pause(at, 300 if 200 < at <= 210 else 1) for at in range(1, 301))),
        {"phases.are_slow": True},
    ),
    Case(
        "nine slow pauses among many",
        log("G1", *(pause(at, 300 if 200 < at <= 209 else 1) for at in range(1, 301))),
        {"phases.are_slow": False},
    ),
    Case(
        "humongous objects on JDK 8",  # the heap gains 25 MiB more than eden holds
        "".join(jdk8_g1(10 * n, 100, 200 + 100 + 25, 200) for n in range(1, 6)),
        {"humongous.allocation_share": 25 / (100 + 25), "humongous.heap_share": None},
    ),
    Case(
        "live humongous objects of unstated size",
        g1_log(
            g1(10, 10, HUMONGOUS_START, humongous=(100, 100)),
            *(g1(20 * n, 500, COMPACTION, humongous=(301, 40 * n)) for n in range(1, 5)),
        ),
        {"humongous.waste": 0.45 * 120 * M},  # the upper quartile, and just under half of each region
    ),
    Case(
        "workers that only the pauses state",
        log(
            "G1",
            *(
                pause(n, 5, details=[("info][gc,task", f"Using {n} workers of 6 for evacuation")])
                for n in (2, 6, 3)
            ),
        ),
        {"jvm.workers": 6, "jvm.concurrent_workers_limit": 6 / 2},
    ),
    Case(
        "generational Shenandoah",
        log(
            "Shenandoah",
            *(shenandoah(10 * n, n, (500, 200 + n), marked=90) for n in range(1, 4)),
            heap=1000,
            init=["Mode: Generational"],
        ),
        {
            "jvm.is_generational": True,
            "cycles.duration": 3,
            "cycles.duty": (1 + 2 + 3) / 33,
            "cycles.own_duty": (1 + 2 + 3) / (33 - 10),
            "live.is_exact": False,
        },
    ),
    Case(
        "TLABs under ZGC",  # the first two are start-up
        log(
            ZGC,
            *(zgc(10 * n, 1, (500, 100), live=50, reclaimed=400) for n in range(1, 6)),
            *(
                note(10 * n + 2, f"{{gc}} {tlabs(3, 900, 100 * n, 1, 1)[1]}", "debug][gc,tlab")
                for n in range(1, 6)
            ),
        ),
        {"tlab.refills": 400, "tlab.is_capped": True},
    ),
    Case(
        "a remark in a terse CMS log",
        legacy.log(
            *(legacy.terse(10 * n, 20, "GC (Allocation Failure)", (180, 100)) for n in range(1, 5)),
            legacy.terse(44, 50, "GC (CMS Final Remark)", 130),
        ),
        {"cms.young_fill_at_remark": (130 - 100) / (80 / 0.8)},
    ),
    Case(
        "a minute of failures",  # the load rose only after the first
        log(
            "G1",
            *(pause(10 * n, 0.001, used=(200, 100)) for n in range(1, 21)),
            pause(210, 0.001, f"{NORMAL} (Evacuation Failure)", (200, 100)),
            pause(220, 0.001, used=(200, 100)),
            *(pause(220 + n, 0.001, f"{NORMAL} (Evacuation Failure)", (500, 100)) for n in range(1, 7)),
        ),
        {"allocation.spike": (400 / 1) / (100 / 10)},
    ),
    Case(
        "a failed promotion in Serial",
        log(
            "Serial",
            pause(10, 50, YOUNG, details=[("info][gc,promotion", "Promotion failed")]),
            pause(11, 500, FULL),
        ),
        {"pauses.failures": 1},
    ),
]
