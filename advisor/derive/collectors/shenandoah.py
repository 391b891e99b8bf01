"""Shenandoah states sizes for the steps of a cycle, and its pacer what the cycle before found live."""

from functools import cached_property

import numpy as np

from advisor.derive.collectors.concurrent import Concurrent
from advisor.derive.statistics import peak
from advisor.derive.tables import LiveSamples, in_time_order, lowest_of_each
from advisor.model.events import Collections, Kind
from advisor.model.table import Array, code, distinct


class Shenandoah(Concurrent):
    @property
    def heap_changes(self) -> Collections:
        return self.run.concurrent

    def _cycle_starts(self) -> Array:
        """Straight after the step before each reset, which comes before the first pause."""
        steps = self.run.concurrent
        return steps.order[np.flatnonzero(steps.name[1:] == code("reset"))] + 1

    def _cycle_endings(self, next_starts: Array) -> Collections:
        """Whatever came last before the next cycle's reset."""
        steps = self.run.concurrent.take(self.run.concurrent.name != code("reset"))
        is_last_pause = self.series.is_kind(Kind.DEGENERATED) | self.series.is_kind(Kind.REMARK) & (
            not len(steps)
        )
        ends = self._steps_and_pauses(steps, is_last_pause)
        lasts = distinct(np.searchsorted(ends.order, next_starts)) - 1
        return ends.take(lasts[lasts >= 0])

    def _samples_of_cycles(self) -> LiveSamples:
        # The first cycle's pacer has to guess, and a cycle that was cut short has marked only a part.
        marked, failures = self.run.marked, self.pauses.order[self.series.is_failure]
        is_whole = np.diff(np.searchsorted(failures, marked.order), prepend=-1) == 0
        marked = marked.take(is_whole & (marked.size > 0))
        if len(marked) >= 2 and self.run.header.get("mode") != "Generational":
            # The figure includes what came in while marking, which in a heap that runs full is all the rest.
            return self.samples_of(marked, marked.size, is_exact=not self.series.is_forced_full.any())
        bounds = self.run.live_bounds
        return self.samples_of(bounds, bounds.size) if bounds else self._low_points

    @cached_property
    def most_left(self) -> float:
        return float(np.fmax(peak(self._low_points.size), peak(self.live_samples.size)))

    @cached_property
    def _low_points(self) -> LiveSamples:
        steps = self.run.concurrent
        cycle = np.searchsorted(self.pauses.order[self.cycles.first_pause], steps.order) - 1
        lowest = steps.take(lowest_of_each(cycle, steps.after))
        degenerated = np.flatnonzero(self.series.is_kind(Kind.DEGENERATED))
        return in_time_order(
            self.samples_of(lowest, lowest.after), self.samples_at(degenerated, self.pauses.after)
        )
