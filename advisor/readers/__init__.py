"""Inputs to runs."""

from collections import Counter
from collections.abc import Sequence

from advisor.model.errors import InputError
from advisor.model.events import Mark, cause
from advisor.model.run import Run
from advisor.model.words import counted, first_few
from advisor.readers.flight import FlightRecorder
from advisor.readers.gclog import GcLog
from advisor.readers.partial import Partial
from advisor.readers.protocol import Mapper, Problem, Progress, Reader
from advisor.sources import Source

# A source goes to the first that recognises it. The GC log takes any, so it stays last.
READERS: list[Reader] = [FlightRecorder(), Partial(), GcLog()]


class NoRunsError(InputError):
    """None of the sources holds anything that a reader can use."""


def reader_of(run: Run) -> Reader:
    """Flags alone have no reader, and are advised to write a GC log."""
    return next((reader for reader in READERS if reader.name == run.reader), READERS[-1])


def read_runs(
    sources: Sequence[Source], *, mapper: Mapper = map, progress: Progress | None = None
) -> tuple[list[Run], list[Problem]]:
    if not sources:
        raise NoRunsError("there is no log")
    claimed: dict[Reader, list[Source]] = {}
    for source in sources:
        claimed.setdefault(next(each for each in READERS if each.recognises(source)), []).append(source)
    results = [reader.read(own, mapper, progress) for reader, own in claimed.items()]
    runs = [run for own, _ in results for run in own]
    problems = [problem for _, own in results for problem in own]
    if printing := [run for run in runs if run.reader == GcLog.name and _may_hold_histograms(run)]:
        from advisor.readers.partial.histograms import add_logged

        add_logged(printing)
    if len({run.reader == FlightRecorder.name for run in runs}) > 1:
        from advisor.readers.flight.joining import with_recordings

        runs = with_recordings(runs)
    if problems or not all(run.pauses and not run.is_partial for run in runs):
        from advisor.readers.partial.joining import with_partial_runs

        runs, problems = with_partial_runs(runs, problems, claimed.get(READERS[-1], []))
    if not runs:
        first, rest = problems[0], len(sources) - 1
        others = f" The {counted(rest, 'other file')} had no GC records either." if rest else ""
        raise NoRunsError(f"{first.source.name}: {first.reason}.{others} {first.advice}".strip())
    lives = Counter((run.files[0], run.process) for run in runs)
    for run in runs:
        run.lives = lives[run.files[0], run.process]
    # A folder may hold anything.
    if unrelated := [each.source.name for each in problems if each.is_unrelated]:
        runs[0].notes.append(f"Left out, for having no GC records: {first_few(unrelated, most=5)}.")
    return runs, [problem for problem in problems if not problem.is_unrelated]


def _may_hold_histograms(run: Run) -> bool:
    """The JVM writes one around a Full GC if a flag says so, and on a signal after a collection of its own."""
    pauses = run.pauses
    return bool(
        (pauses.marked(Mark.DUMPS_HEAP) | (pauses.cause == cause("Heap Inspection Initiated GC"))).any()
    )
