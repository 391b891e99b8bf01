"""Full GCs, the heap's size, the live set and metaspace."""

from tests.facts.case import RANKS, Case, M
from tests.facts.unified import FULL, START, YOUNG, log, metaspace, note, parallel, pause

FULL_GCS = log(
    "Parallel",
    pause(20, 50, "Full (Metadata GC Threshold)"),
    pause(100, 800, FULL, (900, 500)),
    pause(200, 900, FULL, (950, 600)),
    pause(350, 600, FULL, (900, 650)),
    *(pause(at, ms, "Full (System.gc())") for at, ms in [(400, 300), (460, 2000), (521, 350), (590, 400)]),
    pause(700, 450, "Full (Heap Dump Initiated GC)"),
    pause(710, 570, "Full (Heap Inspection Initiated GC)"),
    pause(900, 1000, FULL, (990, 960)),
    pause(905, 100, YOUNG, (990, 980)),
    pause(910, 1200, FULL, (990, 970)),
    pause(912, 1400, FULL, (990, 980)),
    pause(914, 1600, FULL, (980, 530)),
    pause(930, 700, FULL, (995, 695)),
    pause(999.9, 100, YOUNG),
    heap=1000,
)
FORCED = 0.8 + 0.9 + 0.6 + 1.0 + 1.2 + 1.4 + 1.6 + 0.7
EXPLICIT = 0.3 + 2.0 + 0.35 + 0.4

GROWING = [
    pause(10, 10, YOUNG, (100, 50), 200),
    pause(20, 100, FULL, (190, 60), 300),
    pause(30, 10, YOUNG, (200, 100), 300),
    pause(40, 100, FULL, (290, 70), 450),
    pause(50, 10, YOUNG, (420, 200), 450),
    pause(60, 100, "Full (System.gc())", (300, 80), 400),
]

# A Full GC of 1 s every 100 s, so 99 s of running. The live set rises by 30 MiB in each step but the last.
LIVE = [300, 330, 360, 390, 420, 450, 480, 510, 513]


def full_gcs(sizes):
    events = (parallel(100 * step, 1000, FULL, old=(690, size)) for step, size in enumerate(sizes, 1))
    return log("Parallel", *events, heap=900)


THRESHOLD = "Full (Metadata GC Threshold)"
CLASS_LEAK = log(
    "Parallel",
    pause(50, 10, YOUNG, details=[metaspace(20, 20, 21)]),
    *(
        pause(100 * step, 1000, THRESHOLD, details=[metaspace(size + 40, size, size + 50)])
        for step, size in enumerate(LIVE[:7], 1)
    ),
    *(
        pause(
            100 * step, 1000, "Full (Metadata GC Clear Soft References)", details=[metaspace(550, size, 560)]
        )
        for step, size in enumerate(LIVE[7:], 8)
    ),
    pause(1050, 10, YOUNG, details=[metaspace(520, 520, 540)]),
    heap=1000,
)
# Of the six slopes between the last four samples, 3, 16.5, 21, 30, 30 and 30, the median.
LATE_SLOPE = (21 + 30) / 2

ERRORS = [
    "Java heap space",
    "Direct buffer memory",
    "Metaspace",
    "Compressed class space",
    "unable to create new native thread",
    "Requested array size exceeds VM limit",
    "Map failed",
]

