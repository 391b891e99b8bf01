"""Allocation, young collections, promotion and TLABs."""

from tests.facts.case import RANKS, Case, M
from tests.facts.unified import (
    FULL,
    NORMAL,
    YOUNG,
    ages,
    g1,
    g1_log,
    log,
    note,
    parallel,
    pause,
    tenuring,
    tlabs,
)


def steady_parallel():
    """Three collections of start-up, then twenty whose figures follow their rank. The last comes late."""
    events, old, kept = [], 0, 0
    for at, promoted in [(10, 30), (20, 50), (30, 40)]:
        details = [tenuring(1), tlabs(2, 9000, 8000, 700, 60)]
        events.append(
            parallel(at, 500, eden=100, kept=(kept, 24), old=(old, old + promoted), details=details)
        )
        old, kept = old + promoted, 24
    for at, rank in zip([*range(40, 221, 10), 260], RANKS, strict=True):
        overflow = f"survived: {24 * M}  promoted: {rank * M}  overflow: {str(rank > 15).lower()}"
        details = [
            tenuring(2 if rank in (1, 3) else 7 if rank < 15 else 15),
            tlabs(threads=30 + rank, refills=400 + 10 * rank, most=100 + rank, slow=2 * rank, waste=rank / 2),
            ("trace][gc,ergo", f"AdaptiveSizePolicy::update_averages:  {overflow}"),
        ]
        events.append(
            parallel(at, 10 * rank, eden=200 + rank, kept=(24, 24), old=(old, old + rank), details=details)
        )
        old += rank
    return log("Parallel", *events, heap=1000)


STEADY = steady_parallel()
EDENS = 20 * 200 + sum(RANKS)
PROMOTED = 30 + 50 + 40 + sum(RANKS)
PAUSED = 3 * 0.5 + sum(RANKS) / 100

AGES = (1000_000, 500_000, 300_000, 280_000, 270_000, 265_000)
AGING = log(
    "Serial",
    *(pause(10 * step, 10, YOUNG, details=[tenuring(6), *ages(*AGES)]) for step in range(1, 13)),
    heap=1000,
)

CHURN = log(
    "Parallel",
    *(parallel(10 * (step + 1), 100, old=(20 * step, 20 * step + 20)) for step in range(10)),
    parallel(110, 900, FULL, old=(200, 70)),
    parallel(120, 100, old=(70, 90)),
    heap=900,
)

# Calm collections 10 s apart find 100 to 210 MiB. Then four find 300 MiB each, 1 s apart, and one of those fails.
SPIKE = log(
    "G1",
    *(pause(10 * (step + 1), 100, used=(200 + 10 * (5 * step % 12), 100)) for step in range(12)),
    *(pause(at, 100, used=(400, 100)) for at in (121, 122, 124)),
    pause(123, 100, f"{NORMAL} (Evacuation Failure)", (400, 100)),
)


def slow_g1(edens):
    return g1_log(*(g1(10 * step, 300, eden=eden) for step, eden in enumerate(edens, 1)))


def epsilon(at, used):
    return note(at, f"Heap: 320M reserved, 320M (100.00%) committed, {used}M ({used / 3.2:.2f}%) used")


CASES = [
    Case(
        "steady Parallel",
        STEADY,
        {
            "allocation.total": (3 * 100 + EDENS) * M,
            "allocation.rate": (3 * 100 + EDENS) * M / 260,
            "allocation.peak_rate": 218 * M / 10,  # the 21st of 23
            "allocation.spike": 0,
            "young.number": 20,
            "young.interval": 10,
            "young.overhead": PAUSED / (260 + RANKS[-1] / 100),
            "young.p50": 0.10,
            "young.p90": 0.18,
            "young.p95": 0.19,
            "young.eden": 210 * M,
            "young.size": (210 + 2 * 30) * M,
            "young.share": (210 + 2 * 30) / 1000,
            "young.variation": (218 - 202) / (210 + 24),
            "young.surviving": (24 + 19) * M,
            # Ranks 13 to 20 promote over half of what they keep. Rank 3 has a low threshold; so has rank 1,
            # which promotes under a hundredth of eden.
            "young.early_promotion_share": (8 + 1) / 20,
            "young.threshold": 7,
            "young.overflow_share": 5 / 23,
            "young.overflow": 20 * M,
            "young.survivor_share": 30 / (210 + 2 * 30),
            "young.is_fixed": None,
            "promotion.total": PROMOTED * M,
            "promotion.rate": PROMOTED * M / 260,
            "promotion.share": sum(RANKS) / EDENS,
            "promotion.usual": 40 * M,  # the 22nd of 23
            "promotion.largest": 20 * M,  # after start-up
            "promotion.died_share": None,
            # From the end of the first collection to the start of the last.
            "promotion.old_growth": (PROMOTED - 30) * M / (260 - 10 - (PAUSED - RANKS[-1] / 100)),
            "tlab.refills": 110,
            "tlab.all_refills": 500,
            "tlab.size": 210 * M / 500,
            "tlab.wanted_size": 210 * M / 500 * 110 / 50,
            "tlab.slow_allocations": 20,
            "tlab.waste": 0.05,
            "tlab.threads": 40,
            "tlab.is_capped": False,
        },
    ),
    Case(
        "objects that settle",
        AGING,
        {
            "young.settled_age": 3,  # 280 of its 300 survive, but only 300 of the 500 before
            "young.recopied_share": (270_000 + 265_000) / sum(AGES),
            # The log has no generations: eden is what came in, and four fifths of the young generation.
            "young.eden": 200 * M,
            "young.size": 200 * M / 0.8,
            "promotion.total": None,
        },
    ),
    Case(
        "promoted objects that die",
        CHURN,
        {
            "promotion.total": 11 * 20 * M,
            "promotion.rate": 11
            * 20
            * M
            / 110,  # nothing shows what the ten seconds before the Full GC added
            "promotion.died_share": (200 - 70) / 220,
            "promotion.lifetime": 70 / 20,
        },
    ),
    Case(
        "a spike",
        SPIKE,
        {
            "allocation.spike": (300 / 0.9) / (190 / 9.9),  # 190 is the ninth of the eleven after the first
            "allocation.peak_rate": 300 * M / 1,
        },
    ),
    Case(
        "G1 that misses its goal and does not adapt",
        slow_g1([192] * 12),
        {"young.size": 200 * M, "young.share": 0.2, "young.looks_fixed": True, "young.is_fixed": True},
    ),
    Case(
        "G1 that misses its goal and adapts",
        slow_g1([100, 150, 192, 250] * 3),
        {"young.looks_fixed": False, "young.is_fixed": None},
    ),
    Case("G1 at its least young generation", slow_g1([42] * 12), {"young.looks_fixed": False}),
    Case("G1 whose flags are known", slow_g1([192] * 12), {"young.looks_fixed": False}, flags="-Xmx1000m"),
    *(
        Case(
            f"{refills} TLABs in 100 regions",
            g1_log(*(g1(10 * step, 10, details=[tlabs(1, refills, refills, 1, 1)]) for step in range(1, 9))),
            {"tlab.is_capped": is_capped},
        )
        for refills, is_capped in [(210, True), (400, False)]
    ),
    Case(
        "Epsilon",
        log("Epsilon", epsilon(2, 40), epsilon(4, 70), epsilon(8, 150)),
        {"allocation.total": 150 * M, "allocation.rate": 150 * M / 8, "heap.peak_used": 150 * M},
    ),
]
