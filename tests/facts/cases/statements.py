"""Figures that a report states, on logs in which the obvious arithmetic is wrong."""

from tests.facts import legacy
from tests.facts.case import Case, M
from tests.facts.unified import (
    COMPACTION,
    FULL,
    NORMAL,
    START,
    g1,
    g1_log,
    log,
    parallel,
    pause,
    shared_phase,
)


def terse_cms(marked, full):
    """A marking pause that finds this much of the heap in use, and straight after it a Full GC with no cause."""
    events = (
        legacy.terse(10, 5, "GC", (300, 200)),
        legacy.terse(20, 1, "GC", marked),
        legacy.terse(20.02, 80, "Full GC", (full, 50)),
    )
    return "".join(f"{text}\n" for _, text in events)


def g1_of_jdk_7(before, at=10.01):
    """After a young collection, a Full GC with no cause, which shrinks a heap of 1000 MiB."""
    return (
        "10.000: [GC pause (young) 300M->100M(1000M), 0.0100000 secs]\n"
        f"{at:.3f}: [Full GC {before}M->50M(200M), 0.5000000 secs]\n"
    )


def failures_after_cycles(*starts):
    events = []
    for at, old in zip(range(10, 1000, 100), starts, strict=False):
        events += [g1(at, 10, START, old=(old, old)), g1(at + 5, 900, COMPACTION, old=(900, 200))]
    return g1_log(*events)


def slow_in_update_rs(at, cpu):
    return pause(at, 500, details=[shared_phase("Update RS", 400, 400)], cpu=cpu)


CASES = [
    Case(
        "marking pauses that state no allocation",
        legacy.log(
            *(legacy.par_new(10 * n, 10, (100, 100)) for n in range(1, 5)),
            legacy.initial_mark(19, 1, 100),
            legacy.initial_mark(39, 1, 100),
        ),
        {"allocation.rate": (4 * 80 + legacy.KEPT) * M / 40},
    ),
    Case(
        "an idle hour",
        g1_log(*(pause(at, 10, used=(200, 100)) for at in (*range(1, 21), 3620))),
        {"allocation.rate": 2200 * M / 3620, "allocation.busy_rate": 2100 * M / 20},
    ),
    Case(
        "young collections in only a part of the log",
        log(
            "Parallel",
            parallel(1, 10, old=(0, 600)),
            *(parallel(at, 900, FULL, old=(600, 600)) for at in range(2, 10)),
        ),
        {"promotion.total": 600 * M, "promotion.rate": None},
    ),
    Case(
        "a failed collection that moves more than all the others",
        g1_log(
            *(g1(at, 10, old=(200, 201)) for at in range(1, 20)),
            g1(20, 100, f"{NORMAL} (Evacuation Failure)", old=(201, 300)),
        ),
        {"promotion.rate": None},
    ),
    Case(
        "a Full GC that waited for the sweep of a full heap",
        terse_cms(marked=(legacy.YOUNG + legacy.OLD) * 8 // 10, full=100),
        {"full.forced": 1, "full.explicit_is_inferred": False},
    ),
    Case(
        "a Full GC after the remark of a roomy heap",
        terse_cms(marked=110, full=100),
        {"full.explicit": 1, "full.explicit_is_inferred": True},
    ),
    Case("a Full GC of G1 with half the heap free", g1_of_jdk_7(450), {"full.explicit": 1}),
    Case("a Full GC of G1 in a fuller heap", g1_of_jdk_7(550), {"full.forced": 1}),
    Case(
        "a Full GC of G1 with no young collection just before", g1_of_jdk_7(800, at=20), {"full.explicit": 1}
    ),
    Case(
        "young collections, one of which fails",
        g1_log(g1(10, 10), g1(20, 100, f"{NORMAL} (Evacuation Failure)")),
        {"young.leaves_some_out": True},
    ),
    Case(
        "young collections that all succeed", g1_log(g1(10, 10), g1(20, 10)), {"young.leaves_some_out": False}
    ),
    Case(
        "failures after cycles that start alike",
        failures_after_cycles(500, 520),
        {"cycles.starts_agree": True},
    ),
    Case(
        "failures after an early and a late cycle",
        failures_after_cycles(300, 800),
        {"cycles.starts_agree": False},
    ),
    Case(
        "a slow phase at work",
        g1_log(*(slow_in_update_rs(10 * n, (1.9, 0)) for n in range(1, 5))),
        {"phases.update_rs": 0.8},
    ),
    Case(
        "a phase in which the host held the JVM up",
        g1_log(*(slow_in_update_rs(10 * n, (0.05, 0)) for n in range(1, 5))),
        {"phases.update_rs": 0},
    ),
]
