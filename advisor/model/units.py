"""Quantities: read from what users type, and written for people to read."""

import math
import re
from enum import StrEnum

Value = bool | float | str

KIB = 1 << 10
MIB = 1 << 20
GIB = 1 << 30
LEAST_MEMORY = 16 * MIB  # no JVM does useful work in less


class Unit(StrEnum):
    SIZE = "size"  # bytes
    DURATION = "duration"  # seconds
    RATE = "rate"  # bytes a second
    SHARE = "share"  # 1.0 is 100%
    COUNT = "count"
    NUMBER = "number"
    BOOLEAN = "boolean"
    TEXT = "text"


_SIZES = {"b": 1.0} | {
    letter + ending: float(1 << (10 * power))
    for power, letter in enumerate("kmgt", start=1)
    for ending in ("", "b", "i", "ib")
}
_DURATIONS = {"us": 1e-6, "ms": 1e-3, "s": 1.0, "min": 60.0, "h": 3600.0, "d": 86400.0}
_SUFFIXES = (
    {suffix: (factor, Unit.SIZE) for suffix, factor in _SIZES.items()}
    | {f"{suffix}/s": (factor, Unit.RATE) for suffix, factor in _SIZES.items()}
    | {suffix: (factor, Unit.DURATION) for suffix, factor in _DURATIONS.items()}
    | {"%": (0.01, Unit.SHARE), "": (1.0, Unit.NUMBER)}
)
_QUANTITY = re.compile(r"(-?\d{1,18}(?:\.\d{1,18})?)\s*([a-z%/]*)", re.ASCII)
EXAMPLES = {Unit.SIZE: "512MiB", Unit.DURATION: "200ms", Unit.RATE: "50MiB/s", Unit.SHARE: "98%"}


def read_quantity(text: str) -> tuple[float, Unit]:
    """`"200ms"` is `(0.2, DURATION)`. Sizes are binary, as in JVM options."""
    match = _QUANTITY.fullmatch(text.strip().lower())
    if not match or match[2] not in _SUFFIXES:
        raise ValueError(f"{text!r} is not a quantity such as {', '.join(EXAMPLES.values())}")
    factor, unit = _SUFFIXES[match[2]]
    return float(f"{float(match[1]) * factor:.15g}"), unit


def read_as(text: str, unit: Unit, *, is_brief: bool = False) -> float:
    """Read a quantity of one unit. `m` is minutes, but for a brief time it may be a slip for `ms`."""
    if unit is Unit.DURATION and (number := re.fullmatch(r"([\d.]+) *[mM]", text.strip())):
        if is_brief:
            raise ValueError(f"{text!r} is ambiguous; write {number[1]}ms or {number[1]}min")
        text = f"{number[1]}min"
    try:
        value, found = read_quantity(text)
    except ValueError:
        value, found = -1.0, unit
    if value < 0 or not same_kind(found, unit):
        raise ValueError(f"{text!r} is not a {unit}; write it like {EXAMPLES.get(unit, '3')}")
    return value


def read_throughput(text: str) -> float:
    share = read_as(text, Unit.SHARE)
    if share > 1:
        raise ValueError(f"a throughput of {text} is over 100%")
    return share


def read_pause(text: str) -> float:
    if not (seconds := read_as(text, Unit.DURATION, is_brief=True)):
        raise ValueError("a pause budget must be more than zero")
    return seconds


def read_memory(text: str) -> int:
    """A bare number is bytes, as a cgroup states its limit."""
    size = int(text) if text.strip().isdigit() else int(read_as(text, Unit.SIZE))
    if size < LEAST_MEMORY:
        raise ValueError(f"{text!r} is too little memory for a JVM; write it like 4g or 512Mi")
    return size


def read_cpus(text: str) -> int:
    """Also as Kubernetes and Docker write them: `500m`, `1.5`. The JVM counts a part of a CPU as a whole one."""
    found = re.fullmatch(r"(\d*\.?\d+)(m?)", text.strip(), re.ASCII)
    if not found or not float(found[1]):
        raise ValueError(f"{text!r} is not a number of CPUs; write it like 2, 1.5 or 500m")
    return math.ceil(min(float(found[1]) / (1000 if found[2] else 1), 2**63))


def same_kind(first: Unit, second: Unit) -> bool:
    return first is second or {first, second} == {Unit.COUNT, Unit.NUMBER}


def show(value: Value | None, unit: Unit) -> str:
    if value is None or value != value:
        return "unknown"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    match unit:
        case Unit.SIZE:
            return _size(value)
        case Unit.RATE:
            return f"{_size(value)}/s"
        case Unit.DURATION:
            return _duration(value)
        case Unit.SHARE:
            return _share(value)
        case Unit.COUNT:
            return f"{round(value):,}"
        case _:
            return _figure(value)


def show_ms(milliseconds: float | None) -> str:
    """For the durations of a report's fields."""
    return show(None if milliseconds is None else milliseconds / 1000, Unit.DURATION)


def _figure(value: float) -> str:
    """Three significant digits, never in exponent form."""
    if not value or abs(value) >= 100:
        return f"{round(value):,}"
    decimals = min(2 - math.floor(math.log10(abs(value))), 4)
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def _size(value: float) -> str:
    for name, factor in (("TiB", GIB * KIB), ("GiB", GIB), ("MiB", MIB), ("KiB", KIB)):
        if abs(value) >= factor:
            return f"{_figure(value / factor)} {name}"
    return f"{round(value)} B"


def _duration(seconds: float) -> str:
    for name, factor, least in (("days", 86400, 2), ("h", 3600, 2), ("min", 60, 2), ("s", 1, 1)):
        if abs(seconds) >= factor * least:
            return f"{_figure(seconds / factor)} {name}"
    return f"{_figure(seconds * 1000)} ms"


def _share(share: float) -> str:
    percent = share * 100
    if 99 < percent < 100:  # a throughput of 99.96% must not read as 100%
        return f"{math.floor(percent * 100 + 1e-9) / 100:g}%"
    return f"{_figure(round(percent, 1 if abs(percent) >= 1 else 3))}%"
