"""A scanned source, cut wherever another JVM or another life of one may begin. `stitch` joins them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.model.events import Kind, Mark, Place
from advisor.model.table import Array, Table, code, codes, tally
from advisor.parse.grammar import TIMED
from advisor.parse.scan import Scan, Trait
from advisor.parse.timestamps import mend

EVENT_TABLES = TIMED - {"starts"} | {"closes"}
_STEP_BACK = 0.05  # seconds; threads may stamp their lines slightly out of order
_IDS_BACK = 3  # a nested collection ends before the one around it
_FIRST_OPENJ9_SERIALS = 40


@dataclass
class Piece:
    """Lines `first` to `end - 1` of a source, numbered in time order."""

    tables: dict[str, Table]
    labels: dict[int, str]
    first: int
    end: int
    origin: Place  # where `first` is in the source
    step: int
    line_traits: Array  # of the lines from `first` on
    traits: list[Trait | None]
    process: str = ""  # the pod or pid, where the source holds several

    def table(self, name: str) -> Table:
        return self.tables.get(name) or Table()

    def between(self, first: int, end: int) -> "Piece":
        tables = {
            name: table.take(slice(*np.searchsorted(table.line, np.array([first, end], np.int32))))
            for name, table in self.tables.items()
        }
        anchors = self.table("anchors")
        if len(anchors) and not len(tables["anchors"]):  # the clock has not changed since the last one
            tables["anchors"] = anchors.take(np.array([max(np.searchsorted(anchors.line, first) - 1, 0)]))
            tables["anchors"].line[0] = first
        return replace(
            self,
            tables={name: table for name, table in tables.items() if len(table)},
            first=first,
            end=end,
            origin=Place(self.origin.source, self.origin.line + self.step * (first - self.first)),
            line_traits=self.line_traits[first - self.first : end - self.first],
        )

    @cached_property
    def trait_counts(self) -> Counter[Trait]:
        counts = np.zeros(256, np.int64)
        for start in range(0, len(self.line_traits), 1 << 18):  # bincount makes a wide copy
            counts += np.bincount(self.line_traits[start : start + (1 << 18)], minlength=256)
        return Counter({trait: int(counts[i]) for i, trait in enumerate(self.traits) if trait and counts[i]})

    @cached_property
    def records(self) -> Table:
        """The rows that tell the order of the collections."""
        names = ("pauses", "opens", "whole_pauses", "closes", "cycles")
        return next((self.tables[name] for name in names if name in self.tables), Table())

    @property
    def has_events(self) -> bool:
        return not EVENT_TABLES.isdisjoint(self.tables)

    @cached_property
    def is_fresh(self) -> bool:
        """Whether a JVM starts here. JDK 8 and OpenJ9 repeat their header in each rotated file."""
        names = self.table("header").name
        if code("root") in names:
            return not self.table("closes").serial[:1].sum() > _FIRST_OPENJ9_SERIALS
        rotations = self.table("rotations").line
        banners = self.table("header").line[names == code("banner")]
        is_rotated = len(banners) and ((rotations < banners[0]) & (rotations > banners[0] - 4)).any()
        return "starts" in self.tables or (len(banners) > 0 and not is_rotated)


def cut(scan: Scan, source: int) -> list[Piece]:
    if anchors := scan.tables.get("anchors"):
        scan.tables["anchors"] = anchors.take(np.argsort(anchors.line, kind="stable"))
    end = len(scan.line_traits)
    whole = Piece(scan.tables, scan.labels, 1, end, Place(source, 1), 1, scan.line_traits[1:], scan.traits)
    _forgive_cut_ends(whole)
    pieces = []
    for stream in map(_in_time_order, _streams(whole)):
        for life in _split(stream, _header_starts(stream)):
            pieces += _split(life, _steps_back(life))
            _check_count(len(pieces))
    return pieces


def _check_count(pieces: int) -> None:
    if pieces > limits.RUNS:
        raise InputError(f"more than {limits.RUNS:,} JVM starts or steps back in time; give fewer at once")


def _split(piece: Piece, cuts: list[int]) -> list[Piece]:
    _check_count(len(cuts))
    return (
        [piece.between(*bounds) for bounds in pairwise([piece.first, *cuts, piece.end])] if cuts else [piece]
    )


def _forgive_cut_ends(piece: Piece) -> None:
    """A file that is still being written ends inside a line, and an excerpt starts inside one."""
    if unread := piece.tables.pop("unread", None):
        last = piece.end - 1
        is_cut = (unread.line == last) | ((unread.line == 1) & (unread.kind == 0))
        if tally(piece.line_traits) > tally(is_cut):
            unread = unread.take(~is_cut)
        if len(unread):
            piece.tables["unread"] = unread


def _streams(piece: Piece) -> Iterator[Piece]:
    changes = piece.tables.pop("streams", Table())
    names = np.unique(changes.stream)

    def stream_of(lines: Array) -> Array:
        found: Array = changes.stream[np.maximum(np.searchsorted(changes.line, lines, "right") - 1, 0)]
        return found

    if len(names) < 2 or (
        changes.kind.any() and not _ids_repeat(piece.records, stream_of(piece.records.line))
    ):
        yield piece
        return
    _check_count(len(names))
    anchors = piece.table("anchors")
    of_rows = {name: stream_of(table.line) for name, table in piece.tables.items()}
    of_lines = stream_of(np.arange(piece.first, piece.end, dtype=np.int32))
    for stream in names:
        tables = {name: table.take(of_rows[name] == stream) for name, table in piece.tables.items()}
        if not len(tables.get("anchors", anchors)):
            tables["anchors"] = anchors.take(slice(1))
        tables = {name: table for name, table in tables.items() if len(table)}
        process = piece.labels[int(changes.text[np.argmax(changes.stream == stream)])]
        line_traits = np.where(of_lines == stream, piece.line_traits, 0)
        yield replace(piece, tables=tables, line_traits=line_traits, process=process)


def _ids_repeat(records: Table, streams: Array) -> bool:
    """Threads of one JVM share a series of GC ids; separate JVMs each have their own."""
    rows = _in_id_order(records)
    ids, streams = records.gc_id[rows], streams[rows]
    order = np.argsort(ids, kind="stable")
    return bool(((np.diff(ids[order]) == 0) & (np.diff(streams[order]) != 0)).any())


def _in_id_order(records: Table) -> Array:
    """The rows whose GC id only ever grows. A remark, say, bears the id of a cycle begun long before."""
    takes_new_id = np.isin(records.kind, (Kind.YOUNG, Kind.MIXED, Kind.FULL))
    return np.flatnonzero(takes_new_id | (records.marks & int(Mark.STARTS_MARKING) != 0))


def _in_time_order(piece: Piece) -> Piece:
    back = forward = 0
    for name in EVENT_TABLES.intersection(piece.tables):
        table = piece.tables[name]
        steps = np.diff((table.time if "time" in table.columns else table.gc_id)[:10_000])
        back += tally(steps < 0)
        forward += tally(steps > 0)
    if back <= 2 * forward or (back < 2 and len(piece.table("starts")) + len(piece.table("header")) > 1):
        return piece
    last = piece.end - 1
    tables = {}
    for name, table in piece.tables.items():
        table.line = last + 1 - table.line
        tables[name] = table.take(np.argsort(table.line, kind="stable"))
    origin = Place(piece.origin.source, last)
    return replace(piece, tables=tables, origin=origin, step=-1, line_traits=piece.line_traits[::-1])


def _header_starts(piece: Piece) -> list[int]:
    """The first line of each header but the first."""
    header, starts = piece.table("header"), piece.table("starts")
    openings = header.line[np.isin(header.name, codes("banner", "root"))]
    openings = np.sort(np.concatenate([openings, starts.line]))
    _check_count(len(openings))
    events = [table.line for name, table in piece.tables.items() if name in EVENT_TABLES]
    # Header lines stand on both sides of the one that names the collector.
    leading = np.sort(np.concatenate([header.line, piece.table("rotations").line]))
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


def _steps_back(piece: Piece) -> list[int]:
    """Where time or the GC id goes back: a restart with no header, or files joined in the wrong order."""
    records = piece.records
    if "time" in records.columns:
        mend(records.time)
    rows = np.flatnonzero(np.diff(records.time) < -_STEP_BACK) + 1
    numbered = _in_id_order(records)
    rows = np.union1d(rows, numbered[1:][np.diff(records.gc_id[numbered]) < -_IDS_BACK])
    _check_count(len(rows))
    cuts: list[int] = []
    for row in rows:
        line = _first_line_of_record(
            piece, int(records.line[row - 1]), int(records.line[row]), records.time[row - 1]
        )
        if line > max(cuts[-1:] or [piece.first]):
            cuts.append(line)
    return cuts


def _first_line_of_record(piece: Piece, previous: int, line: int, time_before: float) -> int:
    """Other lines of the new life may come before its first record."""
    if "pauses" in piece.tables:  # unified details precede their summary, and only CPU times follow it
        cpu = piece.table("cpu").line
        after = cpu[np.searchsorted(cpu, np.int32(previous)) :][:1]
        previous = int(after[0]) if len(after) and after[0] < line else previous
    candidates, latest_old = [line], previous
    for name in TIMED.intersection(piece.tables):
        table = piece.tables[name]
        rows = slice(*np.searchsorted(table.line, np.array([previous + 1, line], np.int32)))
        is_new = table.time[rows] < time_before - _STEP_BACK
        candidates += table.line[rows][is_new][:1].tolist()
        latest_old = max([latest_old, *table.line[rows][~is_new][-1:].tolist()])
    return min(min(candidates), latest_old + 1 if "pauses" in piece.tables else line)
