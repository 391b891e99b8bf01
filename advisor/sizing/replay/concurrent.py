"""ZGC and Shenandoah start a cycle so that it ends before the heap is full."""

import math

from advisor.sizing.layout import Layout
from advisor.sizing.replay.base import Replay
from advisor.sizing.tally import Work
from advisor.sizing.workload import Request, Step, Workload

_LEAST_INTERVAL = 0.03  # of the heap
_LONGEST_WAIT = 300.0  # seconds


class Concurrent(Replay):
    usable = 0.85  # of the heap
    garbage_kept = 1.0  # in pages that are not worth emptying, as a factor on the live set
    filled = 0.5  # of the room, from one cycle to the next, if cycles are short
    caution = 2.0  # it leaves room for this many times the allocation during a cycle
    spacing = 1.0  # of cycles that follow each other without a break, in what the log allocated during one
    busy_share = 0.5  # of the room: the most that comes in from one such cycle to the next
    first_cycles: tuple[float, ...] = ()  # start at these shares of the heap
    coldness = 0.0  # a pause lengthens with this power of the wait since the last cycle

    def __init__(self, workload: Workload, layout: Layout, logged: Layout) -> None:
        super().__init__(workload, layout, logged)
        self.cycles = 0 if workload.from_start else len(self.first_cycles)
        self.last_interval = workload.steps[0].interval

    def room(self, step: Step) -> float:
        return self.usable * self.layout.heap - self.garbage_kept * step.live_at(self.clock)

    def cycle_time(self, step: Step) -> float:
        return step.cycle_time

    def cycle_work(self, step: Step) -> float:
        """The seconds for which a cycle keeps the collector's threads busy."""
        return step.cycle_time

    def unhurried_interval(self, step: Step) -> float:
        """After which it collects though there is room."""
        return _LONGEST_WAIT * step.rate

    def interval(self, step: Step) -> float:
        room, during = max(self.room(step), 1), self.cycle_time(step) * step.rate
        planned = min(
            self.filled * room * room / (room + self.caution * during), self.unhurried_interval(step)
        )
        if self.cycles < len(self.first_cycles):
            planned = min(
                planned, self.first_cycles[self.cycles] * self.layout.heap - step.live_at(self.clock)
            )
        # What comes in during one cycle is freed only by the next, so cycles without a break share the room.
        interval = max(planned, min(self.spacing * during, self.busy_share * room)) - self.costs.cycle_waste
        return max(interval, min(_LEAST_INTERVAL * self.layout.heap, _LONGEST_WAIT * step.rate))

    def collect(self, step: Step, interval: float) -> None:
        is_settled = self.cycles >= len(self.first_cycles)
        number = max(self.even_stretch(step) / interval, 1) if is_settled else 1
        self._count_cycles(step, number * self.share_left(interval))
        self.clock += number * interval + 1
        self.cycles += math.ceil(number)
        self.last_interval = interval

    def serve(self, request: Request, clock: float) -> None:
        self._count_cycles(self.workload.step_at(clock), request.number)
        self.clock = clock
        self.cycles += 1

    def _count_cycles(self, step: Step, number: float) -> None:
        seconds = self.costs.cycle_pause * (self.last_interval / step.interval) ** self.coldness
        self.entries.append((Work.CYCLE, number * self.costs.cycle_pauses, seconds))
        self.entries.append((Work.CONCURRENT, number, self.cycle_work(step)))


class Shenandoah(Concurrent):
    filled = 0.6
    caution = 0.0
    first_cycles = (0.3,) * 5


class Zgc(Concurrent):
    first_cycles = (0.1, 0.2, 0.3)
    garbage_kept = 0.92
    caution = 1.0
    spacing, busy_share = 1.6, 0.6
    coldness = 0.2
    _PROACTIVE_REST = 49  # cycle times
    _PROACTIVE_GROWTH = 0.1  # of the heap

    def unhurried_interval(self, step: Step) -> float:
        grown = min(self._PROACTIVE_GROWTH * self.layout.heap, _LONGEST_WAIT * step.rate)
        return max(grown, self._PROACTIVE_REST * step.cycle_time * step.rate)


class GenerationalZgc(Zgc):
    """A step's cycles are the young ones, which take longer the more has come in since the last."""

    usable = 1.0
    garbage_kept = 1.2
    caution = 2.0
    spacing, busy_share = 1.0, 0.5
    coldness = 0.3
    _GROWTH, _WORK_GROWTH = 0.4, 0.55

    def cycle_time(self, step: Step) -> float:
        return float(step.cycle_time * (self.last_interval / step.interval) ** self._GROWTH)

    def cycle_work(self, step: Step) -> float:
        return float(step.cycle_time * (self.last_interval / step.interval) ** self._WORK_GROWTH)
