"""Lines that read as GC output and would be taken for more collections, or for another JVM."""

from dataclasses import replace

import numpy as np

from advisor.model.events import Events, Unread
from advisor.model.table import Array, count_of, is_among
from advisor.readers.gclog.owners import positions
from advisor.readers.gclog.runs.segments import Segment

_FEWEST_LINES = 3  # that make a JVM of a second dialect
_SAMPLE = 1000


def without_noise(segment: Segment, ends_mid_line: bool) -> Segment:
    _forgive_cut_ends(segment, ends_mid_line)
    return _without_bare_starts(_without_echoes(segment))


def _forgive_cut_ends(segment: Segment, ends_mid_line: bool) -> None:
    """A file that is still being written ends inside a line, and an excerpt starts inside one."""
    unread, last = segment.tokens.unread, segment.end - 1
    is_harmless = is_among(unread.order, (1, last)) & ~unread.may_be_pause
    is_cut = is_harmless | ((unread.order == last) & ends_mid_line)
    if count_of(segment.line_spellings) > count_of(is_cut):
        segment.tokens.unread = unread.take(~is_cut)


def _without_echoes(segment: Segment) -> Segment:
    """Two outputs to one stream, or two shippers, write each line twice."""
    samples = [table.take(slice(_SAMPLE)) for table in (segment.records, segment.tokens.closes) if table]
    if not samples or np.isnan(np.fmax(samples[0].time, samples[0].gc_id)).all():
        return segment
    if any(3 * count_of(_is_echo(sample)) < len(sample) for sample in samples):
        return segment
    return replace(segment, tokens=segment.tokens.map(lambda table: table.take(~_is_echo(table))))


def _is_echo(table: Events) -> Array:
    """For each row, whether the line above has the same one in the same place."""
    at = positions(table)
    wanted = at - (1 << 16)
    above = np.searchsorted(at, wanted).clip(max=len(at) - 1)
    is_same: Array = at[above] == wanted
    for name in table.columns.keys() - {"order"}:
        column = np.nan_to_num(table.columns[name], nan=-1)
        is_same &= column[above] == column
    return is_same


def _without_bare_starts(segment: Segment) -> Segment:
    """Any program may print `Using Parallel`, but a JVM stamps it as it stamps its pauses."""
    starts = segment.tokens.starts
    bare = starts.order[np.isnan(starts.time)]
    return _without(segment, bare) if len(bare) and not np.isnan(segment.records.time[-2:]).all() else segment


def without_strays(segment: Segment) -> Segment:
    """A line or two of another dialect are a quotation. At the very end, they may be the next JVM's pauses."""
    lines = segment.dialect_counts
    strays = [dialect for dialect, count in lines.items() if count < _FEWEST_LINES <= max(lines.values())]
    if not strays:
        return segment
    stray_lines = segment.first + np.flatnonzero(segment.is_in(*strays))
    if is_among(segment.tokens.starts.order, stray_lines).any():
        return segment
    stray_lines = np.setdiff1d(stray_lines, segment.tokens.unread.order)
    last_own = segment.first + np.flatnonzero(segment.is_in(*lines.keys() - strays))[-1]
    records = np.concatenate([segment.tokens.pauses.order, segment.tokens.opens.order])
    segment = _without(segment, stray_lines)
    if len(doubtful := records[records > last_own]):
        unread = Unread(order=doubtful, may_be_pause=np.ones(len(doubtful), bool))
        unread = Unread.joined(segment.tokens.unread, unread)
        segment.tokens.unread = unread.sorted_by(unread.order)
    return segment


def _without(segment: Segment, lines: Array) -> Segment:
    is_kept = np.ones(len(segment.line_spellings), bool)
    is_kept[lines - segment.first] = False
    return segment.keeping(is_kept)
