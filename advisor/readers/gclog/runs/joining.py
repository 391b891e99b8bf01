"""Segments, joined into the runs of JVMs: in time order whatever their files are called, each record once."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

import numpy as np

from advisor.model.boundaries import Reason
from advisor.model.events import Events, Kind, has_collapsed
from advisor.model.patterns import deferred
from advisor.model.table import Array, is_among
from advisor.readers.gclog.clocks import WALL_TIMES_FROM, with_uptime
from advisor.readers.gclog.runs.consoles import with_consoles
from advisor.readers.gclog.runs.identity import collector_of, dialect_votes, without_lookalikes
from advisor.readers.gclog.runs.segments import (
    EVENT_TABLES,
    IDS_BACK,
    Chain,
    Segment,
    has_emptied,
    in_id_order,
)
from advisor.readers.gclog.tokens import Records, Tokens
from advisor.sources import Source

_SLACK = 0.05  # seconds
_START_TOLERANCE = 2.0  # seconds by which two files of one JVM may differ on when it started
_CLOCK_DRIFT = 1e-3
_RESIZE = 0.25  # of the heap, from one collection to the next
_CUT_RECORD = 8  # closing brackets that the cut end of a segment may add or lack
# A count or a date. Four to seven digits are more likely a pid.
_ROTATION_SUFFIX = deferred(r"(?:[.-](?:\d{4}-\d\d|\d{8,}|\d{1,3})|\.current|\.(?:gz|bz2|xz|zst|log|txt))*$")
_DIGITS = deferred(r"\d")
_TURN = deferred(r"\.(\d{1,9})(\.current)?(?:\.[a-z]\w{1,2})?$")


class _Extent:
    """What is needed of a segment to place it."""

    def __init__(self, segment: Segment, name: str) -> None:
        self.segment, self.name, self.source = segment, name, segment.place.source
        records = segment.records or Records.of(next(iter(segment.tokens.among(EVENT_TABLES)), Events()))
        self.start, self.end = _ends(records.time)
        self.first_id, self.last_id = _ends(records.gc_id, np.fmax)
        self.first_new_id, self.last_new_id = _ends(records.gc_id[in_id_order(records)], np.fmax)
        self.first_young_id, self.last_young_id = _ends(records.gc_id[records.kind == Kind.YOUNG])
        is_empty = segment.old_is_empty()[1]
        self.starts_empty, self.ends_filled = bool(is_empty[:1].any()), not is_empty[-1:].all()
        sizes = segment.heap_sizes()[1]
        self.first_size, self.last_size = sizes.take(slice(1)), sizes.take(slice(-1, None))
        self.has_died = bool(has_collapsed(sizes.take(slice(-2, -1)), self.last_size).any())
        capacities = (segment.tokens.heap or records).capacity
        self.first_capacity, self.last_capacity = (each or math.nan for each in _ends(capacities))
        self.records = len(segment.records)
        self.longest_wait = float(np.fmax.reduce(np.diff(records.time), initial=0))
        anchors = with_uptime(segment.tokens.anchors)
        self.births = anchors.wall - anchors.time  # one more for each change of the clock
        self.born, self.born_by_end = _ends(self.births)
        self.collector = collector_of(segment.spelling_counts, segment.tokens)
        self.dialects = set(dialect_votes(segment.spelling_counts))
        self.folder = PurePath(name).parent
        self.family = _ROTATION_SUFFIX.sub("", name[-300:])
        self.followers: list[Segment] = []  # files with nothing to place them by but their number

    @property
    def order(self) -> tuple[float, ...]:
        start, first_id = np.nan_to_num([self.start, self.first_id], nan=0)
        rank = (not self.segment.is_fresh, -self.records, not self.segment.tokens.errors)
        return (start, first_id, *rank) if start or first_id else (0, 0)

    @property
    def is_fragment(self) -> bool:
        """Whether it is only the middle of a header, or of one long record."""
        opens_records = self.records and self.segment.records is not self.segment.tokens.closes
        return math.isnan(self.start) and not (opens_records or self.segment.is_fresh)


def _ends(values: Array, last: np.ufunc | None = None) -> tuple[float, float]:
    head, tail = values[:50], values[-50:]
    head, tail = head[~np.isnan(head)], tail[~np.isnan(tail)]
    if not len(head) or not len(tail):
        return math.nan, math.nan
    return float(head[0]), float(last.reduce(tail) if last else tail[-1])


def join(segments: Sequence[Segment], sources: Sequence[Source]) -> list[Chain]:
    if len(segments) < 2:
        return [Chain([segment]) for segment in segments]
    extents = [_Extent(segment, sources[segment.place.source].name) for segment in segments]
    extents = sorted(_in_turn(extents), key=lambda extent: extent.order)
    repeats = _repeats(extents)
    heads: dict[Chain, _Extent] = {}
    tails: dict[Chain, _Extent] = {}
    chain_of: list[Chain] = []
    for index, extent in enumerate(extents):
        segment = extent.segment
        if index in repeats:
            original, count = repeats[index]
            chain = chain_of[original]
            chain.boundaries.append((Reason.COPY, segment.place))
            tails[chain] = _extend(chain, tails[chain], extent, count)
            if segment.tokens.errors and not chain.has_errors:
                errors, no_lines = Tokens(errors=segment.tokens.errors), np.zeros_like(segment.line_spellings)
                chain.segments.append(replace(segment, tokens=errors, line_spellings=no_lines))
        elif not segment.is_fresh and (candidates := [c for c in tails if _relation(tails[c], extent).joins]):
            chain = max(reversed(candidates), key=lambda each: _closeness(tails[each], extent))
            if _is_file_lost(tails[chain], extent):
                chain.gaps_before.add(len(chain.segments))
            chain.add(_relation(tails[chain], extent), segment)
            tails[chain] = extent if segment.has_events else tails[chain]
        else:
            chain = Chain([segment])
            heads[chain] = tails[chain] = extent
        if index not in repeats:
            chain.add(Reason.NAME_ONLY, *extent.followers)
        chain_of.append(chain)
    told = [c for c in heads if c.is_log or c.has_errors or any(s.has_events for s in c.segments)]
    chains = sorted(with_consoles(told, sources) or heads, key=lambda c: min(s.place for s in c.segments))
    for earlier, later in pairwise(chains):
        reason = _relation(tails[earlier], heads[later])
        head = later.segments[0]
        place = head.place_of(head.first + int(np.argmax(head.line_spellings > 0)))
        later.boundaries.insert(0, (Reason.NO_LINK if reason.joins else reason, place))
    return chains


def _in_turn(extents: list[_Extent]) -> list[_Extent]:
    """Each rotated set in the order of its numbers, which wrap around after `.current`. This decides only
    where the files themselves do not.
    """
    families: dict[str, list[tuple[float, bool, _Extent]]] = {}
    for extent in extents:
        turn = _TURN.search(extent.name)
        number, is_current = (int(turn[1]), bool(turn[2])) if turn else (math.inf, False)
        families.setdefault(extent.family, []).append((number, is_current, extent))
    placed: list[_Extent] = []
    for family in families.values():
        current = max((number for number, is_current, _ in family if is_current), default=-1)
        ring = [each[2] for each in sorted(family, key=lambda each: (each[0] <= current, each[0]))]
        first = next((at for at, extent in enumerate(ring) if not extent.is_fragment), None)
        leaders: list[_Extent] = []
        for extent in ring[first or 0 :] + ring[: first or 0]:
            if first is not None and extent.is_fragment and leaders[-1].name != extent.name:
                leaders[-1].followers.append(extent.segment)
            else:
                leaders.append(extent)
        placed += leaders
    return placed


def _fingerprints(segment: Segment) -> tuple[Array, Array]:
    """A number for each record that no other record has, and the record's last line."""
    records = segment.tokens.closes or segment.records
    times = records.time
    if opens := segment.tokens.opens:
        records = records.take(records.order >= opens.order[0])  # a file may start inside a record
        times = opens.time[np.searchsorted(opens.order, records.order, "right") - 1]
    prints = np.nan_to_num(records.duration) * 1000 * math.pi
    for part, weight in ((times, 1.0), (records.gc_id, math.e), (records.before, 1e-6)):
        prints += np.nan_to_num(part) * weight
    return prints, records.order


