"""Figures for each pause that many facts build on."""

import math
from functools import cached_property

import numpy as np

from advisor.derive.statistics import first_known, median, peak
from advisor.model.collectors import TRAITS
from advisor.model.events import FAILURES, Cause, Events, Kind, Mark, Waits, causes, has_collapsed
from advisor.model.intervals import merged
from advisor.model.run import Run
from advisor.model.table import Array, codes, count_of, is_stated

EXPLICIT_CAUSES = causes("System.gc()")
DIAGNOSTIC_CAUSES = causes(
    "Heap Dump Initiated GC",
    "Heap Inspection Initiated GC",
    "Diagnostic Command",
    "JvmtiEnv ForceGarbageCollection",
    "WhiteBox Initiated Full GC",
)
METASPACE_FULL_CAUSES = causes("Metadata GC Clear Soft References", "Last ditch collection")
METADATA_CAUSES = causes("Metadata GC Threshold", "Permanent Generation Full") + METASPACE_FULL_CAUSES
CODE_CACHE_FULL_CAUSES = causes("CodeCache GC Aggressive")
CODE_CACHE_CAUSES = causes("CodeCache GC Threshold") + CODE_CACHE_FULL_CAUSES
HOUSEKEEPING_CAUSES = causes("G1 Periodic Collection", "Housekeeping") + CODE_CACHE_CAUSES
# Collections that the heap's fullness did not bring about.
OUTSIDE_CAUSES = EXPLICIT_CAUSES + DIAGNOSTIC_CAUSES + METADATA_CAUSES + HOUSEKEEPING_CAUSES
RMI_INTERVAL = 3600.0  # seconds without a Full GC, after which RMI asks for one
STAMP_PRECISION = 0.001  # seconds

_LEAST_REACH = 60.0  # seconds
_REACH_IN_COLLECTIONS = 20
_WARM_UP_SHARE = 0.1
_WARM_UP_LIMIT = 120.0
_JUST_STARTED = 5.0  # seconds of uptime
_TIMER_SLACK = 2.0  # seconds
_LONGEST_SWEEP = 2.0  # seconds that a Full GC waits for one
# Shares of the heap. With less in use, nothing forces a Full GC.
_ROOMY_WITH_EDEN, _ROOMY_WITH_REGIONS, _ROOMY = 0.6, 0.5, 0.35
_FULL_AT_REMARK = 0.7
_FULL_WITH_REGIONS = 0.97
_USED_EDEN = 0.02  # of the heap
_BY_CHANCE = 0.2  # of the calls
_AT_ONCE = 0.2  # seconds
_LEAST_IDLE = 2.0  # seconds
_IDLE_IN_COLLECTIONS = 50


