"""`gcadvise tune -- COMMAND...`"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from advisor.cli.advise import advise
from advisor.cli.output import check_outputs, deliver
from advisor.model.units import Unit, read_as

_SHARED = (
    "goal",
    "memory",
    "max_pause",
    "min_throughput",
    "fail_on",
    "form",
    "outputs",
    "details",
    "jdk",
    "config",
    "rules",
)


def _duration(text: str) -> float:
    return read_as(text, Unit.DURATION)


@click.command(
    params=[param for param in advise.params if param.name in _SHARED],
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"], "allow_interspersed_args": False},
)
@click.argument("command", nargs=-1, metavar="-- COMMAND...")
@click.option("--flags", metavar="TEXT", help="The JVM options that {flags} starts from.")
@click.option(
    "--rounds", type=click.IntRange(1), metavar="N", help="The most sets of flags to run. Default: 5."
)
@click.option(
    "--repeats", type=click.IntRange(1), metavar="N", help="Runs of each in a close call. Default: 2."
)
@click.option(
    "--timeout", type=_duration, metavar="10min", help="For each run. Default: five times the first."
)
@click.option("--time-limit", type=_duration, metavar="2h", help="For all runs together. Default: 2h.")
@click.option("--keep-logs", metavar="DIR", help="Keep the GC logs of each run here.")
def tune(
    command: Sequence[str], form: str | None, outputs: Sequence[str], details: bool, **options: Any
) -> None:
    """Run a job or a load test several times, and keep the JVM flags that prove better.

    If COMMAND is java, its own options are rewritten. In any other, {flags} stands for the options.
    """
    from advisor.report.escaping import printable
    from advisor.tune import CommandError, tune

    targets = check_outputs(outputs, [], [*filter(None, [options["config"]])])
    given = {name: value for name, value in options.items() if value is not None}
    say = partial(click.echo, err=True)
    try:
        report = tune(command, progress=say, **given)
    except CommandError as error:
        for line in error.last_words.splitlines():
            say(f"  | {printable(line.expandtabs())}")
        raise
    deliver(report, targets, form, details=details)
