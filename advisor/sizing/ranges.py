"""How far the truth may lie from a forecast."""

import math
from typing import NamedTuple

from advisor.sizing.outlook import Range

_WIDEST = 2.0  # as a logarithm


class Doubts(NamedTuple):
    """What makes a forecast unsure. Changes are logarithms of factors, and the rest are shares."""

    noise: float = 0  # 1 for any run
    distance: float = 0  # the change in the number of pauses, or half of that in the heap if that is more
    free_distance: float = 0  # the same, where the collector chooses by itself when to collect
    blind_distance: float = 0  # the same, as far as Full GCs hide what survives
    other_collector: float = 0
    shrinking: float = 0  # of the heap
    worsening: float = 0  # of the time in pauses
    redivision: float = 0  # the change in the young generation's share
    regions: float = 0  # the change in their size, beyond that of the heap
    made_ordinary: float = (
        0  # 1 if many humongous objects cease to be so; dead ones may have kept others alive
    )
    misfit: float = 0  # of the replay of the log's own settings
    survival: float = 0  # of the allocated bytes
    burstiness: float = 0
    degeneration: float = 0  # 1 where a single degenerated cycle can outweigh all other pauses
    touching: float = 0  # of the time in pauses; what fresh pages cost depends on the host's state


class Spread(NamedTuple):
    """What each doubt adds to the logarithm of a range, on each side."""

    below: Doubts
    above: Doubts

    def around(self, value: float, doubts: Doubts, chance: float = 0) -> Range:
        below, above = (
            math.exp(min(sum(weight * each for weight, each in zip(side, doubts, strict=True)), _WIDEST))
            for side in self
        )
        return Range(value, max(value / below - chance, 0), value * above + chance)


# These two began as quantile regressions on the recorded runs of the applications for tuning. They were then adjusted
# for region sizes and humongous objects, and scaled to hold about four in five of those runs.
COUNT = Spread(
    Doubts(
        noise=0.01,
        free_distance=0.13,
        blind_distance=0.18,
        other_collector=0.09,
        worsening=0.11,
        redivision=0.04,
        regions=0.26,
        made_ordinary=0.35,
        misfit=0.51,
        survival=0.22,
        burstiness=0.02,
    ),
    Doubts(
        noise=0.01,
        distance=0.02,
        free_distance=0.13,
        other_collector=0.17,
        shrinking=0.25,
        regions=0.26,
        misfit=0.39,
        burstiness=0.04,
        touching=0.12,
    ),
)
TIME = Spread(
    Doubts(
        noise=0.08,
        distance=0.14,
        blind_distance=1.5,
        other_collector=0.3,
        worsening=0.25,
        redivision=0.09,
        regions=0.2,
        made_ordinary=0.7,
        misfit=0.33,
        survival=0.56,
        burstiness=0.11,
        degeneration=0.11,
        touching=0.71,
    ),
    Doubts(
        noise=0.08,
        distance=0.11,
        other_collector=0.47,
        shrinking=0.55,
        redivision=0.15,
        regions=0.4,
        misfit=0.07,
        burstiness=0.19,
        degeneration=0.83,
        touching=0.75,
    ),
)


def _even(noise: float, slope: float) -> Spread:
    side = Doubts(
        noise=noise, distance=slope, blind_distance=6 * slope, other_collector=3 * slope, misfit=slope
    )
    return Spread(side, side)


TAIL = _even(0.5, 0.12)
FULL_GCS = _even(0.15, 0.5)
