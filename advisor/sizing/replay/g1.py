"""G1 sizes each eden by the pause goal and the free regions, and empties old regions after marking."""

import math

from advisor.model.units import MIB
from advisor.sizing.layout import Layout
from advisor.sizing.replay.generational import Marking, Survival
from advisor.sizing.tally import Work
from advisor.sizing.workload import Step, Workload

_COPY_ROOM = 3.8  # free bytes that it keeps for each that it expects to copy
_USES_RESERVE = 20  # from this JDK, eden may take half of the reserve, and stays large in mixed collections
_UNDOES_MARKING = 16  # from this JDK, a cycle is called off if its first pause frees enough
_LEARNS_AT_ONCE = 25  # in this JDK, only the first eden is small
_HUMONGOUS_SWING = 0.04  # of the heap: how much more of them than usual some pauses leave
_CROWDING = 0.5  # what copying costs more in a heap that is all live, since old regions are copied too
_GOAL_USED = 0.7  # its predictions are cautious, so pauses stay below the goal
_HELD_BACK = 0.35  # a logged eden below this share of the room for it was sized by the goal
_CROWDED = 0.5  # of the heap
_FIRST_EDEN = 16 * MIB / 0.2  # for each second of the goal, until it has learnt what copying costs
_LEARNING = 1.35  # the growth of eden from each of those collections to the next
_LEARNING_COLLECTIONS = 40
_UNFILLED_REGIONS = 2  # of each generation; it counts whole ones
_WASTE = 0.05
_FIRST_CYCLES = 3  # that start at the flag's threshold
_MOST_FILL = 0.6
_COSTLY = 0.08  # of the time in pauses; above it the heap grows
_CHEAP = 0.01  # since JDK 9 that share falls to this in a heap far below its maximum
_GROWTH = 1.1


