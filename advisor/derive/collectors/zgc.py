"""ZGC sums each cycle up in one event and, with details, states what was live and what was reclaimed."""

from functools import cached_property

import numpy as np

from advisor.derive.collectors.concurrent import Concurrent
from advisor.derive.series import OUTSIDE_CAUSES
from advisor.derive.statistics import UNKNOWN, peak, rate, total
from advisor.derive.tables import Allocations, LiveSamples
from advisor.model.events import Collections, causes
from advisor.model.intervals import covered
from advisor.model.table import Array, code, distinct, is_among, is_stated

_UNHURRIED = causes("Warmup", "Proactive", "Timer")
_MOST_UNSEEN = 0.5  # of the time; the rest says too little of what was allocated in it
_MOST_IN_DOUBT = 0.1  # of the allocated bytes
_ROUNDING = 0.0015  # seconds, of a stamp less a duration
_RATE_REACH = 2  # stretches between cycles, on each side, that give the rate during one


class Zgc(Concurrent):
    @property
    def heap_changes(self) -> Collections:
        return self.run.cycles

    @cached_property
    def most_left(self) -> float:
        return float(np.fmax(peak(self.run.cycles.after), peak(self.live_samples.size)))

    @cached_property
    def summed_cycles(self) -> Collections:
        cycles = self.run.cycles
        return self._timed(cycles.take(~is_among(cycles.cause, OUTSIDE_CAUSES + _UNHURRIED)))

    def _timed(self, cycles: Collections) -> Collections:
        starts = self.run.cycle_starts
        if is_stated(cycles.duration) or not len(starts):
            return cycles
        began = starts.time[np.maximum(np.searchsorted(starts.order, cycles.order) - 1, 0)]
        return cycles.with_columns(duration=cycles.time - began)

    @cached_property
    def cycle_durations(self) -> Array:
        return self.summed_cycles.duration

    @property
    def concurrent_time(self) -> float:
        """Minor cycles run inside a major one, and then count once."""
        cycles = self._timed(self.run.cycles)
        if not is_stated(cycles.duration) or not self.series.is_timed:
            return UNKNOWN
        return covered(cycles.time - cycles.duration, cycles.time)

    def _samples_of_cycles(self) -> LiveSamples:
        live = self.run.zgc_live
        if bounds := self.run.live_bounds:
            return self.samples_of(bounds, bounds.size)
        if not len(live):
            majors = self.run.cycles.take(self.run.cycles.name != code("Minor"))
            return self.samples_of(majors, majors.after)
        # A major cycle marks the young generation first, and what that promotes is not in the old one's figure.
        old, young = live.named("", "O"), live.named("Y")
        young_before = np.append(young.size, np.float64(0))[np.searchsorted(young.order, old.order) - 1]
        return self.samples_of(old, old.size + young_before, is_exact=True)

    def _peaks(self, steps: Collections) -> Array:
        reclaimed = self.run.zgc_reclaimed  # it includes what came in during the cycle
        freed = np.bincount(np.searchsorted(steps.order, reclaimed.order), reclaimed.size, len(steps) + 1)
        return freed[:-1] + steps.after if len(reclaimed) else steps.before

    @cached_property
    def allocations(self) -> Allocations:
        """A terse log hides what comes in during a cycle. If it times them, the rate around each stands in."""
        seen, cycles = self.least_allocations, self.run.cycles
        if len(self.run.zgc_reclaimed):
            return seen
        unknown = Allocations(time=seen.time)
        if not self.series.is_timed or not is_stated(cycles.duration) or len(cycles) != len(seen):
            return unknown
        idle, unseen = self._idle_and_unseen_time()
        grown = np.where(idle >= 0, seen.size, 0)
        idle = np.nan_to_num(idle)
        window = np.ones(2 * _RATE_REACH + 1)
        grown_near, idle_near = (
            np.convolve(each, window)[_RATE_REACH:-_RATE_REACH] for each in (grown, idle)
        )
        rates = np.where(idle_near > unseen, grown_near / np.maximum(idle_near, 1e-6), rate(grown, idle))
        size = np.where(np.isnan(seen.size), np.nan, grown + rates * unseen)
        # Threads that stall have outrun that rate, by up to a heap in each cycle.
        stalled_cycles = len(distinct(np.searchsorted(cycles.order, self.series.stalls.order)))
        is_close = stalled_cycles * peak(cycles.before) <= _MOST_IN_DOUBT * total(size)
        is_mostly_seen = unseen.sum() <= _MOST_UNSEEN * (unseen + idle).sum()
        return seen.with_columns(size=size) if is_close and is_mostly_seen else unknown

    def _idle_and_unseen_time(self) -> tuple[Array, Array]:
        """Before each cycle's end: the time in which no cycle freed memory, or NaN, and the rest."""
        ends, is_known = self.run.cycles.time, ~np.isnan(self.least_allocations.size)
        starts, previous = ends - self.run.cycles.duration, np.append(self.run.start, ends[:-1])
        # Minor cycles run inside a major one, which frees memory as soon as it starts.
        is_outer = starts < previous - _ROUNDING
        outer = np.sort(starts[is_outer])
        follows_outer_start = np.searchsorted(outer, starts) > np.searchsorted(outer, previous - _ROUNDING)
        idle = np.where(is_known & ~is_outer & ~follows_outer_start, np.maximum(starts - previous, 0), np.nan)
        return idle, np.where(is_known, ends - previous - np.nan_to_num(idle), 0)
