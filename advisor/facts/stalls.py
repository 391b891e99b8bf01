"""Time lost outside GC pauses: stalls, pacing and safepoints. And Shenandoah's and OpenJ9's fallbacks."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, peak, ratio, total
from advisor.facts.base import FactGroup, Proven, fact, text
from advisor.model.collectors import TRAITS
from advisor.model.events import Mark, Waits, cause, causes
from advisor.model.intervals import covered
from advisor.model.table import Array, is_stated
from advisor.model.units import Unit

_GC_OPERATIONS = ("CollectFor", *(start for traits in TRAITS.values() for start in traits.operations))


class StallFacts(FactGroup):
    @fact(Unit.COUNT, "Allocation stalls")
    def number(self) -> Proven:
        """ZGC's stall lines or, without them, the cycles that a stall set off."""
        if stalls := self.series.stalls:
            return self.on_rows(len(stalls), stalls, stalls.duration, is_lost=True)
        cycles = self.run.cycles
        cycles = cycles.take(cycles.cause == cause("Allocation Stall"))
        return self.on_rows(len(cycles), cycles)

    @fact(Unit.DURATION, "Time in which a thread was stalled")
    def time(self) -> float:
        """Threads that stall together count once."""
        stalls = self.series.stalls
        if not self.series.is_timed or not len(stalls):
            return total(stalls.duration) if self.number else 0
        return covered(stalls.time - stalls.duration, stalls.time)

    @fact(Unit.DURATION, "Longest stall")
    def longest(self) -> float:
        return peak(self.series.stalls.duration) if self.number else 0

    @fact(Unit.SHARE, "Share of the time in stalls", needs="timestamps")
    def overhead(self) -> float:
        return ratio(self.time, self.facts.log.elapsed)

    @fact(Unit.SHARE, "Share of the time in pauses, stalls or pacing", needs="timestamps")
    def held_up(self) -> float:
        return min(float(np.nansum([self.facts.pauses.overhead, self.overhead, self.paced_share])), 1)

    @fact(Unit.COUNT, "Degenerated cycles")
    def degenerated(self) -> Proven:
        """Not in Shenandoah's passive mode, which has no other kind."""
        return self.count(self.pauses.marked(Mark.DEGENERATED) & (self.run.header.get("mode") != "Passive"))

    @fact(Unit.DURATION, "Time in degenerated cycles")
    def degenerated_time(self) -> float:
        return self.series.seconds(self.pauses.marked(Mark.DEGENERATED))

    @fact(Unit.SHARE, "Share of the time that the most paced thread waited", needs="details")
    def paced_share(self) -> Proven | float:
        """Shenandoah reports it for each cycle."""
        rows = self.run.pacing
        if not len(rows):
            return 0 if self.facts.log.has_details else UNKNOWN
        longest_of_each_cycle = np.maximum.reduceat(
            rows.duration, np.union1d(0, np.flatnonzero(rows.is_first))
        )
        share = min(ratio(longest_of_each_cycle.sum(), self.facts.log.elapsed), 1)
        return self.on_rows(share, rows, rows.duration, is_lost=True)


class SafepointFacts(FactGroup):
    @cached_property
    def _others(self) -> Waits:
        """Safepoints that hold no GC pause: by their name or, on JDK 8, because none came since the last."""
        rows = self.run.safepoints
        if is_stated(rows.name):
            is_gc = [name for name in np.unique(rows.name) if self.run.label(name).startswith(_GC_OPERATIONS)]
            return rows.take(~np.isin(rows.name, is_gc))
        # The first one's pause may stand in the file before.
        return rows.take(np.diff(np.searchsorted(self.pauses.order, rows.order), prepend=-1) == 0)

    @cached_property
    def _other_times(self) -> Array:
        """Without the wait for threads to stop."""
        times: Array = self._others.duration - np.nan_to_num(self._others.reach)
        return times if len(self.run.safepoints) else np.array([UNKNOWN])

    @fact(Unit.DURATION, "Longest wait for threads to stop", needs="safepoints")
    def longest_sync(self) -> Proven:
        rows = self.run.safepoints
        slow = rows.take(rows.reach >= peak(rows.reach) / 4)
        return self.on_rows(peak(rows.reach), slow, slow.reach, is_lost=True)

    @fact(Unit.SHARE, "Share of the time spent waiting for threads to stop", needs="safepoints")
    def sync_overhead(self) -> float:
        return ratio(total(self.run.safepoints.reach), self.facts.log.elapsed)

    @fact(Unit.SHARE, "Share of the stopped time that is not GC", needs="safepoints")
    def other_share(self) -> Proven:
        """Without the wait for threads to stop."""
        share = ratio(self._other_times.sum(), total(self.run.safepoints.duration))
        return self.on_rows(share, self._others, self._others.duration, is_lost=True)

    @fact(Unit.SHARE, "Share of the time in safepoints that are not GC", needs="safepoints")
    def other_overhead(self) -> float:
        return ratio(self._other_times.sum(), self.facts.log.elapsed)

    @fact(Unit.DURATION, "Longest safepoint that is not GC", needs="safepoints")
    def longest_other(self) -> float:
        return float(self._other_times.max(initial=0))

    @text("The costliest operation that is not GC")
    def costliest(self) -> str | None:
        return self.heaviest_name(self._others, self._others.duration)


class OpenJ9Facts(FactGroup):
    @fact(Unit.COUNT, "Scavenges that became global collections for lack of tenure space")
    def percolations(self) -> Proven:
        return self.events("percolate")

    @fact(Unit.COUNT, "Global collections that came before concurrent marking was done")
    def late_cycles(self) -> Proven:
        globals_ = np.flatnonzero(self.series.is_full)
        kickoffs = self.run.events.named("kickoff").order
        has_begun = np.diff(np.searchsorted(kickoffs, self.pauses.order[globals_]), prepend=0) > 0
        rows = globals_[has_begun & self.series.has_cause(causes("Allocation Failure"))[globals_]]
        return self.on_pauses(len(rows), rows)

    @fact(Unit.SHARE, "Share of the global collections spent compacting")
    def compaction_share(self) -> Proven:
        spent = np.nan_to_num(self.series.phase("Compact"))
        forced = self.series.is_forced_full
        share = first_known(ratio(spent.sum(where=forced), self.pauses.duration.sum(where=forced)), 0)
        return self.on_pauses(share, forced & (spent > 0))

    @fact(Unit.COUNT, "Warnings of excessive GC")
    def excessive(self) -> Proven:
        return self.events("excessive gc")
