"""What each collector's module derives."""

from typing import Self

import numpy as np

from advisor.model.table import Array, Number, Order, Row, Seconds, Table, Truth, count_of


class Cycles(Table):
    """Concurrent cycles that start with a pause."""

    first_pause: Row
    end: Seconds  # unknown if it never finished
    overtaken_by: Row  # the Full GC that came first
    is_own: Truth  # the heap's filling brought it about, and it was not called off


class LiveSamples(Table):
    time: Seconds
    order: Order
    size: Number
    is_exact: Truth  # else an upper bound
    is_asked: Truth  # by the application, a tool or metaspace
    floating: Number  # the part of a bound that was promoted after its marking began, and so may be dead

    def take(self, rows: Array | slice) -> Self:
        """Samples are never changed, so a mask of one stretch, the usual case, needs no copy."""
        if isinstance(rows, np.ndarray) and rows.dtype == bool and rows.any():
            stretch = slice(first := int(rows.argmax()), first + count_of(rows))
            rows = stretch if rows[stretch].all() else rows
        return super().take(rows)


class Allocations(Table):
    time: Seconds
    size: Number  # since the time before


def in_time_order(*parts: LiveSamples) -> LiveSamples:
    filled = [part for part in parts if part]
    samples = filled[0] if len(filled) == 1 else LiveSamples.joined(*parts)
    samples = samples.take(~np.isnan(samples.size))
    return samples if (samples.time[1:] >= samples.time[:-1]).all() else samples.sorted_by(samples.time)


def lowest_of_each(groups: Array, sizes: Array) -> Array:
    """For each of the ascending groups but -1, the first row of its least stated size."""
    starts = np.flatnonzero(np.diff(groups, prepend=np.int32(-1)))
    if not len(starts):
        return starts
    least = np.repeat(np.fmin.reduceat(sizes, starts), np.diff(starts, append=len(groups)))
    rows = starts[0] + np.flatnonzero(sizes[starts[0] :] == least)
    firsts: Array = rows[np.diff(groups[rows], prepend=-1) != 0]
    return firsts
