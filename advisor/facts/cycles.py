"""Concurrent cycles: when they began, how long they took, and whether they finished in time."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, median, peak, quantile, ratio, total
from advisor.facts.base import FactGroup, Proven, fact, text, yes_no
from advisor.model.events import Kind
from advisor.model.table import Array, count_of
from advisor.model.units import Unit

_FAILURES_APART = 10  # pauses, for a failure not to follow from the one before
_LONG_CYCLE = 50  # pauses
_REMARK_PARTS = (
    "Rescan",
    "Finalize Marking",
    "Reference Processing",
    "Class Unloading",
    "Scrub String Table",
)


class CycleFacts(FactGroup):
    @cached_property
    def overtakers(self) -> Array:
        """The Full GCs that overtook a cycle."""
        rows = self.derived.cycles.overtaken_by
        return rows[rows >= 0]

    @fact(Unit.COUNT, "Concurrent cycles")
    def number(self) -> Proven:
        """Those that the heap's filling brought about."""
        cycles, summed = self.derived.cycles, self.derived.summed_cycles
        if len(self.run.cycles):
            return self.on_rows(len(summed), summed, summed.before)
        return self.on_pauses(count_of(cycles.is_own), cycles.first_pause[cycles.is_own], by=self.series.time)

    @fact(Unit.DURATION, "Length of a concurrent cycle", needs="timestamps")
    def duration(self) -> float:
        """The 95th percentile. A cycle that was overtaken counts for as long as it got."""
        return quantile(self._lengths, 0.95) if self.series.is_timed else UNKNOWN

    @cached_property
    def _lengths(self) -> Array:
        cycles, time = self.derived.cycles, self.series.time
        cut_short = time[self.overtakers] - time[cycles.first_pause[cycles.overtaken_by >= 0]]
        return np.append(self.derived.cycle_durations, cut_short)

    @fact(Unit.SHARE, "Share of the time that a concurrent cycle is running", needs="timestamps")
    def duty(self) -> float:
        if not self.number:
            return 0
        if minors := self.derived.summed_cycles.named("Minor"):  # the generations overlap
            return ratio(total(minors.duration), self.facts.log.elapsed)
        return min(ratio(total(self.derived.cycle_durations), self.facts.log.elapsed), 1)

    @fact(
        Unit.SHARE,
        "Share of the time from the first cycle to the last that one is running",
        needs="timestamps",
    )
    def own_duty(self) -> float:
        cycles = self.derived.cycles
        if not len(cycles):
            return UNKNOWN
        span = peak(cycles.end) - self.series.time[cycles.first_pause[0]]
        return min(ratio(np.nansum(self._lengths), span), 1)

    @fact(Unit.NUMBER, "Young collections for each concurrent cycle")
    def spacing(self) -> float:
        """The median number from one cycle's end to the next one's start."""
        cycles = self.derived.cycles
        young = self.series.time[self.series.is_kind(Kind.YOUNG, Kind.MIXED)]
        ends, starts = cycles.end[:-1], self.series.time[cycles.first_pause[1:]]
        between = np.searchsorted(young, starts) - np.searchsorted(young, ends)
        return median(between[~np.isnan(ends) & cycles.is_own[1:]].astype(float))

    @fact(Unit.DURATION, "Time in the pauses of concurrent cycles")
    def paused(self) -> Proven:
        """Without the young collections that start G1's."""
        is_own = self.series.is_kind(Kind.INITIAL_MARK, Kind.REMARK, Kind.CLEANUP) & ~self.series.is_outside
        return self.on_pauses(self.series.seconds(is_own), is_own)

    @fact(Unit.COUNT, "Cycles that a Full GC overtook")
    def overtaken(self) -> Proven:
        """The earliest Full GCs for lack of room are cited."""
        return self.on_pauses(len(self.overtakers), self.overtakers, by=self.series.is_forced_full)

    @fact(Unit.SHARE, "Occupancy at which cycles start")
    def start_fill(self) -> Proven:
        """Of the heap for G1, of the old generation for CMS. It is the median over the last cycle before each run of
        failures, or the occupancy that a failure found if no cycle had started. Without failures, over all cycles.
        """
        return self._typical_fill(*self._start_fills)

    @cached_property
    def _start_fills(self) -> tuple[Array, Array]:
        cycles, p = self.derived.cycles, self.pauses
        rows = self._last_chances if self.series.is_failure.any() else cycles.first_pause[cycles.is_own]
        used, room = self.derived.threshold_sizes(rows)
        used = np.where(
            self.series.is_failure[rows], p.old_before[rows] + np.nan_to_num(p.humongous_before[rows]), used
        )
        return rows, self._fills(rows, used, room)

    @yes_no("Most of those cycles start within a tenth of that occupancy")
    def starts_agree(self) -> bool | None:
        is_near = np.abs(self._start_fills[1] - self.start_fill) <= 0.1
        return None if np.isnan(self.start_fill) else bool(is_near.mean() > 0.5)

    @fact(Unit.SHARE, "Occupancy at which the median cycle starts")
    def usual_start(self) -> Proven:
        cycles = self.derived.cycles
        rows = cycles.first_pause[cycles.is_own]
        return self._typical_fill(rows, self._fills(rows, *self.derived.threshold_sizes(rows)))

    @fact(Unit.SHARE, "Share of the old generation that its collections leave filled", needs="cycles")
    def usual_floor(self) -> float:
        """Over the whole log, even for an incident, since a threshold for cycles must suit all of it."""
        whole = self.facts.whole
        return ratio(whole.live.collected, whole.heap.old_max)

    def _fills(self, rows: Array, used: Array, room: Array) -> Array:
        used = np.where(np.isnan(used), self.series.tenured_after[np.maximum(rows - 1, 0)], used)
        fills: Array = used / np.where(np.isnan(room), self.facts.heap.old_max, room)
        return fills

    def _typical_fill(self, rows: Array, fills: Array) -> Proven:
        """Unknown where sizes that the log leaves out would make it more than full."""
        fill = median(fills)
        distance = np.zeros(len(self.pauses), np.float32)
        distance[rows] = -np.abs(fills - fill)
        return self.on_pauses(fill if fill <= 1.001 else UNKNOWN, rows, by=distance)

    @yes_no("No cycle was under way before most failures")
    def had_not_started(self) -> bool | None:
        is_shown = self.had_started is not None and bool(
            len(self.derived.cycles) or self.facts.log.has_details
        )
        return not self.had_started if is_shown else None

    @yes_no("A cycle had started before most failures")
    def had_started(self) -> bool | None:
        rows = self._last_chances
        return bool(self.series.is_failure[rows].mean() <= 0.5) if len(rows) else None

    @cached_property
    def _last_chances(self) -> Array:
        """For each run of failures, the start of the cycle that ran up to it, or else its first failure."""
        failures = np.flatnonzero(self.series.is_failure)
        previous = np.append(-_FAILURES_APART - 1, failures[:-1])
        fulls = np.append(-1, np.flatnonzero(self.series.is_full))
        last_full = fulls[np.searchsorted(fulls, failures) - 1]
        is_first = (failures - previous > _FAILURES_APART) | (
            (last_full >= previous) & (failures - last_full > 1)
        )
        failures, since = failures[is_first], np.maximum(previous, last_full)[is_first]
        starts = np.append(-1, self.derived.cycles.first_pause)
        last = np.searchsorted(starts, failures) - 1
        ends = np.append(np.nan, self.derived.cycles.end)[last]
        is_long_over = np.searchsorted(self.series.time, ends) < failures - _FAILURES_APART
        rows = np.where((starts[last] > np.maximum(since, -1)) & ~is_long_over, starts[last], failures)
        # In a log that begins just before a failure, the cycle may have begun earlier still. An incident takes it in.
        is_whole = self.run.from_start or self.facts is not self.facts.whole
        return np.extract((rows != failures) | (since >= 0) | (failures > _LONG_CYCLE) | is_whole, rows)

    @fact(Unit.SHARE, "Share of the room that a cycle frees")
    def freed_share(self) -> float:
        """The median fall of the old generation, from its peak after a cycle starts to the next start."""
        rows = self.derived.cycles.first_pause
        if len(rows) < 3:
            return UNKNOWN
        tenured = self.series.tenured_after
        is_young = self.series.is_kind(Kind.YOUNG, Kind.MIXED) & ~np.isnan(tenured)
        steps = np.diff(tenured[is_young], prepend=np.float32(np.nan))
        is_fall = steps < 0
        cycle = np.searchsorted(rows, np.flatnonzero(is_young)[is_fall])
        falls = np.bincount(cycle, -steps[is_fall], len(rows) + 1)[1:]
        return ratio(median(falls[:-1][self.derived.cycles.is_own[:-1]]), self.facts.heap.old_max)

    @fact(Unit.SHARE, "Occupancy at which a cycle must start to finish in time", needs="timestamps")
    def safe_start(self) -> float:
        """Leaves room for twice the growth during one cycle, and for G1's young generation and reserve or
        CMS's largest promotion.
        """
        facts = self.facts
        if self.series.traits.has_young_regions:
            room = facts.heap.committed
            margin = float(np.fmin(facts.young.size, 0.2 * room)) + 0.15 * room
        else:
            room = facts.heap.old_max
            margin = first_known(facts.promotion.largest, 0.1 * room)
        return ratio(
            room - 2 * first_known(facts.promotion.old_growth * self.duration, 0.1 * room) - margin, room
        )

    @fact(Unit.NUMBER, "Cycles' worth of allocation that the free heap must hold")
    def margin(self) -> float:
        """What a cycle meets counts as live until the next one ends, unless young cycles free it sooner."""
        return 1 if self.facts.jvm.is_generational else 2

    @fact(Unit.SHARE, "Least free heap around a ZGC cycle")
    def least_free(self) -> float:
        """At the start or the end of one, for the fullest tenth of them."""
        cycles = self.derived.summed_cycles
        return 1 - ratio(quantile(np.fmax(cycles.before, cycles.after), 0.9), self.facts.heap.max)

    @fact(Unit.COUNT, "Restarts of marking after its stack overflowed")
    def overflows(self) -> Proven:
        return self.events("overflow")

    @fact(Unit.DURATION, "Longest remark or cleanup pause")
    def longest_remark(self) -> Proven:
        is_remark = self.series.is_kind(Kind.REMARK, Kind.CLEANUP)
        longest = self.series.longest(is_remark)
        return self.on_pauses(longest, is_remark & (self.pauses.duration >= longest / 2))

    @fact(Unit.DURATION, "90th percentile remark pause")
    def remark_p90(self) -> Proven:
        is_remark = self.series.is_kind(Kind.REMARK) & ~self.series.is_failure
        p90 = first_known(quantile(self.pauses.duration[is_remark], 0.9), 0)
        return self.on_pauses(p90, is_remark & (self.pauses.duration >= p90 / 2))

    @text("The largest part of remark pauses")
    def remark_part(self) -> str | None:
        """If it is over half."""
        is_remark = self.series.is_kind(Kind.REMARK)
        spent = {part: total(self.series.phase(part)[is_remark]) for part in _REMARK_PARTS}
        return next(
            (part.lower() for part in spent if spent[part] > self.series.seconds(is_remark) / 2), None
        )

    @fact(Unit.DURATION, "Time in remark pauses, from G1's summary at exit", needs="marking")
    def remark_total(self) -> float:
        return peak(self.run.marking_summary.named("remarks").duration)
