"""What the application does to the heap, whatever the heap's settings.

It stands on the allocation clock: a moment is the number of bytes allocated until then, and so is an age.
"""

import math
from bisect import bisect_right
from collections.abc import Callable
from typing import Literal, NamedTuple

from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector

# Of a byte, against a copy to the survivor space: its cards are scanned later. CMS must also search its free lists.
_PROMOTION_COST, _SWEPT_PROMOTION_COST = 1.5, 2.0
_DEAD_COST = 0.3  # of a dead byte in a Full GC, against a live one

Cause = Literal["explicit", "metaspace", "other"]


def promotion_cost(collector: Collector) -> float:
    return _SWEPT_PROMOTION_COST if TRAITS[collector].sweeps else _PROMOTION_COST


def compacted(live: float, used: float) -> float:
    """The bytes that a Full GC takes its time for. It walks over the dead ones too, and moves more of the rest."""
    return live + _DEAD_COST * max(used - live, 0)


class CannotForecastError(Exception):
    """The message says what the log lacks."""


class Step(NamedTuple):
    """A stretch of the log in which the load counts as even."""

    start: float
    end: float
    rate: float  # bytes for each second that the application runs
    live_before: float
    live_after: float
    interval: float  # what the log allocated from one collection to the next
    lasting: float = 0  # the share of the allocated bytes that outlived the young generation
    transient: float = 0  # bytes that are alive at any moment, and yet died in the young generation
    tenure_age: float = 1  # at which the log promoted objects
    humongous: float = 0  # as a share of the allocated bytes
    copy_cost: float = 0  # seconds for each byte
    overhead: float = 0  # seconds that a young pause takes here, beyond the usual and its copying
    cycle_time: float = 0  # of ZGC and Shenandoah
    used: float = 0  # what the log's collections left
    committed: float = 0
    old_committed: float = 0

    def live_at(self, clock: float) -> float:
        progress = min((clock - self.start) / (self.end - self.start), 1)
        return self.live_before + progress * (self.live_after - self.live_before)


class Request(NamedTuple):
    """Collections that the heap's filling did not bring about, and that come whatever its size."""

    clock: float
    number: float  # above 1 where it stands for its neighbours too
    seconds: float  # of each
    cause: Cause
    is_full: bool
    starts_cycle: bool


class Costs(NamedTuple):
    """In seconds."""

    young_pause: float = 0  # before any byte is copied
    full_byte: float = 0  # of a Full GC, for each byte of `compacted`
    mark_byte: float = 0  # of a concurrent cycle, for each live byte
    cycle_pauses: float = 2  # their number
    cycle_pause: float = 0  # each of them
    cycle_waste: float = 0  # the bytes of the half-used pages that it retires
    mixed_pauses: float = 0  # their number in a cycle
    mixed_extra: float = 0  # what each takes beyond a young pause


class Workload:
    def __init__(
        self,
        steps: list[Step],
        requests: list[Request],
        costs: Costs,
        *,
        from_start: bool,
        samples: int,
        most_alive: float = math.inf,
        used_at_start: float = 0,
        turnover: float = 0,
        ageing: float = 0,
        unevenness: float = 0,
        burstiness: float = 0,
        unseen: float = 0,
    ) -> None:
        self.steps, self.requests, self.costs = steps, requests, costs
        self.from_start, self.used_at_start = from_start, used_at_start
        self.samples = samples  # how often the log measured the live data under load
        self.turnover = turnover  # the share of the promoted bytes that died
        self.most_alive = most_alive  # that bounds what survives, however large the young generation
        self.ageing = ageing  # the transient bytes below an age grow with this power of it
        self.unevenness = unevenness  # of the survivors from one collection to the next, as a share
        self.burstiness = burstiness  # the mean deviation of what collections add to the heap, as a share
        self.unseen = unseen  # the share of the allocation whose survival no young collection shows
        self.total = steps[-1].end
        self.peak_live = max(step.live_after for step in steps)
        self._starts = [step.start for step in steps]

    def step_at(self, clock: float) -> Step:
        return self.steps[bisect_right(self._starts, clock) - 1]

    def between(self, start: float, end: float) -> Step:
        """The step at `end`, with the survival and the cost of all the steps since `start`."""
        first, last = bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1) - 1
        if last <= first:
            return self.steps[first]
        allocated = lasting = copied = seconds = 0.0
        for step in self.steps[first : last + 1]:
            size = min(step.end, end) - max(step.start, start)
            weight = size * (step.lasting + step.transient / step.interval) + 1
            allocated, lasting = allocated + size, lasting + size * step.lasting
            copied, seconds = copied + weight, seconds + weight * step.copy_cost
        return self.steps[last]._replace(lasting=lasting / allocated, copy_cost=seconds / copied)

    def mean(self, share_of: Callable[[Step], float]) -> float:
        """Over the allocated bytes."""
        return sum(share_of(step) * (step.end - step.start) for step in self.steps) / self.total

    @property
    def running_time(self) -> float:
        return sum((step.end - step.start) / step.rate for step in self.steps)

    @property
    def usual_rate(self) -> float:
        """Half of the bytes were allocated at this rate or faster, so idle hours do not lower it."""
        allocated = 0.0
        for step in sorted(self.steps, key=lambda step: step.rate):
            allocated += step.end - step.start
            if allocated >= self.total / 2:
                break
        return step.rate
