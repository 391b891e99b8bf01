"""The tables and timelines of a run's report."""

from collections.abc import Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from advisor.derive.ages import OLDEST_AGE, surviving_shares
from advisor.derive.series import Series
from advisor.facts.catalogue import Facts
from advisor.model.events import Collections, Kind, Phases, Waits
from advisor.model.overview import Age, Band, Citation, Group, Overview, Pause
from advisor.model.report import RunReport
from advisor.model.run import Run
from advisor.model.table import Array, code, count_of
from advisor.pipeline.close_ups import close_ups_of, rounded_outwards
from advisor.pipeline.timeline import build_timelines, failure_name, position

_MOST_GROUPS = 12
_MOST_DETAIL_GROUPS = 8
_LONGEST_PAUSES = 8
_BAND_EDGES_MS = np.array([0, *(step * 10.0**power for power in range(-2, 9) for step in (1, 2, 5))])
_MOST_BANDS = 12


def build_overview(facts: Facts, report: RunReport) -> Overview:
    series = facts.series
    run = series.run
    overview = Overview(
        is_timed=series.is_timed,
        citations=[
            Citation(at=position(series, cited.time), file=cited.file, line=cited.line)
            for finding in report.findings
            for cited in finding.evidence
            if cited.time is not None
        ],
        pause_groups=_longest(_pause_groups(series), _MOST_GROUPS),
        longest_pauses=_longest_pauses(series),
        distribution=_distribution(run.pauses.duration),
        phases=_named_groups(run, run.phases),
        concurrent_phases=_named_groups(run, run.concurrent),
        safepoints=_named_groups(run, run.safepoints),
        stalls=_named_groups(run, run.stalls),
        ages=_ages(series),
    )
    start, end = _extent(series)
    if end > start and (len(run.pauses) > 1 or run.usage):
        close_ups = close_ups_of(facts.losses, report, (start, end))
        spans = [(start, end), *(each[:2] for each in close_ups)]
        overview.timeline, *closer = build_timelines(facts.derived, facts.losses, spans)
        for timeline, close_up in zip(closer, close_ups, strict=True):
            timeline.focus = close_up.focus
        overview.close_up = closer[0] if closer else None
        overview.more_close_ups = sorted(closer[1:], key=lambda timeline: timeline.start)
    return overview


def _extent(series: Series) -> tuple[float, float]:
    if not series.is_timed:
        return 0.5, len(series.pauses) + 0.5
    start, end = series.run.start, series.run.end
    if len(series.pauses):
        start, end = min(start, series.time[0]), max(end, float(series.end_of(np.array(-1))))
    return rounded_outwards(start, end)


def _kind_name(kind: int) -> str:
    return "Phase" if kind == Kind.OTHER else Kind(kind).name.replace("_", " ").capitalize()


def _totals(codes: Array, durations: Array, among: Array) -> Iterator[tuple[int, Group]]:
    """A nameless group for each code. Codes are few, so a pass for each beats a sort."""
    left = among & ~np.isnan(durations)
    while left.any():
        first = int(codes[left.argmax()])
        is_member = left & (codes == first)
        left ^= is_member
        own = durations[is_member]
        yield (
            first,
            Group(
                name="",
                count=len(own),
                total_ms=_in_ms(own.sum(dtype=float)),
                max_ms=_in_ms(own.max(initial=0)),
            ),
        )


def _pause_groups(series: Series) -> Iterator[Group]:
    for kind in Kind:
        for cause, group in _totals(series.pauses.cause, series.pauses.duration, series.is_kind(kind)):
            yield replace(group, name=_kind_name(kind), cause=series.run.label(cause))


def _named_groups(run: Run, table: Waits | Phases | Collections) -> list[Group]:
    totals = _totals(
        table.name, table.duration, table.name != code("GC Worker Start")
    )  # which is a timestamp
    groups = (replace(group, name=run.label(name) or "Not named") for name, group in totals)
    return _longest(groups, _MOST_DETAIL_GROUPS)


def _longest(groups: Iterable[Group], most: int) -> list[Group]:
    return sorted(groups, key=lambda group: -group.total_ms)[:most]


def _longest_pauses(series: Series) -> list[Pause]:
    pauses = series.pauses
    if not len(pauses):
        return []
    cut = max(len(pauses) - _LONGEST_PAUSES, 0)
    rows = np.flatnonzero(pauses.duration >= np.partition(pauses.duration, cut)[cut])
    return [
        Pause(
            number=row + 1,
            time=round(float(series.time[row]), 3) if series.is_timed else None,
            ms=_in_ms(pauses.duration[row]),
            kind=_kind_name(int(pauses.kind[row])),
            cause=series.run.label(pauses.cause[row]),
            failure=failure_name(series, row),
            before_bytes=_bytes(pauses.before[row]),
            after_bytes=_bytes(pauses.after[row]),
        )
        for row in rows[np.argsort(-pauses.duration[rows], kind="stable")[:_LONGEST_PAUSES]].tolist()
    ]


def _in_ms(seconds: float) -> float:
    return round(float(seconds) * 1000, 3)


def _bytes(size: float) -> int | None:
    return int(size) if np.isfinite(size) else None


def _distribution(durations: Array) -> list[Band]:
    counts = np.histogram(durations, _BAND_EDGES_MS / 1000)[0]
    filled = np.flatnonzero(counts)
    if not len(filled):
        return []
    first, last = max(filled[0], filled[-1] + 1 - _MOST_BANDS), filled[-1]
    edges = _BAND_EDGES_MS.round(2).tolist()
    bands = [Band(from_ms=edges[i], to_ms=edges[i + 1], count=int(counts[i])) for i in range(first, last + 1)]
    if first > filled[0]:  # the first band takes in all below it
        bands[0].from_ms, bands[0].count = 0, int(counts[: first + 1].sum())
    return bands


def _ages(series: Series) -> list[Age]:
    """A collection leaves out the ages that hold nothing, so the mean is over all collections."""
    ages = series.run.ages
    tables = max(len(series.run.tenuring), count_of(ages.age == 1), 1)
    totals = {n: ages.size.sum(where=ages.age == n, dtype=np.float64) for n in range(1, OLDEST_AGE + 1)}
    shares = [
        None if np.isnan(share) else round(share, 3) for share in surviving_shares(series, ages).tolist()
    ]
    return [
        Age(age=age, mean_bytes=int(total / tables), surviving_share=shares[age - 1])
        for age, total in totals.items()
        if total > 0
    ]
