"""The built-in rules with the user's on top, checked as a whole and put in order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from advisor.derive.losses import Harm
from advisor.facts.definitions import definitions
from advisor.model.errors import InputError
from advisor.model.expressions import Mistake, Param, read_value
from advisor.model.goal import Goal
from advisor.model.jdk import Collector
from advisor.model.report import Severity
from advisor.model.units import Unit, Value
from advisor.rulebook.builtin import RuleFile, builtin_book, rule_files
from advisor.rulebook.causality import possible_causes
from advisor.rulebook.config import Config
from advisor.rulebook.documents import at, nearest, read_document
from advisor.rulebook.rule import Rule
from advisor.rulebook.scale import Scale
from advisor.rulebook.schema import ConditionSpec, FixSpec, RuleSpec

_SCALE = "harm"  # its name among a configuration's thresholds
_ID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


@dataclass(eq=False, repr=False)
class Rulebook:
    """Built-in rules are compiled when a run needs them; tests see to it that all of them compile."""

    entries: dict[str, RuleFile]
    remedies: dict[str, FixSpec]
    conditions: dict[str, ConditionSpec]
    scale: Scale
    config: Config | None
    goal: Goal = "latency"

    def __post_init__(self) -> None:
        self._compiled: dict[str, Rule] = {}
        self._tiers: dict[tuple[str, ...], list[list[Rule]]] = {}

    @property
    def ignored(self) -> Mapping[str, str]:
        return self.config.ignore if self.config else {}

    @cached_property
    def thresholds(self) -> dict[str, dict[str, Value]]:
        """Those of each definition that the goal or the configuration changes."""
        owners = {name: each.params for name, each in definitions().items()} | {
            _SCALE: self.scale.spec.params
        }
        owners |= {f"{_SCALE}.{name}": params for name, params in self.scale.spec.variants.items()}
        return {name: self._configured(name, params) for name, params in owners.items()}

    def grade(self, rule_id: str, harm: Harm) -> Severity:
        rule = self.rule(rule_id)
        variant = self.thresholds.get(f"{_SCALE}.{rule.spec.scale}", {})
        return self.scale.grade(harm, rule.spec.scale, self.thresholds[_SCALE] | variant | rule.params)

    def rule(self, rule_id: str) -> Rule:
        if rule_id not in self._compiled:
            self.check_id(rule_id)
            rule = self._compiled[rule_id] = Rule(
                rule_id, self.entries[rule_id], self.remedies, self._concluders
            )
            of_scale = {} if rule.spec.costs is None else self.scale.spec.params
            rule.params |= self._configured(rule_id, rule.spec.params, of_scale)
        return self._compiled[rule_id]

    def check_id(self, rule_id: str) -> None:
        if rule_id not in self.entries:
            raise InputError(f"there is no rule {rule_id}{nearest(rule_id, self.entries)}")

    def applies(self, rule_id: str, collector: Collector | None, has_log: bool) -> bool:
        applies = self.entries[rule_id].spec.applies
        wanted, barred = (
            [each] if isinstance(each, str) else each for each in (applies.collector, applies.not_collector)
        )
        name = collector or "unknown"
        return (has_log or applies.without_log) and name not in barred and (not wanted or name in wanted)

    def tiers(self, rule_ids: Iterable[str]) -> list[list[Rule]]:
        """A rule comes in a later tier than those whose conclusions it matches on."""
        if (chosen := tuple(rule_ids)) not in self._tiers:
            self._tiers[chosen] = self._in_tiers(chosen)
        return self._tiers[chosen]

    def _in_tiers(self, rule_ids: Iterable[str]) -> list[list[Rule]]:
        rules = {rule_id: self.rule(rule_id) for rule_id in rule_ids}
        order = TopologicalSorter({rule_id: self._premises(rule) for rule_id, rule in rules.items()})
        self._prepare(order, "these rules wait for each other's conclusions", "when")
        tiers = []
        while order.is_active():
            ready = sorted(order.get_ready())
            order.done(*ready)
            tiers.append([rules[rule_id] for rule_id in ready if rule_id in rules])
        return tiers

    @cached_property
    def causes(self) -> dict[str, dict[str, bool]]:
        return possible_causes(self.entries, self.conditions)

    @cached_property
    def causes_first(self) -> list[str]:
        order = TopologicalSorter(self.causes)
        self._prepare(order, "these rules explain each other", "explains", "leads_to")
        ordered: list[str] = []
        while order.is_active():
            ordered += (ready := sorted(order.get_ready()))
            order.done(*ready)
        return ordered

    @cached_property
    def _concluders(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for rule_id, entry in self.entries.items():
            if entry.spec.concludes:
                found.setdefault(entry.spec.concludes, []).append(rule_id)
        return found

    def _premises(self, rule: Rule) -> set[str]:
        return {other for name in rule.premises for other in self._concluders.get(name, ())}

    def _prepare(self, order: "TopologicalSorter[str]", problem: str, *keys: str) -> None:
        try:
            order.prepare()
        except CycleError as error:
            cycle = error.args[1]
            latest = max(cycle, key=list(self.entries).index)  # the user's rules come last
            with at(Path(self.entries[latest].path), *keys):
                raise Mistake(f"{problem}: {' -> '.join(cycle)}") from None

    def _configured(
        self, owner: str, params: Mapping[str, Param], of_scale: Mapping[str, Param] | None = None
    ) -> dict[str, Value]:
        """The thresholds that the goal gives a rule or a definition, with the configuration's on top."""
        values = {
            name: read_value(param.goals[self.goal].default)[0]
            for name, param in params.items()
            if self.goal in param.goals
        }
        params = {**(of_scale or {}), **params}
        renamed = {param.formerly: name for name, param in params.items()}
        for key, written in self.config.thresholds.get(owner, {}).items() if self.config else ():
            assert self.config
            with at(self.config.path, "thresholds", owner, key):
                name = renamed.get(key, key)
                if name not in params:
                    others = f" (it has: {', '.join(params) or 'none'})"
                    raise Mistake(f"{owner} has no threshold {name}{others}{nearest(name, params)}")
                default, unit = read_value(params[name].default)
                is_brief = unit is Unit.DURATION and float(default) < 1
                values[name] = read_value(written, unit, is_brief=is_brief)[0]
        return values

    def check(self, own_ids: Sequence[str]) -> None:
        """Everything that the user wrote, so that a mistake shows whatever log is read."""
        if config := self.config:
            for key, valid in (
                ("thresholds", [*self.entries, *self.thresholds]),
                ("ignore", list(self.entries)),
            ):
                for name in getattr(config, key):
                    with at(config.path, key, name):
                        if name not in valid:
                            raise Mistake(f"there is no rule {name}{nearest(name, valid)}")
                    if name in self.entries:
                        self.rule(name)
        for rule_id in own_ids:
            self.rule(rule_id).check()
        if own_ids and self.causes_first:
            self.tiers(self.entries)


