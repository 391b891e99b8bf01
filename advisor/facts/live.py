"""The live set: what stays in the heap when all garbage is gone."""

from functools import cached_property

import numpy as np

from advisor.derive.growth import history
from advisor.derive.live import LivePeak, do_exact_miss_peak, is_stale, live_peak, under_load, usual_peak
from advisor.derive.statistics import UNKNOWN, first_known, median, peak, quantile, ratio, total
from advisor.derive.tables import LiveSamples
from advisor.derive.trend import Trend, rise_of
from advisor.facts.base import FactGroup, Proof, Proven, fact, yes_no
from advisor.model.table import Array, distinct
from advisor.model.units import Unit

_NEARLY = 0.8  # of what the fullest collections left
_LAST_PAUSES = 5
_FULL = 0.97
_NOTICEABLY_MORE = 1.02
_FEWEST_FOR_A_QUARTER = 8


class LiveFacts(FactGroup):
    @cached_property
    def _peak(self) -> LivePeak:
        return live_peak(self.derived, self.facts.limits("live.set"))

    @fact(Unit.SIZE, "Live set at its peak", needs="cycles")
    def set(self) -> Proven:
        """The most that collections of the old generation left, if they stand for the run. If they are few, met
        quiet moments or lie far back, an upper bound from what no collection freed.
        """
        size, samples = self._peak.size, self._peak.samples
        if not len(samples):
            return self.on_pauses(size, self.pauses.after == self.ceiling)
        return self._proven(size, samples, _nearest(samples, size))

    @yes_no("The live set is measured, not an upper bound")
    def is_exact(self) -> bool | None:
        return None if np.isnan(self.set) else self._peak.is_measured

    @fact(Unit.SIZE, "Most data that was live for certain")
    def least(self) -> float:
        """What a Full GC or ZGC found live."""
        return self._peak.least or UNKNOWN

    @cached_property
    def _telling(self) -> LiveSamples:
        """The samples that explain the trouble: those near failures or else late in the log, exact if possible."""
        samples = self.derived.live_samples
        samples = samples.take(self.series.in_focus(samples.time))
        samples = under_load(samples, self.derived) or samples
        if len(samples) and not len(self.series.trouble_times):
            if is_stale(samples, self.derived) and samples.time[-1] < self.series.warm_from:
                return LiveSamples()
            middle = (self.series.time[0] + self.series.time[-1]) / 2 if len(self.pauses) else 0
            samples = samples.take(samples.time >= min(middle, samples.time[-1]))
        exact, bounds = samples.take(samples.is_exact), samples.take(~samples.is_exact)
        is_missed = do_exact_miss_peak(samples, self.derived, self.facts.limits("live.set"))
        return bounds if is_missed or not exact else exact

    def _proven(self, value: float, samples: LiveSamples, cited: Array) -> Proven:
        return Proven(value, lambda: Proof([[int(each)] for each in samples.order[cited]], samples.time))

    @fact(Unit.SIZE, "Left in use by a collection of the old generation", needs="cycles")
    def collected(self) -> Proven:
        """Around failures, or in the later half of the log. Of Full GCs and ZGC's own figures the 90th percentile,
        or the last if the log ends on a higher one; else the highest level that the low points after cycles kept up.
        """
        samples = self._telling
        size = quantile(samples.size, 0.9) if self.collected_is_exact else usual_peak(samples)
        if self.collected_is_exact and self._ends_on(samples):
            size = max(size, float(samples.size[-1]))
        fullest = samples.take(samples.size >= _NEARLY * size)
        return self._proven(size, fullest, _nearest(fullest, size))

    @fact(Unit.SIZE, "Left by the fullest Full GC", needs="cycles")
    def fullest(self) -> float:
        """Unknown unless it is noticeably more than that."""
        return self.least if self.least > _NOTICEABLY_MORE * self.collected else UNKNOWN

    @fact(Unit.SIZE, "Left by the leaner quarter of those collections, at most", needs="cycles")
    def lean(self) -> float:
        """Unknown unless it is under half as much, so that the live data comes and goes."""
        size = quantile(self._telling.size, 0.25, at_least=_FEWEST_FOR_A_QUARTER)
        return size if size < self.collected / 2 and not self.facts.value("live.is_rising") else UNKNOWN

    @fact(Unit.SIZE, "Left by the median one before any came near that figure", needs="cycles")
    def earlier(self) -> float:
        """Unknown unless the first to come near it lies in the later half of the log."""
        whole = self.facts.whole
        samples, times = under_load(whole.derived.live_samples, whole.derived), whole.series.time
        samples = samples.take(samples.is_exact) if self.collected_is_exact else samples
        near = np.flatnonzero(samples.size >= _NEARLY * self.collected)
        if not (len(near) and len(times) and samples.time[near[0]] > (times[0] + times[-1]) / 2):
            return UNKNOWN
        return median(samples.size[: near[0]], 3)

    def _ends_on(self, samples: LiveSamples) -> bool:
        return bool(len(samples)) and (self.series.time > samples.time[-1]).sum() <= _LAST_PAUSES

    @yes_no("That figure is measured, not an upper bound")
    def collected_is_exact(self) -> bool | None:
        return bool(self._telling.is_exact.any()) if len(self._telling) else None

    @fact(Unit.SIZE, "Left by a collection of the old generation, or else by young ones")
    def at_most(self) -> float:
        """A figure to grow the heap by before the old generation has ever been collected."""
        return first_known(self.collected, peak(self.pauses.after[-50:]))

    @fact(Unit.SIZE, "Most that any collection left in the heap")
    def ceiling(self) -> float:
        """No more can have been live at a collection. A Full GC may meet a quiet moment, so only this figure
        can justify taking room away.
        """
        return self.derived.most_left

    @fact(Unit.SHARE, "Share of the heap that was still live when the log ended", needs="cycles")
    def final_share(self) -> float:
        """Zero unless the log ends on a collection that measures it."""
        exact = self.derived.live_samples.take(self.derived.live_samples.is_exact)
        return ratio(exact.size[-1], self.facts.heap.max) if self._ends_on(exact) else 0

    @fact(Unit.SIZE, "Live set at its highest", needs="cycles")
    def highest(self) -> float:
        """The 95th percentile of all samples, upper bounds included."""
        return quantile(self.derived.live_samples.size, 0.95)

    @fact(Unit.SHARE, "What collections leave, as a share of the heap", needs="cycles")
    def share(self) -> float:
        return ratio(self.collected, self.facts.heap.max)

    @fact(Unit.SIZE, "Room for long-lived data")
    def room(self) -> float:
        """The old generation, and two thirds of the heap at least: a larger young one is a choice. Where its size is
        not stated, it held at least what a Full GC left if a young collection could follow.
        """
        usual = float(np.fmax(self.facts.heap.old_max, self.facts.heap.max * 2 / 3))
        if not self.room_is_assumed:
            return usual
        series = self.facts.whole.series
        rows = np.flatnonzero(series.is_full[:-2] & series.is_evacuation[1:-1] & series.is_evacuation[2:])
        return float(np.fmax(usual, peak(series.pauses.after[rows])))

    @yes_no("Neither the log nor the flags state the size of the old generation")
    def room_is_assumed(self) -> bool:
        settings = self.facts.settings
        is_told = settings.whole or settings.chosen("MaxNewSize") or settings.chosen("NewRatio")
        is_logged = not np.isnan(self.facts.whole.heap.old_committed)
        return self.series.traits.divides_heap and not (is_told or is_logged)

    @fact(
        Unit.SHARE,
        "Share of the room for long-lived data that the fuller collections leave filled",
        needs="cycles",
    )
    def fill(self) -> float:
        """Without the unused ends of humongous regions, which larger regions would give back."""
        waste = self.facts.humongous.waste if self.series.traits.has_young_regions else 0
        return self._fill_at(self.collected - first_known(waste, 0))

    @fact(Unit.SHARE, "Share of that room filled, without what was promoted during a cycle", needs="cycles")
    def sure_fill(self) -> float:
        """That passes for live until the next cycle. Unknown where the figure is not from cycles of G1 or CMS."""
        fullest = self._telling.take(self._telling.size >= _NEARLY * self.collected)
        return self.fill - ratio(median(fullest.floating), self.room)

    def _fill_at(self, size: float) -> float:
        """A Full GC leaves in the young generation what the old one cannot hold, which is no more than full."""
        return float(np.minimum(ratio(size, self.room), 1))

    @cached_property
    def _history(self) -> LiveSamples:
        return history(self.derived, self.room, self.facts.limits("live.growth"))

    @cached_property
    def _trend(self) -> Trend:
        return rise_of(self.derived.running_time(self._history.time), self._history.size)

    @fact(Unit.SHARE, "Growth of the live set by its trend, as a share of the room for it", needs="cycles")
    def growth(self) -> Proven:
        """Over five or more samples."""
        samples = self._history
        running = self.derived.running_time(samples.time)
        thirds = np.linspace(running[0], running[-1], 3) if len(samples) else running
        cited = np.searchsorted(running, thirds - 1e-6)
        return self._proven(ratio(self._trend.growth, self.room), samples, distinct(cited).astype(int))

    @fact(Unit.SHARE, "Its growth rate in the last third of all samples, against the whole", needs="cycles")
    def persistence(self) -> float:
        """Near zero for a cache that has levelled off."""
        return self._trend.persistence

    @yes_no("It rose through most of the log until the heap was full", needs="cycles")
    def rose_to_ceiling(self) -> bool | None:
        """Then it cannot go on rising, and levelling off says nothing."""
        if not len(samples := self._history):
            return None
        is_full = samples.size >= self.facts.limits("live.growth").full * self.room
        running = self.derived.running_time(samples.time)
        return bool(is_full[-1] and running[is_full][0] - running[0] >= 0.5 * np.ptp(running))

    @fact(Unit.SHARE, "Stages of the log in which it rose", needs="cycles")
    def steadiness(self) -> float:
        return self._trend.steadiness

    @fact(Unit.SHARE, "Share of the allocated bytes that stayed", needs="cycles")
    def retained_share(self) -> float:
        """High while an application loads its data."""
        flow, times = self.derived.least_allocations, self._history.time
        during = (flow.time > times.min(initial=np.inf)) & (flow.time <= times.max(initial=0))
        return ratio(self._trend.growth, total(flow.size[during]))

    @fact(Unit.SIZE, "Live set before it grew", needs="cycles")
    def before_growth(self) -> float:
        return self._trend.base

    @fact(Unit.DURATION, "Time outside GC pauses over which it grew", needs="timestamps")
    def growth_span(self) -> float:
        return self._trend.span if self.series.is_timed else UNKNOWN

    @fact(Unit.SIZE, "Growth of the live set in a minute", needs="timestamps")
    def growth_per_minute(self) -> float:
        return self._trend.slope * 60 if self.series.is_timed else UNKNOWN

    @yes_no("The log ends while the live set rises to a new high", needs="cycles")
    def ends_rising(self) -> bool | None:
        """The last sample lies well above all those of the first two thirds of the log."""
        samples, series = self.derived.live_samples, self.series
        if not len(samples) or not len(self.pauses):
            return None
        earlier = samples.size[samples.time <= series.time[0] + np.ptp(series.time) * 2 / 3]
        return bool(samples.size[-1] > self.facts.limits("live.ends_rising").rise * peak(earlier))

    @yes_no("After its peak, the live set fell to under half of it", needs="cycles")
    def was_let_go(self) -> bool | None:
        samples = self.derived.live_samples
        if not len(samples):
            return None
        from_peak = samples.size[samples.size.argmax() :]
        return bool(from_peak.min() < from_peak[0] / 2)

    @fact(Unit.SIZE, "Live set at the end", needs="cycles")
    def latest(self) -> Proven:
        samples = self.derived.live_samples.take(slice(-1, None))
        return self._proven(first_known(*samples.size), samples, np.arange(len(samples)))

    @fact(Unit.SHARE, "How full the room for long-lived data is at the end", needs="cycles")
    def latest_fill(self) -> float:
        return self._fill_at(self.latest)

    @fact(Unit.DURATION, "Time until the heap is full at this rate", needs="timestamps")
    def time_left(self) -> float:
        """Unknown if that is over ten times as long as the growth was watched, the maximum is not stated, or the heap
        is as good as full already.
        """
        left = ratio(self.room - self.latest, self.growth_per_minute / 60)
        is_ahead = 0 < left <= 10 * self.growth_span and self.latest_fill < _FULL
        return left if is_ahead and self.facts.heap.max_is_stated else UNKNOWN


def _nearest(samples: LiveSamples, size: float) -> Array:
    return np.argsort(np.abs(samples.size - size), kind="stable")[:3]