def _repeats(extents: list[_Extent]) -> dict[int, tuple[int, int]]:
    """For each segment that starts with records of an earlier one: that segment, and how many it repeats."""
    prints = [_fingerprints(extent.segment)[0] for extent in extents]
    starters: dict[float, list[int]] = {}
    for index, own in enumerate(prints):
        if len(own):
            starters.setdefault(float(own[0]), []).append(index)
    firsts = np.array(list(starters))
    found: dict[int, tuple[int, int]] = {}
    for index, own in enumerate(prints):
        if found.get(index, (0, -1))[1] == len(own):
            continue
        for row in np.flatnonzero(is_among(own, firsts)).tolist():
            for other in starters[own[row]]:
                if other <= index or not _may_be_copy(extents[index], extents[other]):
                    continue
                most = min(len(own) - row, len(prints[other]))
                count = int(np.argmin(np.append(own[row : row + most] == prints[other][:most], False)))
                is_restart = count < 2 and extents[index].source == extents[other].source
                is_repeat = count == most or (count > 2 and count >= most - _CUT_RECORD)
                if is_repeat and not is_restart and count > found.get(other, (0, 0))[1]:
                    found[other] = (index, count)
    return found


def _may_be_copy(original: _Extent, other: _Extent) -> bool:
    """Equal figures are not enough: a short, steady program can repeat its own to the digit."""
    if original.source == other.source:
        is_restart = original.segment.is_fresh and other.segment.is_fresh
        if is_restart or original.segment.process != other.segment.process:
            return False
    tolerance = _START_TOLERANCE + _CLOCK_DRIFT * (other.start - original.start)
    if len(original.births) and np.abs(original.births - other.born).min() > tolerance:
        return False
    # Folders side by side are pods or hosts; one below the other is a backup.
    return original.folder.is_relative_to(other.folder) or other.folder.is_relative_to(original.folder)


