"""Asserting facts and firing rules, one tier at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Protocol

from advisor.derive.incidents import Incident
from advisor.derive.losses import Losses
from advisor.derive.series import Series
from advisor.engine.matching import Matcher
from advisor.facts.base import Proof
from advisor.flags import Plan, Settings
from advisor.model.expressions import pattern_holds
from advisor.model.report import SEVERITIES, Outcome, Severity
from advisor.model.units import Value
from advisor.rulebook import Rule, Rulebook
from advisor.rulebook.rule import CONCLUDED
from advisor.sizing.outlook import Prediction


class FactSource(Protocol):
    settings: Settings
    series: Series

    @property
    def losses(self) -> Losses: ...

    def incidents(self) -> Iterator[tuple[Incident, "FactSource"]]: ...

    def forecast(self, plan: Plan) -> Prediction: ...

    def limits(self, name: str) -> SimpleNamespace: ...

    def value(self, name: str) -> Value | None: ...

    def proof(self, name: str) -> Proof | None: ...


@dataclass(eq=False, repr=False)
class Evaluation:
    """A rule, with the values that it sees and what came of it."""

    rule: Rule
    facts: FactSource
    conclusions: set[str]
    outcome: Outcome = "clear"
    severity: Severity = "info"
    is_sure: bool = True
    incident: Incident | None = None  # if its facts are of that alone

    def lookup(self, name: str) -> Value | None:
        if name.startswith(CONCLUDED):
            return name in self.conclusions
        return self.facts.value(name) if "." in name else self.rule.params.get(name)

    def unknown_facts(self, key: str) -> list[str]:
        """Those that leave a condition of this pattern open."""
        open_conditions = (each for each in self.rule.conditions(key) if each.holds(self.lookup) is None)
        names = (name for condition in open_conditions for name in condition.names())
        return list(dict.fromkeys(name for name in names if "." in name and self.lookup(name) is None))


def fire(
    book: Rulebook, rule_ids: Iterable[str], facts: FactSource, matcher: Matcher, conclusions: set[str]
) -> list[Evaluation]:
    """What fired rules conclude is added to `conclusions`. An ignored rule concludes nothing."""
    results = []
    for tier in book.tiers(rule_ids):
        evaluations = [Evaluation(rule, facts, conclusions) for rule in tier]
        patterns = ((each, *item) for each in evaluations for item in each.rule.patterns.items())
        matched = matcher(
            {f"{each.rule.id}/{key}": (pattern, each.lookup) for each, key, pattern in patterns}
        )
        for each in evaluations:
            _settle(each, {key for key in each.rule.patterns if f"{each.rule.id}/{key}" in matched}, book)
        fired = (each.rule.spec for each in evaluations if each.outcome == "fired")
        conclusions.update(CONCLUDED + spec.concludes for spec in fired if spec.concludes)
        results += evaluations
    return results


def _settle(evaluation: Evaluation, matched: set[str], book: Rulebook) -> None:
    rule = evaluation.rule
    if "when" not in matched:
        is_open = pattern_holds(rule.patterns["when"], evaluation.lookup) is None
        evaluation.outcome = "not evaluated" if is_open else "clear"
        return
    evaluation.outcome = "ignored" if rule.id in book.ignored else "fired"
    reached = (each for each in SEVERITIES if f"{each}_when" in matched or each == rule.spec.severity)
    evaluation.severity = next(reached, "info")
    evaluation.is_sure = "sure_when" in matched or "sure_when" not in rule.patterns
