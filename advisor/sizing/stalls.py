"""The time for which ZGC or Shenandoah holds threads up, in a heap with more or less room than the log's.

Bursts cause most of it, and a replay of even steps has none. So the logged time is scaled instead.
"""

from typing import NamedTuple

from advisor.sizing.outlook import Range

# Fitted to the recorded runs of the applications for tuning.
_POWER, _POWERS = 1.15, (0.6, 1.9)  # of the pressure: the likely one, and those at the ends of the range
_SLACK = 0.05  # of the busy time: what a heap absorbs before any thread waits
_TIRELESS = 0.3  # cycles that run for this share of the time have used all of that slack
_FASTEST_FALL = 2.6  # times the power
_NOISE = 1.25


class Stalls(NamedTuple):
    """Of the log."""

    stalled: float  # seconds
    busy: float  # seconds
    duty: float  # the share of the busy time in which a cycle ran

    def likely(self, pressure: float, power: float = _POWER) -> float:
        """`pressure` is the room beside the live data in the log, over that in the other heap."""
        slack = _SLACK * self.busy
        used = slack * min(self.duty / _TIRELESS, 1)
        least = self.stalled * min(pressure, pressure ** (_FASTEST_FALL * power))
        return float(max((self.stalled + used) * pressure**power - slack, least))

    def range(self, pressure: float) -> Range:
        ends = [self.likely(pressure, power) for power in _POWERS]
        return Range(self.likely(pressure), min(ends) / _NOISE, max(ends) * _NOISE)
