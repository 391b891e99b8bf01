"""How much data was live at its peak, and how well the log shows it.

Only a collection of the old generation shows what is live, and only for that moment.
"""

from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import UNKNOWN, known, median, peak, quantile
from advisor.derive.tables import LiveSamples
from advisor.model.table import Array

_OUTLIERS = 0.05  # of the upper bounds: cycles that met a flood of garbage
_LEANER_CYCLES, _FULLER_CYCLES = 0.25, 0.75  # quantiles
_LARGER_LEAPS = 0.9  # a quantile
_IN_A_ROW, _MOST_IN_A_ROW = 3, 20
_CALM, _BUILDING = 0.05, 0.5  # shares of eden that stay
_LEAST_CALM = 0.25  # of the young collections


class LivePeak(NamedTuple):
    least: float  # was live at one time for certain
    size: float  # measured, or else an upper bound
    is_measured: bool
    samples: LiveSamples  # that it rests on; none if it is what young collections left


def live_peak(collector: Generational, limits: SimpleNamespace) -> LivePeak:
    """From the exact samples if they stand for the run, else from all, else from what no collection freed."""
    samples, ceiling = collector.live_samples, collector.most_left
    exact = samples.take(samples.is_exact)
    least = peak(exact.size)
    survived = float(np.fmax(least, peak(collector.survivors)))
    # A few collections in a roomy heap may all have missed the peak.
    is_watched = collector.series.collections >= limits.many or len(collector.series.trouble_times) > 0
    kinds = ((exact, True), (samples, False))
    may_miss = do_exact_miss_peak(samples, collector, limits) or _lie_far_apart(samples, collector, limits)
    for kind, is_exact in kinds[1:] if may_miss else kinds:
        top = float(np.fmax(peak(exact.size), quantile(kind.size, 1 - _OUTLIERS)))
        is_pinched = is_watched and top >= limits.close * ceiling
        if is_pinched or (top >= limits.close * survived and _stand_for_run(kind, top, collector, limits)):
            if is_exact and (swing := _swing(kind, top, collector, limits)) > (1 - limits.close) * top:
                return LivePeak(least, top + swing, False, kind)
            if is_exact:
                return LivePeak(least, top, True, kind)
            # No later cycle shows that the last one met garbage.
            uncollected = np.fmax(kind.size[-1], _uncollected(kind, collector) if is_pinched else 0)
            return LivePeak(least, float(np.fmax(top, uncollected)), False, kind)
    # Between two of a few collections the data may have grown by as much again as ever survived one.
    survivors = collector.survivors[collector.series.is_warm]
    unseen = np.nan_to_num(peak(survivors)) if len(known(survivors)) < limits.many else 0
    bound = float(np.fmin(ceiling + unseen, np.fmax(peak(collector.pauses.before), ceiling)))
    return LivePeak(least, UNKNOWN if np.isnan(ceiling) else bound, False, LiveSamples())


def _swing(samples: LiveSamples, top: float, collector: Generational, limits: SimpleNamespace) -> float:
    """How far the live data may have been above its highest sample.

    Between two concurrent cycles, as far as it often lies below. A few of them may have missed any spike.
    """
    own, unseen = under_load(samples, collector), collector.most_left - top
    if not collector.series.traits.is_concurrent:
        swing = min(_largest_build_up(collector), unseen)
    elif len(own) < 2 * limits.many:
        swing = unseen
    else:
        swing = min(top - quantile(own.size, _LEANER_CYCLES), unseen)
    # Data that leaps from one sample to the next may as well leap above the highest.
    leap = quantile(np.abs(np.diff(own.size)), _LARGER_LEAPS, at_least=_IN_A_ROW)
    most_used = np.fmax(peak(collector.pauses.before), collector.most_left)
    return float(np.fmax(swing, np.minimum(leap, most_used - top)))


def _largest_build_up(collector: Generational) -> float:
    """The most that a job with calm phases built in one go, so that all of it may have been live together.

    Full GCs come while the old generation fills, and so may all meet such a job just after it dropped its last batch.
    """
    series = collector.series
    rows = np.flatnonzero(~np.isnan(collector.survivors) & series.is_warm)
    edens = collector.allocated[rows]
    gains = edens - (series.pauses.before[rows] - series.pauses.after[rows])
    if not len(rows) or (gains < _CALM * edens).mean() < _LEAST_CALM:
        return 0
    is_building = gains > _BUILDING * edens
    build_ups = np.cumsum(~is_building | (np.diff(rows, prepend=-1) > 1))
    return float(np.bincount(build_ups[is_building], gains[is_building]).max(initial=0))


