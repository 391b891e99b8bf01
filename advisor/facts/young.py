"""Young collections, and what survives them."""

from functools import cached_property

import numpy as np

from advisor.derive.ages import OLDEST_AGE, surviving_shares
from advisor.derive.series import STAMP_PRECISION
from advisor.derive.statistics import UNKNOWN, first_known, known, median, peak, quantile, rate, ratio, total
from advisor.facts.base import FactGroup, Proven, fact, yes_no
from advisor.model.events import Ages, Kind, Mark, Tenuring
from advisor.model.table import Array, count_of, distinct, is_among, is_stated
from advisor.model.units import Unit

_ENOUGH = 8  # collections that a typical value takes
_MOST_UNSEEN = 0.2
_ROUNDING = 0.02
_COARSE, _IN_A_ROW = 2.5, 32  # intervals of so few stamps are timed over so many collections


class YoungFacts(FactGroup):
    @cached_property
    def steady(self) -> Array:
        """Plain young collections after start-up."""
        return np.flatnonzero(self.series.is_plain_young & self.series.is_warm).astype(np.int32)

    @cached_property
    def _is_long(self) -> Array:
        least = self.facts.limits("young.long_pauses").min_pause
        is_long: Array = self.series.is_plain_young & (self.pauses.duration >= least)
        return is_long

    @cached_property
    def costly(self) -> Array:
        return np.flatnonzero(self._is_long & bool(self.facts.value("young.are_costly")))

    @fact(Unit.COUNT, "Young collections that are long enough to judge by their phases")
    def long_pauses(self) -> Proven:
        return self.count(self._is_long)

    @fact(Unit.SHARE, "Share of the time in those collections", needs="timestamps")
    def long_overhead(self) -> Proven:
        return self.overhead_of(self._is_long)

    @fact(Unit.COUNT, "Ordinary young collections after start-up")
    def number(self) -> float:
        return len(self.steady)

    @fact(Unit.DURATION, "Time between young collections", needs="timestamps")
    def interval(self) -> Proven:
        """The median."""
        middle = len(self.steady) // 2
        is_middle = np.zeros(len(self.pauses), bool)
        is_middle[self.steady[middle : middle + 3]] = 1
        return self.on_pauses(self._interval if self.series.is_timed else UNKNOWN, self.steady, by=is_middle)

    @property
    def _interval(self) -> float:
        # Other pauses come in between and leave eden as it is, so the wait alone would be too short.
        times = self.series.time[self.steady]
        usual = median(np.diff(times), _ENOUGH)
        if usual < _COARSE * STAMP_PRECISION:
            return first_known(median(np.diff(times[::_IN_A_ROW])) / _IN_A_ROW, usual)
        return usual

    @fact(Unit.SHARE, "Share of the time in young collections", needs="timestamps")
    def overhead(self) -> Proven:
        return self.overhead_of(self.series.is_plain_young)

    @yes_no("They take most of the time in pauses")
    def dominate(self) -> bool:
        return self.series.seconds(self.series.is_plain_young) > float(self.pauses.duration.sum()) / 2

    @yes_no("Young collections that failed or came early would change these figures")
    def leaves_some_out(self) -> bool:
        plain = self.series.seconds(self.series.is_plain_young)
        return self.series.seconds(self.series.is_kind(Kind.YOUNG)) > 1.02 * plain

    @fact(Unit.SHARE, "Median young pause, as a share of the median time between them", needs="timestamps")
    def usual_overhead(self) -> float:
        """A few long pauses, as when data is loaded, leave it as it is."""
        return ratio(self.p50, self.interval)

    @fact(Unit.SHARE, "Share of the busy time in young collections", needs="timestamps")
    def busy_overhead(self) -> float:
        """Idle stretches are left out."""
        return ratio(self.series.seconds(self.series.is_plain_young), self.facts.log.busy)

    @cached_property
    def _slow_for_their_work(self) -> Array:
        limits = self.facts.limits("young.unexplained_pauses")
        rows = np.flatnonzero(self.series.is_plain_young & (self.pauses.duration >= limits.min_pause))
        duration = self.pauses.duration[rows]
        is_slow = self.derived.survivors[rows] < limits.slowest_copying * duration
        return np.extract(is_slow & (duration > limits.factor * quantile(self.pauses.duration, 0.25)), rows)

    @fact(Unit.COUNT, "Long young pauses that their survivors do not account for")
    def unexplained_pauses(self) -> Proven:
        rows = self._slow_for_their_work
        return self.on_pauses(len(rows), rows, also=self.pauses.cpu_order)

    @fact(Unit.DURATION, "Longest of those pauses")
    def longest_unexplained(self) -> float:
        return peak(self.pauses.duration[self._slow_for_their_work])

    @fact(Unit.SIZE, "Most that survived one of those pauses", needs="details")
    def unexplained_survivors(self) -> float:
        rows = self._slow_for_their_work
        return peak(self.pauses.young_after[rows] + self.series.promoted[rows])

    @fact(Unit.DURATION, "Longest young or mixed collection that did not fail")
    def longest(self) -> float:
        return self.series.longest(self.series.is_evacuation)

    @fact(Unit.DURATION, "Median young pause")
    def p50(self) -> float:
        return median(self.pauses.duration[self.steady])

    @fact(Unit.DURATION, "90th percentile young pause")
    def p90(self) -> float:
        return quantile(self.pauses.duration[self.steady], 0.9)

    @fact(Unit.DURATION, "95th percentile young pause")
    def p95(self) -> float:
        return quantile(self.pauses.duration[self.steady], 0.95)

    @property
    def _edens(self) -> Array:
        stated = self.pauses.eden_before[self.steady]
        return stated if len(known(stated)) else self.derived.allocated[self.steady]

    @fact(Unit.SHARE, "Share of eden that the median young collection frees")
    def freed_share(self) -> float:
        freed = median(self.pauses.before[self.steady] - self.pauses.after[self.steady])
        return float(np.clip(ratio(freed, self.eden), 0, 1))

    @yes_no("Most of eden survives a young collection")
    def mostly_survives(self) -> bool | None:
        return None if np.isnan(self.freed_share) else self.freed_share < 0.5

    @fact(Unit.SIZE, "Eden")
    def eden(self) -> float:
        """The median at the start of a young collection."""
        return median(self._edens)

    @fact(Unit.SIZE, "Young generation")
    def size(self) -> float:
        """Eden and both survivor spaces."""
        return self.derived.young_size(self.steady, self.eden)

    @fact(Unit.SHARE, "Young generation, as a share of the heap")
    def share(self) -> float:
        return ratio(
            self.size,
            self.facts.heap.committed if self.series.traits.has_young_regions else self.facts.heap.max,
        )

    @fact(Unit.SHARE, "Young generation in the pauses over the goal, as a share of the heap")
    def slow_share(self) -> float:
        rows = np.flatnonzero(self.facts.pauses.is_over_goal & self.series.is_plain_young)
        sizes = np.fmax(self.pauses.young_before[rows], self.derived.allocated[rows])
        return median(sizes / self.pauses.capacity[rows])

    @fact(Unit.SHARE, "Variation in the size of the young generation")
    def variation(self) -> float:
        """From the 10th to the 90th percentile, over the median. G1 varies it unless a flag stops it."""
        stated = self.pauses.young_before[self.steady]
        sizes = stated if len(known(stated)) else self._edens
        return ratio(quantile(sizes, 0.9, _ENOUGH) - quantile(sizes, 0.1), median(sizes))

    @fact(Unit.SIZE, "Data that survives a young collection", needs="details")
    def surviving(self) -> float:
        """The 95th percentile of what stays in a survivor space plus what is promoted."""
        return quantile(self.pauses.young_after[self.steady] + self.series.promoted[self.steady], 0.95)

    @cached_property
    def _thresholds(self) -> Tenuring:
        table = self.run.tenuring
        return table.take(is_among(table.pause, self.steady))

    @fact(Unit.SHARE, "Young collections that promote objects within two collections", needs="details")
    def early_promotion_share(self) -> Proven:
        """The tenuring threshold is 1 or 2, or half as much is promoted as the survivor space keeps."""
        rows = self.steady[~np.isnan(self.series.promoted[self.steady])]
        promoted, limits = self.series.promoted[rows], self.facts.limits("young.early_promotion_share")
        has_low_threshold = is_among(
            rows, self._thresholds.pause[self._thresholds.threshold <= limits.max_age]
        )
        is_early = has_low_threshold | (promoted > self.pauses.young_after[rows] / limits.max_age)
        is_early &= promoted > limits.min_promoted * self.eden
        share = is_early.mean() if len(rows) >= _ENOUGH else UNKNOWN
        return self.on_pauses(share, rows[is_early], by=self.series.promoted)

    @fact(Unit.NUMBER, "Tenuring threshold", needs="tenuring")
    def threshold(self) -> Proven:
        """The median."""
        table = self._thresholds
        return self.on_rows(median(table.threshold), table, -table.threshold)

    @fact(Unit.SHARE, "Young collections whose survivors overflow", needs="ergonomics")
    def overflow_share(self) -> Proven:
        """As Parallel and OpenJ9 state it."""
        overflows = self.run.survivor_overflows
        is_logged = len(overflows) or self.derived.states_overflows
        young = count_of(self.series.is_kind(Kind.YOUNG))
        share = ratio(len(distinct(overflows.pause)), young) if is_logged else UNKNOWN
        return self.on_rows(min(share, 1), overflows, overflows.size)

    @fact(Unit.SHARE, "Young collections that fill the survivor space", needs="details")
    def full_survivor_share(self) -> float:
        """After start-up, under Serial and CMS, whose stated capacity is eden and one survivor space."""
        p, rows = self.pauses, self.steady
        space = p.young_capacity[rows] - self.eden
        is_full = abs(p.young_after[rows] / np.maximum(space, 1) - 1) < _ROUNDING
        traits = self.series.traits
        is_told = traits.divides_heap and not traits.sizes_adaptively and len(known(space)) >= _ENOUGH
        return float(is_full.mean()) if is_told else UNKNOWN

    @fact(Unit.SIZE, "Data that overflows the survivor space", needs="ergonomics")
    def overflow(self) -> float:
        """The 95th percentile. For Parallel, what those collections promoted."""
        rows = self.run.survivor_overflows
        return quantile(rows.promoted if is_stated(rows.promoted) else rows.size, 0.95)

    @fact(Unit.SHARE, "Survivor space, as a share of the young generation", needs="details")
    def survivor_share(self) -> float:
        """Over the later half of the log."""
        rows = self.steady[len(self.steady) // 2 :]
        inferred = np.maximum(self.pauses.young_capacity[rows] - self.derived.allocated[rows], 0)
        return ratio(first_known(median(self.pauses.survivor_capacity[rows]), median(inferred)), self.size)

    @cached_property
    def _steady_ages(self) -> Ages:
        ages = self.run.ages
        return ages.take(is_among(ages.pause, self.steady) & (ages.age <= OLDEST_AGE))

    @fact(Unit.NUMBER, "Age from which nine in ten survivors survive again", needs="tenuring")
    def settled_age(self) -> float:
        dying = np.flatnonzero(surviving_shares(self.series, self._steady_ages) < 0.9)
        return dying.max(initial=-1) + 2 if len(self._steady_ages) else UNKNOWN

    @fact(Unit.SHARE, "Share of the copying spent on objects past that age", needs="tenuring")
    def recopied_share(self) -> Proven | float:
        """By two or more: what a tenuring threshold of one above it would save."""
        if np.isnan(self.settled_age):
            return UNKNOWN
        ages, steady = self.run.ages, self._steady_ages
        older = ages.take(ages.age > self.settled_age + 1)
        share = ratio(
            steady.size.sum(where=steady.age > self.settled_age + 1, dtype=float), total(steady.size)
        )
        return self.on_rows(share, older, older.total)


class PromotionFacts(FactGroup):
    @property
    def _rounding(self) -> float:
        """G1 on JDK 8 counts survivors in whole regions, so its old generation seems to wobble by a part of one."""
        p = self.pauses
        if not self.series.traits.has_young_regions or not is_stated(p.old_after):
            return 0
        falls = (p.old_before - p.old_after)[~np.isnan(self.series.promoted)]
        return float(falls.sum(where=(falls > 0) & (falls <= self.facts.g1.region_size), dtype=float))

    @fact(Unit.SIZE, "Promoted", needs="details")
    def total(self) -> float:
        """In young collections that did not fail."""
        return float(np.maximum(total(self.series.promoted) - self._rounding, 0))

    @fact(Unit.RATE, "Promotion rate", needs="details")
    def rate(self) -> float:
        """What young collections promoted, over the time up to the last collection. Failed collections and the time
        that led up to each are left out. Unknown if they cover much of the time, or moved much to the old generation.
        """
        if not self.series.is_timed or not is_stated(self.pauses.old_after):
            return UNKNOWN
        collections = np.flatnonzero(self.series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.FULL))
        spans = np.diff(
            self.series.time[collections], prepend=self.run.start if self.run.from_start else np.nan
        )
        spans[self.pauses.marked(Mark.AFTER_GAP)[collections]] = np.nan
        promoted = self.series.promoted[collections]
        failed = self.series.is_kind(Kind.YOUNG) & self.series.is_failure
        moved = np.nansum(np.maximum(self.pauses.old_after[failed] - self.pauses.old_before[failed], 0))
        unseen = np.nansum(spans[self.series.is_failure[collections]])
        if unseen > _MOST_UNSEEN * total(spans) or moved > _MOST_UNSEEN * total(promoted):
            return UNKNOWN
        seen = float(np.maximum(total(promoted[~np.isnan(spans)]) - self._rounding, 0))
        measured = ratio(seen, total(spans) - unseen)
        return self.facts.allocation.rate if measured > self.facts.allocation.rate else measured

    @fact(Unit.SHARE, "Share of the allocated bytes that is promoted", needs="details")
    def share(self) -> float:
        """After start-up."""
        rows = self.facts.young.steady
        edens = np.fmax(self.pauses.eden_before[rows], self.derived.allocated[rows])
        # G1's old regions can grow by a little more than eden held.
        return float(np.minimum(rate(self.series.promoted[rows], edens), 1))

    @fact(Unit.SIZE, "Promotion in one young collection", needs="details")
    def usual(self) -> float:
        """The 95th percentile, around failures if there are any."""
        near = quantile(self.series.promoted[self.series.in_focus(self.series.time)], 0.95)
        return float(np.fmax(near, quantile(self.series.promoted, 0.95)))

    @fact(Unit.SIZE, "Largest promotion after start-up", needs="details")
    def largest(self) -> float:
        return peak(self.series.promoted[self.series.is_warm])

    @fact(Unit.SIZE, "Burst of promotion before a failure", needs="details")
    def burst(self) -> Proven:
        """The most that one of the last few young collections before any failure promoted. Unknown unless that is
        much of the old generation, and far more than the usual.
        """
        limits, promoted = self.facts.limits("promotion.burst"), self.series.promoted
        young = np.flatnonzero(~np.isnan(promoted))
        following = np.searchsorted(young, np.flatnonzero(self.series.is_failure))
        places = distinct((following[:, None] - np.arange(1, int(limits.lead) + 1)).ravel()).astype(int)
        rows = young[places[places >= 0]]
        least = max(limits.min_share * self.facts.heap.old_max, limits.factor * median(promoted))
        rows = rows[promoted[rows] >= least]
        return self.on_pauses(peak(promoted[rows]), rows, by=promoted)

    @fact(Unit.SHARE, "Share of the promoted bytes that died in the old generation", needs="details")
    def died_share(self) -> float:
        """Up to the last time that the old generation was collected; unknown before the first."""
        samples = self.derived.live_samples
        if not len(samples.time) or not is_stated(self.pauses.old_after):
            return UNKNOWN
        until = int(np.searchsorted(self.series.time, samples.time[-1], "right")) + 1
        tenured = known(
            self.series.tenured_after[:until] - np.nan_to_num(self.pauses.humongous_after[:until])
        )
        steps = np.diff(tenured, prepend=np.float32(0) if self.run.from_start else tenured[:1])
        return min(ratio(-steps[steps < 0].sum(), steps[steps > 0].sum()), 1)

    @fact(Unit.NUMBER, "Young collections that a promoted object outlives, at most", needs="details")
    def lifetime(self) -> float:
        """The live set over the mean promotion. Data that never dies makes it an overestimate."""
        promoted = known(self.series.promoted[self.facts.young.steady])
        return ratio(self.facts.live.collected, promoted.mean()) if len(promoted) else UNKNOWN

    @fact(Unit.RATE, "Growth of the old generation around failures", needs="timestamps")
    def old_growth(self) -> float:
        """Promotion and humongous allocation, for each second that the application runs."""
        steps = np.diff(self.series.tenured_after, prepend=np.float32(np.nan))
        is_growing = self.series.is_kind(Kind.YOUNG) & ~self.series.is_failure & (steps >= 0)
        # What a marking pause leaves includes eden, so the step after it is too small.
        is_growing[1:] &= self.series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.FULL)[:-1]
        rows = is_growing & self.series.in_focus(self.series.time)
        return rate(steps[rows], self.series.waits[rows]) or UNKNOWN  # it filled, so it did grow
