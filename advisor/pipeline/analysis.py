"""The Python API, which the command uses too."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import msgspec

from advisor.compare import compare, judge, load_saved, survey
from advisor.deployments import File, deployment_in, launches_in, recognised
from advisor.derive.window import Window, narrow, on_latest_day, read_window
from advisor.engine import Engine, matcher_for
from advisor.facts.catalogue import Budgets
from advisor.facts.setup import Given
from advisor.flags import Options, read_options, read_options_file
from advisor.model import limits
from advisor.model.errors import InputError
from advisor.model.files import read_text
from advisor.model.goal import GOALS, Goal
from advisor.model.report import Report, RunReport
from advisor.model.run import Run
from advisor.model.units import LEAST_MEMORY
from advisor.pipeline.citing import cite
from advisor.pipeline.deployment_checks import check_deployments
from advisor.pipeline.forecasts import read_what_ifs
from advisor.pipeline.run_report import Request, draft_report, finish
from advisor.readers import NoRunsError, read_runs
from advisor.readers.protocol import Progress
from advisor.rulebook import load_config, load_rulebook
from advisor.rulebook.config import FailOn
from advisor.sources import discover
from advisor.sources.folders import files_under
from advisor.sources.parts import parts_of

if TYPE_CHECKING:  # the module brings in `logging`, which a small log need not wait for
    from concurrent.futures import Executor

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]

# Each task takes the rulebook along, compiles it, and goes through its files for the cited lines.
_FEWEST_RUNS_PER_TASK = 8
_MOST_TASKS = 16
_RANGES = {
    "jdk": (6, 99),
    "cpus": (1, 1e6),
    "memory": (LEAST_MEMORY, 2**63),
    "work": (1e-9, 1e18),
    "baseline_work": (1e-9, 1e18),
    "max_pause": (1e-9, 1e9),
    "min_throughput": (0, 1),
}


def analyze(
    logs: Paths = (),
    *,
    flags: str | None = None,
    flags_file: Paths = (),
    jdk: int | None = None,
    cpus: int | None = None,
    memory: int | None = None,
    since: str | None = None,
    until: str | None = None,
    at: str | None = None,
    baseline: Paths = (),
    work: float | None = None,
    baseline_work: float | None = None,
    fail_on: Collection[FailOn] = (),
    goal: Goal | None = None,
    max_pause: float | None = None,
    min_throughput: float | None = None,
    config: StrPath | None = None,
    rules: Paths = (),
    why: Collection[str] = (),
    what_if: str | Sequence[str] = (),
    engine: Engine = "builtin",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """Analyse GC logs, or flags alone. The parameters are the command's options; `memory` is in bytes,
    `max_pause` in seconds and `min_throughput` a share.

    With an `executor`, files are read and runs analysed on it; its workers must see the same files.
    `progress` is called with each further number of bytes read.

    Raises InputError, with a message for the user, on input that cannot be used.
    """
    _check_ranges(locals())
    if not set(fail_on) <= set(get_args(FailOn)):
        raise InputError(f"fail_on must be a list of some of {', '.join(get_args(FailOn))}")
    if goal not in (None, *GOALS):
        raise InputError(f"goal must be one of {', '.join(GOALS)}")
    matcher_for(engine)
    settings = load_config(Path(config)) if config is not None else None
    book = load_rulebook([Path(path) for path in _listed(rules)], settings, goal)
    for rule_id in why:
        book.check_id(rule_id)
    if settings:
        max_pause = settings.max_pause if max_pause is None else max_pause
        min_throughput = settings.min_throughput if min_throughput is None else min_throughput
        fail_on = [*fail_on, *settings.fail_on]
    options, deployments = _flags(flags, flags_file)
    given = Given(options, jdk, cpus, memory)
    request = Request(book, engine, given, Budgets(max_pause, min_throughput, book.goal), work, tuple(why))
    request = request._replace(what_ifs=read_what_ifs([what_if] if isinstance(what_if, str) else what_if))
    window = read_window(since, until, at)

    if names := _listed(logs):
        report = _analyze_logs(names, request, window, executor, progress, deployments)
    elif deployments:
        report = check_deployments(deployments, request, is_one_jvm=bool(deployments[1:] or options))
    elif given.options is not None:
        report = Report(runs=[finish(draft_report(Run(), request))])
    else:
        raise InputError("give a GC log, or --flags to check flags alone")
    report.goal = book.goal
    if book.goal != "latency":
        report.notes.append(f"The advice serves the goal {book.goal}: {GOALS[book.goal]}.")
    report.fleet = survey(report.runs)
    if earlier := _listed(baseline):
        # The flags given are those of the logs under test; the baseline may have run with others.
        request = request._replace(given=given._replace(options=None, jdk=None), work=baseline_work, why=())
        before = _baseline(earlier, request, window, executor)
        report.comparison = compare(before.runs, report.runs)
        report.problems += [f"baseline {problem}" for problem in before.problems]
        report.notes += [f"Baseline: {note}" for note in before.notes]
    if (max_pause or min_throughput) and not any(run.files for run in report.runs):
        max_pause = min_throughput = None
        report.notes.append("The budgets for pauses and throughput need a log, and were not checked.")
    report.gates = judge(
        report, fail_on=list(dict.fromkeys(fail_on)), max_pause=max_pause, min_throughput=min_throughput
    )
    return report


def _check_ranges(arguments: dict[str, object]) -> None:
    for name, (least, most) in _RANGES.items():
        value = arguments[name]
        if value is not None and not (isinstance(value, Real) and not value < least and value <= most):
            raise InputError(f"--{name.replace('_', '-')} must be a number from {least:g} to {most:g}")


def _listed(paths: Paths) -> list[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _flags(flags: str | None, files: Paths) -> tuple[Options | None, list[File]]:
    """The options, and the files that are deployments. A file may be a pipe, so each is read once."""
    parts, deployments = [], []
    for path in map(Path, _listed(files)):
        text = read_text(path, limits.DEPLOYMENT_BYTES)
        if deployment := recognised(str(path), text):
            deployments.append(deployment)
        else:
            parts.append(read_options_file(path, text))
    parts += [read_options(flags)] if flags and flags.strip() else []
    return sum(parts[1:], parts[0]) if parts else None, deployments


def _analyze_logs(
    names: Sequence[StrPath],
    request: Request,
    window: Window | None,
    executor: Executor | None,
    progress: Progress | None = None,
    deployments: Sequence[File] = (),
) -> Report:
    with discover(names) as found:
        files = {source: file for source in found.sources if (file := deployment_in(source))}
        sources = [source for source in found.sources if not (source in files and source.explicit)]
        executor = executor if len(sources) > 1 or any(parts_of(each)[1:] for each in sources) else None
        mapper = executor.map if executor else map
        try:
            runs, problems = read_runs(sources, mapper=mapper, progress=progress)
        except NoRunsError:
            if not files or any(source.explicit for source in sources):
                raise
            checked = check_deployments([*files.values(), *deployments], request, is_one_jvm=False)
            return msgspec.structs.replace(checked, problems=found.problems)
        # One that only lies in a folder of logs may be that of any JVM.
        if deployments := [*(file for source, file in files.items() if source.explicit), *deployments]:
            request = request._replace(launches=launches_in(deployments, is_one_jvm=True))
        named = list(zip(_names(runs), runs, strict=True))
        is_partial = bool(found.problems) or not all(problem.is_told for problem in problems)
        del runs
        if window:
            window = on_latest_day(window, named)
            named = [(name, narrowed) for name, run in named if (narrowed := narrow(run, window, name))]
            if not named:
                raise InputError(f"the log holds nothing {window.words}")
        size = max(_FEWEST_RUNS_PER_TASK, math.ceil(len(named) / _MOST_TASKS)) if executor else len(named)
        batches = [named[start : start + size] for start in range(0, len(named), size)]
        mapper = mapper if len(batches) > 1 else map
        done = mapper(_reports, batches, [request] * len(batches))
        reports = [report for batch in done for report in batch]
    for report in reports:
        report.window = window.words if window else None
        if is_partial:
            report.cannot_tell.append("Part of the input could not be read, and it may belong to this run.")
            report.verdict = "unknown" if report.verdict == "healthy" else report.verdict
    notes = [window.note] if window and window.note else []
    unread = [f"{problem.source.name}: {problem.reason}" for problem in problems]
    return Report(notes=notes, runs=reports, problems=found.problems + unread)


def _reports(named: list[tuple[str, Run]], request: Request) -> list[RunReport]:
    drafts = [draft_report(run, request) for _, run in named]
    cite(drafts)
    for draft, (name, run) in zip(drafts, named, strict=True):
        draft.report.name, draft.report.files = name, run.files
    return [finish(draft) for draft in drafts]


def _names(runs: Sequence[Run]) -> list[str]:
    """Its first file names a run, with the pod or process where a file holds several."""
    names = [run.files[0] + (f" [{run.process}]" if run.process else "") for run in runs]
    totals, seen = Counter(names), Counter[str]()
    for index, name in enumerate(names):
        seen[name] += 1
        names[index] += f" (run {seen[name]} of {totals[name]})" if totals[name] > 1 else ""
    return names


def _baseline(
    names: Sequence[StrPath], request: Request, window: Window | None, executor: Executor | None
) -> Report:
    parts: list[Report] = []
    logs: list[StrPath] = []
    for name in names:
        path = Path(name)
        unread: list[str] = []
        inside = [f for f in files_under(path, unread) if f.suffix == ".json"] if path.is_dir() else [path]
        saved = [report for report in map(load_saved, inside) if report]
        parts += [*saved, Report(runs=[], problems=unread)] if saved else []
        logs += [] if saved else [name]
    for run in (run for part in parts for run in part.runs):
        if run.profile and request.work is not None:
            run.profile = msgspec.structs.replace(run.profile, work=request.work)
    read = _analyze_logs(logs, request, window, executor) if logs else Report(runs=[])
    return Report(
        notes=read.notes,
        runs=[run for part in (*parts, read) for run in part.runs],
        problems=[problem for part in (*parts, read) for problem in part.problems],
    )
