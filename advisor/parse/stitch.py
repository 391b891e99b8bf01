"""Pieces, joined into the lives of JVMs: in time order whatever their files are called, each record once."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np

from advisor.model.table import Array
from advisor.parse.identity import collector_of
from advisor.parse.pieces import EVENT_TABLES, Piece
from advisor.parse.timestamps import WALL_TIMES_FROM, with_uptime

_SLACK = 0.05  # seconds
_START_TOLERANCE = 2.0  # seconds by which two files of one JVM may differ on when it started
_CLOCK_DRIFT = 1e-3
_ROTATION_SUFFIX = re.compile(r"(?:[.-]\d+|\.current|\.(?:gz|bz2|xz|zst|log|txt))*$")


@dataclass
class Life:
    pieces: list[Piece]
    gaps_before: set[int] = field(default_factory=set)  # indices of pieces that follow a lost file
    copies: list[str] = field(default_factory=list)  # files that repeat its records


class _Outline:
    """What is needed of a piece to place it."""

    def __init__(self, piece: Piece, name: str) -> None:
        self.piece, self.name = piece, name
        records = piece.records
        if not len(records):
            records = next(
                (piece.tables[table] for table in sorted(EVENT_TABLES) if table in piece.tables), records
            )
        self.start, self.end = _ends(records.time)
        self.first_id, self.last_id = _ends(records.gc_id, np.fmax)
        self.records = len(piece.records)
        self.longest_wait = float(np.fmax.reduce(np.diff(records.time), initial=0))
        anchors = with_uptime(piece.table("anchors"))
        self.born, self.born_by_end = _ends(anchors.wall - anchors.time)
        self.collector = collector_of(piece.trait_counts, piece.tables)
        self.folder = PurePath(name).parent
        self.family = _ROTATION_SUFFIX.sub("", name[-300:])

    @property
    def order(self) -> tuple[float, float, int]:
        start, first_id = np.nan_to_num([self.start, self.first_id], nan=0)
        return start, first_id, -self.records if start or first_id else 0


def _ends(values: Array, last: np.ufunc | None = None) -> tuple[float, float]:
    head, tail = values[:50], values[-50:]
    head, tail = head[~np.isnan(head)], tail[~np.isnan(tail)]
    if not len(head) or not len(tail):
        return math.nan, math.nan
    return float(head[0]), float(last.reduce(tail) if last else tail[-1])


def stitch(pieces: Sequence[Piece], names: Sequence[str]) -> list[Life]:
    outlines = sorted(
        (_Outline(piece, names[piece.origin.source]) for piece in pieces), key=lambda o: o.order
    )
    repeats = _repeats(outlines)
    lives: list[Life] = []
    tails: list[_Outline] = []
    life_of: dict[int, int] = {}
    for index, outline in enumerate(outlines):
        original, count = repeats.get(index, (None, 0))
        if original is not None:
            at = life_of[index] = life_of[original]
            lives[at].copies.append(outline.name)
            if rest := _after_record(outline, count, tails[at]):
                lives[at].pieces.append(rest.piece)
                tails[at] = rest
        elif (found := _predecessor(outline, tails)) is not None:
            life_of[index] = found
            if _is_file_lost(tails[found], outline):
                lives[found].gaps_before.add(len(lives[found].pieces))
            lives[found].pieces.append(outline.piece)
            tails[found] = outline if outline.piece.has_events else tails[found]
        else:
            life_of[index] = len(lives)
            lives.append(Life([outline.piece]))
            tails.append(outline)
    told = [life for life in lives if any(piece.has_events or piece.is_fresh for piece in life.pieces)]
    return sorted(told or lives, key=lambda life: min(piece.origin for piece in life.pieces))


def _fingerprints(piece: Piece) -> tuple[Array, Array]:
    """A number for each record that no other record has, and the record's last line."""
    records = piece.tables.get("closes") or piece.records
    times = records.time
    if "opens" in piece.tables:
        opens = piece.tables["opens"]
        records = records.take(records.line >= opens.line[0])  # a file may start inside a record
        times = opens.time[np.searchsorted(opens.line, records.line, "right") - 1]
    prints = np.nan_to_num(records.ms) * math.pi
    for part, weight in ((times, 1.0), (records.gc_id, math.e), (records.before, 1e-6)):
        prints += np.nan_to_num(part) * weight
    return prints, records.line


