"""Plurals, and lists in words."""

import re
from collections.abc import Sequence


def counted(value: int, noun: str) -> str:
    return f"{value:,} {noun}{'' if value == 1 else 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """`a, b and c`."""
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some(names: Sequence[str], most: int = 3) -> str:
    """`a, b, c and 12 others`."""
    rest = len(names) - most
    return listed([*names[:most], counted(rest, "other")] if rest > 0 else names)


def first_few(items: Sequence[str], separator: str = ", ", most: int = 3) -> str:
    """`a; b; c and 12 more`, for items that may hold an `and` of their own."""
    return separator.join(items[:most]) + (f" and {len(items) - most:,} more" if items[most:] else "")


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) +(?=[A-Z\d])", text) if text else []


def upper_first(text: str) -> str:
    """Unlike `capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]
