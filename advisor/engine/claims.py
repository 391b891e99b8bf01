"""What a fired rule lays claim to: the seconds that it cost, and the times at which it was seen."""

from collections.abc import Iterable, Iterator

import numpy as np

from advisor.derive.losses import Losses
from advisor.derive.statistics import known
from advisor.engine.firing import Evaluation
from advisor.engine.incidents import Suspect
from advisor.facts.base import Proof
from advisor.model.table import Array

_MINUTE = 60.0


def claim_of(suspect: Suspect, losses: Losses) -> Array:
    claim = losses.nothing()
    for evaluation in suspect.evaluations:
        spec, series = evaluation.rule.spec, evaluation.facts.series
        for proof in _proofs(evaluation, spec.evidence if spec.costs is None else spec.costs):
            if proof.pauses is not None and len(series.pauses):
                first = np.searchsorted(losses.series.pauses.order, series.pauses.order[0])
                own = claim[first : first + len(series.pauses)]
                seconds = series.pauses.duration if proof.seconds is None else proof.seconds
                np.fmax(own, seconds, out=own, where=proof.pauses, casting="same_kind")
            if proof.lost is not None:
                is_inside = losses.within(series.run.start, series.run.end) if evaluation.incident else True
                np.fmax(claim, losses.claim_on(proof.lost), out=claim, where=is_inside)
    claim *= reach_of(suspect, losses)
    np.minimum(claim, losses.seconds, out=claim, where=claim > 0)
    return claim if claim.any() else np.broadcast_to(np.float32(0), len(claim))  # which takes no memory


def reach_of(suspect: Suspect, losses: Losses) -> Array:
    """A mask of the losses that it may be the cause of."""
    reach = np.ones(len(losses.seconds), bool)
    for incident in suspect.cleared:
        reach &= ~losses.within(incident.start, incident.end)
    return reach


def times_of(suspect: Suspect) -> Iterator[Array]:
    """Of the events that prove it, one proof at a time."""
    for evaluation in suspect.evaluations:
        for proof in _proofs(evaluation, evaluation.rule.spec.evidence):
            yield known(proof.times if proof.pauses is None else evaluation.facts.series.time[proof.pauses])


def outline(parts: Iterable[Array]) -> Array:
    """The first and last time of each minute, in order. For a reach of a minute or more, they stand for all."""
    kept = [np.zeros(0)]
    for times in filter(len, parts):
        in_order = times if (times[1:] >= times[:-1]).all() else np.sort(times)
        minutes = np.floor(in_order / _MINUTE)
        lasts = np.flatnonzero(minutes[1:] != minutes[:-1])
        kept += [in_order[[0, -1]], in_order[lasts], in_order[lasts + 1]]
    return np.sort(np.concatenate(kept))


def is_near(times: Array, others: Array, reach: float) -> Array:
    """Which times lie within reach of any of the others, which are in order."""
    near: Array = np.searchsorted(others, times + reach, "right") > np.searchsorted(others, times - reach)
    return near


def _proofs(evaluation: Evaluation, names: Iterable[str]) -> Iterator[Proof]:
    return filter(None, map(evaluation.facts.proof, names))
