"""Which classes grow from one class histogram to the next."""

from functools import cached_property

from advisor.derive.statistics import UNKNOWN, ratio
from advisor.facts.base import FactGroup, Proven, fact, text
from advisor.model.units import Unit


class HistogramFacts(FactGroup):
    """From the first histogram to the last. With fewer than two, nothing has grown."""

    @cached_property
    def grown(self) -> dict[str, float]:
        """The growth of each class that grew, the most first. It is the least that the histograms allow."""
        seen = self.run.snapshot.histograms
        if len(seen) < 2:
            return {}
        growth = {
            name: size - seen[0].sizes.get(name, seen[0].unlisted) for name, size in seen[-1].sizes.items()
        }
        return dict(sorted((each for each in growth.items() if each[1] > 0), key=lambda each: -each[1]))

    @fact(Unit.COUNT, "Class histograms")
    def number(self) -> float:
        return len(self.run.snapshot.histograms)

    @fact(Unit.SIZE, "Growth of the classes that grew")
    def growth(self) -> Proven:
        seen = self.run.snapshot.histograms
        ends = (each.quotes.get(self.growing or "") for each in seen[:1] + seen[-1:])
        return self.on_quotes(sum(self.grown.values()), *filter(None, ends))

    @fact(Unit.SIZE, "All that the last histogram lists")
    def total(self) -> float:
        seen = self.run.snapshot.histograms
        return sum(seen[-1].sizes.values()) if seen else UNKNOWN

    @text("The class that grew most")
    def growing(self) -> str | None:
        return next(iter(self.grown), None)

    @fact(Unit.SIZE, "Growth of that class")
    def class_growth(self) -> float:
        return self.grown.get(self.growing or "", 0)

    @fact(Unit.SHARE, "Share of that growth that came in the later half of the histograms")
    def late_share(self) -> float:
        """Unknown with fewer than three."""
        seen, name = self.run.snapshot.histograms, self.growing
        if len(seen) < 3 or not name:
            return UNKNOWN
        sizes = [each.sizes.get(name, each.unlisted) for each in seen[(len(seen) - 1) // 2 :]]
        return ratio(sizes[-1] - sizes[0], self.class_growth)
