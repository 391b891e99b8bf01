"""Forecasts of other flags in the same heap, on the runs that flags.yaml describes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import advisor
from advisor.model.report import RunReport
from benchmarks.applications.catalog import Flags
from benchmarks.applications.store import Run, runs_in
from benchmarks.forecasts.families import heap_mb
from benchmarks.forecasts.score import Accuracy

_COLLECTORS = {"-XX:+UseSerialGC": "Serial", "-XX:+UseParallelGC": "Parallel", "-XX:+UseG1GC": "G1"}


class _Flag(NamedTuple):
    subject: str
    default: str | None  # the options that take it back, where there are any


_FLAGS = {
    "-XX:NewRatio": _Flag("Young generation", "-XX:NewRatio=2"),
    "-Xmn": _Flag("Young generation", None),
    "-XX:SurvivorRatio": _Flag("Survivors", "-XX:SurvivorRatio=8"),
    "-XX:MaxTenuringThreshold": _Flag("Survivors", "-XX:MaxTenuringThreshold=15"),
    "-XX:MaxGCPauseMillis": _Flag("Pause goal", "-XX:MaxGCPauseMillis=200"),
    "-XX:G1HeapRegionSize": _Flag("Region size", None),
    "-XX:InitiatingHeapOccupancyPercent": _Flag(
        "Marking threshold", "-XX:InitiatingHeapOccupancyPercent=45 -XX:+G1UseAdaptiveIHOP"
    ),
}


class Change(NamedTuple):
    subject: str
    before: Run
    after: Run
    what_if: str


def _collector(run: Run) -> str:
    return next(flag for flag in run.flags if flag in _COLLECTORS)


def _tuned_flag(run: Run) -> _Flag | None:
    return next(
        (flag for name, flag in _FLAGS.items() if any(each.startswith(name) for each in run.flags)), None
    )


def _change(before: Run, after: Run) -> Change | None:
    """Where one run has the collector as it comes, and the other differs in one thing."""
    removed, added = _tuned_flag(before), _tuned_flag(after)
    new_flags = " ".join(flag for flag in after.flags if flag not in before.flags)
    if _collector(before) != _collector(after):
        return None if removed or added else Change("Another collector", before, after, new_flags)
    title = _COLLECTORS[_collector(before)]
    if added and not removed:
        return Change(f"{added.subject}, {title}", before, after, new_flags)
    if removed and removed.default and not added:
        return Change(f"{removed.subject}, {title}", before, after, removed.default)
    return None


def changes_in(folder: Path) -> Iterator[Change]:
    by_application = defaultdict(list)
    for run in runs_in(folder):
        if run.measured.finished and heap_mb(run):
            by_application[run.application].append(run)
    for runs in by_application.values():
        yield from filter(None, (_change(*pair) for pair in permutations(runs, 2)))


@cache
def _analyze(log: Path, flags: Flags, *what_ifs: str) -> RunReport:
    """A run is the outcome of several changes, and a change counts in its own row and in the total."""
    return advisor.analyze(log, flags=" ".join(flags), what_if=what_ifs).runs[0]


def accuracy_of(changes: list[Change], folder: Path) -> Accuracy:
    accuracy = Accuracy()
    for change in changes:
        before = _analyze(folder / change.before.log, change.before.flags, change.what_if)
        after = _analyze(folder / change.after.log, change.after.flags)
        accuracy.add(before.forecasts[0], after.summary, before.summary, 1)
    return accuracy
