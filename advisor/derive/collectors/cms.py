"""CMS sweeps between pauses, so the heap's total misses what was allocated meanwhile."""

from functools import cached_property

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import UNKNOWN, median
from advisor.derive.tables import Allocations
from advisor.model.events import Kind, causes
from advisor.model.table import Array, is_stated


class Cms(Generational):
    @property
    def concurrent_time(self) -> float:
        """An abortable preclean mostly waits, and in incremental mode so does every step."""
        steps = self.run.concurrent
        if "incremental" in self.run.header or (len(self.cycles) and not len(steps)):
            return UNKNOWN
        waiting = steps.named("abortable-preclean", "Abortable Preclean")
        return float(np.nansum(steps.duration) - np.nansum(waiting.duration))

    @cached_property
    def allocated(self) -> Array:
        p = self.pauses
        if not is_stated(p.young_after):
            return super().allocated
        # A Full GC states the heap and the old generation.
        before = np.where(np.isnan(p.young_before), p.before - p.old_before, p.young_before)
        is_derived = np.isnan(p.young_after) | self.series.is_full
        return self.series.growth(
            before, np.where(is_derived, np.maximum(p.after - p.old_after, 0), p.young_after)
        )

    @cached_property
    def least_allocations(self) -> Allocations:
        """A terse log states only the whole heap. Where a sweep lowered that, eden was full all the same."""
        series, size = self.series, self.allocated
        remarks = np.flatnonzero(series.is_kind(Kind.REMARK))
        rows = np.flatnonzero(series.is_kind(Kind.YOUNG, Kind.FULL))
        if is_stated(self.pauses.young_after) or not len(remarks) or not len(rows):
            return super().least_allocations
        edens = np.add.reduceat(size[: rows[-1] + 1], np.append(0, rows[:-1] + 1))
        is_filled = series.has_cause(causes("Allocation Failure"))[rows] & (rows > remarks[0])
        usual = median(edens[is_filled])
        sweep_ends = np.append(-1, np.flatnonzero(series.is_kind(Kind.INITIAL_MARK, Kind.FULL)))
        last_remark, last_end = (each[np.searchsorted(each, rows) - 1] for each in (remarks, sweep_ends))
        is_short = is_filled & (last_remark > last_end) & (edens < 0.8 * usual)
        size = size.copy()
        size[rows[is_short]] += usual - edens[is_short]
        return Allocations(time=series.time, size=size)
