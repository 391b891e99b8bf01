"""Fired rules, nested under their causes and ranked by the harm done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from advisor.engine.firing import Judged
from advisor.facts.base import Proof
from advisor.model.intervals import merged
from advisor.model.report import SEVERITIES, Severity
from advisor.model.table import Array

_COINCIDING = 0.25  # the share of a symptom that must fall within its cause's incident

Intervals = tuple[Array, Array]


@dataclass
class Node:
    judged: Judged
    cause: "Node | None" = None
    symptoms: list["Node"] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.judged.rule.id

    @cached_property
    def proofs(self) -> list[tuple[str, Proof]]:
        """Each with the rule's label for it."""
        evidence = self.judged.rule.spec.evidence
        return [
            (label, proof) for name, label in evidence.items() if (proof := self.judged.facts.proof(name))
        ]

    @cached_property
    def own(self) -> Intervals:
        return _union([(proof.starts, proof.ends) for _, proof in self.proofs])

    def story(self) -> Iterator["Node"]:
        """This finding, then its symptoms, each followed by its own."""
        yield self
        for symptom in sorted(self.symptoms, key=Node.rank):
            yield from symptom.story()

    def lineage(self) -> list["Node"]:
        return [self, *(self.cause.lineage() if self.cause else ())]

    def intervals(self) -> Intervals:
        return _union([self.own, *(symptom.intervals() for symptom in self.symptoms)])

    @cached_property
    def incident(self) -> Intervals:
        """Once all symptoms are nested. A total over the whole log would blur when the trouble was."""
        parts = [each.incident for each in self.symptoms if not each.judged.rule.spec.is_total]
        return _union([self.own, *parts])

    @property
    def harm(self) -> float:
        starts, ends = self.incident
        return float((ends - starts).sum())

    @property
    def severity(self) -> Severity:
        return min([self.judged.severity, *(each.severity for each in self.symptoms)], key=SEVERITIES.index)

    def rank(self) -> tuple[int, bool, float, int, str]:
        spec = self.judged.rule.spec
        return SEVERITIES.index(self.severity), spec.is_total, -round(self.harm, 6), spec.triage, self.id


def _union(parts: Sequence[Intervals]) -> Intervals:
    parts = [part for part in parts if len(part[0])]
    if len(parts) < 2:
        return merged(*parts[0]) if parts else (np.zeros(0), np.zeros(0))
    return merged(np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts]))


def nest(fired: Sequence[Judged], causes_first: Sequence[str], slack: float) -> list[Node]:
    """The root causes, most important first. Events up to `slack` seconds apart count as coinciding."""
    nodes = sorted(
        map(Node, fired), key=lambda node: (node.judged.rule.spec.is_total, causes_first.index(node.id))
    )
    for symptom in nodes:
        shares = {cause.id: _share(cause, symptom, slack) for cause in nodes if _may_explain(cause, symptom)}
        candidates = [cause for cause in nodes if shares.get(cause.id, 0) >= _COINCIDING]
        if candidates:
            is_total = symptom.judged.rule.spec.is_total
            symptom.cause = min(
                candidates, key=lambda cause: _precedence(cause, shares[cause.id] if is_total else 0)
            )
            symptom.cause.symptoms.append(symptom)
    return sorted((node for node in nodes if not node.cause), key=Node.rank)


def _may_explain(cause: Node, symptom: Node) -> bool:
    """A mere note never takes a real trouble under its wing."""
    is_note = cause.judged.severity == "info" and not cause.cause and symptom.judged.severity != "info"
    return symptom.id in cause.judged.rule.spec.explains and not is_note


def _precedence(cause: Node, share: float) -> tuple[float, int, int, str]:
    """For a total, the cause of most of it. Then triage order, and within one story the nearest link."""
    lineage = cause.lineage()
    return -round(share, 1), lineage[-1].judged.rule.spec.triage, -len(lineage), cause.id


def _share(cause: Node, symptom: Node, slack: float) -> float:
    """How much of the symptom lies in the cause's incident. A total is explained only by the very pauses
    that make it up. Whatever has no events, such as a flag, holds at all times.
    """
    (starts, ends), (own_starts, own_ends) = cause.intervals(), symptom.own
    if not len(starts) or not len(own_starts):
        return 1.0
    moments = (own_starts + own_ends) / 2
    if not symptom.judged.rule.spec.is_total:
        moments = own_starts
        starts, ends = merged(starts - slack, ends + slack)
    before = np.searchsorted(starts, moments, "right") - 1
    inside = (before >= 0) & (moments <= ends[before])
    weights = own_ends - own_starts + 1e-9
    return float(weights.sum(where=inside) / weights.sum())
