"""The rules that ship with gcadvise."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from advisor.rulebook.documents import read_document
from advisor.rulebook.schema import FixSpec, RuleSpec

REMEDIES = "remedies.yaml"


class Entry(msgspec.Struct):
    path: str
    spec: RuleSpec


class Book(msgspec.Struct):
    entries: dict[str, Entry]
    remedies: dict[str, FixSpec]


def rule_files(place: Path) -> list[Path]:
    found = [place] if place.is_file() else sorted([*place.rglob("*.yaml"), *place.rglob("*.yml")])
    return [path for path in found if not path.name.startswith(".")]


@cache
def builtin_book() -> Book:
    root = Path(str(files("advisor.rules")))
    paths = [path for path in rule_files(root) if path.name != REMEDIES]
    return Book(
        {path.stem: Entry(str(path), read_document(path, RuleSpec)) for path in paths},
        read_document(root / REMEDIES, dict[str, FixSpec]),
    )
