"""The settings that a log was written under: from the flags where they are known, else from its sizes."""

import math

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import RECENT, first_known, known, median, peak, quantile, ratio
from advisor.flags import Settings
from advisor.flags.defaults import parallel_threads
from advisor.flags.values import as_number
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector
from advisor.model.table import Array
from advisor.sizing.layout import MOST_YOUNG, Layout
from advisor.sizing.options import default_layout, with_values
from advisor.sizing.replay import REPLAYS
from advisor.sizing.workload import CannotForecastError

_TELLING_CYCLES = 4  # the first ones start early, whatever the threshold
_FAR = 1.5
_NEAR = 0.12  # how far a logged size may be from what a default gives


def logged_layout(derived: Generational, settings: Settings, heap: float) -> Layout:
    collector = settings.collector or _likely_collector(derived)
    if collector not in REPLAYS:
        raise CannotForecastError(f"There is no model of {TRAITS[collector].title}.")
    if not heap > 0:
        raise CannotForecastError("Neither the log nor the flags state the size of the heap.")
    initial = as_number(settings.value("InitialHeapSize")) or _initial_heap(derived, heap)
    layout = default_layout(
        collector, _likely_jdk(settings), heap, min(initial, heap), _threads(derived, settings)
    )
    layout = with_values(layout, settings.choices)
    if collector == "g1":
        stated = as_number(settings.value("G1HeapRegionSize"))
        return layout._replace(region=stated or layout.region)
    if collector == "zgc":
        return layout._replace(is_generational=bool(derived.run.cycles.named("Minor", "Major")))
    if collector == "cms" and not layout.is_threshold_fixed:
        own = derived.cycles.first_pause[derived.cycles.is_own]
        used, room = derived.threshold_sizes(own)
        threshold = median(used / room, at_least=_TELLING_CYCLES)
        layout = layout._replace(marking_threshold=first_known(threshold, layout.marking_threshold))
    return _with_logged_generations(layout, derived, settings) if TRAITS[collector].divides_heap else layout


def _likely_jdk(settings: Settings) -> int:
    """A terse unified log fits any release from its oldest, and is most likely from a long-lived one."""
    return next(
        (jdk for jdk in (17, 21, 11, 8) if settings.jdk.low <= jdk <= settings.jdk.high), settings.jdk.low
    )


def _likely_collector(derived: Generational) -> Collector:
    """Of a terse log of Serial or Parallel: only Parallel resizes at young collections."""
    capacity = known(derived.pauses.capacity[:RECENT])
    changes = np.count_nonzero(np.diff(capacity))
    return "parallel" if changes > np.count_nonzero(derived.series.is_full[:RECENT]) * 2 else "serial"


def _threads(derived: Generational, settings: Settings) -> int:
    stated = as_number(settings.estimate("ParallelGCThreads"))
    return int(first_known(stated or math.nan, peak(derived.pauses.workers), parallel_threads(4)))


def _initial_heap(derived: Generational, heap: float) -> float:
    """Parallel's capacity leaves out a survivor space, so a fixed heap seems to be a little smaller."""
    least = -peak(-derived.pauses.capacity)
    return heap if not least < 0.85 * heap else least


def _with_logged_generations(layout: Layout, derived: Generational, settings: Settings) -> Layout:
    """The young generation is a share of the heap if its size fits the share, and otherwise fixed."""
    rows = np.flatnonzero(derived.series.is_plain_young)[-RECENT:]
    p = derived.pauses
    edens: Array = derived.allocated[rows]
    survivors = np.maximum(p.young_capacity[rows] - edens, 0)
    young = first_known(quantile(edens + 2 * survivors, 0.9), quantile(edens, 0.9) * 1.25)
    if not layout.is_adaptive and not settings.whole and median(survivors) > 0:
        layout = layout._replace(survivor_ratio=max(round(ratio(median(edens), median(survivors))), 1))
    # A size that the JVM cut down to fit is not among the settings.
    is_by_default = settings.whole and layout.collector != "cms" and not young > _FAR * layout.young_max
    is_told = settings.chosen("MaxNewSize") or is_by_default
    if is_told or not young > 0:
        return layout
    young = min(young, MOST_YOUNG * layout.heap)
    committed = first_known(quantile(p.capacity[rows], 0.9), layout.heap)
    if layout.collector == "cms" and committed < 0.9 * layout.heap and settings.whole:
        return layout._replace(young=young) if settings.chosen("NewRatio") is None else layout
    is_by_share = abs(young / committed / layout.young_share - 1) < _NEAR
    is_by_share |= layout.is_adaptive and young < (1 + _NEAR) * layout.young_max and not layout.is_fixed
    is_by_share |= layout.is_adaptive and 0.7 < young / layout.young_max < 1 + 2 * _NEAR
    return layout if is_by_share else layout._replace(young=young)
