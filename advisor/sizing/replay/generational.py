"""What the collectors that copy their young generation in a pause have in common."""

import math
from abc import abstractmethod
from typing import NamedTuple

from advisor.model.units import MIB
from advisor.sizing.layout import Layout
from advisor.sizing.replay.base import Replay
from advisor.sizing.tally import Tally, Work
from advisor.sizing.touch import touch_time
from advisor.sizing.workload import Request, Step, Workload, compacted, promotion_cost

_SCALING = 0.8  # a pause shortens with this power of the number of threads
_COORDINATION = 1.4  # what copying costs more as soon as threads share it
# The lasting bytes below an age grow with a power of it that is this much under 1. More die where work comes in bursts.
_DECAY, _BURST_DECAY = 0.05, 0.15
_EARLY_DECAY = 0.65  # of that, below the ages that the log shows
_COLD = 3.0  # what a byte costs more in a large eden
_CACHE = 12 * MIB  # the eden at which half of that is reached
_SCATTERED = 0.2e-3 / MIB  # seconds for each byte; from this cost, survivors are small objects


class Survival(NamedTuple):
    """Of a young collection among others like it."""

    first: float  # bytes that survive of eden
    held: float  # in the survivor space afterwards
    promoted: float


def _speed(workers: float) -> float:
    return float(workers**_SCALING / _COORDINATION) if workers > 1 else 1


def _coldness(step: Step, eden: float) -> float:
    """What a byte costs one thread against the log's, since a small eden is still in the CPU's cache when it is copied.
    Bytes that are cheap to copy lie in arrays, which are read ahead in any case.
    """
    most = _COLD * min(step.copy_cost / _SCATTERED, 1) ** 2
    return (1 + most * eden / (eden + _CACHE)) / (1 + most * step.interval / (step.interval + _CACHE))


