"""Forecasts for one run."""

import math
from typing import NamedTuple

from advisor.derive.collectors.generational import Generational
from advisor.flags import Settings
from advisor.model.collectors import TRAITS
from advisor.sizing.correction import Correction
from advisor.sizing.fit.concurrent import concurrent_workload
from advisor.sizing.fit.generational import GenerationalFit
from advisor.sizing.fit.layout import logged_layout
from advisor.sizing.fit.observed import Observed
from advisor.sizing.layout import SHARES_OUTSIDE_PAUSES, Layout
from advisor.sizing.outlook import Outlook, Range
from advisor.sizing.replay import replay
from advisor.sizing.room import LiveData, Room, old_room
from advisor.sizing.tally import Tally, Work
from advisor.sizing.touch import first_touches
from advisor.sizing.workload import CannotForecastError

_MOST_MISFIT = 4.0  # the factor between the log's collections and their replay, beyond which it declines


class Spread(NamedTuple):
    """Half the width of a range, as a logarithm: `noise`, plus `slope` for each unit of distance from the log."""

    noise: float
    slope: float


# Fitted to hold four in five of the recorded runs. A heap that is divided leaves its collector the least choice.
_DIVIDED_COUNT, _COUNT = Spread(0.03, 0.12), Spread(0.09, 0.17)
_TIME = Spread(0.2, 0.09)
_ERRATIC_TIME = Spread(0.3, 0.14)  # one degenerated cycle outweighs all other pauses
_TAIL = Spread(0.5, 0.12)
_FAILURES = Spread(0.15, 0.5)
_RISK = 0.35
_COUNT_RISK = 0.3  # of that; Full GCs take the place of young ones
_OTHER_COLLECTOR = 3.0  # as a distance
_BLIND = 6.0  # what it adds to a distance that no young collection shows what survives
# As a distance of times, for each unit by which the young generation's share of the heap changes.
_REDIVIDED = 1.5
_CRAMPED_FULL_GCS, _BLIND_FULL_GCS = 2, 2  # that may come beyond the forecast
_WIDEST = 2.0
_SHARING_COST = 0.6  # the CPU of string deduplication against that of young pauses; no log states it


