"""What a fact is: a named figure with a unit, measured on first use, with the events that prove it."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import numpy as np

from advisor.model.events import Run
from advisor.model.intervals import busiest
from advisor.model.table import Array, Table, tally
from advisor.model.units import Unit

if TYPE_CHECKING:
    from advisor.facts.measurements import Facts

UNKNOWN = math.nan
CITED = 3  # events cited for one fact

T = TypeVar("T")


class Proof(NamedTuple):
    lines: list[list[int]]  # of the worst few events, worst first
    starts: Array  # of all its events that are not pauses, in seconds
    ends: Array
    pauses: Array | None = None  # a mask of those that are


class Proven(NamedTuple):
    value: float
    proof: Callable[[], Proof]  # called only if a finding cites it


class Fact(Generic[T]):
    """On a group it reads as the value. A number that the log does not give is NaN, anything else None."""

    def __init__(self, measure: Callable[[Any], Any], unit: Unit, label: str, needs: str | None) -> None:
        self.measure, self.unit, self.label, self.needs = measure, unit, label, needs
        self.name = measure.__name__
        self.note = " ".join((measure.__doc__ or "").split())

    def __get__(self, group: "Group", owner: type) -> T:
        value = self.measure(group)
        if isinstance(value, Proven):
            value, group.proofs[self.name] = value
        if self.unit not in (Unit.BOOLEAN, Unit.TEXT):
            value = np.float64(value if math.isfinite(value) else UNKNOWN)  # which may be divided by zero
        group.__dict__[self.name] = value
        return value  # type: ignore[no-any-return]


def fact(unit: Unit, label: str, needs: str | None = None) -> Callable[[Callable[[Any], Any]], Fact[float]]:
    """`label` names it in reports; `needs` is the logging that it takes; the docstring is for the manual."""
    return lambda measure: Fact(measure, unit, label, needs)


def condition(label: str, needs: str | None = None) -> Callable[[Callable[[Any], Any]], Fact[bool | None]]:
    return lambda measure: Fact(measure, Unit.BOOLEAN, label, needs)


def text(label: str) -> Callable[[Callable[[Any], Any]], Fact[str | None]]:
    return lambda measure: Fact(measure, Unit.TEXT, label, None)


class Group:
    """Facts that share a prefix."""

    def __init__(self, facts: "Facts") -> None:
        self.facts = facts
        self.series = facts.series
        self.run: Run = facts.series.run
        self.pauses = facts.series.pauses
        self.proofs: dict[str, Callable[[], Proof]] = {}

    def on_pauses(self, value: float, chosen: Array, by: Array | None = None, line: str = "") -> Proven:
        """Proven by some pauses (a mask or rows): the longest, or the highest `by`, with their `line` column."""

        def proof() -> Proof:
            p = self.pauses
            mask = np.zeros(len(p), bool)
            mask[chosen] = True
            worst = _highest(p.ms if by is None else by, mask)
            columns = [p.line, p.last_line, *([getattr(p, line)] if line else [])]
            lines = [sorted({int(column[row]) for column in columns} - {0}) for row in worst]
            return Proof(lines, np.zeros(0), np.zeros(0), mask)

        return Proven(value, proof)

    def count(self, chosen: Array, line: str = "") -> Proven:
        return self.on_pauses(tally(chosen), chosen, line=line)

    def on_rows(self, value: float, table: Table, by: Array | None = None, ms: Array | None = None) -> Proven:
        """Proven by rows of a detail table. `ms` is how long each held the application up."""

        def proof() -> Proof:
            ends = self.series.time_of(table)
            worst = _highest(np.zeros(len(table)) if by is None else by, np.ones(len(table), bool))
            return Proof(
                [[int(line)] for line in table.line[worst]], ends - (0 if ms is None else ms / 1000), ends
            )

        return Proven(value, proof)

    def on_header(self, value: float, *names: str) -> Proven:
        lines = [[self.run.header_lines[name]] for name in names if name in self.run.header_lines]
        return Proven(value, lambda: Proof(lines[:1], np.zeros(0), np.zeros(0)))

    def events(self, *names: str) -> Proven:
        found = self.run.table("events").named(*names)
        return self.on_rows(len(found), found)

    def most_in_ten_minutes(self, chosen: Array) -> float:
        times = self.series.time[chosen]
        return busiest(times, np.ones(len(times)), 600)[0]

    def seconds(self, chosen: Array) -> float:
        return float(self.pauses.ms.sum(where=chosen)) / 1000

    def overhead_of(self, chosen: Array) -> Proven:
        return self.on_pauses(ratio(self.seconds(chosen), self.series.elapsed or UNKNOWN), chosen)


def _highest(scores: Array, chosen: Array) -> list[int]:
    scores = np.where(chosen, np.fmax(scores, -1e30, dtype=np.float32), np.float32(-np.inf))
    rows = []
    for _ in range(min(CITED, tally(chosen))):
        rows.append(int(scores.argmax()))
        scores[rows[-1]] = -np.inf
    return rows


def ratio(part: float, whole: float) -> float:
    return float(part) / float(whole) if whole > 0 else UNKNOWN


def known(values: Array) -> Array:
    is_unknown = np.isnan(values)
    return values[~is_unknown] if is_unknown.any() else values


def total(values: Array) -> float:
    stated = ~np.isnan(values)
    return float(values.sum(where=stated, dtype=np.float64)) if stated.any() else UNKNOWN


def quantile(values: Array, share: float, at_least: int = 1) -> float:
    """By nearest rank, so the result is a value that occurred."""
    values = known(values)
    if len(values) < at_least:
        return UNKNOWN
    rank = max(math.ceil(share * len(values) - 1e-9) - 1, 0)
    return float(np.partition(values, rank)[rank])


def median(values: Array, at_least: int = 1) -> float:
    return quantile(values, 0.5, at_least)


def peak(values: Array) -> float:
    return float(np.fmax.reduce(values)) if len(values) else UNKNOWN


def first_known(*values: float) -> float:
    return next((value for value in values if not math.isnan(value)), UNKNOWN)


def rate(amounts: Array, seconds: Array) -> float:
    """Over the entries where both are known."""
    both = ~(np.isnan(amounts) | np.isnan(seconds))
    return ratio(amounts.sum(where=both, dtype=np.float64), seconds.sum(where=both, dtype=np.float64))
