"""Several saved reports as a series: which of them is the baseline, and what has crept up over them."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from advisor.compare.baseline import basis_of, compare_runs, conclude
from advisor.compare.metrics import EVENT_COUNTS, MEASURED
from advisor.compare.pool import Basis, Pool, unfit
from advisor.compare.strata import wall_span
from advisor.model.comparison import DRIFT, Change, Comparison
from advisor.model.report import Report, RunReport
from advisor.services.groups import Runs

LEAST_REPORTS = 5
MOST_REPORTS = 30
_LEAST_STEPS = 4  # of a drift, the candidate's included
_LEAST_RISING = 0.8  # the share of all pairs of its reports in which the later is the higher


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
    basis = basis_of(reports[-1], candidate)
    pools = [Pool([run for run in runs if _can_be_read(run, basis)], basis) for runs in (*reports, candidate)]
    for change in comparison.changes:
        if change.metric in EVENT_COUNTS:
            change.history = [pool.count(change.metric) if pool.runs else None for pool in pools]
        else:
            estimates = (pool.estimate(MEASURED[change.metric]) for pool in pools)
            change.history = [estimate and float(f"{estimate.value:.6g}") for estimate in estimates]
    if drifts := list(_drifts(comparison.changes, reports, candidate)):
        comparison.changes += drifts
        comparison.verdict, comparison.summary = conclude(comparison.changes, where)


def _can_be_read(run: RunReport, basis: Basis) -> bool:
    return not unfit(run) and (basis != "work" or bool(run.profile and run.profile.work))


def _drifts(changes: Sequence[Change], reports: Sequence[Runs], candidate: Runs) -> Iterator[Change]:
    steps = [_worse(earlier, later) for earlier, later in pairwise(reports)]
    for change in changes:
        if change.metric in EVENT_COUNTS or change.verdict in ("worse", "better"):
            continue
        # A step that was itself a regression has been seen, and whoever merged it accepted it.
        first = max((index for index, step in enumerate(steps, start=1) if change.metric in step), default=0)
        known = [(value, index) for index, value in enumerate(change.history) if value and index >= first]
        values = [value for value, _ in known]
        starts = [known[at] for at in range(len(known) - _LEAST_STEPS) if _is_rising(values[at:])]
        if not starts:
            continue
        _, start = min(starts)
        if whole := _worse(reports[start], candidate).get(change.metric):
            back = len(reports) - start
            yield replace(
                whole,
                metric=whole.metric + DRIFT,
                label=f"{whole.label}, over {back} reports",
                reason=f"a slow drift, in steps too small to count; in all {whole.reason}",
                history=change.history[start:],
            )


def _is_rising(values: Sequence[float]) -> bool:
    rises = [later > earlier for earlier, later in combinations(values, 2)]
    return sum(rises) / len(rises) >= _LEAST_RISING


def _worse(baseline: Runs, candidate: Runs) -> dict[str, Change]:
    return {
        each.metric: each for each in compare_runs(baseline, candidate).changes if each.verdict == "worse"
    }
