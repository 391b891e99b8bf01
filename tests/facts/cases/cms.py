"""CMS, as JDK 8 logs it."""

from tests.facts.case import RANKS, Case, G, M
from tests.facts.legacy import (
    concurrent,
    failure,
    free_list,
    initial_mark,
    log,
    par_new,
    remark,
    stopped,
    terse,
)

GAVE_UP = " CMS: abort preclean due to time "


def cycle(at, rank):
    old = 500 + rank
    return [
        par_new(at - 5, 20, (old - 10, old)),
        initial_mark(at, 2 * rank, old),
        concurrent(at + 1, "abortable-preclean", GAVE_UP if rank <= 3 else ""),
        remark(at + 2, 10 * rank, old, young=40 + rank, rescan_ms=10 * rank - 5),
        concurrent(at + 3 + rank, "reset"),
        par_new(at + 30, 20, (300, 310)),
    ]


CYCLES = log(*(event for index, rank in enumerate(RANKS) for event in cycle(100 * index + 10, rank)))
SLOW_REMARKS = range(9, 21)  # the ranks that take at least half of the 90th percentile

PROMOTION = " (promotion failed)"
FAILURES = log(
    *(par_new(at, 20, (500, 510)) for at in (10, 20, 30)),
    *(
        failure(at, 900, (old, 400), young=PROMOTION)
        for at, old in [(40, 600), (50, 700), (60, 650), (70, 880)]
    ),
    initial_mark(75, 5, 810),
    failure(80, 900, (890, 400), cms=" (concurrent mode failure)"),
    free_list(35, 8000, 6000),
    free_list(45, 5000, 400),
    free_list(55, 1000, 300),
)

# Every young collection promotes 10 MiB, and a cycle starts in between two of them.
ONE_CYCLE = log(
    *(par_new(10 * n, 100, (490 + 10 * n, 500 + 10 * n)) for n in range(1, 7)),
    initial_mark(59, 100, 550, young=6),
    remark(62, 10, 560, 20, 5),
    concurrent(66, "reset"),
)

YOUNG = "GC (Allocation Failure)"
SWEPT = log(
    terse(10, 20, YOUNG, (80, 10)),
    terse(20, 20, YOUNG, (90, 300)),
    terse(22, 5, "GC (CMS Initial Mark)", 320),
    terse(24, 5, "GC (CMS Final Remark)", 340),
    terse(30, 20, YOUNG, (200, 130)),  # the sweep has freed 180 MiB
    *(terse(10 * n, 20, YOUNG, (210, 130)) for n in range(4, 8)),
)

CASES = [
    Case(
        "twenty CMS cycles",
        CYCLES,
        {
            "jvm.jdk": 8,
            "jvm.memory_seen": 8 * G,
            "cycles.number": 20,
            "cycles.duration": 3 + 19,
            "cycles.start_fill": 510 / 900,
            "cycles.remark_part": "rescan",
            "cms.initial_mark_p90": 18 * 0.002,
            "cms.preclean_timeouts": 3,
            "cms.remark_after_timeout": 3 * 0.01,
            "jvm.divides_heap": True,
            "young.dominate": False,
            "cms.rescan_share": sum(10 * rank - 5 for rank in SLOW_REMARKS) / (10 * sum(SLOW_REMARKS)),
            "cms.young_fill_at_remark": (40 + 14) / 90,
            "cms.mode_failures": 0,
            "cms.mode_failure_is_seen": None,
            "cms.is_incremental": False,
            "young.size": (80 + 2 * 10) * M,
            "young.survivor_share": 10 / 100,
            "allocation.total": (5 + 40 * 80) * M,  # the first also found 5 MiB in a survivor space
        },
    ),
    Case(
        "CMS failures",
        FAILURES,
        {
            "cms.promotion_failures": 4,
            "cms.mode_failures": 1,
            "cms.stated_mode_failures": None,
            "cycles.usual_floor": 400 / 900,
            "cms.mode_failure_is_seen": True,
            "cms.fragmented_failures": 3,
            "cms.fragmented_share": 3 / 5,
            "cms.free_at_failure": (900 - 650) * M,
            "cms.largest_chunk_share": 400 / 5000,
            "cycles.start_fill": 600 / 900,  # most failures came with no cycle before them
            "pauses.failures": 5,
            "full.forced": 5,
        },
    ),
    Case(
        "Full GCs of CMS that state no failure",
        log(
            failure(10, 900, (890, 400), cms=" (concurrent mode failure)"),
            *(failure(at, 900, (890, 400)) for at in (20, 30)),
        ),
        {"cms.mode_failures": 3, "cms.stated_mode_failures": 1},
    ),
    Case(
        "one CMS cycle",
        ONE_CYCLE,
        {
            "promotion.old_growth": 10 * M / 9.9,
            # Less twice the growth in the cycle's 7 s, and the largest promotion.
            "cycles.safe_start": (900 - 2 * 7 * 10 / 9.9 - 10) / 900,
        },
    ),
    Case("a sweep in a terse log", SWEPT, {"allocation.total": 7 * 80 * M}),
    Case("incremental CMS", log(par_new(10, 20, (0, 10), " icms_dc=5 ")), {"cms.is_incremental": True}),
    Case(
        "safepoints without names",
        log(
            par_new(10, 20, (0, 10)),
            stopped(10.021, 21, 1),
            stopped(15, 300, 40),
            par_new(19.9, 90, (10, 20)),
            stopped(20, 100, 10),
        ),
        {
            "safepoints.longest_sync": 0.04,
            "safepoints.longest_other": 0.26,
            "safepoints.others": 1,
            "safepoints.other_share": 260 / (21 + 300 + 100),
            "safepoints.costliest": None,
        },
    ),
]
