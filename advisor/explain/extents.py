"""Which lines make up a pause."""

from bisect import bisect_left
from itertools import takewhile

from advisor.derive.cycle import CYCLE_KINDS
from advisor.explain.excerpt import Excerpt
from advisor.explain.pauses import last_line
from advisor.explain.readings import PAUSE_START, STEP_START
from advisor.explain.statements import LogLine
from advisor.readers.gclog import origin_of

REACH = 4000  # lines to either side; trace logging can write a few thousand for one pause
_LEADS = ("Heap before GC", "TLAB", "exclusive-start")


def pause_around(excerpt: Excerpt, number: int) -> tuple[int, list[LogLine]] | None:
    """The row and the lines of the pause that a line is part of."""
    pauses = excerpt.run.pauses
    following = bisect_left(pauses.order, number)
    for row in (following, following - 1):
        if 0 <= row < len(pauses):
            lines = _lines_of(excerpt, row)
            if any(line.number == number for line in lines):
                return row, lines
    return None


def is_concurrent(line: LogLine) -> bool:
    return bool(line.stating("concurrent") or STEP_START.match(line.message))


def _lines_of(excerpt: Excerpt, row: int) -> list[LogLine]:
    run, pauses, dialect = excerpt.run, excerpt.run.pauses, origin_of(excerpt.run).dialect
    anchor, end = int(pauses.order[row]), last_line(run, row)
    before = excerpt.between(last_line(run, row - 1) + 1 if row else 1, anchor - 1)
    own = excerpt.between(anchor, end)
    after = excerpt.between(end + 1, int(pauses.order[row + 1]) - 1 if row + 1 < len(pauses) else end + REACH)
    if dialect == "xml":
        return _from_last(before, [line for line in before if line.message.startswith(_LEADS)]) + own
    if origin_of(run).opens_records:
        leads = [line for line in before if line.message.startswith(_LEADS) and "fill" not in line.message]
        lines = [line for line in before if leads and line.number >= leads[0].number] + own + _trailing(after)
        return [line for line in lines if not _is_interloper(line)]
    ids = (pauses.gc_id[row], pauses.nested_id[row])
    if pauses.kind[row] in CYCLE_KINDS or dialect == "legacy":  # the cycle's other lines share its id
        starts = [line for line in before if PAUSE_START.match(line.message) and line.gc_id != ids[1]]
        before, after = _from_last(before, starts), []
    lines = [*before, *own, *after]
    return [line for line in lines if (dialect == "legacy" or line.gc_id in ids) and not is_concurrent(line)]


def _from_last(lines: list[LogLine], starts: list[LogLine]) -> list[LogLine]:
    return [line for line in lines if starts and line.number >= starts[-1].number]


def _trailing(lines: list[LogLine]) -> list[LogLine]:
    """On JDK 8, the heap's sizes and its snapshot can follow the end of a record."""
    if not lines or not (lines[0].message.startswith("Heap after GC") or lines[0].stating("heap")):
        return []
    is_snapshot = not lines[0].stating("heap")
    rows = takewhile(lambda line: " used" in line.message or line.stating("settings"), lines[1:])
    return [lines[0], *rows] if is_snapshot else lines[:1]


def _is_interloper(line: LogLine) -> bool:
    """A concurrent thread's line in the middle of a record."""
    return is_concurrent(line) and all(statement.topic == "concurrent" for statement in line.statements)
