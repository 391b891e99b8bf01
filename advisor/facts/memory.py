"""The whole process against its limit."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, ratio
from advisor.facts.base import FactGroup, Proven, fact, text, yes_no
from advisor.flags import budget
from advisor.model.memory import Part
from advisor.model.units import Unit, show
from advisor.model.words import listed


class MemoryFacts(FactGroup):
    @cached_property
    def lines(self) -> dict[Part, budget.Line]:
        """Empty if the heap's size is unknown."""
        return budget.budget(self.facts.settings, float(self.heap)) if self.heap > 0 else {}

    @fact(Unit.SIZE, "Heap that the JVM may grow to", needs="--flags")
    def heap(self) -> Proven | float:
        """As stated; else the share of the limit that the flags give it; else the most that was committed."""
        settings, heap = self.facts.settings, self.facts.heap
        if heap.max_is_stated:
            return Proven(heap.max, heap.proofs["max"])
        follows_limit = settings.whole or settings.chosen("MaxRAMPercentage")
        sees_limit = settings.chosen("UseContainerSupport") is not False
        share = settings.max_heap() if follows_limit and sees_limit else 0
        return max(share, first_known(heap.max, settings.use.heap_committed or 0)) or UNKNOWN

    @fact(Unit.SIZE, "Memory limit", needs="--memory")
    def limit(self) -> Proven:
        """As `jvm.memory`, with the line of the deployment that states it."""
        size, deployment = self.facts.jvm.memory, self.facts.settings.deployment
        if deployment and deployment.limit:
            return self.on_quotes(size, deployment.limit.quote)
        return Proven(size, self.facts.jvm.proofs["memory"])

    @fact(Unit.SIZE, "Memory budget", needs="--flags")
    def budget(self) -> float:
        """The whole process, with the heap and every capped part at its maximum."""
        return sum(line.most for line in self.lines.values()) or UNKNOWN

    @fact(Unit.SHARE, "Memory budget, as a share of the limit", needs="--memory")
    def fill(self) -> float:
        return ratio(self.budget, self.limit)

    @fact(Unit.SIZE, "What the budget leaves of the limit", needs="--memory")
    def headroom(self) -> float:
        return float(np.maximum(self.limit - self.budget, 0))

    @fact(Unit.SIZE, "Memory budget of even a small program", needs="--flags")
    def least_budget(self) -> float:
        """The same as the budget, once a log shows how many classes are loaded."""
        if not self.lines:
            return UNKNOWN
        return budget.total(self.facts.settings, float(self.heap), budget.FEWEST_CLASSES)

    @fact(Unit.SIZE, "Estimated peak of the resident memory")
    def peak(self) -> float:
        """Unknown unless a file shows how much of the heap was used."""
        is_seen = self.facts.settings.use.heap_touched
        return (is_seen and sum(line.peak for line in self.lines.values())) or UNKNOWN

    @text("What the flags allow beside the heap")
    def caps(self) -> str | None:
        capped = [
            f"{show(line.most, Unit.SIZE)} of {part}"
            for part, line in self.lines.items()
            if line.basis == "capped" and part != "heap"
        ]
        return listed(capped) or None

    @fact(Unit.SIZE, "Largest heap that fits the limit", needs="--memory")
    def heap_that_fits(self) -> float:
        """With the rest of the budget, and an eighth of the limit to spare."""
        return budget.heap_within(self.facts.settings, self.limit) if self.limit > 0 else UNKNOWN

    @fact(Unit.SHARE, "That heap, as a share of the limit", needs="--memory")
    def share_that_fits(self) -> float:
        """In whole percents."""
        return ratio(self.heap_that_fits, self.limit) * 100 // 1 / 100

    @text("How to raise the limit to what the budget needs")
    def higher_limit(self) -> str | None:
        if not self.lines:
            return None
        settings = self.facts.settings
        deployment, wanted = settings.deployment, budget.limit_for(settings, float(self.heap))
        if not (deployment and deployment.limit):
            return f"the memory limit to {show(wanted, Unit.SIZE)}"
        wanted -= int(self.heap) if deployment.limit_follows_heap else 0
        return f"{deployment.limit} to {deployment.size_text(wanted)}"

    @yes_no("The limit is the heap and an overhead, as in Spark")
    def limit_follows_heap(self) -> bool:
        deployment = self.facts.settings.deployment
        return bool(deployment and deployment.limit_follows_heap)

    @yes_no("The limit was given, and is not just the memory that the JVM saw")
    def limit_is_given(self) -> bool:
        machine = self.facts.machine
        return machine.memory != machine.logged_memory or bool(self.run.snapshot.has_memory_limit)

    @yes_no("A deployment states the limit")
    def limit_is_deployed(self) -> bool:
        deployment = self.facts.settings.deployment
        return bool(deployment and deployment.limit)

    @fact(Unit.COUNT, "Kills for memory that the deployment shows")
    def kills(self) -> Proven | float:
        """Kubernetes keeps only the last one."""
        deployment = self.facts.settings.deployment
        return self.on_quotes(1, deployment.kill) if deployment and deployment.kill else 0
