"""Narrowing a run to `--since` and `--until`, to `--at`, or to an incident."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

import numpy as np

from advisor.model.clock import Clock
from advisor.model.errors import InputError
from advisor.model.patterns import deferred
from advisor.model.run import Run
from advisor.model.units import Unit, read_as, show

Moment = float | datetime | time  # seconds of uptime, or the wall clock
_DAY = timedelta(days=1)
_AROUND = timedelta(minutes=5)  # on each side of --at
_DATE = deferred(r"(\d{4}-\d\d-\d\d)(Z|[+-]\d\d:?\d\d)?")
_FELT = 1.0  # seconds of a pause
_MOST_DAYS = 4000  # a damaged uptime may claim millions


class Window(NamedTuple):
    since: Moment | None
    until: Moment | None
    words: str
    note: str = ""  # that other days match too
    is_around: bool = False  # a time, which --at gave


def read_window(since: str | None, until: str | None, at: str | None = None) -> Window | None:
    if at is not None:
        if since is not None or until is not None:
            raise InputError("give --at, or else --since and --until")
        return _around(at.strip())
    if since is None and until is None:
        return None
    words = " ".join(f"{word} {text.strip()}" for word, text in (("from", since), ("until", until)) if text)
    return Window(_moment(since, "--since"), _moment(until, "--until"), words)


def _around(text: str) -> Window:
    moment, words = _moment(text, "--at"), f"in the ten minutes around {text}"
    if isinstance(moment, float):
        reach = _AROUND.total_seconds()
        return Window(moment - reach, moment + reach, words, is_around=True)
    if _DATE.fullmatch(text):
        raise InputError(f"--at: {text!r} is a whole day; add a time of day, or use --since and --until")
    wall = datetime.combine(date(2000, 1, 2), moment) if isinstance(moment, time) else moment
    if wall is None or not date.min < wall.date() < date.max:
        raise InputError(f"the log holds nothing {words}")
    since, until = (
        each.timetz() if isinstance(moment, time) else each for each in (wall - _AROUND, wall + _AROUND)
    )
    return Window(since, until, words, is_around=True)


def _moment(text: str | None, option: str) -> Moment | None:
    if text is None:
        return None
    text = text.strip().removeprefix("uptime ").removesuffix(" local time")  # as a report writes times
    try:
        if ":" not in text and "-" not in text:
            parts = re.split(r"(?<=[a-z]) *(?=\d)", text)
            return sum(read_as(part if part[-1:].isalpha() else f"{part}s", Unit.DURATION) for part in parts)
        spelt = re.sub(r"^(?=\d:)", "0", re.sub(" UTC(?=[+-])", "", text).replace(" UTC", "Z"))
        if ":" in spelt[:3]:
            return time.fromisoformat(spelt)
        if day := _DATE.fullmatch(spelt):
            spelt = f"{day[1]}T{'23:59:59.999' if option == '--until' else '00:00'}{day[2] or ''}"
        return datetime.fromisoformat(spelt)
    except ValueError:
        raise InputError(
            f"{option}: cannot read {text!r}; write an uptime (90s, 2h) or a time (14:05, 2027-01-02T14:05:00+01:00)"
        ) from None


def narrow_all(window: Window, runs: Sequence[tuple[str, Run]]) -> tuple[Window, list[tuple[str, Run]]]:
    """The window with its date and its note, and what each run has in it."""
    window = _on_latest_day(window, runs)
    inside = [(name, part) for name, run in runs if (part := _narrow(run, window, name))]
    if not inside:
        raise _nothing_in(window, runs)
    if window.is_around:
        window = window._replace(note=f"{window.note} {_worse_elsewhere(runs, inside)}".strip())
    return window, inside


def _worse_elsewhere(runs: Sequence[tuple[str, Run]], inside: Sequence[tuple[str, Run]]) -> str:
    """A time in the wrong zone must not pass for an all-clear."""

    def longest(run: Run) -> float:
        return float(run.pauses.duration.max(initial=0))

    worst = max((run for _, run in runs), key=longest)
    if not worst.clock or longest(worst) < max(_FELT, *(2 * longest(run) for _, run in inside)):
        return ""
    at = worst.clock.argument(float(worst.pauses.time[worst.pauses.duration.argmax()]))
    return (
        f"Outside these minutes the log has a pause of {show(longest(worst), Unit.DURATION)}: see --at {at}"
    )


def _on_latest_day(window: Window, runs: Sequence[tuple[str, Run]]) -> Window:
    """A time of day gets its date: the latest that matches in any run. An end that follows a dated start needs none."""
    since, until = window.since, window.until
    if not isinstance(until if since is None else since, time):
        return window
    matches: set[date] = set()
    dates: set[date] = set()
    for name, run in runs:
        dates |= (own := _dates(run, name))
        near = {day + step * _DAY for day in own for step in (-2, -1, 0, 1)}
        matches |= {day for day in near if _overlaps(_hours_on(day, window), run, name)}
    if not (isinstance(since, time) and isinstance(until, time)):
        # `--until 23:30` in a log from 23:00 to 01:00 does not mean the evening after its end.
        matches = {day for day in matches if _is_inside(_on_day(day, window), runs)} or matches
    elif since == until or (len(dates) == 1 < len(matches) and _is_swapped(since, until)):
        raise InputError("--until must be later than --since")
    if not matches:
        raise _nothing_in(window, runs)
    *others, latest = sorted(matches)
    dated = _on_day(latest, window)
    if others:
        other = _on_day(others[-1], window)
        options = " ".join(
            f"{option} {moment.isoformat()}"
            for option, moment in (("--since", other.since), ("--until", other.until))
            if isinstance(moment, datetime)
        )
        if window.is_around and isinstance(other.since, datetime):
            options = f"--at {(other.since + _AROUND).isoformat()}"
        dated = dated._replace(
            note=f"The window {window.words} matches {len(matches):,} days, and this is the latest, {latest}."
            f" To pick another, give its date: {options}"
        )
    return dated._replace(words=f"{window.words} on {latest}") if len(dates) > 1 else dated


def _nothing_in(window: Window, runs: Sequence[tuple[str, Run]]) -> InputError:
    """Says what the log does cover, since the usual slip is its date or its zone."""
    ends = [(run.clock, at) for _, run in runs for at in (run.start, run.end) if run.clock and at == at]
    walls = [wall for clock, at in ends if (wall := clock.wall(at))]
    if walls:
        walls.sort(key=lambda wall: wall.replace(tzinfo=None))
        first, last = (wall.isoformat(timespec="seconds") for wall in (walls[0], walls[-1]))
    else:
        first, last = (f"{end((at for _, at in ends), default=0):.0f}s" for end in (min, max))
    return InputError(f"the log holds nothing {window.words}; it runs from {first} to {last}")


def _dates(run: Run, name: str) -> set[date]:
    clock = _clock(run, name)
    step = _DAY.total_seconds() / 2
    times = np.arange(run.end, max(run.start, run.end - 2 * step * _MOST_DAYS), -step)
    if dates := {wall.date() for at in (run.start, run.end, *times) if (wall := clock.wall(at))}:
        return dates
    raise _undated(name)


def _on_day(day: date, window: Window) -> Window:
    """The window that starts on this day or, if it has no start, ends on it."""
    since, until = (
        datetime.combine(day, moment) if isinstance(moment, time) else moment for moment in window[:2]
    )
    if isinstance(since, datetime) and isinstance(window.until, time):
        until = _next(window.until, since)
    return window._replace(since=since, until=until)


def _next(moment: time, after: datetime) -> datetime:
    """A time with no zone is in that of `after`."""
    days = (after.date() + step * _DAY for step in (-1, 0, 1, 2))
    walls = (datetime.combine(day, moment, moment.tzinfo or after.tzinfo) for day in days)
    return next(wall for wall in walls if (wall if after.tzinfo else wall.replace(tzinfo=None)) > after)


def _hours_on(day: date, window: Window) -> Window:
    """As `_on_day`, but an open end stops at midnight."""
    dated = _on_day(day, window)
    if window.since is None:
        return dated._replace(since=datetime.combine(day, time.min))
    return dated._replace(until=datetime.combine(day, time.max)) if window.until is None else dated


def _overlaps(window: Window, run: Run, name: str) -> bool:
    start, end = _bounds(window, run, name)
    return max(start, run.start) < min(end, run.end)


def _is_inside(window: Window, runs: Sequence[tuple[str, Run]]) -> bool:
    """Whether the time of day lies between the first line of the input and its last."""
    moment = window.until if window.since is None else window.since
    return any(_on_clock(moment, run, name, run.start) >= run.start for name, run in runs) and any(
        _on_clock(moment, run, name, run.start) <= run.end for name, run in runs
    )


def _is_swapped(since: time, until: time) -> bool:
    """14:35 to 14:05, as against 23:00 to 01:00."""
    return 0 < (since.hour - until.hour) * 60 + since.minute - until.minute < 12 * 60


def _narrow(run: Run, window: Window, name: str) -> Run | None:
    """None if the run has nothing in the window. A pause belongs to the window in which it starts."""
    start, end = _bounds(window, run, name)
    if window.since is not None and window.until is not None and end <= start:
        raise InputError("--until must be later than --since")
    if window.is_around:
        start = _before_any_pause(run, start)
    start, end = max(start, run.start), min(end, run.end)
    return between(run, start, end) if start < end else None


def _before_any_pause(run: Run, start: float) -> float:
    """A pause that is under way at the start may be the very thing that was felt."""
    row = int(np.searchsorted(run.pauses.time, start)) - 1
    is_under_way = row >= 0 and run.pauses.time[row] + run.pauses.duration[row] > start
    return float(run.pauses.time[row]) if is_under_way else start


def between(run: Run, start: float, end: float) -> Run:
    """The part of a run between two times on its clock."""
    first, last = np.searchsorted(run.pauses.time, start), np.searchsorted(run.pauses.time, end, "right")
    pauses = run.pauses.take(slice(first, last))
    bounds = np.concatenate([[0], run.pauses.order, [np.iinfo(np.int32).max]])[[first, last + 1]]
    details: dict[str, Any] = {}
    for table_name, table in run.details.items():
        is_owned = (table.pause >= first) & (table.pause < last)
        is_between = (table.order > bounds[0]) & (table.order < bounds[1]) & (table.pause < 0)
        is_timely = (table.time >= start) & (table.time <= end)
        is_inside = np.where(np.isnan(table.time), is_owned | is_between, is_timely) | (table is run.settings)
        owners = np.where(is_owned, table.pause - first, -1).astype(np.int32)
        details[table_name] = table.with_columns(pause=owners).take(is_inside)
    gaps = [
        gap._replace(start=max(gap.start, start), end=min(gap.end, end))
        for gap in run.gaps
        if gap.end > start and gap.start < end
    ]
    end = max([end, *(pauses.time[-1:] + pauses.duration[-1:])])
    return replace(
        run,
        pauses=pauses,
        **details,
        start=start,
        end=float(end),
        gaps=gaps,
        from_start=run.from_start and start == run.start,
        to_exit=run.to_exit and end >= run.end,
    )


def _bounds(window: Window, run: Run, name: str) -> tuple[float, float]:
    start = _on_clock(window.since, run, name, run.start)
    return start, run.end if window.until is None else _on_clock(window.until, run, name, start)


def _clock(run: Run, name: str) -> Clock:
    if run.clock is None:
        raise InputError(f"{name} has no timestamps, so --since and --until cannot be applied, nor --at")
    return run.clock


def _undated(name: str) -> InputError:
    return InputError(f"{name} states no dates; give --at, --since and --until as uptimes, such as 90s")


def _on_clock(moment: Moment | None, run: Run, name: str, start: float) -> float:
    """A time of day is the first after `start`."""
    clock = _clock(run, name)
    if moment is None:
        return run.start
    if isinstance(moment, float):
        if not clock.is_uptime and not run.from_start:
            raise InputError(f"{name} states no uptime; give --at, --since and --until as wall-clock times")
        return moment
    if (began := clock.wall(start)) is None:
        raise _undated(name)
    return clock.time_of(_next(moment, began) if isinstance(moment, time) else moment) or 0.0
