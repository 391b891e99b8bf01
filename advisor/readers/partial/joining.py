"""Which of these files are about one JVM, and about the JVM of which GC log."""

import os
import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cmp_to_key
from pathlib import PurePath
from typing import Any, TypeVar

import numpy as np

from advisor.model.collectors import TRAITS
from advisor.model.events import Events, Kind
from advisor.model.jdk import JdkRange
from advisor.model.run import Run
from advisor.model.units import read_quantity
from advisor.readers.partial import monitors
from advisor.readers.partial.sheet import read_each
from advisor.readers.protocol import Problem
from advisor.sources import Source

E = TypeVar("E", bound=Events)

_LATER_NAME = re.compile(r"(?i)after|(?<![a-z])(second|later|last|end|new|now)(?![a-z])")
_ANY_ZONE = timedelta(hours=15)
_SLACK = 2.0  # seconds by which the clocks of two files may differ
_APART = "Nothing shows that this file is about the same JVM as a GC log beside it, so it was judged alone."


def with_partial_runs(
    runs: list[Run], problems: list[Problem], logs: Sequence[Source]
) -> tuple[list[Run], list[Problem]]:
    """A monitor's lines may follow any amount of other output, so they are looked for where no GC log was found."""
    with_collections = {file for run in runs if has_collections(run) for file in run.files}
    found, faults = read_each(
        (source, monitors.read) for source in logs if source.name not in with_collections
    )
    read = {run.files[0] for run in found}
    # The reader of GC logs takes a monitor's lines for its own, and cannot read them.
    runs = [run for run in runs if run.events or not read.issuperset(run.files)]
    too_long = [fault for fault in faults if not fault.reason.startswith("cannot be read")]
    settled = read | {fault.source.name for fault in too_long}
    problems = [problem for problem in problems if problem.source.name not in settled] + too_long
    partials = [run for run in runs if run.is_partial] + found
    return _joined([run for run in runs if not run.is_partial], partials), problems


def _joined(logs: list[Run], partials: list[Run]) -> list[Run]:
    """A file joins a log if no other log fits it, and no file of another process fits that log."""
    partials = _in_order(partials)
    fitting = {run: _nearest(run, [log for log in logs if _fits(log, run)]) for run in partials}
    alone: list[Run] = []
    for run, found in fitting.items():
        rivals = {other.snapshot.pid for other in partials if fitting[other] == found} - {None}
        is_named = len(found) == 1 and re.search(rf"(?<!\d){run.snapshot.pid}(?!\d)", found[0].files[0])
        if len(found) == 1 and (len(rivals) < 2 or is_named or run.snapshot.pid is None):
            _add(found[0], run)
            continue
        fellows = _nearest(run, [other for other in alone if _is_fellow(other, run)])
        fellows = [each for each in fellows if each.snapshot.pid == run.snapshot.pid] or fellows
        if len(fellows) == 1:
            _add(fellows[0], run)
        else:
            run.notes += [_APART] if any(map(has_collections, logs)) else []
            alone.append(run)
    return [*logs, *alone]


def has_collections(run: Run) -> bool:
    """Or a header, as in the log of a JVM that has not collected yet."""
    return any((run.pauses, run.cycles, run.concurrent, run.begun, run.usage, run.header))


def _in_order(runs: list[Run]) -> list[Run]:
    """Summaries and histograms state no time. Their names tell, or when they were saved, or which has loaded more
    classes.
    """

    def moment(run: Run) -> tuple[float, int]:
        seen = run.snapshot
        return (seen.summaries or seen.histograms)[-1].saved, seen.summaries[
            -1
        ].classes if seen.summaries else 0

    def by_age(first: Run, second: Run) -> int:
        (saved, classes), (other_saved, other_classes) = moment(first), moment(second)
        by_time = _sign(saved, other_saved)
        is_clear = abs(saved - other_saved) > _SLACK
        return (
            _by_name(first.files[0], second.files[0])
            or by_time * is_clear
            or _sign(classes, other_classes)
            or by_time
        )

    untimed = [run for run in runs if run.snapshot.summaries or run.snapshot.histograms]
    others = sorted((run for run in runs if run not in untimed), key=lambda run: -len(run.pauses))
    return others + sorted(untimed, key=cmp_to_key(by_age))


def _by_name(first: str, second: str) -> int:
    """As nmt-1 before nmt-2, and nmt-before before nmt-after."""
    shared = len(os.path.commonprefix([first, second]).rstrip("0123456789"))  # noqa: RUF071
    one, other = (re.match(r"\d+", name[shared:]) for name in (first, second))
    if one and other:
        return _sign(int(one[0]), int(other[0]))
    return _sign(*(bool(_LATER_NAME.search(PurePath(name).name)) for name in (first, second)))


def _sign(first: Any, second: Any) -> int:
    return int(first > second) - int(first < second)


