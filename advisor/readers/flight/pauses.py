"""One pause for each GCPhasePause event, with what the other events state of its collection."""

import numpy as np

from advisor.model.collectors import TRAITS
from advisor.model.events import Kind, Mark, Pauses, causes
from advisor.model.table import Array, codes
from advisor.readers.flight.recording import Recording
from advisor.readers.flight.sizes import sizes_of
from advisor.readers.gclog.grammar.forms import Fields
from advisor.readers.gclog.grammar.shared import read_title

_WHOLE = "GC Pause"  # the name of a pause that is a whole collection
_YOUNG = codes("G1New", "ParallelScavenge", "DefNew", "ParNew")
_G1_TYPES = {
    "Initial Mark": Mark.STARTS_MARKING,
    "Concurrent Start": Mark.STARTS_MARKING,
    "Prepare Mixed": Mark.PREPARES_MIXED,
}
_PINS_SINCE = 22
_ROOMY = 0.85  # of the heap; regions are seldom quite full
_AT_ONCE = 0.05  # seconds between two parts of one stop


def pauses_of(recording: Recording, labels: dict[int, str]) -> Pauses:
    rows, collections = recording["GCPhasePause"], recording["GarbageCollection"]
    ids = rows["gcId"]
    names, index = recording.names(rows["name"])
    meanings = [_meaning(name) for name in names]
    kind = np.array([each["kind"] for each in meanings], np.uint8)[index]
    marks = np.array([each["marks"] for each in meanings], np.uint16)[index]
    cause = recording.labelled([str(each.get("cause", "")) for each in meanings], index, labels)

    collected = collections.for_collections(ids, "name")
    is_whole = np.array([name == _WHOLE for name in names], bool)[index] & ~np.isnan(collected)
    kind[is_whole] = np.where(np.isin(collected[is_whole], _YOUNG), Kind.YOUNG, Kind.FULL)
    has_cause = is_whole | (kind == Kind.FULL)
    stated = recording.names(collections.for_collections(ids[has_cause], "cause"))
    cause[has_cause] = recording.labelled(*stated, labels)
    types = recording["G1GarbageCollection"].for_collections(ids, "type")
    kind[is_whole & np.isin(types, codes("Mixed"))] = Kind.MIXED
    for name, mark in _G1_TYPES.items():
        marks[is_whole & np.isin(types, codes(name))] |= int(mark)

    pauses = Pauses(time=rows.start, duration=rows.end - rows.start, kind=kind, cause=cause, marks=marks)
    if len(pauses):
        pauses = pauses.with_columns(gc_id=ids.astype(np.float32))
        _mark_failures(pauses, recording, ids)
        columns = sizes_of(pauses, recording, ids) | _cpu(pauses, recording, ids)
        stated_columns = {name: each for name, each in columns.items() if not np.isnan(each).all()}
        pauses = pauses.with_columns(
            **{name: each.astype(np.float32) for name, each in stated_columns.items()}
        )
        _mark_pinned(pauses, recording)
    return pauses


def _meaning(name: str) -> Fields:
    """A recording names the other pauses as a log does, but for CMS's remark."""
    title, bracket, rest = ("Remark" if name == "Final Mark" else name.removeprefix("Pause ")).partition(" (")
    fields: Fields = {"title": title, "qualifiers": bracket + rest}
    read_title(fields)
    return fields


def _mark_failures(pauses: Pauses, recording: Recording, ids: Array) -> None:
    for event, mark in (
        ("EvacuationFailed", Mark.EVACUATION_FAILED),
        ("PromotionFailed", Mark.PROMOTION_FAILED),
    ):
        pauses.marks[np.isin(ids, recording[event]["gcId"])] |= int(mark)
    fulls = np.flatnonzero(pauses.kind == Kind.FULL)
    if TRAITS[recording.collector].hides_failures:
        # Its log shows the failed young collection and the Full GC as one pause, and the harm is in the second.
        rows = fulls[(fulls > 0) & pauses.marked(Mark.PROMOTION_FAILED)[fulls - 1]]
        pauses.marks[rows - 1] &= ~np.uint16(Mark.PROMOTION_FAILED)
        pauses.marks[rows] |= int(Mark.PROMOTION_FAILED)
    if TRAITS[recording.collector].sweeps:
        times = recording["ConcurrentModeFailure"].start
        following = np.searchsorted(pauses.time[fulls] + pauses.duration[fulls], times)
        is_near = np.append(pauses.time[fulls], np.inf)[following] < times + _AT_ONCE
        rows = fulls[following[is_near]]
        is_forced = np.isin(pauses.cause[rows], causes("Allocation Failure", "GCLocker Initiated GC"))
        pauses.marks[rows] |= np.where(is_forced, Mark.MODE_FAILURE, Mark.MODE_INTERRUPTED).astype(np.uint16)


def _mark_pinned(pauses: Pauses, recording: Recording) -> None:
    """The same event stands for an object that native code has pinned. It was that if there was room for copies."""
    if recording.jdk.low >= _PINS_SINCE:
        needed = pauses.before + pauses.young_after + np.maximum(pauses.old_after - pauses.old_before, 0)
        had_room = needed < _ROOMY * recording["GCHeapConfiguration"].last("maxSize")
        is_pinned = had_room & pauses.marked(Mark.EVACUATION_FAILED)
        pauses.marks[is_pinned] ^= np.uint16(Mark.EVACUATION_FAILED | Mark.PINNED)


def _cpu(pauses: Pauses, recording: Recording, ids: Array) -> dict[str, Array]:
    """The times are stated as a pause ends. The pauses of a marking cycle share one id, so the time tells whose."""
    rows = recording["GCCPUTime"]
    owners = np.searchsorted(pauses.time, rows.start) - 1
    is_own = (owners >= 0) & (rows.start < (pauses.time + pauses.duration)[owners] + _AT_ONCE)
    columns = {name: np.full(len(pauses), np.nan) for name in ("user", "sys", "real")}
    for column, field in zip(columns.values(), ("userTime", "systemTime", "realTime"), strict=True):
        column[owners[is_own]] = rows[field][is_own]
    workers = recording["GCPhaseParallel"]
    return columns | {
        "workers": workers.take(np.argsort(workers["gcWorkerId"])).for_collections(ids, "gcWorkerId") + 1
    }
