"""Baselines, and saved reports in place of a log."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from advisor.compare.saved import load_saved
from advisor.model.errors import InputError
from advisor.model.report import Report
from advisor.pipeline.roster import Roster
from advisor.pipeline.run_report import Request
from advisor.services.groups import groups_of, label_runs
from advisor.sources import Source
from advisor.sources.folders import files_under

# The options that act while a log is analysed.
_NEED_THE_LOG = (
    "flags",
    "flags_file",
    "jdk",
    "cpus",
    "memory",
    "since",
    "until",
    "at",
    "goal",
    "rules",
    "why",
    "what_if",
)


def read_baselines(
    names: Sequence[str], read_logs: Callable[[list[str]], Report], work: float | None, *, is_optional: bool
) -> list[Report]:
    """Each saved report, the oldest first, and then one for all the logs."""
    from advisor.compare.history import oldest_first

    saved: list[tuple[str, Report]] = []
    logs = []
    for name in names:
        path = Path(name)
        unread: list[str] = []
        files = list(files_under(path, unread)) if path.is_dir() else [path]
        if (
            is_optional
            and name != "-"
            and not unread
            and not (path.exists() and any(map(_is_content, files)))
        ):
            continue
        files = [file for file in files if file == path or file.name.endswith((".json", ".json.gz"))]
        if own := [(str(file), report) for file in files if (report := load_saved(file))]:
            own[-1][1].problems += unread
            saved += own
        else:
            logs.append(name)
    for _, report in saved:
        report.notes = []  # they were told when it was written
        _state_work(report, work)
    return [*oldest_first(saved), *([read_logs(logs)] if logs else [])]


def compare_with(
    baselines: Sequence[Report], report: Report, roster: Roster, gated: Sequence[str], *, is_optional: bool
) -> None:
    from advisor.compare.by_service import compare_services

    report.comparison = comparison = compare_services(
        [each.runs for each in baselines],
        report.runs,
        patterns=roster.patterns,
        gated=gated,
        is_optional=is_optional,
    )
    # What an old report of a history could not read has no bearing on the latest.
    has_history = comparison.changes and all(
        each.history for part in comparison.parts for each in part.changes
    )
    for baseline in baselines[-1:] if has_history else baselines:
        report.problems += [f"baseline {problem}" for problem in baseline.problems]
        report.notes += [f"Baseline: {note}" for note in baseline.notes]


def reopen(names: Sequence[str], arguments: Mapping[str, object]) -> Report | None:
    """The saved report that stands in place of the logs, if one does."""
    saved = {name: report for name in names if (report := load_saved(Path(name)))}
    if not saved:
        return None
    name, report = next(iter(saved.items()))
    if names[1:]:
        raise InputError(f"{name} is a saved report; give it alone, and others as --baseline")
    if option := next((each for each in _NEED_THE_LOG if arguments[each]), None):
        raise InputError(f"--{option.replace('_', '-')} needs the log, and {name} is a saved report")
    return report


def refuse_piped(sources: Sequence[Source]) -> None:
    """A pipe is read only once, and by then as a log. The lines that a report quotes would pass for one."""
    for source in sources:
        if source.explicit and not Path(source.name).is_file() and load_saved(source.pin.path):
            raise InputError(f"{source.name} is a saved report; give it as a file")


def restate(report: Report, roster: Roster, request: Request) -> None:
    """Services, work and budgets can be told afterwards, since the figures do not depend on them."""
    label_runs(report.runs, roster.patterns)
    _state_work(report, request.work)
    groups = groups_of(report.runs, roster.patterns)
    requests = roster.requests([group.service for group in groups], request)
    for service, runs in groups:
        for run in runs:
            run.budgets = requests[service.name].budget_report


def _is_content(file: Path) -> bool:
    """A folder that waits for its first report may hold a `.gitkeep`."""
    return not file.name.startswith(".git")


def _state_work(report: Report, work: float | None) -> None:
    for run in report.runs:
        if run.profile and work is not None:
            run.profile.work = work
