"""G1: failed evacuations, mixed collections, humongous objects and the phases of slow pauses."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, known, peak, quantile, rate, ratio, total
from advisor.facts.base import FactGroup, Proven, fact
from advisor.model.events import FAILURES, Events, Kind, Mark, PhaseName, causes
from advisor.model.table import Array, count_of, distinct, is_among, is_stated
from advisor.model.units import Unit

_HUMONGOUS_CAUSE = causes("G1 Humongous Allocation")
_FEWEST_STEPS = 4
_DENSE = 0.85  # G1 leaves regions with more live data out of mixed collections


class G1Facts(FactGroup):
    @fact(Unit.SIZE, "Region size")
    def region_size(self) -> float:
        """If not stated, as G1 would choose it for this heap; unknown if the JDKs in question differ."""
        heap = self.facts.heap
        return self.facts.settings.region_size(heap.initial, heap.max) or UNKNOWN

    @fact(Unit.COUNT, "Evacuation failures")
    def evacuation_failures(self) -> Proven:
        """To-space exhausted. Pinned regions are not counted."""
        return self.count(self.pauses.marked(Mark.EVACUATION_FAILED), also=self.pauses.failure_order)

    @fact(Unit.DURATION, "Time in pauses whose evacuation failed")
    def evacuation_failure_time(self) -> float:
        return self.series.seconds(self.pauses.marked(Mark.EVACUATION_FAILED))

    @fact(Unit.SIZE, "Most data copied in one pause", needs="details")
    def peak_copied(self) -> float:
        return peak(self.pauses.young_after + self.series.promoted)

    @fact(Unit.SHARE, "Share of pauses that met pinned regions")
    def pinned_share(self) -> Proven:
        is_pinned = self.pauses.marked(Mark.PINNED)
        return self.on_pauses(count_of(is_pinned) / max(len(self.pauses), 1), is_pinned)

    @fact(Unit.SHARE, "Share of pauses that are preventive collections")
    def preventive_share(self) -> Proven:
        is_preventive = self.series.has_cause(causes("G1 Preventive Collection"))
        return self.on_pauses(count_of(is_preventive) / max(len(self.pauses), 1), is_preventive)

    @cached_property
    def stated_aborts(self) -> Events:
        """Abort lines that a Full GC brought about. JDK 21 and later also print one at a normal exit."""
        aborts = self.run.events.named("mark abort")
        fulls = self.pauses.order[self.series.is_full]
        cleanups = self.pauses.order[self.series.is_kind(Kind.CLEANUP)]
        previous = np.concatenate([[0], aborts.order[:-1]])[: len(aborts)]
        began = np.maximum(previous, np.r_[cleanups, 0][np.searchsorted(cleanups, aborts.order) - 1])
        has_full = np.searchsorted(fulls, aborts.order) > np.searchsorted(fulls, began)
        return aborts.take(has_full | (aborts.order < self.pauses.order[-1:].sum()))

    @fact(Unit.COUNT, "Marking cycles aborted")
    def mark_aborts(self) -> Proven | float:
        """Plain `-Xlog:gc` hides the abort, so there it is inferred from a Full GC inside the cycle."""
        if not len(self.stated_aborts):
            return self.on_pauses(self.facts.cycles.overtaken, self.facts.cycles.overtakers)
        aborts = self.stated_aborts
        fulls = np.flatnonzero(self.series.is_full)
        follows_failure = np.append(False, self.series.is_forced_full[fulls])
        return self.on_rows(
            len(aborts), aborts, follows_failure[np.searchsorted(self.pauses.order[fulls], aborts.order)]
        )

    @cached_property
    def _is_mixed(self) -> Array:
        return self.series.is_kind(Kind.MIXED) & ~self.pauses.marked(FAILURES)

    @fact(Unit.DURATION, "95th percentile mixed pause")
    def mixed_p95(self) -> Proven:
        is_slow = self._is_mixed & self.facts.pauses.is_over_goal
        return self.on_pauses(
            first_known(quantile(self.pauses.duration[self._is_mixed], 0.95, 5), 0), is_slow
        )

    @fact(Unit.COUNT, "Mixed collections that stopped at their limit of old regions", needs="ergonomics")
    def mixed_at_limit(self) -> Proven | float:
        return self.events("mixed at limit") if len(self.run.predictions) > 0 else UNKNOWN

    @fact(Unit.SHARE, "Garbage in regions too full to collect, as a share of the heap", needs="liveness")
    def dense_garbage(self) -> Proven | float:
        """In the last liveness table."""
        rows = self.run.liveness
        if not len(rows):
            return UNKNOWN
        dense = rows.take((rows.pause == rows.pause[-1]) & (rows.live > _DENSE * self.region_size))
        garbage = dense.used - dense.live
        return self.on_rows(ratio(garbage.sum(), self.facts.heap.max), dense, garbage)

    @fact(Unit.SHARE, "Pauses over the goal that took twice what G1 predicted", needs="ergonomics")
    def mispredicted_share(self) -> Proven | float:
        rows = self.run.predictions
        rows = rows.take(rows.pause >= 0)
        if not len(rows):
            return UNKNOWN
        parts = np.nan_to_num(rows.base) + np.nan_to_num(rows.young) + np.nan_to_num(rows.old)
        predicted = np.bincount(rows.pause, parts, len(self.pauses))
        slow = self.facts.phases.slow
        missed = slow[(self.pauses.duration[slow] > 2 * predicted[slow]) & (predicted[slow] > 0)]
        return self.on_pauses(len(missed) / max(len(slow), 1), missed)


class HumongousFacts(FactGroup):
    @cached_property
    def _is_triggered(self) -> Array:
        return self.series.has_cause(_HUMONGOUS_CAUSE)

    @fact(Unit.COUNT, "Pauses that a humongous allocation set off")
    def pauses_caused(self) -> Proven:
        return self.count(self._is_triggered)

    @fact(Unit.COUNT, "Those pauses in the worst ten minutes")
    def burst(self) -> float:
        return self.most_in_ten_minutes(self._is_triggered)

    @fact(Unit.SHARE, "Share of the time in those pauses", needs="timestamps")
    def overhead(self) -> Proven:
        return self.overhead_of(self._is_triggered)

    @fact(Unit.SHARE, "Marking cycles that a humongous allocation started")
    def cycle_share(self) -> Proven:
        """Around failures, if there are any."""
        starts = self.derived.cycles.first_pause
        starts = starts[~self.series.is_outside[starts]]
        starts = starts[self.series.in_focus(self.series.time[starts])]
        own = starts[self._is_triggered[starts]]
        return self.on_pauses(len(own) / len(starts) if len(starts) >= 3 else 0, own)

    @fact(Unit.SHARE, "Share of the heap in humongous regions, at its peak", needs="details")
    def heap_share(self) -> Proven:
        """Around failures, if there are any. JDK 8 does not state it."""
        held = self.pauses.humongous_before
        most = peak(held[self.series.in_focus(self.series.time)])
        return self.on_pauses(
            ratio(most, self.facts.heap.max), held >= most * 0.9, by=held, also=self.pauses.humongous_order
        )

    @fact(Unit.SHARE, "Share of the heap in humongous regions that outlive a pause", needs="details")
    def held_share(self) -> float:
        """The median, around failures if there are any. JDK 8 does not state it."""
        rows = self.series.in_focus(self.series.time) & self.series.is_warm
        return ratio(quantile(self.pauses.humongous_after[rows], 0.5), self.facts.heap.max)

    @cached_property
    def _allocated(self) -> Array:
        p = self.pauses
        if is_stated(p.humongous_before):
            return self.series.growth(p.humongous_before, p.humongous_after)
        if not is_stated(p.eden_before):
            return p.eden_before
        # Without region counts: what the heap gained beyond eden since the last pause that emptied it.
        is_evacuation = ~np.isnan(p.eden_before)
        beyond = self.series.growth(np.where(is_evacuation, p.before, np.nan), p.after) - p.eden_before
        found: Array = np.maximum(beyond, 0)
        return found

    @fact(Unit.SHARE, "Humongous objects, as a share of all allocation", needs="details")
    def allocation_share(self) -> float:
        rows = self.series.in_focus(self.series.time) & self.series.is_warm
        return rate(self._allocated[rows], self._allocated[rows] + self.pauses.eden_before[rows])

    @fact(Unit.SIZE, "Size of humongous objects", needs="humongous")
    def size_p90(self) -> Proven:
        """The 90th percentile."""
        sizes = self.run.humongous_sizes
        sizes = sizes.take(sizes.size > 0)
        size = quantile(sizes.size, 0.9)
        return self.on_rows(size, sizes.take(sizes.size == size).take(slice(1)))

    @fact(Unit.SIZE, "Size of humongous objects, stated or estimated")
    def size(self) -> float:
        """The estimate is the regions that each takes. Objects of mixed sizes pass for one region each."""
        return first_known(self.size_p90, self._regions_each * self.facts.g1.region_size - 1)

    @fact(Unit.SIZE, "Change in the humongous regions that outlive one pause and the next", needs="details")
    def swing(self) -> float:
        """The 90th percentile. Objects of mixed sizes may be as large as this. Zero if many pauses leave as much as
        the last, since the others then only put off freeing many objects.
        """
        changes = np.abs(np.diff(known(self.pauses.humongous_after)))
        return quantile(changes, 0.9) if quantile(changes, 0.25) != 0 else 0

    @cached_property
    def _regions_each(self) -> int:
        """Objects of one size make the humongous regions grow in multiples of it. Where they seldom grow at all, a
        step is mostly one object.
        """
        counts = np.round(known(self._allocated[self.series.is_warm] / self.facts.g1.region_size)).astype(int)
        if is_stated(self.pauses.humongous_before) and _FEWEST_STEPS <= count_of(counts) <= len(counts) / 2:
            return int(quantile(counts[counts > 0].astype(float), 0.25))
        # A steady load repeats one count, whose factors say nothing.
        counts = distinct(counts[counts > 0])
        return max(
            (k for k in range(2, 33) if len(counts) >= 4 and (counts % k == 0).mean() >= 0.85), default=1
        )

    @fact(Unit.SIZE, "Space that live humongous objects leave unused in their regions", needs="details")
    def waste(self) -> float:
        """After Full GCs. If the sizes are not stated, half a region for each object."""
        region = self.facts.g1.region_size
        held = quantile(self.pauses.humongous_after[self.series.is_forced_full], 0.75)
        stated = 1 - self.size_p90 / (np.ceil(self.size_p90 / region) * region)
        return (
            held * first_known(stated, 0.45 / self._regions_each)
            if self.facts.value("humongous.are_many")
            else 0
        )

    @fact(Unit.COUNT, "Full GCs for a humongous object with room to spare")
    def fragmented_full_gcs(self) -> Proven:
        p = self.pauses
        follows_request = self._is_triggered | np.roll(self._is_triggered, 1)
        return self.count(
            self.series.is_forced_full
            & follows_request
            & (p.before < self.facts.limits("humongous.fragmented_full_gcs").max_fill * self.facts.heap.max)
            & (p.capacity > 0.95 * self.facts.heap.max)
        )


class PhaseFacts(FactGroup):
    """Shares are of the time in young and mixed pauses that missed the goal or, failing that, are costly.
    Those that the host held up are left out.
    """

    @cached_property
    def slow(self) -> Array:
        return np.flatnonzero(self.series.is_evacuation & self.facts.pauses.is_over_goal)

    @fact(Unit.COUNT, "Young and mixed pauses that missed the goal without failing")
    def slow_pauses(self) -> Proven:
        return self.on_pauses(len(self.slow), self.slow)

    @fact(Unit.COUNT, "Those pauses in the worst ten minutes")
    def slow_burst(self) -> float:
        return self.most_in_ten_minutes(self.slow)

    @fact(Unit.DURATION, "90th percentile of those pauses")
    def slow_p90(self) -> float:
        return quantile(self.pauses.duration[self.slow], 0.9)

    @cached_property
    def _judged(self) -> Array:
        rows = self.facts.young.costly if self.facts.value("phases.are_costly") else self.slow
        return np.setdiff1d(rows, self.facts.cpu.held_up)  # whichever phase a stall hits looks slow

    @fact(Unit.COUNT, "Pauses that the shares of the phases are taken from")
    def pauses_judged(self) -> Proven:
        return self.on_pauses(len(self._judged), self._judged)

    def _share(self, *names: PhaseName, times: Array | None = None) -> Proven | float:
        if not len(rows := self._judged):
            return 0
        phases = self.run.phases.named(*names)
        phases = phases.take(is_among(phases.pause, rows))
        spent = self.series.phase(*names) if times is None else times
        return self.on_phases(
            ratio(total(spent[rows]), self.pauses.duration[rows].sum()), phases, rows, spent
        )

    @fact(Unit.SHARE, "Share of slow pauses spent copying objects", needs="phases")
    def object_copy(self) -> Proven | float:
        return self._share("Object Copy")

    @fact(Unit.SHARE, "Share of slow pauses spent on cards that the application dirtied", needs="phases")
    def update_rs(self) -> Proven | float:
        return self._share("Update RS")

    @fact(Unit.SHARE, "Share of slow pauses spent scanning remembered sets", needs="phases")
    def scan_rs(self) -> Proven | float:
        return self._share("Scan RS", "Merge Heap Roots")

    @fact(Unit.SHARE, "Share of slow pauses spent scanning roots", needs="phases")
    def root_scan(self) -> Proven | float:
        """By the slowest worker, since one deep stack or table cannot be shared out."""
        names: tuple[PhaseName, ...] = ("Ext Root Scanning", "Code Root Scanning")
        return self._share(
            *names, times=np.fmax(self.series.phase(*names, slowest=True), self.series.phase(*names))
        )

    @fact(Unit.SHARE, "Share of slow pauses in which workers waited for each other", needs="phases")
    def termination(self) -> Proven | float:
        return self._share("Termination")

    @fact(Unit.SHARE, "Share of slow pauses spent freeing regions and clearing cards", needs="phases")
    def serial(self) -> Proven | float:
        return self._share("Free Collection Set", "Clear Card Table")

    @fact(Unit.SHARE, "Share of slow pauses spent on string deduplication", needs="phases")
    def deduplication(self) -> Proven | float:
        return self._share("String Deduplication")
