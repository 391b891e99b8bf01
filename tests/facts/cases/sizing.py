"""The sizes that the forecast model gives."""

from tests.facts.case import Between, Case, M
from tests.facts.steady import steady_g1, steady_serial

# A young pause costs 1 ms for each MiB promoted, whatever the sizes. A Full GC of 300 ms comes each time that the
# room beside the 300 MiB of live data has been promoted, so each MiB costs 300 / room ms more.
WORK = 400_000


def lost(old):
    return 1 + 300 / (old - 300)


CASES = [
    Case(
        "300 MiB live in 600",
        steady_serial(600, WORK),
        {
            "sizing.most_live": Between(300 * M, 310 * M),  # many Full GCs each left 300
            "sizing.least_heap": 512 * M,  # 300 * 1.08 * 1.5, rounded up
            # In 600 MiB it loses 4% of the time, in 768 MiB 2.4% and in 1536 MiB 1.4%.
            "sizing.enough_heap": Between(768 * M, 1024 * M),
            "sizing.uncrowded_heap": Between(768 * M, 1024 * M),  # 300 are 60% of two thirds of 750
            # The model expects a longer Full GC in a larger heap, which this made-up log does not have.
            "sizing.heap_gain": Between(
                1 - lost(768 * 2 / 3) / lost(400) - 0.1, 1 - lost(1024 * 2 / 3) / lost(400)
            ),
            # Less young generation than the present 200 MiB, since only the old one's room matters.
            "sizing.young": Between(48 * M, 128 * M),
            "sizing.survivor_ratio": 8,
            "sizing.survivor_ratio_at_enough": 8,
            "sizing.young_gain": Between(0.2, 1 - lost(552) / lost(400)),
            "sizing.young_at_enough": Between(64 * M, 200 * M),
        },
        flags="-XX:+UseSerialGC -Xms600m -Xmx600m",
    ),
    Case("G1 does not divide the heap", steady_g1(), {"sizing.young": None, "sizing.young_gain": None}),
    Case("flags alone", None, {"sizing.least_heap": None, "sizing.enough_heap": None}, flags="-Xmx1g"),
]
