"""Whether the live data fits. It errs toward "cannot tell", since a wrong "yes" is an outage."""

import math
from typing import NamedTuple

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import first_known, peak, quantile
from advisor.model.collectors import TRAITS
from advisor.model.events import Kind
from advisor.model.intervals import covered
from advisor.model.table import count_of
from advisor.model.units import GIB, MIB
from advisor.sizing.fit.concurrent import busy_cycles
from advisor.sizing.layout import Layout

# The heap that each kind of collector needs, as a factor on the live data.
_DIVIDED, _REGIONS, _CONCURRENT = 1.08, 1.25, 1.8
UNSEEN_GROWTH = 1.5  # of live data that had filled the heap
_WIDE_HEAP, _WIDENING = 32 * GIB, 1.5
_SPARE_REGIONS = 6
_SPARE_PAGES = 24 * MIB
_TRUSTED_SAMPLES = 3  # with this few, the live data may have been as large as anything that a collection left
_MOST_MISSED = 8  # times their peak, shared among the Full GCs under load: they hardly all meet a trough
_FEWEST_TO_SHRINK = 6  # collections
_FULL = 0.85  # of the heap
_LAST_PAUSES = 12
_STARVED_SHARE = 0.7  # of the time in stalls
_STRAINED = 0.6
_LITTLE_LIVE = 0.4  # of the heap
_SURELY_MARKED = 0.5  # of a figure that includes what came in while marking
_UNSHARED = 1.5  # the live data without string deduplication; JEP 192 expects 1.1 on average


class LiveData(NamedTuple):
    """In bytes. NaN is unknown."""

    peak: float  # under load
    ceiling: float  # the most that any collection left
    is_exact: bool  # the peak is measured, and no upper bound
    ran_out: bool  # the log shows an OutOfMemoryError


