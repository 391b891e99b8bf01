"""When a finding's harm was done, as one would tell it: the stretch that holds most, and the longest stop."""

import numpy as np

from advisor.derive.losses import Losses
from advisor.model.report import Timing
from advisor.model.table import Array

_DENSER = 2  # times the mean density of the harm, for a stretch to stand out
_MOST = 2 / 3
_ROUNDING = 0.02  # seconds, of a pause's real time


def timing_of(losses: Losses, claim: Array, own_claim: Array) -> Timing | None:
    """Its longest stop may be one of its own that another cause is charged with."""
    starts, ends, seconds = losses.stops(claim)
    if not losses.series.is_timed or not len(starts):
        return None
    shares, longest = seconds / seconds.sum(), np.maximum(claim, own_claim).argmax()
    own = _densest(starts, ends, shares)
    if shares[own].sum() < _MOST:
        own = slice(0, len(starts))
    start, end = float(starts[own][0]), float(ends[own].max())
    lost = float(losses.seconds.sum(where=(losses.time >= start) & (losses.time < end), dtype=float))
    is_inside = (starts >= start - _ROUNDING) & (starts <= end)
    return Timing(
        start=round(start, 3),
        end=round(end, 3),
        share=1.0 if is_inside.all() else min(round(float(shares.sum(where=is_inside)), 3), 0.999),
        lost_ms=round(min(lost, end - start) * 1000, 3),
        longest_at=round(float(losses.time[longest]), 3),
        longest_ms=round(float(losses.seconds[longest]) * 1000, 3),
    )


def _densest(starts: Array, ends: Array, shares: Array) -> slice:
    """The stops whose share of the harm most exceeds their share of the time."""
    price = _DENSER / max(ends.max() - starts[0], 1e-9)
    # That excess from the first stop on: up to the start of each, and up to its end.
    so_far = np.cumsum(shares)
    before, after = so_far - shares - price * (starts - starts[0]), so_far - price * (ends - starts[0])
    last = int(np.argmax(after - np.minimum.accumulate(before)))
    return slice(int(np.argmin(before[: last + 1])), last + 1)
