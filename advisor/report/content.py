"""The sentences and tables that all forms share. The templates in content/ give them, as plain text."""

import math
import os
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

import jinja2

from advisor.model.collectors import TRAITS
from advisor.model.units import GIB, MIB, Unit, show, show_ms
from advisor.model.words import counted, first_few, listed, some, upper_first
from advisor.report.environment import bytecode_cache, new_environment
from advisor.report.plots import history_line
from advisor.report.tables import Tables


def verdict_word(verdict: str) -> str:
    return "cannot tell" if verdict == "unknown" else verdict


def shared_folder(names: Iterable[str]) -> str:
    """With its closing slash, or empty."""
    start = os.path.commonprefix(list(names))  # noqa: RUF071
    return start[: start.rfind("/") + 1]


def rough(value: float) -> float:
    return float(f"{value:.2g}")


def typed(size: int, mebibytes: str, gibibytes: str) -> str:
    """A size as one would type it with these suffixes, and never less."""
    return f"{math.ceil(size / MIB)}{mebibytes}" if size % GIB else f"{size // GIB}{gibibytes}"


def squeezed(text: str) -> str:
    return " ".join(text.split())


@cache
def _environment() -> jinja2.Environment:
    units = {
        "seconds": Unit.DURATION,
        "size": Unit.SIZE,
        "rate": Unit.RATE,
        "share": Unit.SHARE,
        "whole": Unit.COUNT,
    }
    filters: dict[str, Any] = {name: partial(show, unit=unit) for name, unit in units.items()}
    filters |= {
        each.__name__: each
        for each in (counted, listed, some, verdict_word, shared_folder, squeezed, typed, rough)
    }
    filters |= {each.__name__: each for each in (first_few, upper_first, history_line)}
    return new_environment(filters | {"ms": show_ms}, "content", bytecode_cache=bytecode_cache("content"))


def content(name: str, **values: object) -> Any:
    """The variables that a template sets, as attributes."""
    return _environment().get_template(name).make_module(values | {"Tables": Tables, "traits": TRAITS})
