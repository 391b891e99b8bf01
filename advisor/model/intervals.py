"""Stretches of time."""

import numpy as np

from advisor.model.table import Array


def merged(starts: Array, ends: Array) -> tuple[Array, Array]:
    """The same time as intervals that are in order and do not touch."""
    if not len(starts):
        return starts, ends
    if (starts[1:] < starts[:-1]).any():
        order = np.argsort(starts, kind="stable")
        starts, ends = starts[order], ends[order]
    reach = np.maximum.accumulate(ends)
    is_break = starts[1:] > reach[:-1]
    return starts[np.concatenate([[True], is_break])], reach[np.concatenate([is_break, [True]])]


def covered(starts: Array, ends: Array) -> float:
    starts, ends = merged(starts, ends)
    return float((ends - starts).sum())


def busiest(times: Array, weights: Array, seconds: float) -> tuple[float, Array]:
    """The greatest sum of weights within so many seconds, and its rows."""
    if not len(times):
        return 0.0, np.zeros(0, int)
    stride = max(len(times) // 100_000, 1)  # windows need not start at every one of a million pauses
    firsts = np.arange(0, len(times), stride)
    lasts = np.maximum(np.searchsorted(times, times[firsts] + seconds), firsts + 1)
    sums = np.cumsum(weights)
    within = sums[lasts - 1] - sums[firsts] + weights[firsts]
    best = int(np.argmax(within))
    return float(within[best]), np.arange(firsts[best], lasts[best])


def fullest_share(starts: Array, durations: Array, seconds: float) -> float:
    """The greatest share of any stretch of so many seconds that these intervals cover. They are in order."""
    if not len(starts):
        return 0.0
    firsts = np.arange(0, len(starts), max(len(starts) // 100_000, 1))
    ends = starts[firsts] + seconds
    lasts = np.maximum(np.searchsorted(starts, ends) - 1, firsts)
    sums = np.cumsum(durations, dtype=float)
    overhang = np.maximum(starts[lasts] + durations[lasts] - ends, 0)
    return min(float((sums[lasts] - sums[firsts] + durations[firsts] - overhang).max()) / seconds, 1)
