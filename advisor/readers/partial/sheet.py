"""What the small readers share: a file's lines, and the making of a run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from advisor.model import limits
from advisor.model.events import Kind, Mark, Pauses
from advisor.model.quotes import Quote
from advisor.model.run import Run
from advisor.model.table import Table
from advisor.readers.partial import Partial
from advisor.readers.protocol import Problem
from advisor.sources import CutShort, Source, blocks
from advisor.sources.lines import EndsMidLine

T = TypeVar("T", bound=Table)
Line = tuple[int, str]


class UnusableError(Exception):
    """The file is of a known kind, and cannot be used. The message says why."""


class Seen(NamedTuple):
    """One pause."""

    quote: Quote
    start: float
    duration: float
    kind: Kind
    sizes: Mapping[str, float]  # by the columns of `Pauses`


def read_each(
    readers: Iterable[tuple[Source, Callable[[Source], list[Run]]]],
) -> tuple[list[Run], list[Problem]]:
    runs, problems = [], []
    for source, read in readers:
        try:
            runs += read(source)
        except UnusableError as cause:
            problems.append(Problem(source, str(cause)))
    return runs, problems


def lines_of(source: Source, wanted: Callable[[bytes], bool] = bool) -> Iterator[Line]:
    """Those of the blocks that are wanted, with their numbers."""
    first = 1
    try:
        for block in blocks(source):
            if wanted(block):
                yield from enumerate(
                    block[:-1].decode(errors="replace").replace("\xa0", " ").split("\n"), first
                )
            first += block.count(b"\n")
    except EndsMidLine:
        return
    except CutShort as damage:
        raise UnusableError(f"cannot be read: {damage}") from None


def bounded(lines: Iterable[Line]) -> list[Line]:
    kept: list[Line] = []
    for number, text in lines:
        kept.append((number, text[: limits.GC_LINE_BYTES]))
        if len(kept) > limits.PARTIAL_LINES:
            raise UnusableError(
                f"more than {limits.PARTIAL_LINES:,} lines to read; give the part that matters"
            )
    return kept


def new_run(source: Source, shows: str) -> Run:
    doubt = f"{shows}, so it can prove trouble but not health. That takes a GC log."
    return Run(reader=Partial.name, files=[source.name], is_partial=True, doubts=[doubt])


def table_of(kind: type[T], rows: Sequence[Mapping[str, float]]) -> T:
    names = {name for row in rows for name in row}
    unknown = kind.declared
    return kind(
        **{
            name: np.array([row.get(name, unknown[name]) for row in rows], unknown[name].dtype)
            for name in names
        }
    )


def pauses_of(run: Run, seen: Sequence[Seen], *, are_all: bool) -> Pauses:
    """Unless they `are_all` of their time, no rate may be taken from one to the next."""
    rows = [
        {
            "order": run.order_for(each.quote),
            "time": each.start,
            "duration": each.duration,
            "kind": each.kind,
            "marks": 0 if are_all else Mark.AFTER_GAP,
            **each.sizes,
        }
        for each in seen
    ]
    return table_of(Pauses, rows)
