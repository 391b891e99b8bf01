"""Serial, Parallel and CMS, which divide the heap between the generations."""

import math

from advisor.sizing.layout import Layout
from advisor.sizing.replay.generational import Generational, Marking, Survival
from advisor.sizing.tally import Work
from advisor.sizing.workload import Step, Workload

_SAFETY = 2.0  # CMS leaves room for this many times the promotion during a cycle
# Of the padded average of replayed promotions. With more, Parallel gets stuck where real runs do not.
_EXPECTED = 0.5
_MOST_FILL = 0.6  # a Full GC grows the old generation until MinHeapFreeRatio is free
_LEAST_INTERVAL = 0.02  # of the heap; with less the JVM gives up
_GROWS_IN_YOUNG_PAUSES = 25  # from this JDK, Serial's old generation reaches its maximum before any Full GC
_LOGS_IDLE_YOUNG_PAUSE = range(12, 23)  # the JDKs whose Serial states one before each Full GC


class Serial(Generational):
    promotion_room = 1.5  # a young collection runs only with room for this many times the usual promotion

    def __init__(self, workload: Workload, layout: Layout, logged: Layout) -> None:
        super().__init__(workload, layout, logged)
        self.old_max = layout.heap - layout.young_max
        self.young = min(layout.young or layout.young_share * layout.initial, layout.young_max)
        self.old_space = min(max(layout.initial - self.young, 0.01 * layout.initial, self.old), self.old_max)
        if layout.collector == "serial" and layout.jdk >= _GROWS_IN_YOUNG_PAUSES:
            self.old_space = self.old_max

    def survivor_space(self, interval: float) -> float:
        return self.young / (self.layout.survivor_ratio + 2)

    def interval(self, step: Step) -> float:
        """What a Full GC cannot fit into the old generation stays in eden."""
        eden = self.young - 2 * self.survivor_space(0)
        spilt = self.old - self.old_max
        return max(eden - spilt, min(_LEAST_INTERVAL * self.layout.heap, eden)) if spilt > 0 else eden

    def is_out_of_room(self, survival: Survival) -> bool:
        return self.old + self.promotion_room * survival.promoted > self.old_space

    def calm_collections(self, survival: Survival, interval: float) -> float:
        return (self.old_space - self.old) / (survival.promoted + 1) + 1 - self.promotion_room

    def collect_fully(self, step: Step, eden: float, young_survivors: float, share: float) -> None:
        if (
            self.layout.collector == "serial"
            and self.layout.jdk in _LOGS_IDLE_YOUNG_PAUSE
            and self.old < self.old_max
        ):
            self.entries.append((Work.YOUNG, share, 0))
        super().collect_fully(step, eden, young_survivors, share)

    def after_full(self) -> None:
        super().after_full()
        self.old_space = min(max(self.old_space, self.old / _MOST_FILL), self.old_max)
        share = self.layout.young_share
        self.young = min(max(self.young, self.old_space * share / (1 - share)), self.layout.young_max)


class PaddedAverage:
    """How HotSpot predicts a size: a decaying mean, plus some deviations."""

    _WEIGHT, _PADDING = 0.1, 3

    def __init__(self) -> None:
        self.samples = self._mean = self._deviation = 0.0

    def add(self, size: float, number: float, unevenness: float = 0) -> None:
        self.samples += number
        weight = max(number / self.samples, 1 - (1 - self._WEIGHT) ** number)
        self._mean += weight * (size - self._mean)
        deviation = max(abs(size - self._mean), unevenness * size)
        self._deviation += weight * (deviation - self._deviation)

    @property
    def value(self) -> float:
        return self._mean + self._PADDING * self._deviation


