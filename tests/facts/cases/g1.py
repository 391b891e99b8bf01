"""G1: marking, failures, humongous objects and the phases of slow pauses."""

from tests.facts.case import RANKS, Case, K, M
from tests.facts.unified import (
    COMPACTION,
    HUMONGOUS_START,
    MIXED,
    NORMAL,
    START,
    g1,
    g1_log,
    log,
    marking_cycles,
    note,
    pause,
    phase,
    shared_phase,
)


def marking():
    """A cycle every 100 s, which starts at 400 + 2 * rank and whose mixed collection leaves 200 + rank."""
    events, old = [], 300
    for at, rank in zip(range(10, 2000, 100), RANKS, strict=True):
        high, low = 400 + 2 * rank, 200 + rank
        events += [
            g1(at, 20, START, old=(old, high)),
            pause(
                at + 0.5,
                10 * rank,
                "Remark",
                (high + 20, high + 20),
                details=[phase("Class Unloading", 6 * rank)],
            ),
            pause(at + rank - 0.005, 5, "Cleanup", (high + 30, high + 30)),
            g1(at + 25, 3 * rank, MIXED, old=(high, low)),
            *(g1(at + 30 + 5 * n, 20, old=(low + n, low + n + 1)) for n in range(3 if rank > 3 else 9)),
        ]
        old = low + (3 if rank > 3 else 9)
    return g1_log(*events)


MARKING = marking()

ONE_CYCLE = g1_log(
    *(g1(10 * n, 100, START if n == 6 else NORMAL, old=(195 + 5 * n, 200 + 5 * n)) for n in range(1, 13)),
    pause(62, 10, "Remark", (260, 260)),
    pause(63.99, 10, "Cleanup", (280, 280)),
)

FAILED = f"{NORMAL} (Evacuation Failure: Allocation)"
FAILURES = [
    g1(10, 10, kept=(0, 12), old=(200, 230)),
    g1(20, 10, kept=(12, 20), old=(230, 245)),
    g1(30, 20, START, old=(245, 250)),
    g1(31, 300, FAILED, old=(250, 900)),
    g1(32, 900, COMPACTION, kept=(8, 0), old=(900, 300)),
    *(g1(at, 10, f"{NORMAL} (Evacuation Failure: Pinned)") for at in (40, 41, 42)),
    g1(50, 20, START, old=(690, 700)),
    g1(55, 450, FAILED, old=(700, 900)),
    g1(57, 900, COMPACTION, kept=(8, 0), old=(900, 300)),
]
ABORT = "{gc} Concurrent Mark Abort"
OVERFLOW = "{gc} Concurrent Mark reset for overflow"


def liveness(*regions):
    rows = [
        f"###   OLD  0x00000000fd000000-0x00000000fd100000  {used * K:9}  {live * K:9}  39473.0  672   UPDAT  328"
        for used, live in regions
    ]
    return [("trace][gc,liveness", row) for row in ["### PHASE Post-Marking @ 0.422", *rows]]


def slow_pause(at, rank):
    return g1(
        at,
        200 + 10 * rank,
        eden=200 + rank,
        details=[
            (
                "trace][gc,ergo,cset",
                "Start choosing CSet. pending cards: 390 predicted base time: 60.00ms remaining",
            ),
            (
                "trace][gc,ergo,cset",
                "Add young regions to CSet. eden: 6 regions, predicted young region time: 72.00ms",
            ),
            phase("Merge Heap Roots", 6),
            shared_phase("Log Buffers", 25, 26),
            shared_phase("Ext Root Scanning", 4, 30),
            shared_phase("Scan Heap Roots", 15, 18),
            shared_phase("Code Root Scan", 1, 3),
            shared_phase("Object Copy", 100, 120),
            shared_phase("Termination", 7, 9),
            phase("Clear Card Table", 1.5),
            phase("Reference Processing", 2 * rank),
            *(
                ("debug][gc,phases,ref", row)
                for row in ("SoftReference:", "Discovered: 40", "WeakReference:", "Discovered: 900")
            ),
            phase("Free Collection Set", 2),
        ],
    )


