"""Findings and flag changes, arranged for reading."""

import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from advisor.model.report import Finding, FlagChange
from advisor.report.content import content
from advisor.report.quotes import Cited, Quote, Quoter, most_telling_first, quote_of
from advisor.report.times import Times

_NEARLY_ALL = 0.9
_CHIEF_LINES = 2  # of the first cause; any other finding gets one


class RemedyView(NamedTuple):
    """The changes that serve one purpose."""

    changes: list[FlagChange]
    reason: str
    effect: str | None
    cost: str | None
    verify: str | None
    places: str

    @property
    def diff(self) -> list[str]:
        pairs = ((("-", change.old), ("+", change.new)) for change in self.changes)
        return [f"{sign} {flag}" for pair in pairs for sign, flag in pair if flag]


class FindingView:
    def __init__(
        self, finding: Finding, number: str, cause: "FindingView | None", run_anchor: str, times: Times
    ) -> None:
        self.finding, self.number, self.cause = finding, number, cause
        self.anchor = f"{run_anchor}-finding-{number}"
        span = finding.timing or finding
        self.when = times.span(span.start, span.end)
        self.worst_at = finding.timing and times.inside(finding.timing.longest_at, span.start, span.end)
        self.is_one_stop = bool(
            finding.timing
            and finding.timing.longest_ms / 1000 >= _NEARLY_ALL * (finding.timing.end - finding.timing.start)
        )
        self.follows_in_part = (finding.explained_share or 1) < _NEARLY_ALL
        self.sites = content("sites.j2", finding=finding) if finding.sites else None
        self.symptoms: list[FindingView] = []
        self.remedies: list[RemedyView] = []
        self.step: str | None = None  # its next step, unless an earlier finding has the same
        self.all_lines = self.chief_lines = Cited([], [])

    @property
    def family(self) -> "list[FindingView]":
        """This finding and all that follows from it, each cause before its symptoms."""
        return [self, *(member for symptom in self.symptoms for member in symptom.family)]

    @property
    def changes(self) -> list[FlagChange]:
        return [change for remedy in self.remedies for change in remedy.changes]

    @property
    def changes_in_words(self) -> str:
        changes = self.changes
        added = " ".join(change.new for change in changes if change.new and not change.old)
        removed = " ".join(change.old for change in changes if change.old and not change.new)
        replaced = [
            f"Change {change.old} to {change.new}." for change in changes if change.old and change.new
        ]
        return " ".join(
            [*replaced, *filter(None, [added and f"Set {added}.", removed and f"Remove {removed}."])]
        )

    @property
    def quotes(self) -> list[Quote]:
        return self.all_lines.quotes

    @property
    def is_ending(self) -> bool:
        """Such as an OutOfMemoryError or a kill: fatal, and no matter of lost time."""
        return self.finding.is_fatal and not self.finding.stopped_ms

    @property
    def key_line(self) -> list[Quote]:
        """The one line for a short form, if it has any. How it ended outweighs the rest."""
        told = next((each for each in self.family if each.is_ending and each.finding.evidence), self)
        return [quote_of(cited).clipped() for cited in most_telling_first(told.finding)[:1]]


def share_out(findings: list[FindingView], changes: list[FlagChange]) -> None:
    """Gives each finding its changes, its next step and its lines, none of which is then told twice."""
    by_rule = {view.finding.rule: view for view in reversed(findings)}
    groups: dict[tuple[str | None, ...], list[FlagChange]] = {}
    for change in changes:
        purpose = (change.rule, change.effect or change.reason, change.cost, change.verify)
        groups.setdefault(purpose, []).append(change)
    for group in groups.values():
        by_rule.get(group[0].rule, findings[0]).remedies.append(_remedy(group))
    for step, view in {view.finding.next_step: view for view in reversed(findings)}.items():
        view.step = step
    of_all, of_chief = Quoter(), Quoter()
    for view in findings:
        lines, anchor = most_telling_first(view.finding), f"{view.anchor}-line"
        view.all_lines = of_all.cite(lines, anchor)
        if not view.cause or view.finding.is_fatal:
            view.chief_lines = of_chief.cite(lines, anchor, _CHIEF_LINES if view is findings[0] else 1)


def arrange(findings: list[Finding], run_anchor: str, times: Times) -> list[FindingView]:
    """The root causes in their order, each holding its symptoms."""
    rules = {finding.rule for finding in findings}
    symptoms_of: dict[str | None, list[Finding]] = {}
    for finding in findings:
        symptoms_of.setdefault(finding.symptom_of if finding.symptom_of in rules else None, []).append(
            finding
        )

    def build(finding: Finding, numbers: Iterator[str], cause: FindingView | None = None) -> FindingView:
        view = FindingView(finding, next(numbers), cause, run_anchor, times)
        view.symptoms = [build(symptom, numbers, view) for symptom in symptoms_of.pop(finding.rule, [])]
        return view

    return [build(root, _numbers(rank)) for rank, root in enumerate(symptoms_of.get(None, []), 1)]


def _numbers(rank: int) -> Iterator[str]:
    """`2` for a root cause, then `2.1`, `2.2` for its symptoms, however deep their chain."""
    return (f"{rank}.{index}" if index else str(rank) for index in count())


def _remedy(changes: list[FlagChange]) -> RemedyView:
    """A change that only follows from the others has a reason of its own, which is told under its name."""
    sharing = Counter(change.reason for change in changes)
    first = max(
        changes, key=lambda change: (not change.has_own_reason, bool(change.new), sharing[change.reason])
    )
    reasons = [f"{c.old or c.new}: {c.reason}" for c in changes if c.reason != first.reason]
    places = " ".join(dict.fromkeys(change.place for change in changes if change.place))
    return RemedyView(
        changes, " ".join([first.reason, *reasons]), first.effect, first.cost, first.verify, places
    )


def command_line(options: list[str]) -> str:
    """For pasting into a shell: an option such as `-Xlog:gc*` would be taken for a pattern."""
    return " ".join(map(shlex.quote, options))
