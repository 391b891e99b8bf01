"""The geometry of charts, in percentages: a chart fits any width, and its text keeps its size."""

import math
import os
from itertools import groupby, pairwise, zip_longest
from statistics import median
from typing import NamedTuple

from advisor.model.clock import Clock
from advisor.model.overview import Curve, Overview, Timeline
from advisor.model.report import RunReport
from advisor.model.units import Unit
from advisor.report.findings import FindingView, command_line
from advisor.report.plots import Layer, Plot, plots
from advisor.report.quotes import Quote
from advisor.report.times import Tick, Times, multiples, round_step

_GOAL_REACH = 3  # a goal further above the longest pause would flatten the chart
_PIN_SPACING = 3.2
_PIN_SPACING_ON_A_PHONE = 10
_BAR_WIDTH = 0.8
_LEAST_SHARE = 0.05  # on a finer scale, a harmless share would look alarming
_MOST_TICKS, _MOST_TICKS_ON_A_PHONE = 9, 5
_FLATTENING = 25  # times the median: a peak that calls for a logarithmic scale
_MOST_DECADES = 6
_SPOT_REACH = 2.0  # how far beside a point the pointer may be
_AT_SECONDS = 600  # what --at shows
_CLOSER = 4  # times
_MOST_NAMED_FILES = 3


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


class Spot(NamedTuple):
    """What pointing at a part of a chart shows."""

    x: float
    width: float
    text: str


class Scale(NamedTuple):
    top: float
    bottom: float = 0  # above zero on a logarithmic scale

    def y(self, value: float) -> float:
        if not self.bottom:
            return round(100 - value / self.top * 100, 1)
        height = math.log(max(value / self.bottom, 1)) / math.log(self.top / self.bottom)
        return round(100 - height * 100, 1)


class ChartSet:
    """Charts on one time axis."""

    def __init__(self, timeline: Timeline, run: RunReport, times: Times, findings: list[FindingView]) -> None:
        self.timeline, overview = timeline, run.overview or Overview()
        self.is_close_up = timeline is not overview.timeline
        self._axis = axis = times if overview.is_timed else Times(None)
        self._is_timed = overview.is_timed
        self.caption = axis.span(timeline.start, timeline.end)
        self.ticks, self.phone_ticks = (
            [Tick(self.x(at), label) for at, label in axis.ticks(timeline.start, timeline.end, most)]
            for most in (_MOST_TICKS, _MOST_TICKS_ON_A_PHONE)
        )
        close_ups = [] if self.is_close_up else filter(None, [overview.close_up, *overview.more_close_ups])
        self.close_ups = [span for each in close_ups if (span := self._span(each.start, each.end))]
        self.gaps = [
            span for g in run.reading.gaps if overview.is_timed and (span := self._span(g.start, g.end))
        ]
        shown = (plot for plot in plots(timeline, run) if plot.is_main or not self.is_close_up)
        self.charts = [Chart(plot, self.gaps, self._spots(plot)) for plot in shown]
        self.pins = self._pins(overview, findings)
        self.has_longest_pause = any(
            timeline.start <= (pause.number if pause.time is None else pause.time) <= timeline.end
            for pause in overview.longest_pauses[:1]
        )
        self.closer = self._closer(run.files, run.clock) if run.clock else ""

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
                cited = quote.evidence
                x = self.x(
                    places.get((cited.file, cited.line), math.inf) if cited.line else cited.time or math.inf
                )
                if 0 <= x <= 100 and all(abs(x - pin.x) >= _PIN_SPACING for pin in pins):
                    fits = all(abs(x - pin.x) >= _PIN_SPACING_ON_A_PHONE for pin in pins if pin.fits_a_phone)
                    pins.append(CitationPin(x, view, quote, fits))
        return pins

    def _closer(self, files: list[str], clock: Clock) -> str:
        """The command for a closer look at the longest stop of a close-up."""
        focus, length = self.timeline.focus, self.timeline.end - self.timeline.start
        if focus is None:
            return ""
        reach = max(length / _CLOSER / 2, 0.002)
        ends = (focus - reach, focus + reach)
        since, until = (clock.argument(at) for at in ends)
        window = (
            ["--at", clock.argument(focus)]
            if length > 2 * _AT_SECONDS
            else ["--since", since, "--until", until]
        )
        logs = list(dict.fromkeys(file.partition("!")[0] for file in files))  # an archive for its members
        if len(logs) > _MOST_NAMED_FILES:
            logs = [os.path.dirname(os.path.commonprefix(logs)) or "."]  # noqa: PTH120, RUF071
        return command_line(["gcadvise", *logs, *window, "-o", "closer.html"])

    def _spots(self, plot: Plot) -> list[Spot]:
        """One for each interval that has a point, reaching towards its neighbours."""
        if not plot.is_main and plot.unit is not Unit.SHARE:
            return []
        layers = [layer for layer in plot.layers if layer.name != "capacity"]
        columns = list(zip_longest(*(layer.curve for layer in layers)))
        texts = {}
        for index, values in enumerate(columns):
            points = [
                (value, layer.label) for value, layer in zip(values, layers, strict=True) if value is not None
            ]
            if points:
                x = (index + 0.5) / len(columns) * 100
                told = [max(points)] if layers[0].shape == "dots" else points
                figures = ", ".join(f"{label} {plot.shown(value)}".strip() for value, label in told)
                texts[x] = f"{self._when(x, plot.times[index] if plot.times else None)}: {figures}"
        reach = max(_SPOT_REACH, 50 / len(columns))
        edges = [0, *((left + right) / 2 for left, right in pairwise(texts)), 100]
        return [
            Spot(round(start := max(left, x - reach), 2), round(min(right, x + reach) - start, 2), text)
            for (x, text), (left, right) in zip(texts.items(), pairwise(edges), strict=True)
        ]

    def _when(self, x: float, exact: float | None) -> str:
        start, end = self.timeline.start, self.timeline.end
        at = start + x / 100 * (end - start) if exact is None else exact
        moment = self._axis.inside(at, start, end) if self._is_timed else f"pause {max(at, 1):,.0f}"
        return f"{'about ' * (exact is None)}{moment}"


