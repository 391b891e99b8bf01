"""A run's curves, thinned to a fixed number of intervals whatever the length of the log."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.losses import Loss, Losses
from advisor.derive.series import Series
from advisor.derive.tables import Allocations
from advisor.model.events import Collections, Kind, Mark
from advisor.model.overview import Curve, Failure, Timeline
from advisor.model.table import Array
from advisor.model.units import MIB

_INTERVALS = 200
_SUMMED_INTERVALS = (10, 100)
_PAUSES_TO_SUM = 3  # with fewer in an interval, a sum shows only where the pauses happened to fall
_ROUNDING = 0.001  # of the times in findings
_SAFEPOINTS = (Loss.SYNC, Loss.OPERATION, Loss.OVERRUN, Loss.REST)
_NOTABLE = 0.1  # of the longest pause, for stops outside pauses to be drawn
_FAMILIES = {
    "Young": (Kind.YOUNG,),
    "Mixed": (Kind.MIXED,),
    "Marking": (Kind.INITIAL_MARK, Kind.REMARK, Kind.CLEANUP),
    "Phase": (Kind.OTHER,),
    "Degenerated": (Kind.DEGENERATED,),
    "Full": (Kind.FULL,),
}
_FAILURE_NAMES = {
    Mark.MODE_FAILURE: "Concurrent mode failure",
    Mark.PROMOTION_FAILED: "Promotion failed",
    Mark.EVACUATION_FAILED: "Evacuation failure",
    Mark.DEGENERATED: "Degenerated collection",
}


def failure_name(series: Series, row: int) -> str | None:
    if not series.is_failure[row]:
        return None
    marks = int(series.pauses.marks[row])
    return next((name for mark, name in _FAILURE_NAMES.items() if marks & mark), "Full GC")


def position(series: Series, time: float) -> float:
    """Where a time stands on a timeline: itself or, without timestamps, the number of its pause."""
    if series.is_timed:
        return round(time, 3)
    return max(float(np.searchsorted(series.time, time + _ROUNDING, "right")), 1)


class Slots:
    """Equal intervals from one position on a timeline to another."""

    def __init__(self, series: Series, start: float, end: float, count: int) -> None:
        self.edges = np.linspace(start, end, count + 1)
        if not series.is_timed:
            rows = np.ceil(self.edges).astype(int) - 1
            last = len(series.time) - 1
            self.edges = np.where(rows > last, np.inf, series.time[np.clip(rows, 0, last)])

    def bounds(self, times: Array) -> Array:
        """The first row of each interval, and the end of the last. Times are in order, or nearly."""
        bounds = np.searchsorted(times, self.edges)
        bounds[-1] = np.searchsorted(times, self.edges[-1], "right")
        return np.maximum.accumulate(bounds)

    def reduce(self, operation: np.ufunc, times: Array, values: Array) -> Array:
        bounds = self.bounds(times)
        is_filled = np.diff(bounds) > 0
        reduced = np.full(len(is_filled), np.nan)
        if is_filled.any():
            reduced[is_filled] = operation.reduceat(values[: bounds[-1]], bounds[:-1][is_filled])
        return reduced

    def peaks(self, times: Array, values: Array) -> Array:
        return self.reduce(np.fmax, times, values)

    def peak_times(self, times: Array, values: Array) -> Array:
        rows = (
            first + int(values[first:last].argmax()) if last > first else -1
            for first, last in pairwise(self.bounds(times).tolist())
        )
        return np.array([times[row] if row >= 0 else np.nan for row in rows])


class _Spans(list[Slots]):
    """The slots of several timelines. A column of a big log is worked out once, and gives a row for each."""

    def peaks(self, times: Array, values: Array) -> Array:
        return np.array([slots.peaks(times, values) for slots in self])


def build_timelines(
    collector: Generational, losses: Losses, spans: Sequence[tuple[float, float]]
) -> list[Timeline]:
    """The first span is the whole run. The others are close-ups, which have no sums or rates."""
    series, pauses = collector.series, collector.pauses
    live, stalls = collector.live_samples, collector.run.stalls
    slots = _Spans(Slots(series, start, end, _INTERVALS) for start, end in spans)
    before, after, capacity = _heap(series, collector.heap_changes, slots)
    live_set = slots.peaks(_after_pauses(series, live.time), live.size)
    metaspace, families = slots.peaks(series.time, pauses.meta_after), _pause_peaks(series, slots)
    stall_times = series.time_of(stalls)
    stall_peaks = slots.peaks(stall_times, stalls.duration)
    timelines = []
    for n, (start, end) in enumerate(spans):
        safepoints, stop_times = _stops(series, losses, slots[n])
        timelines.append(
            Timeline(
                start=start,
                end=end,
                heap_before_mib=_curve(before[n] / MIB),
                heap_after_mib=_curve(after[n] / MIB),
                heap_capacity_mib=_curve(capacity[n] / MIB),
                live_set_mib=_curve(live_set[n] / MIB),
                metaspace_mib=[] if n else _curve(metaspace[n] / MIB),
                pauses_ms={
                    name: curve for name, peaks in families.items() if (curve := _curve(peaks[n] * 1000))
                },
                stalls_ms=_curve(stall_peaks[n] * 1000),
                safepoints_ms=_curve(safepoints * 1000),
                stop_times=_positions(series, stop_times),
                stall_times=_positions(series, slots[n].peak_times(stall_times, stalls.duration)),
                failures=_failures(series, slots[n]),
            )
        )
    if series.is_timed and len(pauses):
        _add_sums(timelines[0], collector, losses)
    return timelines


def _add_sums(timeline: Timeline, collector: Generational, losses: Losses) -> None:
    series = collector.series
    count = int(np.clip(len(series.pauses) // _PAUSES_TO_SUM, *_SUMMED_INTERVALS))
    wide = Slots(series, timeline.start, timeline.end, count)
    shares = [_covered(wide, *losses.of(kind)) for kind in Loss if len(losses.of(kind)[0])]
    timeline.stopped_share = _curve(_outside_gaps(series, wide, shares[0]))
    if shares[1:]:
        timeline.lost_share = _curve(_outside_gaps(series, wide, np.minimum(np.sum(shares, axis=0), 1)))
    timeline.allocation_mib_per_s = _rate(series, wide, collector.allocations)
    timeline.promotion_mib_per_s = _rate(series, wide, Allocations(time=series.time, size=series.promoted))


def _curve(values: Array) -> Curve:
    if not np.isfinite(values).any():
        return []
    return [float(f"{value:.5g}") if math.isfinite(value) else None for value in values.tolist()]


def _positions(series: Series, times: Array) -> Curve:
    if np.isnan(times).all():
        return []
    return [None if math.isnan(time) else position(series, time) for time in times.tolist()]


def _stops(series: Series, losses: Losses, slots: Slots) -> tuple[Array, Array]:
    """For each interval: its longest stop outside a pause, and the time of its longest stop of either kind."""
    longest = slots.peaks(series.time, series.pauses.duration)
    times = slots.peak_times(series.time, series.pauses.duration)
    outside, least = np.full(len(times), np.nan), _NOTABLE * np.fmax.reduce(longest, initial=0)
    for starts, seconds in map(losses.of, _SAFEPOINTS):
        peaks = slots.peaks(starts, seconds)
        if (peaks >= least).any():
            peaks[peaks < least] = np.nan
            times = np.where(peaks > np.nan_to_num(longest), slots.peak_times(starts, seconds), times)
            outside, longest = np.fmax(outside, peaks), np.fmax(longest, peaks)
    return outside, times


def _heap(series: Series, table: Collections, slots: _Spans) -> tuple[Array, Array, Array]:
    """The heap before and after the events that collect it, and its capacity."""
    pauses = series.pauses
    # What is left after a marking pause includes eden, so it would read as a spike.
    collected = np.where(series.is_kind(*_FAMILIES["Marking"]), np.float32(np.nan), pauses.after)
    before = slots.peaks(series.time, pauses.before)
    ends = series.end_of() if series.is_timed else series.time
    after, capacity = slots.peaks(ends, collected), slots.peaks(ends, pauses.capacity)
    if table:
        times = series.time_of(table)
        before = np.fmax(before, slots.peaks(times, table.before))
        capacity = np.fmax(capacity, slots.peaks(times, table.capacity))
        freeing = np.where(table.after > table.before, np.float32(np.nan), table.after)
        after = np.fmax(after, slots.peaks(times, freeing))
    return before, after, capacity


def _after_pauses(series: Series, times: Array) -> Array:
    """What a pause finds is known when it ends."""
    if not series.is_timed or not len(series.pauses):
        return times
    rows = np.searchsorted(series.time, times, "right") - 1
    return np.where(rows >= 0, np.maximum(times, series.end_of(rows)), times)


def _pause_peaks(series: Series, slots: _Spans) -> dict[str, Array]:
    durations = series.pauses.duration.astype(np.float32)
    return {
        family: slots.peaks(series.time, np.where(is_member, durations, np.float32(np.nan)))
        for family, kinds in _FAMILIES.items()
        if (is_member := series.is_kind(*kinds)).any()
    }


def _failures(series: Series, slots: Slots) -> list[Failure]:
    """The longest of each interval."""
    rows = np.flatnonzero(series.is_failure)
    groups = (rows[first:last] for first, last in pairwise(slots.bounds(series.time[rows])))
    worst = (int(group[np.argmax(series.pauses.duration[group])]) for group in groups if len(group))
    return [
        Failure(at=position(series, float(series.time[row])), name=failure_name(series, row) or "")
        for row in worst
    ]


def _covered(slots: Slots, starts: Array, durations: Array) -> Array:
    """The share of each interval that these stops cover. One that crosses an edge is split there."""
    begun = np.nan_to_num(slots.reduce(np.add, starts, durations))
    previous = slots.bounds(starts) - 1
    overhang = np.where(previous >= 0, np.maximum(starts[previous] + durations[previous] - slots.edges, 0), 0)
    shares: Array = np.clip((begun - np.diff(overhang)) / np.diff(slots.edges), 0, 1)
    return shares


def _rate(series: Series, slots: Slots, flow: Allocations) -> Curve:
    """Each amount is spread evenly over the time since the one before."""
    if len(flow) < 2 or np.isnan(flow.size).all():
        return []
    totals = np.cumsum(np.nan_to_num(flow.size), dtype=np.float64)
    edges = np.clip(slots.edges, flow.time[0], flow.time[-1])
    spans = np.diff(edges)
    is_unstated = (np.diff(slots.bounds(flow.time)) > 0) & np.isnan(slots.peaks(flow.time, flow.size))
    spans[is_unstated | (spans < np.diff(slots.edges) / 2)] = np.nan
    amounts = np.diff(np.interp(edges, flow.time, totals))
    return _curve(_outside_gaps(series, slots, amounts / spans / MIB))


def _outside_gaps(series: Series, slots: Slots, values: Array) -> Array:
    """An interval that is mostly missing from the log has no value, rather than a low one."""
    missing = np.zeros(len(values))
    for gap in series.run.gaps:
        if gap.end > gap.start:
            missing += np.diff(np.clip(slots.edges, gap.start, gap.end))
    return np.where(missing > np.diff(slots.edges) / 2, np.nan, values)
