"""How much data was live at its peak, and how well the log shows it.

Only a collection of the old generation shows what is live, and only for that moment.
"""

from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import UNKNOWN, median, peak, quantile
from advisor.derive.tables import LiveSamples
from advisor.model.table import Array

_OUTLIERS = 0.05  # of the upper bounds: cycles that met a flood of garbage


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
    for kind, is_exact in ((exact, True), (samples, False)):
        top = float(np.fmax(peak(exact.size), quantile(kind.size, 1 - _OUTLIERS)))
        is_pinched = top >= limits.close * ceiling
        if is_pinched or (top >= limits.close * survived and _stand_for_run(kind, top, collector, limits)):
            bound = (
                top if is_exact else float(np.fmax(top, _uncollected(kind, collector) if is_pinched else 0))
            )
            return LivePeak(least, bound, is_exact, kind)
    # Between two collections the data may have grown by as much again as ever survived one.
    unseen = np.nan_to_num(peak(collector.survivors[collector.series.is_warm]))
    bound = float(np.fmin(ceiling + unseen, np.fmax(peak(collector.pauses.before), ceiling)))
    return LivePeak(least, UNKNOWN if np.isnan(ceiling) else bound, False, LiveSamples())


def under_load(samples: LiveSamples, collector: Generational) -> LiveSamples:
    """Without those of start-up, and those that something asked for, perhaps between two jobs."""
    return samples.take(~samples.is_asked & (samples.time >= collector.series.warm_from))


def _stand_for_run(
    samples: LiveSamples, top: float, collector: Generational, limits: SimpleNamespace
) -> bool:
    own = under_load(samples, collector)
    do_agree = len(own) >= limits.agreeing and median(own.size) >= limits.close * top
    return (len(own) >= limits.many or do_agree) and not is_stale(own, collector)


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