class Parallel(Serial):
    """With adaptive sizing, the survivor spaces follow a padded average of what survives."""

    promotion_room = 1.0  # it tries, and goes on to a Full GC if promotion fails
    _FIRST_RESIZE, _FIRST_THRESHOLD = 5, 7

    def __init__(self, workload: Workload, layout: Layout, logged: Layout) -> None:
        super().__init__(workload, layout, logged)
        self.survivor = self.young / (8 if layout.is_adaptive else layout.survivor_ratio + 2)
        self.survived, self.promoted = PaddedAverage(), PaddedAverage()
        self.young_time = self.full_time = 0.0
        if layout.is_adaptive:
            self.tenuring = min(self._FIRST_THRESHOLD if workload.from_start else 1, layout.tenuring)

    def survivor_space(self, interval: float) -> float:
        return self.survivor

    def target_survivors(self, space: float) -> float:
        return math.inf  # it keeps no table of ages

    def interval(self, step: Step) -> float:
        if self.layout.is_adaptive and not self.layout.is_fixed:
            self._follow_log(step)
        return super().interval(step)

    def _follow_log(self, step: Step) -> None:
        """The generations grow until GC is cheap enough. Where that stopped short of the limit, it will again."""
        layout, logged = self.layout, self.logged
        least = min(layout.young or layout.young_share * layout.initial, layout.young_max)
        if logged.collector != "parallel" or logged.is_fixed or step.interval > 0.6 * logged.young_max:
            self.young = min(self.young * 1.5, layout.young_max)
        else:
            self.young = min(max(step.interval + 2 * self.survivor, least), layout.young_max)
        self.survivor = min(self.survivor, self.young / 3)
        if not self.workload.from_start:  # it has grown already
            self.old_space = min(max(self.old_space, step.old_committed), self.old_max)

    def is_out_of_room(self, survival: Survival) -> bool:
        """Only young collections update the average. So once it exceeds what Full GCs free, nothing but those run."""
        expected = min(_EXPECTED * self.promoted.value, self.young - self.survivor)
        return self.old + expected > self.old_space or super().is_out_of_room(survival)

    def after_young(self, step: Step, survival: Survival, number: float, interval: float) -> None:
        self.promoted.add(survival.promoted, number)
        if not self.layout.is_adaptive:
            return
        has_overflowed = self.held >= self.survivor
        survived = self.held + survival.promoted if has_overflowed else self.held
        self.survived.add(survived, number, self.workload.unevenness)
        self.young_time += number * self.entries[-1][2]
        if self.collections > self._FIRST_RESIZE:
            wanted = self.survived.value
            self.survivor = min(max(wanted, 0.005 * self.young), self.young / 3)
            # The threshold moves work to the cheaper of the two kinds of collection.
            is_lowered = wanted > self.young / 3 or self.young_time > self.full_time
            threshold = self.tenuring + (-number if is_lowered else number)
            self.tenuring = min(max(threshold, 1), self.layout.tenuring)

    def collect_fully(self, step: Step, eden: float, young_survivors: float, share: float) -> None:
        super().collect_fully(step, eden, young_survivors, share)
        self.full_time += self.entries[-1][2]

    def calm_collections(self, survival: Survival, interval: float) -> float:
        """Few at first, while the sizes still move."""
        return min(super().calm_collections(survival, interval), 1 + self.promoted.samples / 2)


class Cms(Serial, Marking):
    def interval(self, step: Step) -> float:
        self.old_space = min(max(self.old_space, step.old_committed, self.old / _MOST_FILL), self.old_max)
        return super().interval(step)

    def _threshold(self, step: Step, survival: Survival) -> float:
        """Left to itself, it starts its first cycle early, and the others in time for what its statistics expect."""
        stated = self.layout.marking_threshold * self.old_space
        if self.layout.is_threshold_fixed:
            return stated
        if self.workload.from_start and not self.cycles:
            return min(stated, self.old_space / 2)
        during_cycle = self.costs.mark_byte * step.live_after * step.rate * step.lasting
        return min(stated, self.old_space - _SAFETY * during_cycle - survival.promoted)

    def is_out_of_room(self, survival: Survival) -> bool:
        return self.old + self.promotion_room * survival.promoted > self.old_max

    def calm_collections(self, survival: Survival, interval: float) -> float:
        if self.marking_ends is None:
            return (self._threshold(self.workload.step_at(self.clock), survival) - self.old) / (
                survival.promoted + 1
            )
        room = (self.old_max - self.old) / (survival.promoted + 1) + 1 - self.promotion_room
        return min((self.marking_ends - self.clock) / interval, room)

    def after_young(self, step: Step, survival: Survival, number: float, interval: float) -> None:
        if self.marking_ends is None and self.old > self._threshold(step, survival):
            self.start_cycle(step)
        if self.marking_ends is not None and self.marking_ends < self.clock + interval:
            self.sweep()
            self.end_lap(step)
