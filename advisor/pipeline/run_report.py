"""One run, from events to its part of the report."""

import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from advisor.engine import Diagnosis, Engine, diagnose, matcher_for
from advisor.facts.catalogue import Budgets, Facts
from advisor.facts.setup import Given, setup_of
from advisor.flags.option import Option
from advisor.model.boundaries import Reason
from advisor.model.report import (
    BoundaryReport,
    BudgetReport,
    FileLine,
    GapReport,
    Reading,
    RunReport,
    Setting,
    Verdict,
)
from advisor.model.run import Run
from advisor.pipeline.checks import checks_of, logging_for, needs_of
from advisor.pipeline.deployed import given_with, launch_for, put_in_its_terms
from advisor.pipeline.doubts import Doubt, doubts_of
from advisor.pipeline.forecasts import forecasts_of, sizing_of
from advisor.pipeline.incidents import incidents_of
from advisor.pipeline.memory import budget_of
from advisor.pipeline.overview import build_overview
from advisor.pipeline.profile import build_profile
from advisor.pipeline.sites import add_sites
from advisor.pipeline.summary import jvm_of, signals_of, summary_of
from advisor.rulebook import Rulebook
from advisor.rulebook.builtin import rules_for_partial_runs

if TYPE_CHECKING:
    from advisor.deployments.launch import Launch

_CITED_UNREAD = 3
_LISTED_PLACES = 10


class Request(NamedTuple):
    """What is the same for every run of a service."""

    book: Rulebook
    engine: Engine
    given: Given
    budgets: Budgets
    work: float | None
    why: Collection[str]
    what_ifs: tuple[tuple[Option, ...], ...] = ()
    launches: Sequence["Launch"] = ()  # of which each run takes its own

    @property
    def budget_report(self) -> BudgetReport:
        pause = self.budgets.max_pause
        return BudgetReport(
            max_pause_ms=pause and round(pause * 1000, 9), min_throughput=self.budgets.min_throughput
        )


class Draft(NamedTuple):
    """A report whose cited lines are still to be fetched from the files."""

    report: RunReport
    facts: Facts
    citations: dict[str, list[tuple[int, str]]]
    unread: list[int]


@np.errstate(all="ignore")
def draft_report(run: Run, request: Request) -> Draft:
    launch = launch_for(run, request.launches)
    given = given_with(request.given, launch) if launch else request.given
    book, setup, has_log = request.book, setup_of(run, given), run.is_recorded
    facts = Facts(run, setup, request.budgets, book.thresholds)
    settings = facts.settings
    # The fit takes much memory for a moment, so it comes before the facts hold theirs.
    facts.value("sizing.is_known")
    applicable = [rule_id for rule_id in book.entries if book.applies(rule_id, settings.collector, has_log)]
    if run.is_partial:
        sound = rules_for_partial_runs()
        applicable = [
            each for each in applicable if each in sound or book.entries[each].spec.applies.without_log
        ]
    diagnosis = diagnose(book, applicable, facts, matcher_for(request.engine), advise=not run.is_ambiguous)
    add_sites(diagnosis.findings, book, facts)
    doubts = [*doubts_of(facts), *map(Doubt, diagnosis.cannot_tell)]
    needs = needs_of(facts, diagnosis.wanted_facts) | {need for _, need in doubts if need}
    needs.update(need for finding in diagnosis.findings for need in book.entries[finding.rule].spec.logging)
    unread = np.sort(np.concatenate([run.unread.order, run.unfinished.order]))
    verdict = _verdict(diagnosis, bool(doubts))
    causes = [finding for finding in diagnosis.findings[:1] if finding.severity != "info"]
    leaks = any(book.entries[cause.rule].spec.concludes == "leak" for cause in causes)
    report = RunReport(
        name="flags",
        files=[],
        jvm=jvm_of(facts),
        verdict=verdict,
        cannot_tell=[reason for reason, _ in doubts],
        coverage=None if math.isnan(facts.log.coverage) else math.floor(facts.log.coverage * 1e6) / 1e6,
        reading=Reading(
            gc_lines=run.records,
            unread_lines=len(run.unread),
            gaps=[
                GapReport(start=_time(gap.start), end=_time(gap.end), reason=gap.reason)
                for gap in run.gaps[:100]
            ],
            boundaries=_boundaries(run),
        ),
        clock=run.clock if facts.series.is_timed else None,
        start=_time(run.start),
        end=_time(run.end),
        summary=summary_of(facts),
        signals=signals_of(facts),
        findings=diagnosis.findings,
        incidents=incidents_of(facts, diagnosis.roots),
        changes=diagnosis.changes,
        recommended_flags=diagnosis.recommended_flags,
        untouched_flags=diagnosis.untouched_flags,
        logging=logging_for(facts, needs),
        settings=[Setting(option=option, origin=origin) for option, origin in settings.in_effect],
        checks=list(checks_of(facts, diagnosis, book, request.why)),
        notes=run.notes + setup.notes,
        is_partial=run.is_partial,
        memory=budget_of(facts),
        profile=build_profile(facts, request.work) if has_log and not run.is_partial else None,
        forecasts=forecasts_of(facts, request.what_ifs, diagnosis.changes, leaks=leaks),
        budgets=request.budget_report,
        sizing=sizing_of(facts, diagnosis.changes, verdict, leaks=leaks),
    )
    if given.deployment:
        put_in_its_terms(report, run, given.deployment, diagnosis.citations)
    return Draft(report, facts, diagnosis.citations, unread[:_CITED_UNREAD].tolist())


@np.errstate(all="ignore")
def finish(draft: Draft) -> RunReport:
    """Once the findings have their evidence."""
    if draft.report.files:
        draft.report.overview = build_overview(draft.facts, draft.report)
    return draft.report


def _boundaries(run: Run) -> list[BoundaryReport]:
    places: dict[Reason, list[FileLine]] = {}
    for reason, file, line in run.boundaries:
        places.setdefault(reason, []).append(FileLine(file=file, line=line))
    return [
        BoundaryReport(reason=reason, joined=reason.joins, count=len(own), places=own[:_LISTED_PLACES])
        for reason, own in places.items()
    ]


def _time(seconds: float) -> float | None:
    return None if math.isnan(seconds) else round(seconds, 3)


def _verdict(diagnosis: Diagnosis, is_in_doubt: bool) -> Verdict:
    """Trouble that was seen stands, however much else could not be."""
    severities = {finding.severity for finding in diagnosis.findings}
    if "critical" in severities:
        return "critical"
    return "warning" if "warning" in severities else "unknown" if is_in_doubt else "healthy"
