"""All the time that the application lost, and the incidents in which it did."""

from functools import cached_property

import numpy as np

from advisor.derive.incidents import Incident, incidents_of
from advisor.derive.losses import Loss, Losses
from advisor.derive.statistics import UNKNOWN, ratio
from advisor.facts.base import FactGroup, fact
from advisor.model.events import Waits
from advisor.model.intervals import merged
from advisor.model.table import Array, is_stated
from advisor.model.units import Unit

_CLOCK_TICKS = 0.05  # seconds by which a pause's real time may differ from its duration


class LostFacts(FactGroup):
    @cached_property
    def losses(self) -> Losses:
        facts = self.facts
        others = {
            Loss.STALL: self._stalls(),
            Loss.PACING: facts.series.paced,
            Loss.SYNC: facts.safepoints.waits,
            Loss.OPERATION: facts.safepoints.operations,
            Loss.OVERRUN: self._overruns(),
            Loss.REST: facts.safepoints.rest,
        }
        return Losses(self.series, others)

    def _stalls(self) -> Waits:
        """Threads that stall together count once."""
        stalls = self.series.stalls
        if not self.series.is_timed or not len(stalls):
            return stalls
        starts, ends = merged(stalls.time - stalls.duration, stalls.time)
        return Waits(time=ends, duration=ends - starts)

    @cached_property
    def overruns(self) -> Array:
        """For each pause, its real time beyond its duration, where that is no rounding."""
        p = self.pauses
        if not is_stated(p.real):
            return np.broadcast_to(np.float32(0), len(p))
        return np.where(p.real > 2 * p.duration + _CLOCK_TICKS, p.real - p.duration, np.float32(0))

    def _overruns(self) -> Waits:
        rows = np.flatnonzero(self.overruns if is_stated(self.pauses.real) and self.series.is_timed else [])
        return Waits(time=self.series.time[rows] + self.pauses.real[rows], duration=self.overruns[rows])

    @cached_property
    def incidents(self) -> list[Incident]:
        """The worst first."""
        limits = self.facts.limits("lost.incident_count")
        calm = max(limits.calm, self.series.incident_reach)
        found = incidents_of(self.losses, limits.long_pause, limits.bad_minute, calm)
        return [each for each in found if each.seconds >= limits.min_lost]

    @fact(Unit.DURATION, "Time lost in pauses, stalls, pacing and safepoints", needs="details")
    def total(self) -> float:
        return (
            self.losses.total(*Loss) if len(self.losses.seconds) or self.facts.pauses.number == 0 else UNKNOWN
        )

    @fact(Unit.SHARE, "Share of the time lost in those ways", needs="timestamps")
    def share(self) -> float:
        return float(np.minimum(ratio(self.total, self.facts.log.elapsed), 1))

    @fact(Unit.COUNT, "Incidents", needs="timestamps")
    def incident_count(self) -> float:
        """Stretches with failures, long stops or bad minutes."""
        return len(self.incidents) if self.series.is_timed else UNKNOWN
