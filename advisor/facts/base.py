"""What a fact is: a named figure with a unit, measured on first use, with the events that prove it."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import numpy as np

from advisor.derive.losses import Loss
from advisor.derive.statistics import UNKNOWN, ratio
from advisor.model.events import EventName, Events, Phases
from advisor.model.intervals import busiest
from advisor.model.quotes import Quote
from advisor.model.run import HeaderKey
from advisor.model.table import Array, count_of
from advisor.model.units import Unit

if TYPE_CHECKING:
    from advisor.facts.catalogue import Facts

CITED = 3  # events cited for one fact

T = TypeVar("T")


class Proof(NamedTuple):
    cited: list[list[int]]  # the order of each part of the worst few events, worst first
    times: Array = np.zeros(0)  # of all its events, unless they are pauses
    pauses: Array | None = None  # a mask of those that are
    seconds: Array | None = None  # for each pause, if only a part of it is meant
    lost: Loss | None = None  # the time lost beside pauses that it stands for


class Proven(NamedTuple):
    value: float
    proof: Callable[[], Proof]  # called only if a finding cites it


class Fact(Generic[T]):
    """On a group it reads as the value. A number that the log does not give is NaN, anything else None."""

    def __init__(self, measure: Callable[[Any], Any], unit: Unit, label: str, needs: str | None) -> None:
        self.measure, self.unit, self.label, self.needs = measure, unit, label, needs
        self.name = measure.__name__
        self.note = " ".join((measure.__doc__ or "").split())

    def __get__(self, group: "FactGroup", owner: type) -> T:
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


def yes_no(label: str, needs: str | None = None) -> Callable[[Callable[[Any], Any]], Fact[bool | None]]:
    return lambda measure: Fact(measure, Unit.BOOLEAN, label, needs)


def text(label: str) -> Callable[[Callable[[Any], Any]], Fact[str | None]]:
    return lambda measure: Fact(measure, Unit.TEXT, label, None)


class FactGroup:
    """Facts that share a prefix."""

    def __init__(self, facts: "Facts") -> None:
        self.facts, self.derived, self.series = facts, facts.derived, facts.series
        self.run, self.pauses = facts.series.run, facts.series.pauses
        self.proofs: dict[str, Callable[[], Proof]] = {}

    def on_pauses(
        self,
        value: float,
        chosen: Array,
        by: Array | None = None,
        also: Array | None = None,
        *,
        seconds: Callable[[], Array] | None = None,
        lost: Loss | None = None,
    ) -> Proven:
        """Proven by some pauses (a mask or rows): the longest, or the highest `by`. `also` is a part to cite, and
        `seconds` gives the part of each pause that is meant.
        """

        def proof() -> Proof:
            p, mask = self.pauses, self._mask(chosen)
            parts = [p.order, p.end_order, *([] if also is None else [also])]
            worst = _highest(p.duration if by is None else by, mask)
            cited = [sorted({int(part[row]) for part in parts} - {0}) for row in worst]
            return Proof(cited, pauses=mask, seconds=seconds() if seconds else None, lost=lost)

        return Proven(value, proof)

    def _mask(self, chosen: Array) -> Array:
        mask = np.zeros(len(self.pauses), bool)
        mask[chosen] = True
        return mask

    def count(self, chosen: Array, also: Array | None = None) -> Proven:
        return self.on_pauses(count_of(chosen), chosen, also=also)

    def on_rows(
        self, value: float, events: Events, by: Array | None = None, lost: Loss | None = None
    ) -> Proven:
        """Proven by other events, the highest `by` first."""

        def proof() -> Proof:
            scores = np.zeros(len(events)) if by is None else by
            worst = events.order[_highest(scores, np.ones(len(events), bool))]
            return Proof([[int(order)] for order in worst], self.series.time_of(events), lost=lost)

        return Proven(value, proof)

    def on_phases(self, value: float, phases: Phases, rows: Array, spent: Array) -> Proven:
        """Proven by phases, which took `spent` of each of these pauses."""
        cite = self.on_rows(value, phases, phases.duration).proof
        return Proven(value, lambda: cite()._replace(pauses=self._mask(rows), seconds=spent))

    def on_header(self, value: float, *names: HeaderKey) -> Proven:
        orders = [[self.run.header_orders[name]] for name in names if name in self.run.header_orders]
        return Proven(value, lambda: Proof(orders[:1]))

    def on_quotes(self, value: float, *quotes: Quote) -> Proven:
        """Proven by lines of other files than the log, which are cited together."""
        return Proven(value, lambda: Proof([[self.run.order_for(quote) for quote in quotes]]))

    def events(self, *names: EventName) -> Proven:
        found = self.run.events.named(*names)
        return self.on_rows(len(found), found)

    def heaviest_name(self, events: Events, weights: Array) -> str | None:
        names, places = np.unique(events.name, return_inverse=True)
        return self.run.label(names[np.bincount(places, weights).argmax()]) or None if len(names) else None

    def most_in_ten_minutes(self, chosen: Array) -> float:
        times = self.series.time[chosen]
        return busiest(times, np.ones(len(times)), 600)[0]

    def overhead_of(self, chosen: Array) -> Proven:
        return self.on_pauses(ratio(self.series.seconds(chosen), self.series.elapsed or UNKNOWN), chosen)


def _highest(scores: Array, chosen: Array) -> list[int]:
    scores = np.where(chosen, np.fmax(scores, -1e30, dtype=np.float32), np.float32(-np.inf))
    rows = []
    for _ in range(min(CITED, count_of(chosen))):
        rows.append(int(scores.argmax()))
        scores[rows[-1]] = -np.inf
    return rows
