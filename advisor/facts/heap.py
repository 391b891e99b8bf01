"""The heap's size, and metaspace."""

from functools import cached_property

import numpy as np

from advisor.derive.series import METADATA_CAUSES, METASPACE_FULL_CAUSES
from advisor.derive.statistics import RECENT, UNKNOWN, first_known, known, peak, quantile, ratio
from advisor.derive.trend import Trend, trend_of
from advisor.facts.base import FactGroup, Proven, fact, yes_no
from advisor.model.events import Kind
from advisor.model.table import Array, count_of, is_among, is_stated
from advisor.model.units import MIB, Unit

_FIRST_METASPACE_THRESHOLD = 21 * MIB
_METASPACE_STEP = 1 / 0.6  # each threshold leaves 40% free
_AT_LARGEST = 0.9


class HeapFacts(FactGroup):
    @cached_property
    def _stated_max(self) -> float:
        return self.facts.number("MaxHeapSize")

    @fact(Unit.SIZE, "Maximum heap")
    def max(self) -> Proven:
        """From the header or the flags; else the most that was ever committed."""
        cycles = self.facts.whole.series.run.cycles
        cycles = cycles.take(cycles.before_percent >= 20)  # below that, whole percents are too coarse
        by_share = peak(cycles.before * 100 / (cycles.before_percent + 0.5))
        size = first_known(self._stated_max, self.committed, by_share)
        return self.on_header(size, "heap_max", "heap_reserved", "flags")

    @yes_no("The log or the flags state the maximum heap")
    def max_is_stated(self) -> bool:
        return not np.isnan(self._stated_max)

    @fact(Unit.SIZE, "Committed heap")
    def committed(self) -> float:
        """At its largest. It includes the empty survivor space, which a log's totals leave out, if the log tells
        its size.
        """
        run = self.facts.whole.series.run
        stated = float(np.fmax(peak(run.pauses.capacity), peak(run.concurrent.capacity)))
        whole = stated + self._empty_survivor_space(stated)
        return max(self._stated_max, stated) if whole > self._stated_max else whole

    def _empty_survivor_space(self, stated: float) -> float:
        """It is as large as the other one, which is what the young generation has beside a full eden."""
        derived = self.facts.whole.derived
        series, p = derived.series, derived.pauses
        if not series.traits.divides_heap:
            return 0
        rows = np.flatnonzero(series.is_plain_young & (p.capacity >= _AT_LARGEST * stated))[-RECENT:]
        beside_eden = p.young_capacity[rows] - derived.allocated[rows]
        sizes = np.where(np.isnan(p.survivor_capacity[rows]), beside_eden, p.survivor_capacity[rows])
        return first_known(quantile(sizes[(sizes > 0) & (sizes <= p.young_capacity[rows] / 2)], 0.25), 0)

    @fact(Unit.SIZE, "Heap in use, at its peak")
    def peak_used(self) -> Proven:
        usage = self.run.usage
        if len(usage):
            return self.on_rows(peak(usage.after), usage, usage.after)
        used = float(np.fmax(peak(self.pauses.before), peak(self.run.cycles.before)))
        return self.on_pauses(used, self.pauses.before == used)

    @fact(Unit.SIZE, "Old generation at its largest")
    def old_max(self) -> float:
        """The whole heap for collectors that do not divide it."""
        if not self.series.traits.divides_heap:
            return self.max
        seen = self.facts.whole.heap.old_committed
        if self.committed >= 0.85 * self.max and not np.isnan(seen):
            return seen
        young = first_known(self.facts.number("MaxNewSize"), self.max / (1 + self.facts.number("NewRatio")))
        young = young if young < self.max else self.max / 3
        return float(np.fmax(self.max - young, seen))

    @fact(Unit.SIZE, "Committed old generation", needs="details")
    def old_committed(self) -> float:
        """At its largest."""
        return peak(self.pauses.old_capacity)

    @fact(Unit.COUNT, "Full GCs at the largest size that any of them met")
    def full_gcs_at_largest(self) -> float:
        full = self.series.is_forced_full
        sizes = known(np.fmin(self.pauses.old_capacity[full], self.pauses.capacity[full]))
        return count_of(sizes >= 0.99 * peak(sizes))

    @fact(Unit.COUNT, "Pauses in a heap so full that it squeezed eden")
    def crowded_pauses(self) -> Proven:
        """Only where the young generation takes what the old one leaves."""
        is_crowded = self.pauses.after >= self.facts.limits("heap.crowded_pauses").min_fill * self.max
        return self.count(is_crowded & ~self.series.is_outside & self.series.traits.has_young_regions)

    @cached_property
    def growing(self) -> Array:
        """The rows of the Full GCs after which the heap grew."""
        p, limits = self.pauses, self.facts.limits("heap.growth_full_gcs")
        rows = np.flatnonzero(self.series.is_forced_full)
        size = p.old_capacity if is_stated(p.old_capacity) else p.capacity
        # A heap that only takes back what it gave up is not short of an initial size.
        earlier, later = (
            np.fmax.accumulate(size)[np.maximum(rows - 1, 0)],
            size[np.minimum(rows + 1, len(p) - 1)],
        )
        limit = self.old_max if is_stated(p.old_capacity) else self.max
        grew = np.fmax(size[rows], later) > (1 + limits.min_growth) * earlier
        return np.extract(grew & (earlier * (1 + limits.min_room) < limit), rows)

    @fact(Unit.COUNT, "Full GCs after which the heap grew")
    def growth_full_gcs(self) -> Proven:
        return self.on_pauses(len(self.growing), self.growing)

    @fact(Unit.COUNT, "Young collections in a heap under half the size that it grew to")
    def undersized_pauses(self) -> Proven:
        is_small = np.fmax.accumulate(self.pauses.capacity) < self.committed / 2
        return self.count(is_small & self.series.is_plain_young)

    @fact(Unit.DURATION, "Time in Full GCs after which the heap grew")
    def growth_time(self) -> float:
        return float(self.pauses.duration[self.growing].sum())

    @fact(Unit.SIZE, "Committed heap at the first collection")
    def initial(self) -> float:
        return first_known(*known(self.pauses.capacity[:5]))