QUICK = [shared_phase("Object Copy", 40, 45), phase("Reference Processing", 45)]
AT_LIMIT = (
    "{gc} Finish adding old regions to CSet (old CSet region num reached max). old 9 regions, max 9 regions"
)
SLOW = g1_log(
    *(g1(at, 90, details=QUICK) for at in (10, 20, 30)),
    *(slow_pause(at, rank) for at, rank in zip(range(40, 231, 10), RANKS, strict=True)),
    g1(235, 700, f"{NORMAL} (Evacuation Failure)", details=QUICK),
    *(note(at, AT_LIMIT, "debug][gc,ergo,cset") for at in (45, 55)),
)
SLOW_MS = 20 * 200 + 10 * sum(RANKS)


def request(size):
    return "debug][gc,humongous", f"Humongous region 17 (object size {size} @ 0x00000000fe100000) remset 0"


def grown(rank):
    return 12 * (1 + rank % 4)  # in threes of 4 MiB regions


def humongous(states_sizes):
    """A pause every 45 s that leaves as many regions as its rank. Ranks up to 6 come every third time."""
    events, held = [g1(at, 10, region=4) for at in (45, 90, 135)], 0
    for at, rank in zip(range(180, 1036, 45), RANKS, strict=True):
        title = HUMONGOUS_START if rank <= 6 else START if rank <= 8 else NORMAL
        details = [request(9 * M + rank * 100 * K)] if states_sizes else []
        events.append(g1(at, 30, title, humongous=(held + grown(rank), 4 * rank), region=4, details=details))
        held = 4 * rank
    return g1_log(*events, region=4)


GROWN = sum(map(grown, RANKS))


def fragmented(details):
    def full(at, old):
        return g1(at, 500, COMPACTION, eden=0, kept=(0, 0), old=(old, 200), humongous=(240, 200), region=4)

    requests = (
        g1(at, 10, HUMONGOUS_START, humongous=(300, 240), region=4, details=details) for at in (10, 20, 30)
    )
    return g1_log(
        *requests, full(11, 400), full(21, 500), full(31, 700), g1(40, 10, region=4), full(41, 400), region=4
    )


