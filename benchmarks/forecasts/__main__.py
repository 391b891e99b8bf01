"""python -m benchmarks.forecasts"""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import click
import numpy as np

from advisor.derive.statistics import quantile
from benchmarks.applications.__main__ import RESULTS_HEADING, ROOT, folder_option
from benchmarks.applications.tables import table
from benchmarks.forecasts.changes import accuracy_of, changes_in
from benchmarks.forecasts.families import families_in
from benchmarks.forecasts.score import FIGURES, Accuracy, Score

PAGE = ROOT / "docs" / "evidence" / "forecasts.md"

Group = tuple[str, bool]  # its title, and whether it is set aside


def _at(values: Sequence[float], share: float) -> float:
    return quantile(np.array(values, float), share)


def _errors(values: Sequence[float]) -> str:
    return f"{_at(values, 0.5):.1%}, {_at(values, 0.9):.0%}" if values else "no data"


def _tally(answers: Sequence[object]) -> str:
    number = sum(map(bool, answers))
    return f"{number} of {len(answers)} ({number / len(answers):.0%})" if answers else "no data"


def _cells(score: Score) -> Iterator[tuple[str, str, str]]:
    """Each measure, its target and its result."""
    accuracy = score.accuracy
    yield "Pairs of runs", "", str(len(accuracy.errors["pause_count"]))
    targets = {
        "pause_count": ("Pause count", "7%, 33%"),
        "pause_total_ms": ("Time in pauses", "15% at the median"),
    }
    for name, (label, target) in targets.items():
        yield f"{label}: error at the median and the 90th percentile", target, _errors(accuracy.errors[name])
        yield "The same for a guess that is inverse to the heap", "", _errors(accuracy.naive_errors[name])
        yield "The same between repeats of one setting", "", _errors(score.noise[name])
        yield f"{label}: ranges that hold the truth", "75%", _tally(accuracy.held[name])
        yield f"{label}: `high` ÷ `low` at the median", "1.6", f"{_at(accuracy.widths[name], 0.5):.2f}"
    yield "Stalls and pacing: error at the median and the 90th percentile", "", _errors(score.stalls.errors)
    yield "Stalls and pacing: ranges that hold the truth", "", _tally(score.stalls.held)
    yield "`fits` is true of a size that died", "Never", _tally(score.fits_of_dead)
    yield "`fits` is true of a size that finished", "", _tally(score.fits_of_finished)
    yield (
        "`fits` is false of a size that finished",
        "",
        _tally([fits is False for fits in score.fits_of_finished]),
    )
    is_near = [0.7 <= ratio <= 1.75 for ratio in score.enough_ratios]
    yield "Logs whose enough heap is 0.7 to 1.75 times what was enough", "75%", _tally(is_near)
    is_steady = [spread <= 2 for spread in score.enough_spreads]
    yield "Families whose logs agree on it within a factor of 2", "All", _tally(is_steady)


def _heap_table(folder: Path, groups: Sequence[Group]) -> str:
    columns = {}
    recordings = [
        (name, path) for name, path in (("quiet", folder / "quiet"), ("as run", folder)) if path.is_dir()
    ]
    for (title, is_aside), (name, path) in product(groups, recordings):
        if families := [family for family in families_in(path) if family.set_aside == is_aside]:
            score = Score()
            for family in families:
                score.add(family, path)
            columns[f"{title}, {name}"] = [*_cells(score)]
    rows = [[*cells[0][:2], *(cell[2] for cell in cells)] for cells in zip(*columns.values(), strict=True)]
    return table(["Measure", "Target", *columns], rows)


def _change_row(label: str, accuracy: Accuracy) -> list[str]:
    cells = [label, str(len(accuracy.errors["pause_count"]))]
    for name in FIGURES:
        errors = f"{_at(accuracy.errors[name], 0.5):.0%} ({_at(accuracy.naive_errors[name], 0.5):.0%})"
        cells += [errors, f"{np.mean(accuracy.held[name]):.0%}, {_at(accuracy.widths[name], 0.5):.1f}"]
    return cells


def _change_table(folder: Path, groups: Sequence[Group]) -> str:
    """Of the applications that are set aside, only the total."""
    rows = []
    for title, is_aside in groups:
        changes = [change for change in changes_in(folder) if change.before.set_aside == is_aside]
        subjects = [] if is_aside else sorted({change.subject for change in changes})
        parts = {title: changes} | {
            f"… {subject}": [change for change in changes if change.subject == subject]
            for subject in subjects
        }
        rows += [_change_row(label, accuracy_of(part, folder)) for label, part in parts.items() if part]
    head = ["Changes", "Pairs", "Count: error", "Count: ranges", "Time: error", "Time: ranges"]
    return table(head, rows)


@click.command()
@folder_option
@click.option("--tuning-only", is_flag=True, help="Leave out the applications that are set aside.")
@click.option("--publish", is_flag=True, help="Rewrite the results in docs/evidence/forecasts.md.")
def main(folder: Path, tuning_only: bool, publish: bool) -> None:
    """Score the forecasts on the recorded runs of real applications. It starts no JVM."""
    groups = (("Set aside", True), ("Tuned on", False))[tuning_only:]
    results = f"### Another heap\n\n{_heap_table(folder, groups)}\n"
    if (folder / "flags").is_dir():
        results += f"\n### Other flags in the same heap\n\n{_change_table(folder / 'flags', groups)}\n"
    click.echo(results)
    if publish:
        prose = PAGE.read_text(encoding="utf-8").partition(RESULTS_HEADING)[0]
        PAGE.write_text(prose + RESULTS_HEADING + results, encoding="utf-8")


if __name__ == "__main__":
    main()
