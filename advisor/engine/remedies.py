"""Choosing among a rule's fixes, and turning the choice into requests for the flag plan."""

import math
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import NamedTuple

from advisor.engine.firing import Evaluation, FactSource
from advisor.engine.gains import Aim, gain_of, is_slower
from advisor.facts.catalogue import flag_type
from advisor.flags import FlagRequest, FlagValue, InEffectError, NeedsMemoryError, Plan, knowledge
from advisor.model.expressions import Lookup, pattern_holds
from advisor.model.report import Severity
from advisor.model.units import Unit, Value, show
from advisor.rulebook.rule import Fix
from advisor.sizing.outlook import Prediction

Planner = Callable[[Sequence[FlagRequest]], Plan]


_LATER = "Its own remedy does not go with the change above. Make that one first, and check the next log."
_SHARED = "It needs no change of its own before those above have been tried."
_DEARER = (
    "A heap of {heap} is forecast to save about {saving} of the time that is still lost after the changes above. Try"
    " those first, since they need no more memory."
)
_NO_GAIN = "The forecast for other sizes shows too little gain to advise one."


class Remedy(NamedTuple):
    requests: list[FlagRequest]
    texts: dict[str, str]  # `reason`, `effect`, `cost` and `verify`, filled in
    next_step: str | None
    unknown_facts: list[str]  # that a better fix would have needed
    aim: Aim | None = None  # what its forecast must show a saving in
    optional: frozenset[str] = frozenset()  # the flags that a note's next step suggests


class _Weighed(NamedTuple):
    remedy: Remedy
    gain: float
    heap: float


def _cheapest(fixes: list[_Weighed], limits: SimpleNamespace) -> Remedy:
    """The first that saves nearly the most, unless another leaves clearly less lost in no more heap."""
    most = max(fix.gain for fix in fixes)
    first = next(fix for fix in fixes if fix.gain >= limits.nearly * most)
    clearly_less = (1 - limits.further) * (1 - first.gain)
    return next(
        (fix for fix in fixes if fix.heap <= first.heap and 1 - fix.gain < clearly_less), first
    ).remedy


class _Choice:
    """Goes through one rule's fixes. Later ones see the `let` names of earlier ones."""

    def __init__(self, evaluation: Evaluation, planner: Planner) -> None:
        self._evaluation, self._rule, self._planner = evaluation, evaluation.rule, planner
        self._lets: dict[str, Value | None] = {}
        self._obstacles: list[str] = []
        self._unknown: list[str] = []

    def _lookup(self, name: str) -> Value | None:
        return self._lets[name] if name in self._lets else self._evaluation.lookup(name)

    def _step(self, text: str | None) -> Remedy:
        filled = [self._rule.fill(text, self._lookup)] if text else []
        return Remedy([], {}, " ".join([*self._obstacles[:1], *filled]) or None, self._unknown)

    def _applicable(self) -> Iterator[tuple[Fix, list[FlagRequest]]]:
        for fix in self._rule.fixes:
            for name, expression in fix.let.items():
                self._lets[name] = expression.evaluate(self._lookup)
            applies, requests = (
                pattern_holds(fix.only_if, self._lookup),
                _requests(fix, self._rule.id, self._lookup),
            )
            if requests is not None and applies:
                if requests or fix.spec.advice:
                    yield fix, requests
            elif applies is not False:
                names = (name for each in (*fix.let.values(), *fix.set.values()) for name in each.names())
                self._unknown += [name for name in names if "." in name and self._lookup(name) is None]

    def _works(self, plan: Plan) -> bool:
        """The flags of one fix are worked out together, so part of it may do harm."""
        refusals = _refusals(plan)
        self._obstacles += [str(reason) for reason in refusals if isinstance(reason, NeedsMemoryError)]
        return not refusals and any(change.rule == self._rule.id for change in plan.changes)

    def _remedy(self, fix: Fix, requests: list[FlagRequest]) -> Remedy:
        texts = {key: getattr(fix.spec, key) for key in ("reason", "effect", "cost", "verify")}
        filled = {key: self._rule.fill(text, self._lookup) for key, text in texts.items() if text}
        return self._step(fix.spec.advice)._replace(requests=requests, texts=filled, aim=fix.spec.must_save)

    def for_a_note(self) -> Remedy:
        """Advice, but no flags."""
        for fix, requests in self._applicable():
            if fix.spec.advice:
                return self._step(fix.spec.advice)
            if not fix.spec.must_save:
                step = self._step(_optional(self._planner(requests), self._rule.id))
                return step._replace(optional=frozenset(request.name for request in requests))
        return self._step(None)

    def best(self) -> Remedy:
        """The first fix that changes something. Those with a forecast are weighed against each other."""
        facts = self._evaluation.facts
        gains: list[_Weighed] = []
        limits, is_weighed = facts.limits("sizing.gain"), False
        for fix, requests in self._applicable():
            if not requests and not gains:
                return self._step(f"{_NO_GAIN} {fix.spec.advice}" if is_weighed else fix.spec.advice)
            if not requests or not self._works(plan := self._planner(requests)):
                continue
            is_guarded = fix.must_not_slow_if and pattern_holds(fix.must_not_slow_if, self._lookup)
            if is_guarded and is_slower(facts.forecast(plan), limits):
                continue
            gain = heap = math.nan
            if aim := fix.spec.must_save:
                forecast = facts.forecast(plan)
                removes = all(request.value is None for request in requests)
                gain = gain_of(aim, forecast, None, limits, only_removes=removes)
                heap = forecast.then.heap if forecast.then else math.nan
            is_weighed |= gain == 0
            if gain > 0:
                gains.append(_Weighed(self._remedy(fix, requests), gain, heap))
            elif math.isnan(gain) and not gains:
                return self._remedy(fix, requests)
        if gains:
            return _cheapest(gains, limits)
        otherwise = next((fix.spec.otherwise for fix in self._rule.fixes if fix.spec.otherwise), "")
        return self._step(f"{_NO_GAIN} {otherwise}" if is_weighed else otherwise)