def do_exact_miss_peak(samples: LiveSamples, collector: Generational, limits: SimpleNamespace) -> bool:
    """Whether cycles kept finding more data live than any Full GC did.

    A heap runs full when new data comes in beside old data that has just died, so Full GCs may all meet the low
    point of a job. The cycles of a collector that sweeps may leave classes and their data, which only a Full GC frees.
    """
    if collector.series.traits.sweeps:
        return False
    exact, bounds = samples.take(samples.is_exact), samples.take(~samples.is_exact)
    found = usual_peak(bounds) if len(exact) < limits.agreeing else surely_marked(bounds)
    return bool(limits.missed * found > peak(exact.size))


def _lie_far_apart(samples: LiveSamples, collector: Generational, limits: SimpleNamespace) -> bool:
    """Whether cycles leave so much more than a few Full GCs that floating garbage may not be all of the difference."""
    exact, bounds = samples.take(samples.is_exact), samples.take(~samples.is_exact)
    is_far = usual_peak(bounds) > limits.far * peak(exact.size)
    return bool(is_far and len(exact) < limits.many and collector.series.traits.has_young_regions)


def usual_peak(bounds: LiveSamples) -> float:
    """The most that several cycles in a row all left, or that the fuller ones marked. A single one may have met a
    flood of garbage.
    """
    in_a_row = min(max(len(bounds) // 10, _IN_A_ROW), len(bounds), _MOST_IN_A_ROW)
    sustained = peak(sliding_window_view(bounds.size, in_a_row).min(axis=1)) if in_a_row else UNKNOWN
    is_fuller = bounds.size - bounds.floating >= surely_marked(bounds)
    return float(np.fmax(sustained, bounds.size[is_fuller].min() if is_fuller.any() else UNKNOWN))


def surely_marked(bounds: LiveSamples) -> float:
    """What the fuller cycles left of the data that was there when they began."""
    return quantile(bounds.size - bounds.floating, _FULLER_CYCLES, at_least=_IN_A_ROW)


def under_load(samples: LiveSamples, collector: Generational) -> LiveSamples:
    """Without those of start-up, and those that something asked for, perhaps between two jobs."""
    return samples.take(~samples.is_asked & (samples.time >= collector.series.warm_from))


def _stand_for_run(
    samples: LiveSamples, top: float, collector: Generational, limits: SimpleNamespace
) -> bool:
    own = under_load(samples, collector)
    do_agree = len(own) >= limits.agreeing and median(own.size) >= limits.close * top
    # With no young collections in between, a cycle that left far more may have met a peak that the others missed.
    do_agree = do_agree and not (
        collector.series.traits.is_concurrent and collector.most_left > limits.far * top
    )
    # A later cycle that left no more shows that they still hold.
    every = under_load(collector.live_samples, collector)
    confirming = every.take(limits.close * every.size <= top) if own.is_exact.all() else own
    return (len(own) >= limits.many or do_agree) and not is_stale(confirming, collector)


def is_stale(samples: LiveSamples, collector: Generational) -> bool:
    """Whether the old generation has since grown for longer, or further, than ever between two samples."""
    times, series = collector.series.time, collector.series
    if not len(samples) or not len(times):
        return False
    earlier = peak(_floors(collector)[times <= samples.time[-1]])
    longest_wait = np.diff(
        samples.time, prepend=series.warm_from if len(samples) == 1 else samples.time[0]
    ).max()
    is_overdue = times[-1] - samples.time[-1] > 2 * longest_wait
    return bool(_uncollected(samples, collector) > 1.1 * (peak(samples.size) if is_overdue else earlier))


def _uncollected(samples: LiveSamples, collector: Generational) -> float:
    """The most that young collections left since the last sample."""
    return peak(_floors(collector)[collector.series.time > samples.time[-1]])


def _floors(collector: Generational) -> Array:
    series = collector.series
    return np.where(series.is_evacuation, series.tenured_after, np.float32(np.nan))