def load_rulebook(
    directories: Sequence[Path] = (), config: Config | None = None, goal: Goal | None = None
) -> Rulebook:
    goal = goal or (config and config.goal) or "latency"
    return _with_own(directories, config, goal) if directories or config else _as_shipped(goal)


@cache
def _as_shipped(goal: Goal) -> Rulebook:
    """Compiling the rules takes longer than analysing a small log, so a process does it once."""
    return _with_own((), None, goal)


def _with_own(directories: Sequence[Path], config: Config | None, goal: Goal) -> Rulebook:
    builtin = builtin_book()
    entries = dict(builtin.entries)
    for directory in directories:
        files = rule_files(directory)
        if not files:
            raise InputError(
                f"{directory}: {'holds no .yaml rule files' if directory.exists() else 'no such directory'}"
            )
        for path in files:
            if path.stem in entries:
                raise InputError(
                    f"{path}: there already is a rule {path.stem}; use --config to change or ignore it"
                )
            if not _ID.fullmatch(path.stem):
                raise InputError(
                    f"{path}: the file's name is the rule's id: lower-case words joined by hyphens"
                )
            entries[path.stem] = RuleFile(str(path), read_document(path, RuleSpec))
    book = Rulebook(entries, builtin.remedies, builtin.conditions, Scale(builtin.scale), config, goal)
    book.check([rule_id for rule_id in entries if rule_id not in builtin.entries])
    return book
