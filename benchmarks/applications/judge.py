"""Classes a change of flags against the noise and the best flags found. See docs/evidence/applications.md."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from benchmarks.applications.measure import Measurements

_LEAST_MARGIN = 0.1
_NEAR_CPU = 1.3
_NEAR_HEAP = 1.5
# Collectors round a heap up, which is no growth.
_SAME_HEAP = 1.05
# For each measure, the whole of which a change must be at least 1%.
_WHOLE = {"gc_cpu_seconds": "cpu_seconds", "stopped_seconds": "wall_seconds", "wall_seconds": "wall_seconds"}
_LEAST_SHARE = 0.01


class Outcome(StrEnum):
    HARMED = "harmed"
    HELPED = "helped"
    OVERPAID = "helped, with too much heap"
    NO_EFFECT = "no effect"
    RIGHTLY_LEFT = "rightly left alone"
    WRONGLY_LEFT = "wrongly left alone"


class Noise:
    def __init__(self, repeats: Iterable[Sequence[Measurements]]) -> None:
        groups = [finished for runs in repeats if (finished := [run for run in runs if run.finished])]
        self.margins = dict.fromkeys(_WHOLE, _LEAST_MARGIN)
        for name in _WHOLE:
            for runs in groups:
                values = [getattr(run, name) for run in runs]
                if min(values) > 0:
                    self.margins[name] = max(self.margins[name], max(values) / min(values) - 1)

    def exceeds(self, name: str, run: Measurements, value: float) -> bool:
        """Whether the run's figure is above `value` by more than noise."""
        own: float = getattr(run, name)
        least: float = _LEAST_SHARE * getattr(run, _WHOLE[name])
        return own - value > max(self.margins[name] * value, least)


class Mark:
    """The least GC CPU found at each heap, in a straight line between recorded heaps on logarithmic axes."""

    def __init__(self, runs: Iterable[Measurements]) -> None:
        self.best: dict[float, float] = {}
        least = math.inf
        for heap, cpu in sorted((run.heap_mb, run.gc_cpu_seconds) for run in runs if run.finished):
            least = min(least, cpu)
            self.best.setdefault(heap, least)

    def gc_cpu_at(self, heap_mb: float) -> float:
        return _between(heap_mb, self.best)

    def heap_for(self, gc_cpu_seconds: float) -> float:
        # Where several heaps reach the same CPU, the smallest is written last.
        return _between(gc_cpu_seconds, {cpu: heap for heap, cpu in reversed(self.best.items())})


def _between(x: float, points: dict[float, float]) -> float:
    xs, ys = np.log(sorted(points.items())).T
    return math.exp(np.interp(math.log(x), xs, ys))


@dataclass(frozen=True)
class Ratios:
    cpu_to_best: float
    cpu_to_best_at_start: float
    heap_to_start: float
    heap_to_needed: float


@dataclass(frozen=True)
class Judgement:
    outcome: Outcome
    ratios: Ratios | None  # None when the last run died

    @property
    def near_the_mark(self) -> bool:
        if self.ratios is None or self.outcome is Outcome.HARMED:
            return False
        return self.ratios.cpu_to_best <= _NEAR_CPU and self.ratios.heap_to_needed <= _NEAR_HEAP


def judge(before: Measurements, after: Measurements | None, mark: Mark, noise: Noise) -> Judgement:
    """`after` is None when the flags were left alone."""
    last = after or before
    if not last.finished:
        return Judgement(Outcome.HARMED if after else Outcome.WRONGLY_LEFT, None)
    ratios = Ratios(
        cpu_to_best=last.gc_cpu_seconds / mark.gc_cpu_at(last.heap_mb),
        cpu_to_best_at_start=last.gc_cpu_seconds / mark.gc_cpu_at(before.heap_mb),
        heap_to_start=last.heap_mb / before.heap_mb,
        heap_to_needed=last.heap_mb / mark.heap_for(last.gc_cpu_seconds),
    )
    if after is None:
        beaten = noise.exceeds("gc_cpu_seconds", before, mark.gc_cpu_at(before.heap_mb))
        wrong = beaten and ratios.cpu_to_best > _NEAR_CPU
        return Judgement(Outcome.WRONGLY_LEFT if wrong else Outcome.RIGHTLY_LEFT, ratios)
    return Judgement(_effect(before, after, ratios, noise), ratios)


def _effect(before: Measurements, after: Measurements, ratios: Ratios, noise: Noise) -> Outcome:
    grew = ratios.heap_to_start > _SAME_HEAP
    if before.finished and any(noise.exceeds(name, after, getattr(before, name)) for name in _WHOLE):
        return Outcome.HARMED
    if not before.finished or noise.exceeds("gc_cpu_seconds", before, after.gc_cpu_seconds):
        return Outcome.OVERPAID if grew and ratios.heap_to_needed > _NEAR_HEAP else Outcome.HELPED
    if grew:
        return Outcome.HARMED
    return Outcome.HELPED if ratios.heap_to_start < 1 / _SAME_HEAP else Outcome.NO_EFFECT
