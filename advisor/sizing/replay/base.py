"""The loop that all replays share. Its work is bounded by the number of steps, however long the log."""

import math
from abc import ABC, abstractmethod

from advisor.sizing.layout import Layout
from advisor.sizing.tally import Entry, Tally
from advisor.sizing.workload import Request, Step, Workload

_LONGEST_LAP = 150  # entries; a collector that gets no further in so many will go on as it is
_NO_REQUEST = Request(math.inf, 0, 0, "other", is_full=False, starts_cycle=False)


class Replay(ABC):
    def __init__(self, workload: Workload, layout: Layout, logged: Layout) -> None:
        self.workload, self.costs, self.layout, self.logged = workload, workload.costs, layout, logged
        self.clock = 0.0
        self.entries: list[Entry] = []
        dropped = {"explicit": layout.explicit_gc == "ignored", "metaspace": layout.has_metaspace_room}
        self._requests = [_NO_REQUEST, *(r for r in workload.requests[::-1] if not dropped.get(r.cause))]
        self._lap_start, self._lap_entries = -math.inf, 0

    def run(self) -> Tally:
        while self.clock < self.workload.total:
            step = self.workload.step_at(self.clock)
            interval = self.interval(step)
            if self._requests[-1].clock <= self.clock + interval:
                request = self._requests.pop()
                # Each of the neighbours that it stands for empties a heap that is half full.
                end = max(request.clock, self.clock) + (request.number - 1) * interval / 2
                self.serve(request, min(end, max(self._requests[-1].clock, self.clock), self.workload.total))
                self._lap_start = -math.inf
            else:
                self.collect(step, interval)
                if len(self.entries) - self._lap_entries > _LONGEST_LAP:
                    self.end_lap(step)
        return Tally(self.entries)

    @abstractmethod
    def interval(self, step: Step) -> float:
        """The bytes that can be allocated before the next collection."""

    @abstractmethod
    def collect(self, step: Step, interval: float) -> None:
        """Run to the next collection and through it, or through several that are alike."""

    @abstractmethod
    def serve(self, request: Request, clock: float) -> None:
        """Run to `clock`, and collect there because it was asked for."""

    def even_stretch(self, step: Step) -> float:
        """The bytes from now on in which nothing changes."""
        return min(step.end, self._requests[-1].clock) - self.clock

    def share_left(self, interval: float) -> float:
        """The collection that the log ends before counts in part, which keeps forecasts smooth."""
        return min((self.workload.total - self.clock) / interval, 1)

    def end_lap(self, step: Step) -> None:
        """The whole heap has just been collected. If that also happened earlier in this step, what came between
        repeats until the step ends.
        """
        lap, stretch = self.clock - self._lap_start, self.even_stretch(step)
        if self._lap_start >= step.start and 0 < lap <= stretch:
            times = 1 + stretch / lap
            lap_entries = self.entries[self._lap_entries :]
            self.entries[self._lap_entries :] = [(work, n * times, each) for work, n, each in lap_entries]
            self.clock = min(step.end, self._requests[-1].clock)
        self._lap_start, self._lap_entries = self.clock, len(self.entries)
