"""What to try next: the advice on the best run, held against all that the rounds have shown."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from advisor.facts.setup import Given, setup_of
from advisor.flags import FlagRequest, Settings, heap_within, make_plan, read_options
from advisor.flags.budget import FEWEST_CLASSES
from advisor.flags.values import as_number, round_up
from advisor.model.memory import MemoryUse
from advisor.model.run import Run
from advisor.model.units import LEAST_MEMORY, MIB
from advisor.tune.judging import Judge
from advisor.tune.trial import Trial

_LEAST_ROOM, _AMPLE_ROOM = 1.2, 2.5  # times the live set
_LEAST_STEP = 1.08


def flags_text(flags: Sequence[str]) -> str:
    """With `java`, an empty set still counts as the whole set."""
    return " ".join(["java", *flags])


@lru_cache
def _settings_of(text: str, jdk: int | None, cpus: int | None, memory: int | None) -> Settings:
    return setup_of(Run(), Given(read_options(text), jdk, cpus, memory)).settings


class Proposer:
    def __init__(self, best: Trial, trials: Sequence[Trial], judge: Judge) -> None:
        self.best, self.trials, self.judge = best, trials, judge
        summaries = [run.summary for trial in trials for each in trial.samples for run in each.report.runs]
        exact = [each.live_set_bytes or 0 for each in summaries if each.live_set_is_upper_bound is False]
        bounds = [each.live_set_bytes for each in summaries if each.live_set_bytes]
        self.live = max(exact, default=min(bounds, default=0))
        self.measured_live = max(exact, default=0)
        self.died = max((each.heap for each in trials if each.shown.exhausted == "MaxHeapSize"), default=0)
        over = [each.heap - _LEAST_ROOM * excess for each in trials if (excess := judge.overshoot(each))]
        self.ceiling = min(over, default=judge.memory or math.inf)

    def __iter__(self) -> Iterator[list[str]]:
        """The likeliest first."""
        best, needs_heap = self.best, self.best.shown.exhausted == "MaxHeapSize"
        for flags in self._ideas():
            if self._size(flags) > self.ceiling:
                flags = self._resized(flags, max(self.ceiling, LEAST_MEMORY))
            heap, young = self._size(flags) or best.heap, self._size(flags, "NewSize")
            room_now = best.heap - self._size(best.flags, "NewSize")
            is_too_small = (heap < best.heap or needs_heap) and heap < self.died * _LEAST_STEP
            # In a heap that is no smaller, the advice has allowed for the bound of its own log.
            live = self.live if heap < best.heap else self.measured_live
            crowds_live_set = heap - young < min(_LEAST_ROOM * live, 0.95 * room_now)
            if not (is_too_small or crowds_live_set or self._was_tried(flags)):
                yield flags

    def _ideas(self) -> Iterator[list[str]]:
        best, jvm = self.best, self.best.jvm
        if self.judge.overshoot(best) and best.ending == "finished":
            fitting = heap_within(self._settings(best.flags), self.judge.memory or 0)
            yield self._resized(best.flags, max(min(self.ceiling, fitting), LEAST_MEMORY))
        is_calm = best.ending == "finished" and best.shown.report.passed and jvm.verdict == "healthy"
        if self.judge.budgets.goal == "memory" and best.ending == "finished" and jvm.verdict != "critical":
            yield from self._smaller()
        if jvm.changes and jvm.recommended_flags is not None and not is_calm:
            yield jvm.recommended_flags
            for rule in dict.fromkeys(change.rule for change in jvm.changes):  # one remedy may spoil another
                own = [change for change in jvm.changes if change.rule == rule]
                staying = [flag for flag in best.flags if all(flag != change.old for change in own)]
                yield staying + [change.new for change in own if change.new]
        # A job that builds up data until it dies looks like a leak, which gets no flag. Only a run can tell.
        if name := best.shown.exhausted:
            if name == "MaxHeapSize":
                yield self._resized(best.flags, max(2 * self.died, _AMPLE_ROOM * self.live))
            elif largest := max(self._size(each.flags, name) for each in self.trials):
                yield self._resized(best.flags, 2 * largest, name)

    def _smaller(self) -> Iterator[list[str]]:
        """Bisects between the heap that holds and the largest that did not."""
        heap = self.best.heap
        refused = [each.heap for each in self.trials if not each.kept and each.heap < heap]
        floor = max(_LEAST_ROOM * self.live, heap / 16, LEAST_MEMORY, *refused)
        if (middle := math.sqrt(floor * heap)) * _LEAST_STEP < heap:
            yield self._resized(self.best.flags, round_up(int(middle), 2 * MIB))

    def _was_tried(self, flags: list[str]) -> bool:
        """Also if it holds a whole change that was taken back, which was made to other flags."""
        change, base = set(flags) ^ set(self.best.flags), set[str]()
        for trial in self.trials:
            if set(flags) == set(trial.flags) or (not trial.kept and set(trial.flags) ^ base <= change):
                return True
            base = set(trial.flags) if trial.kept else base
        return False

    def _settings(self, flags: list[str]) -> Settings:
        """Where the log shows no classes the budget assumes few, since a round's peak memory is measured."""
        jvm, memory = self.best.jvm.jvm, self.best.jvm.memory
        parts = {part.name: part for part in memory.parts} if memory else {}
        is_measured = parts and parts["metaspace"].basis == "measured"
        classes = parts["metaspace"].budget_bytes + parts["class space"].budget_bytes if is_measured else 0
        settings = _settings_of(flags_text(flags), jvm.jdk, jvm.cpus, jvm.memory_bytes)
        return replace(settings, use=MemoryUse(classes=classes or FEWEST_CLASSES))

    def _size(self, flags: list[str], name: str = "MaxHeapSize") -> float:
        return as_number(self._settings(flags).chosen(name)) or 0

    def _resized(self, flags: list[str], size: float, name: str = "MaxHeapSize") -> list[str]:
        """Through the plan, which keeps the set valid and within the memory."""
        plan = make_plan(self._settings(flags), [FlagRequest(name, int(size) // MIB * MIB, "tune")])
        return flags if plan.declined or plan.recommended is None else list(plan.recommended)
