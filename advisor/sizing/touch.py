"""The first touch of the heap's pages. It is paid once, so it weighs on a short run in a large heap."""

from typing import NamedTuple

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import peak, ratio, total
from advisor.model.table import Array, is_stated
from advisor.model.units import MIB

_USUAL = (100 * MIB, 0.05)  # so many bytes take so many seconds
_GROWTH = 0.5  # a host has the first pages at hand, and must fetch the later ones
_MOST = 4.0  # times the usual; more time in the kernel has another cause
_LEAST_KERNEL = 0.025  # seconds; its clock ticks in hundredths
_MOST_SHARE = 0.8  # of a pause


def touch_time(size: float, footprint: float) -> float:
    return float(_USUAL[1] * size / _USUAL[0] * (footprint / _USUAL[0]) ** _GROWTH)


class Touches(NamedTuple):
    rows: Array  # of the pauses
    seconds: Array  # of each, that went into it


def first_touches(derived: Generational) -> Touches:
    """The time in the kernel, while pauses leave more than ever before."""
    pauses, none = derived.pauses, Touches(np.zeros(0, int), np.zeros(0))
    if not (derived.run.from_start and is_stated(pauses.sys)) or derived.series.traits.is_concurrent:
        return none
    most_left = np.fmax.accumulate(pauses.after)
    rows = np.flatnonzero(np.diff(most_left, prepend=most_left[:1] * 0) > 0)
    kernel, seconds = pauses.sys[rows], pauses.duration[rows]
    if not total(kernel) >= _LEAST_KERNEL:
        return none
    share = ratio(total(kernel), total(kernel + pauses.user[rows]))
    most = ratio(_MOST * touch_time(float(most_left[-1]), peak(pauses.before)), total(seconds))
    return Touches(rows, seconds * np.nan_to_num(min(share, most, _MOST_SHARE)))
