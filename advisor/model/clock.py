"""The time base of a run."""

from datetime import datetime, timedelta, timezone

import msgspec

_EPOCH = datetime(1970, 1, 1)


class Anchor(msgspec.Struct, frozen=True):
    """From `time` on, the wall clock reads `time + offset` seconds since 1970."""

    time: float
    offset: float
    zone: float | None  # seconds east of UTC; None when the log gives local time with no zone


class Clock(msgspec.Struct, frozen=True):
    """Event times are seconds of uptime or, where the log has none, seconds since its first line."""

    is_uptime: bool
    anchors: tuple[Anchor, ...] = ()  # one more for each change of the wall clock or its zone

    def wall(self, time: float) -> datetime | None:
        if not self.anchors:
            return None
        anchor = next((a for a in reversed(self.anchors) if a.time <= time), self.anchors[0])
        try:
            local = _EPOCH + timedelta(milliseconds=round((time + anchor.offset + (anchor.zone or 0)) * 1000))
            zone = None if anchor.zone is None else timezone(timedelta(seconds=anchor.zone))
        except (OverflowError, ValueError):  # a damaged date
            return None
        return local.replace(tzinfo=zone)

    def argument(self, time: float) -> str:
        """As --at, --since and --until take it."""
        wall = self.wall(time)
        if wall is None:
            return f"{max(time, 0):.3f}".rstrip("0").rstrip(".") + "s"
        return wall.isoformat(timespec="milliseconds" if wall.microsecond else "seconds")

    def time_of(self, wall: datetime) -> float | None:
        """When the wall clock read `wall`. Without a zone, it is taken in the log's own."""
        found = None
        for anchor in self.anchors:
            given = wall.utcoffset()
            zone = (anchor.zone or 0) if given is None or anchor.zone is None else given.total_seconds()
            time = (wall.replace(tzinfo=None) - _EPOCH).total_seconds() - zone - anchor.offset
            if found is None or time >= anchor.time:
                found = time
        return found
