"""A rule in the form that both matchers take: its expressions parsed, and every name checked."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from advisor.facts.catalogue import catalogue, describe, flag_names, flag_type
from advisor.flags import logging_needs
from advisor.model.expressions import (
    Clause,
    Condition,
    Expression,
    Lookup,
    Mistake,
    Pattern,
    Scalar,
    read_condition,
    read_expression,
    read_value,
)
from advisor.model.sentences import fill, names_in
from advisor.model.units import Unit, Value
from advisor.rulebook.builtin import RuleFile
from advisor.rulebook.documents import at, nearest
from advisor.rulebook.schema import AnyOf, Clauses, Doubt, FixSpec, RuleSpec

CONCLUDED = "concluded."
MATCHED = "matched"  # in a text: the `when` conditions that hold, with their values
_OPENJ9_OPTIONS = ("concurrentslack",)


class Fix(NamedTuple):
    spec: FixSpec
    let: dict[str, Expression]
    only_if: Pattern
    set: dict[str, Expression]
    must_not_slow_if: Pattern


class _LazyPattern:
    """Most rules fail at their first clause, so each is compiled when it is reached."""

    def __init__(self, rule: "Rule", clauses: Clauses, key: str) -> None:
        self._rule, self._clauses, self._key = rule, clauses, key
        self._compiled: dict[int, Clause] = {}

    def __len__(self) -> int:
        return len(self._clauses)

    def __iter__(self) -> Iterator[Clause]:
        for index, clause in enumerate(self._clauses):
            if index not in self._compiled:
                self._compiled[index] = self._rule._clause(clause, (self._key, index))
            yield self._compiled[index]


class Rule:
    """Its clauses and fixes are compiled when they are needed, and `check` finds every mistake at once."""

    def __init__(
        self, rule_id: str, file: RuleFile, remedies: Mapping[str, FixSpec], conclusions: Iterable[str]
    ) -> None:
        self.id, self.path, self.spec, self._remedies = rule_id, Path(file.path), file.spec, remedies
        self._conclusions = [CONCLUDED + name for name in conclusions]
        self.params: dict[str, Value] = {}
        self.units: dict[str, Unit | None] = {}  # of its parameters and `let` names
        for name, param in self.spec.params.items():
            with at(self.path, "params", name):
                self.params[name], self.units[name] = read_value(param.default)
                for other in param.goals.values():
                    read_value(other.default, self.units[name])
        clauses = {
            key: getattr(self.spec, key) for key in ("when", "warning_when", "critical_when", "sure_when")
        }
        self.patterns: dict[str, Pattern] = {
            key: _LazyPattern(self, each, key) for key, each in clauses.items() if each
        }

    @property
    def premises(self) -> set[str]:
        """The conclusions of other rules that it matches on."""
        written = " ".join(str(getattr(self.spec, key)) for key in self.patterns)
        return set(re.findall(rf"\b{re.escape(CONCLUDED)}(\w+)", written))

    @cached_property
    def fixes(self) -> list[Fix]:
        specs = self.spec.fix if isinstance(self.spec.fix, list) else [self.spec.fix]
        return [self._fix(spec, ("fix", index)) for index, spec in enumerate(specs)]

    @cached_property
    def doubts(self) -> list[tuple[Pattern, str]]:
        return [
            (self._pattern(doubt.when, "doubts", index, "when"), doubt.says)
            for index, doubt in enumerate(self.spec.doubts)
        ]

    def conditions(self, *keys: str) -> Iterator[Condition]:
        return (condition for key in keys for clause in self.patterns.get(key, ()) for condition in clause)

    def fill(self, text: str, lookup: Lookup) -> str:
        return fill(text, lookup, lambda name: self._unit_of(name) or Unit.NUMBER)

    def check(self) -> None:
        list(self.conditions(*self.patterns))
        with at(self.path, "when"):
            if not self.spec.when:
                raise Mistake("`when` needs at least one condition")
        for name in self.spec.evidence:
            with at(self.path, "evidence", name):
                self._unit_of(name)
        for index, name in enumerate(self.spec.costs or ()):
            with at(self.path, "costs", index):
                self._unit_of(name)
        with at(self.path, "severity"):
            if self.spec.severity == "by-harm" and self.spec.costs is None:
                raise Mistake("the severity by-harm needs `costs`")
        for index, _ in enumerate(self.doubts):
            self._check_texts(self.spec.doubts[index], ("says",), "doubts", index)
        for index, need in enumerate(self.spec.logging):
            with at(self.path, "logging", index):
                if need not in logging_needs():
                    raise Mistake(f"there is no logging called {need}{nearest(need, logging_needs())}")
        self._check_texts(self.spec, ("finding", "why", "doubt", "cannot_tell"))
        for index, fix in enumerate(self.fixes):
            self._check_texts(
                fix.spec, ("reason", "effect", "cost", "verify", "advice", "otherwise"), "fix", index
            )

    def _unit_of(self, name: str) -> Unit | None:
        if name in self.units:
            return self.units[name]
        if name == MATCHED:
            return Unit.TEXT
        if name in self._conclusions:
            return Unit.BOOLEAN
        if fact := describe(name):
            return fact.unit
        group = name.partition(".")[0]
        flags = [f"{group}.{flag}" for flag in flag_names()] if group in ("flag", "chosen") else []
        valid = flags or [*self.units, *self._conclusions, *catalogue()]
        raise Mistake(f"there is no fact or parameter {name}{nearest(name, valid)}")

    def _pattern(self, clauses: Clauses, *keys: str | int) -> Pattern:
        return tuple(self._clause(clause, (*keys, index)) for index, clause in enumerate(clauses))

    def _clause(self, clause: str | AnyOf, keys: tuple[str | int, ...]) -> Clause:
        def condition(source: str, *place: str | int) -> Condition:
            with at(self.path, *keys, *place):
                return read_condition(source, self._unit_of)

        if isinstance(clause, AnyOf):
            return tuple(condition(source, "any", inner) for inner, source in enumerate(clause.any))
        return (condition(clause),)

    def _check_texts(
        self, spec: RuleSpec | FixSpec | Doubt, fields: tuple[str, ...], *keys: str | int
    ) -> None:
        for field in fields:
            for name in names_in(getattr(spec, field) or ""):
                with at(self.path, *keys, field):
                    self._unit_of(name)

    def _fix(self, spec: FixSpec, keys: tuple[str | int, ...]) -> Fix:
        spec = self._with_remedy(spec, keys)
        let = {}
        for name, source in spec.let.items():
            with at(self.path, *keys, "let", name):
                let[name] = read_expression(str(source), self._unit_of)
                self.units[name] = let[name].unit
        values = {}
        for name in (*spec.set, *spec.remove):
            with at(self.path, *keys, *(("set", name) if name in spec.set else ("remove",))):
                if not flag_type(name) and name not in _OPENJ9_OPTIONS:
                    raise Mistake(f"no JDK has a flag {name}{nearest(name, flag_names())}")
                if name in spec.set:
                    values[name] = self._flag_value(name, spec.set[name])
        only_if = self._pattern(spec.only_if, *keys, "only_if")
        return Fix(
            spec, let, only_if, values, self._pattern(spec.must_not_slow_if, *keys, "must_not_slow_if")
        )

    def _flag_value(self, name: str, source: Scalar) -> Expression:
        value = read_expression(str(source), self._unit_of)
        if (value.unit is Unit.BOOLEAN) != (flag_type(name) == "bool") or value.unit in (
            Unit.DURATION,
            Unit.SHARE,
        ):
            hint = "; divide by 1ms or 1% to get the flag's number" if value.unit is not Unit.BOOLEAN else ""
            raise Mistake(f"{name} cannot be set to a {value.unit}{hint}")
        return value

    def _with_remedy(self, spec: FixSpec, keys: tuple[str | int, ...]) -> FixSpec:
        """A shared remedy, with the entry's own keys on top. Its `let` names come first."""
        if not spec.use:
            return spec
        with at(self.path, *keys, "use"):
            if spec.use not in self._remedies:
                raise Mistake(f"there is no shared remedy {spec.use}{nearest(spec.use, self._remedies)}")
        shared = self._remedies[spec.use]
        own = {field: value for field, value in msgspec.structs.asdict(spec).items() if value}
        joined = {
            "let": shared.let | spec.let,
            "set": shared.set | spec.set,
            "only_if": shared.only_if + spec.only_if,
        }
        return msgspec.structs.replace(shared, **own | joined)