class Chart:
    def __init__(self, plot: Plot, gaps: list[Span], spots: list[Spot]) -> None:
        self.plot, self.is_main, self.spots = plot, plot.is_main, spots
        values = [value for layer in plot.layers for value in layer.curve if value]
        self.peak = peak = max(values, default=0)
        goal = plot.goal if plot.goal and plot.goal <= _GOAL_REACH * peak else 0
        reach = max(peak, goal, _LEAST_SHARE if plot.unit is Unit.SHARE else 0)
        self.is_logarithmic = plot.unit is Unit.DURATION and peak > _FLATTENING * median(values or [peak])
        scale, lines = _logarithmic(min(values), reach) if self.is_logarithmic else self._linear(reach)
        self.grid = [Tick(scale.y(value), plot.shown(value) if value else "0") for value in lines]
        self.goal_y = scale.y(goal) if goal else None  # None when the goal is far above every pause
        self.drawings = [_drawing(layer, scale, gaps) for layer in plot.layers]

    def _linear(self, reach: float) -> tuple[Scale, list[float]]:
        least = reach / (5 if self.is_main else 3)  # between the lines of the grid
        is_binary = self.plot.unit in (Unit.SIZE, Unit.RATE)
        step = 2.0 ** math.ceil(math.log2(least)) if is_binary else round_step(least)
        top = max(reach * 1.06, step)
        return Scale(top), multiples(step, 0, top)


def _logarithmic(least: float, reach: float) -> tuple[Scale, list[float]]:
    """So that one long pause does not flatten the rest."""
    top = reach * 1.5
    last = math.floor(math.log10(top))
    first = max(math.floor(math.log10(least)), last + 1 - _MOST_DECADES)
    return Scale(top, 10.0**first), [10.0**power for power in range(first, last + 1)]


def _drawing(layer: Layer, scale: Scale, gaps: list[Span]) -> Drawing:
    """A stroke of next to no length shows as a dot, round however the chart is stretched."""
    points = _points(layer.curve, scale)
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


def _points(curve: Curve, scale: Scale) -> list[tuple[float, float]]:
    return [
        (round((index + 0.5) / len(curve) * 100, 2), scale.y(value))
        for index, value in enumerate(curve)
        if value is not None
    ]
