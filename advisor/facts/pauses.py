"""How long and how often the application was stopped."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, first_known, median, peak, quantile, ratio
from advisor.facts.base import FactGroup, Proven, fact, yes_no
from advisor.model.collectors import TRAITS
from advisor.model.events import FAILURES, causes
from advisor.model.intervals import busiest, fullest_share
from advisor.model.table import Array, count_of
from advisor.model.units import Unit

_MINUTE = 60.0


class PauseFacts(FactGroup):
    @cached_property
    def _everything(self) -> Array:
        return np.ones(len(self.pauses), bool)

    @cached_property
    def is_over_goal(self) -> Array:
        over: Array = self.pauses.duration > self.goal
        return over

    @fact(Unit.COUNT, "Pauses", needs="details")
    def number(self) -> float:
        """Unknown for ZGC at plain `-Xlog:gc`, which states none."""
        is_silent = len(self.run.cycles) and not len(self.pauses)
        return UNKNOWN if is_silent or not self.run.is_recorded else len(self.pauses)

    @fact(Unit.COUNT, "Collections")
    def collections(self) -> float:
        """Pauses or, for ZGC and Shenandoah, cycles."""
        return self.series.collections

    @fact(Unit.DURATION, "Time in pauses", needs="details")
    def total(self) -> float:
        return UNKNOWN if np.isnan(self.number) else float(self.pauses.duration.sum())

    @fact(Unit.DURATION, "Longest pause", needs="details")
    def longest(self) -> Proven:
        is_near_longest = self.pauses.duration >= peak(self.pauses.duration) / 2
        return self.on_pauses(peak(self.pauses.duration), is_near_longest, also=self.pauses.cpu_order)

    @fact(Unit.DURATION, "Median pause", needs="details")
    def p50(self) -> float:
        return median(self.pauses.duration)

    @fact(Unit.DURATION, "95th percentile pause", needs="details")
    def p95(self) -> float:
        return quantile(self.pauses.duration, 0.95)

    @fact(Unit.DURATION, "99th percentile pause", needs="details")
    def p99(self) -> float:
        return quantile(self.pauses.duration, 0.99)

    @fact(Unit.SHARE, "Share of the time in pauses", needs="timestamps")
    def overhead(self) -> Proven:
        """Unknown for a lone pause in a log that starts with it."""
        has_span = len(self.pauses) > 1 or self.run.from_start
        share = np.minimum(ratio(self.total, self.facts.log.elapsed), 1) if has_span else UNKNOWN
        return self.on_pauses(share, self._everything)

    @fact(Unit.SHARE, "Share of the busy time in pauses, in a log that is much idle", needs="timestamps")
    def busy_overhead(self) -> float:
        """Unknown unless it is well above the share of all the time."""
        share = ratio(self.total, self.facts.log.busy)
        return (
            share if share > self.overhead + self.facts.limits("pauses.busy_overhead").min_excess else UNKNOWN
        )

    @fact(Unit.SHARE, "Share of the worst minute in pauses", needs="timestamps")
    def worst_minute(self) -> Proven | float:
        """In a log of under a minute, the missing time counts as running."""
        if not self.series.is_timed:
            return UNKNOWN
        share = fullest_share(self.series.time, self.pauses.duration, _MINUTE)
        return self.on_pauses(share, self._worst_minute)

    @cached_property
    def _worst_minute(self) -> Array:
        return busiest(self.series.time, self.pauses.duration, _MINUTE)[1]

    @fact(Unit.SHARE, "Share of the worst minute in pauses, in a longer log", needs="timestamps")
    def worst_minute_if_longer(self) -> float:
        return self.worst_minute if self.facts.log.elapsed > 2 * _MINUTE else UNKNOWN

    @fact(Unit.SHARE, "Share of the time in pauses, overall or in the worst minute", needs="timestamps")
    def costly(self) -> Proven:
        """The worst minute if it is three times the average: then only the incidents count."""
        if self.worst_minute > 3 * self.overhead and self.overhead < 0.05:
            is_inside = np.zeros(len(self.pauses), bool)
            is_inside[self._worst_minute] = True
            for incident in self.facts.lost.incidents:
                first, last = np.searchsorted(self.series.time, [incident.start, incident.end])
                is_inside[first:last] = True
            return self.on_pauses(self.worst_minute, is_inside)
        return self.on_pauses(self.overhead, self._everything)

    @fact(Unit.DURATION, "Pause goal")
    def goal(self) -> float:
        """The lower of `--max-pause` and `MaxGCPauseMillis`. Only G1 has one by default. For the goal
        `throughput`, only the budget counts.
        """
        if self.facts.budgets.goal == "throughput":
            return self.budget
        settings = self.facts.settings
        default = TRAITS[settings.collector].pause_goal
        is_set = default or settings.chosen("MaxGCPauseMillis") is not None
        flag = self.facts.number("MaxGCPauseMillis") / 1000 if is_set else UNKNOWN
        return float(np.fmin(first_known(flag, default or UNKNOWN), self.budget))

    @fact(Unit.DURATION, "Pause budget")
    def budget(self) -> float:
        """From `--max-pause` or the configuration."""
        return self.facts.budgets.max_pause or UNKNOWN

    @yes_no("There is a pause goal")
    def has_goal(self) -> bool:
        return not np.isnan(self.goal)

    @fact(Unit.COUNT, "Pauses over the budget")
    def over_budget(self) -> float:
        return count_of(self.pauses.duration > self.budget)

    @yes_no("Throughput is under the budget")
    def miss_throughput_budget(self) -> bool | None:
        least = self.facts.budgets.min_throughput or 0
        return None if least and np.isnan(self.overhead) else 1 - self.overhead < least

    @fact(Unit.COUNT, "Pauses over the goal")
    def over_goal(self) -> Proven:
        return self.count(self.is_over_goal)

    @fact(Unit.SHARE, "Share of pauses over the goal")
    def over_goal_share(self) -> float:
        return ratio(self.over_goal, len(self.pauses)) if self.over_goal else 0

    @fact(Unit.COUNT, "Pauses over the goal in the worst ten minutes")
    def over_goal_burst(self) -> float:
        return self.most_in_ten_minutes(self.is_over_goal)

    @fact(Unit.COUNT, "Long pauses, Full GCs aside")
    def long(self) -> Proven:
        return self.count(
            (self.pauses.duration > self.facts.limits("pauses.long").min_pause) & ~self.series.is_full,
            also=self.pauses.cpu_order,
        )

    @fact(Unit.DURATION, "Longest pause that is not a Full GC")
    def longest_ordinary(self) -> float:
        return self.series.longest(~self.series.is_full)

    @fact(Unit.COUNT, "Failures")
    def failures(self) -> Proven:
        """Failed evacuations and promotions, stalls, degenerated cycles and, for collectors that are meant
        to do without them, Full GCs for lack of room.
        """
        failed = (
            self.pauses.marked(FAILURES) if self.series.traits.relies_on_full_gc else self.series.is_failure
        )
        return self.on_pauses(
            count_of(failed) + self.facts.stalls.number, failed, also=self.pauses.failure_order
        )

    @fact(Unit.SHARE, "Share of pauses that the GCLocker started")
    def gclocker_share(self) -> Proven:
        is_locked = self.series.has_cause(causes("GCLocker Initiated GC"))
        return self.on_pauses(ratio(count_of(is_locked), len(self.pauses)), is_locked)

    @fact(Unit.COUNT, "Allocations that gave up waiting for the GCLocker")
    def gclocker_retries(self) -> Proven:
        return self.events("gclocker retries")

    @fact(Unit.COUNT, "Signs of an OutOfMemoryError in the heap")
    def out_of_memory(self) -> Proven:
        """The error itself, ZGC's `Out Of Memory`, the overhead limit and OpenJ9's excessive-GC warning.
        Failing those, the allocations that Full GCs made no room for.
        """
        stated = self.events("out of memory", "excessive gc")
        return stated if stated.value else self.facts.full.unmet_allocations()
