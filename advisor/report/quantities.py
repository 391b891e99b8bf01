"""Figures in words. Each is also a template filter, and each reads None as `unknown`."""

from advisor.model.units import Unit, show


def milliseconds(value: float | None) -> str:
    return seconds(None if value is None else value / 1000)


def seconds(value: float | None) -> str:
    return show(value, Unit.DURATION)


def size(value: float | None) -> str:
    return show(value, Unit.SIZE)


def rate(value: float | None) -> str:
    return show(value, Unit.RATE)


def share(value: float | None) -> str:
    return show(value, Unit.SHARE)


def count(value: float | None) -> str:
    return show(value, Unit.COUNT)


def counted(value: int, noun: str) -> str:
    return f"{value:,} {noun}{'' if value == 1 else 's'}"


def listed(items: list[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some(names: list[str], most: int = 3) -> str:
    """`a, b, c and 12 others`."""
    rest = len(names) - most
    return listed(names[:most] + ([counted(rest, "other")] if rest > 0 else []))
