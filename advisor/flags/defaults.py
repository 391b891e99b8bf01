"""What a JVM chooses by itself, and the one answer to which value a flag has in effect."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from advisor.flags import knowledge, tables
from advisor.flags.values import FlagValue, as_number
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector, JdkRange
from advisor.model.units import MIB

SERVER_CLASS_MEMORY = 1792 * MIB
SMALL_MEMORY = 256 * MIB  # below this MinRAMPercentage sizes the heap
RAM_PERCENTAGES = {"MaxHeapSize": 25.0, "InitialHeapSize": 1.5625}

T = TypeVar("T")


class Machine(NamedTuple):
    """What is known of the JVM besides its options."""

    collector: Collector | None = None
    cpus: int | None = None
    memory: int | None = None


@dataclass(frozen=True)
class JvmModel:
    """The flags of one run: the logged one, one that is checked, or the next. None means unknown."""

    jdk: JdkRange
    collector: Collector | None
    machine: Machine
    choices: Mapping[str, FlagValue]  # what the user set, and is in effect
    observed: Mapping[str, FlagValue]  # what a log or a listing shows
    known: bool  # False with neither given flags nor a logged command line

    def chosen(self, name: str) -> FlagValue | None:
        return self.choices.get(name)

    def given(self, name: str) -> float | None:
        """The number that the user set."""
        return as_number(self.chosen(name))

    def default(self, name: str) -> FlagValue | None:
        return default_of(name, self.jdk, self.collector)

    def value(self, name: str) -> FlagValue | None:
        """The value in effect: observed, else chosen, else the default if the flags are known."""
        stated = self.observed.get(name, self.chosen(name))
        return self.default(name) if stated is None and self.known else stated

    def assumed(self, name: str) -> FlagValue | None:
        """The value in effect, or the JDK's default when the flags are not known."""
        value = self.value(name)
        return self.default(name) if value is None else value

    def estimate(self, name: str) -> FlagValue | None:
        """The value in effect, with the GC threads worked out from the CPUs where nothing states them."""
        if name == "ParallelGCThreads" and name not in self.observed and name not in self.choices:
            cpus = cpus_of(self.choices, self.machine)
            return cpus and parallel_threads(cpus, self.collector)
        return self.value(name)

    def max_heap(self) -> float:
        """As stated, else the JVM's share of the memory. 0 if unknown."""
        memory = self.given("MaxRAM") or self.machine.memory or 0
        share = ram_percentage(self.choices, "MaxHeapSize") or RAM_PERCENTAGES["MaxHeapSize"]
        usual = memory and max(memory * share / 100, self.given("InitialHeapSize") or 0)
        return as_number(self.value("MaxHeapSize")) or usual

    def region_size(self, initial: float, maximum: float) -> int | None:
        """G1's region size: as stated, else as G1 would choose it. A heap size of 0 or NaN is unknown."""
        if stated := as_number(self.assumed("G1HeapRegionSize")):
            return _agreed(_rounded_region(jdk, int(stated)) for jdk in self.jdk)
        initial = as_number(self.assumed("InitialHeapSize")) or (initial if initial > 0 else 0)
        return _agreed(region_size(jdk, initial, maximum) for jdk in self.jdk) if maximum > 0 else None

    def concurrent_threads(self, parallel: int | None) -> float | None:
        """As stated, else as the collector would choose for these GC threads or the CPUs."""
        cpus = cpus_of({**self.choices, **self.observed}, self.machine)
        usual = _agreed(concurrent_threads(jdk, self.collector, cpus, parallel) for jdk in self.jdk)
        return as_number(self.assumed("ConcGCThreads")) or usual


def _agreed(answers: Iterable[T]) -> T | None:
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else None


def default_of(name: str, jdk: JdkRange, collector: Collector | None) -> FlagValue | None:
    """The default, if all JDKs of the range and all collectors in question agree on it."""
    if not TRAITS[collector].is_hotspot:
        return None
    return _agreed(table.default(name, collector) for table in tables.tables_for(jdk, name))


def default_collectors(jdk: int, values: Mapping[str, FlagValue], machine: Machine) -> tuple[Collector, ...]:
    """The collectors that the JVM may pick when no flag selects one, the likelier first."""
    row = next(row for row in knowledge.section("default_collectors") if knowledge.is_about(row, jdk))
    usual, small = row["usual"], row["small"]
    cpus, acts_small = cpus_of(values, machine), values.get("NeverActAsServerClassMachine")
    if usual == small or (values.get("AlwaysActAsServerClassMachine") and not acts_small):
        return (usual,)
    if acts_small or cpus == 1 or (machine.memory or SERVER_CLASS_MEMORY) < SERVER_CLASS_MEMORY:
        return (small,)
    return (usual,) if cpus and machine.memory else (usual, small)


def cpus_of(values: Mapping[str, FlagValue], machine: Machine) -> int | None:
    stated = as_number(values.get("ActiveProcessorCount")) or 0
    return int(stated) if stated > 0 else machine.cpus


def ram_percentage(values: Mapping[str, FlagValue], name: str) -> float | None:
    """The share of the memory that the flags ask for as MaxHeapSize or InitialHeapSize."""
    fraction = as_number(values.get(name.replace("HeapSize", "RAMFraction")))
    return as_number(values.get(name.replace("HeapSize", "RAMPercentage"))) or (fraction and 100 / fraction)


def parallel_threads(cpus: int, collector: Collector | None = None) -> int:
    rows = knowledge.section("threads")["ParallelGCThreads"]
    return _threads(next(row for row in rows if knowledge.is_about(row, None, collector)), cpus)


def marking_threads(parallel: int) -> int:
    """As G1 chooses them."""
    return _threads(
        next(row for row in knowledge.section("threads")["ConcGCThreads"] if "by_workers" in row), parallel
    )


def concurrent_threads(
    jdk: int, collector: Collector | None, cpus: int | None, parallel: int | None
) -> int | None:
    for row in knowledge.section("threads")["ConcGCThreads"]:
        if knowledge.is_about(row, jdk, collector):
            count = parallel or (cpus and parallel_threads(cpus)) if "by_workers" in row else cpus
            return _threads(row, count) if count else None
    return None


def _threads(row: Mapping[str, Any], count: int) -> int:
    threads: int = (count * row.get("times", 1) + row.get("plus", 0)) // row["over"]
    return min(max(threads, 1), count)


def region_size(jdk: int, initial: float, maximum: float) -> int:
    """G1's own choice: through 14 from the mean heap, rounded down; later from the maximum, rounded up."""
    return _rounded_region(jdk, int(min((maximum if jdk > 14 else (initial + maximum) / 2) / 2048, 32 * MIB)))


def _rounded_region(jdk: int, size: int) -> int:
    size = max(size, MIB)
    return 1 << ((size - 1).bit_length() if jdk > 14 else size.bit_length() - 1)


def same_value(name: str, asked: FlagValue | None, shown: FlagValue | None, region: float = 0) -> bool:
    """Whether a JVM that was asked for one value could show the other, given how it aligns sizes."""
    one, other = as_number(asked), as_number(shown)
    if one is None or other is None or not knowledge.is_size(name):
        return asked == shown
    if name == "G1HeapRegionSize":
        return one / 2 < other < one * 2 or (one < other == MIB) or (one > other == 32 * MIB)
    alignment = max(2 * MIB, region) if one >= 8 * MIB else one / 4
    return abs(one - other) <= max(alignment, one / 100)