def _nearest(run: Run, candidates: Sequence[Run]) -> list[Run]:
    """Of several, those in the same file, or else in the same folder."""
    folder = PurePath(run.files[0]).parent
    same_file = [each for each in candidates if run.files[0] in each.files]
    return (
        same_file
        or [each for each in candidates if PurePath(each.files[0]).parent == folder]
        or list(candidates)
    )


def agree(first: Run, second: Run) -> bool:
    collectors = {first.collector, second.collector} - {None}
    pids = {first.snapshot.pid, second.snapshot.pid} - {None}
    if (
        len(collectors) > 1
        or len(pids) > 1
        or first.jdk.low > second.jdk.high
        or second.jdk.low > first.jdk.high
    ):
        return False
    is_heap_reserved = not TRAITS[first.collector or second.collector].reserves_many_heaps
    heaps = [size for run in (first, second) if (size := _heap_max(run, is_heap_reserved))]
    used = max(_most_committed(first), _most_committed(second))
    return not heaps or max(*heaps, used) <= 1.02 * min(heaps)


def _heap_max(run: Run, trusts_reserved: bool) -> float | None:
    stated = run.header.get("heap_max") or run.header.get("heap_reserved")
    if flag := re.search(r"MaxHeapSize=(\d+)", run.header.get("flags", "")):
        stated = stated or flag[1]
    if stated and re.fullmatch(r"\d+ ?[KMGB]{0,2}", stated):
        return read_quantity(stated)[0]
    return run.snapshot.heap_reserved if trusts_reserved else None


def _most_committed(run: Run) -> float:
    return float(np.fmax.reduce(run.pauses.capacity, initial=run.snapshot.heap_committed or 0))


def _fits(log: Run, run: Run) -> bool:
    if not has_collections(log) or not agree(log, run):
        return False
    if (run.stretches.full_count > 0).any() and not np.isin(log.pauses.kind, (Kind.FULL, Kind.REMARK)).any():
        return False
    if run.clock and not run.clock.is_uptime:
        return _reports_its_pauses(log, run)
    written, logged = run.snapshot.written, log.clock and log.clock.wall(run.snapshot.uptime or log.end)
    if written and logged and abs(logged.replace(tzinfo=None) - written) > _ANY_ZONE:
        return False
    if not (log.clock and log.clock.is_uptime):
        return not run.pauses
    # What happened after the end of the log would be lost in it, and a log cannot go on after a crash.
    if run.pauses and not np.isclose(log.pauses.time, run.pauses.time[-1], rtol=0, atol=0.05).any():
        return False
    uptime = run.snapshot.uptime
    if uptime is not None:
        return uptime + _SLACK >= (log.end if run.snapshot.has_ended else log.start)
    return not run.end < log.start


def _reports_its_pauses(log: Run, monitor: Run) -> bool:
    """The two may keep different time zones, so the length of the longest pause decides where there is one."""
    if monitor.pauses:
        return bool(np.isclose(log.pauses.duration, monitor.pauses.duration.max(), rtol=0.1).any())
    first, last = (
        monitor.clock.wall(time) if monitor.clock else None for time in (monitor.start, monitor.end)
    )
    start, end = (log.clock.time_of(wall) if log.clock and wall else None for wall in (first, last))
    return start is not None and end is not None and start + _SLACK >= log.start and end - _SLACK <= log.end


def _is_fellow(first: Run, second: Run) -> bool:
    """With no log to tie them, two files that each have a course of events stay apart."""
    if first.snapshot.pid and first.snapshot.pid == second.snapshot.pid:
        return agree(first, second) and not (first.snapshot.has_ended and second.snapshot.has_ended)
    has_story = [bool(run.stretches or run.freezes or run.snapshot.uptime) for run in (first, second)]
    is_beside = PurePath(first.files[0]).parent == PurePath(second.files[0]).parent
    return is_beside and not all(has_story) and agree(first, second)


def _add(run: Run, other: Run) -> None:
    """Pauses are never added: a log has them all."""
    run.files += [file for file in other.files if file not in run.files]
    run.notes += other.notes
    run.records += other.records * run.is_partial
    run.snapshot = run.snapshot.then(other.snapshot)
    run.collector = run.collector or other.collector
    run.jdk = JdkRange(max(run.jdk.low, other.jdk.low), min(run.jdk.high, other.jdk.high))
    run.labels = run.labels | other.labels
    run.take_header(other)
    is_new = ~np.isin(other.events.name, run.events.name)
    run.events = _with_rows(run, run.events, other, other.events.take(is_new))
    run.freezes = _with_rows(run, run.freezes, other, other.freezes)
    if not other.pauses and not (other.clock and not other.clock.is_uptime):
        run.stretches = _with_rows(run, run.stretches, other, other.stretches)


def _with_rows(run: Run, own: E, other: Run, rows: E) -> E:
    if not rows:
        return own
    quotes = (other.quote_at(order)._replace(time=None) for order in rows.order)
    orders = np.array([run.order_for(quote) for quote in quotes], np.int32)
    return type(own).joined(own, rows.with_columns(order=orders))
