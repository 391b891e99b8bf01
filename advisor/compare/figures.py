"""Judge each measured figure by the size of its change and by its spread."""

import math
from collections.abc import Iterator

from advisor.compare.metrics import ALLOCATION, LIVE_SET, PAUSES, PROMOTION, STOPPED, Metric
from advisor.compare.side import Estimate, Side
from advisor.compare.wording import relative_change
from advisor.model.comparison import Change, Direction
from advisor.model.units import Unit, show

_STANDARD_ERRORS = 3.0
# One run cannot show how much the machine differs from run to run, so timings need repeats or a wide margin.
REPEATS = 3
_UNREPEATED_TIMING_CHANGE = 1.5
_LEAST_PROMOTED_SHARE = 0.005  # of allocation; less is the rounding of the log's sizes
_LENGTH_SLACK = 1.2


def figure_changes(baseline: Side, candidate: Side) -> Iterator[Change]:
    for metric in (*PAUSES, STOPPED, ALLOCATION, PROMOTION, _live_set_view(baseline, candidate)):
        if baseline.states(metric) or candidate.states(metric):
            yield _change(metric, baseline, candidate)


def _live_set_view(baseline: Side, candidate: Side) -> Metric:
    shared = (view for view in LIVE_SET if baseline.estimate(view) and candidate.estimate(view))
    stated = (view for view in LIVE_SET if baseline.states(view) or candidate.states(view))
    return next(shared, None) or next(stated, LIVE_SET[0])


def _change(metric: Metric, baseline: Side, candidate: Side) -> Change:
    shorter, longer = sorted(max(side.lengths) for side in (baseline, candidate))
    up_to = shorter if longer > shorter * _LENGTH_SLACK else 0.0
    before, after = baseline.estimate(metric, up_to), candidate.estimate(metric, up_to)
    verdict: Direction = "not compared"
    if not before or not after:
        name, side = ("candidate", candidate) if before else ("baseline", baseline)
        lack = (
            f"has fewer than {metric.least_samples} samples" if side.states(metric) else "does not state it"
        )
        reason = f"the {name} {lack}"
    elif metric in (PROMOTION, *LIVE_SET[1:]) and baseline.collectors != candidate.collectors:
        reason = "it means something else under each collector"
    else:
        verdict, reason = _weigh(metric, before, after, _least_amount(metric, baseline))
    work_unit = metric.work_unit if baseline.per_work else None
    return Change(
        metric=metric.id,
        label=f"{metric.label} per unit of work" if work_unit else metric.label,
        baseline=_shown(before, work_unit or metric.unit),
        candidate=_shown(after, work_unit or metric.unit),
        change=relative_change(before.value, after.value) if before and after else "",
        verdict=verdict,
        reason=reason,
        baseline_value=before.value if before else None,
        candidate_value=after.value if after else None,
    )


def _least_amount(metric: Metric, baseline: Side) -> float:
    least = metric.least_amount
    if baseline.per_work and metric.work_unit:
        least *= max(map(baseline.scale, baseline.profiles))
    if metric is PROMOTION and (allocation := baseline.estimate(ALLOCATION)):
        least = max(least, allocation.value * _LEAST_PROMOTED_SHARE)
    return least


def _weigh(metric: Metric, before: Estimate, after: Estimate, least_amount: float) -> tuple[Direction, str]:
    low, high = sorted((before.value, after.value))
    is_unrepeated = metric.is_timing and min(before.runs, after.runs) < REPEATS
    least_change = _UNREPEATED_TIMING_CHANGE if is_unrepeated else metric.least_change
    has_grown = after.value >= before.value
    limit = relative_change(1, (1 + least_change) ** (1 if has_grown else -1))
    if high <= low * (1 + least_change):
        return "within noise", f"inside the {limit} limit"
    if high - low < least_amount:
        return "within noise", "too small an amount to matter"
    noise = _STANDARD_ERRORS * math.hypot(before.error, after.error)
    spread = f"the spread of ±{noise / (before.value or after.value):.0%}"
    if high - low <= noise:
        return "within noise", f"inside {spread}"
    return "worse" if has_grown else "better", f"beyond the {limit} limit and {spread}"


def _shown(estimate: Estimate | None, unit: Unit) -> str:
    if estimate and unit is Unit.DURATION and 0 < estimate.value < 1e-4:
        return f"{show(estimate.value * 1e6, Unit.NUMBER)} µs"
    return show(estimate.value if estimate else None, unit)
