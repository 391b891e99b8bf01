"""The settings that the model knows, in bytes, seconds and shares."""

from typing import NamedTuple

from advisor.model.jdk import Collector
from advisor.model.units import MIB

MOST_YOUNG = 0.95  # of the heap
SHARES_OUTSIDE_PAUSES = 17  # the JDK from which a thread of its own deduplicates strings


class Layout(NamedTuple):
    collector: Collector
    jdk: int
    heap: float
    initial: float
    young: float | None = None  # where it is fixed
    young_share: float = 1 / 3  # of the heap, where it is not; the most that G1 takes
    least_young_share: float = 0.05  # G1's
    survivor_ratio: float = 8
    survivor_target: float = 0.5
    tenuring: float = 15
    is_adaptive: bool = False  # Parallel sizes its spaces
    is_generational: bool = True
    region: float = MIB
    reserve: float = 0.1
    pause_goal: float = 0.2
    marking_threshold: float = 0.45
    is_threshold_fixed: bool = False
    workers: float = 1
    concurrent_workers: float = 1
    has_humongous: bool = True  # the log's humongous objects still are so
    shares_strings: bool = False
    explicit_gc: str = "as logged"  # or "ignored" or "concurrent"
    has_metaspace_room: bool = False  # so that it sets off no collection

    @property
    def young_max(self) -> float:
        return min(self.young or self.young_share * self.heap, MOST_YOUNG * self.heap)

    @property
    def survivor_space(self) -> float:
        """Of a divided heap, by its flags."""
        return self.young_max / (self.survivor_ratio + 2)

    @property
    def is_fixed(self) -> bool:
        return self.initial >= 0.98 * self.heap

    def with_heap(self, heap: float) -> "Layout":
        """A heap that was fixed stays so."""
        return self._replace(heap=heap, initial=heap if self.is_fixed else min(self.initial, heap))
