"""python -m benchmarks.closed_loop FOLDER [--seed N]... [--load FACTOR] [--only TEXT]... [--publish]"""

from pathlib import Path

import click

from benchmarks.closed_loop import results, tables, tomcat
from benchmarks.closed_loop.cases import Case, draw_cases
from benchmarks.closed_loop.loop import close_loop
from corpus import jdks

PAGE = Path(__file__).parents[2] / "docs" / "evidence" / "closed-loop.md"
CASES_PAGE = Path(__file__).with_name("results.md")
RESULTS_HEADING = "## Results\n\n"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", "seeds", multiple=True, default=[1], help="Draws the cases. May be repeated.")
@click.option("--load", default=1.0, help="Multiplies each case's work, for a fast machine.")
@click.option("--only", multiple=True, metavar="TEXT", help="Only the cases whose name contains this.")
@click.option(
    "--publish", is_flag=True, help="Rewrite results.json, results.md and docs/evidence/closed-loop.md."
)
def main(folder: Path, seeds: tuple[int, ...], load: float, only: tuple[str, ...], publish: bool) -> None:
    """Run each case, then run it again with gcadvise's flags. Runs that FOLDER holds are not repeated."""
    cases = [case for seed in seeds for case in draw_cases(seed, load)]
    chosen = [case for case in cases if _can_run(case) and any(text in case.name for text in only or [""])]
    if not chosen or (publish and len(chosen) < len(cases)):
        raise click.UsageError(f"only {len(chosen)} of {len(cases)} cases would run: see {PAGE.name}")
    found = []
    for case in chosen:
        found.append(close_loop(case, folder.resolve()))
        click.echo(" | ".join(tables.cells(found[-1])))
    click.echo(f"\n{tables.headline(found)}")
    if publish:
        results.publish(found)
        prose = PAGE.read_text(encoding="utf-8").partition(RESULTS_HEADING)[0]
        PAGE.write_text(prose + RESULTS_HEADING + tables.headline(found) + "\n", encoding="utf-8")
        CASES_PAGE.write_text(tables.cases(found), encoding="utf-8")


def _can_run(case: Case) -> bool:
    return bool(jdks.java(case.jdk) and (case.family.program != "tomcat" or tomcat.home()))


if __name__ == "__main__":
    main()
