"""A stretch of a source that one JVM wrote in one go."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from advisor.model.events import Place
from advisor.model.table import Array, Table, code
from advisor.parse.grammar import TIMED
from advisor.parse.scan import Trait

EVENT_TABLES = TIMED - {"starts"} | {"closes"}
_FIRST_OPENJ9_SERIALS = 40


@dataclass
class Piece:
    """Lines `first` to `end - 1` of a source, numbered in time order."""

    tables: dict[str, Table]
    labels: dict[int, str]
    first: int
    end: int
    origin: Place  # where `first` is in the source
    step: int
    line_traits: Array  # of the lines from `first` on
    traits: list[Trait | None]
    process: str = ""  # the pod or pid, where the source holds several

    def table(self, name: str) -> Table:
        return self.tables.get(name) or Table()

    def between(self, first: int, end: int) -> "Piece":
        tables = {
            name: table.take(slice(*np.searchsorted(table.line, np.array([first, end], np.int32))))
            for name, table in self.tables.items()
        }
        anchors = self.table("anchors")
        if len(anchors) and not len(tables["anchors"]):  # the clock has not changed since the last one
            tables["anchors"] = anchors.take(np.array([max(np.searchsorted(anchors.line, first) - 1, 0)]))
            tables["anchors"].line[0] = first
        return replace(
            self,
            tables={name: table for name, table in tables.items() if len(table)},
            first=first,
            end=end,
            origin=Place(self.origin.source, self.origin.line + self.step * (first - self.first)),
            line_traits=self.line_traits[first - self.first : end - self.first],
        )

    @cached_property
    def trait_counts(self) -> Counter[Trait]:
        counts = np.zeros(256, np.int64)
        for start in range(0, len(self.line_traits), 1 << 18):  # bincount makes a wide copy
            counts += np.bincount(self.line_traits[start : start + (1 << 18)], minlength=256)
        return Counter({trait: int(counts[i]) for i, trait in enumerate(self.traits) if trait and counts[i]})

    @cached_property
    def records(self) -> Table:
        """The rows that tell the order of the collections."""
        names = ("pauses", "opens", "whole_pauses", "closes", "cycles")
        return next((self.tables[name] for name in names if name in self.tables), Table())

    @property
    def has_events(self) -> bool:
        return not EVENT_TABLES.isdisjoint(self.tables)

    @cached_property
    def is_fresh(self) -> bool:
        """Whether a JVM starts here. JDK 8 and OpenJ9 repeat their header in each rotated file."""
        names = self.table("header").name
        if code("root") in names:
            return not self.table("closes").serial[:1].sum() > _FIRST_OPENJ9_SERIALS
        rotations = self.table("rotations").line
        banners = self.table("header").line[names == code("banner")]
        is_rotated = len(banners) and ((rotations < banners[0]) & (rotations > banners[0] - 4)).any()
        return "starts" in self.tables or (len(banners) > 0 and not is_rotated)
