"""CMS: why it fell back to a Full GC, and its two pauses."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, median, quantile, rate
from advisor.facts.base import FactGroup, Proven, fact, yes_no
from advisor.model.events import Kind, Mark
from advisor.model.table import Array, count_of
from advisor.model.units import Unit


class CmsFacts(FactGroup):
    @cached_property
    def _is_failure(self) -> Array:
        return (
            self.series.is_forced_full | self.pauses.marked(Mark.PROMOTION_FAILED) & ~self.series.is_outside
        )

    @cached_property
    def _free(self) -> Array:
        free: Array = self.pauses.old_capacity - self.pauses.old_before
        return free

    @cached_property
    def _had_room(self) -> Array:
        """Failures that found more free space than they could have needed."""
        p, limits = self.pauses, self.facts.limits("cms.fragmented_failures")
        is_promotion = p.marked(Mark.PROMOTION_FAILED)
        # CMS calls a young collection off if it fears that all of it might not fit.
        needed = np.where(
            is_promotion,
            limits.promotions * first_known(self.facts.promotion.usual, 0),
            1.2 * np.nan_to_num(p.young_before),
        )
        is_full_size = p.old_capacity > 0.9 * self.facts.heap.old_max
        has_room: Array = self._free > np.fmax(needed, limits.min_free * p.old_capacity)
        return self._is_failure & is_full_size & has_room & (is_promotion | ~self.series.follows_sweep)

    @fact(Unit.COUNT, "Full GCs that no cycle forestalled")
    def mode_failures(self) -> Proven:
        """Those that the log states, and any other Full GC for lack of room that no failed promotion
        explains: JDK 9 and later state them only at debug level.
        """
        p = self.pauses
        is_inferred = self.series.is_forced_full & ~p.marked(Mark.PROMOTION_FAILED)
        is_inferred[self.facts.cycles.overtakers] = True
        return self.count(
            (p.marked(Mark.MODE_FAILURE) | is_inferred) & ~self.series.is_outside,
            also=self.pauses.failure_order,
        )

    @yes_no("There is such a Full GC")
    def has_failed(self) -> bool:
        return bool(self.mode_failures)

    @fact(Unit.COUNT, "Those that the log calls a concurrent mode failure")
    def stated_mode_failures(self) -> float:
        """Unknown unless it states some and not all."""
        stated = count_of(self.pauses.marked(Mark.MODE_FAILURE) & ~self.series.is_outside)
        return stated if 0 < stated < self.mode_failures else UNKNOWN

    @fact(Unit.COUNT, "Those that waited for a sweep, and so found the heap half empty")
    def failures_after_sweep(self) -> float:
        """They came just after the remark of a full heap. Unknown if there is none."""
        is_roomy = self.pauses.before < self.pauses.capacity / 2
        return count_of(self.series.is_forced_full & self.series.follows_sweep & is_roomy) or UNKNOWN

    @yes_no("The log shows a cycle being overtaken", needs="cms-failures")
    def mode_failure_is_seen(self) -> bool | None:
        return bool(self.pauses.marked(Mark.MODE_FAILURE).any() or self.facts.cycles.overtaken) or None

    @fact(Unit.COUNT, "Failed promotions")
    def promotion_failures(self) -> Proven:
        return self.count(self.pauses.marked(Mark.PROMOTION_FAILED), also=self.pauses.failure_order)

    @fact(Unit.COUNT, "Those that the log also calls a concurrent mode failure")
    def double_failures(self) -> float:
        """Unknown if there is none."""
        marked = self.pauses.marked
        return count_of(marked(Mark.PROMOTION_FAILED) & marked(Mark.MODE_FAILURE)) or UNKNOWN

    @fact(Unit.COUNT, "Failures with ample free space in the old generation", needs="details")
    def fragmented_failures(self) -> Proven:
        return self.count(self._had_room, also=self.pauses.failure_order)

    @fact(Unit.SHARE, "Share of the failures that had ample free space", needs="details")
    def fragmented_share(self) -> float:
        return self.fragmented_failures / max(count_of(self._is_failure), 1)

    @fact(Unit.SIZE, "Free old generation at those failures", needs="details")
    def free_at_failure(self) -> float:
        """The median."""
        return median(self._free[self._had_room])

    @fact(Unit.SHARE, "Largest free chunk, as a share of the free space", needs="free-lists")
    def largest_chunk_share(self) -> Proven:
        """The least in the free-list statistics."""
        lists = self.run.free_lists
        lists = lists.take(lists.free > 0)
        shares = lists.largest / lists.free
        return self.on_rows(quantile(shares, 0), lists, -shares)

    @cached_property
    def _slow_remarks(self) -> Array:
        remarks = np.flatnonzero(self.series.is_kind(Kind.REMARK))
        return remarks[self.pauses.duration[remarks] >= self.facts.cycles.remark_p90 / 2]

    @fact(Unit.SHARE, "Share of slow remarks spent rescanning", needs="phases")
    def rescan_share(self) -> float:
        rows = self._slow_remarks
        return rate(self.series.phase("Rescan")[rows], self.pauses.duration[rows])

    @fact(Unit.SHARE, "Fullness of the young generation at the slower remarks", needs="details")
    def young_fill_at_remark(self) -> float:
        """The median. Without the stated figure: what the heap gained since the pause before."""
        p, rows = self.pauses, self._slow_remarks
        gained = p.before[rows] - self.series.tenured_after[np.maximum(rows - 1, 0)]
        return first_known(
            median(self._rescanned / p.young_capacity[rows]), median(gained) / self.facts.young.size
        )

    @fact(Unit.SIZE, "Young generation in use at slow remarks", needs="details")
    def young_at_remark(self) -> float:
        """The median."""
        return median(self._rescanned)

    @property
    def _rescanned(self) -> Array:
        """A remark may collect the young generation first."""
        sizes: Array = np.fmin(self.pauses.young_before, self.pauses.young_after)[self._slow_remarks]
        return sizes

    @yes_no("CMS runs in incremental mode")
    def is_incremental(self) -> bool | None:
        if "incremental" in self.run.header or self.facts.settings.value("CMSIncrementalMode") is True:
            return True
        return (
            False if self.facts.log.has_details or self.facts.settings.whole or self.run.jdk.low > 8 else None
        )

    @fact(Unit.COUNT, "Abortable precleans that gave up waiting")
    def preclean_timeouts(self) -> Proven:
        number, proof = self.events("preclean timeout")
        # The line has no time of its own, and the remark follows at once.
        return Proven(number, lambda: proof()._replace(times=self.series.time[self._remarks_after_timeouts]))

    @cached_property
    def _remarks_after_timeouts(self) -> Array:
        remarks = np.flatnonzero(self.series.is_kind(Kind.REMARK))
        following = np.searchsorted(
            self.pauses.order[remarks], self.run.events.named("preclean timeout").order
        )
        rows: Array = remarks[following[following < len(remarks)]]
        return rows

    @fact(Unit.DURATION, "Longest remark after one of those")
    def remark_after_timeout(self) -> float:
        return float(self.pauses.duration[self._remarks_after_timeouts].max(initial=0))

    @fact(Unit.DURATION, "90th percentile initial mark")
    def initial_mark_p90(self) -> Proven:
        is_mark = self.series.is_kind(Kind.INITIAL_MARK)
        p90 = first_known(quantile(self.pauses.duration[is_mark], 0.9, 3), 0)
        return self.on_pauses(p90, is_mark & (self.pauses.duration >= p90 / 2), also=self.pauses.cpu_order)
