"""The JVM, its machine and its flags."""

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, peak
from advisor.facts.base import FactGroup, Proven, fact, text, yes_no
from advisor.flags import defaults, knowledge
from advisor.model.collectors import TRAITS
from advisor.model.units import MIB, Unit


class JvmFacts(FactGroup):
    @text("Collector")
    def collector(self) -> str | None:
        return self.facts.settings.collector

    @fact(Unit.NUMBER, "JDK release")
    def jdk(self) -> float:
        """The oldest that fits the log."""
        return self.facts.settings.jdk.low

    @fact(Unit.NUMBER, "Newest JDK release that fits the log")
    def jdk_at_most(self) -> float:
        return self.facts.settings.jdk.high

    @fact(Unit.COUNT, "CPUs", needs="--cpus")
    def cpus(self) -> Proven:
        return self.on_header(self.facts.machine.cpus or UNKNOWN, "cpus")

    @fact(Unit.SIZE, "Memory limit", needs="--memory")
    def memory(self) -> Proven:
        """From `--memory`, else the log's header, which on JDK 8 may show the host and not the container."""
        return self.on_header(self.facts.machine.memory or UNKNOWN, "memory", "flags")

    @fact(Unit.SIZE, "Memory that the JVM saw")
    def memory_seen(self) -> Proven:
        return self.on_header(self.facts.machine.logged_memory or UNKNOWN, "memory")

    @fact(Unit.COUNT, "GC threads in a pause", needs="--flags")
    def workers(self) -> Proven:
        workers = first_known(self.facts.number("ParallelGCThreads"), peak(self.pauses.workers))
        return self.on_header(workers, "parallel_workers", "flags")

    @fact(Unit.COUNT, "Concurrent GC threads", needs="--flags")
    def concurrent_workers(self) -> float:
        """If not stated, as the collector would choose for these GC threads or CPUs."""
        workers = int(self.workers) if self.workers > 0 else None
        return float(self.facts.settings.concurrent_threads(workers) or UNKNOWN)

    @fact(Unit.COUNT, "Most concurrent GC threads worth having", needs="--cpus")
    def concurrent_workers_limit(self) -> float:
        """Half the CPUs, and no more than the GC threads in a pause."""
        return float(np.fmin(first_known(self.cpus, self.workers) // 2, self.workers))

    @fact(Unit.SIZE, "Largest G1 region")
    def max_region_size(self) -> float:
        return (512 if self.jdk >= 21 else 32) * MIB

    @yes_no("The JVM picked the collector itself", needs="--flags")
    def collector_is_default(self) -> bool | None:
        """Without flags: true on a machine so small that the JVM picks Serial."""
        settings = self.facts.settings
        is_selected = any(knowledge.selected_by(name) for name, is_on in settings.choices.items() if is_on)
        if is_selected or settings.whole:
            return not is_selected
        likely = defaults.default_collectors(settings.jdk.low, {}, settings.machine)[0]
        return TRAITS[likely].is_single_threaded or None

    @yes_no("The collector gives each generation a space of its own")
    def divides_heap(self) -> bool | None:
        return self.series.traits.divides_heap if self.run.collector else None

    @yes_no("Full GCs are this collector's usual way to free the old generation")
    def relies_on_full_gc(self) -> bool:
        return self.series.traits.relies_on_full_gc

    @yes_no("Full GCs compact on several threads")
    def compacts_in_parallel(self) -> bool | None:
        """For Parallel, by the name of its old generation."""
        if "serial_old" in self.run.header:
            return False
        return self.jdk >= 8 or self.facts.log.has_details or None

    @yes_no("ZGC or Shenandoah runs with generations")
    def is_generational(self) -> bool | None:
        has_minor_cycles = len(self.run.cycles.named("Minor", "Major")) > 0
        if has_minor_cycles or self.run.header.get("mode") == "Generational":
            return True
        is_told = len(self.run.cycles) or "mode" in self.run.header or self.jdk_at_most < 21
        return False if is_told or not self.series.traits.is_concurrent else None


class FlagFacts(FactGroup):
    def _problems(self, *kinds: str) -> list[str]:
        problems = [problem for problem in self.facts.settings.problems if problem.kind in kinds]
        return [
            f"{problem.option}: {problem.reason}"
            + (
                f" Use {' '.join(problem.replacement)}."
                if problem.replacement and problem.kind != "contradicted"
                else ""
            )
            for problem in problems
        ]

    @fact(Unit.COUNT, "Flags that stop the JVM from starting")
    def rejected(self) -> float:
        return len(self._problems("rejected"))

    @text("What is wrong with the refused flags")
    def rejections(self) -> str:
        return "\n".join(self._problems("rejected"))

    @fact(Unit.COUNT, "Flags that are ignored, overridden, deprecated or contradicted by the log")
    def ineffective(self) -> float:
        return len(self._problems("ineffective", "deprecated", "contradicted"))

    @text("What is wrong with the ineffective flags")
    def ineffective_reasons(self) -> str:
        return "\n".join(self._problems("ineffective", "deprecated", "contradicted"))

    @fact(Unit.COUNT, "Flags that may be valid on a JVM that gcadvise has no table for")
    def unverified(self) -> float:
        return len(self._problems("unverified"))

    @text("Why those flags could not be verified")
    def unverified_reasons(self) -> str:
        return "\n".join(self._problems("unverified"))

    @fact(Unit.COUNT, "Words among the flags that were not understood")
    def unreadable(self) -> float:
        return len(self._problems("unreadable"))

    @text("The words that were not understood")
    def unreadable_reasons(self) -> str:
        return "\n".join(self._problems("unreadable"))

    @yes_no("CMSInitiatingOccupancyFraction is set without UseCMSInitiatingOccupancyOnly", needs="--flags")
    def cms_threshold_is_a_hint(self) -> bool | None:
        settings = self.facts.settings
        return settings.is_chosen("CMSInitiatingOccupancyFraction") and not settings.chosen(
            "UseCMSInitiatingOccupancyOnly"
        )

    @yes_no("The JVM's flags are known")
    def are_known(self) -> bool:
        return self.facts.settings.known

    @yes_no("The young generation's size is set by a flag", needs="--flags")
    def fix_young_size(self) -> bool | None:
        """`-Xmn`, `NewRatio`, `NewSize` or `MaxNewSize`."""
        return self.facts.settings.is_chosen("NewSize", "MaxNewSize", "NewRatio")
