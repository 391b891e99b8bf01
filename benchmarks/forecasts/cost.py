"""What forecasts add to the run time on big logs: `python -m benchmarks.forecasts.cost FOLDER`."""

import os
import statistics
import sys
from pathlib import Path

import click

from benchmarks.applications.tables import table
from benchmarks.timing import Timing, time_once

# The command has no option to leave forecasts out, so the model is made to decline.
_COMMAND = """
import sys
from advisor.facts.sizing import SizingFacts
from advisor.cli import run
if sys.argv.pop(1) == "without":
    SizingFacts._fitted = "It is left out."
run()
"""
# What the command sets before it imports NumPy.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "NUMPY_MADVISE_HUGEPAGE": "0"}


def _timed(log: Path, arm: str) -> Timing:
    if not (timing := time_once([sys.executable, "-c", _COMMAND, arm, str(log), "--format", "json"])):
        raise click.ClickException(f"gcadvise failed on {log}")
    return timing


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=15, help="Of each command, in turns.")
def main(folder: Path, runs: int) -> None:
    """Print a Markdown table of the median, over the pairs of runs, of what the run with forecasts takes more."""
    os.environ.update(_ENVIRONMENT)
    rows = []
    for log in sorted(folder.glob("*.log")):
        pairs = [(_timed(log, "with"), _timed(log, "without")) for _ in range(runs)]
        cpu = statistics.median(one.cpu / other.cpu - 1 for one, other in pairs)
        wall = statistics.median(one.wall / other.wall - 1 for one, other in pairs)
        rows.append([log.stem, f"{cpu:.1%}", f"{wall:.1%}"])
    click.echo(table(["Log", "CPU time", "Wall time"], rows))


if __name__ == "__main__":
    main()
