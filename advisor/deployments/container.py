"""A container as any of the formats describes it, with the place of each value. This still holds private text."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from advisor.flags.option import Problem
from advisor.model.deployment import SizeStyle, Stated
from advisor.model.errors import InputError
from advisor.model.quotes import Quote, masked
from advisor.model.units import MIB, Unit, read_as, read_cpus, read_pause, read_throughput

_KUBERNETES_QUANTITY = re.compile(r"(\d{1,18}(?:\.\d{1,9})?(?:[eE]\d\d?)?)(?:([kMGT])|([KMGT])i|(m))?")
_PLACEHOLDER = re.compile(r"\$|\{\{")
# Annotations of a workload, or labels of a Compose service.
BUDGETS = {"gcadvise/max-pause": read_pause, "gcadvise/min-throughput": read_throughput}


class Page(NamedTuple):
    name: str
    lines: Sequence[str]

    def value(self, text: str, setting: str, first: int, last: int = 0) -> "Value":
        return Value(text, setting, self, first, max(first, last))

    def fault(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}:{line}: {cause}")


class Value(NamedTuple):
    text: str
    setting: str  # fit to be shown
    page: Page
    first: int  # the lines that it spans
    last: int

    def line_with(self, part: str) -> int | None:
        numbers = range(self.first, min(self.last, len(self.page.lines)) + 1)
        return next((number for number in numbers if part in self.page.lines[number - 1]), None)

    def stated(self, *shown: str) -> Stated:
        """At the line that has the first of these parts. Nothing of it is shown but them, and its key."""
        line = self.line_with(shown[0]) or self.first
        keys = (self.setting, self.setting.rpartition(".")[2], "value:", "ENV ")
        return Stated(
            self.setting, Quote(self.page.name, line, masked(self.page.lines[line - 1], *shown, *keys))
        )


@dataclass
class Container:
    page: Page
    line: int
    home: str  # where options go if it has none yet
    size_style: SizeStyle = "kubernetes"
    image: str = ""
    variables: dict[str, Value | None] = field(default_factory=dict)  # None for one that is set elsewhere
    options: list[Value] = field(default_factory=list)  # that a chart or a launcher passes on
    heap: Value | None = None
    entrypoint: list[Value] | None = None
    arguments: list[Value] | None = None
    memory: Value | None = None
    cpus: Value | None = None
    kill: Quote | None = None
    imports_variables: bool = False  # from a place that is not in the file
    problems: list[Problem] = field(default_factory=list)
    limit_on_top_of_heap: int | None = None
    workload: str = ""  # the name of its Deployment or its Compose service
    name: str = ""
    budgets: dict[str, Value] = field(default_factory=dict)  # by their keys in `BUDGETS`

    def under(self, later: "Container") -> "Container":
        """As a manifest overrides its image. A new entry point drops the old arguments."""
        arguments = later.arguments if later.entrypoint or later.arguments else self.arguments
        return replace(
            later,
            image=f"{later.image} {self.image}".strip(),
            variables=self.variables | later.variables,
            options=self.options + later.options,
            heap=later.heap or self.heap,
            entrypoint=later.entrypoint or self.entrypoint,
            arguments=arguments,
            memory=later.memory or self.memory,
            size_style=later.size_style if later.memory else self.size_style,
            cpus=later.cpus or self.cpus,
            kill=later.kill or self.kill,
            workload=later.workload or self.workload,
            budgets=self.budgets | later.budgets,
            problems=self.problems + later.problems,
        )

    @property
    def limit_bytes(self) -> int | None:
        """None also where a variable or a template gives it, and for 0, which means no limit."""
        if not self.memory or _PLACEHOLDER.search(text := self.memory.text.strip()) or text == "0":
            return None
        is_kubernetes = self.size_style == "kubernetes"
        size = _kubernetes_bytes(text) if is_kubernetes else jvm_bytes(text)
        if size is None or not 4 * MIB <= size < 2**63:
            example = "512Mi or 2Gi (to Kubernetes, m means thousandths)" if is_kubernetes else "512m or 2g"
            raise self.memory.page.fault(
                self.memory.first, f"this is no memory limit; write it like {example}"
            )
        return size

    @property
    def cpu_count(self) -> int | None:
        if not self.cpus or _PLACEHOLDER.search(text := self.cpus.text.strip()) or not text.strip("0."):
            return None
        try:
            return read_cpus(text)
        except ValueError:
            raise self.cpus.page.fault(
                self.cpus.first, "this is no CPU limit; write it like 2 or 500m"
            ) from None

    def budget(self, key: str) -> float | None:
        if not (value := self.budgets.get(key)):
            return None
        try:
            return BUDGETS[key](value.text)
        except ValueError:
            raise value.page.fault(
                value.first, f"this is no value for {key}; write it like 200ms or 98%"
            ) from None


def _kubernetes_bytes(text: str) -> int | None:
    """512M is decimal, and 512Mi binary."""
    if not (found := _KUBERNETES_QUANTITY.fullmatch(text)):
        return None
    number, decimal, binary, milli = found.groups()
    factor = (
        1000 ** ("kMGT".index(decimal) + 1)
        if decimal
        else 1024 ** ("KMGT".index(binary) + 1)
        if binary
        else 1
    )
    return math.ceil(float(number) * (0.001 if milli else factor))


def jvm_bytes(text: str, bare_unit: str = "b") -> int | None:
    """Compose and Spark count in binary, as the JVM does."""
    try:
        return int(read_as(text + bare_unit * text.isdigit(), Unit.SIZE))
    except ValueError:
        return None