class G1(Marking):
    def __init__(self, workload: Workload, layout: Layout, logged: Layout) -> None:
        super().__init__(workload, layout, logged)
        self.committed = self.grown = layout.initial
        self.cycles = 0.0 if workload.from_start else math.inf
        self.is_marking_due = False
        self.is_early = False  # a humongous object brings the next collection forward
        self.mixed_left: float | None = None  # None unless it is emptying old regions

    def interval(self, step: Step) -> float:
        layout = self.layout
        self.committed = heap = self._committed(step)
        humongous = min(step.humongous, 0.95) if layout.has_humongous else 0
        free = heap - self.old - self.held
        if layout.young:
            eden = min(layout.young - self.held, (free - layout.reserve * heap / 2) * (1 - humongous))
        else:
            least = layout.least_young_share * heap - self.held
            is_least = self.mixed_left is not None and layout.jdk < _USES_RESERVE
            room = _room_for_eden(layout, step, heap, free, self.held, humongous)
            eden = min(least if is_least else max(min(self._eden_for_goal(step), room), least), free)
        interval = max(eden, layout.region) / (1 - humongous)
        self.is_early = False
        if humongous and self.marking_ends is None and self.mixed_left is None and not self.is_marking_due:
            # A humongous object that takes the old regions past the threshold starts marking at once.
            until_threshold = max(self._threshold(step, eden) - self.old, layout.region) / humongous
            if until_threshold < interval:
                self.is_early, interval = True, until_threshold
        return interval

    def _committed(self, step: Step) -> float:
        """It commits more while pauses are costly, in steps that grow with the maximum. Where they were cheap in the
        log, a larger maximum changes nothing.
        """
        layout, logged = self.layout, self.logged
        needed = (self.old + self.held) / (1 - 2 * layout.reserve)
        if layout.is_fixed:
            return layout.heap
        if logged.collector != "g1" or layout.initial < logged.initial:
            return min(max(self.grown, needed), layout.heap)
        fill = min(step.committed / logged.heap, 1)
        pause = self.costs.young_pause + step.copy_cost * (step.transient + 3 * step.lasting * step.interval)
        is_growing = pause * step.rate > (_COSTLY if layout.jdk <= 8 else _CHEAP) * step.interval
        has_grown = step.committed > 1.05 * logged.initial
        power = 0.75 * fill**0.3 if is_growing and has_grown else 0  # fitted to recorded runs
        as_logged = step.committed * (layout.heap / logged.heap) ** power
        return min(max(as_logged, self.grown if fill > 0.98 else layout.initial, needed), layout.heap)

    def _eden_for_goal(self, step: Step) -> float:
        layout, logged = self.layout, self.logged
        fixed = self.costs.young_pause + step.copy_cost * step.transient
        eden = (_GOAL_USED * layout.pause_goal - fixed) / (2 * step.copy_cost * step.lasting + 1e-15)
        if self.collections < (_LEARNING_COLLECTIONS if layout.jdk < _LEARNS_AT_ONCE else 1):
            eden = min(eden, _FIRST_EDEN * layout.pause_goal * _LEARNING**self.collections)
        if logged.collector != "g1" or logged.young:
            return eden
        fixed = min(fixed, 0.8 * logged.pause_goal)
        seen = step.interval * (1 - step.humongous)
        as_logged = seen * (layout.pause_goal - fixed) / (logged.pause_goal - fixed)
        room = _room_for_eden(
            logged, step, step.committed, step.committed - step.used, step.transient, step.humongous
        )
        is_crowded = step.used > _CROWDED * step.committed
        if seen >= _HELD_BACK * room or is_crowded:
            return max(as_logged, eden)
        return min(as_logged, eden) if seen < 1.1 * logged.least_young_share * step.committed else as_logged

    def copy_cost(self, step: Step) -> float:
        now, logged = (1 + _CROWDING * step.live_after / heap for heap in (self.committed, step.committed))
        return super().copy_cost(step) * now / logged

    def survivor_space(self, interval: float) -> float:
        return max((interval + self.held) / self.layout.survivor_ratio, self.layout.region)

    def is_out_of_room(self, survival: Survival) -> bool:
        return (
            self.old + self.held + survival.first + 2 * _UNFILLED_REGIONS * self.layout.region
            > self.layout.heap
        )

    def _threshold(self, step: Step, young: float) -> float:
        """Once it has timed some cycles, it starts each so that it ends before the reserve is touched."""
        layout = self.layout
        unfilled = _UNFILLED_REGIONS * layout.region
        if layout.is_threshold_fixed or self.cycles < _FIRST_CYCLES:
            return layout.marking_threshold * self.committed - unfilled
        during_cycle = self.costs.mark_byte * step.live_after * step.rate * step.lasting
        return (1 - layout.reserve - _WASTE) * self.committed - young - during_cycle - unfilled

    def _starts_cycle(self, interval: float) -> bool:
        if not self.is_early or self.layout.jdk < _UNDOES_MARKING:
            return self.is_early or self.is_marking_due
        step = self.workload.step_at(self.clock)
        threshold = self._threshold(step, interval * (1 - step.humongous))
        return self.old + _HUMONGOUS_SWING * self.committed >= threshold

    def calm_collections(self, survival: Survival, interval: float) -> float:
        if self._starts_cycle(interval) or (self.mixed_left is not None and self.marking_ends is not None):
            return 1
        if self.mixed_left is not None:
            return self.mixed_left
        # Eden shrinks as the old regions fill.
        unchanged = (self.committed - self.old) / 6 / (survival.promoted + 1)
        if self.marking_ends is not None:
            return min((self.marking_ends - self.clock) / interval, unchanged)
        threshold = self._threshold(self.workload.step_at(self.clock), interval + self.held)
        return min((threshold - self.old) / (survival.promoted + 1), unchanged, 1 + self.collections / 4)

    def after_young(self, step: Step, survival: Survival, number: float, interval: float) -> None:
        if self.entries[-1][2] * step.rate > _COSTLY * interval * min(
            2 * self.committed / self.layout.heap, 1
        ):
            self.grown = self.committed * _GROWTH ** min(number, 8)
        if self.mixed_left is not None:
            self._after_mixed(step, number)
        elif self._starts_cycle(interval):
            self.start_cycle(step)
        if self.marking_ends is not None and self.marking_ends < self.clock + interval / 2:
            self.sweep()
            self.grown = max(self.grown, (self.old + self.held + interval / 2) / _MOST_FILL)
            self.mixed_left = 1 + self.costs.mixed_pauses // 1  # one more collection prepares them
        elif self.marking_ends is None and self.mixed_left is None:
            self.is_marking_due = self.old > self._threshold(step, interval + self.held)

    def _after_mixed(self, step: Step, number: float) -> None:
        self.mixed_left = (self.mixed_left or 0) - number
        if self.mixed_left <= 0:
            self.mixed_left = None
            work, count, seconds = self.entries[-1]
            self.entries[-1] = (
                work,
                count,
                seconds + self.costs.mixed_extra * self.costs.mixed_pauses / number,
            )
            self.end_lap(step)

    def start_cycle(self, step: Step, number: float = 1) -> None:
        super().start_cycle(step, number)
        self.is_marking_due, self.mixed_left = False, None

    def collect_fully(self, step: Step, eden: float, young_survivors: float, share: float) -> None:
        self.entries.append((Work.YOUNG, share, self.costs.young_pause + step.copy_cost * young_survivors))
        super().collect_fully(step, eden, young_survivors, share)

    def after_full(self) -> None:
        super().after_full()
        self.is_marking_due, self.mixed_left = False, None
        self.grown = max(self.layout.initial, self.old / _MOST_FILL)


def _room_for_eden(
    layout: Layout, step: Step, heap: float, free: float, held: float, humongous: float
) -> float:
    reserve = layout.reserve * heap
    for_copies, usable = (free, free - reserve / 2) if layout.jdk >= _USES_RESERVE else (free - reserve,) * 2
    with_copies = (for_copies - _COPY_ROOM * step.transient) / (1 + _COPY_ROOM * step.lasting)
    return min(min(with_copies, usable) * (1 - humongous), layout.young_share * heap - held)
