"""A run's forecasts and sizes, as the report states them."""

import math
from collections.abc import Sequence

from advisor.derive.series import RMI_INTERVAL
from advisor.derive.statistics import first_known
from advisor.facts.catalogue import Facts
from advisor.flags import Options, limit_for, read_options, resolve
from advisor.flags.knowledge import UNLOCKS
from advisor.flags.option import Option, make_option, values_of
from advisor.flags.values import size_text
from advisor.model.errors import InputError
from advisor.model.forecast import Estimate, Forecast, HeapCost, Sizing
from advisor.model.report import FlagChange, Verdict
from advisor.model.units import MIB, Unit, show
from advisor.model.words import listed
from advisor.sizing.layout import Layout
from advisor.sizing.model import Model
from advisor.sizing.options import Edit
from advisor.sizing.outlook import Outlook, Prediction, Range

MOST_WHAT_IFS = 50
_LEAST_SPARE = 0.2  # of the heap; less is within the model's error
_MOST_LOSS = 0.25  # that a smaller heap may add to the time that a sick run loses
_NEARLY_ALL = 0.85  # a log's capacity leaves out a survivor space
_MOSTLY_BUSY = 0.7  # of the running time
_SHORTEST_LOG = 30.0  # seconds
_STILL_PAYING = "A still larger heap may pay."
_RISING = "The live data was still rising when the log ended, so it may need more than this log shows."
_LEAKS = "The live data keeps growing, so no heap is enough for long."
_MAY_NOT_FIT = (
    "The log does not show that the live data would fit, and the figures assume that it does. A longer log under"
    " load, in which the old generation is collected several times, would tell."
)
_RAN_OUT = "The run ran out of room, so the log does not show how much the program needs."


def read_what_ifs(texts: Sequence[str]) -> tuple[tuple[Option, ...], ...]:
    if len(texts) > MOST_WHAT_IFS:
        raise InputError(f"--what-if may be given {MOST_WHAT_IFS} times at most")
    what_ifs = []
    for number, text in enumerate(texts, 1):
        options = read_options(text)
        which = f"--what-if number {number}" if texts[1:] else "--what-if"
        if unread := [note for note in options.notes if note.kind == "unreadable"]:
            raise InputError(f"{which}: {unread[0].option}: {unread[0].reason}")
        if not (own := tuple(option for option in options.items if option.topic != "logging")):
            raise InputError(f'{which} holds no heap or collector option; write it like --what-if "-Xmx8g"')
        what_ifs.append(own)
    return tuple(what_ifs)


def forecasts_of(
    facts: Facts, what_ifs: Sequence[Sequence[Option]], changes: Sequence[FlagChange], *, leaks: bool
) -> list[Forecast]:
    forecasts = [_what_if(facts, options) for options in what_ifs]
    if changes:
        added = [change.new for change in changes if change.new]
        removed = [change.old for change in changes if change.old and not change.new]
        advice = Forecast(source="advice", flags=added, removed_flags=removed)
        prediction = Prediction(reason=_LEAKS) if leaks else facts.sizing.predict(Edit.of_changes(changes))
        forecasts.append(_filled(advice, facts, prediction))
    for forecast in forecasts:
        if leaks and forecast.fits:
            forecast.fits, forecast.reason = (
                None,
                f"{_LEAKS} The figures are for the work up to the end of the log.",
            )
    return forecasts


def _what_if(facts: Facts, options: Sequence[Option]) -> Forecast:
    forecast = Forecast(source="what-if", flags=[option.text for option in options])
    settings = facts.settings
    unlocks = [make_option(name, True) for name in UNLOCKS.values()]
    alone = resolve(Options((*unlocks, *options)), None, {}, settings.jdk, None, started=False)
    if refused := [problem for problem in alone.problems if problem.kind == "rejected"]:
        forecast.reason = f"The JVM would not start. {refused[0].option}: {refused[0].reason}"
        return forecast
    values = values_of(options) | {option.name: "" for option in options if option.value is None}
    _filled(forecast, facts, facts.sizing.predict(Edit(values)))
    is_initial_larger = (settings.given("InitialHeapSize") or 0) > (forecast.heap_bytes or math.inf)
    if is_initial_larger and "InitialHeapSize" not in values:
        note = "-Xms must come down with it, or the JVM will not start."
        forecast.reason = " ".join(filter(None, (note, forecast.reason)))
    return forecast


