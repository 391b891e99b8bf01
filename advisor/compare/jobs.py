"""Tell a fixed amount of work at another pace from a test of another length, as far as logs alone can."""

import math
from statistics import fmean

from advisor.compare.metrics import ALLOCATION
from advisor.compare.pool import Pool

_LIKE_TOTAL = 0.08
_SAME_TOTAL = 0.02
_LONGER_TEST = 1.8  # times the total
_HELD_PACE = 0.05  # as a load generator holds it
_SAME_PACE = 1 - 1 / (1 + ALLOCATION.least_change)


def may_be_same_job(baseline: Pool, candidate: Pool) -> bool:
    """Logs that were rotated or tailed to one size hold the same total whatever the application did."""
    old, new = _rate(baseline), _rate(candidate)
    if not (old and new and all(each.from_start for each in baseline.profiles + candidate.profiles)):
        return False
    times = (baseline.allocated / old, candidate.allocated / new)
    is_same_pace = any(math.isclose(*pair, rel_tol=_SAME_PACE) for pair in ((old, new), times))
    return _totals_agree(baseline, candidate, _LIKE_TOTAL) and not is_same_pace


def doubt_of_same_job(baseline: Pool, candidate: Pool) -> str | None:
    """Why a candidate that may be the same job may as well be one that allocates more."""
    is_faster = _rate(candidate) > _rate(baseline)
    if is_faster and not all(each.to_exit for each in candidate.profiles):
        return "its log does not show that the JVM ran to its end"
    has_risen = is_faster or candidate.allocated > baseline.allocated
    if has_risen and not _totals_agree(baseline, candidate, _SAME_TOTAL):
        return f"the totals differ by {abs(candidate.allocated / baseline.allocated - 1):.0%}"
    return None


def may_be_larger_job(baseline: Pool, candidate: Pool) -> bool:
    """A job that allocates more takes longer, which hides it from a rate. A longer test would keep its pace."""
    old, new = _rate(baseline), _rate(candidate)
    if not (old and new and baseline.allocated):
        return False
    are_whole = all(each.from_start and each.to_exit for each in baseline.profiles + candidate.profiles)
    has_grown = 1 + ALLOCATION.least_change < candidate.allocated / baseline.allocated < _LONGER_TEST
    return are_whole and has_grown and not math.isclose(old, new, rel_tol=_HELD_PACE)


def _rate(pool: Pool) -> float:
    return fmean([figure.value for figure in pool.figures(ALLOCATION)] or [0.0])


def _totals_agree(baseline: Pool, candidate: Pool, tolerance: float) -> bool:
    # What was allocated after the last collection is in no log.
    unseen = 1 / min(figure.samples for pool in (baseline, candidate) for figure in pool.figures(ALLOCATION))
    return math.isclose(baseline.allocated, candidate.allocated, rel_tol=tolerance + min(unseen, _LIKE_TOTAL))
