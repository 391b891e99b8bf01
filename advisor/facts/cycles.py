"""Concurrent cycles: when they began, how long they took, and whether they finished in time."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from advisor.facts.base import (
    UNKNOWN,
    Group,
    Proven,
    fact,
    first_known,
    median,
    peak,
    quantile,
    ratio,
    text,
    total,
)
from advisor.facts.series import OUTSIDE_CAUSES
from advisor.model.events import Kind, Mark
from advisor.model.table import Array, Table, code, codes
from advisor.model.units import Unit

_REMARK_PARTS = (
    "Rescan",
    "Finalize Marking",
    "Reference Processing",
    "Class Unloading",
    "Scrub String Table",
)
_NEVER = np.iinfo(np.int32).max
_UNHURRIED = codes("Warmup", "Proactive", "Timer")


class Marking(NamedTuple):
    """For G1, CMS and Shenandoah, one entry for each cycle."""

    row: Array  # of the pause that starts it
    end: Array  # the time at which it finished, or NaN
    overtaken_by: Array  # the row of the Full GC that came first, or -1


def _first_after(lines: Array, starts: Array) -> tuple[Array, Array]:
    """For each start, the index of the first of `lines` after it, and that line."""
    index = np.searchsorted(lines, starts, "right")
    return index, np.r_[lines, _NEVER][index]


class Cycles(Group):
    @cached_property
    def marking(self) -> Marking:
        p = self.pauses
        rows = np.flatnonzero(p.marked(Mark.STARTS_MARKING))
        starts = p.line[rows]
        following = np.r_[starts[1:], _NEVER][: len(rows)]
        endings = self._endings(following)
        index, end_lines = _first_after(endings.line, starts)
        fulls = np.flatnonzero(self.series.is_full)
        full_index, full_lines = _first_after(p.line[fulls], starts)
        is_overtaken = (full_lines < end_lines) & (full_lines < following)
        ends = np.where(
            (end_lines < following) & ~is_overtaken, np.append(endings.time, np.nan)[index], np.nan
        )
        return Marking(rows, ends, np.where(is_overtaken, np.append(fulls, -1)[full_index], -1))

    def _endings(self, following: Array) -> Table:
        steps = self.run.table("concurrent")
        if self.run.collector == "shenandoah":  # whatever came last before the next cycle's reset
            is_degenerated = self.series.is_kind(Kind.DEGENERATED)
            steps = steps.take(steps.name != code("reset"))
            ends = self._in_order(steps, is_degenerated | self.series.is_kind(Kind.REMARK) & (not len(steps)))
            last = np.unique(np.searchsorted(ends.line, following)) - 1
            return ends.take(last[last >= 0])
        steps = steps.named("reset", "Reset", "Undo Cycle")
        is_g1 = self.run.collector == "g1"
        last_pause = Kind.CLEANUP if is_g1 else Kind.REMARK
        return self._in_order(steps, self.series.is_kind(last_pause) & (is_g1 or not len(steps)))

    def _in_order(self, steps: Table, is_chosen: Array) -> Table:
        """Where and when these concurrent steps and the chosen pauses end."""
        rows = np.flatnonzero(is_chosen)
        lines = np.concatenate([steps.line, self.pauses.line[rows]])
        times = np.concatenate([self.series.time_of(steps), self.series.end_of(rows)])
        return Table(line=lines, time=times).take(np.argsort(lines, kind="stable"))

    @cached_property
    def _zgc(self) -> Table:
        cycles = self.run.table("cycles")
        cycles = cycles.take(~np.isin(cycles.cause, OUTSIDE_CAUSES + _UNHURRIED))
        if "ms" not in cycles.columns and (starts := self.run.details.get("cycle_starts")):
            began = starts.time[np.maximum(np.searchsorted(starts.line, cycles.line) - 1, 0)]
            cycles.columns["ms"] = (cycles.time - began) * 1000
        return cycles

    @cached_property
    def _own(self) -> Array:
        """Which cycles the heap's filling brought about, and that were not called off."""
        marking = self.marking
        own: Array = ~self.series.is_outside[marking.row]
        undone = self.run.table("concurrent").named("Undo Cycle").line
        own[np.searchsorted(self.pauses.line[marking.row], undone)[: len(undone) * bool(len(own))] - 1] = (
            False
        )
        return own

    @cached_property
    def _durations(self) -> Array:
        if self.run.collector == "zgc":
            return self._zgc.ms / 1000
        if not self.series.is_timed:
            return np.zeros(0)
        found: Array = (self.marking.end - self.series.time[self.marking.row])[self._own]
        return found

    @fact(Unit.COUNT, "Concurrent cycles")
    def number(self) -> Proven:
        """Those that the heap's filling brought about."""
        if self.run.collector == "zgc":
            return self.on_rows(len(self._zgc), self._zgc, self._zgc.before)
        rows = self.marking.row[self._own]
        return self.on_pauses(len(rows), rows, by=self.series.time)

    @fact(Unit.DURATION, "Length of a concurrent cycle", needs="timestamps")
    def duration(self) -> float:
        """The 95th percentile. A cycle that was overtaken counts for as long as it got."""
        marking = self.marking
        lost = marking.overtaken_by >= 0
        unfinished = self.series.time[marking.overtaken_by[lost]] - self.series.time[marking.row[lost]]
        return (
            quantile(np.concatenate([self._durations, unfinished]), 0.95) if self.series.is_timed else UNKNOWN
        )

    @fact(Unit.SHARE, "Share of the time that a concurrent cycle is running", needs="timestamps")
    def duty(self) -> float:
        if not self.number:
            return 0
        if self.run.collector == "zgc" and code("Minor") in self._zgc.name:  # the generations overlap
            return ratio(total(self._zgc.named("Minor").ms) / 1000, self.facts.log.elapsed)
        return min(ratio(total(self._durations), self.facts.log.elapsed), 1)

    @fact(Unit.NUMBER, "Young collections for each concurrent cycle")
    def spacing(self) -> float:
        """The median number from one cycle's end to the next one's start."""
        marking = self.marking
        young = self.series.time[self.series.is_kind(Kind.YOUNG, Kind.MIXED)]
        ends, starts = marking.end[:-1], self.series.time[marking.row[1:]]
        between = np.searchsorted(young, starts) - np.searchsorted(young, ends)
        return median(between[~np.isnan(ends) & self._own[1:]].astype(float))

    @fact(Unit.COUNT, "Cycles that a Full GC overtook")
    def overtaken(self) -> Proven:
        rows = self.marking.overtaken_by[self.marking.overtaken_by >= 0]
        return self.on_pauses(len(rows), rows)

    @cached_property
    def _start_sizes(self) -> Array:
        """What the collector weighs against its threshold."""
        p, rows = self.pauses, self.marking.row
        sizes = self.series.tenured_after[rows] if self.run.collector == "g1" else p.old_before[rows]
        return np.where(np.isnan(sizes), self.series.tenured_after[np.maximum(rows - 1, 0)], sizes)

    @fact(Unit.SHARE, "Occupancy at which cycles start")
    def start_fill(self) -> Proven:
        """Of the heap for G1, of the old generation for CMS: the median over the last cycle before each
        failure, or over all cycles. 100% if the heap ran full and no cycle had started.
        """
        rows, failures = self.marking.row, np.flatnonzero(self.series.is_failure)
        previous_full = np.append(np.flatnonzero(self.series.is_full), -1)
        if len(failures):
            latest = np.searchsorted(rows, failures, "right") - 1
            since = previous_full[np.searchsorted(previous_full[:-1], failures) - 1]
            is_started = (latest >= 0) & (np.append(rows, -1)[latest] > since)
            chosen = np.unique(latest[is_started])
        else:
            chosen = np.flatnonzero(self._own)
        capacity = self.pauses.capacity if self.run.collector == "g1" else self.pauses.old_capacity
        room = np.where(np.isnan(capacity[rows]), self.facts.heap.old_max, capacity[rows])
        fill = median((self._start_sizes / room)[chosen])
        is_unseen = len(failures) > 0 and not len(chosen) and (self.run.from_start or len(self.pauses) > 50)
        return self.on_pauses(
            1 if is_unseen else fill, rows[chosen] if len(chosen) else failures, by=self.pauses.before
        )

    @fact(Unit.SHARE, "Share of the room that a cycle frees")
    def freed_share(self) -> float:
        """The median fall of the old generation, from its peak after a cycle starts to the next start."""
        rows = self.marking.row
        if len(rows) < 3:
            return UNKNOWN
        tenured = self.series.tenured_after
        is_young = self.series.is_kind(Kind.YOUNG, Kind.MIXED) & ~np.isnan(tenured)
        steps = np.diff(tenured[is_young], prepend=np.float32(np.nan))
        is_fall = steps < 0
        cycle = np.searchsorted(rows, np.flatnonzero(is_young)[is_fall])
        falls = np.bincount(cycle, -steps[is_fall], len(rows) + 1)[1:]
        return ratio(median(falls[:-1][self._own[:-1]]), self.facts.heap.old_max)

    @fact(Unit.SHARE, "Occupancy at which a cycle must start to finish in time", needs="timestamps")
    def safe_start(self) -> float:
        """Leaves room for twice the growth during one cycle, and for G1's young generation and reserve or
        CMS's largest promotion.
        """
        facts = self.facts
        if self.run.collector == "g1":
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
        cycles = self._zgc
        return 1 - ratio(quantile(np.fmax(cycles.before, cycles.after), 0.9), self.facts.heap.max)

    @fact(Unit.COUNT, "Restarts of marking after its stack overflowed")
    def overflows(self) -> Proven:
        return self.events("overflow")

    @fact(Unit.DURATION, "Longest remark or cleanup pause")
    def longest_remark(self) -> Proven:
        is_remark = self.series.is_kind(Kind.REMARK, Kind.CLEANUP)
        longest = self.pauses.ms.max(initial=0, where=is_remark)
        return self.on_pauses(longest / 1000, is_remark & (self.pauses.ms >= longest / 2))

    @fact(Unit.DURATION, "90th percentile remark pause")
    def remark_p90(self) -> Proven:
        is_remark = self.series.is_kind(Kind.REMARK) & ~self.series.is_failure
        p90 = first_known(quantile(self.pauses.ms[is_remark], 0.9), 0)
        return self.on_pauses(p90 / 1000, is_remark & (self.pauses.ms >= p90 / 2))

    @text("The largest part of remark pauses")
    def remark_part(self) -> str | None:
        """If it is over half."""
        is_remark = self.series.is_kind(Kind.REMARK)
        spent = {part: total(self.series.phase(part)[is_remark]) for part in _REMARK_PARTS}
        return next((part.lower() for part, ms in spent.items() if ms > self.seconds(is_remark) * 500), None)

    @fact(Unit.DURATION, "Time in remark pauses, from G1's summary at exit", needs="marking")
    def remark_total(self) -> float:
        return peak(self.run.table("marking_summary").named("remarks").ms) / 1000
