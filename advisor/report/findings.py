"""Findings and flag changes, arranged for reading."""

import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from advisor.model.report import Evidence, Finding, FlagChange
from advisor.report.times import Times

_REASONING = ("Why", "Expect", "Cost", "Then check", "Where")


class Quote(NamedTuple):
    """A cited line, split around its highlight."""

    evidence: Evidence
    anchor: str
    before: str
    highlight: str
    after: str
    label: str  # empty when it would repeat that of the line above


class RemedyView(NamedTuple):
    """The changes that serve one purpose."""

    reasoning: list[tuple[str, str]]
    diff: list[str]
    finding: "FindingView | None"

    def expecting(self, figures: str) -> "RemedyView":
        texts = dict(self.reasoning)
        texts["Expect"] = f"{texts.get('Expect', '')} {figures}".strip()
        return self._replace(reasoning=[(label, texts[label]) for label in _REASONING if label in texts])


class FindingView:
    def __init__(
        self, finding: Finding, number: str, cause: "FindingView | None", run_anchor: str, times: Times
    ) -> None:
        self.finding, self.number, self.cause = finding, number, cause
        self.anchor = f"{run_anchor}-finding-{number}"
        self.when = times.span(finding.start, finding.end)
        self.quotes = quotes(finding.evidence, f"{self.anchor}-line")
        # A rule may test one figure against two thresholds.
        distinct = {(m.label, m.value): m for m in reversed(finding.measurements)}
        self.measurements = list(reversed(distinct.values()))
        self.symptoms: list[FindingView] = []

    @property
    def family(self) -> "list[FindingView]":
        """This finding and all that follows from it, each cause before its symptoms."""
        return [self, *(member for symptom in self.symptoms for member in symptom.family)]


def quotes(evidence: list[Evidence], anchor: str) -> list[Quote]:
    quoted = []
    for index, cited in enumerate(evidence):
        parts = cited.text.partition(cited.highlight) if cited.highlight else (cited.text, "", "")
        is_repeat = index > 0 and cited.label == evidence[index - 1].label
        quoted.append(Quote(cited, f"{anchor}-{index + 1}", *parts, "" if is_repeat else cited.label))
    return quoted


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


def remedies(changes: list[FlagChange], findings: list[FindingView]) -> list[RemedyView]:
    by_rule = {view.finding.rule: view for view in reversed(findings)}
    groups: dict[tuple[str | None, ...], list[FlagChange]] = {}
    for change in changes:
        purpose = (change.rule, change.effect or change.reason, change.cost, change.verify)
        groups.setdefault(purpose, []).append(change)
    return [_remedy(group, by_rule.get(group[0].rule)) for group in groups.values()]


def _remedy(changes: list[FlagChange], finding: FindingView | None) -> RemedyView:
    """A change that only follows from the others has a reason of its own, which is told under its name."""
    sharing = Counter(change.reason for change in changes)
    first = max(changes, key=lambda change: (bool(change.new), sharing[change.reason], len(change.reason)))
    reasons = [f"{c.old or c.new}: {c.reason}" for c in changes if c.reason != first.reason]
    places = " ".join(dict.fromkeys(change.place for change in changes if change.place))
    texts = (" ".join([first.reason, *reasons]), first.effect, first.cost, first.verify, places)
    return RemedyView(
        reasoning=[(label, text) for label, text in zip(_REASONING, texts, strict=True) if text],
        diff=[f"{sign} {flag}" for c in changes for sign, flag in (("-", c.old), ("+", c.new)) if flag],
        finding=finding,
    )


def listing(quoted: list[Quote]) -> list[str]:
    """Cited lines for a code block: numbered under their file, with the highlight underlined."""
    gutter = max((len(str(quote.evidence.line)) for quote in quoted), default=0)
    lines, file = [], None
    for cited, _, before, highlight, _, label in quoted:
        if cited.file != file:
            file = cited.file
            lines.append(f"{'':{gutter}}--> {file}")
        lines.append(f"{cited.line:{gutter}} | {cited.text}")
        if highlight:
            lines.append(f"{'':{gutter}} | {' ' * len(before)}{'^' * len(highlight)}")
        lines += [f"{'':{gutter}} = {words}" for words in (label, cited.reading) if words]
    return lines


def command_line(options: list[str]) -> str:
    """For pasting into a shell: an option such as `-Xlog:gc*` would be taken for a pattern."""
    return " ".join(map(shlex.quote, options))