def _extend(chain: Chain, tail: _Extent, copy: _Extent, count: int) -> _Extent:
    """Add what a segment holds beyond its `count` repeated records. The two meet at the last record that they
    share, so the lines after it are taken once. Returns the chain's new end.
    """
    prints, lines = _fingerprints(copy.segment)
    known, known_lines = _fingerprints(tail.segment)
    shared = np.flatnonzero(is_among(known, prints))[-1:]
    if len(shared):
        count = max(count, int(np.flatnonzero(prints == known[shared])[-1]) + 1)
    if count >= len(lines) or copy.end <= tail.end:
        return tail
    if len(shared) and chain.segments[-1] is tail.segment:
        chain.segments[-1] = tail.segment.between(tail.segment.first, int(known_lines[shared[0]]) + 1)
    chain.segments.append(copy.segment.between(int(lines[count - 1]) + 1, copy.segment.end))
    return _Extent(chain.segments[-1], copy.name)


def _closeness(earlier: _Extent, later: _Extent) -> tuple[float, ...]:
    return (earlier.family == later.family, *np.nan_to_num([earlier.end, earlier.last_id]))


def _relation(earlier: _Extent, later: _Extent) -> Reason:
    """Comparisons with NaN are false, so whatever a log does not state is no obstacle."""
    if earlier.source == later.source and earlier.segment.process != later.segment.process:
        return Reason.OTHER_PROCESS
    if later.segment.is_fresh:
        return Reason.HEADER
    if len(without_lookalikes({each.collector for each in (earlier, later) if each.collector})) > 1:
        return Reason.OTHER_COLLECTOR
    clocks_differ = (earlier.end < WALL_TIMES_FROM) != (later.start < WALL_TIMES_FROM)
    if len(earlier.dialects | later.dialects) > 1 or (clocks_differ and later.start + earlier.end > 0):
        return Reason.OTHER_FORMAT
    if later.start < earlier.end - _SLACK:
        return Reason.TIME_BACK
    if (
        later.first_id < min(earlier.last_id - IDS_BACK, earlier.first_id + 1)
        or later.first_new_id < earlier.last_new_id - IDS_BACK
        or later.first_young_id < earlier.last_young_id
    ):
        return Reason.IDS_BACK
    is_emptied = earlier.has_died or has_emptied(earlier.last_size, later.first_size).any()
    if is_emptied or (later.starts_empty and earlier.ends_filled):
        return Reason.HEAP_EMPTY
    return _link(earlier, later)


def _link(earlier: _Extent, later: _Extent) -> Reason:
    """What speaks for joining two segments, when nothing speaks against it."""
    ids_go_on = abs(later.first_id - earlier.last_id) <= IDS_BACK
    if not math.isnan(drift := abs(later.born - earlier.born_by_end)):
        same_birth = drift <= _START_TOLERANCE + _CLOCK_DRIFT * max(0.0, later.start - earlier.end)
        is_sibling = earlier.folder == later.folder and (drift < _SLACK or earlier.family == later.family)
        if same_birth and (is_sibling or drift < _SLACK / 5):
            return Reason.SAME_START
        return Reason.IDS_GO_ON if ids_go_on and is_sibling else Reason.OTHER_START
    if earlier.family == later.family:
        return Reason.IDS_GO_ON if ids_go_on else Reason.NAME_ONLY
    if earlier.folder != later.folder:
        return Reason.OTHER_FOLDER
    if not math.isnan(later.first_id + earlier.last_id):
        return Reason.IDS_GO_ON if ids_go_on else Reason.NO_LINK
    is_alike = _DIGITS.sub("", earlier.family) == _DIGITS.sub("", later.family)
    is_soon = later.start - earlier.end <= 2 * max(earlier.longest_wait, later.longest_wait)
    return Reason.TIMES_GO_ON if is_soon and (is_alike or _carries_on(earlier, later)) else Reason.NO_LINK


def _carries_on(earlier: _Extent, later: _Extent) -> bool:
    """Any two JVMs share the wall clock, and the first collection of one may well follow the last of another."""
    is_under_way = 2 * later.longest_wait < later.start < WALL_TIMES_FROM
    return is_under_way and not abs(later.first_capacity / earlier.last_capacity - 1) > _RESIZE


def _is_file_lost(earlier: _Extent, later: _Extent) -> bool:
    """For logs with no GC ids: a silence between two files that is unlike any within them."""
    silence = later.start - earlier.end
    shorter = min(earlier.end - earlier.start, later.end - later.start)
    is_unusual = silence > 2 * max(earlier.longest_wait, later.longest_wait) and silence > 0.5 * shorter
    return is_unusual and math.isnan(later.first_id) and min(earlier.records, later.records) >= 5
