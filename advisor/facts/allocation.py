"""How much the application allocates, and how evenly."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, known, peak, quantile, rate, ratio, total
from advisor.facts.base import FactGroup, Proven, fact
from advisor.model.events import Kind
from advisor.model.table import Array
from advisor.model.units import Unit

_SPIKE_SECONDS = 60
_LEAD_IN = 3  # collections before a failure that a spike is measured over


class AllocationFacts(FactGroup):
    @cached_property
    def _spans(self) -> Array:
        """The time in which each amount was allocated. It runs on through a marking pause that states none."""
        flow = self.derived.allocations
        spans = np.full(len(flow), np.nan, np.float32)
        if self.series.is_timed:
            counts = np.ones(len(flow), bool)
            if len(self.pauses) and not self.series.traits.is_concurrent:  # then there is one for each pause
                counts = ~np.isnan(flow.size) | self.series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.FULL)
            times = flow.time[counts]
            own = np.empty(len(times), np.float32)
            own[:1] = times[:1] - self.run.start
            np.subtract(times[1:], times[:-1], out=own[1:], casting="same_kind")
            spans[counts] = own
        return spans

    @fact(Unit.SIZE, "Allocated")
    def total(self) -> float:
        """Up to the last collection. A terse ZGC log gives an estimate, and only if it times its cycles, they run
        less than half of the time, and stalls are rare.
        """
        return total(self.derived.allocations.size)

    @fact(Unit.RATE, "Allocation rate", needs="timestamps")
    def rate(self) -> float:
        return rate(self.derived.allocations.size, self._spans)

    @fact(Unit.RATE, "Allocation rate without idle stretches", needs="timestamps")
    def busy_rate(self) -> float:
        is_idle = self._spans > self.series.idle_wait + first_known(peak(self.pauses.duration), 0)
        return rate(self.derived.allocations.size, np.where(is_idle, np.float32(np.nan), self._spans))

    @fact(Unit.RATE, "Allocation rate around failures", needs="timestamps")
    def peak_rate(self) -> float:
        """The 90th percentile between collections; over the whole log if nothing failed."""
        amounts = self.derived.allocations
        rows = self.series.in_focus(amounts.time) & (self._spans > 0.002)
        return float(np.fmax(quantile(amounts.size[rows] / self._spans[rows], 0.9), self.rate))

    @fact(Unit.NUMBER, "Allocation around the first failure, as a multiple of the usual", "timestamps")
    def spike(self) -> Proven | float:
        """Just before it, or through the failures of the next minute. The usual is the upper quartile over the time
        before, and after the last failure if that is under a minute, so a load that always comes in bursts has none.
        """
        trouble, time = self.series.trouble_times, self.derived.least_allocations.time
        if not len(trouble) or not self.series.is_timed:
            return UNKNOWN if len(trouble) else 0
        end = trouble[np.searchsorted(trouble, trouble[0] + _SPIKE_SECONDS) - 1]
        first, last = np.searchsorted(time, [trouble[0], end], "right").tolist()
        lead_in = slice(max(first - _LEAD_IN + 1, 0), first + 1)
        # Threads catch up after a failure or a Full GC, which only the wall clock averages out.
        follows_full = self.series.is_full[max(lead_in.start - _LEAD_IN, 0) : first - 1].any()
        running = self._spans if self.series.traits.is_concurrent or follows_full else self.series.waits
        bursts = [(lead_in, slice(1, max(first - _LEAD_IN, 0)), running)]
        if last - first > _LEAD_IN:
            bursts.append((slice(first + 1, last), slice(1, first), self._spans))
        factors = [self._factor(*each) for each in bursts]
        factor, burst = max(factors), bursts[np.argmax(factors)][0]
        if not factor:
            return 0
        start, end = time[burst][[0, -1]]
        if cycles := self.run.cycles:  # ZGC may state no pauses
            return self.on_rows(factor, cycles.take((cycles.time >= start) & (cycles.time <= end)))
        return self.on_pauses(factor, (self.series.time >= start) & (self.series.time <= end))

    def _factor(self, burst: slice, before: slice, spans: Array) -> float:
        size = self.derived.least_allocations.size
        if len(known(size[before])) < _LEAD_IN or np.nansum(spans[before]) < 3 * total(spans[burst]):
            return 0
        # Soon after the start, work that sets in and goes on is no burst.
        calm = np.zeros(len(size), bool)
        calm[before] = True
        if np.nansum(spans[before]) < _SPIKE_SECONDS:
            calm |= self.derived.least_allocations.time > self.series.trouble_times[-1]
        rates, seconds = size[calm] / np.maximum(spans[calm], 1e-6), np.nan_to_num(spans[calm])
        order = np.argsort(rates, kind="stable")
        usual = rates[order][np.searchsorted(np.cumsum(seconds[order]), 0.75 * seconds.sum())]
        return first_known(ratio(rate(size[burst], spans[burst]), usual), 0)