def choose(evaluation: Evaluation, severity: Severity, planner: Planner) -> Remedy:
    choice = _Choice(evaluation, planner)
    return choice.for_a_note() if severity == "info" else choice.best()


def combine(
    remedies: dict[str, Remedy], planner: Planner, facts: FactSource
) -> tuple[dict[str, Remedy], Plan]:
    """One plan of the remedies, the most important first. One that does not fit or adds too little is left out."""
    requests: list[FlagRequest] = []
    whole, kept = planner(requests), dict(remedies)
    leaves_collector = any(_switches(remedy, facts) for remedy in remedies.values())
    for rule_id, remedy in remedies.items():
        if not remedy.requests:
            continue
        trial = planner(requests + remedy.requests)
        is_obsolete = leaves_collector and not _switches(remedy, facts) and _is_tuning(remedy)
        if is_obsolete or _refusals(trial):
            why_not: str | None = _LATER
        else:
            is_weighed = requests and not _is_harmless(remedy)
            why_not = _why_it_waits(remedy.aim, trial, whole, facts) if is_weighed else None
        if why_not:
            # The step of a change of sizes is a caution that goes with its flags.
            own_step = None if remedy.aim else remedy.next_step
            kept[rule_id] = Remedy([], {}, own_step or why_not, remedy.unknown_facts)
        else:
            requests, whole = requests + remedy.requests, trial
    credited = {change.rule for change in whole.changes}
    for rule_id, remedy in kept.items():
        if remedy.requests and rule_id not in credited:
            kept[rule_id] = remedy._replace(next_step=remedy.next_step or _SHARED)
        elif any(request.name in remedy.optional for request in requests):
            kept[rule_id] = remedy._replace(next_step=_SHARED)
    return kept, whole


def _why_it_waits(aim: Aim | None, trial: Plan, so_far: Plan, facts: FactSource) -> str | None:
    """What the forecast has against adding a remedy to the more important changes."""
    before, after = facts.forecast(so_far), facts.forecast(trial)
    if _undoes(before, after):
        return _LATER
    if not aim:
        return None
    if gain_of(aim, after, before.then, facts.limits("sizing.gain")) == 0:
        return _SHARED
    return _memory_to_buy(before, after)


def _undoes(before: Prediction, after: Prediction) -> bool:
    """Whether it is sure to give back time that the more important changes save."""
    if not (before.then and before.now and after.then):
        return False
    return before.then.lost_time.value < min(before.now.lost_time.value, after.then.lost_time.low)


def _memory_to_buy(before: Prediction, after: Prediction) -> str | None:
    """What it would bring, if it is the first change to ask for more heap."""
    if not (
        before.then and before.now and after.then and before.then.heap <= before.now.heap < after.then.heap
    ):
        return None
    saving = round(1 - after.then.lost_time.value / before.then.lost_time.value, 1)
    words = {"heap": show(after.then.heap, Unit.SIZE), "saving": show(saving, Unit.SHARE)}
    return _DEARER.format(**words) if saving > 0 else _SHARED


def _switches(remedy: Remedy, facts: FactSource) -> bool:
    selected = (knowledge.selected_by(request.name) for request in remedy.requests if request.value is True)
    return any(collector not in (None, facts.settings.collector) for collector in selected)


def _is_harmless(remedy: Remedy) -> bool:
    """It only spares collections, so a forecast that sees a loss in it has erred."""
    sparing = knowledge.section("only_spare_collections")
    return all(knowledge.matches(sparing, request.name) for request in remedy.requests)


def _is_tuning(remedy: Remedy) -> bool:
    """For the present collector, so that it would mislead the next."""
    tuning = knowledge.section("collector_tuning")
    return any(
        knowledge.matches(tuning, request.name) for request in remedy.requests if request.value is not None
    )


def _refusals(plan: Plan) -> list[Exception]:
    reasons = (reason for request, reason in plan.declined if request.value is not None)
    return [reason for reason in reasons if not isinstance(reason, InEffectError)]


def _optional(plan: Plan, rule_id: str) -> str | None:
    steps = [change.new or f"removing {change.old}" for change in plan.changes if change.rule == rule_id]
    return f"No change is needed now. If it starts to matter, try {' and '.join(steps)}." if steps else None


def _requests(fix: Fix, rule_id: str, lookup: Lookup) -> list[FlagRequest] | None:
    """None if a value cannot be worked out."""
    requests = [FlagRequest(name, None, rule_id) for name in fix.spec.remove]
    for name, expression in fix.set.items():
        value = expression.evaluate(lookup)
        if value is None:
            return None
        typed: FlagValue = round(value) if isinstance(value, float) and flag_type(name) != "double" else value
        requests.append(FlagRequest(name, typed, rule_id))
    return requests
