"""`gcadvise LOG...`"""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from advisor.cli.output import check_outputs, deliver
from advisor.cli.signals import Stopped, start_worker
from advisor.model.goal import GOALS
from advisor.model.units import read_cpus, read_memory, read_pause, read_throughput
from advisor.report import FORMAT_OF_SUFFIX, FORMATS

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LONG_READ_BYTES = 50 << 20
_PARALLEL_BYTES = 30 << 20
_PARALLEL_FILES = 16

_EPILOG = """\b
Other commands:
  gcadvise tune -- COMMAND...    Run a job again and again, and keep the better flags
  gcadvise rules [ID]            List the rules, or print one
  gcadvise explain LOG --line N  One event in plain words
  gcadvise post                  Post a comment on a pull or merge request
  gcadvise schema                The JSON Schema of the JSON report

Exit status: 0 report written, 1 a gate failed or could not be evaluated, 2 unusable input."""


def _release(text: str) -> int:
    """Also as `java -version` spells it: `1.8.0_292`, `17.0.2`."""
    if not (spelt := re.fullmatch(r"(?:1\.)?(\d+)(?:[.u_+-].*)?", text)):
        raise ValueError(f"{text!r} is not a JDK release such as 21")
    return int(spelt[1])


@click.command(epilog=_EPILOG, no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("logs", nargs=-1, metavar="LOG...")
@click.option("--flags", metavar="TEXT", help="The JVM's options: bare, or a whole java command line.")
@click.option("--flags-file", multiple=True, metavar="FILE", help="A deployment, jvm.options or jcmd output.")
@click.option("--jdk", type=_release, metavar="N", help="The JDK release, if the log does not say.")
@click.option("--cpus", type=read_cpus, metavar="N", help="The CPUs that the JVM may use, such as 2 or 500m.")
@click.option("--memory", type=read_memory, metavar="SIZE", help="The memory limit, such as 4g.")
@click.option("--format", "form", type=click.Choice(list(FORMATS)), help="For standard output.")
@click.option(
    "-o", "--output", "outputs", multiple=True, metavar="FILE", help=f"Write {' '.join(FORMAT_OF_SUFFIX)}."
)
@click.option("--details", is_flag=True, help="More than the first screen, with every table and cited line.")
@click.option("--since", metavar="TIME", help="An uptime (90s, 2h) or a wall-clock time.")
@click.option("--until", metavar="TIME", help="As --since.")
@click.option("--at", metavar="TIME", help="Only the ten minutes around this time.")
@click.option("--baseline", multiple=True, metavar="PATH", help="Logs or saved JSON reports to compare with.")
@click.option(
    "--baseline-optional", is_flag=True, help="Say so, and do not fail, if there is no baseline yet."
)
@click.option("--work", type=float, metavar="N", help="Requests or other work that each run did.")
@click.option("--baseline-work", type=float, metavar="N", help="The same for the baseline.")
@click.option(
    "--fail-on", multiple=True, type=click.Choice(["critical", "warning", "regression"]), help="A gate."
)
@click.option("--gate", multiple=True, metavar="NAME", help="Only this service decides the gates.")
@click.option(
    "--service", multiple=True, metavar="NAME[=PATTERN]", help="Name the service of all logs, or of some."
)
@click.option("--goal", type=click.Choice(list(GOALS)), help="What the advice serves. Default: latency.")
@click.option(
    "--max-pause", type=read_pause, metavar="200ms", help="A budget: steers the advice and is a gate."
)
@click.option("--min-throughput", type=read_throughput, metavar="98%", help="A budget, as --max-pause.")
@click.option("--what-if", multiple=True, metavar="FLAGS", help="Forecast the same work with these flags.")
@click.option("--config", metavar="FILE", help="Thresholds, ignored rules and budgets.")
@click.option("--rules", multiple=True, metavar="DIR", help="Your own rules.")
@click.option(
    "--why", multiple=True, metavar="RULE", help="Show this rule's conditions with the measured values."
)
@click.option(
    "--engine", type=click.Choice(["builtin", "durable"]), default="builtin", help="What matches the rules."
)
@click.version_option(package_name="gcadvise", prog_name="gcadvise")
def advise(
    logs: Sequence[str], form: str | None, outputs: Sequence[str], details: bool, **options: Any
) -> None:
    """Read GC logs, name the root cause and compute the flags that cure it.

    LOG is a file, a directory, an archive, or - for standard input. It may also be a saved JSON report, a
    crash report, a native memory summary or the output of jstat. With --flags or a deployment and no log,
    check the flags alone.
    """
    from advisor.pipeline.analysis import analyze

    others = [*options["baseline"], *options["flags_file"], *filter(None, [options["config"]])]
    targets = check_outputs(outputs, logs, others)
    sizes = _sizes([*logs, *options["baseline"]])
    with _pool(sizes) as executor, _progress(sizes) as progress:
        report = analyze(logs, executor=executor, progress=progress, **options)
    deliver(report, targets, form, details=details)


def _sizes(names: Sequence[str]) -> list[int]:
    from advisor.sources.folders import files_under

    sizes = []
    for path in map(Path, names):
        with suppress(OSError):  # the analysis meets the same fault, and reports it
            sizes += [file.stat().st_size for file in (files_under(path, []) if path.is_dir() else [path])]
    return sizes


@contextmanager
def _pool(sizes: list[int]) -> Iterator["Executor | None"]:
    """Processes, where there is enough to share out to pay for starting them."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if cpus < 2 or (len(sizes) < _PARALLEL_FILES and sum(sizes) < _PARALLEL_BYTES):
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(cpus, 8), initializer=start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(wait=not isinstance(sys.exception(), Stopped), cancel_futures=True)


@contextmanager
def _progress(sizes: list[int]) -> Iterator[Callable[[int], None] | None]:
    """The bar appears once a read has proved long. A compressed or piped log has no known end."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, FileSizeColumn, Progress

    bar = Progress("Reading", BarColumn(), FileSizeColumn(), console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=sum(sizes) if sum(sizes) > _LONG_READ_BYTES else None)

    def advance(size: int) -> None:
        bar.advance(task, size)
        if bar.tasks[0].completed > _LONG_READ_BYTES / 5:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