class Generational(Replay):
    def __init__(self, workload: Workload, layout: Layout, logged: Layout) -> None:
        super().__init__(workload, layout, logged)
        self.old = workload.used_at_start  # humongous objects included
        self.held = self.touched = self.footprint = 0.0
        self.tenuring = layout.tenuring
        self.collections = 0.0 if workload.from_start else math.inf
        self.slowness = _speed(logged.workers) / _speed(layout.workers)
        self._promotion_cost = promotion_cost(layout.collector)
        self._last_setting: object = None
        self._decay = _DECAY + _BURST_DECAY * workload.burstiness

    def run(self) -> Tally:
        entries = super().run().entries
        return Tally([*entries, (Work.FIRST_TOUCH, 1, touch_time(self.touched, self.footprint))])

    @abstractmethod
    def survivor_space(self, interval: float) -> float: ...

    @abstractmethod
    def is_out_of_room(self, survival: Survival) -> bool:
        """Whether a Full GC takes the place of the next young collection."""

    @abstractmethod
    def calm_collections(self, survival: Survival, interval: float) -> float:
        """How many young collections can follow before the collector does anything else."""

    def after_young(self, step: Step, survival: Survival, number: float, interval: float) -> None:
        """Resize, and start or end a cycle."""

    def after_full(self) -> None:
        """Resize, and call off a cycle."""

    def start_cycle(self, step: Step, number: float = 1) -> None:
        """Of concurrent marking."""

    def survival(self, step: Step, interval: float) -> Survival:
        """Within a step it is mostly that of the collection before."""
        space = self.survivor_space(interval)
        if (setting := (step, interval, space, self.tenuring)) != self._last_setting:
            self._last_setting, self._last_survival = setting, self._survival(step, interval, space)
        return self._last_survival

    def _survival(self, step: Step, interval: float, space: float) -> Survival:
        """The tenuring threshold is the age up to which the survivors fill their target."""
        ageing = self.workload.ageing
        live = max(self.workload.most_alive, 2 * step.lasting * (step.tenure_age + step.interval))

        # Beyond the ages that the log shows, objects go on dying as they did below them, if they die at all.
        seen, young = step.tenure_age + step.interval, step.transient + step.lasting * step.tenure_age + 1
        growth = max(1 - self.workload.turnover * step.transient / young - self._decay, 0.1)

        def alive_below(age: float) -> float:
            # Lasting objects die too: no more of them can be alive than the live set holds.
            if age > seen:
                lasting = step.lasting * seen * (1 + ((age / seen) ** growth - 1) / growth)
            else:
                lasting = step.lasting * seen * (age / seen) ** (1 - _EARLY_DECAY * self._decay)
            lasting /= (1 + (lasting / live) ** 4) ** 0.25
            return float(lasting + step.transient * min(age / step.tenure_age, 1) ** ageing)

        first = alive_below(interval)
        if not self.tenuring:
            return Survival(first, 0, first)
        room = self.target_survivors(space) - first
        ages = min(room / (step.lasting * interval + 1), self.tenuring) // 1
        threshold = min(self.tenuring, 2 + ages) if room > 0 else 1
        wanted = alive_below(threshold * interval) if threshold > 1 else first
        aged = alive_below((threshold + 1) * interval) - wanted
        if wanted <= space:
            return Survival(first, wanted, aged)
        return Survival(first, space, min(wanted - space + aged * space / wanted, first))

    def target_survivors(self, space: float) -> float:
        return space * self.layout.survivor_target

    def copy_cost(self, step: Step) -> float:
        return step.copy_cost * self.slowness

    def collect(self, step: Step, interval: float) -> None:
        load = self.workload.between(self.clock, self.clock + interval)
        survival, share = self.survival(load, interval), self.share_left(interval)
        if self.is_out_of_room(survival):
            self.clock += interval
            self.collect_fully(load, interval, survival.first, share)
            self.end_lap(load)
            return
        number = max(
            min(self.even_stretch(step) / interval, self.calm_collections(survival, interval)) // 1, 1
        )
        # The survivor space takes some collections to fill, and nothing is promoted for its age until then.
        held = min(survival.held, self.held + number * survival.first)
        transient = min(load.transient, held)
        promoted = max(number * survival.promoted + max(self.held, transient) - held, 0)
        copied = (self.held + held) / 2 if number > 1 else held
        coldness = _coldness(load, interval) if self.layout.workers == 1 else 1  # several showed no such gain
        copying = self.copy_cost(load) * coldness * (copied + self._promotion_cost * promoted / number)
        seconds = self.costs.young_pause + load.overhead + copying
        self.entries.append((Work.YOUNG, number * share, seconds))
        self.old, self.held = self.old + promoted, held
        self.touched = max(self.touched, self.old + 2 * held)
        self.footprint = max(self.footprint, self.old + held + interval)
        self.clock += number * interval
        self.collections += number
        self.after_young(load, survival, number, interval)

    def collect_fully(self, step: Step, eden: float, young_survivors: float, share: float) -> None:
        used = min(self.old + self.held + eden, self.layout.heap)
        self.old, self.held = min(step.live_at(self.clock), self.old + self.held + young_survivors), 0
        seconds = self.costs.full_byte * compacted(self.old, used) * self.slowness
        self.entries.append((Work.FULL, share, self.costs.young_pause + seconds))
        self.after_full()

    def serve(self, request: Request, clock: float) -> None:
        step = self.workload.between(self.clock, clock)
        self.old += step.lasting * (clock - self.clock)
        self.clock = clock
        if request.cause == "explicit" and self.layout.explicit_gc == "concurrent":
            copied = step.transient + step.lasting * step.interval
            seconds = self.costs.young_pause + step.copy_cost * copied
            request = request._replace(is_full=False, starts_cycle=True, seconds=seconds)
        work = Work.REQUESTED_FULL if request.is_full else Work.REQUESTED
        self.entries.append((work, request.number, request.seconds * self.slowness))
        if request.is_full:
            self.old, self.held = step.live_at(clock), 0
            self.after_full()
        elif request.starts_cycle:
            self.start_cycle(step, request.number)


class Marking(Generational):
    """A collector that marks the old generation while the application runs."""

    marking_ends: float | None = None
    marked_garbage = 0.0
    cycles = 0.0

    def start_cycle(self, step: Step, number: float = 1) -> None:
        live = min(step.live_at(self.clock), self.old + self.held)
        seconds = self.costs.mark_byte * live
        if self.clock < self.workload.total:
            self.entries.append((Work.CONCURRENT, number, seconds))
            self.entries.append((Work.CYCLE, number * self.costs.cycle_pauses, self.costs.cycle_pause))
        self.cycles += number
        self.marking_ends = self.clock + seconds * step.rate
        self.marked_garbage = min(self.old + self.held - live, self.old)

    def sweep(self) -> None:
        self.old, self.marking_ends, self.marked_garbage = max(self.old - self.marked_garbage, 0), None, 0

    def after_full(self) -> None:
        self.marking_ends, self.marked_garbage = None, 0
