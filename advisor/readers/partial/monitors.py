"""The log of a server that reports its own slow collections."""

import math
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from advisor.model.clock import Anchor, Clock
from advisor.model.events import Kind, Stretches, Waits
from advisor.model.quotes import Quote
from advisor.model.run import Run
from advisor.model.units import Unit, show
from advisor.model.words import counted
from advisor.readers.partial.monitor_lines import (
    MARKS,
    Collected,
    NoCollection,
    Overhead,
    Statement,
    Stop,
    statements,
)
from advisor.readers.partial.sheet import Seen, bounded, lines_of, new_run, pauses_of, table_of
from advisor.sources import Source

# ISO dates, and log4j's yy/MM/dd as Hadoop's console has it.
_DATE = re.compile(
    r"(?:(\d{4})-(\d\d)-(\d\d)[T ]|\b(\d\d)/(\d\d)/(\d\d) )(\d\d):(\d\d):(\d\d)(?:[.,](\d{1,9}))?(Z)?"
)
_NODE = re.compile(r'\] ?\[([^\]]{1,200})\] \[gc\]|node\.name" ?: ?"([^"]{1,200})"')
_MOST_IN_A_LINE = 100  # collections
_NAMES = {Kind.YOUNG: "young collection", Kind.FULL: "collection of the old generation"}


class _Entry(NamedTuple):
    statement: Statement
    line: int
    stamp: str
    wall: float  # seconds since 1970, as the log's own clock read
    is_utc: bool
    node: str  # never shown


def read(source: Source) -> list[Run]:
    """One run for each node, and for each time that it started."""
    nodes: dict[str, list[_Entry]] = {}
    for entry in _entries(source):
        nodes.setdefault(entry.node, []).append(entry)
    runs = [_run(source, life) for entries in nodes.values() for life in _lives(entries)]
    return [run for run in runs if run.records]


def _entries(source: Source) -> Iterator[_Entry]:
    marks = re.compile("|".join(re.escape(mark.decode()) for mark in MARKS))
    lines = lines_of(source, lambda block: any(mark in block for mark in MARKS))
    last: _Entry | None = None
    seen = set()
    for number, line in bounded(each for each in lines if marks.search(each[1])):
        node, date = _NODE.search(line), _DATE.search(line)
        for statement in statements(line):
            entry = _Entry(statement, number, "", math.nan, False, (node[1] or node[2]) if node else "")
            if date:
                entry = entry._replace(stamp=date[0], wall=_wall(date), is_utc=bool(date[11]))
            # Hadoop goes on in lines of their own.
            if last and last.line + 1 == number and statement.text.startswith(("GC pool", "No GCs")):
                entry = entry._replace(wall=last.wall, is_utc=last.is_utc)
            last, key = entry, (entry.node, entry.wall, statement.text)
            if math.isnan(entry.wall) or key not in seen:  # a line may be logged twice
                seen.add(key)
                yield entry


def _wall(date: re.Match[str]) -> float:
    year, month, day = map(int, date.group(1, 2, 3) if date[1] else (f"20{date[4]}", date[5], date[6]))
    hour, minute, second = map(int, date.group(7, 8, 9))
    try:
        since_1970 = datetime(year, month, day, hour, minute, second) - datetime(1970, 1, 1)
    except ValueError:
        return math.nan
    return since_1970.total_seconds() + float(f"0.{date[10] or 0}")


def _lives(entries: list[_Entry]) -> Iterator[list[_Entry]]:
    if not any(math.isnan(entry.wall) for entry in entries):
        entries = sorted(entries, key=lambda entry: entry.wall)
    life: list[_Entry] = []
    last_turn = 0
    for entry in entries:
        turn = _turn(entry.statement)
        if turn is not None and turn < last_turn:
            yield life
            life = []
        life.append(entry)
        last_turn = last_turn if turn is None else turn
    yield life


def _turn(statement: Statement) -> int | None:
    return statement.turn if isinstance(statement, Collected | Overhead) else None


def _run(source: Source, entries: Sequence[_Entry]) -> Run:
    run = new_run(source, "A server's GC monitor reports only the slow collections")
    is_timed = not any(math.isnan(entry.wall) for entry in entries)
    origin = min(entry.wall - getattr(entry.statement, "seconds", 0) for entry in entries)
    summed_up = {entry.statement.turn for entry in entries if isinstance(entry.statement, Overhead)}
    seen: list[Seen] = []
    stretches, freezes = [], []
    for at, entry in enumerate(entries):
        statement, end = entry.statement, entry.wall - origin if is_timed else math.nan
        if isinstance(statement, NoCollection):
            continue
        account = _account(entries[at + 1 : at + 5]) if isinstance(statement, Stop) else None
        if account is not None and account > statement.seconds / 2:
            continue  # the collections stand for it
        run.records += 1
        text = " ".join(filter(None, [entry.stamp and f"… {entry.stamp}", "…", statement.text]))
        quote = Quote(source.name, entry.line, text, _reading(statement), round(end, 3) if is_timed else None)
        row = {"order": run.order_for(quote), "time": end, "duration": statement.seconds}
        if isinstance(statement, Stop):
            if account is None:  # as after grep, which leaves out the lines that tell
                seen.append(Seen(quote, end - statement.seconds, statement.seconds, Kind.OTHER, {}))
            else:
                freezes.append(row)
        elif isinstance(statement, Overhead):
            stretches.append(row | {"span": statement.span})
        else:
            run.collector = run.collector or statement.collector
            seen += _pauses(statement, quote, end)
            stretches += [] if statement.turn in summed_up else [row | {"span": statement.seconds}]
    run.pauses = pauses_of(run, sorted(seen, key=lambda each: each.start), are_all=False)
    run.stretches, run.freezes = table_of(Stretches, stretches), table_of(Waits, freezes)
    if is_timed:
        run.clock = Clock(False, (Anchor(0, origin, 0 if entries[0].is_utc else None),))
        run.start, run.end = 0.0, entries[-1].wall - origin
    return run


def _account(following: Sequence[_Entry]) -> float | None:
    """The seconds of collections that Hadoop states after a stop, or None if those lines are missing."""
    told = list(
        takewhile(lambda each: isinstance(each, Collected | NoCollection), (e.statement for e in following))
    )
    return sum(each.seconds for each in told if isinstance(each, Collected)) if told else None


def _pauses(collected: Collected, quote: Quote, end: float) -> list[Seen]:
    """Where a line sums up several, each gets their mean, which the longest of them took at least."""
    number = min(collected.number, _MOST_IN_A_LINE)
    each = collected.seconds / collected.number
    sizes = collected.sizes
    if number > 1:
        sizes = {column: size for column, size in sizes.items() if not column.endswith("before")}
    return [
        Seen(quote, end - left * each, each, collected.kind, sizes if left == 1 else {})
        for left in range(number, 0, -1)
    ]


def _reading(statement: Collected | Overhead | Stop) -> str:
    time = show(statement.seconds, Unit.DURATION)
    if isinstance(statement, Stop):
        return f"The process stood still for {time}."
    if isinstance(statement, Overhead):
        return f"Collections took {time} of {show(statement.span, Unit.DURATION)}."
    what = _NAMES.get(statement.kind, "concurrent cycle") if statement.number == 1 else "collection"
    left = (
        f", and left {show(statement.sizes['after'], Unit.SIZE)} in use" if "after" in statement.sizes else ""
    )
    return f"{counted(statement.number, what)} stopped the application for {time}{left}."
