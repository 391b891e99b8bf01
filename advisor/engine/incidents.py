"""Trying the possible causes on each of the worst incidents alone, where figures for a long log would blur them."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.derive.incidents import Incident
from advisor.engine.firing import Evaluation, FactSource, fire
from advisor.engine.matching import Matcher
from advisor.rulebook import Rulebook
from advisor.rulebook.rule import CONCLUDED


class Suspect(NamedTuple):
    """A rule that fired."""

    evaluations: list[Evaluation]  # that of the whole log, or else one for each incident, the worst first
    cleared: list[Incident]  # in which it did not


def suspects(
    book: Rulebook, whole: Sequence[Evaluation], facts: FactSource, matcher: Matcher
) -> list[Suspect]:
    fired = {each.rule.id: each for each in whole if each.outcome == "fired"}
    found = {rule_id: Suspect([each], []) for rule_id, each in fired.items()}
    retried = [each.rule.id for each in whole if each.rule.spec.per_incident]
    standing = (each.rule.spec for each in fired.values() if not each.rule.spec.per_incident)
    conclusions = {CONCLUDED + spec.concludes for spec in standing if spec.concludes}
    for incident, own_facts in facts.incidents() if retried else ():
        for each in fire(book, retried, own_facts, matcher, set(conclusions)):
            if each.outcome == "clear" and each.rule.id in fired:
                found[each.rule.id].cleared.append(incident)
            elif each.outcome == "fired" and each.rule.id not in fired:
                each.incident = incident
                found.setdefault(each.rule.id, Suspect([], [])).evaluations.append(each)
    return list(found.values())
