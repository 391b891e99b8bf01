"""Where a run stands in its files. The order of an event is the number of its line within the run."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from advisor.model.run import Run
from advisor.sources import Source

Dialect = Literal["unified", "legacy", "xml"]  # of JDK 9 and later, of 8 and before, of OpenJ9


class Place(NamedTuple):
    """A line of one of the sources, counted as the reader splits them."""

    source: int
    line: int


class Stretch(NamedTuple):
    """Where some of a run's lines came from. `step` is -1 in a file saved newest first."""

    first: int
    length: int
    place: Place
    step: int


class Origin(NamedTuple):
    dialect: Dialect
    stretches: list[Stretch]
    sources: dict[int, Source]
    opens_records: bool  # a pause's order is its first line, and not a summary that follows its details

    def place(self, order: int) -> Place:
        stretch = self.stretches[max(bisect_right(self.stretches, order, key=lambda s: s.first) - 1, 0)]
        return Place(stretch.place.source, stretch.place.line + stretch.step * (order - stretch.first))

    def order_at(self, place: Place) -> int | None:
        for stretch in self.stretches:
            offset = (place.line - stretch.place.line) * stretch.step
            if stretch.place.source == place.source and 0 <= offset < stretch.length:
                return stretch.first + offset
        return None


def origin_of(run: Run) -> Origin:
    assert isinstance(run.origin, Origin), f"this run was read by {run.reader!r}"
    return run.origin
