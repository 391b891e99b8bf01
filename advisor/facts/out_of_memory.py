"""OutOfMemoryErrors that the log holds, by what ran out. Those of the heap are `pauses.out_of_memory`."""

from advisor.facts.base import FactGroup, Proven, fact
from advisor.model.units import Unit


class OutOfMemoryFacts(FactGroup):
    @fact(Unit.COUNT, "OutOfMemoryErrors for direct buffers")
    def direct(self) -> Proven:
        return self.events("direct memory full")

    @fact(Unit.COUNT, "OutOfMemoryErrors for metaspace")
    def metaspace(self) -> Proven:
        """With the JVM's own notes of a failed allocation there."""
        return self.events("metaspace full")

    @fact(Unit.COUNT, "OutOfMemoryErrors for the compressed class space")
    def class_space(self) -> Proven:
        return self.events("class space full")

    @fact(Unit.COUNT, "Threads that could not be started")
    def threads(self) -> Proven:
        return self.events("threads exhausted")

    @fact(Unit.COUNT, "Arrays that no heap could hold")
    def arrays(self) -> Proven:
        return self.events("array too large")

    @fact(Unit.COUNT, "Other OutOfMemoryErrors")
    def other(self) -> Proven:
        return self.events("native memory full")

    @fact(Unit.COUNT, "Errors that no size of the heap would cure")
    def outside_the_heap(self) -> float:
        return self.direct + self.threads + self.arrays + self.other + self.facts.metaspace.exhaustions
