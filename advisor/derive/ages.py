"""How many of the survivors of each age survive once more."""

import numpy as np

from advisor.derive.series import Series
from advisor.model.events import Ages, Kind
from advisor.model.table import Array

OLDEST_AGE = 16
_SLOTS = OLDEST_AGE + 2  # for the ages of one collection


def surviving_shares(series: Series, ages: Ages) -> Array:
    """For each age from 1, followed from one young collection to the next. NaN where none could be followed.

    A table leaves out an age that holds nothing. Those objects died only if the threshold did not promote them.
    """
    ages = ages.take((ages.age >= 1) & (ages.age <= OLDEST_AGE) & (ages.pause >= 0))
    if not len(ages):
        return np.full(OLDEST_AGE, np.nan)
    collections = np.flatnonzero(series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.FULL))
    age, place = ages.age.astype(np.int64), np.searchsorted(collections, ages.pause)
    keys, wanted = place * _SLOTS + age, (place + 1) * _SLOTS + age + 1
    later = np.searchsorted(keys, wanted)
    is_listed = np.append(keys, -1)[later] == wanted
    is_followed = is_listed | (_next_thresholds(series, collections, ages)[place] > age)
    after = np.where(is_listed, np.minimum(np.append(ages.size, 0)[later], ages.size), 0)
    wholes, parts = (
        np.bincount(age, sizes * is_followed, OLDEST_AGE + 1)[1:] for sizes in (ages.size, after)
    )
    shares: Array = np.divide(parts, wholes, out=np.full(OLDEST_AGE, np.nan), where=wholes > 0)
    return shares


def _next_thresholds(series: Series, collections: Array, ages: Ages) -> Array:
    """For each collection, the threshold by which the next one promoted. NaN unless that one's table is at hand."""
    stated, by_pause = series.run.tenuring, np.full(len(series.pauses) + 1, np.nan)
    by_pause[stated.pause] = stated.threshold  # the last entry takes those of no pause
    own = np.append(by_pause[collections], [np.nan] * 2)
    # From JDK 9, G1 states the threshold that a collection uses. The others state that of the next.
    is_current = series.traits.has_young_regions and series.run.jdk.low > 8
    has_table = series.is_evacuation[collections] & (collections <= ages.pause[-1])
    is_at_hand = np.append(has_table, [False] * 2)[1:] & ~np.isnan(own[1:])
    return np.where(is_at_hand, own[1:] if is_current else own[:-1], np.nan)
