"""The memory budget, as a table and as a bar against the limit."""

from itertools import accumulate
from typing import NamedTuple

from advisor.model.memory import MemoryBudget
from advisor.model.units import Unit, show
from advisor.report.content import content

_CELLS = 40


class Segment(NamedTuple):
    """In percent of the bar."""

    name: str
    start: float
    width: float


class MemoryView:
    def __init__(self, memory: MemoryBudget) -> None:
        told = content("memory.j2", memory=memory)
        self.sentence, self.table = told.sentence, told.tables[0]
        word = "limit" if memory.limit_is_given else "memory"
        self.limit = f"{word}, {show(memory.limit_bytes, Unit.SIZE)}" if memory.limit_bytes else None
        whole = max(memory.budget_bytes, memory.limit_bytes or 0)
        widths = [100 * part.budget_bytes / whole for part in memory.parts]
        self.segments = [
            Segment(part.name, start, width)
            for part, start, width in zip(memory.parts, accumulate(widths, initial=0.0), widths, strict=False)
        ]
        self.limit_at = 100 * (memory.limit_bytes or whole) / whole

    @property
    def text_bar(self) -> list[str]:
        """The bar, and its key."""
        heap, total, limit = (
            round(percent * _CELLS / 100)
            for percent in (self.segments[0].width, sum(each.width for each in self.segments), self.limit_at)
        )
        cells = ("█" * heap).ljust(total, "▒").ljust(_CELLS, "·")
        key = "█ heap  ▒ the rest"
        return [f"{cells[:limit]}│{cells[limit:]}", f"{key}  │ {self.limit}"] if self.limit else [cells, key]
