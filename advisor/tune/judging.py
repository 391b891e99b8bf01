"""Whether one set of flags is better than another beyond noise. docs/reference/tune.md states the definition."""

from typing import NamedTuple

from advisor.facts.catalogue import Budgets
from advisor.model.collectors import USUAL_PAUSE_GOAL
from advisor.model.words import listed
from advisor.tune.trial import Sample, Trial

_MARGIN = 1.1
_CLEAR_MARGIN, _CLEAR_FAILURES = 2, 10  # a gain that needs no repeat
_WALL_MARGIN = 1.25  # other load moves wall time most
_HEAP_PRICE = 0.3  # as an exponent: twice the heap must gain 23% on top of the margin

FAILURES, CPU, STOPPED, LONGEST = "GC failures", "GC CPU", "time stopped", "the longest pause"
WALL, MISSED, EXCESS, VERDICT = "wall time", "budgets missed", "the excess over the budgets", "the severity"


class Decision(NamedTuple):
    keep: bool
    reason: str


class _Comparison(NamedTuple):
    """Each measure in each run of the best so far, and of the trial."""

    before: dict[str, list[float]]
    after: dict[str, list[float]]

    def fell(self, name: str, margin: float = _MARGIN) -> bool:
        return self._is_below(self.after[name], self.before[name], name, margin)

    def rose(self, name: str) -> bool:
        margin = _WALL_MARGIN if name == WALL else _MARGIN
        return self._is_below(self.before[name], self.after[name], name, margin)

    def _is_below(self, low: list[float], high: list[float], name: str, margin: float) -> bool:
        """Whether the worst run of one side beats the best of the other."""
        slight = max(min(self.before[WALL]) / 100, 0.02)
        least = {FAILURES: 2, CPU: slight, STOPPED: slight, WALL: 0.5}.get(name, 0)
        return bool(low and high) and min(high) > max(max(low) * margin, max(low) + least)


class Judge(NamedTuple):
    budgets: Budgets
    memory: int | None = None

    def overshoot(self, trial: Trial) -> int:
        """The bytes by which it passed the memory limit."""
        most = max(trial.heap, *(sample.figures.peak_memory_bytes or 0 for sample in trial.samples))
        return max(most - self.memory, 0) if self.memory else 0

    def measures(self, sample: Sample) -> dict[str, float | None]:
        figures, runs = sample.figures, sample.report.runs
        max_pause, min_throughput, _ = self.budgets
        longest = (figures.pause_max_ms or 0) / 1000
        lost = max(
            (1 - run.summary.throughput for run in runs if run.summary.throughput is not None), default=0
        )
        ratios = [longest / max_pause if max_pause else 0, lost / max(1 - (min_throughput or 0), 1e-9)]
        signals = (
            "evacuation_failure",
            "concurrent_mode_failure",
            "promotion_failed",
            "allocation_stall",
            "degenerated",
        )
        failures = sum(getattr(run.signals, name) or 0 for run in runs for name in signals)
        return {
            FAILURES: failures + (figures.full_gc_count or 0),
            CPU: figures.gc_cpu_s,
            STOPPED: ((figures.pause_total_ms or 0) + (figures.stall_total_ms or 0)) / 1000,
            LONGEST: max(longest, max_pause or USUAL_PAUSE_GOAL),  # within the goal any pause will do
            WALL: figures.wall_s,
            MISSED: sum(ratio > 1 for ratio in ratios),
            EXCESS: sum(max(ratio, 1) for ratio in ratios) - 1,
            VERDICT: max(({"warning": 1, "critical": 2}.get(run.verdict, 0) for run in runs), default=0),
        }

    def _values(self, trial: Trial) -> dict[str, list[float]]:
        runs = [self.measures(sample) for sample in trial.samples]
        return {name: [value for run in runs if (value := run[name]) is not None] for name in runs[0]}

    def is_clear_gain(self, best: Trial, trial: Trial) -> bool:
        """Only CPU time and large counts can be trusted from one run, and a smaller heap may finish by luck."""
        change = _Comparison(self._values(best), self._values(trial))
        had_many_failures = min(change.before[FAILURES]) >= _CLEAR_FAILURES
        is_large = change.fell(CPU, _CLEAR_MARGIN) or (
            had_many_failures and change.fell(FAILURES, _CLEAR_MARGIN)
        )
        return is_large and trial.heap >= best.heap and self.decide(best, trial).keep

    def decide(self, best: Trial, trial: Trial) -> Decision:
        if trial.ending != "finished":
            return Decision(False, "it failed" if trial.ending == "failed" else f"it ran {trial.ending}")
        if self.overshoot(trial) > (0 if best.ending != "finished" else self.overshoot(best) / _MARGIN):
            return Decision(False, "it took more than the memory limit")
        if best.ending != "finished" or self.overshoot(best):
            return Decision(True, "it finished" if best.ending != "finished" else "it takes less memory")
        change = _Comparison(self._values(best), self._values(trial))
        if max(change.after[MISSED]) > max(change.before[MISSED]) or change.rose(EXCESS):
            return Decision(False, "it missed a budget")
        if change.fell(MISSED, 1) or change.fell(EXCESS):
            return Decision(True, "it does better by the budgets")

        goal, growth = self.budgets.goal, trial.heap / best.heap if trial.heap and best.heap else 1
        saves_memory = goal == "memory" and growth < 0.95
        gains = [FAILURES, CPU, STOPPED, LONGEST] if goal == "latency" else [CPU, STOPPED]
        guards = [*gains, WALL]
        if saves_memory:  # a pause budget alone would let the heap shrink until it thrashes
            guards = [] if self.budgets.min_throughput else [VERDICT, FAILURES, WALL]
        elif goal == "memory" and growth > 1.05:
            gains = [FAILURES]
        elif goal == "latency" and change.fell(LONGEST):
            guards = [FAILURES, WALL]  # shorter pauses are bought with GC time
        if rose := [name for name in guards if change.rose(name)]:
            return Decision(False, f"{listed(rose)} rose")
        if saves_memory:
            return Decision(True, "it needs less heap")
        if fell := [name for name in gains if change.fell(name, _MARGIN * max(growth, 1) ** _HEAP_PRICE)]:
            return Decision(True, f"{listed(fell)} fell")
        return Decision(False, "it gained too little" + " for its larger heap" * (growth > 1.05))
