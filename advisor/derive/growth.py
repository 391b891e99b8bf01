"""The samples on which the growth of the live data is measured."""

from types import SimpleNamespace

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.statistics import peak, ratio
from advisor.derive.tables import LiveSamples, in_time_order
from advisor.derive.trend import FEWEST_SAMPLES, trend_of

_LONG_STRETCH = 0.1  # of the time up to the last sample
_SAME = 1.01  # as a factor on the live data
_MOST_FLOORS = 100  # in one stretch


def history(collector: Generational, room: float, limits: SimpleNamespace) -> LiveSamples:
    """Exact samples lie below upper bounds, so the two are mixed only if neither kind has enough. A rise that
    began late counts if it filled the heap, or lasted and went well beyond any earlier peak.
    """
    samples = collector.live_samples
    kinds = [
        kind if _has_settled(kind, room, limits) else _with_floors(kind, collector, limits)
        for kind in (samples.take(samples.is_exact), samples.take(~samples.is_exact))
    ]
    whole = max(
        (kind for kind in kinds if len(kind) >= FEWEST_SAMPLES),
        key=lambda kind: float(np.ptp(collector.running_time(kind.time))),
        default=samples,
    )
    if not len(whole) or not (latest := samples.size[-1]) >= limits.crowded * room:
        return whole
    running = collector.running_time(whole.time)
    for halvings in range(6):
        span = np.ptp(running) / 2**halvings
        is_late = running[-1] - running <= span
        earlier_peak = whole.size.max(initial=0, where=~is_late)
        is_new = span >= limits.lasting and latest >= earlier_peak + limits.new_high * room
        counts = is_new or not halvings or (halvings <= 2 and latest >= limits.full * room)
        if counts and trend_of(running[is_late], whole.size[is_late]).steadiness >= limits.steady:
            return whole.take(is_late)
    return whole


def _has_settled(samples: LiveSamples, room: float, limits: SimpleNamespace) -> bool:
    """Whether enough samples found no more than the first did, and not for lack of room."""
    size = samples.size
    if len(size) < FEWEST_SAMPLES:
        return False
    return bool(size[len(size) // 2 :].max() <= _SAME * size[0] and size[0] < limits.full * room)


def _with_floors(samples: LiveSamples, collector: Generational, limits: SimpleNamespace) -> LiveSamples:
    """Where a sample shows that what young collections left before it was live, they fill the gap."""
    series, every = collector.series, collector.live_samples.time
    if not len(samples) or not len(series.pauses):
        return samples
    previous = np.append(series.time[0] - 1e-6, every)[np.searchsorted(every, samples.time)]
    is_long = samples.time - previous > _LONG_STRETCH * (samples.time[-1] - series.time[0])
    levels = np.append(np.float32(np.nan), collector.live_samples.size)[np.searchsorted(every, samples.time)]
    parts = [samples]
    for start, level, end, size in zip(
        previous[is_long], levels[is_long], samples.time[is_long], samples.size[is_long], strict=True
    ):
        young = np.flatnonzero(series.is_plain_young & (series.time > start) & (series.time < end))
        most = peak(series.tenured_after[young])
        if ratio(size, most) > limits.mostly_live:
            # The dead part gathered since the sample before, so it is taken off the rise alone.
            base = level if level < size else 0
            kept = ratio(size - base, max(most, size) - base)
            floors = np.float32(base) + (series.tenured_after - np.float32(base)) * np.float32(kept)
            parts.append(collector.samples_at(young[:: max(len(young) // _MOST_FLOORS, 1)], floors))
    return in_time_order(*parts)
