"""python -m benchmarks.applications install|calibrate|command|record|score|diagnose"""

import shlex
import sys
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from benchmarks.applications import catalog, diagnoses, install, plan, record, score, tables
from benchmarks.applications.calibrate import least_heap
from benchmarks.applications.catalog import Application, BenchmarkError
from benchmarks.applications.measure import measure
from benchmarks.applications.store import Store

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "evidence" / "applications.md"
DETAILS_PAGE = Path(__file__).with_name("results.md")
JUDGING_PAGE = ROOT / "docs" / "evidence" / "diagnoses.md"
RESULTS_HEADING = "## Results\n\n"
APPLICATIONS = {application.name: application for application in catalog.applications()}

only_option = click.option(
    "--only",
    "applications",
    multiple=True,
    type=click.Choice(list(APPLICATIONS)),
    callback=lambda _context, _option, names: [APPLICATIONS[name] for name in names or APPLICATIONS],
    help="Only this application. May be repeated.",
)
folder_option = click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=ROOT / "corpus" / "applications",
    help="Where the runs are kept.",
)
matrix_option = click.option(
    "--matrix",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=catalog.MATRIX,
    help="A file to use in place of matrix.yaml.",
)


@click.group()
def main() -> None:
    """Score gcadvise's advice on real applications."""


@main.command("install")
@only_option
def install_command(applications: list[Application]) -> None:
    """Unpack the applications and compile their drivers."""
    for application in applications:
        install.install(application)
        click.echo(f"{application.name} is installed")


@main.command("command", context_settings={"ignore_unknown_options": True})
@click.argument("name", type=click.Choice(list(APPLICATIONS)))
@click.argument("flags", nargs=-1, type=click.UNPROCESSED)
def command_command(name: str, flags: tuple[str, ...]) -> None:
    """Print the java command that runs an application with these flags."""
    click.echo(shlex.join(install.command(APPLICATIONS[name], flags)))


@main.command("calibrate")
@only_option
@click.option("--patience", default=1.0, help="Multiplies the time limits, for a busy machine.")
def calibrate_command(applications: list[Application], patience: float) -> None:
    """Find each minimum heap under G1 by bisection, for applications.yaml."""
    for application in applications:
        # A server's live data follows from its requests, not from their pace.
        arguments = {name: 0 if name == "seconds" else n for name, n in application.arguments.items()}
        unpaced = replace(
            application, arguments=arguments, limit_seconds=application.limit_seconds * patience
        )
        click.echo(
            f"{application.name}: minimum_mb: {least_heap(application.minimum_mb, partial(_fits, unpaced))}"
        )


def _fits(application: Application, heap_mb: int) -> bool:
    flags = plan.fixed_heap(heap_mb, "-XX:+UseG1GC")
    run, _ = measure(application, flags)
    click.echo(record.describe(application, flags, run))
    return run.finished


@main.command("record")
@only_option
@folder_option
@matrix_option
@click.option("--part", "parts", multiple=True, type=click.Choice(plan.PARTS), default=plan.PARTS)
@click.option("--no-servers", is_flag=True, help="Leave out the applications whose runs are paced.")
@click.option("--dry-run", is_flag=True, help="Only say how many runs are missing.")
def record_command(
    applications: list[Application],
    folder: Path,
    matrix: Path,
    parts: tuple[str, ...],
    no_servers: bool,
    dry_run: bool,
) -> None:
    """Make the runs that are not recorded yet."""
    applications = [each for each in applications if not (no_servers and each.is_server)]
    settings, store = catalog.matrix(matrix), Store(folder)
    # The search starts from the best run of the family.
    parts = (*parts, "family") if "search" in parts else parts
    record.announce(applications, settings, parts, store)
    if not dry_run:
        for application in applications:
            record.record(application, settings, parts, store)
    click.echo(f"The logs take {sum(log.stat().st_size for log in folder.glob('*/*.xz')) / 2**20:.1f} MB")


@main.command("score")
@only_option
@folder_option
@matrix_option
@click.option("--family", is_flag=True, help="Start from each run of the family too.")
@click.option("--publish", is_flag=True, help="Rewrite the results in docs/evidence/applications.md.")
def score_command(
    applications: list[Application], folder: Path, matrix: Path, family: bool, publish: bool
) -> None:
    """Run today's advice on each recorded starting case, and class it."""
    settings, store = catalog.matrix(matrix), Store(folder)
    scores = [
        found for each in applications if (found := score.score(each, settings, store, with_family=family))
    ]
    if not scores:
        raise BenchmarkError("no application has its teams and its family recorded: run the `record` command")
    results = tables.markdown(scores, list(APPLICATIONS))
    details = tables.details(scores)
    click.echo(f"{details}\n{results}")
    if publish:
        _publish(PAGE, results)
        DETAILS_PAGE.write_text(details, encoding="utf-8")


@main.command("diagnose")
@only_option
@folder_option
@matrix_option
@click.option("--publish", is_flag=True, help="Rewrite the results in docs/evidence/diagnoses.md.")
def diagnose_command(applications: list[Application], folder: Path, matrix: Path, publish: bool) -> None:
    """Hold the verdict, the first cause and the live set of each recorded run against the truth."""
    settings, store = catalog.matrix(matrix), Store(folder)
    found = [
        each for application in applications for each in diagnoses.diagnose(application, settings, store)
    ]
    results = diagnoses.markdown(found) + "\n"
    click.echo("\n".join([*diagnoses.misses(found), results]))
    if publish:
        _publish(JUDGING_PAGE, results)


def _publish(page: Path, results: str) -> None:
    prose = page.read_text(encoding="utf-8").partition(RESULTS_HEADING)[0]
    page.write_text(prose + RESULTS_HEADING + results, encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"Error: {error}")
