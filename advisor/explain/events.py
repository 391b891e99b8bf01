"""Whole events: what each was, why it ran, its figures, and whether it is normal."""

import math
from typing import NamedTuple

from advisor.derive.cycle import CYCLE_KINDS, Cycle
from advisor.derive.statistics import midpoint, peak, total
from advisor.explain.figures import Figures, derived, of_pause
from advisor.explain.glossary import LEVELS, GlossaryEntry, Level, entries, fill, look_up, say
from advisor.explain.pauses import kind_of
from advisor.facts.catalogue import Facts
from advisor.model.events import Kind
from advisor.model.table import Array
from advisor.model.units import MIB

_ROUNDING = MIB  # unified logs cut the heap's total to whole megabytes


class Account(NamedTuple):
    """Of one event, in words."""

    title: str
    time: float | None  # its start, on the run's clock
    about: str
    why: str
    measures: list[tuple[str, str, str]]  # a label, a value and its meaning
    verdict: Level
    judgements: list[str]


def pause_account(facts: Facts, row: int) -> Account:
    series, pauses, figures = facts.series, facts.series.pauses, of_pause(facts, row)
    number = figures.number
    is_alike = pauses.kind == pauses.kind[row]
    if pauses.kind[row] == Kind.OTHER:  # its cause is only its name
        is_alike &= pauses.cause == pauses.cause[row]
        del figures["cause"]
    if row and not series.traits.is_concurrent and pauses.kind[row] in (Kind.YOUNG, Kind.MIXED):
        figures["allocated"] = float(facts.derived.allocated[row])
    if "is_full" in figures and number("young_after") + number("old_after") > number("after") + _ROUNDING:
        del figures["young_after"]  # it is from the failed young collection that the Full GC began as
    wait = float(series.waits[row].clip(0)) if row else math.nan
    figures.update(promoted=float(series.promoted[row]), wait=wait)
    figures.update(
        _among(facts, number("duration"), pauses.duration[is_alike]),
        is_pause=True,
        is_forced=bool(series.is_forced_full[row]),
        is_requested=bool(series.is_outside[row]),
        ran_out="degenerated" in figures and not series.is_outside[row],
        relies_on_full_gc=series.traits.relies_on_full_gc,
        avoids_full_gc=not series.traits.relies_on_full_gc,
        holds_humongous=number("humongous_before") + number("humongous_after") > 0,
        frees_nothing=bool(figures["is_unchanged"]) and pauses.kind[row] not in CYCLE_KINDS,
        crowds_out=bool(series.is_full[row - 1]) and number("duration") > number("wait"),
        promoted_share=figures.ratio("promoted", "young_before"),
        allocation_rate=figures.ratio("allocated", "wait"),
        goal=facts.pauses.goal,
    )
    return _account(facts, kind_of(series.run, row), figures)


def cycle_account(facts: Facts, cycle: Cycle) -> Account | None:
    if not cycle.events or not (kind := look_up("kinds", f"{cycle.run.collector} cycle")):
        return None
    run, steps, stalls = cycle.run, cycle.steps, cycle.stalls
    # A major cycle can collect the young generation twice; what is live is its last count.
    live = dict(zip(cycle.live.name.tolist(), cycle.live.size.tolist(), strict=True))
    figures = Figures(
        is_cycle=True,
        time=cycle.start,
        cycle_time=cycle.duration,
        cause=cycle.cause,
        before=peak(cycle.summary.before),
        after=peak(cycle.summary.after),
        live=sum(live.values()) if live else math.nan,
        reclaimed=total(cycle.reclaimed.size),
        pause_count=float(len(cycle.pauses)),
        stopped=total(cycle.pauses.duration),
        is_overtaken=cycle.is_overtaken,
        degenerates=cycle.is_degenerated,
        stall_count=float(len(stalls)),
        longest_stall=peak(stalls.duration),
    )
    if steps:
        name, duration = run.label(steps.name[steps.duration.argmax()]), float(steps.duration.max())
        figures.update(_among(facts, duration, run.concurrent.named(name).duration))
        figures.update(longest_step=name.lower().replace("-", " "), step_time=duration)
    return _account(facts, kind, derived(facts, figures))


def wait_account(facts: Facts, order: int) -> Account | None:
    """The safepoint or stall that a line states."""
    run = facts.series.run
    for name, table in (("safepoints", run.safepoints), ("stalls", run.stalls)):
        if (wait := table.take(table.order == order)) and (kind := look_up("kinds", name)):
            duration = float(wait.duration[0])
            figures = _among(facts, duration, table.duration[table.name == wait.name[0]])
            figures.update(
                is_safepoint=table is run.safepoints,
                is_stall=table is run.stalls,
                waits_for_memory=table is run.stalls and bool(wait.named("Allocation")),
                time=float(wait.time[0]) - duration,
                duration=duration,
                reach=float(wait.reach[0]),
            )
            return _account(facts, kind, derived(facts, figures))
    return None


def _among(facts: Facts, duration: float, alike: Array) -> Figures:
    """How one duration compares with all of its kind in the run, itself included."""
    limits = facts.limits("explain.outlier")
    if len(alike) < limits.min_alike:
        return Figures(is_alone=len(alike) == 1, few=float(len(alike)))
    median, longer = midpoint(alike), float((alike > duration).sum())
    is_outlier = median and duration >= max(limits.factor * median, limits.min_duration)
    return Figures(
        alike=float(len(alike)),
        median=median,
        longer=longer,
        is_longest=not longer and duration > median,
        times_median=duration / median if is_outlier else math.nan,
    )


def _against_thresholds(facts: Facts, figures: Figures) -> Figures:
    number, limits = figures.number, facts.limits("explain.unusual")
    long, little = facts.limits("pauses.long").min_pause, facts.limits("full.futile_in_a_row").max_freed
    room = max(number("capacity"), number("before"))  # a collection may shrink the heap
    freed = number("before") - number("after")
    return Figures(
        long=long,
        little=little,
        crowded=limits.max_fill,
        is_long=number("duration") >= long,
        misses_goal=number("duration") > number("goal"),
        frees_little=freed < little * room,
        frees_much=freed >= little * room,
        is_crowded=number("fullness") > limits.max_fill,
        promotes_much=number("promoted_share") > limits.max_promoted,
        is_slow_to_stop=number("reach") >= limits.slow_stop,
    )


def _account(facts: Facts, kind: GlossaryEntry, figures: Figures) -> Account:
    figures.update(_against_thresholds(facts, figures))
    if cause := look_up("causes", str(figures.get("cause"))):
        figures.update(because=fill(cause.says, figures), more=fill(cause.about, figures))
    judged = {text: entry.level for _, entry in entries("judgements") if (text := fill(entry.says, figures))}
    time = figures.number("time")
    return Account(
        title=fill(kind.says, figures),
        time=None if math.isnan(time) else time,
        about=fill(kind.about, figures),
        why=say("lines", "why", figures),
        measures=[
            (label, value, fill(entry.about, figures))
            for label, entry in entries("figures")
            if (value := fill(entry.says, figures))
        ],
        verdict=max(judged.values(), key=LEVELS.index, default="normal"),
        judgements=list(judged),
    )
