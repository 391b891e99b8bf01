"""Several saved reports as a series: which of them is the baseline, and what has crept up over them."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from advisor.compare.baseline import compare_runs, conclude
from advisor.compare.metrics import EVENT_COUNTS, MEASURED
from advisor.compare.pool import Pool
from advisor.compare.strata import wall_span
from advisor.model.comparison import DRIFT, Change, Comparison
from advisor.model.report import Report
from advisor.services.groups import Runs

LEAST_REPORTS = 5
MOST_REPORTS = 30
_LEAST_STEPS = 4  # of a drift, the candidate's included
_LEAST_TAU = 0.6  # Kendall's: four of every five pairs of reports rise


def oldest_first(named: Sequence[tuple[str, Report]]) -> list[Report]:
    """By the dates in their logs; without those, by the numbers in their names, or else as they were given."""
    if len({re.sub(r"\d+", "0", name) for name, _ in named}) == 1:
        named = sorted(named, key=lambda each: list(map(int, re.findall(r"\d+", each[0]))))
    reports = [report for _, report in named]
    return sorted(reports, key=_ended) if all(map(_ended, reports)) else reports


def _ended(report: Report) -> float:
    return max((span[1] for run in report.runs if (span := wall_span(run))), default=0)


def since_last_step(reports: Sequence[Runs]) -> Sequence[Runs]:
    """A change that the baseline has already taken in is not averaged with what came before it."""
    for index in range(len(reports) - 1, 0, -1):
        step = compare_runs(reports[index - 1], reports[index])
        if step.differences or step.verdict in ("worse", "better"):
            return reports[index:]
    return reports


def add_history(comparison: Comparison, reports: Sequence[Runs], candidate: Runs, where: str) -> None:
    """`comparison` is with the last of the reports."""
    sides = [*reports, candidate]
    per_work = all(run.profile and run.profile.work for runs in sides for run in runs)
    pools = [Pool(runs, "work" if per_work else "time") for runs in sides]
    for change in comparison.changes:
        if change.metric in EVENT_COUNTS:
            change.history = [pool.count(change.metric) for pool in pools]
        else:
            estimates = (pool.estimate(MEASURED[change.metric]) for pool in pools)
            change.history = [estimate and float(f"{estimate.value:.6g}") for estimate in estimates]
    if drifts := list(_drifts(comparison.changes, reports, candidate)):
        comparison.changes += drifts
        comparison.verdict, comparison.summary = conclude(comparison.changes, where)


def _drifts(changes: Sequence[Change], reports: Sequence[Runs], candidate: Runs) -> Iterator[Change]:
    steps = [_worse(earlier, later) for earlier, later in pairwise(reports)]
    for change in changes:
        if change.metric in EVENT_COUNTS or change.verdict == "worse":
            continue
        # A step that was itself a regression has been seen, and whoever merged it accepted it.
        first = max((index for index, step in enumerate(steps, start=1) if change.metric in step), default=0)
        known = [(value, index) for index, value in enumerate(change.history) if value and index >= first]
        if len(known) <= _LEAST_STEPS:
            continue
        start = min(known[:-_LEAST_STEPS], key=lambda each: (each[0], -each[1]))[1]
        rises = [later > earlier for earlier, later in combinations((v for v, i in known if i >= start), 2)]
        is_trend = 2 * sum(rises) / len(rises) - 1 >= _LEAST_TAU
        if is_trend and (whole := _worse(reports[start], candidate).get(change.metric)):
            back = len(reports) - start
            yield replace(
                whole,
                metric=whole.metric + DRIFT,
                label=f"{whole.label}, over {back} reports",
                reason=f"a slow drift, in steps too small to count; in all {whole.reason}",
                history=change.history[start:],
            )


def _worse(baseline: Runs, candidate: Runs) -> dict[str, Change]:
    return {
        each.metric: each for each in compare_runs(baseline, candidate).changes if each.verdict == "worse"
    }
