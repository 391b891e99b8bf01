"""Times on a run's clock, in words and along an axis."""

import math
from datetime import datetime
from typing import NamedTuple

from advisor.model.clock import Clock

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_CLOCK_STEPS = (
    *(step * unit for unit in (1, _MINUTE) for step in (1, 2, 3, 5, 10, 15, 30)),
    *(step * _HOUR for step in (1, 2, 3, 6, 12)),
)
_FINE = (1, 2, 3, 5)  # no step is over twice the one before, so an axis keeps half of the labels that fit
_COUNTING_STEPS = tuple(step * 10**power for power in range(12) for step in _FINE)
_TIME_STEPS = (
    *(step / 1000 for step in _COUNTING_STEPS[:12]),
    *_CLOCK_STEPS,
    *(step * _DAY for step in _COUNTING_STEPS),
)


class Tick(NamedTuple):
    value: float
    label: str


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10 and so on, at any scale, that is at least `least`."""
    scale = 10.0 ** math.floor(math.log10(least))
    return next(step * scale for step in (1, 2, 5, 10) if step * scale >= least * (1 - 1e-9))


def multiples(step: float, start: float, end: float) -> list[float]:
    return [index * step for index in range(math.ceil(start / step), math.floor(end / step + 1e-9) + 1)]


def _elapsed(seconds: float, decimals: int, beside: float = 0) -> str:
    """`41.2 s`, as the log has it, until it or the time beside it is too long to read: then `2h 5m 11s`."""
    if max(seconds, beside) < 10 * _MINUTE or seconds < 1:
        return f"{round(seconds, decimals):g} s"
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    parts = zip((*divmod(hours, 24), minute, second), "dhms", strict=True)
    return " ".join(f"{value}{unit}" for value, unit in parts if value)


def _zone(wall: datetime) -> str:
    return wall.tzname() or "local time"


class Times:
    """Wall-clock time when the log has it, else uptime."""

    def __init__(self, clock: Clock | None) -> None:
        self._clock = clock
        self._origin = "uptime" if clock and clock.is_uptime else "log time"

    def _wall(self, time: float) -> datetime | None:
        return self._clock.wall(time) if self._clock else None

    def moment(self, time: float | None, decimals: int = 0) -> str | None:
        """Without its zone, for a place where that has been said."""
        if self._clock is None or time is None:
            return None
        wall = self._wall(time)
        if wall is None:
            return _elapsed(time, max(decimals, 1))
        return f"{wall:%Y-%m-%d %H:%M:%S}" + (f".{wall:%f}"[: decimals + 1] if decimals else "")

    def span(self, start: float | None, end: float | None) -> str | None:
        if self._clock is None or start is None or end is None:
            return None
        first, last = self._wall(start), self._wall(end)
        if not first or not last:
            return f"{self._origin} {' to '.join(dict.fromkeys(_elapsed(t, 1, end) for t in (start, end)))}"
        ends = list(dict.fromkeys(filter(None, (self.moment(start), self.moment(end)))))
        if _zone(first) != _zone(last):
            return f"{ends[0]} {_zone(first)} to {ends[-1]} {_zone(last)}"
        ends[1:] = [end.removeprefix(f"{first:%Y-%m-%d} ") for end in ends[1:]]
        return f"{' to '.join(ends)} {_zone(first)}"

    def inside(self, time: float, start: float | None, end: float | None) -> str | None:
        """A time in a span that has just been named, so without a date that goes without saying."""
        wall = self._wall(time)
        if wall is None or start is None or end is None:
            return _elapsed(time, 1, end or 0) if self._clock else None
        days = {each.date() for each in map(self._wall, (start, time, end)) if each}
        return self.moment(time) if len(days) > 1 else f"{wall:%H:%M:%S}"

    def ticks(self, start: float, end: float, most: int) -> list[Tick]:
        """Round times to label an axis with; without a clock, round numbers of pauses."""
        first = self._wall(start)
        midnight = first and first.replace(hour=0, minute=0, second=0, microsecond=0)
        shift = (first - midnight).total_seconds() - start if first and midnight else 0
        for step in _TIME_STEPS if self._clock else _COUNTING_STEPS:
            if (end - start) / step < most + 1 and len(multiples(step, start + shift, end + shift)) <= most:
                break
        times = [time - shift for time in multiples(step, start + shift, end + shift)]
        if self._clock is None:
            return [Tick(number, f"{number:,.0f}") for number in times]
        if first is None:
            return [
                Tick(time, _elapsed(time, 3, end) if step >= 1 else f"{round(time, 3):.12g} s")
                for time in times
            ]
        return [Tick(time, _wall_label(self._wall(time) or first, step)) for time in times]


def _wall_label(wall: datetime, step: float) -> str:
    if step < 1:
        return f"{wall:%H:%M:%S.%f}"[:-5] if step >= 0.1 else f"{wall:%M:%S.%f}"[:-3]
    if step < _MINUTE:
        return f"{wall:%H:%M:%S}"
    is_midnight = (wall.hour, wall.minute) == (0, 0)
    return f"{wall:%m-%d}" if step >= _DAY or is_midnight else f"{wall:%H:%M}"
