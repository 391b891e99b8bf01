"""The last collections, as a crash report lists them: the heap before and after each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from advisor.model.events import Kind
from advisor.model.jdk import Collector
from advisor.model.quotes import Quote
from advisor.model.units import KIB, Unit, show
from advisor.readers.partial.sheet import Line, Seen
from advisor.sources import Source

_EVENT = re.compile(r"Event: (\d{1,10}[.,]\d{1,6}) (?:GC heap|\{heap) (before|after)", re.IGNORECASE)
_FULL_COUNT = re.compile(r"GC invocations=\d+ \(full (\d{1,10})\)")
# Each heading, with the prefix of its columns and the collector that it gives away.
_SPACES: dict[str, tuple[str, Collector | None]] = {
    "PSYoungGen": ("young_", "parallel"),
    "ParOldGen": ("old_", "parallel"),
    "PSOldGen": ("old_", "parallel"),
    "def new generation": ("young_", None),
    "DefNew": ("young_", "serial"),
    "par new generation": ("young_", None),
    "tenured generation": ("old_", "serial"),
    "Tenured": ("old_", "serial"),
    "concurrent mark-sweep generation": ("old_", "cms"),
    "garbage-first heap": ("", "g1"),
}
_SPACE = re.compile(
    rf"({'|'.join(_SPACES)}) +total (?:reserved \d+K, committed )?(\d{{1,15}})K, used (\d{{1,15}})K"
)


@dataclass
class _State:
    time: float
    is_after: bool
    quote: Quote
    fulls: int | None = None
    spaces: dict[str, tuple[float, float]] = field(default_factory=dict)  # used and committed
    collector: Collector | None = None

    def size(self, prefix: str, index: int) -> float:
        own = [sizes for name, sizes in self.spaces.items() if name == prefix or not prefix]
        return sum(sizes[index] for sizes in own)


def collector_in(lines: Sequence[Line]) -> Collector | None:
    named = (_SPACES[space[1]][1] for _, line in lines if (space := _SPACE.search(line)))
    return next(filter(None, named), None)


def committed_in(lines: Sequence[Line]) -> float | None:
    """The first statement of each space is that of the present."""
    spaces = {
        _SPACES[space[1]][0]: int(space[2]) for _, line in reversed(lines) if (space := _SPACE.search(line))
    }
    return sum(spaces.values()) * KIB or None


def pauses_in(source: Source, lines: Sequence[Line]) -> list[Seen]:
    """None for ZGC and Shenandoah, whose history is of concurrent cycles."""
    seen = []
    fulls_before = None
    for before, after in pairwise(_states(source, lines)):
        is_whole = before.spaces.keys() == after.spaces.keys() and before.spaces.keys() in (
            {""},
            {"young_", "old_"},
        )
        if before.is_after or not after.is_after or not is_whole or after.time < before.time:
            continue
        kind = Kind.FULL if _is_full(before, after, fulls_before) else Kind.YOUNG
        sizes = {
            prefix + column: state.size(prefix, index)
            for prefix in {"", *after.spaces}
            for column, state, index in (("before", before, 0), ("after", after, 0), ("capacity", after, 1))
        }
        duration, fulls_before = after.time - before.time, after.fulls
        reading = (
            f"A {'Full GC' if kind is Kind.FULL else 'young collection'} of {show(duration, Unit.DURATION)} took the"
            f" heap from {show(sizes['before'], Unit.SIZE)} to {show(sizes['after'], Unit.SIZE)}."
        )
        seen.append(
            Seen(after.quote._replace(reading=reading, time=before.time), before.time, duration, kind, sizes)
        )
    return seen


def _is_full(before: _State, after: _State, fulls_before: int | None) -> bool:
    if before.fulls != after.fulls:
        return True
    # Parallel counts a collection before it states the heap. The first shows only by what a young one cannot do.
    if before.collector != "parallel":
        return False
    if fulls_before is not None:
        return after.fulls != fulls_before
    return after.size("old_", 0) < before.size("old_", 0) or after.size("young_", 0) > 0.6 * after.size(
        "young_", 1
    )


def _states(source: Source, lines: Sequence[Line]) -> Iterator[_State]:
    state = None
    # JDK 25 cuts a long entry short, and goes on with the next in the same line.
    for number, line in ((number, part) for number, text in lines for part in re.split("(?=Event: )", text)):
        event = _EVENT.search(line)
        if state and (event or line.rstrip().endswith("events):")):
            yield state
            state = None
        if event:
            time = float(event[1].replace(",", "."))
            state = _State(time, event[2].lower() == "after", Quote(source.name, number, event[0]))
        if state and (count := _FULL_COUNT.search(line)):
            state.fulls = int(count[1])
        elif state and (space := _SPACE.search(line)):
            prefix, collector = _SPACES[space[1]]
            state.spaces.setdefault(prefix, (int(space[3]) * KIB, int(space[2]) * KIB))
            state.collector = state.collector or collector
    if state:
        yield state