class Series:
    """Arrays have one entry for each pause unless they say otherwise. Unknown entries are NaN."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.pauses = run.pauses
        self.is_timed = run.clock is not None and not np.isnan(run.start)
        self.traits = TRAITS[run.collector]
        self.stalls = run.stalls.named("Allocation")

    @cached_property
    def time(self) -> Array:
        """When each pause began. Without timestamps they stand a second apart, which keeps their order."""
        if self.is_timed and not np.isnan(self.pauses.time[:1]).any():
            return self.pauses.time
        paused_before: Array = np.cumsum(self.pauses.duration) - self.pauses.duration
        return np.arange(len(self.pauses)) + paused_before

    @cached_property
    def collections(self) -> int:
        """Pauses or, for ZGC and Shenandoah, cycles."""
        if not self.traits.is_concurrent:
            return len(self.pauses)
        own = self.pauses.marked(Mark.STARTS_MARKING | Mark.DEGENERATED) | self.is_full
        return max(count_of(own), len(self.run.cycles), min(len(self.pauses), 1))

    def end_of(self, rows: Array | slice = slice(None)) -> Array:
        ends: Array = self.time[rows] + self.pauses.duration[rows]
        return ends

    def seconds(self, chosen: Array) -> float:
        """The time in some pauses, given as a mask."""
        return float(self.pauses.duration.sum(where=chosen))

    def longest(self, chosen: Array) -> float:
        return float(self.pauses.duration.max(initial=0, where=chosen))

    def running_time(self, rows: Array) -> Array:
        """The time of these pauses on a clock that stands still during pauses, and while the JVM slept."""
        if not len(rows):
            return np.zeros(0)
        ends, places = np.unique(rows % len(self.pauses) + 1, return_inverse=True)
        paused_between = np.add.reduceat(self.pauses.duration[: ends[-1]], np.append(0, ends[:-1]))
        woke_at, slept = self._sleep
        running: Array = (
            self.end_of(rows) - paused_between.cumsum()[places] - slept * (ends[places] > woke_at)
        )
        return running

    @cached_property
    def _sleep(self) -> tuple[int, float]:
        """The row after an idle stretch that is longer than all the rest of the log, and its seconds."""
        waits = self.waits[1:]
        longest = peak(waits)
        if longest > self.idle_wait and longest > (self.time[-1] - self.time[0]) / 2:
            return int(np.nanargmax(waits)) + 1, longest
        return 0, 0.0

    def time_of(self, events: Events) -> Array:
        """Their own time, or else that of the pause beside them."""
        if self.is_timed and is_stated(events.time):
            return events.time
        if not len(self.pauses):
            return np.arange(len(events), dtype=float)
        following = np.minimum(np.searchsorted(self.pauses.order, events.order), len(self.pauses) - 1)
        found: Array = self.time[np.where(events.pause >= 0, events.pause, following)]
        return found

    @cached_property
    def elapsed(self) -> float | None:
        """Seconds that the log covers, without its gaps. Pauses seem to overlap where their stamps are a log
        shipper's, and yet they took their time.
        """
        if not self.is_timed:
            return None
        lost = sum(gap.end - gap.start for gap in self.run.gaps if gap.end > gap.start)
        return max(self.run.end - self.run.start - lost, float(self.pauses.duration.sum())) or None

    @cached_property
    def waits(self) -> Array:
        """Seconds that the application ran before each pause. Rounded stamps can make one a little negative, and it
        stays so, or the sum of many short waits would be too large.
        """
        waits = np.full(len(self.pauses), np.nan, np.float32)
        if self.is_timed and len(waits):
            np.subtract(self.time[1:], self.time[:-1], out=waits[1:], casting="same_kind")
            waits[1:] -= self.pauses.duration[:-1]
            waits[0] = self.time[0] - self.run.start if self.run.from_start else np.nan
            waits[self.pauses.marked(Mark.AFTER_GAP)] = np.nan
        return np.maximum(waits, -STAMP_PRECISION, out=waits)

    @cached_property
    def paced(self) -> Waits:
        """For each of Shenandoah's cycles, the wait of the thread that waited longest."""
        rows = self.run.pacing
        if not len(rows):
            return Waits()
        firsts = np.flatnonzero(rows.is_first | (np.arange(len(rows)) == 0))
        return Waits.of(rows.take(firsts)).with_columns(duration=np.maximum.reduceat(rows.duration, firsts))

    @cached_property
    def busy(self) -> float:
        """Seconds that the log covers, without the stretches that went far longer than usual with no collection."""
        if self.elapsed is None or len(self.pauses) < 2:
            return self.elapsed or math.nan
        waits = np.append(self.waits, np.float32(self.run.end - self.end_of(slice(-1, None))[0]))
        beyond = float((waits - self._usual_interval).sum(where=waits > self.idle_wait, dtype=float))
        return max(self.elapsed - beyond, float(self.pauses.duration.sum()))

    @property
    def idle_wait(self) -> float:
        """Seconds with no collection, after which the application counts as idle."""
        return max(_LEAST_IDLE, _IDLE_IN_COLLECTIONS * self._usual_interval)

    @cached_property
    def warm_from(self) -> float:
        """Start-up is the first tenth of a log that begins with the JVM, and at most two minutes or half its pauses."""
        if not len(self.pauses):
            return -math.inf
        is_early = self.run.clock is not None and self.run.clock.is_uptime and self.time[0] < _JUST_STARTED
        span = self.time[-1] - self.time[0] if self.run.from_start or is_early else 0
        end = self.time[0] + min(span * _WARM_UP_SHARE, _WARM_UP_LIMIT)
        return float(min(end, self.time[len(self.pauses) // 2]))

    @cached_property
    def is_warm(self) -> Array:
        warm: Array = self.time >= self.warm_from
        return warm

    def is_kind(self, *kinds: Kind) -> Array:
        found: Array = self.pauses.kind == kinds[0]
        for kind in kinds[1:]:
            found |= self.pauses.kind == kind
        return found

    def has_cause(self, wanted: list[Cause]) -> Array:
        found = np.zeros(len(self.pauses), bool)
        for each in wanted if is_stated(self.pauses.cause) else ():
            found |= self.pauses.cause == each
        return found

    @cached_property
    def is_full(self) -> Array:
        return self.is_kind(Kind.FULL)

    @cached_property
    def is_evacuation(self) -> Array:
        """A young or mixed collection in which nothing failed."""
        return self.is_kind(Kind.YOUNG, Kind.MIXED) & ~self.pauses.marked(FAILURES)

    @cached_property
    def is_outside(self) -> Array:
        """Asked for by the application, a tool or metaspace."""
        outside = self.has_cause(OUTSIDE_CAUSES) | self.pauses.marked(Mark.MODE_INTERRUPTED)
        return outside | self.is_unnamed_explicit | self.is_perm_full

    @cached_property
    def is_unnamed_explicit(self) -> Array:
        """Before JDK 8 a Full GC states no cause. One that found room everywhere was asked for, and so was one
        that came on RMI's timer, an hour after the last.
        """
        p = self.pauses
        fulls = np.flatnonzero(self.is_full)
        rows = fulls[(p.cause[fulls] == 0) & ~p.marked(FAILURES)[fulls]]
        found = np.zeros(len(p), bool)
        if not len(rows):
            return found
        old_room = p.old_before[rows] + 2 * p.young_before[rows] < _ROOMY_WITH_EDEN * p.old_capacity[rows]
        if self.traits.has_young_regions:
            # It grows, and empties eden in a young collection, before it resorts to a Full GC.
            fills = p.before[rows] / peak(p.capacity)
            has_run = ~self._follows_young[rows] | (p.eden_before[rows] > _USED_EDEN * p.capacity[rows])
            heap_room = (fills < _ROOMY_WITH_REGIONS) | (fills < _FULL_WITH_REGIONS) & has_run
            # Among many calls, some come just after a young collection by chance.
            by_chance = (fills < _FULL_WITH_REGIONS) & ~heap_room & ~p.marked(FAILURES)[self._openers[rows]]
            heap_room |= by_chance & (count_of(by_chance) < _BY_CHANCE * count_of(heap_room))
        else:
            roomy = _ROOMY_WITH_EDEN if self.traits.sweeps else _ROOMY  # the others collect with eden empty
            heap_room = np.isnan(p.old_before[rows]) & (p.before[rows] < roomy * p.capacity[rows])
        found[rows] = (old_room | heap_room) & ~self.follows_sweep[rows]
        found[rows] |= self.is_an_hour_on[rows]
        return found & ~self.is_perm_full

    @cached_property
    def is_an_hour_on(self) -> Array:
        """A Full GC that came an hour after the one before it ended."""
        found, fulls = np.zeros(len(self.pauses), bool), np.flatnonzero(self.is_full)
        waits = self.time[fulls[1:]] - self.end_of(fulls[:-1])
        found[fulls[1:]] = self.is_timed & (abs(waits - RMI_INTERVAL) < _TIMER_SLACK)
        return found

    @cached_property
    def _follows_young(self) -> Array:
        """Straight after one, perhaps with other Full GCs in between. Without timestamps, any may."""
        if not self.is_timed:
            return np.ones(len(self.pauses), bool)
        found: Array = self.is_kind(Kind.YOUNG, Kind.MIXED)[self._openers] | (self._openers == 0)
        return found

    @cached_property
    def _openers(self) -> Array:
        """The row at which each pause's chain began, where a Full GC that follows at once adds to the chain."""
        is_first = ~self.is_full | (self.waits > _AT_ONCE)
        return np.maximum.accumulate(np.where(is_first, np.arange(len(is_first)), 0))

    @cached_property
    def follows_sweep(self) -> Array:
        """A Full GC right after the remark of a full heap waits for the sweep, and so states the room that it left."""
        p, found = self.pauses, np.zeros(len(self.pauses), bool)
        if self.traits.sweeps:
            is_remark = self.is_kind(Kind.REMARK, Kind.OTHER)  # a terse log does not name it
            rows = np.flatnonzero(self.is_full[1:] & is_remark[:-1]) + 1
            was_full = ~(p.before[rows - 1] < _FULL_AT_REMARK * p.capacity[rows - 1])
            found[rows] = was_full & (self.waits[rows] < _LONGEST_SWEEP)
        return found

    @cached_property
    def is_perm_full(self) -> Array:
        p = self.pauses
        if self.run.jdk.high > 7 or not is_stated(p.meta_before):
            return np.zeros(len(p), bool)
        heap_has_room = ~(p.old_before > 0.85 * p.old_capacity) & ~p.marked(Mark.PROMOTION_FAILED)
        perm_is_full: Array = p.meta_before > 0.985 * p.meta_capacity
        found: Array = self.is_full & (p.cause == 0) & perm_is_full & heap_has_room
        return found

    @cached_property
    def is_forced_full(self) -> Array:
        """A Full GC that ran because the heap had no room."""
        is_planned = self.has_cause(causes("Concurrent Cycle"))  # OpenJ9 ends each cycle so
        forced: Array = self.is_full & ~self.is_outside & ~is_planned
        return forced

    @cached_property
    def last_breath(self) -> Array:
        """The row of a final Full GC that emptied a full heap. The application had died by then, so what is
        left says nothing of its live set.
        """
        p, last = self.pauses, len(self.pauses) - 1
        if last < 1 or not self.is_forced_full[last]:
            return np.zeros(0, int)
        return np.array([last])[has_collapsed(p.take(slice(last - 1, last)), p.take(slice(last, None)))]

    @cached_property
    def is_plain_young(self) -> Array:
        """A young collection that ran because eden was full, and that nothing went wrong in."""
        is_early = self.has_cause(causes("G1 Humongous Allocation")) | self.is_outside
        return self.is_kind(Kind.YOUNG) & ~self.pauses.marked(FAILURES) & ~is_early

    @cached_property
    def is_failure(self) -> Array:
        is_degenerated = self.pauses.marked(Mark.DEGENERATED) & ~self.is_outside
        return self.is_forced_full | self.pauses.marked(FAILURES) | is_degenerated

    @cached_property
    def trouble_times(self) -> Array:
        return np.sort(np.concatenate([self.time[self.is_failure], self.time_of(self.stalls)]))

    def in_focus(self, times: Array) -> Array:
        """Which of these ordered times are near a failure, so that a week of calm cannot hide ten bad minutes. With no
        failure, or too little near one, all of them.
        """
        trouble = self.trouble_times
        if len(trouble):
            lead = self.incident_reach
            starts, ends = merged(trouble - lead, trouble + lead)
            near = np.zeros(len(times), bool)
            for first, last in zip(
                np.searchsorted(times, starts), np.searchsorted(times, ends, "right"), strict=True
            ):
                near[first:last] = True
            if near.any():
                return near
        return np.ones(len(times), bool)

    @cached_property
    def incident_reach(self) -> float:
        """Seconds by which two events may lie apart and still belong to one incident."""
        return max(_LEAST_REACH, _REACH_IN_COLLECTIONS * self._usual_interval)

    @cached_property
    def _usual_interval(self) -> float:
        starts = (
            self.time[self.pauses.marked(Mark.STARTS_MARKING)] if self.traits.is_concurrent else self.time
        )
        return first_known(median(np.diff(starts[-20_000:])), 0)

    def growth(self, before: Array, after: Array) -> Array:
        """The rise from the last stated `after` to each `before`."""
        grown = np.full(len(before), np.nan, np.float32)
        is_stated = ~np.isnan(before + after)
        rows = slice(None) if is_stated.all() else np.flatnonzero(is_stated)
        values = before[rows].copy()
        if len(values):
            values[1:] -= after[rows][:-1]
            values[0] = values[0] if self.run.from_start else np.nan
            grown[rows] = np.maximum(values, 0, out=values)
            grown[self.pauses.marked(Mark.AFTER_GAP)] = np.nan
        return grown

    @cached_property
    def promoted(self) -> Array:
        """Bytes that each young collection that did not fail moved to the old generation."""
        p = self.pauses
        if not is_stated(p.old_after):
            return p.old_after
        is_young = self.is_kind(Kind.YOUNG) & ~p.marked(FAILURES)
        return np.where(is_young, np.maximum(p.old_after - p.old_before, 0), np.float32(np.nan))

    @cached_property
    def tenured_after(self) -> Array:
        """What a young collection cannot free: the old generation or, if that is not stated, all that is left."""
        p = self.pauses
        if not is_stated(p.old_after):
            return p.after
        old = p.old_after + np.nan_to_num(p.humongous_after)
        return np.where(np.isnan(old), p.after, old)

    def phase(self, *names: str, slowest: bool = False) -> Array:
        """The time of these phases in each pause: the workers' average, or the slowest one's."""
        phases = self.run.phases
        times = phases.high if slowest else phases.duration
        total = np.full(len(self.pauses), np.nan, np.float32)
        for name in codes(*names) if is_stated(times) else ():
            rows = np.flatnonzero((phases.name == name) & (phases.pause >= 0))
            owners = phases.pause[rows]
            total[owners] = np.nan_to_num(total[owners]) + times[rows]
        return total
