"""The recorded runs that differ in nothing but the size of the heap."""

import re
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.applications.store import Run, runs_in

_HEAP_FLAG = re.compile(r"-Xm[sx]\d+m|-XX:MaxRAM=\d+m")
_LEAST_SIZES = 3  # to tell what was enough
_WORTHWHILE, _NOTICEABLE = 0.25, 0.02  # of the GC CPU, and of the wall time


class Family(NamedTuple):
    application: str
    set_aside: bool
    runs: list[Run]

    @property
    def finished(self) -> list[Run]:
        return [run for run in self.runs if run.measured.finished]

    def enough_mb(self) -> float | None:
        """The least recorded heap at which twice as much saved under a quarter of the GC CPU, or under 2% of the
        wall time. Between recorded heaps the CPU is interpolated on logarithmic axes, and beyond them it is level.
        """
        heaps = sorted({heap_mb(run) for run in self.finished})
        if len(heaps) < _LEAST_SIZES:
            return None
        alike = [[run.measured for run in self.finished if heap_mb(run) == heap] for heap in heaps]
        cpus = [fmean(each.gc_cpu_seconds for each in runs) for runs in alike]
        doubled = np.exp(np.interp(np.log(heaps) + np.log(2), np.log(heaps), np.log(cpus)))
        return next(
            heap
            for heap, cpu, then, runs in zip(heaps, cpus, doubled, alike, strict=True)
            if cpu - then <= max(_WORTHWHILE * cpu, _NOTICEABLE * runs[0].wall_seconds)
        )


def heap_mb(run: Run) -> float:
    return run.measured.heap_mb or 0


def heap_flags(run: Run) -> list[str]:
    return [flag for flag in run.flags if _HEAP_FLAG.fullmatch(flag)]


def families_in(folder: Path) -> list[Family]:
    groups: dict[tuple[object, ...], list[Run]] = {}
    for run in runs_in(folder):
        if heap_mb(run):
            shape = sorted(
                re.sub(r"\d+", "", flag) if flag in heap_flags(run) else flag for flag in run.flags
            )
            groups.setdefault((run.application, *shape), []).append(run)
    families = (Family(runs[0].application, runs[0].set_aside, runs) for runs in groups.values())
    return [family for family in families if len(set(map(heap_mb, family.runs))) > 1]