class Model:
    def __init__(self, derived: Generational, settings: Settings, heap: float, live: LiveData) -> None:
        """Raises CannotForecastError where the log cannot tell."""
        self.logged = logged = logged_layout(derived, settings, heap)
        self.is_concurrent = TRAITS[logged.collector].is_concurrent
        self.is_timed, self.states_pauses = derived.series.is_timed, bool(len(derived.pauses))
        touches = first_touches(derived)
        fit = (
            concurrent_workload(derived)
            if self.is_concurrent
            else GenerationalFit(derived, logged, touches).workload()
        )
        self.workload, observed = fit, Observed(derived, touches)
        lost = observed.tally.lost_time
        self.running_time = max((derived.series.elapsed or 0) - lost, fit.running_time)
        self.busy_time = min(fit.total / fit.usual_rate, self.running_time)  # without the idle hours
        self.room = Room(derived, logged, live, fit.samples)
        own = replay(fit, logged, logged)
        self._correction = Correction(observed, own, fit.running_time, TRAITS[logged.collector])
        self.present = self._correction.apply(own, 1)
        if math.isnan(self.present.lost_time):
            raise CannotForecastError("Some of the sizes that the model needs are missing.")
        self._tallies = {logged: self.present}
        self.misfit = abs(math.log((observed.tally.pause_count + 1) / (own.pause_count + 1)))
        # A run that thrashes is erratic, and its need for room is plain all the same.
        if self.misfit > math.log(_MOST_MISFIT) and not (
            self.room.is_starved or observed.tally.numbers[Work.FULL]
        ):
            raise CannotForecastError("The model cannot reproduce this log's own collections.")

    def tally(self, layout: Layout) -> Tally:
        if layout not in self._tallies:
            effective = self.room.effective(layout)
            replayed = replay(self.workload, effective, self.logged)
            self._tallies[layout] = self._correction.apply(replayed, self.room.pressure(effective))
        return self._tallies[layout]

    def cpu_time(self, layout: Layout) -> float:
        tally = self.tally(layout)
        concurrent = tally.seconds[Work.CONCURRENT] * layout.concurrent_workers
        is_sharing = layout.shares_strings and layout.jdk >= SHARES_OUTSIDE_PAUSES
        sharing = _SHARING_COST * tally.seconds[Work.YOUNG] * layout.workers * is_sharing
        return tally.pause_time * layout.workers + concurrent + sharing

    def longest_pause(self, layout: Layout) -> float:
        return self._tail(layout, 1.0)

    def _tail(self, layout: Layout, share: float) -> float:
        nearness = math.exp(-4 * self._distance(layout))
        return self._correction.tail(self.tally(layout), self.present, share, nearness)

    def _distance(self, layout: Layout) -> float:
        """How far a run is from the logged one, and so how much of the forecast rests on the model."""
        if layout == self.logged:
            return 0
        tally, present = self.tally(layout), self.present
        counts = _log_ratio(tally.pause_count + 1, present.pause_count + 1)
        distance = max(counts, _log_ratio(layout.heap, self.logged.heap) / 2, 0.2)
        is_other = layout.collector != self.logged.collector
        return distance * (1 + self.misfit + _BLIND * self.workload.unseen**2) + is_other * _OTHER_COLLECTOR

    def _risk(self, layout: Layout) -> float:
        """What widens a range where the live data may leave the collector little room."""
        is_cramped = old_room(layout) < old_room(self.logged) and not self.room.fits(layout)
        return _RISK if is_cramped and not self.is_concurrent else 0

    def _time_range(self, seconds: float, layout: Layout) -> Range:
        tally = self.tally(layout)
        change = _log_ratio(tally.pause_time + 1e-6, self.present.pause_time + 1e-6)
        spread = _ERRATIC_TIME if TRAITS[layout.collector].degenerates else _TIME
        if TRAITS[layout.collector].divides_heap and layout.collector == self.logged.collector:
            shares = (each.young_max / each.heap for each in (layout, self.logged))
            change += _REDIVIDED * _log_ratio(*shares)
        likely = _around(seconds, spread, self._distance(layout) + change)
        # What fresh pages cost depends on the host's state, so next time it may be next to nothing.
        touching = tally.seconds[Work.FIRST_TOUCH] / tally.pause_time if tally.pause_time else 0
        return likely._replace(
            low=likely.low * (1 - touching), high=likely.high * math.exp(self._risk(layout))
        )

    def _stall_range(self, layout: Layout) -> Range:
        return _around(self.tally(layout).seconds[Work.STALL], _FAILURES, self._distance(layout) + 0.5)

    def _full_range(self, layout: Layout) -> Range:
        """More may come where the live data may not fit, or where Full GCs hid how fast the old generation fills."""
        tally, distance = self.tally(layout), self._distance(layout)
        forced, unforeseen = tally.numbers[Work.FULL], 0.0
        fulls = _around(forced, _FAILURES, distance, chance=min(forced, 0.5) * (distance > 0))
        if self._risk(layout):
            unforeseen = _CRAMPED_FULL_GCS
        elif distance and TRAITS[layout.collector].relies_on_full_gc:
            unforeseen = _BLIND_FULL_GCS * self.workload.unseen**2
        fulls = fulls._replace(high=fulls.high + unforeseen)
        return Range(*(number + tally.numbers[Work.REQUESTED_FULL] for number in fulls))

    def lost_time(self, layout: Layout) -> Range:
        pauses = self._time_range(self.tally(layout).pause_time, layout)
        return Range(*map(sum, zip(pauses, self._stall_range(layout), strict=True)))

    def outlook(self, layout: Layout) -> Outlook:
        tally, distance = self.tally(layout), self._distance(layout)
        spread = _DIVIDED_COUNT if TRAITS[layout.collector].divides_heap else _COUNT
        count = _around(tally.pause_count, spread, distance, chance=0.5)
        return Outlook(
            heap=layout.heap,
            fits=self.room.fits(layout),
            pause_count=count._replace(high=count.high * math.exp(_COUNT_RISK * self._risk(layout))),
            pause_time=self._time_range(tally.pause_time, layout),
            stall_time=self._stall_range(layout),
            lost_time=self.lost_time(layout),
            cpu_time=self._time_range(self.cpu_time(layout), layout),
            full_count=self._full_range(layout),
            failure_count=0 if TRAITS[layout.collector].relies_on_full_gc else tally.numbers[Work.FULL],
            pause_p99=_around(self._tail(layout, 0.99), _TAIL, distance),
            longest_pause=_around(self.longest_pause(layout), _TAIL, distance),
        )


def _around(value: float, spread: Spread, distance: float, chance: float = 0) -> Range:
    factor = math.exp(min(spread.noise + spread.slope * distance, _WIDEST))
    return Range(value, max(value / factor - chance, 0), value * factor + chance)


def _log_ratio(one: float, other: float) -> float:
    return abs(math.log(one / other))
