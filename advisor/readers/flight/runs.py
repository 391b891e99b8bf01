"""Files to runs: the chunks of one JVM make one run, in whichever files they stand and however often."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from advisor.model import limits
from advisor.model.clock import Anchor, Clock
from advisor.model.collectors import TRAITS
from advisor.model.errors import InputError
from advisor.model.events import Mark, Pauses
from advisor.model.intervals import covered
from advisor.model.run import Gap, Run
from advisor.model.table import count_of
from advisor.readers.flight import FlightRecorder
from advisor.readers.flight.details import Details
from advisor.readers.flight.jvm import describe_jvm
from advisor.readers.flight.parts import Part, read_parts
from advisor.readers.flight.pauses import pauses_of
from advisor.readers.flight.recording import Recording
from advisor.readers.protocol import Mapper, Problem, Progress, read_with
from advisor.sources import Source

_SAME_START = 1.0  # seconds by which the chunks of one JVM may differ about its start
_LEAST_GAP = 1.0  # seconds between chunks
_START_UP = 120.0  # seconds; a recording that begins later says nothing of the time before
_MAY_PACE = 0.25  # of the time in cycles; the pacer holds threads back only during one
_MANY_SAFEPOINTS = 10  # a second; each may take up to the 10 ms from which the default settings record one
_RECORD_MORE = "Record again with settings=default or settings=profile."
_DUMP_AGAIN = "Copy the file again, or write a new one with: jcmd PID JFR.dump filename=run.jfr"
# Details come before the end of what they describe, as in a log, and a safepoint ends after its pause.
_RANKS = {"pauses": 1, "cycles": 1, "safepoints": 2}


def read_recordings(
    sources: Sequence[Source], mapper: Mapper, progress: Progress | None
) -> tuple[list[Run], list[Problem]]:
    parts: list[Part] = []
    problems = []
    for source, (own, damage) in zip(sources, read_with(mapper, read_parts, sources, progress), strict=True):
        if own and not damage and all(map(_holds_only_collections, own)):
            problems.append(Problem(source, "a Flight Recorder file without pauses or sizes", _RECORD_MORE))
            continue
        parts += own
        if damage and own:
            problems.append(
                Problem(source, f"cut short ({damage}); what came before is counted", is_told=True)
            )
        elif damage:
            problems.append(
                Problem(source, f"a Flight Recorder file that cannot be read: {damage}", _DUMP_AGAIN)
            )
    lives = _by_jvm(parts)
    if len(lives) > limits.RUNS:
        raise InputError(f"more than {limits.RUNS:,} JVM runs")
    damaged = {problem.source.name for problem in problems}
    with np.errstate(all="ignore"):
        return [_run(own, damaged) for own in lives], problems


def _holds_only_collections(part: Part) -> bool:
    return part.events.keys() == {"GarbageCollection"} and not part.code.places


def _by_jvm(parts: Sequence[Part]) -> list[list[Part]]:
    """A JVM is known by its pid and start time. A chunk that lacks them joins the JVM that started when it did."""
    named: dict[tuple[float, int], list[Part]] = {}
    nameless = []
    for part in parts:
        if jvm := part.events.get("JVMInformation"):
            started = round(1000 * float(np.nan_to_num(part.born + jvm.last("jvmStartTime"))))
            named.setdefault((float(np.nan_to_num(jvm.last("pid"))), started), []).append(part)
        else:
            nameless.append(part)
    lives = list(named.values())
    for part in nameless:
        same = next((own for own in lives if abs(own[-1].born - part.born) < _SAME_START), None)
        if same is None:
            lives.append(same := [])
        same.append(part)
    return lives


def _without_copies(parts: Sequence[Part]) -> list[Part]:
    """Two dumps of one recording share chunks, and a later dump may have more of one."""
    longest = {
        round(part.start, 3): part for part in sorted(parts, key=lambda each: (each.is_finished, each.end))
    }
    return [longest[start] for start in sorted(longest)]


def _run(parts: Sequence[Part], damaged: set[str]) -> Run:
    files = list(dict.fromkeys(part.file for part in sorted(parts, key=lambda each: each.start)))
    recording = Recording(_without_copies(parts))
    labels: dict[int, str] = {}
    pauses = pauses_of(recording, labels)
    tables = _in_order({"pauses": pauses, **Details(recording, pauses, labels).tables()})
    ids = recording["GarbageCollection"]["gcId"]
    from_start = bool((ids == 0).any()) and recording.start < _START_UP
    run = Run(
        reader=FlightRecorder.name,
        origin=[(part.start, part.file) for part in recording.parts],
        files=files,
        collector=recording.collector,
        jdk=recording.jdk,
        clock=Clock(True, _anchors(recording.parts)),
        start=0.0 if from_start else min([recording.start, *pauses.time[:1].tolist()]),
        end=max([recording.end, *(pauses.time + pauses.duration)[-1:].tolist()]),
        from_start=from_start,
        labels=labels,
        gaps=_gaps(recording, tables["pauses"]),
        records=sum(map(len, tables.values())),
        code=recording.code,
        hides_pacing=TRAITS[recording.collector].overstates_live,
        **tables,
    )
    describe_jvm(run, recording)
    run.doubts = _doubts(run, recording, is_damaged=not damaged.isdisjoint(files))
    return run


def _in_order(tables: dict[str, Any]) -> dict[str, Any]:
    """Gives each event its rank by the time of its end."""
    pauses = tables["pauses"]
    ends = [
        np.maximum.accumulate(table.time + table.duration) if table is pauses else table.time
        for table in tables.values()
    ]
    ranks = np.concatenate([np.full(len(table), _RANKS.get(name, 0)) for name, table in tables.items()])
    orders = np.empty(len(ranks), np.int32)
    orders[np.lexsort((ranks, np.concatenate(ends)))] = np.arange(1, len(ranks) + 1)
    own = np.split(orders, np.cumsum([len(each) for each in ends])[:-1])
    return {
        name: table.with_columns(order=order).sorted_by(order)
        for (name, table), order in zip(tables.items(), own, strict=True)
    }


def _anchors(parts: Sequence[Part]) -> tuple[Anchor, ...]:
    anchors: list[Anchor] = []
    for part in parts:
        if not anchors or abs(part.born - anchors[-1].offset) > _SAME_START or part.zone != anchors[-1].zone:
            anchors.append(Anchor(part.start, part.born, part.zone))
    return tuple(anchors)


def _gaps(recording: Recording, pauses: Pauses) -> list[Gap]:
    gaps = []
    for earlier, later in pairwise(recording.parts):
        if later.start - earlier.end > _LEAST_GAP:
            row = np.searchsorted(pauses.time, later.start)
            pauses.marks[row : row + 1] |= int(Mark.AFTER_GAP)
            order = int(pauses.order[row]) if row < len(pauses) else int(pauses.order[-1:].sum()) + 1
            gaps.append(Gap(order, earlier.end, later.start, "nothing was recorded"))
    return gaps


def _doubts(run: Run, recording: Recording, *, is_damaged: bool) -> list[str]:
    doubts = []
    if is_damaged or not all(part.is_finished for part in recording.parts):
        doubts.append("The recording is cut short, so its end is missing.")
    if recording["DataLoss"]:
        doubts.append("The JVM dropped events because the recording's buffers were full.")
    collections = recording["GarbageCollection"]
    if collections and not run.pauses:
        doubts.append("The recording shows collections, but jdk.GCPhasePause was off, so not their pauses.")
    elif run.pauses and not (collections and recording["GCHeapSummary"]):
        doubts.append("The recording shows pauses, but jdk.GarbageCollection or jdk.GCHeapSummary was off.")
    if _unseen_safepoints(run, recording) > _MANY_SAFEPOINTS:
        doubts.append(
            "There were many safepoints without a collection, and most were too short to be recorded."
        )
    is_busy = covered(collections.start, collections.end) > _MAY_PACE * (run.end - run.start)
    if run.hides_pacing and is_busy and recording.flag("ShenandoahPacing") != 0:
        doubts.append(
            "Cycles ran for much of the time, and only a GC log shows whether they paced the threads."
        )
    return doubts


def _unseen_safepoints(run: Run, recording: Recording) -> float:
    """How many a second, by the numbers of those that were recorded. Biased locking, which ended with JDK 15,
    makes many that cost next to nothing.
    """
    seen = recording["ExecuteVMOperation"]
    seen = seen.take(seen["safepointId"] > 0)
    if len(seen) < 2 or recording.jdk.low < 15:
        return 0
    start, end = seen.start[0], seen.start[-1]
    known = count_of((run.safepoints.time > start) & (run.safepoints.time < end))
    return float((seen.last("safepointId") - seen["safepointId"][0] - known) / max(end - start, 1))
