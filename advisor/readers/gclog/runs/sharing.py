"""Several JVMs that wrote to one source."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.model.events import Events, Kind
from advisor.model.table import Array, count_of, distinct, is_among
from advisor.readers.gclog.runs.segments import Segment, check_count, in_id_order
from advisor.readers.gclog.tokens import Records

_FEWEST_TURNS = 4
_LONGEST_TURN = 3  # records, for the JVM that collects less often
_APART = 1.0  # seconds


def by_process(segment: Segment) -> Iterator[Segment]:
    changes = segment.tokens.pop(segment.tokens.streams)
    # `INFO | ` in front of a line is spelt like a Compose service, whose names are in lower case.
    levels = [text for text in distinct(changes.text).tolist() if segment.labels[text].isupper()]
    changes = changes.take(~is_among(changes.text, levels))
    names = distinct(changes.stream)

    def stream_of(lines: Array) -> Array:
        found: Array = changes.stream[np.maximum(np.searchsorted(changes.order, lines, "right") - 1, 0)]
        return found

    records = segment.records
    # A wrapper names every line. After records with no name, or as a lone number, a name proves no process.
    if len(names) < 2 or (
        (changes.may_be_thread.any() or count_of(records.order < changes.order[0]) > 1)
        and not _ids_repeat(records, stream_of(records.order))
    ):
        yield segment
        return
    check_count(len(names))
    of_lines = stream_of(np.arange(segment.first, segment.end, dtype=np.int32))
    for stream in names:
        process = segment.labels[int(changes.text[np.argmax(changes.stream == stream)])]
        yield replace(segment.keeping(of_lines == stream), process=process)


def _ids_repeat(records: Records, streams: Array) -> bool:
    """Threads of one JVM share a series of GC ids; separate JVMs each have their own."""
    rows = in_id_order(records)
    ids, streams = records.gc_id[rows], streams[rows]
    order = np.argsort(ids, kind="stable")
    return bool(((np.diff(ids[order]) == 0) & (np.diff(streams[order]) != 0)).any())


def by_dialect(segment: Segment) -> list[Segment]:
    """A line that several dialects share goes with the last one that told its own."""
    dialects = list(segment.dialect_counts)
    if len(dialects) < 2:
        return [segment]
    told = np.flatnonzero(segment.is_in(*dialects))
    spans = np.diff(told[1:], prepend=0, append=len(segment.line_spellings))
    parts = []
    for dialect in dialects:
        is_own = np.repeat(segment.is_in(dialect)[told], spans)
        first, last = (segment.first + np.flatnonzero(is_own)[[0, -1]]).tolist()
        parts.append(segment.keeping(is_own).between(first, last + 1))
    return parts


def as_interleaved(segment: Segment) -> Segment | None:
    """The segment without times and ids, if they are those of JVMs that took turns: no rate could be right."""
    records = segment.records
    young = np.flatnonzero(records.kind == Kind.YOUNG)
    turns = distinct(_turns(records.time, _APART), young[_turns(records.gc_id[young], -0.5)])
    if not len(turns):
        return None
    tokens = segment.tokens.map(lambda table: table.without(table.time, table.gc_id))
    tokens.pop(tokens.anchors)
    tokens.interleaved = Events(order=records.order[turns])
    return replace(segment, tokens=tokens)


def _turns(values: Array, step: float) -> Array:
    """Where a series falls, if it is two rising ones. Restarts fall to the same place each time, and files
    joined in the wrong order rise for long on both sides of a fall.
    """
    falls = np.flatnonzero(np.diff(values) < -step) + 1
    if len(falls) < _FEWEST_TURNS:
        return falls[:0]
    both_rise = (np.diff(values[falls]) > 0) & (np.diff(values[falls - 1]) > 0)
    jumps = np.flatnonzero(np.diff(values) > np.min(values[falls - 1] - values[falls]) / 2) + 1
    turns = np.diff(distinct(falls, jumps))
    return falls if both_rise.mean() > 0.9 and np.quantile(turns, 0.4) <= _LONGEST_TURN else falls[:0]
