"""The first touch of the heap's pages. It is paid once, so it weighs on a short run in a large heap."""

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import ratio, total
from advisor.model.table import Array
from advisor.model.units import MIB

_USUAL = (100 * MIB, 0.05)  # so many bytes take so many seconds
_GROWTH = 0.5  # a host has the first pages at hand, and must fetch the later ones
_MOST = 4.0  # times the usual; more time in the kernel has another cause
_LEAST_KERNEL = 0.025  # seconds; its clock ticks in hundredths
_MOST_SHARE = 0.8  # of a pause


def touch_time(size: float, footprint: float) -> float:
    return float(_USUAL[1] * size / _USUAL[0] * (footprint / _USUAL[0]) ** _GROWTH)


def touch_shares(derived: Generational) -> Array:
    """The share of each pause that went into it: the time in the kernel, while pauses leave more than ever before."""
    pauses = derived.pauses
    shares = np.zeros(len(pauses), np.float32)
    if not derived.run.from_start or derived.series.traits.is_concurrent:
        return shares
    most_left = np.fmax.accumulate(pauses.after)
    rows = np.flatnonzero(np.diff(most_left, prepend=most_left[:1] * 0) > 0)
    kernel, seconds = pauses.sys[rows], total(pauses.duration[rows])
    if not total(kernel) >= _LEAST_KERNEL:
        return shares
    share = ratio(total(kernel), total(kernel + pauses.user[rows]))
    most = ratio(_MOST * touch_time(float(most_left[-1]), float(np.nanmax(pauses.before))), seconds)
    shares[rows] = np.nan_to_num(min(share, most, _MOST_SHARE))
    return shares
