"""A recording beside the GC log of the same JVM. The log has the collections, and the recording adds the rest."""

from collections.abc import Sequence

import numpy as np

from advisor.derive.statistics import first_known, median
from advisor.derive.window import between
from advisor.model.code import Code
from advisor.model.jdk import JdkRange
from advisor.model.quotes import Quote
from advisor.model.run import Run
from advisor.model.table import Array
from advisor.readers.flight import FlightRecorder
from advisor.readers.flight.citing import citations
from advisor.readers.partial.joining import agree, has_collections

_SAME_TIME = 0.005  # seconds by which the two may differ about the end of a pause
_SAME_START = 0.3  # seconds by which they may differ about the JVM's start
_ANY_ZONE = 900.0  # seconds, of which the offset of every time zone is a multiple
_MOST_MATCH = 0.6  # of the pauses; a log joins some that a recording lists apart
_LEAST_EVENTS = 3
_BEFORE_RECORDING = 3  # cycles that may run before a recording that starts with the JVM
_COMPARED = 2000  # pauses
_MOST_SIZES = 200  # of humongous objects, each of which takes a quote
_APART = "Nothing shows that this recording is of the same JVM as a GC log beside it, so it was judged alone."
_BEYOND = "This is the part of the recording that the GC log of its JVM does not cover."


def with_recordings(runs: Sequence[Run]) -> list[Run]:
    logs = [run for run in runs if run.reader != FlightRecorder.name]
    candidates = [log for log in logs if not log.is_partial and has_collections(log)]
    alone = []
    for recording in (run for run in runs if run.reader == FlightRecorder.name):
        fits = [(log, shift) for log in candidates if (shift := _shift(log, recording)) is not None]
        if len(fits) != 1:
            recording.notes += [_APART] if candidates else []
            alone.append(recording)
        elif _tells_less(log := fits[0][0], recording):
            recording.files = [*log.files, *recording.files]
            candidates.remove(log)
            logs[logs.index(log)] = recording
        else:
            alone += _beyond(recording, *fits[0])
            _add(recording, *fits[0])
    return [*logs, *alone]


def _tells_less(log: Run, recording: Run) -> bool:
    """A terse log of ZGC has no pauses, so a recording of all its cycles but the first few takes its place."""
    return not (log.pauses or log.events) and len(recording.cycles) >= len(log.cycles) - _BEFORE_RECORDING > 0


def _shift(log: Run, recording: Run) -> float | None:
    """What turns the recording's times into the log's. None unless both are of one JVM."""
    if not (log.clock and recording.clock and agree(log, recording)) or log.code.is_recorded:
        return None
    shift, dates_agree = 0.0, False
    if log.clock.anchors:
        anchor, own = log.clock.anchors[0], recording.clock.anchors[0]
        apart = own.offset - anchor.offset
        if anchor.zone is None:
            apart += -round(apart / _ANY_ZONE) * _ANY_ZONE if log.clock.is_uptime else own.zone or 0
        dates_agree = log.clock.is_uptime and abs(apart) < _SAME_START
        shift = 0.0 if log.clock.is_uptime else apart
    elif not log.clock.is_uptime:
        return None
    offsets = _offsets(log, recording, shift)
    drift = float(np.clip(first_known(median(offsets), 0), -_SAME_START, _SAME_START))
    matches = abs(offsets - drift) < _SAME_TIME
    if len(matches) < _LEAST_EVENTS:
        return shift if dates_agree and (abs(offsets) < _SAME_START).all() else None
    return shift + drift if matches.mean() >= _MOST_MATCH else None


def _offsets(log: Run, recording: Run, shift: float) -> Array:
    """From the end of each recorded pause in the time of the log to the nearest in the log. Or else of cycles."""
    logged, ends = (
        run.pauses.time + run.pauses.duration if log.pauses else run.cycles.time for run in (log, recording)
    )
    ends = ends[(ends + shift > log.start) & (ends + shift < log.end + _SAME_TIME)][:_COMPARED] + shift
    bounds = np.concatenate([[-np.inf], np.sort(logged), [np.inf]])
    following = np.searchsorted(bounds, ends)
    later, earlier = bounds[following] - ends, bounds[following - 1] - ends
    offsets: Array = np.where(later < -earlier, later, earlier).clip(-1, 1)
    return offsets


def _beyond(recording: Run, log: Run, shift: float) -> list[Run]:
    """A log that was rotated away, or copied earlier, must not hide the trouble that the recording shows."""
    spans = (recording.start, log.start - shift - _SAME_TIME), (log.end - shift, recording.end)
    inside = np.clip(spans, recording.start, recording.end).tolist()
    parts = (between(recording, start, end) for start, end in inside if start < end)
    # One may have been under way when the log ended.
    found = [part for part in parts if len(part.pauses) > 1 or (part.pauses.duration > _SAME_START).any()]
    for part in found:
        part.notes, part.quotes = [_BEYOND], list(part.quotes)
    return found


def _add(recording: Run, log: Run, shift: float) -> None:
    log.files += recording.files
    log.code = _shifted(recording.code, shift)
    log.snapshot = recording.snapshot.then(log.snapshot)
    log.collector = log.collector or recording.collector
    log.jdk = JdkRange(max(log.jdk.low, recording.jdk.low), min(log.jdk.high, recording.jdk.high))
    log.take_header(recording)
    if (sizes := recording.humongous_sizes) and not log.humongous_sizes:
        sizes = sizes.take(slice(None, None, len(sizes) // _MOST_SIZES + 1))
        cited = citations(recording, sizes.order)
        quotes = (Quote(cited[order].file, 0, cited[order].text or "") for order in sizes.order.tolist())
        orders = np.array([log.order_for(quote) for quote in quotes], np.int32)
        log.humongous_sizes = sizes.with_columns(order=orders, time=sizes.time + shift)


def _shifted(code: Code, shift: float) -> Code:
    tables = {name: getattr(code, name) for name in ("allocations", "large", "kept", "gc_calls")}
    moved = {name: table.with_columns(time=table.time + shift) for name, table in tables.items()}
    return code._replace(start=code.start + shift, end=code.end + shift, **moved)
