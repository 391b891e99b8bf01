"""Which rule can be the cause of which, from the conditions that rules lead to and are signs of."""

from collections.abc import Collection, Mapping
from pathlib import Path

from advisor.model.expressions import Mistake
from advisor.rulebook.builtin import RuleFile
from advisor.rulebook.documents import at, nearest
from advisor.rulebook.schema import ConditionSpec


def possible_causes(
    files: Mapping[str, RuleFile], conditions: Mapping[str, ConditionSpec]
) -> dict[str, dict[str, bool]]:
    """For each rule, those that it can nest under, and whether each explains only the seconds that it costs itself."""
    # A rule's id stands for a condition that it alone leads to.
    sources = {name: set[str]() for name in conditions} | {rule_id: {rule_id} for rule_id in files}
    causes: dict[str, dict[str, bool]] = {rule_id: {} for rule_id in files}
    for rule_id, file in files.items():
        _check(file, "leads_to", conditions, "condition")
        _check(file, "sign_of", sources, "condition or rule")
        _check(file, "explains", files, "rule")
        for condition in file.spec.leads_to:
            sources[condition].add(rule_id)
        for symptom in file.spec.explains:
            causes[symptom][rule_id] = False
    for rule_id, file in files.items():
        for name in file.spec.sign_of:
            is_direct = name in conditions and conditions[name].is_direct
            for cause in sources[name] - {rule_id}:
                causes[rule_id][cause] = is_direct and causes[rule_id].get(cause, True)
    return causes


def _check(file: RuleFile, key: str, valid: Collection[str], kind: str) -> None:
    for index, name in enumerate(getattr(file.spec, key)):
        if name not in valid:
            with at(Path(file.path), key, index):
                raise Mistake(f"there is no {kind} {name}{nearest(name, valid)}")
