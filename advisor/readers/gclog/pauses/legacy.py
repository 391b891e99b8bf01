"""Pauses from the format of JDK 6 to 8, by matching the brackets that open and close each record.

Depth is counted anew from every record's opening, so a damaged record costs no other.
"""

from typing import NamedTuple

import numpy as np

from advisor.model.events import Events, Kind, Mark, Pauses, Phases, cause
from advisor.model.table import Array, code, distinct, is_among, is_stated
from advisor.readers.gclog import owners as own
from advisor.readers.gclog.owners import owners_by_previous, positions
from advisor.readers.gclog.tokens import Records, Tokens


class _Brackets(NamedTuple):
    starts: Array  # positions; the first record has no opening, and starts at 0
    opens: Array  # rows of `opens`, or -1
    closes: Array  # rows of `closes`, or -1 for a record that never ends
    strays: Array  # rows of `closes` that close more than was opened


def assemble(tokens: Tokens) -> tuple[Records, own.Owners]:
    opens, closes, parts = map(tokens.pop, (tokens.opens, tokens.closes, tokens.part_opens))
    brackets = _match_brackets(opens, closes, parts, tokens.remark_young)
    _adopt_orphan(brackets, closes, tokens)
    is_whole = brackets.closes >= 0
    pause_of_record, starts = own.ranks(is_whole), brackets.starts
    pauses = _pauses(opens, brackets.opens[is_whole], closes.take(brackets.closes[is_whole]))
    ends = positions(closes)[brackets.closes[is_whole]]
    cut = brackets.opens[1:][~is_whole[1:]]
    if len(cut) and not is_whole[-1] and not _is_full(opens.take(cut[-1:]), tokens):
        cut = cut[:-1]  # a live log may well end inside an ordinary pause
    # Sizes and a duration that close nothing are a collection whose opening was lost.
    strays = closes.order[brackets.strays]
    headless = distinct(strays[is_among(strays, tokens.heap.order)]) if len(strays) else strays
    tokens.unfinished = Events(order=np.sort(np.concatenate([opens.order[cut], headless])))
    tokens.split_phases = _split_phases(parts, closes)
    del opens, closes, brackets  # the pauses grow as the tokens go, which keeps the peak of memory low

    def owners(table: Events) -> Array:
        return pause_of_record.take(owners_by_previous(starts, positions(table)))

    def inside(table: Events) -> Array:
        found = owners(table)
        return np.where(positions(table) < ends[found], found, -1) if len(ends) else found

    own.add_marks(pauses, inside(tokens.marks), tokens.marks)
    own.add_marks(pauses, inside(parts), parts)
    failed = inside(tokens.failures)
    pauses.fill(failed[failed >= 0], has_failed=True)
    _add_generations(pauses, tokens, inside)
    _add_cms_sizes(pauses, tokens.pop(tokens.occupancy), inside)
    own.attach(pauses, owners(tokens.meta), meta_order=tokens.meta.order)
    own.attach_sizes(pauses, owners(tokens.heap), tokens.pop(tokens.heap), "")
    own.attach_sizes(pauses, owners(tokens.meta), tokens.pop(tokens.meta), "meta_")
    own.attach_sizes(pauses, owners(tokens.eden), tokens.pop(tokens.eden), "eden_")
    own.attach_sizes(pauses, owners(tokens.survivor), tokens.pop(tokens.survivor), "survivor_")
    young, old, cpu = map(tokens.pop, (tokens.remark_young, tokens.cms_old, tokens.cpu))
    own.attach(pauses, inside(young), young_before=young.used, young_capacity=young.capacity)
    own.attach(pauses, inside(old), old_before=old.used, old_capacity=old.capacity)
    own.add_marks(pauses, inside(old), old)
    pauses.marks[pauses.kind == Kind.INITIAL_MARK] |= int(Mark.STARTS_MARKING)
    after_end = np.where(inside(cpu) < 0, owners(cpu), -1)
    own.attach_cpu(pauses, own.firsts(after_end), cpu)
    if is_stated(tokens.phases.workers):
        own.attach(pauses, owners(tokens.phases), workers=tokens.phases.workers)
        tokens.phases = tokens.phases.without(tokens.phases.workers)
    return pauses, owners


def _is_full(last: Records, tokens: Tokens) -> bool:
    """Whether the log's last record is a Full GC, or has come to the old generation."""
    old = tokens.generations.take(slice(-1, None)).named("old")
    return bool(last.kind[0] == Kind.FULL or (positions(old) > positions(last)).any())


