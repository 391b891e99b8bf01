"""Narrowing a run to `--since` and `--until`."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import numpy as np

from advisor.model.errors import InputError
from advisor.model.events import Run
from advisor.model.units import Unit, read_as

Moment = float | datetime | time  # seconds of uptime, or the wall clock
_SETTING_TABLES = ("settings",)


class Window(NamedTuple):
    since: Moment | None
    until: Moment | None
    words: str


def read_window(since: str | None, until: str | None) -> Window | None:
    if since is None and until is None:
        return None
    words = " ".join(f"{word} {text.strip()}" for word, text in (("from", since), ("until", until)) if text)
    return Window(_moment(since, "--since"), _moment(until, "--until"), words)


def _moment(text: str | None, option: str) -> Moment | None:
    if text is None:
        return None
    text = text.strip()
    try:
        if ":" not in text and "-" not in text:
            parts = re.split(r"(?<=[a-z]) *(?=\d)", text)  # 1h30m
            return sum(read_as(part if part[-1:].isalpha() else f"{part}s", Unit.DURATION) for part in parts)
        text = text.replace(" UTC", "Z")
        return (
            time.fromisoformat(text.zfill(5) if len(text) < 5 else text)
            if ":" in text[:3]
            else datetime.fromisoformat(text)
        )
    except ValueError:
        raise InputError(
            f"{option}: cannot read {text!r}; write an uptime (90s, 2h) or a time (14:05, 2027-01-02T14:05:00+01:00)"
        ) from None


def narrow(run: Run, window: Window, name: str) -> Run | None:
    """None if the run has nothing in the window. A pause belongs to the window in which it starts."""
    if run.clock is None:
        raise InputError(f"{name} has no timestamps, so --since and --until cannot be applied")
    start = _on_clock(window.since, run, name, run.start)
    end = _on_clock(window.until, run, name, start) if window.until is not None else run.end
    if window.since is not None and window.until is not None and end <= start:
        raise InputError("--until must be later than --since")
    start, end = max(start, run.start), min(end, run.end)
    if not start < end:
        return None
    first, last = np.searchsorted(run.pauses.time, start), np.searchsorted(run.pauses.time, end, "right")
    pauses = run.pauses.take(slice(first, last))
    lines = np.concatenate([[0], run.pauses.line, [np.iinfo(np.int32).max]])
    details = {}
    for table_name, table in run.details.items():
        is_owned = (table.pause >= first) & (table.pause < last)
        is_between = (table.line > lines[first]) & (table.line < lines[last + 1])
        is_inside = np.where(
            np.isnan(table.time),
            is_owned | (is_between & (table.pause < 0)),
            (table.time >= start) & (table.time <= end),
        )
        kept = table if table_name in _SETTING_TABLES else table.take(is_inside)
        owners = np.where((kept.pause >= first) & (kept.pause < last), kept.pause - first, -1).astype(
            np.int32
        )
        if len(kept):
            details[table_name] = type(kept)(**kept.columns | {"pause": owners})
    gaps = [
        gap._replace(start=max(gap.start, start), end=min(gap.end, end))
        for gap in run.gaps
        if gap.end > start and gap.start < end
    ]
    end = max([end, *(pauses.time[-1:] + pauses.ms[-1:] / 1000)])
    from_start = run.from_start and start == run.start
    return replace(
        run, pauses=pauses, details=details, start=start, end=float(end), gaps=gaps, from_start=from_start
    )


def _on_clock(moment: Moment | None, run: Run, name: str, not_before: float) -> float:
    """A time of day means the first such time in the run."""
    assert run.clock
    if moment is None:
        return run.start
    if isinstance(moment, float):
        if not run.clock.is_uptime and not run.from_start:
            raise InputError(f"{name} states no uptime; give --since and --until as wall-clock times")
        return moment
    began = run.clock.wall(not_before)
    if began is None:
        raise InputError(f"{name} states no dates; give --since and --until as uptimes, such as 90s")
    if isinstance(moment, time):
        days: list[date] = [began.date() + timedelta(days=offset) for offset in (-1, 0, 1)]
        times = [run.clock.time_of(datetime.combine(day, moment)) or 0.0 for day in days]
        inside = [each for each in times if not_before <= each <= run.end]
        return inside[0] if inside else min(times, key=lambda each: max(not_before - each, each - run.end))
    return run.clock.time_of(moment) or 0.0