def _repeats(outlines: list[_Outline]) -> dict[int, tuple[int, int]]:
    """For each piece that starts with records of an earlier one: that piece, and how many it repeats."""
    if len(outlines) < 2:
        return {}
    prints = [_fingerprints(outline.piece)[0] for outline in outlines]
    starters: dict[float, list[int]] = {}
    for index, own in enumerate(prints):
        for first in own[:1].tolist():
            starters.setdefault(first, []).append(index)
    firsts = np.array(list(starters))
    found: dict[int, tuple[int, int]] = {}
    for index, own in enumerate(prints):
        if found.get(index, (0, -1))[1] == len(own):
            continue
        for row in np.flatnonzero(np.isin(own, firsts)).tolist():
            for other in starters[own[row]]:
                count = min(len(own) - row, len(prints[other]))
                is_repeat = other > index and np.array_equal(own[row : row + count], prints[other][:count])
                is_restart = (
                    outlines[other].piece.origin.source == outlines[index].piece.origin.source and count < 2
                )
                if is_repeat and not is_restart and count > found.get(other, (0, 0))[1]:
                    found[other] = (index, count)
    return found


def _after_record(outline: _Outline, count: int, tail: _Outline) -> _Outline | None:
    """What a piece holds beyond its first records, and beyond all that the life has so far."""
    piece = outline.piece
    prints, lines = _fingerprints(piece)
    known = np.flatnonzero(prints == _fingerprints(tail.piece)[0][-1:].sum())
    count = max(count, int(known[-1]) + 1) if len(known) else count
    if count >= len(lines) or outline.end <= tail.end:
        return None
    return _Outline(piece.between(int(lines[count - 1]) + 1, piece.end), outline.name)


def _predecessor(outline: _Outline, tails: list[_Outline]) -> int | None:
    if outline.piece.is_fresh:
        return None
    candidates = [index for index, tail in enumerate(tails) if _continues(tail, outline)]
    return max(
        candidates,
        key=lambda index: (tails[index].family == outline.family, _last(tails[index]), index),
        default=None,
    )


def _last(outline: _Outline) -> tuple[float, ...]:
    return tuple(np.nan_to_num([outline.end, outline.last_id]))


def _continues(earlier: _Outline, later: _Outline) -> bool:
    """Comparisons with NaN are false, so whatever a log does not state is no obstacle."""
    collectors = {earlier.collector, later.collector} - {None}
    if len(collectors) > 1 and collectors != {"cms", "serial"}:  # DefNew, before CMS has shown itself
        return False
    same_source = earlier.piece.origin.source == later.piece.origin.source
    if (same_source and earlier.piece.process != later.piece.process) or later.start < earlier.end - _SLACK:
        return False
    if later.first_id < earlier.last_id - 3 and later.first_id < earlier.first_id + 1:
        return False
    if (earlier.end < WALL_TIMES_FROM) != (later.start < WALL_TIMES_FROM) and later.start + earlier.end > 0:
        return False
    ids_go_on = abs(later.first_id - earlier.last_id) <= 3
    if not math.isnan(drift := abs(later.born - earlier.born_by_end)):
        same_birth = drift <= _START_TOLERANCE + _CLOCK_DRIFT * (later.start - earlier.end)
        is_sibling = earlier.folder == later.folder and (drift < _SLACK or earlier.family == later.family)
        return (same_birth and (is_sibling or drift < _SLACK / 5)) or (ids_go_on and is_sibling)
    if earlier.family == later.family:
        return True
    is_close = later.start - earlier.end <= 2 * max(earlier.longest_wait, later.longest_wait)
    numbered = not math.isnan(later.first_id + earlier.last_id)
    return earlier.folder == later.folder and (ids_go_on if numbered else is_close)


def _is_file_lost(earlier: _Outline, later: _Outline) -> bool:
    """For logs with no GC ids: a silence between two files that is unlike any within them."""
    silence = later.start - earlier.end
    shorter = min(earlier.end - earlier.start, later.end - later.start)
    is_unusual = silence > 2 * max(earlier.longest_wait, later.longest_wait) and silence > 0.5 * shorter
    return is_unusual and math.isnan(later.first_id) and min(earlier.records, later.records) >= 5
