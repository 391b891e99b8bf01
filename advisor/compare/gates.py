"""Decide the gates that the user asked for. Proof of failure outranks doubt, and doubt never passes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from advisor.compare.pool import unfit
from advisor.compare.wording import mid_sentence
from advisor.model.comparison import Gate, Severity
from advisor.model.report import SEVERITIES, Report, RunReport
from advisor.model.units import Unit, show, show_ms
from advisor.model.words import first_few, some, upper_first


class _Budget(NamedTuple):
    option: str
    limit: Callable[[RunReport], float | None]
    figure: Callable[[RunReport], float | None]
    sign: int  # of the difference from the limit that fails
    shown_limit: Callable[[float], str]
    shown: Callable[[float], str]
    what: str
    lack: str


_BUDGETS = (
    _Budget(
        "--max-pause",
        lambda run: run.budgets.max_pause_ms,
        lambda run: run.summary.pause_max_ms,
        1,
        show_ms,
        show_ms,
        "the longest pause",
        "no pause",
    ),
    _Budget(
        "--min-throughput",
        lambda run: run.budgets.min_throughput,
        lambda run: run.summary.throughput,
        -1,
        lambda share: f"{share * 100:g}%",
        lambda share: show(share, Unit.SHARE),
        "throughput",
        "no timed pauses",
    ),
)


def judge(report: Report, runs: Sequence[RunReport], fail_on: Collection[str]) -> list[Gate]:
    """`runs` are those of the report that decide. Each is held to its own budgets."""
    gates = [
        _severity_gate(report, runs, severity) for severity in SEVERITIES if severity in fail_on and runs
    ]
    if "regression" in fail_on:
        gates.append(_regression_gate(report, runs))
    if any(run.files for run in runs):
        gates += [gate for budget in _BUDGETS for gate in _budget_gates(report, runs, budget)]
    return gates


def _severity_gate(report: Report, runs: Sequence[RunReport], severity: Severity) -> Gate:
    failing = SEVERITIES[: SEVERITIES.index(severity) + 1]
    failures = [
        _about(report, run, f"found {first_few(rules)}")
        for run in runs
        if (rules := [finding.rule for finding in run.findings if finding.severity in failing])
    ]
    success = f"no {' or '.join(failing)} finding{_among(report)}"
    return _decide(f"--fail-on {severity}", report, failures, _unknown_runs(report, runs), success)


def _regression_gate(report: Report, runs: Sequence[RunReport]) -> Gate:
    name, comparison = "--fail-on regression", report.comparison
    if comparison is None:
        return Gate(name=name, status="not evaluated", reason="There is no baseline; give --baseline.")
    if runs and not comparison.decides:
        return Gate(name=name, status="skipped", reason=comparison.summary)
    if comparison.verdict == "worse":
        return Gate(name=name, status="failed", reason=comparison.summary)
    if comparison.verdict == "not compared":
        return Gate(name=name, status="not evaluated", reason=comparison.summary)
    parts = [part for part in comparison.parts if part.decides]
    doubts = [f"{run.name} {unfit(run)}" for run in runs if unfit(run)]
    doubts += [part.doubt for part in parts if part.doubt]
    changes = (change for part in parts for change in part.changes)
    skipped = list({mid_sentence(c.label): None for c in changes if c.verdict == "not compared"})
    success = f"nothing got worse beyond noise{_among(report)}"
    success += f" (not compared: {first_few(skipped)})" if skipped else ""
    return _decide(name, report, [], doubts, success)


def _budget_gates(report: Report, runs: Sequence[RunReport], budget: _Budget) -> Iterator[Gate]:
    """One for each limit."""
    held = defaultdict(list)
    for run in runs:
        if (limit := budget.limit(run)) is not None:
            held[limit].append(run)
    for limit, own in held.items():
        name = f"{budget.option} {budget.shown_limit(limit)}"
        if len(own) < len(runs):
            name += f" for {some(list({run.service or run.name: None for run in own}))}"
        figures = [(figure, run) for run in own if (figure := budget.figure(run)) is not None]
        figures.sort(key=lambda each: -budget.sign * each[0])
        stated = [_about(report, run, f"{budget.what} was {budget.shown(figure)}") for figure, run in figures]
        failures = stated[: sum(round(budget.sign * (figure - limit), 9) > 0 for figure, _ in figures)]
        silent = [
            _about(report, run, f"the log states {budget.lack}") for run in own if budget.figure(run) is None
        ]
        yield _decide(name, report, failures, silent or _unknown_runs(report, own), "".join(stated[:1]))


def _unknown_runs(report: Report, runs: Sequence[RunReport]) -> list[str]:
    return [
        _about(report, run, (run.cannot_tell or ["the verdict is unknown"])[0].rstrip("."))
        for run in runs
        if run.verdict == "unknown" or (run.cannot_tell and run.files)
    ]


def _among(report: Report) -> str:
    return f" in {some(report.gated_services)}" if report.gated_services else ""


def _about(report: Report, run: RunReport, text: str) -> str:
    return f"in {run.name}, {mid_sentence(text)}" if len(report.runs) > 1 else mid_sentence(text)


def _decide(name: str, report: Report, failures: Sequence[str], doubts: Sequence[str], success: str) -> Gate:
    if failures:
        return Gate(name=name, status="failed", reason=_sentence(first_few(failures, "; ")))
    if doubts := [*doubts, *(problem.rstrip(".") for problem in report.problems)]:
        return Gate(name=name, status="not evaluated", reason=f"Cannot tell: {first_few(doubts, '; ')}.")
    return Gate(name=name, status="passed", reason=_sentence(success))


def _sentence(text: str) -> str:
    return f"{upper_first(text)}."
