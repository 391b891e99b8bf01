"""One run's facts against the rulebook: findings, checks and the flag plan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from advisor.derive.incidents import schedule_of
from advisor.derive.timing import timing_of
from advisor.engine.causes import Node, nest
from advisor.engine.firing import Evaluation, FactSource, fire
from advisor.engine.incidents import suspects
from advisor.engine.matching import Matcher
from advisor.engine.measurements import figures_of, measure, met
from advisor.engine.remedies import Remedy, choose, combine
from advisor.flags import FlagRequest, Footprint, Plan, make_plan
from advisor.flags.plan.proposal import Change
from advisor.model.expressions import pattern_holds
from advisor.model.report import Confidence, Finding, FlagChange, Schedule
from advisor.model.table import Array
from advisor.rulebook import Rulebook
from advisor.rulebook.rule import MATCHED

_FEW_PAUSES = 10
_SHORT_LOG = "The log is short. A longer one under the same load would settle it."
_OF_AN_INCIDENT = "These figures are for its worst incident alone."
_CITED_EVENTS = 4  # for one finding


@dataclass(eq=False, repr=False)
class Diagnosis:
    findings: list[Finding]
    citations: dict[str, list[tuple[int, str]]]  # for each finding: the order of each cited event, and why
    evaluations: dict[str, Evaluation]
    roots: list[Node]
    cannot_tell: list[str]  # what notes say against an all-clear
    changes: list[FlagChange]
    recommended_flags: list[str] | None
    untouched_flags: list[str]
    wanted_facts: list[str]  # unknown, though a finding or its remedy would have gained from them


def diagnose(
    book: Rulebook,
    rule_ids: Iterable[str],
    facts: FactSource,
    matcher: Matcher,
    *,
    conclusions: Iterable[str] = (),
    advise: bool = True,
) -> Diagnosis:
    evaluations = fire(book, rule_ids, facts, matcher, set(conclusions))
    roots = nest(suspects(book, evaluations, facts, matcher), facts.losses, book)

    def planner(requests: Sequence[FlagRequest]) -> Plan:
        return make_plan(facts.settings, requests, _footprint(facts) if requests else None)

    # The cause carries the remedy: curing a symptom as well would change more than is needed.
    remedies, whole = combine(
        {root.id: choose(root.evaluation, root.severity, planner) for root in roots if advise}, planner, facts
    )
    nodes = [node for root in roots for node in root.family()]
    doubts = [name for root in roots for name in root.evaluation.unknown_facts("sure_when")]
    return Diagnosis(
        findings=[_finding(node, remedies.get(node.id)) for node in nodes],
        citations={node.id: _citations(node) for node in nodes},
        evaluations={each.rule.id: each for each in evaluations}
        | {node.id: node.evaluation for node in nodes},
        roots=roots,
        cannot_tell=[
            node.evaluation.rule.fill(node.spec.cannot_tell, node.evaluation.lookup)
            for node in nodes
            if node.spec.cannot_tell and node.severity == "info"
        ],
        changes=[_change(change, remedies.get(change.rule)) for change in whole.changes],
        recommended_flags=None if whole.recommended is None else list(whole.recommended),
        untouched_flags=list(whole.untouched),
        wanted_facts=doubts + [name for remedy in remedies.values() for name in remedy.unknown_facts],
    )


def _footprint(facts: FactSource) -> Footprint:
    most_live = "sizing.most_live" if facts.value("sizing.is_known") else "live.ceiling"
    names = ("heap.max", "heap.old_max", "heap.old_committed", "live.collected", most_live, "heap.initial")
    return Footprint(*(size if isinstance(size, float) else None for size in map(facts.value, names)))


def _finding(node: Node, remedy: Remedy | None) -> Finding:
    evaluation, rule = node.evaluation, node.evaluation.rule
    start, end = _span(node)
    confidence, doubt = _confidence(node)
    text = f"{rule.spec.finding} {_OF_AN_INCIDENT}" if evaluation.incident else rule.spec.finding
    return Finding(
        rule=rule.id,
        title=rule.spec.title,
        severity=node.severity,
        symptom_of=node.cause.id if node.cause else None,
        explained_share=None if node.explained is None else round(node.explained, 3),
        summary=rule.fill(
            text, lambda name: _matched(evaluation) if name == MATCHED else evaluation.lookup(name)
        ),
        why=rule.fill(rule.spec.why, evaluation.lookup),
        confidence=confidence,
        doubt=doubt,
        stopped_ms=round(float(_told(node).sum(dtype=float)) * 1000, 3) or None,
        shared_ms=round(float((node.own_claim - _told(node)).clip(0).sum(dtype=float)) * 1000, 3) or None,
        start=start,
        end=end,
        schedule=_schedule(node),
        timing=timing_of(node.losses, _told(node), node.claim if rule.spec.is_total else node.own_claim),
        is_fatal=evaluation.severity == "critical",
        measurements=figures_of(evaluation),
        next_step=remedy.next_step if remedy else None,
    )


def _matched(evaluation: Evaluation) -> str:
    held = (measure(each, evaluation.lookup) for each in met(evaluation))
    return "; ".join(f"{each.label}: {each.value}" for each in held)


def _told(node: Node) -> Array:
    """A root's charge, but all of a symptom's own seconds, which are what its text speaks of."""
    return node.own_claim if node.cause and node.own_claim.any() else node.claim


def _span(node: Node) -> tuple[float | None, float | None]:
    """When its harm was done or, if it did none, when it was seen."""
    claim = _told(node)
    if not node.losses.series.is_timed or not (claim.any() or len(node.times)):
        return None, None
    start, end = node.losses.span(claim) if claim.any() else node.times[[0, -1]].tolist()
    return round(start, 3), round(end, 3)


def _schedule(node: Node) -> Schedule | None:
    clock = node.losses.series.run.clock
    if not clock or not node.losses.series.is_timed or node.cause:
        return None
    return schedule_of(node.losses.stops(node.claim).starts, clock)


def _confidence(node: Node) -> tuple[Confidence, str | None]:
    evaluation, spec = node.evaluation, node.evaluation.rule.spec
    doubts = [] if evaluation.is_sure else [evaluation.rule.fill(spec.doubt or "", evaluation.lookup)]
    doubts += [
        evaluation.rule.fill(text, evaluation.lookup)
        for pattern, text in evaluation.rule.doubts
        if pattern_holds(pattern, evaluation.lookup)
    ]
    pauses = evaluation.facts.value("pauses.number")
    if (
        not node.cause
        and not evaluation.incident
        and len(node.own_times)
        and isinstance(pauses, float)
        and 0 < pauses < _FEW_PAUSES
    ):
        doubts.append(_SHORT_LOG)
    levels: tuple[Confidence, ...] = ("high", "medium", "low")
    return levels[min(len(doubts), 2)], " ".join(doubts).strip() or None


def _citations(node: Node) -> list[tuple[int, str]]:
    """The worst event of each proof first, so that every part of the finding is shown."""
    proofs = [(label, node.evaluation.facts.proof(name)) for name, label in node.spec.evidence.items()]
    events = [
        (rank, orders, label) for label, proof in proofs if proof for rank, orders in enumerate(proof.cited)
    ]
    cited: dict[int, str] = {}
    taken = 0
    for _, orders, label in sorted(events, key=lambda event: event[0]):
        if taken < (_CITED_EVENTS if not node.cause else 2) and not cited.keys() >= set(orders):
            cited |= {order: label for order in orders if order not in cited}
            taken += 1
    return sorted(cited.items())


def _change(change: Change, remedy: Remedy | None) -> FlagChange:
    texts = dict(remedy.texts) if remedy else {}
    texts["reason"] = change.note or texts.get("reason", "")
    return FlagChange(
        action=change.action,
        old=change.old,
        new=change.new,
        rule=change.rule,
        has_own_reason=bool(change.note),
        **texts,
    )
