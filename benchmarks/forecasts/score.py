"""Forecasts each run of a family from each other, and holds the forecast against it."""

import math
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import advisor
from advisor.model.forecast import Estimate, Forecast
from advisor.model.report import RunReport, Summary
from advisor.model.units import MIB
from benchmarks.applications.store import Run
from benchmarks.forecasts.families import Family, heap_flags, heap_mb

_FARTHEST = 2.05  # twice the heap, and the JVM's rounding
_NOTICEABLE = 0.01  # of a run's time
FIGURES = ("pause_count", "pause_total_ms")


def _by_figure() -> dict[str, list[float]]:
    return {name: [] for name in FIGURES}


@dataclass
class Accuracy:
    errors: dict[str, list[float]] = field(default_factory=_by_figure)  # as shares of the truth
    naive_errors: dict[str, list[float]] = field(default_factory=_by_figure)  # of "inverse to the heap"
    held: dict[str, list[float]] = field(default_factory=_by_figure)
    widths: dict[str, list[float]] = field(default_factory=_by_figure)

    def add(self, forecast: Forecast, after: Summary, before: Summary, heap_factor: float) -> None:
        for name in FIGURES:
            told: Estimate | None = getattr(forecast, name)
            if truth := getattr(after, name):
                self.errors[name].append(abs(told.value / truth - 1) if told else math.inf)
                self.naive_errors[name].append(abs((getattr(before, name) or 0) / heap_factor / truth - 1))
                self.held[name].append(bool(told and told.low <= truth <= told.high))
                self.widths[name].append(told.high / told.low if told and told.low else math.inf)


def _held_up_ms(run: Summary) -> float:
    return (run.stall_total_ms or 0) + (run.pacing_total_ms or 0)


def _noticeable_ms(run: Summary) -> float:
    return _NOTICEABLE * 1000 * (run.elapsed_s or 0)


@dataclass
class StallAccuracy:
    """Over the pairs in which either run lost a noticeable share of its time to stalls or pacing."""

    errors: list[float] = field(default_factory=list)
    held: list[bool] = field(default_factory=list)

    def add(self, forecast: Forecast, after: Summary, before: Summary) -> None:
        if any(_held_up_ms(run) > _noticeable_ms(run) for run in (after, before)):
            told, truth = forecast.stall_total_ms, _held_up_ms(after)
            self.errors.append(
                abs(told.value - truth) / max(truth, _noticeable_ms(after)) if told else math.inf
            )
            self.held.append(bool(told and told.low <= truth <= told.high))


@dataclass
class Score:
    stalls: StallAccuracy = field(default_factory=StallAccuracy)
    accuracy: Accuracy = field(default_factory=Accuracy)
    # The errors of one repeat as a forecast of another.
    noise: dict[str, list[float]] = field(default_factory=_by_figure)
    fits_of_dead: list[bool | None] = field(default_factory=list)
    fits_of_finished: list[bool | None] = field(default_factory=list)
    enough_ratios: list[float] = field(default_factory=list)
    enough_spreads: list[float] = field(default_factory=list)

    def add(self, family: Family, folder: Path) -> None:
        reports = {run.log: _analyze(run, family, folder) for run in family.runs}
        for run in family.runs:
            for target, forecast in zip(family.runs, reports[run.log].forecasts, strict=False):
                if heap_mb(target) != heap_mb(run):
                    self._add_pair(
                        run, target, forecast, reports[run.log].summary, reports[target.log].summary
                    )
        for one, other in combinations(family.finished, 2):
            for name in FIGURES if heap_mb(one) == heap_mb(other) else ():
                told, truth = (getattr(reports[run.log].summary, name) for run in (one, other))
                self.noise[name].append(abs(told / truth - 1))
        if enough := family.enough_mb():
            told = [(report.sizing.enough_heap_bytes or math.inf) / MIB for report in reports.values()]
            self.enough_ratios += [size / enough for size in told]
            self.enough_spreads.append(max(told) / min(told) if max(told) < math.inf else math.inf)

    def _add_pair(self, run: Run, target: Run, forecast: Forecast, before: Summary, after: Summary) -> None:
        (self.fits_of_finished if target.measured.finished else self.fits_of_dead).append(forecast.fits)
        factor = heap_mb(target) / heap_mb(run)
        if run.measured.finished and target.measured.finished and 1 / _FARTHEST <= factor <= _FARTHEST:
            self.accuracy.add(forecast, after, before, factor)
            self.stalls.add(forecast, after, before)


def _analyze(run: Run, family: Family, folder: Path) -> RunReport:
    what_ifs = [" ".join(heap_flags(target)) for target in family.runs]
    return advisor.analyze(folder / run.log, flags=" ".join(run.flags), what_if=what_ifs).runs[0]
