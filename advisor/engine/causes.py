"""Fired rules, nested under their causes. Each second that was lost is charged to one root cause at most."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from advisor.derive.losses import Harm, Losses
from advisor.engine.claims import claim_of, is_near, outline, reach_of, times_of
from advisor.engine.incidents import Suspect
from advisor.model.report import SEVERITIES, Severity
from advisor.model.table import Array
from advisor.rulebook import Rulebook

_EXPLAINED = 0.5  # the share of a symptom that its causes must account for together
_MAIN_PART = 0.5  # of the largest part, for a cause to be preferred by its triage
_MINOR = 0.25  # of the seconds that no cause explains


class Node:
    def __init__(self, suspect: Suspect, losses: Losses, book: Rulebook) -> None:
        self.suspect, self.losses, self._book = suspect, losses, book
        self.evaluation = suspect.evaluations[0]
        self.id, self.spec = self.evaluation.rule.id, self.evaluation.rule.spec
        self.cause: Node | None = None
        self.symptoms: list[Node] = []
        self.own_times = outline(times_of(suspect))
        self.explained: float | None = None  # the share of its seconds that its cause accounts for
        self.own_claim = claim_of(suspect, losses)
        # Both grow with its symptoms. The claim is cut to what its cause explains or, for a root, is charged with.
        self.times, self.claim = self.own_times, self.own_claim

    def family(self) -> Iterator["Node"]:
        """This finding, then its symptoms, each followed by its own."""
        yield self
        for symptom in sorted(self.symptoms, key=Node.rank):
            yield from symptom.family()

    def lineage(self) -> list["Node"]:
        return [self, *(self.cause.lineage() if self.cause else ())]

    @property
    def is_note(self) -> bool:
        """It stays `info` whatever it costs."""
        return self.evaluation.severity == "info" and self.spec.severity != "by-harm"

    @cached_property
    def own_severity(self) -> Severity:
        return self._graded(self.losses.harm(self.own_claim))

    @cached_property
    def harm(self) -> Harm:
        """Once the ledger is closed."""
        return self.losses.harm(self.claim)

    @cached_property
    def severity(self) -> Severity:
        # A symptom or a total speaks of all its seconds, whoever is charged with them.
        own = [self.own_severity] if self.cause or self.spec.is_total else []
        return min(
            [*own, self._graded(self.harm), *(each.severity for each in self.symptoms)], key=SEVERITIES.index
        )

    def _graded(self, harm: Harm) -> Severity:
        if self.spec.costs is None or self.is_note:
            return self.evaluation.severity
        return min(self.evaluation.severity, self._book.grade(self.id, harm), key=SEVERITIES.index)

    @property
    def is_fatal(self) -> bool:
        """It is critical by how near it brings the JVM to failure, whatever it costs."""
        return self.evaluation.severity == "critical" or any(each.is_fatal for each in self.symptoms)

    def rank(self, unexplained: float = 0) -> tuple[int, bool, bool, bool, float, int, str]:
        """A total names no cause, so it comes after those that do, unless they matter only by their cost and that is
        small beside the seconds that are left unexplained.
        """
        spec, seconds = self.spec, round(self.harm.seconds, 6)
        return (
            SEVERITIES.index(self.severity),
            not self.is_fatal,
            spec.severity == "by-harm" and seconds < _MINOR * unexplained,
            spec.is_total,
            -seconds,
            spec.triage,
            self.id,
        )


def nest(suspects: Sequence[Suspect], losses: Losses, book: Rulebook) -> list[Node]:
    """The root causes, most important first. One that was found in an incident alone must explain that incident."""
    roots = _nest(suspects, losses, book)
    idle = {
        root.id
        for root in roots
        if (incident := root.evaluation.incident) and root.harm.seconds < _EXPLAINED * incident.seconds
    }
    if idle:
        return nest([each for each in suspects if each.evaluations[0].rule.id not in idle], losses, book)
    return roots


def _nest(suspects: Sequence[Suspect], losses: Losses, book: Rulebook) -> list[Node]:
    nodes = sorted(
        (Node(suspect, losses, book) for suspect in suspects),
        key=lambda node: (node.spec.is_total, book.causes_first.index(node.id)),
    )
    for index, symptom in enumerate(nodes):
        causes = [cause for cause in nodes[:index] if _may_explain(cause, symptom, book)]
        if symptom.own_claim.any():
            _share_out(symptom, causes, book)
        elif main := _coinciding(causes, symptom):
            _adopt(min(main, key=_precedence), symptom)
    roots = [node for node in nodes if not node.cause]
    unclaimed = losses.seconds.copy()
    for root in sorted(roots, key=lambda root: (root.is_note, _precedence(root))):
        if (root.claim > unclaimed).any():
            root.claim = np.minimum(root.claim, unclaimed)
        unclaimed -= root.claim
    unexplained = max((root.harm.seconds for root in roots if root.spec.is_total), default=0)
    return sorted(roots, key=lambda root: root.rank(unexplained))


def _may_explain(cause: Node, symptom: Node, book: Rulebook) -> bool:
    """A mere note never takes a real trouble under its wing."""
    if cause.id not in book.causes[symptom.id]:
        return False
    return not (cause.is_note and not cause.cause and symptom.own_severity != "info")


def _precedence(cause: Node) -> tuple[bool, int, int, str]:
    """A total only as a last resort. Then triage order, and under one root the nearest link."""
    lineage = cause.lineage()
    return cause.spec.is_total, lineage[-1].spec.triage, -len(lineage), cause.id


def _share_out(symptom: Node, causes: Sequence[Node], book: Rulebook) -> None:
    """Each cause in turn takes the seconds that it could have produced. If they explain enough, the symptom nests."""
    rest, parts = symptom.own_claim.copy(), []
    for cause in sorted(causes, key=_precedence):
        is_direct = symptom.spec.is_total or book.causes[symptom.id][cause.id]
        part = np.minimum(rest, cause.claim) if is_direct else rest * _in_reach(cause, rest)
        if part.any():
            parts.append((cause, part))
            rest -= part
    if not parts or rest.sum() > (1 - _EXPLAINED) * symptom.own_claim.sum():
        return
    by_root: dict[str, float] = {}
    for cause, part in parts:
        for node in cause.lineage():
            node.claim = np.maximum(node.claim, part)
        by_root[node.id] = by_root.get(node.id, 0) + float(part.sum())
    least = max(by_root.values()) * (1 if symptom.spec.is_total else _MAIN_PART)
    main = next(cause.lineage()[-1] for cause, _ in parts if by_root[cause.lineage()[-1].id] >= least)
    own = [(cause, part) for cause, part in parts if cause.lineage()[-1] is main]
    symptom.claim = np.sum([part for _, part in own], axis=0)
    cause = max(own, key=lambda each: each[1].sum())[0]
    symptom.explained = float(np.minimum(cause.claim, symptom.own_claim).sum() / symptom.own_claim.sum())
    _adopt(cause, symptom)


def _in_reach(cause: Node, claim: Array) -> Array:
    """A mask of the claimed losses that came near the cause's events. What has none, such as a flag, always holds."""
    losses = cause.losses
    reach = reach_of(cause.lineage()[-1].suspect, losses)
    if len(cause.times):
        rows = np.flatnonzero(claim)
        reach[rows] &= is_near(losses.time[rows], cause.times, _reach(cause))
    return reach


def _coinciding(causes: list[Node], symptom: Node) -> list[Node]:
    """Those whose events came near enough of the symptom's, and near about as many as any other's did."""
    shares = [_coincidence(cause, symptom) for cause in causes]
    least = max(_EXPLAINED / 2, _MAIN_PART * max(shares, default=0))
    return [cause for cause, share in zip(causes, shares, strict=True) if share >= least]


def _coincidence(cause: Node, symptom: Node) -> float:
    """The share of the symptom's events that came near the cause's."""
    if not len(cause.times) or not len(symptom.own_times):
        return 1
    near = [is_near(times, cause.times, _reach(cause)) for times in times_of(symptom.suspect)]
    return float(np.concatenate(near).mean())


def _reach(cause: Node) -> float:
    return 2 * cause.losses.series.incident_reach


def _adopt(cause: Node, symptom: Node) -> None:
    symptom.cause = cause
    cause.symptoms.append(symptom)
    # A total over the whole log would blur when the trouble was.
    for node in cause.lineage() if not symptom.spec.is_total else ():
        if len(node.times):
            node.times = np.sort(np.concatenate([node.times, symptom.own_times]), kind="stable")
