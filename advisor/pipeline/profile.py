"""Reduce a run to the few figures that comparisons use.

Saved baselines hold these, so a figure that changes its meaning must change its name.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from advisor.derive.series import DIAGNOSTIC_CAUSES, Series
from advisor.derive.statistics import known, midpoint
from advisor.facts.catalogue import Facts
from advisor.model.comparison import Figure, Profile, Tally
from advisor.model.events import FAILURES, Kind, Mark
from advisor.model.table import Array, count_of

_SLICES = 8
_MOST_METHODS = 50


def build_profile(facts: Facts, work: float | None) -> Profile | None:
    """None for a log without a collection."""
    series, flow, live = facts.series, facts.derived.allocations, facts.derived.live_samples
    if not len(series.pauses) and not len(flow.time):
        return None
    warm_from = series.time[series.is_warm.argmax()] if series.is_warm.any() else -np.inf
    is_settled = live.time >= warm_from
    figures = {
        **_pause_figures(series),
        "live_set": _level(live.size[is_settled & live.is_exact], midpoint),
        "old_after_cycle": _level(live.size[is_settled], midpoint),
        **_floor_figures(series),
    }
    if series.is_timed:
        figures |= _rates_between_pauses(series, warm_from)
        figures["allocation"] = _rate(flow.time, flow.size, warm_from)
    # Allocation keeps step with work where time does not: start-up is slow, and so is a busy machine.
    pace = figures.get("allocation")
    methods, samples = _methods(series, warm_from)
    return Profile(
        work=work,
        elapsed_s=_rounded(series.elapsed) if series.elapsed else None,
        working_s=_rounded(np.nansum(flow.size, dtype=float) / pace.value) if pace and pace.value else None,
        from_start=series.run.from_start and not series.run.gaps,
        to_exit=series.run.to_exit,
        figures={name: figure for name, figure in figures.items() if figure},
        tallies=_counts(series),
        methods=methods,
        method_samples=samples,
    )


def _methods(series: Series, warm_from: float) -> tuple[dict[str, float], int]:
    """Their shares of the allocation after warm-up, and the number of samples behind those."""
    code, start, end = series.run.code, max(warm_from, series.run.start), series.run.end
    if not code.allocations:
        return {}, 0
    from advisor.derive.blame import Culprits

    found = Culprits(code).allocators(start, end)
    total = sum(each.weight for each in found)
    shares = {
        place.frame: _rounded(weight / total) for place, weight, _ in found[:_MOST_METHODS] if place.frame
    }
    is_warm = (code.allocations.time >= start) & (code.allocations.time <= end)
    return shares, int(code.allocations.counts.sum(where=is_warm)) if shares else 0


def _floor_figures(series: Series) -> dict[str, Figure | None]:
    """Once old garbage has been collected, the floor depends on when. Only its lowest point then holds."""
    empties_eden = series.is_kind(Kind.YOUNG, Kind.MIXED, Kind.INITIAL_MARK, Kind.FULL)
    sizes = series.pauses.after[series.is_warm & empties_eden]
    low = _statistic(sizes, np.min)
    is_undisturbed = not (series.is_warm & series.is_kind(Kind.REMARK, Kind.MIXED, Kind.FULL)).any()
    return {"heap_low": low, "heap_floor": _level(sizes, np.min) if is_undisturbed else None}


def _pause_figures(series: Series) -> dict[str, Figure | None]:
    warm = series.pauses.take(slice(len(series.pauses) - count_of(series.is_warm), None))
    seconds = warm.duration.astype(np.float32)
    return {
        "pause_p50": _statistic(seconds, midpoint),
        "pause_p90": _statistic(seconds, lambda part: _at_or_below(part, 0.9)),
        "pause_p99": _statistic(seconds, lambda part: _at_or_below(part, 0.99)),
        "pause_cpu": _statistic(warm.user + warm.sys, np.mean),
    }


def _rates_between_pauses(series: Series, warm_from: float) -> dict[str, Figure | None]:
    pauses = series.pauses
    stopped = pauses.duration.astype(np.float32)
    amounts = {"stopped": stopped, "cpu": pauses.user + pauses.sys}
    if not np.isnan(series.promoted).all():
        amounts["promotion"] = np.nan_to_num(series.promoted)
    ends = series.time + stopped
    for each in amounts.values():
        each[pauses.marked(Mark.AFTER_GAP)] = np.nan
    return {name: _rate(ends, each, warm_from) for name, each in amounts.items()}


def _rate(times: Array, amounts: Array, warm_from: float) -> Figure | None:
    """Each amount arose since the time before it, and is NaN where that stretch has a gap."""
    first = np.count_nonzero(times < warm_from)
    starts, ends, amounts = times[first:-1], times[first + 1 :], amounts[first + 1 :]
    sums, lengths, samples = [], [], 0
    for part in _slices(len(ends)):  # a slice at a time, so that a long log is never copied whole
        spans = ends[part] - starts[part]
        is_known = np.isfinite(amounts[part]) & (spans >= 0)
        if length := spans[is_known].sum():
            sums.append(amounts[part][is_known].sum(dtype=float))
            lengths.append(length)
            samples += int(is_known.sum())
    if not samples:
        return None
    slices = [_rounded(amount / length) for amount, length in zip(sums, lengths, strict=True)]
    return Figure(value=_rounded(sum(sums) / sum(lengths)), slices=slices, samples=samples)


def _statistic(values: Array, reduce: Callable[[Array], float]) -> Figure | None:
    values = known(values)
    if not len(values):
        return None
    slices = [_rounded(reduce(values[part])) for part in _slices(len(values))]
    return Figure(value=_rounded(reduce(values)), slices=slices, samples=len(values))


def _level(sizes: Array, reduce: Callable[[Array], float]) -> Figure | None:
    """The middle slice stands for a size, so that neither a cache still filling nor one spike does."""
    figure = _statistic(sizes, reduce)
    if figure:
        figure.value = _rounded(midpoint(np.array(figure.slices)))
    return figure


def _at_or_below(values: Array, share: float) -> float:
    """The quantile or, where it falls between two values, the lower one."""
    rank = int((len(values) - 1) * share)
    return float(np.partition(values, rank)[rank])


def _slices(length: int) -> list[slice]:
    count = max(min(_SLICES, length), 1)
    return [slice(*ends) for ends in pairwise(length * index // count for index in range(count + 1))]


def _counts(series: Series) -> dict[str, Tally]:
    is_for_a_tool = series.has_cause(DIAGNOSTIC_CAUSES)
    times = {
        "full_gc": series.time[series.is_forced_full],
        "requested_full_gc": series.time[series.is_full & series.is_outside & ~is_for_a_tool],
        "failure": series.time[series.pauses.marked(FAILURES)],
        "degenerated": series.time[series.pauses.marked(Mark.DEGENERATED) & ~series.is_outside],
        "stall": series.time_of(series.stalls),
    }
    return {name: Tally(count=len(each), first=_progress(series, each)) for name, each in times.items()}


def _progress(series: Series, times: Array) -> float | None:
    if not len(times) or not series.elapsed:
        return None
    share = (times[0] - series.run.start) / (series.run.end - series.run.start)
    return _rounded(np.clip(share, 0, 1)) if np.isfinite(share) else None


def _rounded(value: float | np.floating) -> float:
    return float(f"{value:.6g}")
