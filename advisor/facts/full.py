"""Full GCs, by what brought them about."""

from functools import cached_property

import numpy as np

from advisor.derive.series import (
    CODE_CACHE_CAUSES,
    CODE_CACHE_FULL_CAUSES,
    DIAGNOSTIC_CAUSES,
    EXPLICIT_CAUSES,
)
from advisor.derive.statistics import UNKNOWN, median, quantile, ratio
from advisor.facts.base import FactGroup, Proven, fact, yes_no
from advisor.model.events import Kind, Mark, causes
from advisor.model.intervals import fullest_share
from advisor.model.table import Array, count_of, is_among
from advisor.model.units import Unit

_MINUTE = 60.0
_ALWAYS_CITED = 1.0  # seconds
_AT_ONCE = 3.0  # seconds
_ALLOCATION_CAUSES = causes("Allocation Failure", "G1 Compaction Pause", "G1 Humongous Allocation")


class FullGcFacts(FactGroup):
    @fact(Unit.COUNT, "Full GCs for lack of room")
    def forced(self) -> Proven:
        """Not those that the application, a tool or metaspace asked for."""
        return self.count(self.series.is_forced_full, also=self.pauses.failure_order)

    @fact(Unit.DURATION, "Time in Full GCs for lack of room")
    def forced_time(self) -> float:
        return self.series.seconds(self.series.is_forced_full)

    @fact(Unit.SHARE, "Share of the time in Full GCs", needs="timestamps")
    def overhead(self) -> Proven:
        return self.overhead_of(self.series.is_forced_full)

    @fact(Unit.COUNT, "Full GCs in the worst ten minutes", needs="timestamps")
    def burst(self) -> float:
        return self.most_in_ten_minutes(self.series.is_forced_full) if self.series.is_timed else UNKNOWN

    @fact(Unit.SHARE, "Share of the worst minute in Full GCs", needs="timestamps")
    def worst_minute(self) -> float:
        forced = self.series.is_forced_full
        share = fullest_share(self.series.time[forced], self.pauses.duration[forced], _MINUTE)
        return share if self.series.is_timed else UNKNOWN

    @fact(Unit.SHARE, "Share of the collections that are Full GCs with no young one since the last")
    def in_place_of_young(self) -> float:
        forced, is_young = self.series.is_forced_full, self.series.is_kind(Kind.YOUNG, Kind.MIXED)
        return ratio(count_of(forced[1:] & forced[:-1]), count_of(forced | is_young))

    @fact(Unit.DURATION, "Longest Full GC for lack of room")
    def longest(self) -> Proven:
        forced = self.series.is_forced_full
        longest = self.series.longest(forced)
        return self.on_pauses(longest, forced & (self.pauses.duration >= min(longest / 2, _ALWAYS_CITED)))

    @fact(Unit.SHARE, "Share of the heap that a Full GC frees")
    def freed_share(self) -> float:
        """The median."""
        return median(self._freed_shares(np.flatnonzero(self.series.is_forced_full)))

    def _freed_shares(self, rows: Array) -> Array:
        before = self.pauses.before[rows]
        # The stated capacity is the one afterwards, and a Full GC may shrink the heap.
        capacity, earlier = self.pauses.capacity[rows], self.pauses.capacity[np.maximum(rows - 1, 0)]
        capacity = np.where(capacity < before, np.fmax(earlier, before), capacity)
        shares: Array = (before - self.pauses.after[rows]) / capacity
        return shares

    @cached_property
    def _spiral(self) -> Array:
        """The longest series of Full GCs that each freed next to nothing."""
        rows = np.flatnonzero(self.series.is_forced_full)
        is_futile = self._freed_shares(rows) < self.facts.limits("full.futile_in_a_row").max_freed
        is_futile &= ~is_among(rows, self.facts.heap.growing)  # a heap that then grew was not full
        series = np.cumsum(~is_futile)[is_futile]
        return rows[is_futile][series == np.bincount(series).argmax()] if len(series) else rows[:0]

    @fact(Unit.COUNT, "Full GCs in a row that each freed next to nothing")
    def futile_in_a_row(self) -> Proven:
        return self.on_pauses(len(self._spiral), self._spiral, by=self.series.time)

    @fact(Unit.SHARE, "Share of that time in pauses", needs="timestamps")
    def futile_overhead(self) -> float:
        if not len(self._spiral) or not self.series.is_timed:
            return UNKNOWN if len(self._spiral) else 0
        first, last = self._spiral[0], self._spiral[-1]
        span = self.series.end_of(self._spiral)[-1] - self.series.time[first]
        return min(ratio(self.pauses.duration[first : last + 1].sum(), span), 1)

    @fact(Unit.SHARE, "Share of the heap that only clearing soft references freed")
    def soft_share(self) -> Proven:
        """The most that a Full GC freed straight after one that freed next to nothing."""
        rows = np.flatnonzero(self.series.is_forced_full)
        rows = rows[: len(rows) - len(self.series.last_breath)]
        shares = self._freed_shares(rows)
        is_idle = self.pauses.before[rows[1:]] <= self.pauses.after[rows[:-1]] * 1.01
        is_retry = (np.diff(rows) == 1) & is_idle
        most = shares[1:].max(initial=0, where=is_retry)
        return self.on_pauses(most, rows[1:][is_retry & (shares[1:] >= most / 2)])

    def unmet_allocations(self) -> Proven:
        """A second Full GC is the JVM's last resort. If it frees nothing in a roomy heap, the object is too large."""
        p = self.pauses
        rows = np.flatnonzero(self.series.is_full & self.series.has_cause(_ALLOCATION_CAUSES))
        first, retry = rows[:-1], rows[1:]
        is_idle = (retry - first <= 2) & (p.before[retry] <= p.after[first] * 1.01)
        is_idle &= self.series.time[retry] - self.series.end_of(first) < _AT_ONCE
        limits = self.facts.limits("pauses.out_of_memory")
        is_futile = self._freed_shares(retry) < limits.max_freed
        unmet = retry[is_idle & is_futile & (p.after[retry] < limits.max_fill * p.capacity[retry])]
        return self.on_pauses(len(unmet), unmet)

    @cached_property
    def _is_explicit(self) -> Array:
        is_asked = self.series.has_cause(EXPLICIT_CAUSES) | self.series.is_unnamed_explicit
        is_asked |= self.pauses.marked(Mark.MODE_INTERRUPTED) & (self.pauses.cause == 0)
        found: Array = is_asked & self.series.is_kind(Kind.FULL)
        return found

    @fact(Unit.COUNT, "Full GCs from System.gc()")
    def explicit(self) -> Proven:
        """Before JDK 8, also Full GCs with no stated cause that found the heap half empty."""
        return self.count(self._is_explicit)

    @yes_no("The log names System.gc() as their cause")
    def explicit_is_stated(self) -> bool:
        return bool((self._is_explicit & ~self.series.is_unnamed_explicit).any())

    @yes_no("The log names no cause for some of them")
    def explicit_is_inferred(self) -> bool:
        return bool((self._is_explicit & self.series.is_unnamed_explicit).any())

    @fact(Unit.DURATION, "Time in Full GCs from System.gc()")
    def explicit_time(self) -> float:
        return self.series.seconds(self._is_explicit)

    @fact(Unit.DURATION, "Longest Full GC from System.gc()")
    def explicit_longest(self) -> float:
        return self.series.longest(self._is_explicit)

    @fact(Unit.SHARE, "Share of the time in Full GCs from System.gc()", needs="timestamps")
    def explicit_overhead(self) -> Proven:
        return self.overhead_of(self._is_explicit)

    @fact(Unit.DURATION, "Time between calls of System.gc()", needs="timestamps")
    def explicit_interval(self) -> float:
        """The median; unknown unless four in five of two or more intervals are near it."""
        intervals = np.diff(self.series.time[self._is_explicit])
        usual = median(intervals, 2)
        is_regular = self.series.is_timed and quantile(np.abs(intervals - usual), 0.8) < 0.2 * usual
        return usual if is_regular else UNKNOWN

    @fact(Unit.SHARE, "Share of those calls that came an hour after the Full GC before", needs="timestamps")
    def hourly_share(self) -> float:
        """That is how RMI's timer works. Calls at start-up are left out."""
        is_later = self._is_explicit & self.series.is_warm
        share = ratio(count_of(is_later & self.series.is_an_hour_on), count_of(is_later))
        return share if self.series.is_timed else UNKNOWN

    @cached_property
    def _is_diagnostic(self) -> Array:
        found: Array = self.series.has_cause(DIAGNOSTIC_CAUSES) & self.series.is_full
        return found | self.pauses.marked(Mark.DUMPS_HEAP)

    @fact(Unit.COUNT, "Full GCs for a heap dump, a histogram or a tool")
    def diagnostic(self) -> Proven:
        return self.count(self._is_diagnostic)

    @yes_no("All of those are for GC.run")
    def are_commanded(self) -> bool:
        is_commanded = self.series.has_cause(causes("Diagnostic Command"))[self._is_diagnostic]
        return bool(len(is_commanded) and is_commanded.all())

    @yes_no("A flag dumps the heap around Full GCs")
    def dumps_heap(self) -> bool:
        return bool(self.pauses.marked(Mark.DUMPS_HEAP).any())

    @fact(Unit.DURATION, "Time in Full GCs for tools")
    def diagnostic_time(self) -> float:
        return self.series.seconds(self._is_diagnostic)

    @cached_property
    def _is_for_code(self) -> Array:
        found: Array = self.series.has_cause(CODE_CACHE_CAUSES) & self.series.is_full
        return found

    @fact(Unit.COUNT, "Full GCs that the code cache set off")
    def code_cache(self) -> Proven:
        return self.count(self._is_for_code)

    @fact(Unit.DURATION, "Time in Full GCs for the code cache")
    def code_cache_time(self) -> float:
        return self.series.seconds(self._is_for_code)

    @fact(Unit.COUNT, "Those for a code cache that was nearly full")
    def code_cache_full(self) -> float:
        return count_of(self._is_for_code & self.series.has_cause(CODE_CACHE_FULL_CAUSES))
