"""The tables that lines add rows to. A row's `order` is the number of its line."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from advisor.model import events as e
from advisor.model.run import Tables
from advisor.model.table import Exact, Label, Number, Seconds, Truth

T = TypeVar("T", bound=e.Events)


class Records(e.Pauses, e.Events):
    """Pauses, or what single lines say of them."""

    serial: Number  # OpenJ9's id of an element
    has_failed: Truth
    eden_after: Number
    survivor_before: Number
    used: Number
    free: Number


class Texts(e.Events):
    text: Label


class Streams(Texts):
    """Where the name of the writing process changes."""

    stream: Exact  # a hash of that name
    may_be_thread: Truth


class Stamps(e.Events):
    date: Exact  # yyyymmdd
    clock: Seconds  # into that day
    zone: Number
    wall: Seconds  # since 1970


class Generations(e.Events):
    is_parallel: Truth


class Shares(e.Events):
    percent: Number


class Errors(e.Events):
    is_notice: Truth  # OpenJ9's dump agent names the error without its message
    day: Exact  # yyyymmdd, where its line states one


class Tokens(Tables):
    """A run's tables, and those that are used up to make them. Only the ones with rows are held."""

    pauses: Records = Records()
    whole_pauses = pause_starts = opens = closes = part_opens = collections = collection_ends = Records()
    marks = causes = failures = cpu = workers = cms_old = remark_young = occupancy = Records()
    heap = young = old = meta = eden = survivor = generation_sizes = Records()
    eden_regions = survivor_regions = old_regions = humongous_regions = Records()
    starts = rotations = losses = duty_cycles = operations = interleaved = e.Events()
    liveness_titles = reference_titles = free_list_titles = triggers = e.Events()
    spreads = split_phases = reference_counts = e.Phases()
    free_space = largest_chunk = e.Sizes()
    header = printed_flags = reservations = Texts()
    streams = Streams()
    anchors = Stamps()  # where the wall clock moves against the uptime
    generations = Generations()
    class_space = Shares()
    errors = Errors()

    def __init__(self, **tables: e.Events) -> None:
        vars(self).update({name: table for name, table in tables.items() if len(table)})

    @property
    def all(self) -> dict[str, e.Events]:
        return {name: table for name, table in vars(self).items() if len(table)}

    def among(self, names: Iterable[str]) -> list[e.Events]:
        return [table for name in sorted(names) if (table := getattr(self, name))]

    def map(self, change: Callable[[e.Events], e.Events]) -> "Tokens":
        return Tokens(**{name: change(table) for name, table in self.all.items()})

    def pop(self, table: T) -> T:
        """Let go of a table, so that its memory is freed once the caller is done with it."""
        self.__dict__ = {name: other for name, other in vars(self).items() if other is not table}
        return table


# Fields that only `explain` reads, from single lines. A table that is only named here has no rows.
LINE_ONLY = {
    "phases": {"low"},
    "spreads": {"low"},
    "tenuring": {"desired", "limit"},
    "tlabs": {"unused"},
    "predictions": {"cards"},
    "pacing": {"interval"},
    "marking_summary": {"count"},
    "swept": {"before", "after", "capacity"},
    "tlab_threads": {"size", "refills"},
    "from_space": {"capacity", "percent"},
    "snapshots": {"name"},
    "failed_promotions": {"size"},
    "allocated": {"size"},
}


def fields_of(table: str) -> set[str]:
    """Raises AttributeError for a table that is not declared."""
    rows = getattr(Tokens, table, e.Events()) if table in LINE_ONLY else getattr(Tokens, table)
    return {*rows.declared, *LINE_ONLY.get(table, ())}


def tables(*names: str) -> frozenset[str]:
    """The names, checked."""
    return frozenset(filter(fields_of, names))


def concatenate(parts: Sequence[T]) -> T:
    """Join tables end to end. They are emptied on the way, so that memory never holds both."""
    if len(parts) == 1:
        return parts[0]
    joined = {}
    for name in sorted({name for part in parts for name in part.columns}, key=lambda n: n == "order"):
        joined[name] = np.concatenate([getattr(part, name) for part in parts])
        for part in parts:
            part.columns.pop(name, None)
    return type(parts[0])(**joined)