CASES = [
    Case(
        "twenty marking cycles",
        MARKING,
        {
            "cycles.number": 20,
            "cycles.duration": 19,
            "cycles.duty": sum(RANKS) / (1910 + 40.02),
            "g1.ran_out_of_regions": False,
            "cycles.spacing": 1 + 3,
            "cycles.overtaken": 0,
            "cycles.start_fill": (400 + 2 * 10) / 1000,
            "cycles.freed_share": (200 + 10) / 1000,
            "cycles.longest_remark": 0.2,
            "cycles.remark_p90": 0.18,
            "cycles.remark_part": "class unloading",
            "g1.mixed_p95": 19 * 0.003,
            "g1.mixed_at_limit": None,
            # The upper quartile of the later half. The last cycle may not be over.
            "live.collected": (200 + sorted(RANKS[10:19])[6]) * M,
            "live.collected_is_exact": False,
            "live.set": (200 + max(RANKS[:19])) * M,
            "live.is_exact": False,
            "heap.old_max": 1000 * M,
        },
    ),
    Case(
        "cycles during which much is promoted",
        g1_log(*marking_cycles([(500, 650), (650, 650)])),
        {"live.fill": 650 / 1000, "live.sure_fill": 500 / 1000},
    ),
    Case(
        "one marking cycle",
        ONE_CYCLE,
        {
            "cycles.duration": 4,
            "cycles.remark_part": None,
            "promotion.old_growth": 5 * M / 9.9,
            # Less twice the growth in a cycle, the young generation, and 15% in reserve.
            "cycles.safe_start": (1000 - 2 * 4 * 5 / 9.9 - 108 - 150) / 1000,
        },
    ),
    Case(
        "failures",
        g1_log(*FAILURES, jdk=25),
        {
            "g1.evacuation_failures": 2,
            "g1.ran_out_of_regions": True,
            "g1.evacuation_failure_time": 0.3 + 0.45,
            "g1.pinned_share": 3 / 11,
            "g1.peak_copied": (12 + 30) * M,
            "g1.mark_aborts": 2,
            "cycles.overtaken": 2,
            "cycles.duration": 57 - 50,
            "cycles.start_fill": 250 / 1000,  # the lower of two
            "pauses.failures": 2 + 2,
            "promotion.total": (30 + 15 + 5 + 10) * M,
        },
    ),
    Case(
        "one stated abort, and one at exit",
        g1_log(
            *FAILURES[:8],
            note(33, ABORT),
            note(59, ABORT),
            *(note(at, OVERFLOW) for at in (30.2, 30.4, 30.6)),
        ),
        {"g1.mark_aborts": 1, "cycles.overflows": 3},
    ),
    Case("a failure with no cycle", g1_log(*FAILURES[:2], *FAILURES[3:5]), {"cycles.start_fill": 250 / 1000}),
    Case(
        "preventive collections",
        log(
            "G1",
            *(
                pause(n, 5, "Young (Normal) (G1 Preventive Collection)" if n < 4 else NORMAL)
                for n in range(1, 9)
            ),
        ),
        {"g1.preventive_share": 3 / 8},
    ),
    Case(
        "liveness tables",
        g1_log(
            pause(10, 5, "Remark", details=liveness((1024, 880))),
            pause(20, 5, "Remark", details=liveness((1024, 900), (1000, 950), (1024, 860))),
            note(30, "    2      remarks: total time =     1.25 s (avg =   625.00 ms).", "trace][gc,marking"),
            note(30, "    2     cleanups: total time =     2.50 s (avg =  1250.00 ms).", "trace][gc,marking"),
        ),
        {"g1.dense_garbage": (124 + 50) * K / (1000 * M), "cycles.remark_total": 1.25},  # 860 is under 85%
    ),
    Case(
        "slow pauses",
        SLOW,
        {
            "phases.slow_pauses": 20,
            "phases.pauses_judged": 20,
            "phases.are_slow": True,
            "phases.are_costly": False,
            "phases.slow_p90": 0.2 + 0.18,
            "phases.object_copy": 20 * 100 / SLOW_MS,
            "phases.update_rs": 20 * 25 / SLOW_MS,
            "phases.scan_rs": 20 * (15 + 6) / SLOW_MS,
            "phases.root_scan": 20 * (30 + 3) / SLOW_MS,
            "phases.termination": 20 * 7 / SLOW_MS,
            "phases.serial": 20 * (1.5 + 2) / SLOW_MS,
            "g1.mispredicted_share": 14 / 20,  # over 2 * (60 + 72) ms
            "g1.mixed_at_limit": 2,
            "young.slow_share": (210 + 8) / 1000,
            "references.share": 2 * sum(RANKS) / SLOW_MS,
            "references.longest": 0.04,
            "references.commonest": "Weak",
        },
    ),
    Case(
        "costly pauses",
        g1_log(*(g1(at, 80, details=QUICK) for at in range(1, 13)), g1(13, 9)),
        {
            "phases.are_slow": False,
            "phases.are_costly": True,
            "phases.pauses_judged": 12,
            "phases.object_copy": 40 / 80,
            "references.share": 45 / 80,
        },
    ),
    Case(
        "two slow pauses",
        g1_log(g1(100, 300), g1(200, 300), *(g1(at, 80) for at in range(1, 13))),
        {"phases.slow_pauses": 2, "phases.are_slow": False, "phases.are_costly": False},
    ),
    Case(
        "humongous objects of stated sizes",
        humongous(states_sizes=True),
        {
            "humongous.pauses_caused": 6,
            "humongous.burst": 5,  # 135 s apart
            "humongous.overhead": 6 * 0.03 / 1035.03,
            "humongous.cycle_share": 6 / 8,
            "humongous.heap_share": (4 * 20 + grown(7)) / 1000,  # rank 7 follows rank 20
            "humongous.held_share": 4 * 10 / 1000,
            "humongous.allocation_share": GROWN / (GROWN + 20 * 100),
            "humongous.are_many": True,
            "humongous.size_p90": 9 * M + 1800 * K,
            "humongous.size": 9 * M + 1800 * K,
            "young.number": 20 - 6,
        },
    ),
    Case(
        "humongous objects of unstated sizes",
        humongous(states_sizes=False),
        {"humongous.size_p90": None, "humongous.size": 3 * 4 * M - 1},
    ),
    Case("no humongous objects", ONE_CYCLE, {"humongous.are_many": False, "humongous.waste": 0}),
    *(
        Case(
            f"one humongous request in {number} terse pauses",
            log("G1", pause(0.5, 5, HUMONGOUS_START), *(pause(at, 5) for at in range(1, number))),
            {"humongous.are_many": are_many},
        )
        for number, are_many in [(9, True), (11, False)]
    ),
    Case(
        "a fragmented heap",
        fragmented([request(3 * M)]),
        {
            "humongous.fragmented_full_gcs": 2,  # the third found the heap full, and no request came before the last
            "humongous.waste": 200 * M / 4,
            "live.fill": (400 - 200 / 4) / 1000,
        },
    ),
]
