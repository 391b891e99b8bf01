"""The geometry of charts, in percentages: a chart fits any width, and its text keeps its size."""

import math
from itertools import groupby
from typing import NamedTuple

from advisor.model.overview import Curve, Overview, Timeline
from advisor.model.report import RunReport
from advisor.model.units import Unit
from advisor.report.findings import FindingView
from advisor.report.plots import Layer, Plot, highest, plots
from advisor.report.quotes import Quote
from advisor.report.times import Tick, Times, multiples, round_step

_MAIN_PLOTS = ("Heap", "Pauses", "Allocation stalls")  # drawn taller, and in the close-up
_GOAL_REACH = 3  # a goal further above the longest pause would flatten the chart
_PIN_SPACING = 3.2
_PIN_SPACING_ON_A_PHONE = 10
_BAR_WIDTH = 0.8
_LEAST_SHARE = 0.05  # on a finer scale, a harmless share would look alarming


class Span(NamedTuple):
    x: float
    width: float


class CitationPin(NamedTuple):
    x: float
    finding: FindingView
    quote: Quote
    fits_a_phone: bool


class Drawing(NamedTuple):
    layer: Layer
    path: str
    fill: str = ""  # below the path of an area


class ChartSet:
    """Charts on one time axis."""

    def __init__(self, timeline: Timeline, run: RunReport, times: Times, findings: list[FindingView]) -> None:
        self.timeline, overview = timeline, run.overview or Overview()
        self.is_close_up = timeline is overview.close_up
        axis = times if overview.is_timed else Times(None)
        self.caption = axis.span(timeline.start, timeline.end)
        self.ticks = [Tick(self.x(at), label) for at, label in axis.ticks(timeline.start, timeline.end)]
        close_up = None if self.is_close_up else overview.close_up
        self.incident = close_up and self._span(close_up.start, close_up.end)
        self.gaps = [
            span for g in run.reading.gaps if overview.is_timed and (span := self._span(g.start, g.end))
        ]
        charts = (Chart(plot, self.gaps) for plot in plots(timeline, run))
        self.charts = [chart for chart in charts if chart.is_main or not self.is_close_up]
        self.pins = self._pins(overview, findings)

    def x(self, at: float) -> float:
        return round((at - self.timeline.start) / (self.timeline.end - self.timeline.start) * 100, 2)

    def _span(self, start: float | None, end: float | None) -> Span | None:
        if start is None or end is None:
            return None
        left, right = max(self.x(start), 0), min(self.x(end), 100)
        return Span(left, round(right - left, 2)) if right > left else None

    def _pins(self, overview: Overview, findings: list[FindingView]) -> list[CitationPin]:
        """Links to cited lines. Where they would overlap, that of the more important finding stays."""
        places = {(citation.file, citation.line): citation.at for citation in overview.citations}
        pins: list[CitationPin] = []
        for view in findings:
            for quote in view.quotes:
                x = self.x(places.get((quote.evidence.file, quote.evidence.line), math.inf))
                if 0 <= x <= 100 and all(abs(x - pin.x) >= _PIN_SPACING for pin in pins):
                    fits = all(abs(x - pin.x) >= _PIN_SPACING_ON_A_PHONE for pin in pins if pin.fits_a_phone)
                    pins.append(CitationPin(x, view, quote, fits))
        return pins


class Chart:
    def __init__(self, plot: Plot, gaps: list[Span]) -> None:
        self.plot, self.is_main = plot, plot.title in _MAIN_PLOTS
        self.peak = peak = highest([highest(layer.curve) for layer in plot.layers]) or 0
        goal = plot.goal if plot.goal and plot.goal <= _GOAL_REACH * peak else 0
        reach = max(peak, goal, _LEAST_SHARE if plot.unit is Unit.SHARE else 0)
        least = reach / (5 if self.is_main else 3)  # between the lines of the grid
        step = (
            2.0 ** math.ceil(math.log2(least)) if plot.unit in (Unit.SIZE, Unit.RATE) else round_step(least)
        )
        top = max(reach * 1.06, step)
        self.grid = [Tick(_y(v, top), plot.shown(v) if v else "0") for v in multiples(step, 0, top)]
        self.goal_y = _y(goal, top) if goal else None  # None when the goal is far above every pause
        self.drawings = [_drawing(layer, top, gaps) for layer in plot.layers]


def _y(value: float, top: float) -> float:
    return round(100 - value / top * 100, 1)


def _drawing(layer: Layer, top: float, gaps: list[Span]) -> Drawing:
    """A stroke of next to no length shows as a dot, round however the chart is stretched."""
    points = _points(layer.curve, top)
    if layer.shape == "dots" or len(points) == 1:
        return Drawing(layer._replace(shape="dots"), "".join(f"M{x:g} {y:g}h.001" for x, y in points))
    if layer.shape == "bars":
        width = round(100 / len(layer.curve) * _BAR_WIDTH, 2)
        return Drawing(layer, "".join(f"M{x - width / 2:.2f} 100V{y:g}h{width:g}V100z" for x, y in points))
    path = fill = ""
    # No line crosses a gap in the log.
    for _, group in groupby(points, lambda point: sum(point[0] > gap.x + gap.width / 2 for gap in gaps)):
        stretch = list(group)
        line = " ".join(f"{x:g} {y:g}" for x, y in stretch)
        path += f"M{line}h.001"
        fill += f"M{stretch[0][0]:g} 100 {line}V100z"
    return Drawing(layer, path, fill if layer.shape == "area" else "")


def _points(curve: Curve, top: float) -> list[tuple[float, float]]:
    return [
        (round((index + 0.5) / len(curve) * 100, 2), _y(value, top))
        for index, value in enumerate(curve)
        if value is not None
    ]
