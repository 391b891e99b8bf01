"""Every second that the application lost, in pauses or beside them."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from advisor.derive.series import Series
from advisor.derive.statistics import UNKNOWN, ratio
from advisor.model.events import Waits
from advisor.model.intervals import fullest_share
from advisor.model.table import Array, count_of

_MINUTE = 60.0
_FRINGE = 0.025  # of a claim's seconds, at each end
_MOST_STOPS = 1 << 16


class Loss(IntEnum):
    PAUSE = 0
    STALL = 1  # any thread waits for memory
    PACING = 2
    SYNC = 3  # the wait for threads to reach a safepoint
    OPERATION = 4  # a safepoint that holds no collection
    OVERRUN = 5  # a pause's real time beyond its stated duration
    REST = 6  # what else a safepoint took beside its pause


class Harm(NamedTuple):
    """The names that rules/scale.yaml tests."""

    seconds: float = 0
    longest: float = 0
    events: float = 0
    share: float = 0
    busy_share: float = 0
    worst_minute: float = 0
    elapsed: float = UNKNOWN


class Stops(NamedTuple):
    """Those of a claim, in order of time."""

    starts: Array
    ends: Array
    seconds: Array  # that it claims of each


class Losses:
    """The first rows are the run's pauses. A claim is an array of seconds, with one entry for each row."""

    def __init__(self, series: Series, others: Mapping[Loss, Waits]) -> None:
        self.series = series
        times, seconds = [series.time], [series.pauses.duration]
        self._rows = {Loss.PAUSE: slice(0, len(series.pauses))}
        for kind, waits in others.items():
            first = sum(map(len, times))
            lost = waits.take(waits.duration > 0)
            times.append(series.time_of(lost) - (lost.duration if series.is_timed else 0))
            seconds.append(lost.duration)
            self._rows[kind] = slice(first, first + len(lost))
        self._are_pauses = not any(map(len, times[1:]))
        self.time: Array = times[0] if self._are_pauses else np.concatenate(times)
        self.seconds: Array = np.concatenate(seconds, dtype=np.float32, casting="same_kind")

    def total(self, *kinds: Loss) -> float:
        return sum(float(self.seconds[self._rows[kind]].sum(dtype=float)) for kind in kinds)

    def nothing(self) -> Array:
        return np.zeros(len(self.seconds), np.float32)

    def claim_on(self, kind: Loss) -> Array:
        claim = self.nothing()
        claim[self._rows[kind]] = self.seconds[self._rows[kind]]
        return claim

    def of(self, kind: Loss) -> tuple[Array, Array]:
        """When each loss of one kind began, and its seconds."""
        return self.time[self._rows[kind]], self.seconds[self._rows[kind]]

    def within(self, start: float, end: float) -> Array:
        inside: Array = (self.time >= start) & (self.time <= end)
        return inside

    def _rows_of(self, claim: Array) -> Array:
        """In order of time."""
        rows: Array = np.arange(len(claim), dtype=np.int32)[claim != 0]
        return rows if self._are_pauses else rows[np.argsort(self.time[rows], kind="stable")]

    def stops(self, claim: Array) -> Stops:
        """Of a million, a few in a row stand as one. No sum changes by that, and no time by more than those few."""
        rows = self._rows_of(claim)
        if not len(rows):
            return Stops(*np.zeros((3, 0)))
        firsts = np.arange(0, len(rows), len(rows) // _MOST_STOPS + 1)
        lasts = rows[np.append(firsts[1:], len(rows)) - 1]
        seconds = np.add.reduceat(claim[rows], firsts).astype(float)
        return Stops(self.time[rows[firsts]], self.time[lasts] + self.seconds[lasts], seconds)

    def harm(self, claim: Array) -> Harm:
        starts, _, seconds = self.stops(claim)
        if not len(starts):
            return Harm()
        # A lone pause in a log that starts with it is no share of anything.
        has_span = len(self.seconds) > 1 or self.series.run.from_start
        elapsed = (has_span and self.series.elapsed) or UNKNOWN
        worst = fullest_share(starts, seconds, _MINUTE) if self.series.is_timed else UNKNOWN
        return Harm(
            seconds=float(seconds.sum()),
            longest=float(claim.max()),
            events=count_of(claim),
            share=ratio(seconds.sum(), elapsed),
            busy_share=ratio(seconds.sum(), self.series.busy if has_span else UNKNOWN),
            worst_minute=worst,
            elapsed=elapsed,
        )

    def span(self, claim: Array) -> tuple[float, float]:
        """When the harm was done. A few cheap events far from the rest do not stretch it."""
        starts, ends, seconds = self.stops(claim)
        ends, lost = np.maximum.accumulate(ends), np.cumsum(seconds)
        first, last = np.searchsorted(lost, [_FRINGE * lost[-1], (1 - _FRINGE) * lost[-1]])
        if ends[last] - starts[first] > (ends[-1] - starts[0]) / 2:
            first, last = 0, -1
        return float(starts[first]), float(ends[last])
