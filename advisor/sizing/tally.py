"""What the collector did in a run, logged or replayed, by kind of work."""

from collections.abc import Mapping
from enum import IntEnum


class Work(IntEnum):
    YOUNG = 0  # young and mixed pauses
    CYCLE = 1  # the pauses of concurrent cycles
    FULL = 2  # Full GCs for lack of room
    DEGENERATED = 3  # or, where the heap is divided, young pauses that failed
    REQUESTED = 4  # by the application, a tool or metaspace
    REQUESTED_FULL = 5
    STALL = 6  # allocation stalls and pacing
    CONCURRENT = 7  # the time in which a cycle runs
    FIRST_TOUCH = 8  # the part of the pauses in which the kernel hands out pages that were never used


PAUSES = (Work.YOUNG, Work.CYCLE, Work.FULL, Work.DEGENERATED, Work.REQUESTED, Work.REQUESTED_FULL)

Entry = tuple[Work, float, float]  # the number of events, which may be fractional, and the seconds of each


class Tally:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.numbers, self.seconds = [0.0] * len(Work), [0.0] * len(Work)
        for work, number, seconds in entries:
            self.numbers[work] += number
            self.seconds[work] += number * seconds

    @property
    def pause_count(self) -> float:
        return sum(self.numbers[work] for work in PAUSES)

    @property
    def pause_time(self) -> float:
        return sum(self.seconds[work] for work in (*PAUSES, Work.FIRST_TOUCH))

    @property
    def lost_time(self) -> float:
        return self.pause_time + self.seconds[Work.STALL]

    @property
    def full_count(self) -> float:
        return self.numbers[Work.FULL] + self.numbers[Work.REQUESTED_FULL]

    def pause_quantile(self, share: float, factors: Mapping[Work, float]) -> float:
        """Of the pauses of the kinds in `factors`, each lengthened by its factor."""
        pauses = [(each * factors[work], number) for work, number, each in self.entries if work in factors]
        # Half an event counts as one, so that a Full GC that will hardly come is not the longest pause.
        above = max((1 - share) * sum(self.numbers[work] for work in factors), 0.5)
        seconds = 0.0
        for seconds, number in sorted(pauses, reverse=True):  # noqa: B007
            above -= number
            if above < 0:
                break
        return seconds
