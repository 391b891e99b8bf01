"""Searches the model for the sizes worth having."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from advisor.derive.statistics import ratio
from advisor.model.collectors import TRAITS
from advisor.model.goal import Goal
from advisor.model.units import GIB, MIB
from advisor.sizing.divisions import Divisions
from advisor.sizing.layout import Layout
from advisor.sizing.model import Model
from advisor.sizing.room import UNSEEN_GROWTH, old_room
from advisor.sizing.tally import Work

# Twice the heap pays if it saves both this share of the cost, and this share of the time.
# The best of several forecasts errs on the hopeful side, so a third on paper is a quarter in a real run.
_WORTHWHILE = 1 / 3
_RISE, _MOST_WORTHWHILE = 0.2, 0.5  # that share rises with the price of memory
_NOTICEABLE: dict[Goal, float] = {"latency": 0.01, "throughput": 0.01, "memory": 0.05}
_ROOMY, _SMALL_HEAP = 2.0, 64 * MIB  # up to this many times the live data, or this size, memory is cheap
_DEAREST = 16.0
_MOST_STALLED = 0.15
_STRAINED_MARGIN = 1.2  # over the least heap, after a run that ended short of room
_LEAST_HEAP = 64 * MIB  # worth shrinking to
_FARTHEST = 4  # times the present heap; a log says little of more
_ALWAYS_SEARCHED = 512 * MIB
_COMPACT_HEAP, _WIDE_HEAP = 31 * GIB, 48 * GIB  # between them, wider references take what is gained
_YOUNG_SHARES = (0.1, 0.2, 1 / 3, 0.45, 0.6)  # more has cost real applications time
_FEW_YOUNG_SHARES = (1 / 3, 0.6)
_SURVIVOR_RATIOS, _FEW_SURVIVOR_RATIOS = (8, 4, 2), (4,)
_BEARABLE = 0.05  # of the time: what the least heap may lose beyond the one that is enough
_COSTLY = 0.1  # of the time
# How far up its range a forecast must keep a budget. Where no size does with the first, the second is tried.
_CAUTIONS = (0.5, 0.1)
_EARLY_START = 0.4  # of the old generation
_LEAST_GAIN = 0.05


class Aim(NamedTuple):
    max_pause: float | None
    min_throughput: float | None
    goal: Goal


class Generations(NamedTuple):
    young: float
    survivor_ratio: float
    gain: float  # the share of the time lost that they save


def round_sizes(least: float, steps: tuple[float, ...] = (1, 1.25, 1.5, 1.75)) -> Iterator[float]:
    """Sizes as people write them, from `least` up."""
    power = 2.0 ** math.floor(math.log2(least))
    while True:
        yield from (power * step for step in steps if power * step >= least)
        power *= 2


def _coarse_sizes(least: float) -> Iterator[float]:
    return round_sizes(least, (1, 1.5))


def _first(is_enough: Callable[[float], bool], sizes: list[float]) -> float | None:
    """Or a finer size just below it, if that is enough too."""
    if not (heap := next(filter(is_enough, sizes), None)):
        return None
    finer = next(round_sizes(heap / 1.3))
    return finer if sizes[0] < finer < heap and is_enough(finer) else heap


class Solver:
    def __init__(self, model: Model, aim: Aim) -> None:
        self.model, self.aim, self.logged = model, aim, model.logged
        self._divisions = Divisions(model)

    @cached_property
    def least_heap(self) -> float:
        """That holds the live data without failures or thrashing. NaN for a run that ran out of room."""
        floor, enough = self._floor, self.enough_heap
        if math.isnan(floor):
            return floor
        sizes = {floor, self.logged.heap, *takewhile(lambda size: size < enough, _coarse_sizes(1.1 * floor))}
        bearable = self.lost_time(enough) + _BEARABLE * (self.model.busy_time + self.lost_time(enough))
        smaller = (size for size in sorted(sizes) if floor <= size < enough)
        return next(
            (size for size in smaller if self._is_calm(size) and self.lost_time(size) <= bearable), enough
        )

    @cached_property
    def _floor(self) -> float:
        """The least heap that is sure to hold the live data."""
        room = self.model.room
        if room.is_starved:
            return math.nan
        least = max(self._heap_for(room.most_live), 0 if room.may_shrink else self.logged.heap)
        return min(least, self.logged.heap) if room.is_proven else least

    def _heap_for(self, live: float) -> float:
        needed = max(self.model.room.heap_for(live, self.logged), min(_LEAST_HEAP, self.logged.heap))
        return next(round_sizes(needed, tuple(1 + eighths / 8 for eighths in range(8))))

    @cached_property
    def enough_heap(self) -> float:
        room, present, least = self.model.room, self.logged.heap, self._floor
        if room.is_starved:
            least = max(self._heap_for(room.most_live * UNSEEN_GROWTH), next(round_sizes(1.25 * present)))
        elif not room.is_proven:
            least = next(round_sizes(_STRAINED_MARGIN * least))
        most = max(_FARTHEST * present, _ALWAYS_SEARCHED, least)
        sizes = [least, *takewhile(lambda size: size <= most, _coarse_sizes(1.1 * least))]
        has_budget = self.aim.max_pause or self.aim.min_throughput
        for caution in _CAUTIONS if has_budget else ():
            if heap := _first(partial(self._meets_budgets, caution=caution), sizes):
                return self._addressable(heap)
        if has_budget:  # no size keeps it, so a smaller one is no help
            least = max(least, present)
            sizes = [least, *(size for size in sizes if size > least)]
        heap = _first(self._is_calm_and_level, sizes) or _first(self._is_level, sizes)
        return self._addressable(self._worth_a_change(heap, sizes) if heap else sizes[-1])

    @property
    def _is_costly(self) -> bool:
        lost = self.model.present.lost_time
        return lost >= _COSTLY * (self.model.busy_time + lost)

    def _worth_a_change(self, heap: float, sizes: list[float]) -> float:
        """A costly run that needs a little more heap gets enough of it to make a difference."""
        lost = self.model.present.lost_time
        if heap <= self.logged.heap or not self._is_costly:
            return heap
        larger = (size for size in (heap, *sizes) if heap <= size <= 2 * heap)
        return next((size for size in larger if self.lost_time(size) <= (1 - _WORTHWHILE) * lost), heap)

    @property
    def heap_gain(self) -> float:
        """The share of the time lost that the heap that is enough saves."""
        return 1 - ratio(self.lost_time(self.enough_heap), self.model.present.lost_time)

    @property
    def is_still_paying(self) -> bool:
        """The search ended at the largest heap that the log can speak for."""
        heap = self.enough_heap
        return heap >= 0.7 * _FARTHEST * self.logged.heap and not self._is_level(heap)

    def _addressable(self, heap: float) -> float:
        is_in_gap = (
            self.logged.heap <= _COMPACT_HEAP < heap < _WIDE_HEAP
            and TRAITS[self.logged.collector].has_compressed_pointers
        )
        if not is_in_gap:
            return heap
        return _COMPACT_HEAP if self.logged.heap <= 0.8 * _COMPACT_HEAP else _WIDE_HEAP

    def layout_for(self, heap: float) -> Layout:
        """A larger heap is sized anew. A smaller one keeps the other flags, so that lowering -Xmx is all it takes."""
        return self._resized(heap) if heap > self.logged.heap else self.logged.with_heap(heap)

    def _resized(self, heap: float) -> Layout:
        """Committed from the start, and divided in the best of a few ways."""
        base = self.logged._replace(heap=heap, initial=heap)
        layouts = [base, *self._divisions.by_young(base, _FEW_YOUNG_SHARES)]
        ratios = _FEW_SURVIVOR_RATIOS * self._divisions.overflows
        return self._best(base, layouts + self._divisions.by_survivors(layouts, ratios))

    def lost_time(self, heap: float) -> float:
        return self.model.tally(self.layout_for(heap)).lost_time

    def _cost(self, layout: Layout) -> float:
        """The time lost, and the share of the machine that concurrent work takes from the application."""
        tally = self.model.tally(layout)
        share = layout.concurrent_workers / max(layout.workers, 2 * layout.concurrent_workers)
        return tally.lost_time + tally.seconds[Work.CONCURRENT] * share

    def _is_level(self, heap: float, goal: Goal | None = None) -> bool:
        """Neither up to twice as much pays, nor the present heap if that is larger."""
        cost, price = self._cost(self._resized(heap)), self._price(heap)
        noticeable = _NOTICEABLE[goal or self.aim.goal] * (self.model.busy_time + cost)
        if heap < self.logged.heap:
            lowered = self._cost(self.layout_for(heap))
            if lowered - self._cost(self.logged) > max(_WORTHWHILE * lowered, noticeable):
                return False
            if self._is_costly and not self.logged.is_fixed:  # lowering -Xmx does not commit the heap
                cost = lowered
        worthwhile = min(_WORTHWHILE * price**_RISE, _MOST_WORTHWHILE)
        larger = (self._cost(self._resized(size)) for size in (2 * heap, next(_coarse_sizes(1.3 * heap))))
        return all(cost - each <= max(worthwhile * cost, noticeable * price) for each in larger)

    def _price(self, heap: float) -> float:
        """The more a heap has beyond what its live data needs, the more a doubling must save."""
        live = self.model.workload.peak_live
        return min(max(heap / max(_ROOMY * live, _SMALL_HEAP), 1) ** 2, _DEAREST)

    def _is_calm(self, heap: float) -> bool:
        """Without the failures that this collector is meant to avoid."""
        tally = self.model.tally(self._started_in_time(self.layout_for(heap)))
        failures = tally.numbers[Work.FULL] + tally.numbers[Work.DEGENERATED]
        is_spared = TRAITS[self.logged.collector].relies_on_full_gc or failures < 0.5
        bearable = min(_NOTICEABLE[self.aim.goal] * self._price(heap), _MOST_STALLED) * self.model.busy_time
        # No memory is saved at the price of new stalls.
        if heap < self.logged.heap and self.aim.goal != "memory":
            bearable = min(bearable, self.model.present.seconds[Work.STALL])
        return is_spared and tally.seconds[Work.STALL] <= bearable

    def _started_in_time(self, layout: Layout) -> Layout:
        """Where little is live, CMS fails for a late start. An earlier one cures that, and costs no memory."""
        is_roomy = self.model.room.most_live < _EARLY_START * old_room(layout)
        if not (TRAITS[layout.collector].sweeps and is_roomy and layout.heap > self.logged.heap):
            return layout
        return layout._replace(
            marking_threshold=min(layout.marking_threshold, _EARLY_START), is_threshold_fixed=True
        )

    def is_calm_below(self, heap: float) -> bool:
        """Whether a smaller heap would hold the live data without failures too."""
        return self._floor < heap and self._is_calm(max(self._floor, 0.75 * heap))

    def may_fail(self, heap: float) -> bool:
        return not (heap >= self._floor and self._is_calm(heap))

    def _is_calm_and_level(self, heap: float) -> bool:
        return self._is_calm(heap) and self._is_level(heap)

    def _meets_budgets(self, heap: float, caution: float) -> bool:
        """With a pause budget alone, the time lost must still be bearable."""
        aim, layout = self.aim, self.layout_for(heap)
        if aim.max_pause and not self.model.longest_pause(layout) <= aim.max_pause:
            return False
        if not aim.min_throughput:
            return self._is_calm(heap) and self._is_level(heap, "memory")
        likely, _, high = self.model.lost_time(layout)
        lost, running = likely + caution * (high - likely), self.model.running_time
        return self._is_calm(heap) and running / (running + lost) >= aim.min_throughput

    def curve_heaps(self, named: set[float]) -> list[float]:
        """Those named, and others from the least of them up to twice what is enough."""
        others = takewhile(
            lambda size: size <= 2 * max(self.enough_heap, min(named)), _coarse_sizes(min(named))
        )
        return sorted(named | {size for size in others if all(abs(size / each - 1) > 0.1 for each in named)})

    def generations(self, heap: float) -> Generations:
        """The best division of a heap."""
        model, base = self.model, self.logged.with_heap(heap)
        if heap > self.logged.heap:
            base = base._replace(initial=heap)
        layouts = [base, *self._divisions.by_young(base, _YOUNG_SHARES)]
        best = self._best(base, layouts)
        chosen = layouts if self._divisions.overflows else [best]
        best = self._best(best, self._divisions.by_survivors(chosen, _SURVIVOR_RATIOS))
        lost, before = model.tally(best).lost_time, model.tally(base).lost_time
        return Generations(best.young_max, best.survivor_ratio, 1 - lost / before if before else 0)

    def _best(self, present: Layout, others: list[Layout]) -> Layout:
        """The present one, unless another is clearly cheaper and breaks no pause budget that it keeps."""
        model = self.model
        if self.aim.max_pause:
            longest = max(self.aim.max_pause, model.longest_pause(present))
            others = [layout for layout in others if model.longest_pause(layout) <= longest]
        best = min(others, key=self._cost, default=present)
        return best if self._cost(best) < (1 - _LEAST_GAIN) * self._cost(present) else present
