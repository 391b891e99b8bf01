"""The geometry of the chart of time lost against heap size, in percentages. The heap's axis is logarithmic."""

import math

from advisor.model.forecast import Estimate, Sizing
from advisor.model.units import Unit, show
from advisor.report.times import Tick, multiples, round_step

_MARGIN = 4  # at each end
_LABEL_SPACING = 13
_LEAST_SHARE = 0.01  # on a finer scale, a harmless share would look alarming


class HeapChart:
    def __init__(self, sizing: Sizing) -> None:
        self._heaps = [point.heap_bytes for point in sizing.curve]
        shares = [point.lost_share for point in sizing.curve if point.lost_share]
        estimates = shares or [point.lost_ms for point in sizing.curve]
        # A heap that thrashes would flatten all the rest, so its range may leave the chart.
        reach = max(max(each.value for each in estimates), estimates[-1].high, _LEAST_SHARE)
        self._top = 1.15 * reach
        self.grid = [
            Tick(self._y(value), show(value, Unit.SHARE) if shares else show(value / 1000, Unit.DURATION))
            for value in multiples(round_step(reach / 4), 0, self._top)
        ]
        self.line = "M" + self._path(estimates, "value")
        self.band = f"M{self._path(estimates, 'high')} {self._path(estimates, 'low', backward=True)}z"
        self.marks: dict[int, list[str]] = {}
        named = {
            "enough": sizing.enough_heap_bytes,
            "now": sizing.heap_bytes,
            "least": sizing.least_heap_bytes,
        }
        for name, heap in named.items():
            if heap:
                self.marks.setdefault(heap, []).append(name)
        self.ticks: list[Tick] = []
        for heap in (*self.marks, *self._heaps):
            if all(abs(self.x(heap) - x) >= _LABEL_SPACING for x, _ in self.ticks):
                self.ticks.append(Tick(self.x(heap), show(heap, Unit.SIZE)))

    def x(self, heap: float) -> float:
        least, most = self._heaps[0], self._heaps[-1]
        return round(_MARGIN + (100 - 2 * _MARGIN) * math.log(heap / least) / math.log(most / least), 2)

    def _y(self, value: float) -> float:
        return round(max(100 - value / self._top * 100, 0), 1)

    def _path(self, estimates: list[Estimate], end: str, *, backward: bool = False) -> str:
        points = zip(self._heaps, estimates, strict=True)
        places = [f"{self.x(heap):g} {self._y(getattr(estimate, end)):g}" for heap, estimate in points]
        return " ".join(places[::-1] if backward else places)
