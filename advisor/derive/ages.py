"""How many of the survivors of each age survive once more."""

import numpy as np

from advisor.model.events import Ages
from advisor.model.table import Array

OLDEST_AGE = 16


def surviving_shares(ages: Ages) -> Array:
    """For each age from 1, followed from one table to the next. NaN where no table shows the age after it.

    Objects that the threshold promotes leave the table alive, so a missing age says nothing.
    """
    ages = ages.take((ages.age >= 1) & (ages.age <= OLDEST_AGE))
    age = ages.age.astype(np.int64)
    table = np.cumsum(np.diff(age, prepend=OLDEST_AGE) <= 0)
    keys = table * (OLDEST_AGE + 1) + age
    later = np.searchsorted(keys, keys + OLDEST_AGE + 2)
    rows = np.flatnonzero(np.append(keys, -1)[later] == keys + OLDEST_AGE + 2)
    before, after = ages.size[rows], np.minimum(ages.size[later[rows]], ages.size[rows])
    wholes, parts = (np.bincount(age[rows], sizes, OLDEST_AGE + 1)[1:] for sizes in (before, after))
    shares: Array = np.divide(parts, wholes, out=np.full(OLDEST_AGE, np.nan), where=wholes > 0)
    return shares
