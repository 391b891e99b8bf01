"""Numbers as the JVM reads them and as people like to see them."""

import re

from advisor.model.patterns import deferred
from advisor.model.units import GIB, KIB, MIB

FlagValue = bool | int | float | str

_UNITS = {"": 1, "k": KIB, "m": MIB, "g": GIB, "t": 1 << 40}
_INTEGER = deferred(r"(?P<digits>-?\d{1,20}|0x[\da-f]{1,16})(?P<unit>[kmgt]?)", re.IGNORECASE | re.ASCII)
_DECIMAL = deferred(r"-?\d{0,20}\.\d{1,20}|\d{1,20}\.", re.ASCII)
_LOOSE_SIZE = deferred(r"(\d{1,12}(?:[.,]\d{1,2})?)([kmgt])i?b?", re.IGNORECASE | re.ASCII)


def parse_number(text: str) -> int | float | None:
    if found := _INTEGER.fullmatch(text):
        digits = found["digits"].lower()
        return int(digits, 16 if "x" in digits else 10) * _UNITS[found["unit"].lower()]
    return float(text) if _DECIMAL.fullmatch(text) else None


def intended_size(text: str) -> int | None:
    """The size meant by a spelling that the JVM refuses, such as 4GB, 4Gi or 1.5g."""
    found = _LOOSE_SIZE.fullmatch(text)
    if not found:
        return None
    size = int(float(found[1].replace(",", ".")) * _UNITS[found[2].lower()])
    return size // MIB * MIB if size > MIB else size


def size_text(size: int) -> str:
    """The shortest exact spelling."""
    for unit in "gmk":
        if size and size % _UNITS[unit] == 0:
            return f"{size // _UNITS[unit]}{unit}"
    return str(size)


def round_up(size: int, step: int) -> int:
    return -(-size // step) * step


def as_number(value: FlagValue | None) -> int | float | None:
    return None if value is None or isinstance(value, bool | str) else value
