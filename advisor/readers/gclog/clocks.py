"""Dates and uptimes, brought to one time for each event."""

import numpy as np

from advisor.derive.statistics import midpoint
from advisor.model.clock import Anchor, Clock
from advisor.model.table import Array, is_stated
from advisor.readers.gclog.tokens import Stamps, Tokens

WALL_TIMES_FROM = 6e8  # as an uptime this is 19 years, and as a date 1989
_CLOCK_STEP = 2.0  # seconds that the wall clock must move against the uptime to count as changed
_LEAST_DRIFT, _MOST_DRIFTS = 0.02, 64  # seconds that it must drift to be followed, and how often at most
_LONGEST_GLUED = 10  # records in a row
_WEEK = 7 * 86400.0


def settle_clocks(stamps: Stamps) -> tuple[Array, Stamps]:
    """Each row's uptime or, lacking that, its wall time; and the rows where the two part ways."""
    wall = days(stamps.date) * 86400.0 + stamps.clock - np.nan_to_num(stamps.zone)
    times = np.where(np.isnan(stamps.time), wall, stamps.time)
    anchors = Stamps(order=stamps.order, time=times, wall=wall, zone=stamps.zone).take(~np.isnan(wall))
    return times, anchors.take(_changes(anchors))


def days(dates: Array) -> Array:
    """`yyyymmdd` as days since 1970."""
    day = np.nan_to_num(dates, nan=19700101).astype(np.int64)
    months = (day // 10000 - 1970) * 12 + day // 100 % 100 - 1
    days = months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64) + day % 100 - 1
    return np.where(np.isnan(dates), np.nan, days)


def _changes(anchors: Stamps) -> Array:
    steps = np.diff(anchors.wall - anchors.time, prepend=np.nan)
    has_jumped = ~(np.abs(steps) < _CLOCK_STEP)
    changed: Array = has_jumped | (np.diff(np.nan_to_num(anchors.zone), prepend=np.nan) != 0)
    steps[has_jumped] = 0
    changed[_drifted(np.cumsum(steps))] = True
    return changed


def _drifted(drift: Array) -> list[int]:
    """The rows at which it has moved a step from the last of them."""
    rows: list[int] = []
    row = 0
    step = max(_LEAST_DRIFT, 2 * float(np.ptp(drift)) / _MOST_DRIFTS) if len(drift) else 0
    while (
        step and len(rows) < _MOST_DRIFTS and (ahead := int(np.argmax(abs(drift[row:] - drift[row]) > step)))
    ):
        row += ahead
        rows.append(row)
    return rows


def with_uptime(anchors: Stamps) -> Stamps:
    return anchors.take(anchors.time < WALL_TIMES_FROM)


def set_time_base(tokens: Tokens, anchors: Stamps) -> Clock | None:
    """Put every `time` column on the run's clock."""
    timed = [table for table in tokens.all.values() if is_stated(table.time)]
    has_uptime = any((table.time < WALL_TIMES_FROM).any() for table in timed)
    if has_uptime:
        anchors = with_uptime(anchors)
        zero = midpoint(anchors.wall - anchors.time) if len(anchors) else np.nan
    elif len(anchors) and any(not np.isnan(table.time).all() for table in timed):
        zero = float(min(np.fmin.reduce(table.time, initial=np.inf) for table in timed))
        for ends in (tokens.pauses, tokens.whole_pauses, tokens.closes):  # these are stamped at their end
            zero = float(np.fmin.reduce(ends.time - np.ceil(ends.duration * 1000) / 1000, initial=zero))
        anchors = anchors.with_columns(time=anchors.time - zero)
    else:
        return None
    for table in timed:  # with uptimes too, a line may have lost its own to another thread's text
        dated = np.flatnonzero(table.time >= WALL_TIMES_FROM)
        table.time[dated] = np.round(table.time[dated] - zero, 3)
    anchors = anchors.sorted_by(anchors.order)
    anchors = anchors.take(_changes(anchors))
    rows = zip(anchors.time.tolist(), anchors.wall.tolist(), anchors.zone.tolist(), strict=True)
    offsets = (
        Anchor(time, round(wall - time, 3), None if np.isnan(zone) else zone) for time, wall, zone in rows
    )
    return Clock(has_uptime, tuple(offsets))


def unglue(times: Array) -> None:
    """Text glued to the front of a JDK 8 line may end in digits, which then lead its uptime. Drop them where
    what is left fits between the neighbours or, on the last line, spares a silence of over a week.
    """
    jumps = np.flatnonzero(times[1:] > 2 * times[:-1] + 10) + 1
    for row in jumps.tolist():
        before, rest = times[row - 1], times[row : row + _LONGEST_GLUED]
        unglued = np.flatnonzero(rest < rest[0])
        if len(unglued):
            rest, after = rest[: unglued[0]], rest[unglued[0]]
        elif row + len(rest) == len(times) and row >= _LONGEST_GLUED and rest[0] > max(100 * before, _WEEK):
            after = before + 2 * len(rest) * np.fmax.reduce(np.diff(times[:row]))
        else:
            continue
        own = np.round(rest % 10.0 ** len(f"{after // 1:.0f}"), 3)
        if (np.diff([before, *own, after]) >= 0).all():
            rest[:] = own


def mend(times: Array) -> None:
    """Replace missing times, and lone ones out of order, with what their neighbours suggest."""
    before, here, after = times[:-2], times[1:-1], times[2:]
    here[(before <= after) & ((here < before - 1) | (here > after + 1))] = np.nan
    missing = np.isnan(times)
    if missing.any() and not missing.all():
        times[missing] = np.interp(np.flatnonzero(missing), np.flatnonzero(~missing), times[~missing])
