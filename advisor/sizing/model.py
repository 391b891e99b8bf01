"""Forecasts for one run."""

import math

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
from advisor.sizing.ranges import COUNT, FULL_GCS, TAIL, TIME, Doubts
from advisor.sizing.replay import replay
from advisor.sizing.room import LiveData, Room, old_room
from advisor.sizing.stalls import Stalls
from advisor.sizing.tally import Tally, Work
from advisor.sizing.touch import first_touches
from advisor.sizing.workload import CannotForecastError

_MOST_MISFIT = 4.0  # the factor between the log's collections and their replay, beyond which it declines
_LEAST_DISTANCE = 0.2  # of any other settings
_UNSTATED = 1.15  # a logged capacity leaves out a survivor space
_MANY_HUMONGOUS = 0.08  # of the allocation
_CRAMPED_FULL_GCS, _BLIND_FULL_GCS = 2, 2  # that may come beyond the forecast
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
        self._correction = Correction(observed, own, TRAITS[logged.collector])
        duty = fit.mean(lambda step: min(step.cycle_time * step.rate / step.interval, 1))
        self._stalls = Stalls(observed.tally.seconds[Work.STALL], self.busy_time, duty)
        self.present = self._correction.apply(own, 1, self._stalls.stalled)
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
            pressure = self.room.pressure(effective, self.room.most_live)
            self._tallies[layout] = self._correction.apply(
                replayed, pressure, self._stall_range(layout).value
            )
        return self._tallies[layout]

    def _stall_range(self, layout: Layout) -> Range:
        return self._stalls.range(self.room.pressure(self.room.effective(layout), self.workload.peak_live))

    def cpu_time(self, layout: Layout) -> float:
        tally = self.tally(layout)
        concurrent = tally.seconds[Work.CONCURRENT] * layout.concurrent_workers
        is_sharing = layout.shares_strings and layout.jdk >= SHARES_OUTSIDE_PAUSES
        sharing = _SHARING_COST * tally.seconds[Work.YOUNG] * layout.workers * is_sharing
        return tally.pause_time * layout.workers + concurrent + sharing

    def longest_pause(self, layout: Layout) -> float:
        return self._tail(layout, 1.0)

    def _tail(self, layout: Layout, share: float) -> float:
        nearness = math.exp(-4 * self._distance(layout)) * (layout.collector == self.logged.collector)
        return self._correction.tail(self.tally(layout), self.present, share, nearness)

    def _distance(self, layout: Layout) -> float:
        """How far a run is from the logged one, and so how much of the forecast rests on the model."""
        if layout == self.logged:
            return 0
        counts = _change(self.tally(layout).pause_count + 1, self.present.pause_count + 1)
        heaps = max(_change(layout.heap, self.logged.heap), self._shrinking(layout))
        return max(abs(counts), heaps / 2, _LEAST_DISTANCE)

    def _shrinking(self, layout: Layout) -> float:
        """Lowering a maximum that was never reached takes nothing away."""
        committed = max(step.committed for step in self.workload.steps) or self.logged.heap
        return max(_change(min(_UNSTATED * committed, self.logged.heap), layout.heap), 0)

    def _doubts(self, layout: Layout) -> Doubts:
        logged, workload, tally = self.logged, self.workload, self.tally(layout)
        traits, distance = TRAITS[layout.collector], self._distance(layout)
        of_any_run = Doubts(
            noise=1,
            burstiness=workload.burstiness,
            degeneration=traits.degenerates,
            touching=tally.seconds[Work.FIRST_TOUCH] / tally.pause_time if tally.pause_time else 0,
        )
        if not distance:
            return of_any_run
        redivision = _change(*(max(each.young_max / each.heap, 0.01) for each in (layout, logged)))
        regions = abs(_change(layout.region, logged.region)) - abs(_change(layout.heap, logged.heap))
        return of_any_run._replace(
            distance=distance,
            free_distance=distance * (not traits.divides_heap),
            blind_distance=distance * workload.unseen**2,
            other_collector=layout.collector != logged.collector,
            shrinking=self._shrinking(layout),
            worsening=max(_change(tally.pause_time + 1e-6, self.present.pause_time + 1e-6), 0),
            redivision=min(abs(redivision), abs(_change(layout.young_max + 1, logged.young_max + 1)))
            * traits.divides_heap,
            regions=min(max(regions, 0), 1) * traits.has_young_regions,
            made_ordinary=not layout.has_humongous
            and workload.mean(lambda step: step.humongous) > _MANY_HUMONGOUS,
            misfit=min(self.misfit, 1),
            survival=workload.mean(lambda step: step.lasting),
        )

    def _full_range(self, layout: Layout) -> Range:
        """More may come where the live data may not fit, or where Full GCs hid how fast the old generation fills."""
        tally, doubts = self.tally(layout), self._doubts(layout)
        forced, unforeseen = tally.numbers[Work.FULL], 0.0
        fulls = FULL_GCS.around(forced, doubts, chance=min(forced, 0.5) * (doubts.distance > 0))
        if old_room(layout) < old_room(self.logged) and not (self.is_concurrent or self.room.fits(layout)):
            unforeseen = _CRAMPED_FULL_GCS
        elif doubts.distance and TRAITS[layout.collector].relies_on_full_gc:
            unforeseen = _BLIND_FULL_GCS * self.workload.unseen**2
        fulls = fulls._replace(high=fulls.high + unforeseen)
        return Range(*(number + tally.numbers[Work.REQUESTED_FULL] for number in fulls))

    def lost_time(self, layout: Layout) -> Range:
        pauses = TIME.around(self.tally(layout).pause_time, self._doubts(layout))
        return Range(*map(sum, zip(pauses, self._stall_range(layout), strict=True)))

    def outlook(self, layout: Layout) -> Outlook:
        tally, doubts = self.tally(layout), self._doubts(layout)
        return Outlook(
            heap=layout.heap,
            fits=self.room.fits(layout),
            pause_count=COUNT.around(tally.pause_count, doubts, chance=0.5),
            pause_time=TIME.around(tally.pause_time, doubts),
            stall_time=self._stall_range(layout),
            lost_time=self.lost_time(layout),
            cpu_time=TIME.around(self.cpu_time(layout), doubts),
            full_count=self._full_range(layout),
            failure_count=0 if TRAITS[layout.collector].relies_on_full_gc else tally.numbers[Work.FULL],
            pause_p99=TAIL.around(self._tail(layout, 0.99), doubts),
            longest_pause=TAIL.around(self.longest_pause(layout), doubts),
        )


def _change(new: float, old: float) -> float:
    return math.log(new / old)