class MetaspaceFacts(FactGroup):
    """On JDK 6 and 7, the permanent generation."""

    @cached_property
    def _is_triggered(self) -> Array:
        return self.series.has_cause(METADATA_CAUSES) | self.series.is_perm_full

    @fact(Unit.COUNT, "Full GCs that metaspace set off")
    def full_gcs(self) -> Proven:
        return self.count(self._is_triggered & self.series.is_full, also=self.pauses.meta_order)

    @fact(Unit.COUNT, "Collections that metaspace set off")
    def collections(self) -> Proven:
        """Full GCs and concurrent cycles."""
        cycles = self.run.cycles
        cycles = cycles.take(is_among(cycles.cause, METADATA_CAUSES))
        is_own = self.series.is_full | self.series.is_kind(Kind.YOUNG) & self.series.traits.has_young_regions
        return (
            self.on_rows(len(cycles), cycles)
            if len(cycles)
            else self.count(self._is_triggered & is_own, also=self.pauses.meta_order)
        )

    @fact(Unit.DURATION, "Time in pauses that metaspace set off")
    def time(self) -> float:
        return self.series.seconds(self._is_triggered)

    @fact(Unit.COUNT, "Last attempts to free metaspace")
    def exhaustions(self) -> Proven:
        """Collections that also clear soft references; on JDK 6 and 7, Full GCs that leave it at its largest
        and 95% full, three times or more.
        """
        p = self.pauses
        is_stuck = self.series.is_perm_full & (p.meta_after > 0.95 * peak(p.meta_capacity))
        is_last_attempt = self.series.has_cause(METASPACE_FULL_CAUSES) & self.series.is_full
        failed = is_last_attempt | (is_stuck if count_of(is_stuck) >= 3 else False)
        return (
            self.count(failed, also=self.pauses.meta_order)
            if failed.any()
            else self.events("metaspace full", "class space full")
        )

    @fact(Unit.SIZE, "Metaspace at its peak")
    def peak(self) -> float:
        """Committed, or else used. If the log states neither, estimated from the number of collections."""
        p = self.pauses
        stated = np.fmax.reduce([peak(p.meta_capacity), peak(p.meta_before), peak(p.meta_after)])
        steps = min(self.collections, 6) if self.collections else UNKNOWN
        return first_known(float(stated), _FIRST_METASPACE_THRESHOLD * _METASPACE_STEP**steps)

    @fact(Unit.SIZE, "MaxMetaspaceSize, if it is set", needs="--flags")
    def limit(self) -> float:
        return (
            self.facts.number("MaxMetaspaceSize")
            if self.facts.settings.chosen("MaxMetaspaceSize")
            else UNKNOWN
        )

    @fact(Unit.COUNT, "Collections that shrank metaspace", needs="details")
    def shrinkings(self) -> float:
        p = self.pauses
        return count_of(p.meta_after < 0.98 * p.meta_before) if is_stated(p.meta_before) else UNKNOWN

    @cached_property
    def _unloadings(self) -> Array:
        """Rows at which classes may just have been unloaded."""
        could_unload = self.series.is_full.copy()
        remarks = np.flatnonzero(self.series.is_kind(Kind.REMARK))
        stated = np.flatnonzero(~np.isnan(self.pauses.meta_after))
        following = np.searchsorted(stated, remarks)
        could_unload[stated[following[following < len(stated)]]] = True
        return np.flatnonzero(could_unload & ~np.isnan(self.pauses.meta_after))

    @cached_property
    def _trend(self) -> Trend:
        return trend_of(self.series.running_time(self._unloadings), self.pauses.meta_after[self._unloadings])

    @fact(Unit.SHARE, "Growth of metaspace after classes were unloaded", needs="details")
    def growth(self) -> Proven:
        """As a share of its last size, over five or more collections that unload classes."""
        rows = self._unloadings
        share = ratio(self._trend.growth, peak(self.pauses.meta_after[rows[-1:]]))
        order = np.zeros(len(self.pauses), bool)
        order[rows[[0, len(rows) // 2, -1]] if len(rows) else rows] = 1
        return self.on_pauses(share, rows, by=order, also=self.pauses.meta_order)

    @fact(Unit.SHARE, "Its growth rate in the last third, against the whole", needs="details")
    def persistence(self) -> float:
        return self._trend.persistence

    @fact(Unit.SIZE, "Growth of metaspace in a minute", needs="timestamps")
    def growth_per_minute(self) -> float:
        return self._trend.slope * 60 if self.series.is_timed else UNKNOWN

    @fact(Unit.SHARE, "Share of the log that this growth spans", needs="details")
    def growth_span(self) -> float:
        """Class loading at start-up is over early."""
        times = self.series.time[self._unloadings]
        return (
            ratio(times[-1] - times[0], self.series.time[-1] - self.series.time[0]) if len(times) else UNKNOWN
        )
