"""The methods behind a rise in allocation, where both sides have recordings."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from advisor.compare.metrics import ALLOCATION
from advisor.compare.pool import Pool
from advisor.model.comparison import Change, GrownMethod
from advisor.model.units import Unit, show

_MOST = 5
_LEAST_SHARE = 0.1  # of the rise
_LEAST_ERRORS = 3  # standard errors of the sampling


class _Side(NamedTuple):
    total: float
    shares: dict[str, float]
    samples: int

    def amount(self, method: str) -> float:
        return self.total * self.shares.get(method, 0)

    def error(self, method: str) -> float:
        """A method that was never sampled might have been once."""
        share = max(self.shares.get(method, 0), 1 / self.samples)
        return self.total * math.sqrt(share * (1 - share) / self.samples)


def grown_methods(baseline: Pool, candidate: Pool, changes: Sequence[Change]) -> list[GrownMethod]:
    is_worse = any(change.metric == ALLOCATION.id and change.verdict == "worse" for change in changes)
    before, after = _side(baseline), _side(candidate)
    if not (is_worse and before and after):
        return []
    rises = {method: max(after.amount(method) - before.amount(method), 0) for method in after.shares}
    unit, whole = Unit.SIZE if baseline.per_work else Unit.RATE, sum(rises.values())
    return [
        GrownMethod(
            frame=method,
            baseline=show(before.amount(method), unit) if method in before.shares else "next to nothing",
            candidate=show(after.amount(method), unit),
            share=round(rise / whole, 3),
        )
        for method, rise in sorted(rises.items(), key=lambda each: -each[1])[:_MOST]
        if rise
        > max(_LEAST_SHARE * whole, _LEAST_ERRORS * math.hypot(before.error(method), after.error(method)))
    ]


def _side(pool: Pool) -> _Side | None:
    """The samples give the shares, and the collections the total, which they state exactly."""
    recorded, total = [each for each in pool.profiles if each.method_samples > 0], pool.estimate(ALLOCATION)
    if not (recorded and total):
        return None
    shares: dict[str, float] = defaultdict(float)
    for profile in recorded:
        for method, share in profile.methods.items():
            shares[method] += min(max(share, 0), 1) / len(recorded)
    return _Side(total.value, dict(shares), sum(profile.method_samples for profile in recorded))