def _match_brackets(opens: Records, closes: Records, parts: Records, remarks: Records) -> _Brackets:
    open_at, close_at, part_at = positions(opens), positions(closes), positions(parts)

    def depth(at: Array) -> Array:
        """Brackets opened before each position, less those closed up to and including it."""
        found = np.searchsorted(open_at, at).astype(np.int32)
        found += np.searchsorted(part_at, at)
        found -= np.searchsorted(close_at, at, "right")
        return found

    # Only a remark holds another collection, and the terse form puts both openings on one line.
    open_depths = depth(open_at)
    follows_remark = np.diff(np.searchsorted(positions(remarks), open_at)) > 0
    follows_remark |= (opens.cause[:-1] == cause("CMS Final Remark")) & (opens.cause[1:] == opens.cause[:-1])
    is_nested = (np.diff(open_depths) == 1) & (follows_remark | (np.diff(opens.order) == 0))
    outer = np.flatnonzero(np.concatenate([[True], ~is_nested])[: len(opens)])

    starts = np.concatenate([[0], open_at[outer]])
    record_of_close = owners_by_previous(starts, close_at)
    levels = depth(close_at) - np.append(np.int32(0), open_depths[outer])[record_of_close]
    ending = np.flatnonzero((levels == 0) & (record_of_close > 0))[::-1]
    record_closes = np.full(len(starts), -1, np.int32)
    record_closes[record_of_close[ending]] = ending  # the first of a record is written last

    strays = np.flatnonzero((levels < 0) & (record_of_close > 0))
    return _Brackets(starts, np.concatenate([[-1], outer], dtype=np.int32), record_closes, strays)


def _adopt_orphan(brackets: _Brackets, closes: Records, tokens: Tokens) -> None:
    """A log that starts inside a record still states that pause's end: the last closing bracket before
    the CPU times or the next record.
    """
    close_at = positions(closes)
    next_record = brackets.starts[1:2]
    following = [*next_record, *positions(tokens.cpu.take(slice(1)))]
    if following and (count := int(np.searchsorted(close_at, min(following)))):
        remark = positions(tokens.cms_old.take(slice(1)))
        if len(remark) and len(next_record) and close_at[count - 1] < remark[0] < next_record[0]:
            count = int(np.searchsorted(close_at, next_record[0]))  # that was a collection inside the remark
        brackets.closes[0] = count - 1


def _pauses(opens: Records, open_rows: Array, closes: Records) -> Records:
    pauses = own.blank_pauses(closes).with_columns(end_order=closes.order)
    opened = np.flatnonzero(open_rows >= 0)
    pauses.fill(opened, **Pauses.of(opens).take(open_rows[opened]).columns)
    return pauses


def _split_phases(parts: Records, closes: Records) -> Phases:
    """`[weak refs processing` is closed only after the lines that it holds. Parts that hold other open parts
    are rare, and are left out.
    """
    following = np.searchsorted(positions(closes), positions(parts))
    is_innermost = np.diff(following, append=-1) != 0
    rows = np.flatnonzero(is_innermost & (following < len(closes)) & (parts.name != 0))
    return Phases.of(parts.take(rows)).with_columns(duration=closes.duration[following[rows]])


def _add_generations(pauses: Records, tokens: Tokens, inside: own.Owners) -> None:
    """`[ParNew` and its sizes can stand lines apart. Sizes belong to the last generation named."""
    named, split = tokens.pop(tokens.generations), tokens.pop(tokens.generation_sizes)
    names, of_split = own.titles(split, named), inside(split)
    # Serial and CMS print a Full GC that began as a young one without the word Full.
    collects_old = np.concatenate([inside(tokens.old), inside(named.named("old"))])
    own.attach_sizes(pauses, inside(tokens.young), tokens.pop(tokens.young), "young_")
    own.attach_sizes(pauses, np.where(names == code("young"), of_split, -1), split, "young_")
    own.attach_sizes(pauses, inside(tokens.old), tokens.pop(tokens.old), "old_")
    own.attach_sizes(pauses, np.where(names == code("old"), of_split, -1), split, "old_")
    pauses.kind[collects_old[collects_old >= 0]] = Kind.FULL
    pauses.kind[pauses.marked(Mark.MODE_FAILURE | Mark.MODE_INTERRUPTED)] = Kind.FULL
    pauses.kind[(pauses.kind == Kind.OTHER) & (pauses.young_after >= 0)] = Kind.YOUNG


def _add_cms_sizes(pauses: Records, sizes: Records, inside: own.Owners) -> None:
    """CMS's own pauses state one size. In the terse form, only a cause can say which of the two it is."""
    owners = inside(sizes)
    own.attach(pauses, owners, before=sizes.before, after=sizes.before, capacity=sizes.capacity)
    rows = owners[owners >= 0]
    rows = rows[pauses.kind[rows] != Kind.INITIAL_MARK]
    is_remark = pauses.cause[rows] == cause("CMS Final Remark")
    pauses.kind[rows] = np.where(is_remark, Kind.REMARK, Kind.OTHER)
    pauses.fill(rows[is_remark], cause=0)
