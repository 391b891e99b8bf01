"""One concurrent cycle, with all of its events."""

from collections.abc import Callable

import numpy as np

from advisor.derive.statistics import UNKNOWN, peak
from advisor.model.events import EventName, Events, Kind, Mark, Waits, cause, causes
from advisor.model.run import Run
from advisor.model.table import Array, codes, distinct, is_among

CYCLE_KINDS = (Kind.INITIAL_MARK, Kind.REMARK, Kind.CLEANUP, Kind.OTHER)
NOTES: tuple[EventName, ...] = (
    "mark abort",
    "overflow",
    "preclean timeout",
)  # the events that speak of the cycle under way
_TOTALS = codes("Mark Cycle", "Undo Cycle")  # these sum up the other steps
# These say why the young collection ran, not why it started marking.
_INCIDENTAL = causes("G1 Evacuation Pause", "G1 Preventive Collection", "GCLocker Initiated GC")


class Cycle:
    def __init__(self, run: Run, rows: Array, owns: Callable[[Events], Array], *, is_overtaken: bool) -> None:
        """`rows` are its pauses, with the young collection that starts it in G1."""
        self.run, self.is_overtaken = run, is_overtaken
        pauses, notes = run.pauses.take(rows), run.events.named(*NOTES)
        self._timed = [table.take(owns(table)) for table in (run.concurrent, run.cycles, run.cycle_starts)]
        steps, self.summary, _ = self._timed
        self.live, self.reclaimed = (table.take(owns(table)) for table in (run.zgc_live, run.zgc_reclaimed))
        is_total, is_own = is_among(steps.name, _TOTALS), is_among(pauses.kind, CYCLE_KINDS)
        self.steps, self._totals = steps.take(~is_total), steps.take(is_total)
        self.pauses, self._starter = pauses.take(is_own), pauses.take(~is_own)
        self.events = Events.joined(*self._timed, self.live, self.reclaimed, notes.take(owns(notes)))
        self.orders: list[int] = distinct(pauses.order, self.events.order).astype(int).tolist()

    @property
    def start(self) -> float:
        starts = [table.time - np.nan_to_num(table.duration) for table in self._timed]
        return -peak(-np.concatenate([self.pauses.time, *starts]))

    @property
    def duration(self) -> float:
        """As the JVM states it, or else as far as the log shows the cycle."""
        ends = [self.pauses.time + self.pauses.duration, *(table.time for table in self._timed)]
        durations = [*self.summary.duration, *self._totals.duration, peak(np.concatenate(ends)) - self.start]
        return next((float(duration) for duration in durations if duration > 0), UNKNOWN)

    @property
    def cause(self) -> str:
        stated = [*self._starter.cause[:1], *(each for table in self._timed for each in table.cause[:1])]
        return next((self.run.label(each) for each in stated[::-1] if each not in (0, *_INCIDENTAL)), "")

    @property
    def stalls(self) -> Waits:
        stalls = self.run.stalls.named("Allocation")
        return stalls.take((stalls.order > self.orders[0]) & (stalls.order < self.orders[-1]))

    @property
    def is_degenerated(self) -> bool:
        """Whether the next pause finished its work."""
        pauses = self.run.pauses
        following = pauses.take(np.flatnonzero(pauses.order > self.orders[-1])[:1])
        return bool(
            (following.marked(Mark.DEGENERATED) & (following.cause != cause("Outside of Cycle"))).any()
        )
