"""Which runs of a fleet a report tells of. Pods of one service with one cause share an account."""

from collections import Counter
from typing import NamedTuple

from advisor.model.report import VERDICTS, Check, Report, RunReport

_MOST_DETAILED = 5


class Account(NamedTuple):
    runs: list[RunReport]  # the worst first, and it is the one that is told
    anchor: str
    is_detailed: bool  # else it has only the cause and what to do


def accounts_of(report: Report) -> list[Account]:
    """Those that decide and then the worst first, with the services in turn.

    Each cause is detailed once before any is a second time.
    """
    if report.fleet is None or len(report.runs) == 1:
        return [Account([run], f"run-{number}", True) for number, run in enumerate(report.runs, 1)]
    by_name = {run.name: run for run in report.runs}
    names = [name for row in report.fleet.services for name in row.runs]
    odd = {outlier.run for outlier in report.fleet.outliers}
    groups: dict[tuple[object, ...], list[RunReport]] = {}
    for run in map(by_name.__getitem__, names) if names else report.runs:
        if run.verdict != "healthy" or run.name in odd or _was_asked_about(run):
            groups.setdefault((run.service, *_story(run)), []).append(run)
    told = Counter[str | None]()
    turns = {}
    for key, runs in groups.items():
        is_aside = runs[0].service not in report.gated_services
        turns[key] = (is_aside, VERDICTS.index(runs[0].verdict), told[runs[0].service])
        told[runs[0].service] += 1
    ordered = [groups[key] for key in sorted(groups, key=turns.__getitem__)]
    firsts = {_story(runs[0]): runs[0].name for runs in reversed(ordered)}
    detailed = sorted((runs[0].name for runs in ordered), key=lambda name: name not in firsts.values())
    return [
        Account(runs, f"run-{number}", runs[0].name in detailed[:_MOST_DETAILED])
        for number, runs in enumerate(ordered, 1)
    ]


def is_asked_about(check: Check) -> bool:
    """A report lists the rules that were not evaluated or were ignored anyway, but with no measurements."""
    return bool(check.measurements) or check.outcome not in ("not evaluated", "ignored")


def _was_asked_about(run: RunReport) -> bool:
    return any(map(is_asked_about, run.checks)) or any(each.source == "what-if" for each in run.forecasts)


def _story(run: RunReport) -> tuple[str, ...]:
    """Healthy runs are here for something of their own."""
    return (run.cause.rule,) if run.cause else (run.verdict, *(run.cannot_tell[:1] or [run.name]))
