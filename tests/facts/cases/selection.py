"""Facts that leave some events out. Each log has events that would change the value if they were counted."""

from tests.facts import legacy
from tests.facts.case import RANKS, Case, M
from tests.facts.unified import (
    COMPACTION,
    FULL,
    HUMONGOUS_START,
    MIXED,
    NORMAL,
    START,
    YOUNG,
    ZGC,
    g1,
    g1_log,
    generational_zgc,
    log,
    note,
    parallel,
    pause,
    phase,
    terse_zgc,
    tlabs,
)

FAILED = " (Evacuation Failure)"

# A failure at 1000 s brings the 200 s on each side into focus: twenty collections' worth.
INCIDENT = g1_log(
    *(g1(at, 10, HUMONGOUS_START, eden=400, humongous=(300, 200)) for at in range(10, 700, 10)),
    *(g1(at, 10, START, eden=50, humongous=(40, 30)) for at in range(700, 990, 10)),
    g1(990, 10, HUMONGOUS_START, eden=50, humongous=(40, 30)),
    g1(1000, 10, NORMAL + FAILED, eden=50, humongous=(40, 30)),
)

# Three samples in each of nine stages. The first of each is the lowest, and the others grow twice as fast.
UNEVEN_LEAK = log(
    "Parallel",
    *(
        parallel(
            100 * (3 * stage + n + 1), 1000, FULL, old=(690, 100 + (50 + 40 * stage if n else 20 * stage))
        )
        for stage in range(9)
        for n in range(3)
    ),
    heap=900,
)

CASES = [
    Case(
        "one incident in a long log",
        INCIDENT,
        {
            # Never below the mean. The collection at 700 s finds less than the one before left.
            "allocation.peak_rate": (908 + 68 * 500 + 30 * 60) * M / 1000,
            "humongous.heap_share": 40 / 1000,
            "humongous.held_share": 30 / 1000,
            "humongous.allocation_share": 10 / (10 + 50),
            "humongous.cycle_share": 1 / 20,
        },
    ),
    Case(
        "a survivor space that shrinks",
        log(
            "Parallel",
            *(parallel(10 * n, 10, old=(0, 0), survivor=40 if n <= 16 else 10) for n in range(1, 24)),
            heap=900,
        ),
        {"young.survivor_share": 10 / (140 + 2 * 40)},
    ),
    Case(
        "a long cleanup",
        g1_log(g1(10, 500, START), pause(11, 30, "Remark"), pause(12, 70, "Cleanup")),
        {"cycles.longest_remark": 0.07, "cycles.remark_p90": 0.03},
    ),
    Case(
        "ZGC that ends its cycles fuller",
        log(ZGC, terse_zgc(5, (990, 100), "System.gc()"), terse_zgc(10, (700, 850)), heap=1000),
        {"cycles.least_free": 1 - 850 / 1000, "cycles.number": 1},
    ),
    Case(
        "major cycles beside minor ones",
        log(
            ZGC,
            generational_zgc(10, 5, (500, 300), "Major"),
            *(generational_zgc(at, 2, (500, 400)) for at in (20, 38)),
        ),
        {"cycles.duty": 2 * 2 / 40, "live.collected": 300 * M, "live.set": 400 * M},
    ),
    Case(
        "mixed collections, one of which fails",
        g1_log(
            g1(5, 10, old=(170, 200)),
            *(g1(10 * n, 20 * n, MIXED, old=(200, 250)) for n in range(1, 6)),
            g1(60, 900, MIXED + FAILED),
        ),
        {
            "g1.mixed_p95": 0.1,
            "promotion.total": 30 * M,
            "young.overhead": 0.01 / 60.9,
            "phases.slow_pauses": 0,
        },
    ),
    Case(
        "idle threads in pauses that are not shared out",
        g1_log(
            pause(10, 100, cpu=(0.1, 0)),
            pause(20, 100, MIXED, cpu=(0.1, 0)),
            pause(30, 100, NORMAL + FAILED, cpu=(0.1, 0)),
            pause(40, 100, "Remark", cpu=(0.1, 0)),
            pause(
                50,
                900,
                COMPACTION,
                cpu=(0.1, 0),
                details=[("info][gc", "Heap Dump (before full gc) 800.000ms")],
            ),
            init=["Parallel Workers: 8"],
        ),
        {"cpu.starved_pauses": 2, "cpu.stalls": 0},
    ),
    Case(
        "references in pauses of every kind",
        g1_log(
            *(
                pause(10 * n, ms, title, details=[phase("Reference Processing", spent)])
                for n, (ms, title, spent) in enumerate(
                    [
                        (150, NORMAL, 30),
                        (90, NORMAL, 80),
                        (400, NORMAL + FAILED, 200),
                        (900, "Full (System.gc())", 700),
                    ],
                    1,
                )
            )
        ),
        {"references.share": 30 / 150, "references.longest": 0.03},
    ),
    Case(
        "TLABs at collections that came early",
        g1_log(
            *(g1(10 * n, 10, details=[tlabs(9, 300, 70, 4, 2)]) for n in range(1, 6)),
            *(g1(50 + n, 10, HUMONGOUS_START, eden=5, details=[tlabs(2, 9, 8, 1, 50)]) for n in range(1, 9)),
        ),
        {"tlab.refills": 70, "tlab.waste": 0.02, "young.eden": 100 * M},
    ),
    Case(
        "slow pauses of every kind",
        g1_log(g1(10, 300), g1(20, 400, MIXED), g1(30, 250, HUMONGOUS_START), pause(40, 900, "Remark")),
        {"phases.slow_pauses": 3, "phases.slow_p90": 0.4},
    ),
    Case("a leak under floating garbage", UNEVEN_LEAK, {"live.growth": 8 * 20 / 700}),
    Case(
        "a cycle that is called off",
        g1_log(
            g1(10, 10, START),
            pause(12, 10, "Cleanup"),
            g1(20, 10, HUMONGOUS_START),
            note(21, "{gc} Concurrent Undo Cycle 9.000ms"),
        ),
        {"cycles.number": 1},
    ),
    Case(
        "a rotated file",  # it has no start-up, and nothing says when its first eden began to fill
        "".join(
            f"[{5000 + 10 * n}.100s][info][gc] GC({900 + n}) Pause {YOUNG} {300 + rank}M->100M(1000M) 100.000ms\n"
            for n, rank in enumerate(RANKS)
        ),
        {
            "log.elapsed": 190.1,
            "young.number": 20,
            "allocation.rate": (19 * 200 + sum(RANKS[1:])) * M / 190,
        },
    ),
    Case(
        "a Full GC of CMS with no stated failure",
        legacy.log(legacy.par_new(10, 20, (700, 710)), legacy.failure(20, 900, (805, 400))),
        # The 95 MiB that were free are a tenth of the old generation, but too few for all of the young one.
        {"cms.mode_failures": 1, "cms.mode_failure_is_seen": None, "cms.fragmented_failures": 0},
    ),
]