def _filled(forecast: Forecast, facts: Facts, prediction: Prediction) -> Forecast:
    outlook, solver = prediction.then, facts.sizing.solver
    if outlook is None or solver is None:
        forecast.reason = prediction.reason
        return forecast
    forecast.heap_bytes = round(outlook.heap)
    reasons = []
    if prediction.unmodelled:
        unknown = listed(prediction.unmodelled)
        if forecast.source != "advice" or not _saves_time(prediction):
            forecast.reason = f"The model does not know what {unknown} would do."
            return forecast
        reasons.append(f"The figures leave out what {unknown} would add.")
    forecast.fits = outlook.fits
    if outlook.fits is False:
        forecast.reason = "The live data would not fit."
        return forecast
    if outlook.fits is None:
        is_starved = solver.model.room.is_starved
        reasons.append(f"{_RAN_OUT} The figures are for its work up to then." if is_starved else _MAY_NOT_FIT)
    elif doubt := _doubt_beyond_the_heap(forecast, facts, solver.model):
        forecast.fits = None
        reasons.append(doubt)
    if solver.model.states_pauses:
        _add_pauses(forecast, outlook, solver.model)
    else:
        reasons.append("The log states no pauses.")
    timed = _timed_full_gcs(forecast, facts)
    forecast.full_gc_count = _estimate(Range(*(max(each, timed) for each in outlook.full_count)), digits=0)
    forecast.stall_total_ms = _estimate(outlook.stall_time, 1000)
    forecast.reason = " ".join(reasons) or None
    return forecast


def _timed_full_gcs(forecast: Forecast, facts: Facts) -> float:
    """RMI asks for one whenever an hour has passed without."""
    is_spared = any("ExplicitGC" in flag for flag in forecast.flags)
    return facts.log.elapsed // RMI_INTERVAL if facts.full.hourly_share > 0.5 and not is_spared else 0


def _saves_time(prediction: Prediction) -> bool:
    """Whether the changes that the model knows are a cure by themselves."""
    then, now = prediction.then, prediction.now
    return bool(then and now and then.lost_time.high < now.lost_time.value)


def _doubt_beyond_the_heap(forecast: Forecast, facts: Facts, model: Model) -> str | None:
    memory, heap = facts.machine.memory, forecast.heap_bytes or 0
    if memory and heap > max(memory, model.logged.heap):
        return (
            f"The heap is larger than the {show(memory, Unit.SIZE)} of memory, so the process may be killed."
        )
    if heap < model.logged.heap and facts.live.ends_rising:
        return _RISING
    if "-XX:+DisableExplicitGC" in forecast.flags and not facts.settings.chosen("DisableExplicitGC"):
        return "Without System.gc(), direct buffers may run out."
    return None


def _add_pauses(forecast: Forecast, outlook: Outlook, model: Model) -> None:
    forecast.pause_count = _estimate(outlook.pause_count, digits=0)
    forecast.pause_total_ms = _estimate(outlook.pause_time, 1000)
    forecast.pause_p99_ms = _estimate(outlook.pause_p99, 1000)
    forecast.stopped_share = _share(outlook.pause_time, model, beside=outlook.stall_time.value)


def _estimate(figure: Range, factor: float = 1, digits: int = 3) -> Estimate:
    value, low, high = (round(float(each) * factor, digits or None) for each in figure)
    return Estimate(value=value, low=low, high=high)


def _share(seconds: Range, model: Model, beside: float = 0) -> Estimate | None:
    """The run grows shorter by the time that it no longer loses."""
    return _share_beside(seconds, beside + model.running_time) if model.is_timed else None


def _share_beside(seconds: Range, rest: float) -> Estimate:
    return _estimate(Range(*(each / (each + rest) for each in seconds)), digits=6)


