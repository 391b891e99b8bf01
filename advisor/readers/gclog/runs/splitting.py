"""A scanned source, cut wherever another JVM or a restart of one may begin. `joining` joins the segments."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from advisor.model.events import Kind, has_collapsed
from advisor.model.table import Array, codes, count_of, distinct, is_among, is_stated
from advisor.readers.gclog.clocks import WALL_TIMES_FROM, mend, unglue
from advisor.readers.gclog.grammar import TIMED
from advisor.readers.gclog.origin import Place
from advisor.readers.gclog.runs.noise import without_noise, without_strays
from advisor.readers.gclog.runs.seams import Cuts, at_seams
from advisor.readers.gclog.runs.segments import (
    EVENT_TABLES,
    IDS_BACK,
    Segment,
    check_count,
    has_emptied,
    in_id_order,
    rows_between,
)
from advisor.readers.gclog.runs.sharing import as_interleaved, by_dialect, by_process
from advisor.readers.gclog.scan import Scan
from advisor.readers.gclog.tokens import tables
from advisor.sources import Source

_STEP_BACK = 0.05  # seconds; threads may stamp their lines slightly out of order
_MOST_JOINED_FILES = 500
_LEAST_STRETCH = 3  # records


def split(scan: Scan, source: Source, index: int) -> list[Segment]:
    scan.tokens.anchors = scan.tokens.anchors.sorted_by(scan.tokens.anchors.order)
    whole = Segment(scan.tokens, scan.labels, scan.line_spellings, scan.spellings, Place(index, 1))
    segments: list[Segment] = []
    for stream in map(_in_time_order, by_process(without_noise(whole, scan.ends_mid_line))):
        parts: list[Segment] = []
        for part in _cut_at(stream, _header_starts(stream)):
            parts += [
                segment for own in by_dialect(without_strays(part)) for segment in _in_one_go(own, source)
            ]
            check_count(len(segments) + len(parts))
        others = [part for part in parts if part.records] if 1 < len(parts) <= _MOST_JOINED_FILES else []
        segments += [
            each for part in parts for each in _cut_at(part, at_seams(part, _holes(part, others), source))
        ]
    return segments


def _in_one_go(segment: Segment, source: Source) -> list[Segment]:
    if segment.tokens.opens and not segment.tokens.anchors and is_stated(segment.records.time):
        unglue(segment.records.time)
    if interleaved := as_interleaved(segment):
        return [interleaved]
    return _cut_at(segment, at_seams(segment, dict.fromkeys(_steps_back(segment)), source))


def _cut_at(segment: Segment, cuts: list[int]) -> list[Segment]:
    check_count(len(cuts))
    bounds = pairwise([segment.first, *cuts, segment.end])
    return [segment.between(first, end) for first, end in bounds] if cuts else [segment]


def _in_time_order(segment: Segment) -> Segment:
    back = forward = 0
    for table in segment.tokens.among(EVENT_TABLES):
        steps = np.diff((table.time if is_stated(table.time) else table.gc_id)[:10_000])
        back += count_of(steps < 0)
        forward += count_of(steps > 0)
    if back <= 2 * forward or (back < 2 and len(segment.tokens.starts) + len(segment.tokens.header) > 1):
        return segment
    last = segment.end - 1
    tokens = segment.tokens.map(
        lambda table: table.with_columns(order=last + 1 - table.order).sorted_by(-table.order)
    )
    place = Place(segment.place.source, last)
    return replace(segment, tokens=tokens, place=place, step=-1, line_spellings=segment.line_spellings[::-1])


def _header_starts(segment: Segment) -> list[int]:
    """The first line of each header but the first."""
    header, starts = segment.tokens.header, segment.tokens.starts
    openings = header.order[is_among(header.name, codes("banner", "root"))]
    openings = np.sort(np.concatenate([openings, starts.order]))
    check_count(len(openings))
    events = [table.order for table in segment.tokens.among(EVENT_TABLES | tables("errors"))]
    # Header lines stand on both sides of the one that names the collector.
    leading = np.sort(np.concatenate([header.order, segment.tokens.rotations.order]))
    cuts, previous = [], 0
    for opening in openings:
        last_event = max(
            (lines[at - 1] for lines in events if (at := np.searchsorted(lines, opening))), default=0
        )
        if last_event > previous:
            cuts.append(int(min([opening, *leading[np.searchsorted(leading, last_event, "right") :][:1]])))
        elif previous and len(starts):  # a JVM that never collected
            cuts.append(int(opening))
        previous = opening
    return cuts


def _steps_back(segment: Segment) -> list[int]:
    """Where time or a count goes back: a restart with no header, or files joined in the wrong order."""
    records = segment.records
    if is_stated(records.time):
        mend(records.time)
    restarts, before_restarts = _restarts(segment)
    times_back = np.flatnonzero(np.diff(records.time) < -_STEP_BACK) + 1
    check_count(len(times_back) + len(restarts))
    # A restart does not set the wall clock back, so with no other clock and no ids to say otherwise, it was set.
    was_set = (records.time[times_back] > WALL_TIMES_FROM) & ~is_among(times_back, restarts)
    was_set &= bool(segment.tokens.anchors)
    id_steps = records.gc_id[times_back] - records.gc_id[times_back - 1]  # NaN where the log has no ids
    was_set &= ~(id_steps < -IDS_BACK)
    doubtful = times_back[was_set & ~(id_steps >= 0)]
    was_set &= not any(_fills_a_silence(records.time, row) for row in doubtful[:_MOST_JOINED_FILES])
    steps = times_back[~was_set]
    steps_before, steps_by_then = np.searchsorted(steps, [before_restarts, restarts], "right")
    is_separate = steps_before == steps_by_then  # else a step back in time already cuts there
    cuts = sorted({_line_of_step(segment, row) for row in distinct(steps, restarts[is_separate])})
    for row in times_back[was_set]:
        _close_step(segment, row)
    return [line for line in cuts if line > segment.first]


def _fills_a_silence(times: Array, row: int) -> bool:
    """A clock that is set back repeats times. A file out of order has times that the log had left out."""
    earlier = np.sort(times[:row])
    first, last = np.searchsorted(earlier, [times[row], times[row : row + _LEAST_STRETCH].max()])
    return bool(first == last)


def _restarts(segment: Segment) -> tuple[Array, Array]:
    """The rows whose GC id has gone back or whose heap is empty again, and those compared with."""
    records = segment.records
    numbered, young = in_id_order(records), np.flatnonzero(records.kind == Kind.YOUNG)
    sized, is_empty = segment.old_is_empty()
    stated, sizes = segment.heap_sizes()
    earlier, later = sizes.take(slice(-1)), sizes.take(slice(1, None))
    signs = (
        (stated, has_emptied(earlier, later)),
        (stated[1:], has_collapsed(earlier, later)[:-1]),
        (numbered, np.diff(records.gc_id[numbered]) < -IDS_BACK),
        (young, np.diff(records.gc_id[young]) < 0),
        (sized, is_empty[1:] & ~is_empty[:-1]),
    )
    after = np.concatenate([rows[1:][is_back] for rows, is_back in signs])
    before = np.concatenate([rows[:-1][is_back] for rows, is_back in signs])
    return after, before


def _close_step(segment: Segment, row: int) -> None:
    """Move all later times forward, and note the wall clock's new offset."""
    times, line = segment.records.time, _line_of_step(segment, row)
    wall = float(times[row])
    shift = times[row - 1] - wall + (times[row - 1] - times[0]) / max(row - 1, 1)
    anchors = segment.tokens.anchors
    at = int(np.searchsorted(anchors.order, line))
    with_last_twice = np.insert(np.arange(len(anchors)), at, max(at - 1, 0))
    anchors = segment.tokens.anchors = anchors.take(with_last_twice)
    offset = anchors.wall[at] - anchors.time[at]
    anchors.fill(np.array([at]), order=line, wall=wall + offset, time=wall)
    for table in segment.tokens.all.values():
        if is_stated(table.time):
            table.time[np.searchsorted(table.order, np.int32(line)) :] += shift


