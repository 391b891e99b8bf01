"""The Python API, which the command uses too."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import msgspec

from advisor.compare.fleet import survey
from advisor.deployments import File, deployment_in, launches_in
from advisor.derive.window import Window, narrow_all, read_window
from advisor.engine import Engine, matcher_for
from advisor.facts.catalogue import Budgets
from advisor.facts.setup import Given
from advisor.model.errors import InputError
from advisor.model.goal import GOALS, Goal
from advisor.model.report import Report, RunReport
from advisor.model.run import Run
from advisor.model.units import LEAST_MEMORY
from advisor.pipeline.citing import cite
from advisor.pipeline.deployment_checks import check_deployments
from advisor.pipeline.forecasts import read_what_ifs
from advisor.pipeline.gating import apply_gates
from advisor.pipeline.given_flags import read_flags
from advisor.pipeline.roster import Roster, read_roster
from advisor.pipeline.run_report import Request, draft_report, finish
from advisor.pipeline.stored import compare_with, read_baselines, refuse_piped, reopen, restate
from advisor.readers import NoRunsError, read_runs
from advisor.readers.protocol import Progress
from advisor.rulebook import load_config, load_rulebook
from advisor.rulebook.config import FailOn
from advisor.services.groups import label_runs
from advisor.services.names import services_at
from advisor.services.places import place_of
from advisor.sources import discover
from advisor.sources.parts import parts_of

if TYPE_CHECKING:  # the module brings in `logging`, which a small log need not wait for
    from concurrent.futures import Executor

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]

# Each task takes the rulebook along, compiles it, and goes through its files for the cited lines.
_FEWEST_RUNS_PER_TASK = 8
_MOST_TASKS = 16
_RUNS_AT_ONCE = 100  # in this process, which holds their facts until they are cited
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
    baseline_optional: bool = False,
    work: float | None = None,
    baseline_work: float | None = None,
    fail_on: Collection[FailOn] = (),
    gate: str | Sequence[str] = (),
    service: str | Sequence[str] = (),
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
    """Analyse GC logs or flags alone, or reopen a saved report. The parameters are the command's options;
    `memory` is in bytes, `max_pause` in seconds and `min_throughput` a share.

    With an `executor`, files are read and runs analysed on it; its workers must see the same files.
    `progress` is called with each further number of bytes read.

    Raises InputError, with a message for the user, on input that cannot be used.
    """
    arguments = dict(locals())
    _check_ranges(arguments)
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
        gate = gate or settings.gate
    roster = read_roster(settings.services if settings else {}, _listed(service), _listed(gate))
    options, deployments = read_flags(flags, map(Path, _listed(flags_file)))
    given = Given(options, jdk, cpus, memory)
    request = Request(book, engine, given, Budgets(max_pause, min_throughput, book.goal), work, tuple(why))
    request = request._replace(what_ifs=read_what_ifs(_listed(what_if)))
    window = read_window(since, until, at)

    names = _listed(logs)
    if saved := reopen(names, arguments):
        report = saved
        if not any((baseline, work, fail_on, gate, service, max_pause, min_throughput, config)):
            label_runs(report.runs)
            report.fleet = survey(report.runs)
            return report
        restate(report, roster, request)
    elif names:
        report = _analyze_logs(names, request, roster, window, executor, progress, deployments)
    elif deployments:
        report = check_deployments(deployments, request, is_one_jvm=bool(deployments[1:] or options))
    elif given.options is not None:
        report = Report(runs=[finish(draft_report(Run(), request))])
    else:
        raise InputError("give a GC log, or --flags to check flags alone")
    if book.goal != "latency" and not saved:
        report.goal = book.goal
        report.notes.append(f"The advice serves the goal {book.goal}: {GOALS[book.goal]}.")
    report.fleet = survey(report.runs)
    if (earlier := _listed(baseline)) or (baseline_optional and "regression" in fail_on):
        # The flags given are those of the logs under test; the baseline may have run with others.
        request = request._replace(given=given._replace(options=None, jdk=None), work=baseline_work, why=())
        read_logs = partial(
            _analyze_logs, request=request, roster=roster.for_baseline(), window=window, executor=executor
        )
        before = read_baselines(earlier, read_logs, baseline_work, is_optional=baseline_optional)
        compare_with(before, report, roster, _listed(gate), is_optional=baseline_optional)
    elif report.comparison and (work or gate or service):
        raise InputError(
            f"{names[0]} holds a comparison that these options would change; give its --baseline again"
        )
    apply_gates(report, fail_on, _listed(gate), roster)
    return report


def _check_ranges(arguments: dict[str, object]) -> None:
    for name, (least, most) in _RANGES.items():
        value = arguments[name]
        if value is not None and not (isinstance(value, Real) and not value < least and value <= most):
            raise InputError(f"--{name.replace('_', '-')} must be a number from {least:g} to {most:g}")


def _listed(paths: Paths) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _analyze_logs(
    names: Sequence[StrPath],
    request: Request,
    roster: Roster,
    window: Window | None,
    executor: Executor | None,
    progress: Progress | None = None,
    deployments: Sequence[File] = (),
) -> Report:
    with discover(names) as found:
        refuse_piped(found.sources)
        files = {source: file for source in found.sources if (file := deployment_in(source))}
        sources = [source for source in found.sources if not (source in files and source.explicit)]
        executor = executor if len(sources) > 1 or any(parts_of(each)[1:] for each in sources) else None
        mapper = executor.map if executor else map
        try:
            runs, problems = read_runs(sources, mapper=mapper, progress=progress)
        except NoRunsError:
            if not files or any(source.explicit for source in sources):
                raise
            is_one_jvm = bool(deployments) and all(source.explicit for source in files)
            checked = check_deployments([*files.values(), *deployments], request, is_one_jvm=is_one_jvm)
            return msgspec.structs.replace(checked, problems=found.problems)
        if deployments := [*(file for source, file in files.items() if source.explicit), *deployments]:
            request = request._replace(launches=launches_in(deployments, is_one_jvm=True))
        named = list(zip(_names(runs), runs, strict=True))
        services = services_at([place_of(name, run.files[0]) for name, run in named], roster.patterns)
        service_of = {name: service.name for (name, _), service in zip(named, services, strict=True)}
        # A deployment that only lies among the logs may be that of any JVM, unless it names a service.
        requests = roster.requests(
            services, request, [file for source, file in files.items() if not source.explicit]
        )
        is_partial = bool(found.problems) or not all(problem.is_told for problem in problems)
        del runs
        if window:
            window, named = narrow_all(window, named)
        size = max(_FEWEST_RUNS_PER_TASK if executor else _RUNS_AT_ONCE, math.ceil(len(named) / _MOST_TASKS))
        tasks = [(name, run, requests[service_of[name]]) for name, run in named]
        batches = [tasks[start : start + size] for start in range(0, len(tasks), size)]
        mapper = mapper if len(batches) > 1 else map
        reports = [report for batch in mapper(_reports, batches) for report in batch]
    for report in reports:
        report.service = service_of[report.name]
        report.window = window.words if window else None
        if is_partial:
            report.cannot_tell.append("Part of the input could not be read, and it may belong to this run.")
            report.verdict = "unknown" if report.verdict == "healthy" else report.verdict
    label_runs(reports, roster.patterns)
    notes = [window.note] if window and window.note else []
    unread = [f"{problem.source.name}: {problem.reason}" for problem in problems]
    return Report(notes=notes, runs=reports, problems=found.problems + unread)


def _reports(tasks: list[tuple[str, Run, Request]]) -> list[RunReport]:
    drafts = [draft_report(run, request) for _, run, request in tasks]
    cite(drafts)
    for draft, (name, run, _) in zip(drafts, tasks, strict=True):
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
