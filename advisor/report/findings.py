"""Findings and flag changes, arranged for reading."""

import shlex
from typing import NamedTuple

from advisor.model.report import Evidence, Finding, FlagChange, Measurement
from advisor.report.quantities import milliseconds
from advisor.report.times import Times

_REASONING = ("Why", "Expect", "Cost", "Then check")
_OPERATORS = {">=": "at least", ">": "over", "<=": "at most", "<": "under", "==": "", "!=": "anything but"}


class Quote(NamedTuple):
    """A cited line, split around its telling part."""

    evidence: Evidence
    anchor: str
    before: str
    telling: str
    after: str


class Remedy(NamedTuple):
    """The changes that serve one purpose."""

    reasoning: list[tuple[str, str]]
    diff: list[str]
    finding: "FindingView | None"


class FindingView:
    def __init__(self, finding: Finding, number: str, run_anchor: str, times: Times) -> None:
        self.finding = finding
        self.number = number  # `2` for a root cause, `2.1` for its first symptom
        self.anchor = f"{run_anchor}-finding-{number}"
        self.when = times.span(finding.start, finding.end)
        self.quotes = [quote(e, f"{self.anchor}-line-{i}") for i, e in enumerate(finding.evidence, 1)]
        self.cause: FindingView | None = None
        self.symptoms: list[FindingView] = []

    @property
    def family(self) -> "list[FindingView]":
        """This finding and all that follows from it, each cause before its symptoms."""
        return [self, *(member for symptom in self.symptoms for member in symptom.family)]

    @property
    def tags(self) -> list[str]:
        finding = self.finding
        tags = (
            finding.severity,
            self.cause and f"follows from {self.cause.number}",
            self.when,
            finding.stopped_ms and f"{milliseconds(finding.stopped_ms)} stopped",
            finding.confidence != "high" and f"{finding.confidence} confidence",
        )
        return [tag for tag in tags if isinstance(tag, str)]


def quote(evidence: Evidence, anchor: str) -> Quote:
    parts = evidence.text.partition(evidence.highlight) if evidence.highlight else (evidence.text, "", "")
    return Quote(evidence, anchor, *parts)


def arrange(findings: list[Finding], run_anchor: str, times: Times) -> list[FindingView]:
    """The root causes in their order, each holding its symptoms."""
    rules = {finding.rule for finding in findings}
    waiting = [finding for finding in findings if finding.symptom_of in rules]

    def build(finding: Finding, number: str) -> FindingView:
        view = FindingView(finding, number, run_anchor, times)
        symptoms = [other for other in waiting if other.symptom_of == finding.rule]
        waiting[:] = [other for other in waiting if other.symptom_of != finding.rule]
        view.symptoms = [build(symptom, f"{number}.{i}") for i, symptom in enumerate(symptoms, 1)]
        for symptom in view.symptoms:
            symptom.cause = view
        return view

    roots = [finding for finding in findings if finding.symptom_of not in rules]
    return [build(root, str(number)) for number, root in enumerate(roots, 1)]


def remedies(changes: list[FlagChange], findings: list[FindingView]) -> list[Remedy]:
    by_rule = {view.finding.rule: view for view in reversed(findings)}
    grouped: dict[tuple[str, str], Remedy] = {}
    for change in changes:
        texts = (change.reason, change.effect, change.cost, change.verify)
        reasoning = [(label, text) for label, text in zip(_REASONING, texts, strict=True) if text]
        remedy = grouped.setdefault(
            (change.rule, change.reason), Remedy(reasoning, [], by_rule.get(change.rule))
        )
        remedy.diff.extend(f"{sign} {flag}" for sign, flag in (("-", change.old), ("+", change.new)) if flag)
    return list(grouped.values())


def listing(quotes: list[Quote]) -> list[str]:
    """Cited lines for a code block: numbered under their file, with the telling part underlined."""
    gutter = max((len(str(quote.evidence.line)) for quote in quotes), default=0)
    lines, file = [], None
    for cited, _, before, telling, _ in quotes:
        if cited.file != file:
            file = cited.file
            lines.append(f"{'':{gutter}}--> {file}")
        lines.append(f"{cited.line:{gutter}} | {cited.text}")
        if telling:
            lines.append(f"{'':{gutter}} | {' ' * len(before)}{'^' * len(telling)}")
        lines += [f"{'':{gutter}} = {words}" for words in (cited.label, cited.reading) if words]
    return lines


def threshold(measurement: Measurement) -> str:
    operator = _OPERATORS.get(measurement.operator, measurement.operator)
    return " ".join(filter(None, ("the rule looks for", operator, measurement.threshold)))


def command_line(options: list[str]) -> str:
    """For pasting into a shell: an option such as `-Xlog:gc*` would be taken for a pattern."""
    return " ".join(map(shlex.quote, options))
