"""The stretches of a run in which harm was done, and whether it keeps to a schedule."""

from typing import NamedTuple

import numpy as np

from advisor.derive.losses import Losses
from advisor.derive.statistics import midpoint
from advisor.model.clock import Clock
from advisor.model.intervals import merged
from advisor.model.report import Schedule
from advisor.model.table import Array

_MINUTE, _HOUR, _DAY = 60.0, 3600.0, 86_400.0
_PUNCTUAL = 0.05  # of the period
_PUNCTUAL_DAILY = 10 * _MINUTE
_MOSTLY = 0.8
_FEWEST_REPEATS = 4
_FEWEST_DAYS = 3


class Incident(NamedTuple):
    start: float
    end: float
    seconds: float  # lost in it


def incidents_of(losses: Losses, long_pause: float, bad_minute: float, calm: float) -> list[Incident]:
    """The worst first. An incident is failures, long stops and bad minutes with less than `calm` between them."""
    series = losses.series
    starts, ends, seconds = losses.stops(losses.seconds)
    if not series.is_timed or not len(starts):
        return []
    minutes = np.flatnonzero(np.diff(starts // _MINUTE, prepend=-np.inf))
    is_bad_minute = np.add.reduceat(seconds, minutes) > bad_minute * _MINUTE
    in_bad_minute = np.repeat(is_bad_minute, np.diff(minutes, append=len(starts)))
    is_harmful = losses.seconds >= long_pause
    is_harmful[: len(series.pauses)] |= series.is_failure & (not series.traits.relies_on_full_gc)
    harmful = losses.stops(losses.seconds * is_harmful)
    firsts, lasts = merged(
        np.append(starts[in_bad_minute], harmful.starts), np.append(ends[in_bad_minute], harmful.ends) + calm
    )
    ends = lasts - calm
    lost = np.append(0.0, np.cumsum(seconds))
    amounts = lost[np.searchsorted(starts, ends)] - lost[np.searchsorted(starts, firsts)]
    return [
        Incident(*each) for each in np.column_stack([firsts, ends, amounts])[np.argsort(-amounts)].tolist()
    ]


def schedule_of(times: Array, clock: Clock) -> Schedule | None:
    """Of events in order of time. Those that follow each other closely count as one occasion."""
    days = _occasions(times, 2 * _HOUR)
    gaps = np.diff(days)
    whole_days = np.maximum(np.round(gaps / _DAY), 1)
    if len(days) >= _FEWEST_DAYS and (np.abs(gaps - whole_days * _DAY) < _PUNCTUAL_DAILY).mean() >= _MOSTLY:
        walls = filter(None, map(clock.wall, days.tolist()))
        hours = sorted(f"{wall:%H:%M}" for wall in walls)
        if midpoint(whole_days) == 1:
            return Schedule(period_s=_DAY, time_of_day=hours[len(hours) // 2] if hours else None)
    gaps = np.diff(_occasions(times, _MINUTE / 2))
    if len(gaps) < _FEWEST_REPEATS - 1:
        return None
    period = midpoint(gaps)
    is_regular = (np.abs(gaps - period) < _PUNCTUAL * period).mean() >= _MOSTLY
    return Schedule(period_s=round(period)) if is_regular else None


def _occasions(times: Array, apart: float) -> Array:
    firsts: Array = times[np.diff(times, prepend=-np.inf) > apart]
    return firsts
