"""Whether a pause was spent working, and on what beside copying."""

from functools import cached_property

import numpy as np

from advisor.facts.base import (
    UNKNOWN,
    Group,
    Proven,
    fact,
    first_known,
    peak,
    quantile,
    rate,
    ratio,
    text,
)
from advisor.model.events import FAILURES, Kind, Mark
from advisor.model.table import Array
from advisor.model.units import Unit

_MEASURABLE_MS = 50  # CPU times come in steps of 10 ms
_STALL_MS = 200
_STALL_FACTOR = 3
_LONG_MS = 100


class Cpu(Group):
    def _used(self, rows: Array) -> Array:
        used: Array = self.pauses.user[rows] + self.pauses.sys[rows]
        return used

    @cached_property
    def _is_logged(self) -> bool:
        return "user" in self.pauses.columns

    @cached_property
    def _parallel(self) -> Array:
        """Rows of pauses that all GC threads share and that are long enough to measure."""
        p = self.pauses
        is_shared = self.series.is_kind(Kind.YOUNG, Kind.MIXED) & ~p.marked(FAILURES)
        return np.flatnonzero(is_shared & (p.ms >= _MEASURABLE_MS) & (p.real > 0))

    @cached_property
    def _starved(self) -> Array:
        rows, p = self._parallel, self.pauses
        workers = np.where(np.isnan(p.workers[rows]), first_known(self.facts.jvm.workers, 1), p.workers[rows])
        workers = np.ones(len(rows)) if self.run.collector == "serial" else workers
        # Many threads never scale fully, so the bar rises slowly: 0.7 CPUs for one, 1.2 for two, 2.4 for eight.
        expected = np.where(workers < 2, 0.7, np.maximum(0.3 * workers, 1.2))
        return rows[(self._used(rows) + 0.01) / p.real[rows] < expected]

    @fact(Unit.COUNT, "Pauses in which the GC threads got too little CPU", needs="details")
    def starved_pauses(self) -> Proven | float:
        """Young and mixed pauses of 50 ms or more that kept under 30% of the threads busy (1.2 CPUs for a few
        threads, 0.7 for one).
        """
        return (
            self.on_pauses(len(self._starved), self._starved, line="cpu_line") if self._is_logged else UNKNOWN
        )

    @fact(Unit.SHARE, "Their share of the pauses long enough to measure", needs="details")
    def starved_share(self) -> float:
        """In the worst stretch of fifty."""
        is_starved = np.isin(self._parallel, self._starved)
        width = min(50, len(is_starved))
        worst = np.convolve(is_starved, np.ones(width), "valid").max() / width if width else 0
        return worst if self._is_logged else UNKNOWN

    @fact(Unit.DURATION, "90th percentile of those pauses", needs="details")
    def starved_p90(self) -> float:
        return quantile(self.pauses.ms[self._starved], 0.9) / 1000

    @fact(Unit.SHARE, "Share of the time in those pauses", needs="timestamps")
    def starved_overhead(self) -> float:
        return ratio(self.pauses.ms[self._starved].sum() / 1000, self.facts.log.elapsed)

    @fact(Unit.NUMBER, "CPUs busy in those pauses", needs="details")
    def starved_parallelism(self) -> float:
        return rate(self._used(self._starved), self.pauses.real[self._starved])

    @cached_property
    def _stalled(self) -> Array:
        p = self.pauses
        rows = np.flatnonzero((p.ms > _STALL_MS) | (p.real > _STALL_MS / 1000))
        is_idle = np.fmax(p.real[rows], p.ms[rows] / 1000) > _STALL_FACTOR * (self._used(rows) + 0.01)
        return rows[is_idle & ~p.marked(Mark.DUMPS_HEAP)[rows]]

    @cached_property
    def _worst_stall(self) -> Array:
        rows = self._stalled
        return rows[
            np.argsort(-np.fmax(self.pauses.real[rows], self.pauses.ms[rows] / 1000), kind="stable")[:1]
        ]

    @fact(Unit.COUNT, "Pauses of over 200 ms that used under a third of that in CPU time", needs="details")
    def stalls(self) -> Proven | float:
        return (
            self.on_pauses(len(self._stalled), self._stalled, line="cpu_line") if self._is_logged else UNKNOWN
        )

    @fact(Unit.DURATION, "Longest of those pauses", needs="details")
    def longest_stall(self) -> float:
        return peak(np.fmax(self.pauses.real[self._worst_stall], self.pauses.ms[self._worst_stall] / 1000))

    @fact(Unit.DURATION, "CPU time that it used", needs="details")
    def longest_stall_cpu(self) -> float:
        return peak(self._used(self._worst_stall))

    @cached_property
    def _in_kernel(self) -> Array:
        p = self.pauses
        return np.flatnonzero((p.sys > p.user) & (p.sys > _MEASURABLE_MS / 1000) & self.series.is_warm)

    @fact(Unit.COUNT, "Pauses after start-up with more system than user time", needs="details")
    def kernel_pauses(self) -> Proven | float:
        """And over 50 ms of it."""
        rows = self._in_kernel
        return self.on_pauses(len(rows), rows, self.pauses.sys, "cpu_line") if self._is_logged else UNKNOWN

    @fact(Unit.DURATION, "Longest of those pauses", needs="details")
    def longest_kernel_pause(self) -> float:
        return peak(self.pauses.ms[self._in_kernel]) / 1000


class References(Group):
    @cached_property
    def _spent(self) -> Array:
        rows = self.run.table("references")
        rows = rows.take((rows.pause >= 0) & ~np.isnan(rows.ms))
        whole = self.series.phase("Reference Processing")
        return np.fmax(whole, np.bincount(rows.pause, rows.ms, len(self.pauses))) if len(rows) else whole

    @cached_property
    def _long(self) -> Array:
        least = min(_LONG_MS, first_known(self.facts.pauses.goal * 1000, _LONG_MS))
        rows = np.flatnonzero((self.pauses.ms > least) & ~self.series.is_failure & ~self.series.is_full)
        return rows if len(rows) else self.facts.young.costly

    @fact(Unit.SHARE, "Share of long pauses spent on references", needs="references")
    def share(self) -> Proven | float:
        """Of those over the goal or 100 ms, failures and Full GCs aside; if there are none, of costly young ones."""
        rows = self._long
        if not len(rows):
            return 0
        heavy = rows[self._spent[rows] > 0.25 * self.pauses.ms[rows]]
        return self.on_pauses(rate(self._spent[rows], self.pauses.ms[rows]), heavy, self._spent)

    @fact(Unit.DURATION, "Longest reference processing", needs="references")
    def longest(self) -> Proven:
        phases = self.run.table("phases").named("Reference Processing")
        phases = phases.take(np.isin(phases.pause, self._long))
        return self.on_rows(peak(self._spent[self._long]) / 1000, phases, phases.ms)

    @text("The commonest kind of reference in them")
    def commonest(self) -> str | None:
        rows = self.run.table("references")
        rows = rows.take(np.isin(rows.pause, self._long) & (rows.count > 0))
        names, index = np.unique(rows.name, return_inverse=True)
        return self.run.label(names[np.bincount(index, rows.count).argmax()]) if len(names) else None