def _holes(segment: Segment, others: list[Segment]) -> Cuts:
    """Where another segment of the same file fits between two records, as `cat gc.log.1 gc.log.10 gc.log.2` leaves
    it, whole or in a few long stretches. The records of another JVM would fall in many places.
    """
    times = segment.records.time
    missing: dict[int, float] = {}
    for other in others if len(times) > 1 else ():
        overlaps = other.records.time[0] < times[-1] and times[0] < other.records.time[-1]
        if not overlaps or (segment.is_fresh and other.is_fresh):
            continue
        earliest, latest = (np.searchsorted(times, other.records.time, side) for side in ("left", "right"))
        is_placed = earliest == latest  # a record of the same millisecond fits on either side
        places, firsts = np.unique(earliest[is_placed], return_index=True)
        is_whole = len(places) == 1 and not other.is_fresh
        most_places = min(len(others), min(len(times), len(other.records)) // _LEAST_STRETCH)
        if is_whole or 1 < len(places) <= most_places:
            missing.update(zip(places.tolist(), other.records.time[is_placed][firsts].tolist(), strict=True))
    return {_line_of_step(segment, row): time for row, time in missing.items() if 0 < row < len(times)}


def _line_of_step(segment: Segment, row: int) -> int:
    """Other lines of what follows the step may come before its first record."""
    records = segment.records
    previous, line = int(records.order[row - 1]), int(records.order[row])
    if not segment.tokens.pauses:
        latest_old = line - 1
    else:  # unified details precede their summary, and only CPU times follow it
        cpu = segment.tokens.cpu.order
        after = cpu[np.searchsorted(cpu, np.int32(previous)) :][:1]
        latest_old = previous = int(after[0]) if len(after) and after[0] < line else previous
    first_new = line
    for table in segment.tokens.among(TIMED):
        between = rows_between(table, previous + 1, line)
        is_new = np.abs(between.time - records.time[row]) < np.abs(between.time - records.time[row - 1])
        first_new = min([first_new, *between.order[is_new][:1].tolist()])
        latest_old = max([latest_old, *between.order[~is_new][-1:].tolist()])
    errors = segment.tokens.errors.order  # they belong to the JVM that they follow
    latest_old = max([latest_old, *errors[errors < first_new][-1:].tolist()])
    return min(first_new, latest_old + 1)
