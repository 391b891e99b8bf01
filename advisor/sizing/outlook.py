"""What the model says of one set of flags. Times are seconds, for the same work as the log's."""

from typing import NamedTuple


class Range(NamedTuple):
    """`low` to `high` should hold the truth four times in five."""

    value: float
    low: float
    high: float


class Outlook(NamedTuple):
    heap: float
    fits: bool | None  # None where the log cannot tell
    pause_count: Range
    pause_time: Range
    stall_time: Range  # allocation stalls and pacing
    lost_time: Range  # both
    cpu_time: Range  # of the collector's threads, in pauses and in concurrent cycles
    full_count: Range
    failure_count: float  # the Full GCs for lack of room, where the collector is meant to avoid them
    pause_p99: Range
    longest_pause: Range


class Prediction(NamedTuple):
    """A change of flags, and the present settings to hold it against."""

    then: Outlook | None = None  # None where the model declines
    now: Outlook | None = None
    unmodelled: tuple[str, ...] = ()  # changed flags whose effect `then` leaves out
    reason: str | None = None  # why it declines

    @property
    def is_modelled(self) -> bool:
        return self.then is not None and not self.unmodelled
