"""Which curves belong together. HTML draws each plot as a chart, and text forms as a sparkline."""

from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple

from advisor.model.overview import Curve, Timeline
from advisor.model.report import RunReport
from advisor.model.units import MIB, Unit, show
from advisor.model.words import listed

_SPARK_LEVELS = "▁▂▃▄▅▆▇█"
_SPARK_BLANK = "·"
_LEAST_HISTORY_HEIGHT = 0.2
_SCALES = {Unit.SIZE: MIB, Unit.RATE: MIB, Unit.DURATION: 1e-3, Unit.SHARE: 1}

Shape = Literal["area", "line", "dots", "bars"]


class Layer(NamedTuple):
    label: str
    name: str  # chooses its colour
    shape: Shape
    curve: Curve


class Plot(NamedTuple):
    title: str
    unit: Unit
    layers: list[Layer]
    trend_label: str
    trend_curves: list[Curve]  # the sparkline shows the highest of them
    goal: float | None = None
    times: Curve | None = None  # the position of each interval's highest point, where it is known
    mean_over: float | None = None  # the seconds that each value is a mean of

    @property
    def is_main(self) -> bool:
        """It is drawn taller, and is in the close-ups and on the first screen."""
        return self.title in ("Heap", "Pauses", "Allocation stalls")

    def shown(self, value: float) -> str:
        """A value of one of its curves."""
        return show(value * _SCALES[self.unit], self.unit)


def plots(timeline: Timeline, run: RunReport) -> list[Plot]:
    t = timeline
    live = "Live set, at most" if run.summary.live_set_is_upper_bound else "Live set"
    heap = [
        Layer("Before GC", "before", "area", t.heap_before_mib),
        Layer("After GC", "after", "area", t.heap_after_mib),
        _ceiling(t, run.jvm.heap_max_bytes),
        Layer(live, "live", "line", t.live_set_mib),
    ]
    pauses = [Layer(family, family.lower(), "dots", curve) for family, curve in t.pauses_ms.items()]
    pauses.append(Layer("Safepoint", "safepoint", "dots", t.safepoints_ms))
    stalls = _plain("Allocation stalls", Unit.DURATION, Layer("", "full", "dots", t.stalls_ms))
    lost = Layer("", "after", "bars", t.lost_share or t.stopped_share)
    rates = [
        Layer("Allocation", "after", "line", t.allocation_mib_per_s),
        Layer("Promotion", "mixed", "line", t.promotion_mib_per_s),
    ]
    newest_jdk = run.jvm.jdk or (run.jvm.jdk_range and run.jvm.jdk_range[1])
    classes = "PermGen after GC" if newest_jdk and newest_jdk < 8 else "Metaspace after GC"
    candidates = (
        Plot("Heap", Unit.SIZE, heap, "Heap after GC", [t.heap_after_mib]),
        Plot(
            "Pauses",
            Unit.DURATION,
            pauses,
            "Pauses, other stops" if t.safepoints_ms else "Pauses",
            [each.curve for each in pauses],
            run.jvm.pause_goal_ms,
            t.stop_times,
        ),
        stalls._replace(times=t.stall_times),
        _plain("Time lost" if t.lost_share else "Time stopped", Unit.SHARE, lost),
        Plot("Rates", Unit.RATE, rates, "Allocation", [t.allocation_mib_per_s]),
        _plain(classes, Unit.SIZE, Layer("", "after", "area", t.metaspace_mib)),
    )
    sums = {Unit.SHARE: t.stopped_share, Unit.RATE: t.allocation_mib_per_s}
    return [
        plot._replace(
            layers=[layer for layer in plot.layers if layer.curve],
            mean_over=(t.end - t.start) / len(sums[plot.unit]) if sums.get(plot.unit) else None,
        )
        for plot in candidates
        if _has_trend(plot)
    ]


def _ceiling(timeline: Timeline, heap_max: int | None) -> Layer:
    """ZGC states no capacity for each cycle, so the maximum stands in."""
    if timeline.heap_capacity_mib or heap_max is None:
        return Layer("Capacity", "capacity", "line", timeline.heap_capacity_mib)
    return Layer("Maximum", "capacity", "line", [heap_max / MIB] * len(timeline.heap_after_mib))


def _has_trend(plot: Plot) -> bool:
    """A lone dot says something, but a line needs two points, and not all at zero."""
    values = [value for curve in plot.trend_curves for value in curve if value is not None]
    return any(values) and (len(values) > 1 or plot.layers[0].shape == "dots")


def _plain(title: str, unit: Unit, layer: Layer) -> Plot:
    return Plot(title, unit, [layer], title, [layer.curve])


def highest(values: Curve) -> float | None:
    return max((value for value in values if value is not None), default=None)


def sparklines(plots: list[Plot], length: int, ends: tuple[str, str]) -> list[str]:
    """A line for each plot, from zero to its peak, and below them the times at which they start and end."""
    width = max((len(plot.trend_label) for plot in plots), default=0)
    lines = [f"{plot.trend_label:{width}}  {_sparkline(plot, length)}" for plot in plots]
    start, end = ends
    if start:
        lines.append(f"{'':{width}}  {start} {end:>{max(length - len(start) - 1, 0)}}")
    if means := [plot for plot in plots if plot.mean_over]:
        labels = listed([plot.trend_label.lower() for plot in means])
        lines.append(f"{'':{width}}  {labels}: means over {show(means[0].mean_over, Unit.DURATION)}")
    return lines


def _sparkline(plot: Plot, length: int) -> str:
    curve = [highest(list(values)) for values in zip_longest(*plot.trend_curves)] or [None]
    # A column shows the values whose middles lie in it or, if there is none, the one in which its own middle lies.
    edges = [len(curve) * index / length for index in range(length + 1)]
    peaks = [
        highest(curve[round(start) : round(end)] or [curve[int((start + end) / 2)]])
        for start, end in pairwise(edges)
    ]
    top = highest(peaks) or 0
    spark = "".join(
        _SPARK_BLANK if peak is None else _SPARK_LEVELS[round(peak / (top or 1) * (len(_SPARK_LEVELS) - 1))]
        for peak in peaks
    )
    return f"{spark}  peak {plot.shown(top)}"


def history_line(values: Curve) -> str:
    """A sparkline from the lowest value up. Its height is a least share of the highest, so that noise looks flat."""
    known = [value for value in values if value is not None]
    if not known:
        return ""
    step = max(max(known) - min(known), _LEAST_HISTORY_HEIGHT * max(known)) / (len(_SPARK_LEVELS) - 1) or 1
    return "".join(
        _SPARK_BLANK if each is None else _SPARK_LEVELS[round((each - min(known)) / step)] for each in values
    )
