"""`gcadvise explain`: one event of a log in plain words."""

import shutil
from pathlib import Path

import click

from advisor.model.errors import InputError

_NARROWEST, _WIDEST = 60, 100


@click.command()
@click.argument("log")
@click.option("--line", required=True, type=click.IntRange(min=1), metavar="N", help="Any line of the event.")
@click.option("--config", metavar="FILE", help="Judge by the thresholds in this file.")
def explain(log: str, line: int, config: str | None) -> None:
    """Explain line N of LOG, and the event that it is part of, in plain words."""
    from advisor.explain.explanation import explain_line
    from advisor.readers import read_runs
    from advisor.report.templating import template_named
    from advisor.report.times import Times
    from advisor.rulebook import load_config, load_rulebook
    from advisor.sources import discover

    thresholds = load_rulebook([], load_config(Path(config))).thresholds if config else None
    with discover([log]) as found:
        if len(found.sources) > 1:
            raise InputError(f"{log} holds {len(found.sources)} files; name the one that has line {line}")
        runs, _ = read_runs(found.sources)
        if all(run.is_partial for run in runs):
            raise InputError(f"{log} is no GC log, so no line of it can be explained; run gcadvise {log}")
        runs = [run for run in runs if not run.is_partial]
        explanation = explain_line(found.sources[0], runs, line, thresholds)
    width = min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, _NARROWEST), _WIDEST)
    template = template_named("explain.txt.j2")
    click.echo(
        template.render(explanation._asdict(), times=Times(explanation.run.clock), width=width), nl=False
    )
