"""The worst incidents of a run, each with its causes."""

from collections.abc import Sequence

import numpy as np

from advisor.derive.incidents import Incident
from advisor.engine.causes import Node
from advisor.facts.catalogue import LISTED_INCIDENTS, Facts
from advisor.model.report import Charge, IncidentReport
from advisor.model.table import Array

_NOTABLE = 0.2  # of an incident


def incidents_of(facts: Facts, roots: Sequence[Node]) -> list[IncidentReport]:
    causes = [root for root in roots if root.severity != "info"]
    return (
        [_report(each, facts, causes) for each in sorted(facts.lost.incidents[:LISTED_INCIDENTS])]
        if causes
        else []
    )


def _report(incident: Incident, facts: Facts, causes: Sequence[Node]) -> IncidentReport:
    losses = facts.losses.seconds * facts.losses.within(incident.start, incident.end)
    charges = _charges({root.id: root.claim for root in causes}, losses)
    if not charges:  # then the finding that it is a part of says most
        symptoms = (node for root in causes for node in root.family() if not node.spec.is_total)
        charges = sorted(_charges({node.id: node.own_claim for node in symptoms}, losses), key=_lost)[-1:]
    return IncidentReport(
        start=round(incident.start, 3),
        end=round(incident.end, 3),
        lost_ms=round(incident.seconds * 1000, 3),
        longest_ms=round(float(losses.max()) * 1000, 3),
        cause=max(charges, key=_lost).rule if charges else None,
        charges=charges,
    )


def _charges(claims: dict[str, Array], losses: Array) -> list[Charge]:
    """Those with a notable part of these losses, or with most of the longest."""
    rows, longest = np.flatnonzero(losses), losses.argmax()
    seconds = {rule: float(claim[rows].sum(dtype=float)) for rule, claim in claims.items()}
    return [
        Charge(rule=rule, lost_ms=round(seconds[rule] * 1000, 3))
        for rule, claim in claims.items()
        if seconds[rule] > _NOTABLE * losses[rows].sum() or claim[longest] > losses[longest] / 2
    ]


def _lost(charge: Charge) -> float:
    return charge.lost_ms
