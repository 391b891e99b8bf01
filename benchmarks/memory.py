"""python -m benchmarks.memory [FOLDER]: the estimated peak memory against the measured resident size."""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import advisor
from benchmarks.applications.store import Run, runs_in

FOLDER = Path(__file__).parents[1] / "corpus" / "applications"
CLOSE, TOO_LOW = 0.2, -0.1


class Result(NamedTuple):
    run: Run
    collector: str
    error: float  # of the estimate, as a share of what was measured


def results(folder: Path) -> list[Result]:
    """Of every run that finished. gcadvise gets its GC log and its flags, and nothing else."""
    found = []
    for run in runs_in(folder):
        if run.measured.finished:
            (report,) = advisor.analyze(folder / run.log, flags=" ".join(run.flags)).runs
            estimate = (report.memory and report.memory.peak_bytes) or 0
            error = estimate / 2**20 / run.measured.peak_resident_mb - 1
            found.append(Result(run, str(report.jvm.collector), error))
    return found


def row(name: str, group: Sequence[Result]) -> str:
    errors = [each.error for each in group]
    close, low = sum(abs(error) <= CLOSE for error in errors), sum(error < TOO_LOW for error in errors)
    spread = f"{median(errors):+.0%} ({min(errors):+.0%} to {max(errors):+.0%})"
    return f"| {name} | {len(errors)} | {close} ({close / len(errors):.0%}) | {low} | {spread} |"


def table(found: Sequence[Result]) -> str:
    """The applications that are set aside appear only as a total."""
    fitted = [each for each in found if not each.run.set_aside]
    groups = {
        "**Set aside**": [each for each in found if each.run.set_aside],
        "**Calibrated on**": fitted,
        **{
            each.run.application: [r for r in fitted if r.run.application == each.run.application]
            for each in fitted
        },
        **{each.collector: [r for r in fitted if r.collector == each.collector] for each in fitted},
    }
    head = "| Runs of | Runs | Within 20% | Over 10% too low | Median error (range) |\n|---|--:|--:|--:|---|"
    return "\n".join([head, *(row(name, group) for name, group in groups.items() if group)])


if __name__ == "__main__":
    print(table(results(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)))
