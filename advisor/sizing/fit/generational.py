"""The workload in a log of Serial, Parallel, CMS or G1."""

import math
from functools import cached_property

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import RECENT, first_known, median, quantile, ratio, total
from advisor.model.events import Kind, Mark
from advisor.model.table import Array, count_of, is_stated
from advisor.model.units import MIB
from advisor.sizing.fit.live import LiveCourse
from advisor.sizing.fit.steps import FEWEST_COLLECTIONS, Steps, requests_of
from advisor.sizing.layout import Layout
from advisor.sizing.room import old_room
from advisor.sizing.touch import Touches
from advisor.sizing.workload import Costs, Request, Workload, compacted, promotion_cost

# What stands in where the log does not tell.
_LASTING, _MOST_LASTING = 0.1, 0.25
_TRANSIENT = 0.01  # of eden
_TURNOVER = 0.5
_AGEING = 0.15
_BURSTINESS = 0.3
_STOPPED_SHARE = 0.05
_COPY_COSTS = (0.3e-3 / MIB, 3e-3 / MIB)  # the least and the most that other costs are derived from
_FULL_COST, _MARK_COST = 1.1, 1.5  # against copying

_LEAST_EDEN = MIB / 16
# What a short young pause takes whatever it copies: a share, but at least so many seconds. Threads must start and agree
# to stop, which one thread is spared.
_FIXED, _FIXED_ALONE = (0.3, 1e-3), (0.1, 0.3e-3)
_MOST_FIXED = 0.6
_FEWEST_FOR_FIXED = 5  # young pauses
_MUCH_HUMONGOUS = 0.1  # of the allocation
_LITTLE = 0.1  # of what the pauses copy that do most of the copying
_BRIEF, _LASTS = 1.3, 2.5  # lifetimes of promoted objects, in young collections


def _with_loaded(lasting: Array, grown: Array, sizes: Array) -> Array:
    """Large objects that young pauses free hide from the gains what was loaded to stay. The live data shows it."""
    kept = np.cumsum(lasting * sizes)
    kept += np.maximum.accumulate(np.maximum(np.minimum.accumulate(grown[::-1])[::-1] - kept, 0))
    shares: Array = np.minimum(np.diff(kept, prepend=0) / sizes, 1)
    return shares


def _sums_until(rows: Array, values: Array) -> Array:
    """Of the known values up to each of these rows, since the one before."""
    if not len(rows):
        return values[:0]
    stated = np.where(np.isnan(values), 0, values)[: rows[-1] + 1]
    firsts = np.zeros_like(rows)
    np.add(rows[:-1], 1, out=firsts[1:])
    sums: Array = np.add.reduceat(stated, firsts)
    return sums


