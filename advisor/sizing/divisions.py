"""The ways of dividing a heap between the generations that are safe enough to be weighed."""

import math
from functools import cached_property
from statistics import fmean, median

from advisor.model.collectors import TRAITS
from advisor.model.units import MIB
from advisor.sizing.layout import Layout
from advisor.sizing.model import Model
from advisor.sizing.room import UNSEEN_GROWTH, old_room

_OLD_MARGIN, _SURVIVOR_MARGIN = 1.3, 1.2
_LEAST_CHANGE = 0.05
_MOSTLY_DIES = 0.88  # of what is promoted
_BRIEF_LIFE = 10  # young collections
_USUAL_SURVIVOR_RATIO = 8
_EDEN = 0.75  # of Parallel's young generation, at its start


class Divisions:
    def __init__(self, model: Model) -> None:
        self._room, self._workload, self._logged = model.room, model.workload, model.logged

    def by_young(self, base: Layout, shares: tuple[float, ...]) -> list[Layout]:
        """With young generations of these shares, as far as they leave the old one room to spare."""
        if not TRAITS[base.collector].divides_heap:
            return []
        heap, most = base.heap, self._most_young(base)
        old_committed = max(step.old_committed for step in self._workload.steps)
        step = max(2.0 ** math.floor(math.log2(heap / 32)), MIB)
        sizes = {min(share * heap, most) // step * step for share in shares}
        least = self._logged.young_max if self._is_promoted_briefly else 1
        return [
            base._replace(young=young, initial=min(max(base.initial, young + old_committed), heap))
            for young in sorted(sizes)
            if young >= least and abs(young / base.young_max - 1) > _LEAST_CHANGE
        ]

    @cached_property
    def _is_promoted_briefly(self) -> bool:
        """Then a smaller eden promotes more than the log shows."""
        workload = self._workload
        surviving = fmean(step.transient + step.lasting * step.interval for step in workload.steps)
        return workload.turnover > _MOSTLY_DIES and workload.peak_live < _BRIEF_LIFE * surviving

    def _most_young(self, base: Layout) -> float:
        room, traits = self._room, TRAITS[base.collector]
        live = room.most_live * (UNSEEN_GROWTH if room.is_starved else 1)
        fill = base.marking_threshold if traits.sweeps else 1  # or its cycles never rest
        most = base.heap - _OLD_MARGIN * live / fill if room.is_well_seen else 0
        if traits.relies_on_full_gc:
            # With less free than the first collections promoted, Serial runs a Full GC, and Parallel nothing else. At
            # start-up that can be all of eden, or all of the live data.
            free = base.heap - self._workload.peak_live
            most = min(most, max(free / (1 + _EDEN), free - self._workload.peak_live))
        most = max(most, base.young_max)
        return most if room.may_shrink else min(most, base.heap - old_room(self._logged))

    def by_survivors(self, layouts: list[Layout], ratios: tuple[int, ...]) -> list[Layout]:
        """With these ratios, as far as they keep room for the survivors that the log had room for."""
        if self._logged.is_adaptive or not TRAITS[self._logged.collector].divides_heap:
            return []
        others = (layout._replace(survivor_ratio=ratio) for layout in layouts for ratio in ratios)
        return [layout for layout in others if layout.survivor_space >= self._least_survivor_space]

    @cached_property
    def _least_survivor_space(self) -> float:
        transient = median(step.transient for step in self._workload.steps)
        return min(_SURVIVOR_MARGIN * transient, self._logged.survivor_space)

    @cached_property
    def overflows(self) -> bool:
        """Whether short-lived objects mostly take more than their share of the survivor space."""
        steps, logged = self._workload.steps, self._logged
        crowded = [
            step.transient > logged.survivor_target * step.interval / logged.survivor_ratio for step in steps
        ]
        return logged.survivor_ratio > _USUAL_SURVIVOR_RATIO or 2 * sum(crowded) > len(steps)