def sizing_of(facts: Facts, changes: Sequence[FlagChange], verdict: Verdict, *, leaks: bool) -> Sizing:
    busy_rate = None if math.isnan(facts.allocation.busy_rate) else round(facts.allocation.busy_rate)
    if leaks or not (solver := facts.sizing.solver):
        return Sizing(reason=_LEAKS if leaks else facts.sizing.why_declined, busy_bytes_per_s=busy_rate)
    model, heap = solver.model, solver.model.logged.heap
    advised = facts.sizing.predict(Edit.of_changes(changes)).then if changes else None
    advised = advised if advised and advised.heap != heap else None
    # A report names one heap, which agrees with its advice and its verdict.
    if advised:
        enough = advised.heap
    elif facts.live.ends_rising:
        enough = heap if verdict == "healthy" else max(solver.enough_heap, heap)
    elif verdict in ("warning", "critical") and solver.heap_gain < -_MOST_LOSS:
        enough = max(solver.enough_heap, heap)
    elif verdict == "healthy" and not (facts.budgets.max_pause or facts.budgets.min_throughput):
        enough = min(solver.enough_heap, heap)
    else:
        enough = solver.enough_heap
    least = min(solver.least_heap, enough) if verdict == "healthy" else solver.least_heap
    is_rising = bool(facts.live.ends_rising) and enough <= heap
    # A heap that ended nearly full has capped the live data that the log shows.
    is_least_known = least <= enough and not is_rising and model.room.is_proven
    losses = {
        size: advised.lost_time if advised and size == enough else model.lost_time(solver.layout_for(size))
        for size in solver.curve_heaps({heap, enough, least if is_least_known else heap})
        if size <= max(heap, enough) or limit_for(facts.settings, size) <= (facts.machine.memory or math.inf)
    }
    is_still_paying = verdict != "healthy" and (solver.is_still_paying or enough < 0.9 * solver.enough_heap)
    crowded = facts.sizing.crowded_heap if advised else 0
    unproven = (size for size in losses if heap < size < (least if is_least_known else enough))
    tight = [size for size in unproven if size < crowded or solver.may_fail(size)]
    doubts = ((model.room.is_starved, _RAN_OUT), (is_rising, _RISING), (is_still_paying, _STILL_PAYING))
    return Sizing(
        least_heap_bytes=round(least) if is_least_known else None,
        enough_heap_bytes=round(enough),
        memory_limit_bytes=limit_for(facts.settings, enough),
        reason=next((reason for holds, reason in doubts if holds), None),
        heap_bytes=round(heap),
        committed_bytes=None if math.isnan(facts.heap.committed) else round(facts.heap.committed),
        spare_bytes=round(_spare(facts, enough)) if verdict == "healthy" and not is_rising else 0,
        busy_bytes_per_s=busy_rate,
        enough_flags=[] if advised else _size_flags(solver.layout_for(enough), model.logged, facts),
        busy_lost_share=_busy_share(losses[enough], model, facts),
        is_least_for_time=is_least_known and solver.is_calm_below(least),
        curve=[
            HeapCost(
                heap_bytes=round(size),
                lost_ms=_estimate(lost, 1000),
                lost_share=_share(lost, model),
                is_tight=heap < size <= max(tight, default=0),
            )
            for size, lost in losses.items()
        ],
    )


def _size_flags(layout: Layout, logged: Layout, facts: Facts) -> list[str]:
    """-Xmx, and the other sizes that the forecast changed, or keeps though the flags may not."""
    is_kept = layout.heap != logged.heap and not facts.settings.chosen("MaxNewSize")
    sizes = {
        "-Xms": layout.initial != logged.initial and layout.initial,
        "-Xmx": layout.heap,
        "-Xmn": (layout.young != logged.young or is_kept) and layout.young,
    }
    flags = [f"{name}{size_text(round(size / MIB) * MIB)}" for name, size in sizes.items() if size]
    is_redivided = layout.survivor_ratio != logged.survivor_ratio
    return flags + [f"-XX:SurvivorRatio={layout.survivor_ratio:g}"] * is_redivided


def _busy_share(lost: Range, model: Model, facts: Facts) -> Estimate | None:
    running = facts.series.busy - model.present.lost_time
    if not (model.is_timed and 0 < running < _MOSTLY_BUSY * model.running_time):
        return None
    return _share_beside(lost, running)


def _spare(facts: Facts, enough: float) -> float:
    """Only what the JVM took can be given back."""
    taken = first_known(facts.heap.committed, facts.heap.max)
    taken = facts.heap.max if taken > _NEARLY_ALL * facts.heap.max else taken
    is_shown = facts.heap.max_is_stated and facts.series.busy >= _SHORTEST_LOG
    return float(taken - enough) if is_shown and enough <= (1 - _LEAST_SPARE) * taken else 0