class Room:
    def __init__(self, derived: Generational, logged: Layout, live: LiveData, telling_samples: int) -> None:
        self.logged, samples = logged, derived.live_samples
        strain = _final_strain(derived, logged)
        self.is_starved = live.ran_out or strain >= 1
        # A collector that holds threads up slows a program down, but may still let it finish.
        self._may_have_died = live.ran_out or not derived.series.traits.is_concurrent
        # With little live, threads wait because they outrun the collector, and not for lack of room.
        is_outrun = derived.series.traits.is_concurrent and peak(samples.size) < _LITTLE_LIVE * logged.heap
        self.is_proven = not self.is_starved and (strain < _STRAINED or is_outrun)  # the logged heap holds it
        measured = samples.size[samples.is_exact & (not derived.series.traits.overstates_live)]
        self.least_live = first_known(peak(measured), 0)
        stated = first_known(peak(samples.size[samples.is_exact]), 0)
        self._surely_live = max(self.least_live, _SURELY_MARKED * stated)
        seen = float(np.fmax(live.peak, self.least_live))
        if not live.is_exact or derived.series.traits.is_concurrent:
            seen = float(
                np.fmax(seen, peak(samples.size) if len(samples) < 50 else quantile(samples.size, 0.95))
            )

        self._unshared = _UNSHARED * first_known(peak(samples.size) if telling_samples else math.nan, seen)
        unseen = max(first_known(live.ceiling - seen, 0), 0)
        if telling_samples > 1 and len(measured) > 1:
            missed = _MOST_MISSED / telling_samples
            unseen = min(unseen, missed * seen)
            if telling_samples <= _TRUSTED_SAMPLES and seen >= live.ceiling:  # so few give only that bound
                seen = min(seen, (1 + missed) * self.least_live)
        doubt = min(_TRUSTED_SAMPLES / max(telling_samples, 1), 1) ** 2
        collections = _collections(derived)
        # Live data may peak between two collections. The fewer there are, the more of that they miss.
        interval = float(np.fmin(peak(derived.least_allocations.size), logged.heap))
        at_collections = float(np.fmin(seen, live.ceiling)) + doubt * unseen
        self.most_live = max(seen, at_collections + interval * min(2 / collections, 1))
        series = derived.series
        has_failed = len(series.trouble_times) and not series.traits.relies_on_full_gc
        self.is_well_seen = collections >= _FEWEST_TO_SHRINK
        self.may_shrink = self.is_well_seen and not has_failed
        self._large_objects = first_known(peak(derived.pauses.humongous_before), 0)

    def heap_for(self, live: float, layout: Layout) -> float:
        """The least heap that is sure to hold this much."""
        traits = TRAITS[layout.collector]
        if traits.is_concurrent:
            return _CONCURRENT * live + _SPARE_PAGES
        if traits.has_young_regions:  # a humongous object needs free regions in a row
            return _REGIONS * live + _SPARE_REGIONS * layout.region + min(self._large_objects, live) / 2
        return _DIVIDED * live + layout.young if layout.young else _DIVIDED * live / (1 - layout.young_share)

    def effective(self, layout: Layout) -> Layout:
        """From 32 GiB references take twice the room, so the log's objects fill a heap sooner."""
        if not (
            self.logged.heap < _WIDE_HEAP <= layout.heap and TRAITS[layout.collector].has_compressed_pointers
        ):
            return layout
        heap, initial, young = (size / _WIDENING for size in (layout.heap, layout.initial, layout.young or 0))
        return layout._replace(heap=heap, initial=initial, young=young or None)

    def fits(self, layout: Layout) -> bool | None:
        logged, layout = self.logged, self.effective(layout)
        is_alike = layout.collector == logged.collector and layout.region <= 2 * logged.region
        if self._surely_live > layout.heap:
            return False
        if self.is_starved:
            has_no_more = layout.heap <= logged.heap and old_room(layout) <= old_room(logged)
            return False if is_alike and has_no_more and self._may_have_died else None
        if logged.shares_strings and not layout.shares_strings:
            needed = self.heap_for(max(self.most_live, self._unshared), layout)
            return True if self.is_well_seen and layout.heap >= needed else None
        if (
            is_alike
            and self.is_proven
            and layout.heap >= logged.heap
            and old_room(layout) >= old_room(logged)
        ):
            return True
        if not self.may_shrink and old_room(layout) < old_room(logged):
            return None
        return True if layout.heap >= self.heap_for(self.most_live, layout) else None

    def pressure(self, layout: Layout, live: float) -> float:
        """The room beside this much live data in the log, over that with these settings."""
        live = min(live, 0.8 * old_room(self.logged))
        pressure = (old_room(self.logged) - live) / max(old_room(layout) - live, 0.1 * layout.heap)
        if layout.collector == self.logged.collector and layout.is_threshold_fixed:
            # An earlier cycle has more room to finish in.
            before, after = (max(1 - each.marking_threshold, 0.05) for each in (self.logged, layout))
            pressure *= min(before / after, 1)
        return pressure


def old_room(layout: Layout) -> float:
    return layout.heap - layout.young_max if TRAITS[layout.collector].divides_heap else layout.heap


def _collections(derived: Generational) -> int:
    if derived.series.traits.is_concurrent:
        return busy_cycles(derived)
    return count_of(derived.series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.FULL))


def _final_strain(derived: Generational, logged: Layout) -> float:
    """From 0 to 1 and above, where the log ends in a heap so full that the program may have died or been stopped."""
    series, pauses = derived.series, derived.pauses.take(slice(-_LAST_PAUSES, None))
    is_forced = series.is_forced_full[-_LAST_PAUSES:]
    usable = np.fmax(pauses.capacity, _FULL * logged.heap)
    if (is_forced & (pauses.after > _FULL * usable)).any() or len(series.last_breath):
        return 1
    if (is_forced & (pauses.old_after > 0.97 * old_room(logged))).any():
        return _STRAINED
    if not series.traits.is_concurrent or not series.is_timed:
        return 0
    run, stalls = derived.run, series.stalls
    since = run.end - min((run.end - run.start) / 4, 300)
    paced_at, paced = series.time_of(series.paced), series.paced.duration
    stalls = stalls.take(stalls.time > since)
    held_up = covered(stalls.time - stalls.duration, stalls.time) if len(stalls) else 0
    held_up += paced[paced_at > since].sum() + series.seconds(series.time > since)
    return float(held_up / (_STARVED_SHARE * (run.end - since)))
