"""The runs of the baseline or of the candidate, pooled."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median, stdev
from typing import Literal, NamedTuple

from advisor.compare.metrics import AFTER_CYCLE, ALLOCATION, LIVE_SET, LOW_POINT, Metric
from advisor.model.comparison import Figure, Profile
from advisor.model.report import RunReport

LEAST_COVERAGE = 0.9

# What rates are taken over: a second, a unit of the work that the user stated, or the whole run.
Basis = Literal["time", "work", "job"]


class Estimate(NamedTuple):
    value: float
    error: float  # the standard error of `value`
    runs: int


def unfit(run: RunReport) -> str | None:
    """Why a run cannot be compared."""
    if run.profile is None:
        return "holds no collections"
    if run.coverage is not None and run.coverage < LEAST_COVERAGE:
        return f"was only {math.floor(run.coverage * 100)}% understood"
    return None


class Pool:
    def __init__(self, runs: Sequence[RunReport], basis: Basis) -> None:
        self.runs = runs
        self.profiles = [run.profile for run in runs if run.profile]
        self.basis = basis
        self.per_work = basis != "time"
        self.lengths = [self.length(profile) for profile in self.profiles]
        self.collectors = {run.jvm.collector for run in runs}

    def length(self, profile: Profile) -> float:
        """In units of work or else in seconds; 0 when it is not known."""
        return {"time": profile.elapsed_s, "work": profile.work, "job": 1.0}[self.basis] or 0.0

    def count(self, event: str) -> int:
        return sum(profile.tallies[event].count for profile in self.profiles if event in profile.tallies)

    def first(self, event: str) -> float:
        """The least length that a run reached before it had such an event."""
        return min(
            (found.first or 0.0) * self.length(profile)
            for profile in self.profiles
            if (found := profile.tallies.get(event)) and found.count
        )

    def states(self, metric: Metric) -> bool:
        return any(metric.id in profile.figures for profile in self.profiles)

    def figures(self, metric: Metric) -> list[Figure]:
        return [figure for profile in self.profiles if (figure := metric.figure_in(profile))]

    def estimate(self, metric: Metric, up_to: float = 0.0) -> Estimate | None:
        """The mean over runs with enough samples. A size is read only `up_to` that length, if given."""
        each = [
            self._of_run(metric, profile, figure, up_to)
            for profile in self.profiles
            if (figure := metric.figure_in(profile))
        ]
        if not each:
            return None
        values, errors = zip(*each, strict=True)
        within = math.hypot(*errors) / len(each)
        between = stdev(values) / math.sqrt(len(each)) if len(each) > 1 else 0.0
        return Estimate(fmean(values), max(within, between), len(each))

    @property
    def allocated(self) -> float:
        """Bytes over the whole log, in the mean run."""
        rates = ((profile.figures.get(ALLOCATION.id), profile.working_s) for profile in self.profiles)
        return fmean([rate.value * seconds for rate, seconds in rates if rate and seconds] or [0.0])

    def scale(self, profile: Profile) -> float:
        """What turns a rate into an amount per unit of work."""
        return profile.seconds_per_work * ((profile.work or 1) if self.basis == "job" else 1)

    def _of_run(self, metric: Metric, profile: Profile, figure: Figure, up_to: float) -> tuple[float, float]:
        if metric in LIVE_SET and figure.slices:
            # A heap that fills as it runs would make the longer run look worse.
            share = min(up_to / self.length(profile), 1) if up_to and self.length(profile) else 1
            slices = figure.slices[: max(round(len(figure.slices) * share), 1)]
            return _level(metric, slices), _error_of_level(figure.slices)
        value, error = figure.value, _error_of_mean(figure.slices)
        if not (self.per_work and metric.work_unit):
            return value, error
        if metric is ALLOCATION:  # the total is known whatever the pace, but for what the last GC did not see
            error = value / figure.samples / 3
        return value * self.scale(profile), error * self.scale(profile)


def _level(metric: Metric, slices: Sequence[float]) -> float:
    if metric is AFTER_CYCLE:  # a late cycle only ever adds garbage, so the lower samples are the truer
        return sorted(slices)[len(slices) // 4]
    return min(slices) if metric is LOW_POINT else median(slices)


def _steps(slices: Sequence[float]) -> list[float]:
    """Spread is taken between neighbours, so that a steady climb, such as a leak, does not pass for noise."""
    return [later - earlier for earlier, later in pairwise(slices)] or [0.0]


def _error_of_level(slices: Sequence[float]) -> float:
    """By the median step: one late collection makes a spike, and says little about the level."""
    steps = _steps(slices)
    climb = median(steps)
    return median(abs(step - climb) for step in steps) / math.sqrt(len(slices))


def _error_of_mean(slices: Sequence[float]) -> float:
    """A service works off its backlog after a lull, so neighbours that cancel out are also tried as one."""
    steps = _steps(slices)
    error = math.hypot(*steps) / math.sqrt(2 * len(steps) * max(len(slices), 1))
    if len(slices) < 8:
        return error
    return min(error, _error_of_mean([fmean(slices[i : i + 2]) for i in range(0, len(slices), 2)]))
