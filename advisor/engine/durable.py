"""The matcher on durable-rules.

It keeps to the subset that does not crash or lose firings: no timer thread, no `$or`, no negation, a gate
fact that is asserted last and leads every rule, and a last test that is always true.
"""

import math
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from durable.engine import Host, MessageNotHandledException

from advisor.engine.matching import Productions
from advisor.model.errors import InputError
from advisor.model.expressions import Condition, Lookup
from advisor.model.units import Value

_OPERATORS = {"<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte", "==": "$eq", "!=": "$neq"}
_RULES_PER_SET = 40  # the engine allows 64 tests to pass on one fact
_MOST_ALTERNATIVES = 1000
_GATE = "gate"

_lock = threading.Lock()


class Test(NamedTuple):
    """An asserted term against a constant. A term that was not asserted passes no test."""

    term: str
    operator: str
    constant: Value


class _Host(Host):  # type: ignore[misc]
    def _run(self) -> None:
        """Starts no timer thread, which would race the caller."""


class _Network:
    """Some conjunctions, compiled once and matched many times."""

    def __init__(self, conjunctions: tuple[tuple[str, tuple[Test, ...]], ...]) -> None:
        self.fired: set[str] = set()
        self.constants: dict[str, list[Any]] = {}
        for test in sorted({test for _, tests in conjunctions for test in tests}):
            self.constants.setdefault(test.term, []).append(test.constant)
        self.constants = {term: sorted(set(constants)) for term, constants in self.constants.items()}
        self.keys = {term: f"term{index}" for index, term in enumerate(self.constants)}
        rules = {f"rule{index}": self._rule(*conjunction) for index, conjunction in enumerate(conjunctions)}
        self.host = _Host({"rules": rules})

    def _position(self, term: str, value: Value) -> float:
        """Where a value stands among the term's constants. The engine misreads numbers such as 1e-05;
        positions compare just as the values do, and are small and whole.
        """
        return float(bisect_left(self.constants[term], value) + bisect_right(self.constants[term], value))

    def _rule(self, name: str, tests: tuple[Test, ...]) -> dict[str, Any]:
        patterns: list[dict[str, Any]] = [{_GATE: {"term": _GATE}}]
        for index, term in enumerate(dict.fromkeys(test.term for test in tests)):
            checks = [
                {_OPERATORS[test.operator]: {"value": self._position(term, test.constant)}}
                for test in tests
                if test.term == term
            ]
            always = {"$neq": {"term": {_GATE: "term"}}}
            patterns.append({f"fact{index}": {"$and": [{"term": self.keys[term]}, *checks, always]}})
        return {"all": patterns, "run": lambda _: self.fired.add(name)}

    def match(self, terms: Mapping[str, Value]) -> set[str]:
        self.fired.clear()
        facts: list[dict[str, Any]] = [
            {"term": key, "value": self._position(term, terms[term])}
            for term, key in self.keys.items()
            if term in terms
        ]
        gate, ruleset = {"term": _GATE}, self.host.get_ruleset("rules")
        for fact in (*facts, gate):
            with suppress(MessageNotHandledException):
                self.host.assert_fact("rules", fact)
        # The engine reads out of bounds when a second fact leaves a match that has run. Asserting the gate
        # again, on the ruleset so that no action runs, overwrites those matches with ones that have not.
        ruleset.retract_fact(gate)
        ruleset.assert_fact(gate)
        for fact in (gate, *facts):  # deleting the session, the other way to clear it, aborts the process
            ruleset.retract_fact(fact)
        return set(self.fired)


_network = cache(_Network)  # a host is never freed


def _test(name: str, condition: Condition, lookup: Lookup, terms: dict[str, Value]) -> Test:
    """A fact against a threshold is tested as it is; anything else becomes a term of its own."""
    left, right = condition.left.evaluate(lookup), condition.right.evaluate(lookup)
    term = condition.left.name or ""
    if "." not in term or right is None or any("." in each for each in condition.right.names()):
        term, left, right = f"{name}: {condition.source}", _difference(left, right), 0.0
    if left is not None:
        terms[term] = left
    return Test(term, condition.operator, right)


def _difference(left: Value | None, right: Value | None) -> float | None:
    if left is None or right is None:
        return None
    return float(left != right) if isinstance(left, str) or isinstance(right, str) else left - right


def match(productions: Productions) -> set[str]:
    terms: dict[str, Value] = {}
    conjunctions = []
    for name, (pattern, lookup) in productions.items():
        if math.prod(map(len, pattern)) > _MOST_ALTERNATIVES:
            raise InputError(
                f"{name}: its `any` groups give durable-rules over {_MOST_ALTERNATIVES} combinations"
            )
        clauses = [[_test(name, condition, lookup, terms) for condition in clause] for clause in pattern]
        conjunctions += [(name, tests) for tests in product(*clauses)]
    with _lock:
        starts = range(0, len(conjunctions), _RULES_PER_SET)
        networks = [_network(tuple(conjunctions[start : start + _RULES_PER_SET])) for start in starts]
        return {name for network in networks for name in network.match(terms)}
