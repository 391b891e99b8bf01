"""The workload in a log of ZGC or Shenandoah."""

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.series import OUTSIDE_CAUSES
from advisor.derive.statistics import first_known, median, ratio
from advisor.derive.tables import Allocations
from advisor.model.events import Collections, Kind, Mark
from advisor.model.table import Array, code, count_of, is_among, is_stated
from advisor.model.units import MIB
from advisor.sizing.fit.steps import Steps, requests_of
from advisor.sizing.workload import CannotForecastError, Costs, Workload

_RETIRED_PAGES = 10 * MIB  # in each cycle of generational ZGC, which counts them as allocated
_IDLE = 0.03  # of what a cycle usually frees
_SAME_TIME = 0.005  # seconds
_MARK_COST = 2e-3 / MIB  # seconds for each live byte, where the log does not time its cycles


def concurrent_workload(derived: Generational) -> Workload:
    series, run, samples = derived.series, derived.run, derived.live_samples
    if not series.is_timed:
        raise CannotForecastError("The log has no timestamps, and this collector's cycles go by the clock.")
    if not len(samples):
        raise CannotForecastError("No cycle in the log has collected the whole heap.")
    cycles, flow = cycles_of(derived), derived.allocations
    flow = flow if is_stated(flow.size) else derived.least_allocations
    if not len(flow):
        raise CannotForecastError("The log does not state the sizes of its collections.")
    sizes = _allocated_before(cycles, flow)
    waste = _RETIRED_PAGES if is_stated(run.cycles.duration) and len(run.cycles) else 0
    clock = np.cumsum(np.maximum(sizes - waste, 0.2 * sizes))
    steps = Steps(clock, np.ones(len(clock)))
    ends = cycles.time[steps.lasts]
    running = derived.running_time(ends) - run.start - _paced_until(derived, ends)
    live = steps.ratio(np.interp(cycles.time, samples.time, samples.size), None, None, 0)
    is_young = cycles.name == code("Minor")
    durations = steps.ratio(
        cycles.duration, None, is_young if is_young.any() else None, _MARK_COST * median(samples.size)
    )
    table = steps.table(
        rate=steps.rates(np.maximum.accumulate(np.maximum(running, 1e-3))),
        live_before=np.concatenate([live[:1], live[:-1]]),
        live_after=live,
        interval=steps.sizes / (steps.lasts - steps.firsts + 1),
        cycle_time=durations,
    )
    is_pause = ~series.is_kind(Kind.FULL, Kind.DEGENERATED)
    costs = Costs(
        cycle_waste=waste,
        cycle_pauses=count_of(is_pause) / len(cycles),
        cycle_pause=first_known(ratio(series.seconds(is_pause), count_of(is_pause)), 0),
    )
    asked = np.flatnonzero(is_among(cycles.cause, OUTSIDE_CAUSES))
    no = np.zeros(len(asked), bool)
    return Workload(
        table,
        requests_of(clock[asked], np.zeros(len(asked)), cycles.cause[asked], no, ~no),
        costs,
        from_start=run.from_start,
        samples=min(max(len(samples) - len(asked), 0), busy_cycles(derived)),
    )


def cycles_of(derived: Generational) -> Collections:
    """Each with its end, and its duration where the log tells it."""
    run, series = derived.run, derived.series
    if cycles := run.cycles:
        if not is_stated(cycles.duration) and (starts := run.cycle_starts):
            began = starts.time[np.maximum(np.searchsorted(starts.order, cycles.order) - 1, 0)]
            return cycles.with_columns(duration=np.maximum(cycles.time - began, 0))
        return cycles
    rows, ends = derived.cycles.first_pause, derived.cycles.end
    starts_at = series.time[rows]
    return Collections(
        time=np.maximum.accumulate(np.fmax(ends, starts_at)),
        duration=np.where(derived.pauses.marked(Mark.DEGENERATED)[rows], np.nan, ends - starts_at),
    )


def busy_cycles(derived: Generational) -> int:
    """The number of cycles, without those that a timer started while next to nothing was allocated."""
    cycles, flow = cycles_of(derived), derived.least_allocations
    if not (len(cycles) and len(flow)):
        return len(cycles)
    sizes = _allocated_before(cycles, flow)
    usual = ratio(np.square(sizes).sum(), sizes.sum())  # the cycle that the mean byte falls in
    return len(cycles) - count_of(sizes < _IDLE * usual)


def _allocated_before(cycles: Collections, flow: Allocations) -> Array:
    """The end of each cycle, since that of the one before."""
    sizes: Array = np.diff(np.interp(cycles.time, flow.time, np.nancumsum(flow.size, dtype=float)), prepend=0)
    return sizes


def _paced_until(derived: Generational, times: Array) -> Array:
    waits = derived.series.paced
    ends = derived.series.time_of(waits)
    paced: Array = np.cumsum(np.concatenate([[0], waits.duration]))[np.searchsorted(ends, times + _SAME_TIME)]
    return paced
