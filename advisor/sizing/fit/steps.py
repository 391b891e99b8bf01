"""Cuts a log's collections into a bounded number of steps."""

import numpy as np

from advisor.derive.series import EXPLICIT_CAUSES, METADATA_CAUSES
from advisor.derive.statistics import RECENT
from advisor.model.table import Array, is_among
from advisor.sizing.workload import CannotForecastError, Cause, Request, Step

MOST_STEPS = 32
FEWEST_COLLECTIONS = 3
_MOST_REQUESTS = 48
_SLIVER = 0.02  # of the collections
_LEAST_TIMED, _FASTEST = 0.01, 50  # seconds, and times the usual rate
_MOST_BLOCKS = 1 << 16


class Steps:
    """Half of the cuts share out the allocation and half the time lost, so a short incident has steps of its own."""

    def __init__(self, clock: Array, lost: Array) -> None:
        """For each collection: the bytes allocated until then, and the seconds that it cost."""
        if len(clock) < FEWEST_COLLECTIONS or not clock[-1] > 0:
            raise CannotForecastError(
                f"The log states the sizes of fewer than {FEWEST_COLLECTIONS} collections."
            )
        lasts = np.arange(min(len(clock), MOST_STEPS))
        if len(clock) > MOST_STEPS:
            shares = np.linspace(0, 1, MOST_STEPS // 2 + 1)[1:]
            by_size, by_time = np.searchsorted(clock, shares * clock[-1]), _reaching(shares, lost)
            # Under a long, even load the two kinds of cut all but meet, and the slivers between them only cost time.
            is_sliver = (abs(by_time - by_size) < _SLIVER * len(clock)) & (len(clock) > RECENT)
            lasts = np.concatenate([by_size, by_time[~is_sliver]])
        # A step ends with the last of the collections between which nothing was allocated.
        self.ends = np.array(sorted(set(clock[lasts].tolist()) - {0}))
        self.lasts = np.searchsorted(clock, self.ends, "right") - 1
        self.firsts = np.concatenate([[0], self.lasts[:-1] + 1])
        self.starts = np.concatenate([[0], self.ends[:-1]])
        self.sizes = self.ends - self.starts

    def sum(self, values: Array, chosen: Array | None = None) -> Array:
        """In the type of the values, since NumPy would convert them all at once."""
        values = values if chosen is None or chosen.all() else np.where(chosen, values, 0)
        return np.add.reduceat(values, self.firsts).astype(float)

    def count(self, chosen: Array) -> Array:
        bounds = zip(self.firsts.tolist(), self.lasts.tolist(), strict=True)
        return np.array([np.count_nonzero(chosen[first : last + 1]) for first, last in bounds])

    def ratio(self, parts: Array, wholes: Array | None, chosen: Array | None, otherwise: float) -> Array:
        """Over the chosen collections of each step, or the mean without `wholes`. A step that has none takes after
        its neighbours.
        """
        chosen = ~np.isnan(parts) if chosen is None else chosen & ~np.isnan(parts)
        whole = self.count(chosen) if wholes is None else self.sum(wholes, chosen)
        is_known = whole > 0
        if not is_known.any():
            return np.full(len(whole), otherwise)
        ratios = self.sum(parts, chosen)[is_known] / whole[is_known]
        filled: Array = np.interp(self.ends, self.ends[is_known], ratios)
        return filled

    def table(self, **columns: Array) -> list[Step]:
        rows = np.column_stack([self.starts, self.ends, *columns.values()]).tolist()
        return [Step(start, end, **dict(zip(columns, values, strict=True))) for start, end, *values in rows]

    def rates(self, running: Array) -> Array:
        """`running` is the time that the application had run at the end of each step."""
        seconds = np.diff(running, prepend=0)
        # Stamps are too coarse for collections that follow each other at once, so no step is far above the usual
        # rate. That is a mean over the bytes, which idle hours do not lower.
        usual = np.average(
            self.sizes / np.maximum(seconds, _LEAST_TIMED), weights=self.sizes * (seconds > _LEAST_TIMED) + 1
        )
        usual = max(usual, self.ends[-1] / (running[-1] + 1e-6))
        rates: Array = self.sizes / np.maximum(seconds, self.sizes / (_FASTEST * usual) + 1e-6)
        return rates


def _reaching(shares: Array, values: Array) -> Array:
    """The places at which the running sum reaches these shares of the whole. Many values are taken in blocks."""
    block = len(values) // _MOST_BLOCKS + 1
    sums = np.cumsum(np.add.reduceat(values, np.arange(0, len(values), block)), dtype=float)
    places: Array = np.minimum((np.searchsorted(sums, shares * sums[-1]) + 1) * block, len(values)) - 1
    return places


def requests_of(
    clock: Array, seconds: Array, causes: Array, is_full: Array, starts_cycle: Array
) -> list[Request]:
    """Each array has an entry for each requested collection."""
    names: tuple[Cause, ...] = ("other", "explicit", "metaspace")
    is_explicit = is_among(causes, EXPLICIT_CAUSES) | (causes == 0)
    kinds = (is_explicit + 2 * is_among(causes, METADATA_CAUSES)) * 4 + is_full * 2 + starts_cycle
    requests = []
    for kind in set(kinds.tolist()):
        rows = np.flatnonzero(kinds == kind)
        for group in np.array_split(rows, min(len(rows), -(-_MOST_REQUESTS * len(rows) // len(kinds)))):
            at, each = float(clock[group[len(group) // 2]]), float(seconds[group].sum()) / len(group)
            requests.append(Request(at, len(group), each, names[kind // 4], bool(kind & 2), bool(kind & 1)))
    return sorted(requests)
