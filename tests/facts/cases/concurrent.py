"""ZGC and Shenandoah."""

from tests.facts.case import RANKS, Case, M
from tests.facts.unified import (
    ZGC,
    Event,
    generational_zgc,
    log,
    note,
    pause,
    shenandoah,
    stall,
    terse_zgc,
    zgc,
)

CYCLES = log(
    ZGC,
    zgc(5, 0.5, (100, 60), live=50, reclaimed=70, cause="Warmup"),
    *(
        zgc(10 * step, rank / 10, (600 + 10 * rank, 300), live=200 + rank, reclaimed=400 + 10 * rank)
        for step, rank in enumerate(RANKS, 1)
    ),
    # Two threads wait from 54.7 s to 55.1 s between them, and one from 75 s to 75.5 s.
    stall(55, 300),
    stall(55.1, 200),
    stall(75.5, 500),
    stall(85, 900, "Relocation"),
    heap=1000,
)
ELAPSED = 200 + RANKS[-1] / 10
ALLOCATED = 70 + 20 * 400 + 10 * sum(RANKS) + 300  # all that was reclaimed, and what is left

TERSE = log(
    ZGC,
    terse_zgc(10, (600, 200)),
    *(terse_zgc(at, (1000, 300), "Allocation Stall") for at in (20, 30)),
    note(31, "Out Of Memory (worker-0)"),
)


def minors(seconds, *others):
    """The application allocates 50 MiB a second, and a minor cycle ends every 10 s."""
    idle = 10 - seconds
    cycles = [
        generational_zgc(10 * n + idle, seconds, (50 * idle + (200 if n else 0), 200)) for n in range(8)
    ]
    return log(ZGC, *cycles, *others)


MAJOR = "{gc} Major Collection (Allocation Rate)"
# It frees 100 MiB as soon as it starts, at 84 s, and a minor cycle runs inside it.
NESTED = [
    Event(84, [(84, "info][gc", MAJOR)]),
    generational_zgc(88, 2, (500, 200)),
    note(92, "GC(8) Major Collection (Allocation Rate) 400M(40%)->250M(25%) 8.000s"),
]

DEGENERATED = [pause(at, ms, "Degenerated GC (Mark)", (990, 300)) for at, ms in [(45, 400), (49.4, 600)]]
PACED = log(
    "Shenandoah",
    shenandoah(10, 1, (500, 200), marked=100, paced=[300, 700]),
    shenandoah(20, 3, (600, 250), marked=180, paced=[900, 100]),
    shenandoah(30, 2, (700, 300), marked=190),
    *DEGENERATED,
    heap=1000,
)

CASES = [
    Case(
        "ZGC with stalls",
        CYCLES,
        {
            "jvm.collector": "zgc",
            "jvm.is_generational": False,
            "pauses.number": 21 * 3,
            "pauses.collections": 21,
            "pauses.failures": 3,
            "cycles.number": 20,
            "cycles.duration": 1.9,
            "cycles.duty": sum(RANKS) / 10 / ELAPSED,
            "cycles.margin": 2,
            "cycles.least_free": 1 - (600 + 180) / 1000,
            "stalls.number": 3,
            "stalls.time": 0.4 + 0.5,
            "stalls.longest": 0.5,
            "stalls.overhead": 0.9 / ELAPSED,
            "stalls.held_up": (0.9 + 21 * 0.006) / ELAPSED,
            "allocation.total": ALLOCATED * M,
            "allocation.rate": ALLOCATED * M / ELAPSED,
            "heap.peak_used": 800 * M,
            "live.highest": 219 * M,
            "live.is_exact": False,  # twenty cycles may have missed a spike
        },
    ),
    Case(
        "terse ZGC that does not time its cycles",
        TERSE,
        {
            "pauses.number": None,
            "pauses.total": None,
            "pauses.collections": 3,
            "pauses.out_of_memory": 1,
            "stalls.number": 2,
            "stalls.time": None,
            "heap.max": 1000 * M / 1.005,  # 100% stands for up to 101%
            "allocation.total": None,
            "allocation.rate": None,
            "allocation.peak_rate": None,
        },
    ),
    Case(
        "terse ZGC that times its cycles",
        minors(4),
        {
            "jvm.is_generational": True,
            "cycles.margin": 1,
            "cycles.duration": 4,
            "cycles.duty": 4 / 10,
            "allocation.total": 80 * 50 * M,
            "allocation.rate": 50 * M,
            "allocation.peak_rate": 50 * M,
        },
    ),
    Case("terse ZGC with a cycle inside another", minors(2, *NESTED), {"allocation.total": 92 * 50 * M}),
    Case(
        "terse ZGC with cycles of a millisecond",
        log(ZGC, *(generational_zgc(10 * n, 0.001, (500, 0)) for n in range(1, 9))),
        {"allocation.rate": 8 * 500 * M / (80.001 - 8 * 0.001)},
    ),
    Case("terse ZGC that is mostly in cycles", minors(6), {"allocation.total": None}),
    Case("terse ZGC that stalls", minors(4, stall(35, 100), stall(45, 100)), {"allocation.total": None}),
    Case(
        "Shenandoah under pressure",
        PACED,
        {
            "pauses.number": 3 * 2 + 2,
            "pauses.collections": 3 + 2,
            "pauses.failures": 2,
            "stalls.degenerated": 2,
            "stalls.degenerated_time": 0.4 + 0.6,
            "stalls.paced_share": (0.7 + 0.9) / 50,
            "stalls.held_up": (0.7 + 0.9 + 0.4 + 0.6 + 3 * 0.003) / 50,
            "allocation.total": (500 + (600 - 200) + (700 - 250) + 2 * (990 - 300)) * M,
            "live.collected": 190 * M,
        },
    ),
    Case(
        "passive Shenandoah",
        log("Shenandoah", *DEGENERATED, heap=1000, init=["Mode: Passive"]),
        {"stalls.degenerated": 0},
    ),
]
