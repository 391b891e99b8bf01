"""The chunks of one JVM, as one set of events."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from advisor.model.jdk import NEWEST_JDK, Collector, JdkRange
from advisor.model.table import Array, code
from advisor.readers.flight.parts import Part, Rows
from advisor.readers.flight.samples import merged

# By the name of a collection. Parallel and CMS fall back on Serial's, so that comes last.
_COLLECTORS: dict[str, Collector] = {
    "G1": "g1",
    "Parallel": "parallel",
    "ConcurrentMarkSweep": "cms",
    "Z": "zgc",
    "Shenandoah": "shenandoah",
    "SerialOld": "serial",
    "DefNew": "serial",
}
_SELECTORS: dict[str, Collector] = {"UseZGC": "zgc", "UseEpsilonGC": "epsilon"}  # some name no collections
_JVM_WORDS = re.compile(r"[\w .,:()/-]{0,80}", re.ASCII)


class Recording:
    def __init__(self, parts: Sequence[Part]) -> None:
        """The parts are in order of time."""
        self.parts, self.start, self.end = parts, parts[0].start, max(part.end for part in parts)
        self.code = merged([part.code for part in parts], self.start, self.end)
        self.texts = {key: text for part in parts for key, text in part.texts.items()}
        self._events: dict[str, Rows] = {}

    def __getitem__(self, event: str) -> Rows:
        if event not in self._events:
            self._events[event] = Rows.joined(
                [part.events[event] for part in self.parts if event in part.events]
            )
        return self._events[event]

    def text(self, label: float) -> str:
        """As the file has it, so not to be shown."""
        return self.texts.get(int(label), "") if label >= 0 else ""

    def name(self, label: float) -> str:
        """One of the JVM's own, such as a cause."""
        return text if _JVM_WORDS.fullmatch(text := self.text(label)) else ""

    def names(self, labels: Array) -> tuple[list[str], Array]:
        """Each once, and its index for each label."""
        distinct, index = np.unique(labels, return_inverse=True)
        return [self.name(each) for each in distinct.tolist()], index

    def flag(self, name: str) -> float:
        kinds = ("Boolean", "Int", "UnsignedInt", "Long", "UnsignedLong")
        found = (self[f"{kind}Flag"].where("name", name) for kind in kinds)
        return next((rows.last("value") for rows in found if rows), np.nan)

    def heap(self, event: str, when: str, gc_ids: Array, field: str) -> Array:
        """A field of the summaries that are made `Before` and `After` each collection."""
        return self[event].where("when", f"{when} GC").for_collections(gc_ids, field)

    @cached_property
    def collector(self) -> Collector | None:
        setup = self["GCConfiguration"]
        labels = [setup["youngCollector"], setup["oldCollector"], self["GarbageCollection"]["name"]]
        names, _ = self.names(np.concatenate(labels))
        named = (each for start, each in _COLLECTORS.items() if any(name.startswith(start) for name in names))
        return next(named, None) or next(
            (each for flag, each in _SELECTORS.items() if self.flag(flag) == 1), None
        )

    @cached_property
    def jdk(self) -> JdkRange:
        version = self.text(self["JVMInformation"].last("jvmVersion"))
        found = re.search(r" JRE .*?\((?:1\.)?(\d{1,2})[.+)_-]", version[:500])
        return (
            JdkRange(int(found[1]), int(found[1]))
            if found and int(found[1]) >= 8
            else JdkRange(8, NEWEST_JDK)
        )

    def labelled(self, names: Sequence[str], index: Array, labels: dict[int, str]) -> Array:
        """A column of these names, which are added to a run's labels."""
        labels.update((code(name), name) for name in names if name)
        column: Array = np.array([code(name) for name in names], np.uint32)[index]
        return column
