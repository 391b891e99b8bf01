"""The likeliest course of the live data under a generational collector. What is safe to assume is in room.py."""

import math
from collections.abc import Callable

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import first_known, peak
from advisor.model.events import Kind
from advisor.model.table import Array, count_of

_START_UP = 0.25  # of all promotion
_LEAST_LIVE = 0.5  # of a sample that is an upper bound
_LEFT_BEHIND = 0.05  # of the heap: the garbage in regions that are not worth emptying
_LAST_CYCLE_LIVE = 0.7  # of the least that is left after a cycle which the log ends in
_UNSEEN_LIVE = 0.05  # of what the collections left beyond the samples; it falls with the root of their number
_FEWEST_SAMPLES, _DOUBT = 3, 1.2  # fewer may have missed the peak by this factor
_ENOUGH_SAMPLES = 3  # for their course to weigh as much as their peak


class LiveCourse:
    def __init__(
        self,
        derived: Generational,
        clock_at: Callable[[Array], Array],
        kept_until: Callable[[Array], Array],
        end: float,
    ) -> None:
        """`clock_at` places events by their order, and `kept_until` sums what outlived the young generation."""
        self.from_start, samples = derived.run.from_start, derived.live_samples
        self.kept, self.kept_by_half = kept_until(np.array([end, end / 2])).tolist()
        self.at = clock_at(samples.order)
        kept = kept_until(self.at)
        # A sample of start-up tells little, and a requested Full GC tends to meet a quiet moment.
        self.telling_samples = count_of((kept >= _START_UP * self.kept) & ~samples.is_asked)
        self.sizes = samples.size
        self.is_sharp = bool(samples.is_exact.any()) or not derived.series.traits.has_young_regions
        self.loaded = (
            max(float(kept_until(np.array([end / 5]))[0]) * 1.25 - self.kept / 4, 0) * self.from_start
        )
        self._derived, self._clock_at, self._kept_until = derived, clock_at, kept_until
        if len(starts := derived.pauses.order[derived.cycles.first_pause]):
            # A cycle does not free what was promoted after it began.
            began = clock_at(starts[np.maximum(np.searchsorted(starts, samples.order) - 1, 0)])
            floating = np.maximum(kept - kept_until(began), 0)
            garbage = np.clip(kept - samples.size, 0, first_known(peak(derived.pauses.capacity), 0))
            left_behind = _LEFT_BEHIND * garbage * derived.series.traits.has_young_regions
            dead = np.where(samples.is_exact, 0, floating + left_behind)
            self.sizes = np.maximum(samples.size - dead, _LEAST_LIVE * samples.size)

    def at_ends(self, ends: Array, left: Array) -> Array:
        """Of the steps, whose last collections `left` so much. Many samples give its course, and few only its peak."""
        live = np.full(len(ends), self._peak(left))
        if len(self.at):
            trust = 1 - 1 / (1 + (self.telling_samples / _ENOUGH_SAMPLES) ** 2)
            live += trust * (np.interp(ends, *self._thinned(ends)) - live)
        bounded: Array = np.minimum(live, left)
        return bounded

    def most_alive(self, peak: float) -> float:
        """That can be young: the live data without what start-up loaded. Infinite where the samples do not tell."""
        if self.telling_samples < _FEWEST_SAMPLES:
            if not (self.telling_samples and self.is_sharp):
                return math.inf
            peak = _DOUBT * float(self.sizes.max())
        return max(peak - self.loaded, peak / 2) + 1

    def _peak(self, left: Array) -> float:
        least = float(self.sizes.max(initial=0))
        if not self.telling_samples:
            # A surplus of promotion early on was loaded to stay. Steady promotion is mostly turnover.
            least = max(least, 2 * self.kept_by_half - self.kept if self.from_start else float(left.min()))
            least = max(least, _LAST_CYCLE_LIVE * self._after_last_cycle())
        return least + _UNSEEN_LIVE / math.sqrt(1 + self.telling_samples) * max(float(left.max()) - least, 0)

    def _after_last_cycle(self) -> float:
        """The least that G1 has left since its last remark. Its mixed collections may still have been to come."""
        series, pauses = self._derived.series, self._derived.pauses
        remarks = np.flatnonzero(series.is_kind(Kind.REMARK))[-1:]
        is_under_load = self._kept_until(self._clock_at(pauses.order[remarks])) >= _START_UP * self.kept
        if not (series.traits.has_young_regions and is_under_load.any()):
            return 0
        later = slice(remarks[0], None)
        return first_known(-peak(-pauses.after[later][series.is_evacuation[later]]), 0)

    def _thinned(self, ends: Array) -> tuple[Array, Array]:
        """The samples or, if they are many, their mean in each step."""
        if len(self.at) <= 2 * len(ends):
            return self.at, self.sizes
        steps = np.minimum(np.searchsorted(ends, self.at), len(ends) - 1)
        numbers, sums = (np.bincount(steps, weights, len(ends)) for weights in (None, self.sizes))
        return ends[numbers > 0], sums[numbers > 0] / numbers[numbers > 0]
