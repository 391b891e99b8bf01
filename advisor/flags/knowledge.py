"""What no JVM prints about its flags, read from data/knowledge.yaml."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, Literal

from advisor.model.jdk import Collector
from advisor.model.knowledge import load_knowledge

DATA = Path(__file__).parent / "data"
UNLOCKS = {"experimental": "UnlockExperimentalVMOptions", "diagnostic": "UnlockDiagnosticVMOptions"}
_compiled = cache(partial(re.compile, flags=re.VERBOSE | re.ASCII | re.DOTALL))

Topic = Literal["memory", "logging", "private"]


@cache
def _document(file: str) -> Any:
    return load_knowledge(f"flags-{file}", [DATA / file])[0]


def section(name: str, file: str = "knowledge.yaml") -> Any:
    return _document(file)[name]


def is_about(row: Mapping[str, Any], jdk: int | None, collector: Collector | None = None) -> bool:
    """Whether a row's `jdks` and `collectors`, where it has them, include these. None is any JDK."""
    first, last = row.get("jdks", (0, 999))
    return (jdk is None or first <= jdk <= last) and collector in row.get("collectors", [collector])


def matches(pattern: str, text: str) -> bool:
    return _compiled(pattern).fullmatch(text) is not None


def has_all(values: Mapping[str, object], wanted: Mapping[str, object]) -> bool:
    return all(name in values and value in ("any", values[name]) for name, value in wanted.items())


@lru_cache(maxsize=4096)
def topic_of(name: str) -> Topic:
    if matches(section("logging"), name):
        return "logging"
    return "memory" if matches(section("memory"), name) else "private"


def found_elsewhere(name: str, jdk: int | None = None) -> str | None:
    """The platforms or builds that have an option which the measured ones lack."""
    for builds in section("elsewhere"):
        if matches(builds["names"], name) and is_about(builds, jdk):
            return str(builds["builds"])
    return None


def is_size(name: str) -> bool:
    return matches(section("sizes"), name)


@lru_cache(maxsize=4096)
def owners_of(name: str) -> tuple[Collector, ...]:
    """The collectors that read a flag; empty if all do."""
    return next((tuple(owners) for names, owners in section("owners").items() if matches(names, name)), ())


def checker_of(name: str) -> Collector:
    """The collector under which JDK 8 is sure to check a flag's range."""
    return (*owners_of(name), section("checks_on_8")["unowned"])[0]


def serves(name: str, collector: Collector) -> bool:
    return collector in owners_of(name) or not owners_of(name)


def selected_by(name: str) -> Collector | None:
    selectors: dict[Collector, list[str]] = section("selectors")
    return next((collector for collector, names in selectors.items() if name in names), None)


def selector_of(collector: Collector) -> str:
    return str(section("selectors")[collector][0])
