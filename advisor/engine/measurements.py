"""A rule's conditions in plain words, with the values that were measured."""

from advisor.engine.firing import Evaluation
from advisor.facts.catalogue import describe
from advisor.model.expressions import Condition, Expression, Lookup, any_of
from advisor.model.report import Clause, Measurement
from advisor.model.sentences import in_prose
from advisor.model.units import Unit
from advisor.model.words import listed
from advisor.rulebook.rule import CONCLUDED

_WORDS = {
    "+": "{0} plus {1}",
    "-": "{0} minus {1}",
    "*": "{0} times {1}",
    "/": "{0} divided by {1}",
    "min": "the least of {all}",
    "max": "the greatest of {all}",
    "clamp": "{0} kept between {1} and {2}",
    "floor": "{0} rounded down",
    "ceil": "{0} rounded up",
    "round_up": "{0} rounded up to a multiple of {1}",
    "power_of_two_above": "{0} rounded up to a power of two",
    "power_of_two_below": "{0} rounded down to a power of two",
}


def measure(condition: Condition, lookup: Lookup) -> Measurement:
    unit = condition.left.unit or condition.right.unit or Unit.NUMBER
    label = _in_words(condition.left, lookup)
    value = in_prose(condition.left.evaluate(lookup), unit)
    is_assumed = condition.left.in_effect(lookup).evaluate(lookup) is None and value != "unknown"
    return Measurement(
        condition=condition.source,
        label=label[:1].upper() + label[1:],
        value=f"not stated, so taken as {value}" if is_assumed else value,
        operator=condition.operator,
        threshold=in_prose(condition.right.evaluate(lookup), unit),
        holds=condition.holds(lookup),
    )


def met(evaluation: Evaluation) -> list[Condition]:
    """The conditions that made the rule fire."""
    return [each for each in evaluation.rule.conditions("when") if each.holds(evaluation.lookup)]


def figures_of(evaluation: Evaluation) -> list[Measurement]:
    """For a finding: measured figures against thresholds, each once. `--why` has formulas, words and guesses too."""
    figures: dict[str, Measurement] = {}
    for condition in met(evaluation):
        left = condition.left.in_effect(evaluation.lookup)
        is_figure = left.name and "." in left.name and left.evaluate(evaluation.lookup) is not None
        if is_figure and condition.operator not in ("==", "!="):
            figures.setdefault(left.name or "", measure(condition, evaluation.lookup))
    return list(figures.values())


def grouped(evaluation: Evaluation) -> tuple[list[Measurement], list[Clause]]:
    """Every condition once, and the clauses that refer to them."""
    measurements: list[Measurement] = []
    places: dict[tuple[str, ...], int] = {}

    def place_of(condition: Condition) -> int:
        each = measure(condition, evaluation.lookup)
        as_read = (each.label, each.value, each.operator, each.threshold)
        if as_read not in places:
            places[as_read] = len(measurements)
            measurements.append(each)
        return places[as_read]

    clauses = [
        Clause(
            key=key,
            conditions=list(map(place_of, clause)),
            holds=any_of(condition.holds(evaluation.lookup) for condition in clause),
        )
        for key, pattern in evaluation.rule.patterns.items()
        for clause in pattern
    ]
    return measurements, clauses


def _in_words(expression: Expression, lookup: Lookup) -> str:
    expression = expression.in_effect(lookup)
    if expression.operation:
        parts = [_as_operand(operand, lookup) for operand in expression.operands]
        return _WORDS[expression.operation].format(*parts, all=listed(parts))
    name = expression.name or ""
    if name.startswith(CONCLUDED):
        return f"another rule found: {name.removeprefix(CONCLUDED).replace('_', ' ')}"
    if fact := describe(name):
        return fact.label
    return in_prose(expression.evaluate(lookup), expression.unit or Unit.NUMBER)


def _as_operand(expression: Expression, lookup: Lookup) -> str:
    expression, words = expression.in_effect(lookup), _in_words(expression, lookup)
    if expression.operation:
        return f"({words})"
    return f"“{words}”" if describe(expression.name or "") else words
