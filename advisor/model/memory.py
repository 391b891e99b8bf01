"""The memory of the whole process, of which the heap is one part."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from msgspec import Struct

Part = Literal[
    "heap", "metaspace", "class space", "code cache", "thread stacks", "collector", "direct memory", "other"
]
Basis = Literal["measured", "capped", "estimated"]


class MemoryUse(NamedTuple):
    """What a run's files state, in bytes. Whatever they do not is None."""

    parts: Mapping[Part, float] = MappingProxyType({})  # those beside the heap that were measured
    classes: float | None = None  # metaspace with its class space
    heap_touched: float | None = None  # only the pages that were written to are resident
    heap_committed: float | None = None
    threads: int | None = None
    resident: float | None = None  # the whole process at its peak


class MemoryPart(Struct, kw_only=True):
    name: Part
    basis: Basis  # of `budget_bytes`
    budget_bytes: int  # with the heap and every capped part at its maximum
    peak_bytes: int | None = None  # what it took in this run


class MemoryBudget(Struct, kw_only=True):
    parts: list[MemoryPart]
    budget_bytes: int
    peak_bytes: int | None = None  # the estimated resident size at its highest
    limit_bytes: int | None = None
    limit_is_given: bool = False  # else it is only the memory that the JVM saw
    classes_are_assumed: bool = False  # nothing states the size of metaspace
