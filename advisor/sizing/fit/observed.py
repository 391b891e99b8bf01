"""What the collector really did, in the terms of a replay."""

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import median, peak, quantile, total
from advisor.model.events import Kind
from advisor.model.intervals import covered
from advisor.model.table import Array, count_of
from advisor.sizing.fit.concurrent import cycles_of
from advisor.sizing.tally import PAUSES, Entry, Tally, Work
from advisor.sizing.touch import Touches

_LITTLE = 0.1


class Observed:
    def __init__(self, derived: Generational, touches: Touches) -> None:
        durations, works = derived.pauses.duration, _works(derived)
        entries = [
            _stalls(derived),
            _concurrent_time(derived),
            (Work.FIRST_TOUCH, 1, float(touches.seconds.sum())),
        ]
        self.tails: dict[
            tuple[Work | None, float], float
        ] = {}  # the quantiles of each kind of pause, and of all
        for work in PAUSES:
            if len(own := durations[works == work]):
                touched = touches.seconds[works[touches.rows] == work].sum()
                entries.append((work, len(own), float(own.sum() - touched) / len(own)))
                self.tails |= {(work, 0.99): quantile(own, 0.99), (work, 1): peak(own)}
        self.tails |= {(None, 0.99): quantile(durations, 0.99), (None, 1): peak(durations)}
        self.tally = Tally(entries)


def _works(derived: Generational) -> Array:
    series = derived.series
    works = np.full(len(derived.pauses), Work.CYCLE, np.uint8)
    is_young = series.is_kind(Kind.YOUNG, Kind.MIXED)
    works[is_young], works[is_young & series.is_outside] = Work.YOUNG, Work.REQUESTED
    works[series.is_kind(Kind.DEGENERATED) | (is_young & _is_in_vain(derived))] = Work.DEGENERATED
    works[series.is_full] = Work.FULL
    works[series.is_full & series.is_outside] = Work.REQUESTED_FULL
    return works


def _is_in_vain(derived: Generational) -> Array:
    """Whether a pause worked for long, freed next to nothing, and left the job to a Full GC."""
    pauses, series = derived.pauses, derived.series
    found = np.zeros(len(pauses), bool)
    if series.traits.divides_heap:
        rows = np.flatnonzero(series.is_forced_full[1:])
        has_worked = pauses.duration[rows] > _LITTLE * pauses.duration[rows + 1]
        found[rows] = has_worked & (pauses.after[rows] > (1 - _LITTLE) * pauses.before[rows])
    return found


def _stalls(derived: Generational) -> Entry:
    stalls = derived.series.stalls
    seconds = covered(stalls.time - stalls.duration, stalls.time) if len(stalls) else 0
    return Work.STALL, 1, seconds + float(derived.series.paced.duration.sum())


def _concurrent_time(derived: Generational) -> Entry:
    is_concurrent = derived.series.traits.is_concurrent
    durations = derived.cycle_durations
    if is_concurrent:  # a major cycle spends most of its time waiting for the minor ones inside it
        cycles = cycles_of(derived)
        durations = (cycles.named("Minor") or cycles).duration
    number = count_of(~np.isnan(durations))
    if not number:
        return Work.CONCURRENT, 0, 0
    unfinished = len(durations) - number
    return (
        Work.CONCURRENT,
        len(durations),
        (total(durations) + unfinished * median(durations)) / len(durations),
    )
