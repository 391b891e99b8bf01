"""Time lost outside GC pauses: stalls, pacing and safepoints. And Shenandoah's and OpenJ9's fallbacks."""

from functools import cached_property

import numpy as np

from advisor.derive.losses import Loss
from advisor.derive.statistics import UNKNOWN, first_known, peak, ratio, total
from advisor.facts.base import FactGroup, Proven, fact, text, yes_no
from advisor.model.collectors import TRAITS
from advisor.model.events import Mark, Waits, cause, causes
from advisor.model.table import Array, distinct, is_among, is_stated
from advisor.model.units import Unit

_GC_OPERATIONS = ("CollectFor", *(start for traits in TRAITS.values() for start in traits.operations))


class StallFacts(FactGroup):
    @fact(Unit.COUNT, "Allocation stalls")
    def number(self) -> Proven:
        """ZGC's stall lines or, without them, the cycles that a stall set off."""
        if stalls := self.series.stalls:
            return self.on_rows(len(stalls), stalls, stalls.duration, Loss.STALL)
        cycles = self.run.cycles
        cycles = cycles.take(cycles.cause == cause("Allocation Stall"))
        return self.on_rows(len(cycles), cycles)

    @fact(Unit.DURATION, "Time in which a thread was stalled")
    def time(self) -> float:
        """Threads that stall together count once."""
        if not len(self.series.stalls):
            return UNKNOWN if self.number else 0
        return self.facts.lost.losses.total(Loss.STALL)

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
            return 0 if self.facts.log.has_details and not self.run.hides_pacing else UNKNOWN
        share = min(ratio(self.series.paced.duration.sum(), self.facts.log.elapsed), 1)
        return self.on_rows(share, rows, rows.duration, Loss.PACING)


class SafepointFacts(FactGroup):
    @cached_property
    def _others(self) -> Waits:
        """Safepoints that hold no GC pause: none came since the last, and their name is not a collector's."""
        rows = self.run.safepoints
        # The first one's pause may stand in the file before.
        before = 0 if is_stated(rows.name) or self.run.from_start else -1
        is_other = np.diff(np.searchsorted(self.pauses.order, rows.order), prepend=before) == 0
        is_gc = [name for name in distinct(rows.name) if self.run.label(name).startswith(_GC_OPERATIONS)]
        return rows.take(is_other & ~is_among(rows.name, is_gc))

    @cached_property
    def operations(self) -> Waits:
        """Those safepoints, without the wait for threads to stop."""
        return self._others.with_columns(duration=self._others.duration - np.nan_to_num(self._others.reach))

    @property
    def _other_times(self) -> Array:
        return self.operations.duration if len(self.run.safepoints) else np.array([UNKNOWN])

    @cached_property
    def _beside_pauses(self) -> Waits:
        """For each stop that holds one pause, what it took beyond that pause and the stated wait."""
        rows, p = self.run.safepoints, self.pauses
        if not len(rows) or not len(p):
            return Waits()
        following = np.searchsorted(p.order, rows.order)
        is_single = np.diff(following, prepend=following[0]) == 1
        own, held = rows.take(is_single), following[is_single] - 1
        paused = p.duration[held] + self.facts.lost.overruns[held]
        return own.with_columns(duration=np.maximum(own.duration - paused - np.nan_to_num(own.reach), 0))

    @cached_property
    def waits(self) -> Waits:
        """For threads to stop. Early JDKs do not state it, so there it is what a stop took beyond its pause."""
        rows = self.run.safepoints
        if not self.sync_is_stated:
            return self._beside_pauses
        return rows.with_columns(time=rows.time - rows.duration + rows.reach, duration=rows.reach)

    @property
    def rest(self) -> Waits:
        return self._beside_pauses if self.sync_is_stated else Waits()

    @fact(Unit.DURATION, "Longest wait for threads to stop", needs="safepoints")
    def longest_sync(self) -> Proven:
        waits = self.waits.duration
        slow = self.waits.take(waits >= peak(waits) / 4)
        return self.on_rows(peak(waits), slow, slow.duration, Loss.SYNC)

    @yes_no("The log states the wait for threads to stop", needs="safepoints")
    def sync_is_stated(self) -> bool:
        return is_stated(self.run.safepoints.reach)

    @fact(Unit.SHARE, "Share of the time spent waiting for threads to stop", needs="safepoints")
    def sync_overhead(self) -> float:
        return ratio(total(self.waits.duration), self.facts.log.elapsed)

    @fact(Unit.DURATION, "Time in stops beyond their pause and the wait for threads", needs="safepoints")
    def rest_time(self) -> float:
        """Unknown unless it is more than all those waits."""
        seconds = total(self.rest.duration)
        return seconds if seconds > total(self.waits.duration) else UNKNOWN

    @fact(Unit.COUNT, "Safepoints that are not GC", needs="safepoints")
    def others(self) -> float:
        return len(self._others) if len(self.run.safepoints) else UNKNOWN

    @fact(Unit.SHARE, "Share of the stopped time that is not GC", needs="safepoints")
    def other_share(self) -> Proven:
        """Without the wait for threads to stop."""
        share = ratio(self._other_times.sum(), total(self.run.safepoints.duration))
        return self.on_rows(share, self._others, self.operations.duration, Loss.OPERATION)

    @fact(Unit.SHARE, "Share of the time in safepoints that are not GC", needs="safepoints")
    def other_overhead(self) -> float:
        return ratio(self._other_times.sum(), self.facts.log.elapsed)

    @fact(Unit.SHARE, "That share without the two longest", needs="safepoints")
    def usual_other_overhead(self) -> float:
        """Flight Recorder itself dumps the threads when it starts and when it stops."""
        seconds = self._other_times
        return (
            ratio(np.sort(seconds)[:-2].sum(), self.facts.log.elapsed)
            if len(self.run.safepoints)
            else UNKNOWN
        )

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
