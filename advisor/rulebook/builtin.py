"""The rules that ship with gcadvise."""

from functools import cache
from pathlib import Path

import msgspec

from advisor.model.knowledge import load_knowledge, rules_folder
from advisor.rulebook.documents import convert
from advisor.rulebook.scale import ScaleSpec
from advisor.rulebook.schema import ConditionSpec, FixSpec, RuleSpec


class RuleFile(msgspec.Struct):
    path: str
    spec: RuleSpec


class Book(msgspec.Struct):
    entries: dict[str, RuleFile]
    remedies: dict[str, FixSpec]
    conditions: dict[str, ConditionSpec]
    scale: ScaleSpec


def rule_files(place: Path) -> list[Path]:
    found = [place] if place.is_file() else sorted([*place.rglob("*.yaml"), *place.rglob("*.yml")])
    return [path for path in found if not path.name.startswith(".")]


@cache
def rules_for_partial_runs() -> frozenset[str]:
    (rule_ids,) = load_knowledge("partial", [rules_folder() / "partial.yaml"])
    return frozenset(rule_ids)


@cache
def builtin_book() -> Book:
    root = rules_folder()
    paths = sorted(root.glob("*/[!.]*.yaml"), key=lambda path: path.parts)
    remedies, conditions, scale, *rules = load_knowledge(
        "rules", [root / "remedies.yaml", root / "causality.yaml", root / "scale.yaml", *paths]
    )
    entries = {
        path.stem: RuleFile(str(path), convert(path, rule, RuleSpec))
        for path, rule in zip(paths, rules, strict=True)
    }
    return Book(
        entries,
        convert(root / "remedies.yaml", remedies, dict[str, FixSpec]),
        convert(root / "causality.yaml", conditions, dict[str, ConditionSpec]),
        convert(root / "scale.yaml", scale, ScaleSpec),
    )
