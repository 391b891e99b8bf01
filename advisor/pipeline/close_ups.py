"""Which parts of a run get a chart of their own: each incident, and always the longest pause."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from advisor.derive.losses import Losses
from advisor.derive.series import Series
from advisor.model.report import RunReport
from advisor.pipeline.timeline import position

_MARGIN_PAUSES = 25  # on each side
_MARGIN_SECONDS = 300.0  # at most, beside a short incident
_LEAST_MARGIN = 0.05  # of what is shown
_WIDEST_INCIDENT = 0.5  # of the run. Of a longer one, only the worst moment is shown
_WIDEST = 0.8  # a wider close-up would only repeat the run


class CloseUp(NamedTuple):
    """Positions on a timeline."""

    start: float
    end: float
    focus: float


def rounded_outwards(start: float, end: float) -> tuple[float, float]:
    return float(np.floor(start * 1000) / 1000), float(np.ceil(end * 1000) / 1000)


def close_ups_of(losses: Losses, report: RunReport, whole: tuple[float, float]) -> list[CloseUp]:
    """The worst first."""
    chosen: list[CloseUp] = []
    for each in _candidates(losses, report, whole[1] - whole[0]) if len(losses.series.pauses) else ():
        start, end = max(each.start, whole[0]), min(each.end, whole[1])
        is_shown = any(other.start <= each.focus <= other.end for other in chosen)
        if not is_shown and 0 < end - start < _WIDEST * (whole[1] - whole[0]):
            chosen.append(CloseUp(start, end, each.focus))
    return chosen


def _candidates(losses: Losses, report: RunReport, length: float) -> Iterator[CloseUp]:
    series = losses.series
    for incident in sorted(report.incidents, key=lambda each: -each.lost_ms):
        rows = np.flatnonzero(losses.within(incident.start - 0.001, incident.end))
        start, end = _extent(losses, int(rows[losses.seconds[rows].argmax()]))
        if incident.end - incident.start < _WIDEST_INCIDENT * length:
            yield _around(series, incident.start, incident.end, start)
        else:
            yield _around(series, start, end, start)
    for finding in report.findings[:1]:
        if finding.severity != "info" and (timing := finding.timing):
            start = timing.longest_at
            yield _around(series, start, start + timing.longest_ms / 1000, start)
    start, end = _extent(losses, int(series.pauses.duration.argmax()))
    yield _around(series, start, end, start)


def _extent(losses: Losses, row: int) -> tuple[float, float]:
    return float(losses.time[row]), float(losses.time[row]) + float(losses.seconds[row])


def _around(series: Series, start: float, end: float, focus: float) -> CloseUp:
    """With the pauses that led up to it and those that followed."""
    margin = min(_MARGIN_PAUSES, max(len(series.pauses) // 8, 1))
    at = position(series, focus)
    if not series.is_timed:
        return CloseUp(at - margin - 0.5, at + margin + 0.5, at)
    rows = np.searchsorted(series.time, [start, end]) + np.array([-margin, margin])
    first, last = series.time[np.clip(rows, 0, len(series.pauses) - 1)].tolist()
    least, most = _LEAST_MARGIN * (end - start), max(_MARGIN_SECONDS, (end - start) / 2)
    before, after = (min(max(gap, least), most) for gap in (start - first, last - end))
    return CloseUp(*rounded_outwards(start - before, end + after), at)
