"""A stretch of a source that one JVM wrote in one go."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from advisor.model import limits
from advisor.model.boundaries import Reason
from advisor.model.collectors import TRAITS
from advisor.model.errors import InputError
from advisor.model.events import Events, Kind, Mark
from advisor.model.table import Array, code, is_among, is_stated
from advisor.readers.gclog.clocks import WALL_TIMES_FROM
from advisor.readers.gclog.grammar import TIMED
from advisor.readers.gclog.origin import Dialect, Place
from advisor.readers.gclog.owners import firsts, owners_by_previous
from advisor.readers.gclog.runs.identity import collector_of, dialect_votes
from advisor.readers.gclog.scan import Spelling
from advisor.readers.gclog.tokens import Records, Tokens, tables

EVENT_TABLES = TIMED - tables("starts") | tables("closes")
IDS_BACK = 3  # a nested collection ends before the one around it
_FIRST_OPENJ9_SERIALS = 40


def check_count(found: int, what: str = "JVM starts or steps back in time") -> None:
    if found > limits.RUNS:
        raise InputError(f"more than {limits.RUNS:,} {what}; give fewer at once")


def has_emptied(earlier: Records, later: Records) -> Array:
    """Whether much of the heap went between two pauses, with no collection to free it."""
    emptied: Array = (later.before < 0.75 * earlier.after) & (later.after < 0.5 * earlier.after)
    return emptied


def in_id_order(records: Records) -> Array:
    """The rows whose GC id only ever grows. A remark, say, bears the id of a cycle begun long before."""
    takes_new_id = is_among(records.kind, (Kind.YOUNG, Kind.MIXED, Kind.FULL))
    return np.flatnonzero(takes_new_id | records.marked(Mark.STARTS_MARKING))


def rows_between(table: Events, first: int, end: int) -> Events:
    return table.take(slice(*np.searchsorted(table.order, np.array([first, end], np.int32))))


@dataclass(eq=False, repr=False)
class Segment:
    """Lines `first` to `end - 1` of a source, numbered in time order."""

    tokens: Tokens
    labels: dict[int, str]
    line_spellings: Array  # of the lines from `first` on
    spellings: list[Spelling | None]
    place: Place  # where `first` is in the source
    first: int = 1
    step: int = 1
    process: str = ""  # the pod or pid, where the source holds several

    @property
    def end(self) -> int:
        return self.first + len(self.line_spellings)

    def place_of(self, order: int) -> Place:
        return Place(self.place.source, self.place.line + self.step * (order - self.first))

    def between(self, first: int, end: int) -> "Segment":
        tokens = self.tokens.map(lambda table: rows_between(table, first, end))
        anchors = self.tokens.anchors
        if anchors and not tokens.anchors:  # the clock has not changed since the last one
            tokens.anchors = anchors.take(np.array([max(np.searchsorted(anchors.order, first) - 1, 0)]))
            tokens.anchors.order[0] = first
        lines = self.line_spellings[first - self.first : end - self.first]
        return replace(self, tokens=tokens, first=first, place=self.place_of(first), line_spellings=lines)

    def keeping(self, is_kept: Array) -> "Segment":
        """With only some of its lines, each under its old number."""

        def kept(table: Events) -> Events:
            rows = is_kept[table.order - self.first]
            return table if rows.all() else table.take(rows)

        tokens = self.tokens.map(kept)
        if not tokens.anchors and len(self.dialect_counts) < 2:  # only a change of the clock has a row
            tokens.anchors = self.tokens.anchors.take(slice(1))
        return replace(self, tokens=tokens, line_spellings=np.where(is_kept, self.line_spellings, 0))

    def is_in(self, *dialects: Dialect) -> Array:
        """For each line, whether it can only be of one of these."""
        is_of_dialects = np.array([bool(each and each.dialect in dialects) for each in self.spellings])
        return is_of_dialects.take(self.line_spellings)

    @property
    def dialect_counts(self) -> Counter[Dialect]:
        """Empty unless the source holds several."""
        is_mixed = len({spelling.dialect for spelling in self.spellings if spelling and spelling.dialect}) > 1
        return dialect_votes(self.spelling_counts) if is_mixed else Counter()

    @cached_property
    def spelling_counts(self) -> Counter[Spelling]:
        counts = np.zeros(256, np.int64)
        for start in range(0, len(self.line_spellings), 1 << 18):  # bincount makes a wide copy
            counts += np.bincount(self.line_spellings[start : start + (1 << 18)], minlength=256)
        return Counter({each: int(counts[i]) for i, each in enumerate(self.spellings) if each and counts[i]})

    @cached_property
    def records(self) -> Records:
        """The rows that tell the order of the collections."""
        t = self.tokens
        return t.pauses or t.opens or t.whole_pauses or t.closes or Records.of(t.cycles)

    def old_is_empty(self) -> tuple[Array, Array]:
        """The young pauses of JDK 8 that state both sizes, and whether each found all of the heap's use in
        the young generation, as only a JVM's first one does.
        """
        opens, heap = self.tokens.opens, self.tokens.heap
        young = self.tokens.young or self.tokens.generation_sizes or self.tokens.eden
        if not (opens and heap and young):
            return np.zeros(0, int), np.zeros(0, bool)
        rows = owners_by_previous(opens.order, heap.order)
        first_young = np.searchsorted(young.order, opens.order[rows]).clip(max=len(young) - 1)
        has_both = (rows >= 0) & (opens.kind[rows] == Kind.YOUNG) & (young.order[first_young] <= heap.order)
        return rows[has_both], (heap.before == young.before[first_young])[has_both]

    def heap_sizes(self) -> tuple[Array, Records]:
        """The records that state the heap's size, and those sizes, where nothing else would show a restart:
        there is no uptime or GC id, and the collector frees memory only in its pauses.
        """
        records, heap = self.records, self.tokens.heap or self.records
        is_told = (records.time < WALL_TIMES_FROM).any() or is_stated(records.gc_id)
        collector = None if is_told else collector_of(self.spelling_counts, self.tokens)
        if is_told or self.tokens.occupancy or not TRAITS[collector].frees_only_in_pauses:
            return np.zeros(0, int), Records()
        rows = owners_by_previous(records.order, heap.order)
        has_sizes = (firsts(rows) >= 0) & (heap.after >= 0)
        return rows[has_sizes], heap.take(has_sizes)

    @property
    def has_events(self) -> bool:
        return bool(self.tokens.among(EVENT_TABLES))

    @cached_property
    def is_fresh(self) -> bool:
        """Whether a JVM starts here. JDK 8 and OpenJ9 repeat their header in each rotated file."""
        names = self.tokens.header.name
        if code("root") in names:
            return not self.tokens.closes.serial[:1].sum() > _FIRST_OPENJ9_SERIALS
        rotations = self.tokens.rotations.order
        banners = self.tokens.header.order[names == code("banner")]
        is_rotated = len(banners) and ((rotations < banners[0]) & (rotations > banners[0] - 4)).any()
        return bool(self.tokens.starts) or (len(banners) > 0 and not is_rotated)


@dataclass(eq=False, repr=False)
class Chain:
    """The segments of one run."""

    segments: list[Segment]
    gaps_before: set[int] = field(default_factory=set)  # indices of segments that follow a lost file
    boundaries: list[tuple[Reason, Place]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why it may not be called healthy

    def add(self, reason: Reason, *segments: Segment) -> None:
        self.segments += segments
        self.boundaries += [(reason, segment.place) for segment in segments]

    @property
    def source(self) -> int:
        return self.segments[0].place.source

    @property
    def is_log(self) -> bool:
        return self.segments[0].is_fresh or any(segment.records for segment in self.segments)

    @property
    def has_errors(self) -> bool:
        return any(segment.tokens.errors for segment in self.segments)
