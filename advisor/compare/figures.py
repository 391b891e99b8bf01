"""Judge each measured figure by the size of its change and by its spread."""

import math
from collections.abc import Collection, Iterator

from advisor.compare.metrics import AFTER_CYCLE, ALLOCATION, LIVE_SET, PAUSES, PROMOTION, STOPPED, Metric
from advisor.compare.pool import Estimate, Pool
from advisor.compare.wording import relative_change
from advisor.model.collectors import TRAITS
from advisor.model.comparison import Change, Direction
from advisor.model.units import Unit, show

REPEATS = 3  # the runs on each side that show how much the machine varies
_STANDARD_ERRORS = 2.5
_TIMING_STANDARD_ERRORS = 3.0
_REPEATED_STANDARD_ERRORS = 5.0  # so few runs say little of their own spread
_LEAST_PROMOTED_SHARE = 0.005  # of allocation; less is the rounding of the log's sizes
_LENGTH_SLACK = 1.2
_LEAST_CPU_SHARE = 1 / 3  # of the time stopped that was gained or lost; the rest may be waiting
_SCHEDULING_DELAY = 0.1  # seconds that a busy machine adds to a pause by making its threads wait
_PER = {"work": " per unit of work", "job": " in all"}
_UNCONFIRMED = "a busy machine can do this, and neither CPU time nor the heap confirms it"


def heap_changes(baseline: Pool, candidate: Pool) -> Iterator[Change]:
    for metric in (ALLOCATION, PROMOTION, _live_set_view(baseline, candidate)):
        if baseline.states(metric) or candidate.states(metric):
            yield _change(metric, baseline, candidate)


def timing_changes(baseline: Pool, candidate: Pool, heap: Collection[Direction]) -> Iterator[Change]:
    """Identical builds on a shared machine differ severalfold in pause times, so a change needs support."""
    for metric in (*PAUSES, STOPPED):
        if baseline.estimate(metric) or candidate.estimate(metric):
            change = _change(metric, baseline, candidate)
            if change.verdict in ("worse", "better"):
                if support := _support(metric, change.verdict, baseline, candidate, heap):
                    change.reason += f"; {support}"
                else:
                    change.verdict = "within noise"
                    change.reason = _UNCONFIRMED
            yield change


def _support(
    metric: Metric, verdict: Direction, baseline: Pool, candidate: Pool, heap: Collection[Direction]
) -> str | None:
    estimates, cpu = _estimates(metric, baseline, candidate), metric.cpu
    low, high = sorted(estimate.value for estimate in estimates)
    if cpu and _change(cpu, baseline, candidate).verdict == verdict:
        before, after = _estimates(cpu, baseline, candidate)
        if metric is not STOPPED or abs(after.value - before.value) >= _LEAST_CPU_SHARE * (high - low):
            return "CPU time agrees"
    if verdict in heap:
        return "the heap's figures agree"
    if high < 2 * low:
        return None
    noise = _REPEATED_STANDARD_ERRORS * math.hypot(*(estimate.error for estimate in estimates))
    if min(estimate.runs for estimate in estimates) >= REPEATS and high - low > noise:
        return "repeated runs agree"
    return "more than a busy machine adds" if metric in PAUSES and high - low > _SCHEDULING_DELAY else None


def _estimates(metric: Metric, *pools: Pool) -> list[Estimate]:
    return [estimate for pool in pools if (estimate := pool.estimate(metric))]


def _live_set_view(baseline: Pool, candidate: Pool) -> Metric:
    shared = (view for view in LIVE_SET if baseline.estimate(view) and candidate.estimate(view))
    stated = (view for view in LIVE_SET if baseline.states(view) or candidate.states(view))
    return next(shared, None) or next(stated, LIVE_SET[0])


def _change(metric: Metric, baseline: Pool, candidate: Pool) -> Change:
    shorter, longer = sorted(max(pool.lengths) for pool in (baseline, candidate))
    up_to = shorter if longer > shorter * _LENGTH_SLACK else 0.0
    before, after = baseline.estimate(metric, up_to), candidate.estimate(metric, up_to)
    verdict: Direction = "not compared"
    if not before or not after:
        name, pool = ("candidate", candidate) if before else ("baseline", baseline)
        too_few = f"has fewer than {metric.least_samples} samples"
        reason = f"the {name} {too_few if pool.states(metric) else 'does not state it'}"
    elif metric in (PROMOTION, *LIVE_SET[1:]) and baseline.collectors != candidate.collectors:
        reason = "it means something else under each collector"
    elif metric is ALLOCATION and baseline.basis == "job":
        reason = "the same total at another pace is taken for the same work; --work would settle it"
    else:
        verdict, reason = _weigh(metric, baseline, before, after)
    work_unit = metric.work_unit if baseline.per_work else None
    return Change(
        metric=metric.id,
        label=metric.label + (_PER[baseline.basis] if work_unit else ""),
        baseline=_shown(before, work_unit or metric.unit),
        candidate=_shown(after, work_unit or metric.unit),
        change=relative_change(before.value, after.value) if before and after else "",
        verdict=verdict,
        reason=reason,
        baseline_value=before.value if before else None,
        candidate_value=after.value if after else None,
    )


def _least_change(metric: Metric, baseline: Pool) -> float:
    if metric is ALLOCATION and baseline.per_work:  # the machine's speed has no part in it
        return 0.1
    if metric is AFTER_CYCLE and any(TRAITS[each].overstates_live for each in baseline.collectors):
        return 1.0  # it includes what was allocated during the cycle, and a busy machine prolongs that
    return metric.least_change


def _least_amount(metric: Metric, baseline: Pool) -> float:
    least = metric.least_amount
    if baseline.per_work and metric.work_unit:
        least *= max(map(baseline.scale, baseline.profiles))
    if metric is PROMOTION and (allocation := baseline.estimate(ALLOCATION)):
        least = max(least, allocation.value * _LEAST_PROMOTED_SHARE)
    return least


def _weigh(metric: Metric, baseline: Pool, before: Estimate, after: Estimate) -> tuple[Direction, str]:
    least_change = _least_change(metric, baseline)
    low, high = sorted((before.value, after.value))
    has_grown = after.value >= before.value
    limit = relative_change(1, (1 + least_change) ** (1 if has_grown else -1))
    if high <= low * (1 + least_change):
        return "within noise", f"inside the {limit} limit"
    if high - low < _least_amount(metric, baseline):
        return "within noise", "too small an amount to matter"
    errors = _TIMING_STANDARD_ERRORS if metric.cpu else _STANDARD_ERRORS
    noise = errors * math.hypot(before.error, after.error)
    share = noise / (before.value or after.value)
    spread = f"the spread of ±{share:.0%}" if share >= 0.01 else "a spread of under 1%"
    if high - low <= noise and noise > 3 * low:  # it comes in bursts
        return "within noise", "it varies by more than this among the samples"
    if high - low <= noise:
        return "within noise", f"inside {spread}"
    return "worse" if has_grown else "better", f"beyond the {limit} limit and {spread}"


def _shown(estimate: Estimate | None, unit: Unit) -> str:
    if estimate and unit is Unit.DURATION and 0 < estimate.value < 1e-4:
        return f"{show(estimate.value * 1e6, Unit.NUMBER)} µs"
    return show(estimate.value if estimate else None, unit)
