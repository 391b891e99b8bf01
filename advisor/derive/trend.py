"""Whether a series keeps rising or levels off."""

from typing import NamedTuple

import numpy as np

from advisor.derive.statistics import UNKNOWN, midpoint, ratio
from advisor.model.table import Array

FEWEST_SAMPLES = 5
_STAGES = 9
_DAY = 86_400.0
_LEAST_STEP = 0.2  # of the mean rise; a smaller step is noise
_LEVEL = 0.03  # of the growth
_GOOD_WHILE = 0.2  # of the span


class Trend(NamedTuple):
    growth: float = UNKNOWN
    slope: float = UNKNOWN  # for each unit of x
    persistence: float = UNKNOWN  # the slope of the last third over that of the whole
    steadiness: float = UNKNOWN  # the share of steps, from one stage to the next, that go up in earnest
    span: float = UNKNOWN
    base: float = UNKNOWN  # the value at the start of that span


def trend_of(x: Array, y: Array) -> Trend:
    """Over three days or more, the daily rhythm is averaged out if it hides a rise."""
    plain = _staged(x, y)
    if not plain.span >= 3 * _DAY:
        return plain
    area = np.append(0, np.cumsum(np.diff(x) * y[:-1]))
    ends = np.linspace(x[0] + _DAY, x[-1], 4 * _STAGES)
    daily = _staged(ends, (np.interp(ends, x, area) - np.interp(ends - _DAY, x, area)) / _DAY)
    if daily.steadiness <= plain.steadiness:
        return plain
    return daily._replace(growth=daily.slope * plain.span, span=plain.span, base=plain.base)


def rise_of(x: Array, y: Array) -> Trend:
    """With the slope and span of the rise alone, where the series lay still for a good while before or after it."""
    whole = trend_of(x, y)
    if not whole.growth > 0:
        return whole
    first, end = _level_samples(x, y, whole), len(x) - _level_samples(x[::-1], y[::-1], whole)
    rise = trend_of(x[first:end], y[first:end]) if end - first < len(x) else whole
    return whole._replace(slope=rise.slope, span=rise.span) if rise.growth > 0 else whole


def _level_samples(x: Array, y: Array, whole: Trend) -> int:
    """How many at the start can be left out."""
    last = max(int(np.argmax(np.abs(y - y[0]) > _LEVEL * whole.growth)) - 1, 0)
    return last if abs(x[last] - x[0]) > _GOOD_WHILE * whole.span else 0


def _staged(x: Array, y: Array) -> Trend:
    """Measured on each stage's lower quartile, which garbage that a cycle missed does not lift."""
    if len(x) < FEWEST_SAMPLES or not x[-1] > x[0]:
        return Trend()
    edges = np.searchsorted(x, np.linspace(x[0], x[-1], _STAGES + 1)[1:-1])
    floors = [
        rows[np.argsort(y[rows], kind="stable")[(len(rows) - 1) // 4]]
        for rows in np.split(np.arange(len(x)), edges)
        if len(rows)
    ]
    if len(floors) < 4:
        return Trend()
    xs, ys = x[floors].astype(float), y[floors].astype(float)
    slope = _slope(xs, ys)
    late = min(int(np.searchsorted(xs, x[0] + (x[-1] - x[0]) * 0.6)), len(xs) - 2)
    # A curve that flattens has a line that overshoots it.
    growth = min(slope * (xs[-1] - xs[0]), float(np.ptp(y)))
    return Trend(
        growth=growth,
        slope=growth / (xs[-1] - xs[0]),
        persistence=ratio(_slope(xs[late:], ys[late:]), slope) if slope > 0 else 0.0,
        steadiness=float((np.diff(ys) > _LEAST_STEP * abs(slope) * np.diff(xs)).mean()),
        span=float(x[-1] - x[0]),
        base=float(y[0]),
    )


def _slope(x: Array, y: Array) -> float:
    """The median over all pairs, so that one step does not pass for a rise."""
    first, second = np.triu_indices(len(x), 1)
    return midpoint((y[second] - y[first]) / np.maximum(x[second] - x[first], 1e-9))