CASES = [
    Case(
        "Full GCs of every cause",
        FULL_GCS,
        {
            "full.forced": 8,
            "full.forced_time": FORCED,
            "full.overhead": FORCED / 1000,
            "full.burst": 6,  # from 350 s to 930 s
            "full.worst_minute": (1.0 + 1.2 + 1.4 + 1.6 + 0.7) / 60,
            "full.longest": 1.6,
            "full.in_place_of_young": 0.5,
            "full.freed_share": 250 / 1000,  # the fourth of 10, 20, 30, 250, 300, 350, 400 and 450
            "full.futile_in_a_row": 3,
            "full.futile_overhead": (1.0 + 0.1 + 1.2 + 1.4) / (913.4 - 900),
            "full.soft_share": (980 - 530) / 1000,
            "full.explicit": 4,
            "full.explicit_is_stated": True,
            "full.explicit_time": EXPLICIT,
            "full.explicit_longest": 2.0,
            "full.explicit_overhead": EXPLICIT / 1000,
            "full.explicit_interval": 521 - 460,
            "full.diagnostic": 2,
            "full.diagnostic_time": 0.45 + 0.57,
            "full.dumps_heap": False,
            "metaspace.full_gcs": 1,
            "pauses.failures": 0,  # Parallel runs Full GCs by design
            "heap.peak_used": 995 * M,
            "heap.is_under_pressure": True,
        },
    ),
    Case(
        "System.gc() at odd times",
        log("Parallel", *(pause(at, 100, "Full (System.gc())") for at in (10, 20, 70, 300))),
        {"full.explicit": 4, "full.explicit_interval": None, "full.forced": 0},
    ),
    Case(
        "Full GCs with no cause",
        "10.000: [Full GC 200000K->100000K(1000000K), 0.5000000 secs]\n"
        "20.000: [Full GC 950000K->100000K(1000000K), 0.7000000 secs]\n",
        {"full.explicit_time": 0.5, "full.forced_time": 0.7, "full.explicit_is_stated": False},
    ),
    Case(
        "a dump before each Full GC",
        log("Parallel", pause(10, 900, FULL, details=[("info][gc", "Heap Dump (before full gc) 700.000ms")])),
        {"full.dumps_heap": True, "full.diagnostic": 1},
    ),
    Case(
        "a heap that grows to a stated maximum",
        log("Parallel", *GROWING, heap=900),
        {
            "heap.max": 900 * M,
            "heap.max_is_stated": True,
            "heap.max_is_known": True,
            "heap.is_at_ceiling": True,
            "heap.committed": 450 * M,
            "heap.initial": 200 * M,
            "heap.peak_used": 420 * M,
            "heap.old_max": 900 * M * 2 / 3,
            "heap.growth_full_gcs": 2,
            "heap.started_small": True,
            "heap.growth_time": 0.2,
            "heap.undersized_pauses": 1,
        },
    ),
    Case(
        "a heap that grows to who knows what",
        log("Parallel", *GROWING),
        {
            "heap.max": 450 * M,
            "heap.max_is_stated": False,
            "heap.max_is_known": False,
            "heap.is_at_ceiling": False,
        },
    ),
    Case(
        "a large young generation",
        log("Parallel", *GROWING, heap=900),
        {"heap.old_max": (900 - 500) * M, "live.room": 900 * M * 2 / 3},
        flags="-Xmn500m",
    ),
    Case(
        "a level live set",
        full_gcs(300 + rank for rank in RANKS),
        {
            "live.set": 320 * M,
            "live.collected": 319 * M,  # the 90th percentile of the nineteen after start-up
            "live.is_rising": False,
            "sizing.is_known": True,
            "live.is_exact": True,
            "live.at_most": 319 * M,
            "live.highest": 319 * M,
            "live.latest": (300 + RANKS[-1]) * M,
            "live.share": 319 / 900,
            "live.room": 700 * M,
            "live.fill": 319 / 700,
            "heap.old_max": 700 * M,
            "heap.old_committed": 700 * M,
        },
    ),
    Case("a late surge", full_gcs([200] * 8 + [301]), {"live.ends_rising": True, "live.was_let_go": False}),
    Case("a peak that passes", full_gcs([200, 600, 299, 400]), {"live.was_let_go": True}),
    *(
        Case(
            f"young collections that free {freed} of 100 MB",
            log(
                "Parallel",
                *(pause(n, 5, YOUNG, (n * kept + 100, (n + 1) * kept), 4000) for n in range(1, 40)),
            ),
            {"young.freed_share": freed / 100, "young.mostly_survives": mostly_survives},
        )
        for freed, kept, mostly_survives in [(49, 51, True), (51, 49, False)]
    ),
    Case(
        "a leak",
        full_gcs(LIVE),
        {
            "live.growth": (513 - 300) / 700,  # no more than was seen, though the line rises further
            "live.persistence": LATE_SLOPE / 30,
            "live.steadiness": 7 / 8,
            "live.growth_span": 8 * 99,
            "live.growth_per_minute": 213 / 8 * M * 60 / 99,
            "live.retained_share": 213 / sum(140 + 690 - size for size in LIVE[:-1]),
            "live.latest": 513 * M,
            "live.before_growth": 300 * M,
            "live.ends_rising": False,
            "live.latest_fill": 513 / 700,
            "live.time_left": (700 - 513) / (213 / 8 / 99),
            "live.rose_to_ceiling": False,
            "live.is_rising": True,
        },
    ),
    Case(
        "a leak that filled the heap",
        full_gcs([300, 360, 420, 480, 540, 600, 660, 680, 685]),
        {"live.rose_to_ceiling": True},
    ),
    Case(
        "a cache that levels off",
        full_gcs([100, 160, 220, 280, 340, 400, 400, 400, 400]),
        {"live.persistence": 0, "live.steadiness": 5 / 8},
    ),
    Case(
        "young collections alone",
        log(
            "Parallel", *(pause(10 * n, 10, YOUNG, (400, after)) for n, after in enumerate([90, 130, 110], 1))
        ),
        {"live.set": (130 + 40) * M, "live.growth": None, "live.at_most": 130 * M, "metaspace.peak": None},
    ),
    Case(
        "a Full GC at a quiet moment",
        log(
            "G1",
            pause(10, 10, used=(600, 400)),
            pause(15, 10, "Remark", (550, 550)),  # with eden in it
            pause(20, 500, "Full (System.gc())", (500, 90)),
        ),
        {"live.collected": 90 * M, "live.set": 400 * M, "live.is_exact": False, "live.ceiling": 400 * M},
    ),
    Case(
        "errors of every kind",
        log("G1", pause(10, 10))
        + "".join(
            f'Exception in thread "worker-{thread}" java.lang.OutOfMemoryError: {message}\n'
            for times, message in enumerate(ERRORS, 1)
            for thread in range(times)
        ),
        {
            "pauses.out_of_memory": 1,
            "oom.direct": 2,
            "oom.metaspace": 3,
            "oom.class_space": 4,
            "oom.threads": 5,
            "oom.arrays": 6,
            "oom.other": 7,
            "oom.outside_the_heap": 2 + 3 + 4 + 5 + 6 + 7,
            "sizing.is_known": False,
        },
    ),
    Case(
        "a leak of classes",
        CLASS_LEAK,
        {
            "metaspace.full_gcs": 9,
            "metaspace.collections": 9,
            "metaspace.time": 9 * 1.0,
            "metaspace.exhaustions": 2,
            "metaspace.peak": 560 * M,
            "metaspace.limit": 600 * M,
            "metaspace.unloads_classes": True,
            "metaspace.growth": 213 / 513,
            "metaspace.persistence": LATE_SLOPE / 30,
            "metaspace.growth_per_minute": 213 / 8 * M * 60 / 99,
            "metaspace.growth_span": (900 - 100) / (1050 - 50),
            "full.forced": 0,
        },
        flags="-XX:MaxMetaspaceSize=600m",
    ),
    Case(
        "classes loaded at start-up",
        log(
            "G1",
            *(pause(at, 30, "Young (Concurrent Start) (Metadata GC Threshold)") for at in (1, 2)),
            pause(3, 70, START),
            note(4, "Metaspace (data) allocation failed for size 11", "info][gc,metaspace"),
        ),
        {
            "metaspace.full_gcs": 0,
            "metaspace.collections": 2,
            "metaspace.time": 2 * 0.03,
            "metaspace.exhaustions": 1,
            "metaspace.peak": 21 * M / 0.6**2,  # the first threshold, raised twice to leave 40% free
            "metaspace.limit": None,
            "metaspace.unloads_classes": None,
            "cycles.number": 1,
        },
    ),
]
