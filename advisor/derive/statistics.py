"""Statistics that pass over unknown values, and are unknown when nothing is left."""

import math

import numpy as np

from advisor.model.table import Array

UNKNOWN = math.nan
RECENT = 4096  # pauses that suffice for a typical value


def ratio(part: float, whole: float) -> float:
    return float(part) / float(whole) if whole > 0 else UNKNOWN


def known(values: Array) -> Array:
    is_unknown = np.isnan(values)
    return values[~is_unknown] if is_unknown.any() else values


def total(values: Array) -> float:
    stated = ~np.isnan(values)
    return float(values.sum(where=stated, dtype=np.float64)) if stated.any() else UNKNOWN


def quantile(values: Array, share: float, at_least: int = 1) -> float:
    """By nearest rank, so the result is a value that occurred."""
    values = known(values)
    if len(values) < at_least:
        return UNKNOWN
    rank = max(math.ceil(share * len(values) - 1e-9) - 1, 0)
    return float(np.partition(values, rank)[rank])


def median(values: Array, at_least: int = 1) -> float:
    return quantile(values, 0.5, at_least)


def midpoint(values: Array) -> float:
    """As `np.median`, which is slow on a few values and imports NumPy's masked arrays."""
    if not len(values):
        return UNKNOWN
    middle = [(len(values) - 1) // 2, len(values) // 2]
    low, high = np.partition(values, middle)[middle]
    return float((low + high) / 2)


def peak(values: Array) -> float:
    return float(np.fmax.reduce(values)) if len(values) else UNKNOWN


def first_known(*values: float) -> float:
    return next((value for value in values if not math.isnan(value)), UNKNOWN)


def rate(amounts: Array, seconds: Array) -> float:
    """Over the entries where both are known."""
    both = ~(np.isnan(amounts) | np.isnan(seconds))
    return ratio(amounts.sum(where=both, dtype=np.float64), seconds.sum(where=both, dtype=np.float64))
