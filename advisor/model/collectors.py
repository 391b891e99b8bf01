"""How the collectors differ. Code asks for a trait, and not for a collector's name."""

from typing import NamedTuple

from advisor.model.jdk import Collector
from advisor.model.units import MIB

USUAL_PAUSE_GOAL = 0.2  # seconds


class Overhead(NamedTuple):
    """The memory that a collector's own tables take."""

    fixed: float
    share: float  # of the heap
    older_share: float = 0  # before the JDK that `leaner_from` names
    leaner_from: int = 0


_G1_OVERHEAD = Overhead(6 * MIB, 0.037, older_share=0.06, leaner_from=20)  # which dropped a marking bitmap


class Traits(NamedTuple):
    title: str
    relies_on_full_gc: bool = False  # a Full GC is then routine, and no failure
    divides_heap: bool = False  # what the young generation takes, the old one cannot have
    sweeps: bool = False  # it frees old garbage between pauses, and states no size for that
    has_young_regions: bool = False  # it sizes the young generation within the committed heap, pause by pause
    is_concurrent: bool = False  # it collects in cycles, and its pauses free nothing
    stalls_threads: bool = False  # when it falls behind, in place of a pause
    degenerates: bool = False  # when it falls behind, it finishes the cycle in one long pause
    is_single_threaded: bool = False
    sizes_adaptively: bool = False  # it moves the borders of eden and the survivor spaces
    has_compressed_pointers: bool = True
    hides_ages: bool = False  # it logs a tenuring threshold, but no table of ages
    overstates_live: bool = False  # the live figure of a cycle includes what was allocated during it
    logs_aborts: bool = False  # its log states when marking is abandoned
    samples_old_objects: bool = True  # Flight Recorder follows objects in its heap on every JDK
    hides_failures: bool = False  # without details, its log shows a failed promotion as a plain Full GC
    reserves_many_heaps: bool = False  # of address space
    overhead: Overhead = _G1_OVERHEAD  # the usual collector's, where none was measured
    is_hotspot: bool = True  # if not, its JVM has other options and defaults
    pause_goal: float | None = None  # seconds, when no flag sets one
    last_jdk: int = 999
    young_like: Collector | None = None  # whose young collector it may run, and so pass for in a log
    operations: tuple[str, ...] = ()  # how the names of its safepoints begin

    @property
    def frees_only_in_pauses(self) -> bool:
        return self.is_hotspot and not (self.sweeps or self.is_concurrent)


TRAITS: dict[Collector | None, Traits] = {
    "serial": Traits(
        "Serial",
        relies_on_full_gc=True,
        divides_heap=True,
        is_single_threaded=True,
        hides_failures=True,
        operations=("Gen", "Serial"),
        overhead=Overhead(0, 0.005),
    ),
    "parallel": Traits(
        "Parallel",
        relies_on_full_gc=True,
        divides_heap=True,
        sizes_adaptively=True,
        hides_ages=True,
        operations=("ParallelGC",),
        overhead=Overhead(2 * MIB, 0.037),
    ),
    "cms": Traits(
        "CMS",
        divides_heap=True,
        sweeps=True,
        hides_failures=True,
        last_jdk=13,
        young_like="serial",
        operations=("Gen", "CMS"),
        overhead=Overhead(8 * MIB, 0.03),
    ),
    "g1": Traits(
        "G1", has_young_regions=True, logs_aborts=True, pause_goal=USUAL_PAUSE_GOAL, operations=("G1", "CGC")
    ),
    "zgc": Traits(
        "ZGC",
        is_concurrent=True,
        stalls_threads=True,
        has_compressed_pointers=False,
        operations=("Z", "X"),
        reserves_many_heaps=True,
        overhead=Overhead(20 * MIB, 0.07),
    ),
    "shenandoah": Traits(
        "Shenandoah",
        degenerates=True,
        is_concurrent=True,
        overstates_live=True,
        samples_old_objects=False,
        operations=("Shenandoah",),
        overhead=Overhead(10 * MIB, 0.035),
    ),
    "epsilon": Traits("Epsilon", overhead=Overhead(0, 0)),
    "openj9": Traits("OpenJ9", relies_on_full_gc=True, divides_heap=True, is_hotspot=False),
    # A log that does not name its collector is a terse one of Serial or Parallel.
    None: Traits("an unknown collector", relies_on_full_gc=True, divides_heap=True, hides_failures=True),
}
