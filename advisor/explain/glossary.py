"""The YAML books of what lines, phases, kinds and causes mean. Each is read on first use."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from advisor.explain.figures import Figures
from advisor.model import sentences
from advisor.model.knowledge import load_knowledge

Book = Literal[
    "causes", "figures", "judgements", "kinds", "lines", "phases", "phrases", "remarks", "steps", "terms"
]
Level = Literal["normal", "watch", "problem"]
LEVELS: tuple[Level, ...] = get_args(Level)


class GlossaryEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    says: str | list[str]  # a pattern of `model.sentences`, or several to try in turn
    about: str | list[str] = ""  # the longer text that only `explain` prints
    highlight: list[str] = []  # words of the line, or `$name` for a figure
    level: Level = "normal"


@cache
def _pages(book: Book) -> dict[str, Any]:
    path = Path(__file__).with_name("data") / f"{book}.yaml"
    pages: dict[str, Any] = load_knowledge(f"glossary-{book}", [path])[0]
    return pages


def look_up(book: Book, *keys: str) -> GlossaryEntry | None:
    """The entry of the first key that the book has."""
    page = next((_pages(book)[key] for key in keys if key in _pages(book)), None)
    return GlossaryEntry(page) if isinstance(page, str) else page and msgspec.convert(page, GlossaryEntry)


def fill(patterns: str | list[str], figures: Figures) -> str:
    """The first pattern whose figures are known, filled in; an empty string if there is none."""
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        if sentences.is_complete(pattern, figures.known):
            return sentences.fill(pattern, figures.known)
    return ""


def say(book: Book, key: object, figures: Figures) -> str:
    """An empty string if the book has no such entry."""
    entry = look_up(book, str(key))
    return fill(entry.says, figures) if entry else ""


def entries(book: Book) -> Iterator[tuple[str, GlossaryEntry]]:
    return ((key, entry) for key in _pages(book) if (entry := look_up(book, key)))


def longest_start(book: Book, message: str) -> str:
    """The longest key that the message starts with, or an empty string."""
    return max(filter(message.startswith, _pages(book)), key=len, default="")
