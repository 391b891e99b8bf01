"""Choosing among a rule's fixes, and turning the choice into requests for the flag plan."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from advisor.engine.firing import Evaluation
from advisor.facts.catalogue import flag_type
from advisor.flags import FlagRequest, FlagValue, InEffectError, NeedsMemoryError, Plan
from advisor.model.expressions import Lookup, pattern_holds
from advisor.model.report import Severity
from advisor.model.units import Value
from advisor.rulebook.rule import Fix

Planner = Callable[[Sequence[FlagRequest]], Plan]


_LATER = "Its own remedy does not go with the change above. Make that one first, and check the next log."
_SHARED = "The change above serves for this too."


class Remedy(NamedTuple):
    requests: list[FlagRequest]
    texts: dict[str, str]  # `reason`, `effect`, `cost` and `verify`, filled in
    next_step: str | None
    unknown_facts: list[str]  # that a better fix would have needed


def choose(evaluation: Evaluation, severity: Severity, planner: Planner) -> Remedy:
    """The first fix whose conditions hold and that changes something. A note gets advice but no flags."""
    rule = evaluation.rule
    lets: dict[str, Value | None] = {}
    obstacles: list[str] = []
    unknown: list[str] = []

    def lookup(name: str) -> Value | None:
        return lets[name] if name in lets else evaluation.lookup(name)

    def next_step(text: str | None) -> str | None:
        return " ".join([*dict.fromkeys(obstacles), *([rule.fill(text, lookup)] if text else [])]) or None

    for fix in rule.fixes:
        for name, expression in fix.let.items():
            lets[name] = expression.evaluate(lookup)
        applies, requests = pattern_holds(fix.only_if, lookup), _requests(fix, rule.id, lookup)
        if requests is None or not applies:
            if applies is not False:
                names = (name for each in (*fix.let.values(), *fix.set.values()) for name in each.names())
                unknown += [name for name in names if "." in name and lookup(name) is None]
            continue
        if not requests:
            if fix.spec.advice:
                return Remedy([], {}, next_step(fix.spec.advice), unknown)
            continue
        if severity == "info":
            return Remedy(
                [], {}, next_step(fix.spec.advice or _optional(planner(requests), rule.id)), unknown
            )
        plan = planner(requests)
        refusals = _refusals(plan)
        obstacles += [str(reason) for reason in refusals if isinstance(reason, NeedsMemoryError)]
        # The flags of one fix are worked out together, so part of it may do harm.
        if not refusals and any(change.rule == rule.id for change in plan.changes):
            texts = {key: getattr(fix.spec, key) for key in ("reason", "effect", "cost", "verify")}
            filled = {key: rule.fill(text, lookup) for key, text in texts.items() if text}
            return Remedy(requests, filled, next_step(fix.spec.advice), unknown)
    otherwise = next((fix.spec.otherwise for fix in rule.fixes if fix.spec.otherwise), None)
    return Remedy([], {}, next_step(otherwise), unknown)


def combine(remedies: dict[str, Remedy], planner: Planner) -> tuple[dict[str, Remedy], Plan]:
    """One plan of the remedies, the most important first. One that does not fit is left out whole."""
    requests: list[FlagRequest] = []
    whole, kept = planner(requests), dict(remedies)
    for rule_id, remedy in remedies.items():
        if not remedy.requests:
            continue
        trial = planner(requests + remedy.requests)
        if _refusals(trial):
            kept[rule_id] = remedy._replace(requests=[], texts={}, next_step=remedy.next_step or _LATER)
        else:
            requests, whole = requests + remedy.requests, trial
    credited = {change.rule for change in whole.changes}
    for rule_id, remedy in kept.items():
        if remedy.requests and rule_id not in credited:
            kept[rule_id] = remedy._replace(next_step=remedy.next_step or _SHARED)
    return kept, whole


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