class GenerationalFit:
    """Arrays have an entry for each collection that empties eden, unless they say otherwise."""

    def __init__(self, derived: Generational, logged: Layout, touches: Touches) -> None:
        self.derived, self.series, self.logged = derived, derived.series, logged
        self.pauses = pauses = derived.pauses
        empties_eden = self.series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.FULL) & ~np.isnan(pauses.after)
        self.rows = np.flatnonzero(empties_eden)
        self.allocated = _sums_until(self.rows, derived.least_allocations.size)
        self.clock = self.allocated.astype(float)
        self.clock.cumsum(out=self.clock)
        durations = pauses.duration.astype(np.float32)
        durations[touches.rows] -= touches.seconds
        self.duration, self.after = durations[self.rows], pauses.after[self.rows]
        self.steps = Steps(self.clock, self.duration)
        freed = pauses.before[self.rows] - self.after
        self.gain = self.allocated - freed  # what survived of eden, less what died in the survivor space
        is_young = (self.series.is_evacuation & self.series.is_kind(Kind.YOUNG))[empties_eden]
        self.is_full = self.series.is_full[empties_eden]
        # Where the heap is divided, a collection that frees nothing before a Full GC has given up. G1 would say so.
        gave_up = (freed <= 0) & np.append(self.is_full[1:], True) & self.series.traits.divides_heap
        self.is_measured = is_young & ~gave_up & (self.allocated > np.maximum(0.5 * freed, 0))

    def workload(self) -> Workload:
        steps, from_start = self.steps, self.series.run.from_start
        course = LiveCourse(self.derived, self._clock_at, self._kept_until, self.clock[-1])
        live = course.at_ends(steps.ends, self.after[steps.lasts].astype(float))
        live_before = np.concatenate([live[:1] * (not from_start), live[:-1]])
        has_full = steps.count(self.is_full) > 0  # which hides what survived
        lasting = np.fmax(self._lasting, has_full * np.minimum((live - live_before) / steps.sizes, 1))
        humongous = self._humongous()
        if humongous.mean() > _MUCH_HUMONGOUS:
            lasting = _with_loaded(lasting, live - live_before[0], steps.sizes)
        alive = course.most_alive(float(live.max()))
        brief = self._brief_share(alive)
        transient = np.maximum(self._transient, brief * (lasting * self._intervals + self._mean(self._held)))
        # Live data that the old generation has no room for stays young, however long it lives.
        transient = np.maximum(transient - np.maximum(live - old_room(self.logged), 0), 0)
        table = steps.table(
            rate=steps.rates(self._running_time()),
            live_before=live_before,
            live_after=live,
            interval=self._intervals,
            lasting=lasting * (1 - brief),
            transient=transient,
            tenure_age=self._tenure_ages,
            humongous=humongous,
            copy_cost=self._copy_costs[0],
            overhead=self._copy_costs[1],
            used=self._mean(self.after - self.gain),
            committed=self._mean(self.pauses.capacity[self.rows], self.logged.heap),
            old_committed=self._mean(self.pauses.old_capacity[self.rows]) * self.series.traits.divides_heap,
        )
        died = 1 - (live[-1] - live_before[0]) / (course.kept + 1)
        held = self._held[self.is_measured][-RECENT:]
        return Workload(
            table,
            self._requests(),
            self._costs(),
            from_start=from_start,
            samples=course.telling_samples,
            most_alive=alive,
            used_at_start=0 if from_start else float(self.after[0]),
            turnover=float(np.clip(died, 0, 1)) if course.telling_samples else _TURNOVER,
            ageing=self._ageing(),
            unseen=float(steps.sizes[~self._is_step_measured].sum() / steps.ends[-1]),
            burstiness=self._burstiness(),
            unevenness=first_known(ratio(median(np.abs(np.diff(held))), median(held)), 0) / 2,
        )

    def _burstiness(self) -> float:
        gains = np.maximum(self.gain[self.is_measured][-RECENT:], 0)
        gains = gains[len(gains) // 5 :]  # without start-up
        if len(gains) < FEWEST_COLLECTIONS:
            return _BURSTINESS
        return min(float(np.abs(gains - gains.mean()).mean() / (gains.mean() + 1)), 1)

    def _brief_share(self, alive: float) -> Array:
        """Of what was promoted: what merely overflowed the survivor space. If no more can be alive than one collection
        promotes, it must have died by the next.
        """
        promoted = self._lasting * self._intervals
        lifetime = alive / (median(promoted) + 1)
        share = float(np.clip((_LASTS - lifetime) / (_LASTS - _BRIEF), 0, 0.95))
        overflows: Array = (promoted > self._mean(self._held)) & (promoted < 1.5 * median(promoted))
        return overflows * share

    def _mean(self, values: Array, otherwise: float = 0) -> Array:
        return self.steps.ratio(values, None, None, otherwise)

    def _running_time(self) -> Array:
        stopped = np.cumsum(self.steps.sum(self.duration))
        if not self.series.is_timed:
            return np.asarray(stopped / _STOPPED_SHARE)
        waits = _sums_until(self.rows[self.steps.lasts], self.series.waits)
        return np.cumsum(np.maximum(waits, 0), dtype=float)

    @cached_property
    def _intervals(self) -> Array:
        is_filled = self.series.is_plain_young | self.pauses.marked(Mark.EVACUATION_FAILED)
        is_filled = is_filled[self.rows] & (self.gain < self.allocated)
        usual = self.clock[-1] / len(self.clock)
        return np.maximum(self.steps.ratio(self.allocated, None, is_filled, usual), _LEAST_EDEN)

    @cached_property
    def _is_step_measured(self) -> Array:
        return self.steps.count(self.is_measured) > 0

    @cached_property
    def _lasting(self) -> Array:
        """A gain that later collections take back had died in a survivor space."""
        refills = np.concatenate([[False], self.is_full[:-1]])  # the survivor space, which a Full GC empties
        chosen = self.is_measured & ~refills if (self.is_measured & ~refills).any() else self.is_measured
        usual = self.steps.ratio(self.gain, self.allocated, chosen, _LASTING)
        # Among Full GCs the nearest measurements are often of start-up, when nearly all lasts.
        usual = np.where(self._is_step_measured, usual, np.minimum(usual, _MOST_LASTING))
        # A collection that failed kept garbage too, so its gain is only a bound.
        bound = self.steps.sum(np.where(self.is_full | (self.gain < 0), self.allocated, self.gain))
        gained = np.cumsum(np.minimum(usual * self.steps.sizes, bound))
        kept = np.maximum(np.minimum.accumulate(gained[::-1])[::-1], 0)
        shares: Array = np.minimum(np.diff(kept, prepend=0) / self.steps.sizes, 1)
        return shares

    @cached_property
    def _held(self) -> Array:
        """In the survivor space afterwards."""
        stated = self.pauses.young_after[self.rows]
        if is_stated(self.pauses.young_after):
            return stated
        usual = self._lasting_below(self._tenure_ages) + _TRANSIENT * self._intervals
        usual = np.minimum(usual, self._survivor_spaces).astype(np.float32)
        return np.repeat(usual, self.steps.lasts - self.steps.firsts + 1)

    @property
    def _survivor_spaces(self) -> Array:
        return self._intervals / (1 if self.logged.is_adaptive else self.logged.survivor_ratio)

    @cached_property
    def _tenure_ages(self) -> Array:
        """The age at which the lasting objects fill the survivor space's target, if the log states no threshold."""
        stated, logged = self.series.run.tenuring, self.logged
        thresholds = np.ceil(
            logged.survivor_target * self._survivor_spaces / (self._lasting * self._intervals + 1)
        )
        if len(stated):
            middles = self.pauses.order[self.rows[(self.steps.firsts + self.steps.lasts) // 2]]
            thresholds = stated.threshold[np.minimum(np.searchsorted(stated.order, middles), len(stated) - 1)]
        elif logged.is_adaptive:  # it lowers the threshold from 7 to 1 within a dozen collections
            thresholds = np.minimum(12 - self.steps.lasts, 7) * self.series.run.from_start
        ages: Array = np.clip(np.nan_to_num(thresholds), 1, max(logged.tenuring, 1)) * self._intervals
        return ages

    def _lasting_below(self, ages: Array) -> Array:
        young: Array = self._kept_until(self.steps.ends) - self._kept_until(self.steps.ends - ages)
        return young

    @cached_property
    def _transient(self) -> Array:
        held = self.steps.ratio(self._held, None, self.is_measured, 0)
        rounding = self.logged.region / 2 if self.series.traits.has_young_regions else 0
        return np.maximum(held - rounding - self._lasting_below(self._tenure_ages), 0)

    def _ageing(self) -> float:
        """From a table of ages: how much more than the youngest survivors there are, beyond those that last."""
        ages = self.series.run.ages.take(slice(-RECENT, None))
        tables, oldest = count_of(ages.age == 1), quantile(ages.age, 0.95)
        if not tables or not oldest > 1:
            return _AGEING
        lasting = median(self._lasting * self._intervals)
        transient = np.maximum(ages.size - lasting, 0)
        youngest = total(transient[ages.age == 1])
        return min(math.log(total(transient) / youngest, oldest), 1) if youngest > 0 else _AGEING

    def _humongous(self) -> Array:
        p = self.pauses
        if not self.series.traits.has_young_regions:
            return np.zeros(len(self.steps.ends))
        if is_stated(p.humongous_before):
            grown = self.series.growth(p.humongous_before, p.humongous_after)[self.rows]
        else:
            grown = self.allocated - p.eden_before[self.rows]
            grown[grown < self.logged.region] = 0
        return np.clip(self.steps.ratio(grown, self.allocated, ~self.is_full, 0), 0, 0.95)

    def _clock_at(self, orders: Array) -> Array:
        places = np.searchsorted(self.rows, np.searchsorted(self.pauses.order, orders, "right")) - 1
        found: Array = self.clock[np.maximum(places, 0)]
        return found

    def _kept_until(self, clock: Array) -> Array:
        """The bytes allocated until then that outlived the young generation."""
        steps = self.steps
        kept = np.cumsum(np.concatenate([[0], self._lasting * steps.sizes]))
        found: Array = np.interp(clock, np.concatenate([[0], steps.ends]), kept)
        return found

    @cached_property
    def _fixed_cost(self) -> float:
        short = first_known(quantile(self.duration[self.is_measured][-RECENT:], 0.05), 0)
        share, least = _FIXED_ALONE if self.series.traits.is_single_threaded else _FIXED
        if count_of(self.is_measured) < _FEWEST_FOR_FIXED:  # which are those of start-up, and copy much
            share = 0
        return max(share * short, min(least, _MOST_FIXED * short))

    @cached_property
    def _copied(self) -> Array:
        held_before = np.concatenate([self._held[:1] * (not self.series.run.from_start), self._held[:-1]])
        promoted = np.fmax(held_before + self.gain - self._held, 0)
        copied: Array = np.fmax(
            self._held + np.float32(promotion_cost(self.logged.collector)) * promoted, np.float32(_LEAST_EDEN)
        )
        return copied

    @cached_property
    def _copy_costs(self) -> tuple[Array, Array]:
        """For each byte, and the overhead beside it. Pauses that copy next to nothing do not show what a byte costs."""
        steps, measured = self.steps, self.is_measured
        seconds = np.maximum(self.duration - np.float32(self._fixed_cost), 0)
        costs = steps.ratio(
            seconds, self._copied, measured, first_known(self._full_cost, sum(_COPY_COSTS) / 2)
        )
        copied = steps.ratio(self._copied, None, measured, MIB)
        weights = steps.sum(self._copied, measured) * copied + 1
        bulk_cost, bulk = (float(np.average(values, weights=weights)) for values in (costs, copied))
        likely = np.where(copied < _LITTLE * bulk, np.minimum(costs, bulk_cost), costs)
        return likely, (costs - likely) * copied

    @cached_property
    def _full_cost(self) -> float:
        """For each byte of `compacted`."""
        is_full = self.is_full & self.series.is_forced_full[self.rows]
        is_full = is_full if is_full.any() else self.is_full
        size = compacted(total(self.after[is_full]), total(self.pauses.before[self.rows[is_full]]))
        return ratio(total(self.duration[is_full]), size)

    def _costs(self) -> Costs:
        series, cycles = self.series, self.derived.cycles
        usual = ratio(
            *(self.steps.sum(each, self.is_measured).sum() for each in (self.duration, self._copied))
        )
        copying = float(np.clip(first_known(usual, _COPY_COSTS[1]), *_COPY_COSTS))
        live = median(self.derived.live_samples.size)
        marking = ratio(median(self.derived.cycle_durations), live)
        is_cycle_pause = series.is_kind(Kind.INITIAL_MARK, Kind.REMARK, Kind.CLEANUP, Kind.OTHER)
        young = first_known(median(self.duration[self.is_measured][-RECENT:]), 0)
        mixed = self.pauses.duration[series.is_kind(Kind.MIXED)]
        return Costs(
            young_pause=self._fixed_cost,
            full_byte=first_known(self._full_cost, _FULL_COST * copying),
            mark_byte=first_known(marking, _MARK_COST * copying),
            cycle_pause=first_known(
                ratio(series.seconds(is_cycle_pause), count_of(is_cycle_pause)), young / 6
            ),
            mixed_pauses=round(first_known(ratio(len(mixed), len(cycles)), 1)),
            mixed_extra=max(first_known(ratio(total(mixed), len(mixed)) - young, young / 4), 0),
        )

    def _requests(self) -> list[Request]:
        rows = np.flatnonzero(self.series.is_outside[self.rows])
        own = self.rows[rows]
        starts_cycle = self.pauses.marks[own] & int(Mark.STARTS_MARKING) != 0
        causes = self.pauses.cause[own]
        return requests_of(self.clock[rows], self.duration[rows], causes, self.is_full[rows], starts_cycle)
