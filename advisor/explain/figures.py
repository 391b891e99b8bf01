"""The figures that sentences draw on: stated ones, and those that follow from them."""

import math

from advisor.facts.catalogue import Facts
from advisor.model.events import Kind, Mark
from advisor.model.units import Value


class Figures(dict[str, Value]):
    """A name that is missing reads as unknown, so a test checks the spelling of all that are used."""

    def known(self, name: str) -> Value | None:
        value = self.get(name)
        is_known = math.isfinite(value) if isinstance(value, float) else bool(value)
        return value if is_known else None

    def number(self, name: str) -> float:
        """NaN for what is not stated, which carries through arithmetic and fails every comparison."""
        value = self.get(name)
        return value if isinstance(value, float) else math.nan

    def ratio(self, part: str, whole: str) -> float:
        return self.number(part) / self.number(whole) if self.number(whole) else math.nan


def derived(facts: Facts, stated: Figures) -> Figures:
    figures = Figures(stated, **{f"is_{facts.series.run.collector}": True})
    number, ratio = figures.number, figures.ratio
    change = number("after") - number("before")
    figures["busy"] = number("user") + number("sys")
    is_timed = number("real") >= facts.limits("cpu.starved_pauses").min_pause
    min_sys, min_busy = facts.limits("cpu.kernel_pauses").min_sys, facts.limits("explain.unusual").min_busy
    figures.update(
        freed=-change if change < 0 else math.nan,
        grown=change if change > 0 else math.nan,
        is_unchanged=change == 0,
        fullness=ratio("after", "capacity"),
        old_fullness_before=ratio("old_before", "old_capacity"),
        stated_share=number("percent") / 100,
        wasted_share=number("waste") / 100,
        occupancy=ratio("used", "capacity"),
        live_share=ratio("live", "used"),
        reach_share=ratio("reach", "duration"),
        interval_share=ratio("duration", "interval"),
        largest_share=ratio("size", "free"),
        is_lowered=number("threshold") < number("limit"),
        parallelism=ratio("busy", "real") if is_timed else math.nan,
        is_waiting=is_timed and ratio("busy", "real") < min_busy,
        is_kernel_bound=is_timed and number("sys") >= max(number("user"), min_sys),
    )
    if number("duration") <= number("pause_time"):  # a nested or damaged record can outlast its pause
        figures["pause_share"] = round(ratio("duration", "pause_time"), 3)
    return figures


def of_pause(facts: Facts, row: int) -> Figures:
    """Its columns, with `is_full`, `promotion_failed` and so on for its kind and marks."""
    pauses = facts.series.pauses
    figures = Figures({name: float(column[row]) for name, column in pauses.columns.items()})
    figures[f"is_{Kind(int(pauses.kind[row])).name.lower()}"] = True
    figures["keeps_young"] = math.isnan(figures.number("young_after"))
    figures["cause"] = facts.series.run.label(pauses.cause[row])
    figures.update(dict.fromkeys(mark_names(int(pauses.marks[row])), True))
    return derived(facts, figures)


def mark_names(marks: int) -> list[str]:
    return [name.lower() for name, mark in Mark.__members__.items() if marks & mark]
