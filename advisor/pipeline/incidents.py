"""The worst incidents of a run, each with its cause."""

from collections.abc import Iterable, Sequence

from advisor.derive.incidents import Incident
from advisor.engine.causes import Node
from advisor.facts.catalogue import LISTED_INCIDENTS, Facts
from advisor.model.report import IncidentReport
from advisor.model.table import Array


def incidents_of(facts: Facts, roots: Sequence[Node]) -> list[IncidentReport]:
    causes = [root for root in roots if root.severity != "info"]
    return (
        [_report(each, facts, causes) for each in sorted(facts.lost.incidents[:LISTED_INCIDENTS])]
        if causes
        else []
    )


def _report(incident: Incident, facts: Facts, causes: Sequence[Node]) -> IncidentReport:
    inside = facts.losses.within(incident.start, incident.end)
    # Where no root cause is charged with it, the finding that it is a part of says most.
    symptoms = [node for root in causes for node in root.family() if not node.spec.is_total]
    cause = _main(((root.claim, root.id) for root in causes), inside, incident) or _main(
        ((node.own_claim, node.id) for node in symptoms), inside, incident
    )
    return IncidentReport(
        start=round(incident.start, 3),
        end=round(incident.end, 3),
        lost_ms=round(incident.seconds * 1000, 3),
        longest_ms=round(float(facts.losses.seconds.max(initial=0, where=inside)) * 1000, 3),
        cause=cause,
    )


def _main(claims: Iterable[tuple[Array, str]], inside: Array, incident: Incident) -> str | None:
    seconds, rule = max(((float(claim.sum(where=inside)), rule) for claim, rule in claims), default=(0, None))
    return rule if seconds > incident.seconds / 4 else None
