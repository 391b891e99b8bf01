"""Serial, Parallel and logs that name no collector. The others start from this, and override what differs."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from advisor.derive.cycle import CYCLE_KINDS, Cycle
from advisor.derive.series import Series
from advisor.derive.statistics import first_known, median, peak
from advisor.derive.tables import Allocations, Cycles, LiveSamples, in_time_order, lowest_of_each
from advisor.model.events import Collections, Events, Kind, Mark
from advisor.model.table import Array, is_among
from advisor.model.units import MIB

NEVER = np.int32(np.iinfo(np.int32).max)  # an order after all events
_NO_FALL = 0.95  # the survivor space varies by less


class Generational:
    marking_ends: tuple[Kind, ...] = (Kind.REMARK, Kind.OTHER)  # a terse log does not name its remarks
    states_overflows = False  # of the survivor space, at every level of logging

    def __init__(self, series: Series) -> None:
        self.series, self.run, self.pauses = series, series.run, series.pauses

    @cached_property
    def cycles(self) -> Cycles:
        rows = np.flatnonzero(self.pauses.marked(Mark.STARTS_MARKING))
        starts = self.pauses.order[rows]
        next_starts = np.append(starts[1:], NEVER)[: len(rows)]
        endings, fulls = self._cycle_endings(next_starts), np.flatnonzero(self.series.is_full)
        ending, ends_at = _first_after(endings.order, starts)
        full, full_at = _first_after(self.pauses.order[fulls], starts)
        is_overtaken = (full_at < ends_at) & (full_at < next_starts)
        is_finished = (ends_at < next_starts) & ~is_overtaken
        called_off = np.searchsorted(starts, self.run.concurrent.named("Undo Cycle").order) - 1
        return Cycles(
            first_pause=rows,
            end=np.where(is_finished, np.append(endings.time, np.nan)[ending], np.nan),
            overtaken_by=np.where(is_overtaken, np.append(fulls, -1)[full], -1),
            is_own=~self.series.is_outside[rows] & ~is_among(np.arange(len(rows)), called_off),
        )

    def run_up(self, time: float) -> float:
        """This time, or the start of the cycle that was then under way."""
        starts = self.series.time[self.cycles.first_pause]
        last = int(np.searchsorted(starts, time)) - 1
        if last < 0:
            return time
        overtaker = self.cycles.overtaken_by[last]
        end = self.series.time[overtaker] if overtaker >= 0 else self.cycles.end[last]
        return time if end < time else float(starts[last])

    def _cycle_endings(self, next_starts: Array) -> Collections:
        """The reset or, in a log without concurrent steps, the remark."""
        steps = self.run.concurrent
        is_last_pause = self.series.is_kind(Kind.REMARK) & (not len(steps))
        return self._steps_and_pauses(steps.named("reset", "Reset"), is_last_pause)

    def _steps_and_pauses(self, steps: Collections, is_chosen: Array) -> Collections:
        rows = np.flatnonzero(is_chosen)
        both = Collections(
            order=np.append(steps.order, self.pauses.order[rows]),
            time=np.append(self.series.time_of(steps), self.series.end_of(rows)),
        )
        return both.sorted_by(both.order)

    @property
    def cycle_ids(self) -> Array:
        """For each pause that is in a cycle, the number that a unified log gives that cycle."""
        return self.pauses.gc_id

    def cycle_numbered(self, gc_id: float) -> Cycle:
        return self._cycle(lambda events: events.gc_id == gc_id)

    def cycle_around(self, order: int) -> Cycle:
        """Where cycles have no numbers, one lasts until the next begins."""
        starts = self._cycle_starts()
        first, end = starts[starts <= order].max(initial=0), starts[starts > order].min(initial=NEVER)
        return self._cycle(lambda events: (events.order >= first) & (events.order < end))

    def _cycle_starts(self) -> Array:
        starts: Array = self.pauses.order[self.cycles.first_pause]
        return starts

    @cached_property
    def is_in_cycle(self) -> Array:
        return self.series.is_kind(*CYCLE_KINDS) | self.pauses.marked(Mark.STARTS_MARKING)

    def _cycle(self, owns: Callable[[Events], Array]) -> Cycle:
        is_own = self.is_in_cycle & owns(Events(order=self.pauses.order, gc_id=self.cycle_ids))
        is_overtaken = (self.cycles.overtaken_by[is_own[self.cycles.first_pause]] >= 0).any()
        return Cycle(self.run, is_own, owns, is_overtaken=bool(is_overtaken))

    @cached_property
    def cycle_durations(self) -> Array:
        """Of those that the heap's filling brought about."""
        own = self.cycles.take(self.cycles.is_own & self.series.is_timed)
        durations: Array = own.end - self.series.time[own.first_pause]
        return durations

    @property
    def concurrent_time(self) -> float:
        """Seconds in which the collector worked beside the application."""
        return float(np.nansum(self.run.concurrent.duration))

    @property
    def summed_cycles(self) -> Collections:
        """The same cycles, where the JVM states each with its sizes."""
        return self.run.cycles

    @property
    def heap_changes(self) -> Collections:
        """The events beside pauses that state the heap's use."""
        return Collections()

    def threshold_sizes(self, rows: Array) -> tuple[Array, Array]:
        """At these pauses: what the collector weighs to start a cycle, and the room that it is a share of."""
        return self.pauses.old_before[rows], self.pauses.old_capacity[rows]

    @cached_property
    def live_samples(self) -> LiveSamples:
        """One for each time that the old generation was collected. A young collection never gives one."""
        rows = np.setdiff1d(np.flatnonzero(self.series.is_full), self.series.last_breath, assume_unique=True)
        fulls = self.samples_at(rows, self.pauses.after, is_exact=True)
        # A unified log cuts the total down to whole MiB, and states the generations in KiB.
        parts = self.pauses.young_after[rows] + self.pauses.old_after[rows]
        sizes = np.where(parts // MIB * MIB == fulls.size, parts, fulls.size)
        return in_time_order(fulls.with_columns(size=sizes), self._samples_of_cycles())

    def samples_at(self, rows: Array, sizes: Array, *, is_exact: bool = False) -> LiveSamples:
        order = np.maximum(self.pauses.order[rows], self.pauses.end_order[rows])
        return LiveSamples(
            time=self.series.time[rows],
            order=order,
            size=sizes[rows],
            is_exact=np.full(len(rows), is_exact),
            is_asked=self.series.is_outside[rows],
        )

    @cached_property
    def most_left(self) -> float:
        """By any collection that empties eden. No more can have been live at a collection."""
        empties_eden = self.series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.FULL)
        return float(np.fmax(peak(self.pauses.after[empties_eden]), peak(self.live_samples.size)))

    @cached_property
    def survivors(self) -> Array:
        """For each young collection that did not fail, the bytes that it found live, or the least that it can have."""
        p = self.pauses
        rise = np.diff(p.after, prepend=np.float32(0 if self.run.from_start else np.nan))
        rise[p.marked(Mark.AFTER_GAP)] = np.nan
        stated = p.young_after + self.series.promoted
        # A terse log does not say that one gave up and left the job to a Full GC.
        gave_up = np.append(self.series.is_full[1:], False)[: len(p)] & (p.after > _NO_FALL * p.before)
        found = np.where(np.isnan(stated), rise, stated)
        return np.where(self.series.is_plain_young & ~gave_up, found, np.float32(np.nan))

    def _samples_of_cycles(self) -> LiveSamples:
        """The low point between the end of one marking and the end of the next."""
        series = self.series
        is_end = series.is_kind(*self.marking_ends)
        if not is_end.any():
            return LiveSamples()
        cycle = np.cumsum(is_end, dtype=np.int32) - 1
        rows = lowest_of_each(cycle, np.where(series.is_evacuation, series.tenured_after, np.float32(np.nan)))
        has_exact_sample = is_among(cycle[rows], cycle[series.is_full])
        # The last cycle may not have been swept or evacuated yet.
        has_settled = (len(self.pauses) - rows > 2) & (rows - np.flatnonzero(is_end)[-1] > 2)
        is_over = (cycle[rows] < cycle[-1]) | has_settled
        rows = rows[is_over & ~has_exact_sample & ~self._is_before_sweep(rows, cycle)]
        floating = self._promoted_since_marking_began(rows, np.flatnonzero(is_end)[cycle[rows]])
        return self.samples_at(rows, series.tenured_after).with_columns(floating=floating)

    def _is_before_sweep(self, rows: Array, cycle: Array) -> Array:
        """An unnamed pause may be an initial mark. Then nothing is freed after it, and much after the next."""
        series = self.series
        if not series.is_kind(Kind.OTHER).any() or not len(rows):
            return np.zeros(len(rows), bool)
        young = np.flatnonzero(series.is_evacuation)
        before = series.tenured_after[young[np.maximum(np.searchsorted(young, rows) - 1, 0)]]
        lows = series.tenured_after[rows]
        is_freed_next = np.append(lows[1:] < lows[:-1], False) | is_among(
            cycle[rows] + 1, cycle[series.is_full]
        )
        found: Array = (lows > _NO_FALL * before) & is_freed_next
        return found

    def _promoted_since_marking_began(self, rows: Array, marking_ends: Array) -> Array:
        """Up to each of these pauses. The rise of the old generation stands in where the log states no promotion."""
        series, starts = self.series, self.cycles.first_pause
        young = np.flatnonzero(series.is_kind(Kind.YOUNG, Kind.MIXED))
        rises = np.diff(series.tenured_after[young], prepend=np.float32(np.nan))
        promoted = np.nancumsum(np.maximum(np.fmax(series.promoted[young], rises), 0), dtype=float)
        began = np.append(np.int64(0), starts)[np.searchsorted(starts, marking_ends)]
        by_then, before = (
            promoted[np.maximum(np.searchsorted(young, at, "right") - 1, 0)] for at in (rows, began)
        )
        return np.asarray(by_then - before, np.float32)

    def running_time(self, times: Array) -> Array:
        """On a clock that stands still while the application does, so that a final thrashing is short."""
        rows = np.searchsorted(self.series.time, times, "right") - 1
        if self.series.is_timed or not np.nansum(self.allocated) > 0:
            return self.series.running_time(rows) if len(self.pauses) else times
        work: Array = np.nancumsum(self.allocated, dtype=float)  # the only clock that such a log has
        return np.asarray(work[rows] / work[-1] * len(self.pauses))

    @cached_property
    def allocated(self) -> Array:
        """For each pause, the bytes allocated since the one before."""
        return self.series.growth(self.pauses.before, self.pauses.after)

    @cached_property
    def allocations(self) -> Allocations:
        """Unknown where the log hides much of it."""
        return self.least_allocations

    @cached_property
    def least_allocations(self) -> Allocations:
        """What the log shows."""
        return Allocations(time=self.series.time, size=self.allocated)

    def young_size(self, rows: Array, eden: float) -> float:
        """At these young collections. The stated capacity leaves out one of the two survivor spaces."""
        capacity = median(self.pauses.young_capacity[rows])
        return first_known(capacity + max(capacity - eden, 0), eden * 1.25)


def _first_after(orders: Array, starts: Array) -> tuple[Array, Array]:
    """For each start, the index of the first of `orders` after it, and that order."""
    index = np.searchsorted(orders, starts, "right")
    return index, np.append(orders, NEVER)[index]
