"""Files with an OutOfMemoryError and no collections: the standard output of a JVM, or its application's log."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from advisor.model.boundaries import Reason
from advisor.model.table import Array
from advisor.readers.gclog.clocks import WALL_TIMES_FROM, days
from advisor.readers.gclog.runs.segments import Chain
from advisor.sources import CutShort, Source, quote

_DAY = 86400.0
_SLACK = 2.0  # seconds; a zip file keeps times no finer
_MOST_ERRORS = 20
_REACH = 200  # lines above an error
# At the start of a line: as most loggers, Tomcat and `date` write a date.
_DATES = (
    r"\W{0,3}(?:[A-Z]{4,6}\W{1,3})?(?P<year>20\d\d)[-/](?P<month>\d\d)[-/](?P<day>\d\d)",
    r"(?P<day>\d\d)-(?P<month>[A-Z][a-z]{2})-(?P<year>20\d\d) ",
    r"[A-Z][a-z]{2} (?P<month>[A-Z][a-z]{2}) +(?P<day>\d+) [\d:]{8} (?:\w+ )?(?P<year>20\d\d)",
)
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


class _Console(NamedTuple):
    """When its errors were printed, as far as it says. Dates are in seconds, at the start of their day."""

    dates: Array
    dates_nearby: Array  # each that of the nearest dated line above, so that the error may be later
    modified: float


class _Life(NamedTuple):
    """When a run's JVM lived, as far as its log says."""

    born: float
    first: float
    last: float
    first_by_file: float  # the last change of its file, less the time that it covers


def with_consoles(chains: list[Chain], sources: Sequence[Source]) -> list[Chain]:
    """Each such file joins the one run that it can belong to, or else stays a run of its own."""
    logged = [chain for chain in chains if chain.is_log]
    logs = {segment.place.source for chain in logged for segment in chain.segments}
    kept = []
    for chain in chains:
        if logged and chain.source not in logs and chain.has_errors:
            source = sources[chain.source]
            console, folder = _console(chain, source), PurePath(source.name).parent
            beside = [each for each in logged if PurePath(sources[each.source].name).parent == folder]
            lives = {each: _life(each, sources) for each in beside or logged}
            owners = [each for each, life in lives.items() if not _is_of_another_time(console, life)]
            if len(owners) == 1 and not _seems_older(console, lives[owners[0]]):
                owners[0].add(Reason.CONSOLE, *chain.segments)
                continue
            for owner in owners:
                owner.doubts.append(f"{source.name} shows an OutOfMemoryError, which may be this JVM's.")
        kept.append(chain)
    return kept


def _is_of_another_time(console: _Console, life: _Life) -> bool:
    """Comparisons with NaN are false, so what is not stated proves nothing. Dates may be of any zone."""
    is_earlier = (console.dates < life.first - 2 * _DAY) | (console.dates_nearby < life.born - 2 * _DAY)
    is_later = np.fmax(console.dates, console.dates_nearby) > life.last + _DAY
    was_closed = _seems_older(console, life) and console.modified + _SLACK < life.first
    return bool((is_earlier | is_later).all()) or was_closed


def _seems_older(console: _Console, life: _Life) -> bool:
    """By the times of the files alone, which copying may have changed."""
    return console.modified + _SLACK < life.first_by_file


def _life(run: Chain, sources: Sequence[Source]) -> _Life:
    timed = [segment for segment in run.segments if segment.records]
    if not timed:
        return _Life(math.nan, math.nan, math.nan, sources[run.source].modified - _DAY)
    start, end = float(timed[0].records.time[0]), float(timed[-1].records.time[-1])
    offsets = [float(each.wall[0] - each.time[0]) for segment in timed if (each := segment.tokens.anchors)]
    first, last = (start + offsets[0], end + offsets[-1]) if offsets else (math.nan, math.nan)
    is_uptime = end < WALL_TIMES_FROM
    born = first - start if is_uptime else first if run.segments[0].is_fresh else math.nan
    first_by_file = sources[timed[-1].place.source].modified - (end if is_uptime else end - start)
    return _Life(born, first, last, first_by_file)


def _console(chain: Chain, source: Source) -> _Console:
    errors = [
        (segment.place_of(order).line, day)
        for segment in chain.segments
        for order, day in zip(segment.tokens.errors.order.tolist(), segment.tokens.errors.day, strict=True)
    ][-_MOST_ERRORS:]
    texts: dict[int, str] = {}
    with suppress(CutShort):
        wanted = (near for line, _ in errors for near in range(max(line - _REACH, 1), line + 1))
        texts = {line: text for line, (_, text) in quote(source, wanted).items()}
    dated = {line: date for line, text in texts.items() if (date := _date(text))}

    def nearby(line: int) -> float:
        return next((dated[each] for each in range(line, line - _REACH, -1) if each in dated), math.nan)

    return _Console(
        dates=days(np.array([day for _, day in errors])) * _DAY,
        dates_nearby=days(np.array([nearby(line) if math.isnan(day) else day for line, day in errors]))
        * _DAY,
        modified=source.modified,
    )


def _date(line: str) -> float | None:
    """As `yyyymmdd`."""
    for pattern in _DATES:
        if found := re.match(pattern, line):
            month = int(found["month"]) if found["month"].isdigit() else _MONTHS.find(found["month"]) // 4 + 1
            return float(int(found["year"]) * 10_000 + month * 100 + int(found["day"])) if month else None
    return None
