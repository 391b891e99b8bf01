"""The events that are wanted, taken out of each chunk. No other event is decoded, and no thread's name."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from advisor.model import limits
from advisor.model.code import Code
from advisor.model.errors import InputError
from advisor.model.table import Array, code, codes
from advisor.readers.flight.format.chunks import Chunk, Column, chunks_of
from advisor.readers.flight.format.metadata import Shape
from advisor.readers.flight.format.values import DamagedError, indexed
from advisor.readers.flight.samples import code_in
from advisor.readers.protocol import Progress
from advisor.sources import Source
from advisor.sources.streams import check_size, unpacked

# The fields of each event, beside its `startTime` and `duration`.
WANTED = {
    "GarbageCollection": "gcId name cause",
    "G1GarbageCollection": "gcId type",
    "YoungGarbageCollection": "gcId tenuringThreshold",
    "GCPhasePause": "gcId name",
    "GCPhasePauseLevel1": "name",
    "GCPhaseConcurrent": "gcId name",
    "GCPhaseParallel": "gcId gcWorkerId",
    "GCCPUTime": "userTime systemTime realTime",
    "GCHeapSummary": "gcId when heapUsed heapSpace.committedSize",
    "G1HeapSummary": "gcId when edenUsedSize edenTotalSize survivorUsedSize",
    "PSHeapSummary": "gcId when oldObjectSpace.used oldObjectSpace.size edenSpace.used edenSpace.size"
    " fromSpace.used fromSpace.size toSpace.used",
    "MetaspaceSummary": "gcId when metaspace.used metaspace.committed",
    "TenuringDistribution": "gcId age size",
    "GCReferenceStatistics": "gcId type count",
    "EvacuationFailed": "gcId",
    "PromotionFailed": "gcId",
    "ConcurrentModeFailure": "gcId",
    "MetaspaceOOM": "metadataType",
    "ZAllocationStall": "",
    "SafepointBegin": "",
    "ExecuteVMOperation": "operation safepoint safepointId",
    "DataLoss": "amount",
    "JVMInformation": "jvmVersion jvmArguments jvmStartTime pid",
    "GCConfiguration": "youngCollector oldCollector parallelGCThreads concurrentGCThreads",
    "GCHeapConfiguration": "maxSize initialSize usesCompressedOops",
    "YoungGenerationConfiguration": "minSize maxSize newRatio",
    "CPUInformation": "hwThreads",
    "PhysicalMemory": "totalSize",
    "ContainerConfiguration": "effectiveCpuCount memoryLimit",
    "ContainerCPUThrottling": "cpuElapsedSlices cpuThrottledSlices",
    "DirectBufferStatistics": "memoryUsed",
    "ResidentSetSize": "peak",
    "NativeMemoryUsage": "type committed",
    "JavaThreadStatistics": "peakCount",
    # A flag's type, and so its event, differs between JDKs.
    **{f"{kind}Flag": "name value" for kind in ("Boolean", "Int", "UnsignedInt", "Long", "UnsignedLong")},
}
_CLOCKS_APART = 60.0  # seconds; ticks that start further than this from the JVM's start are no uptime


class Rows:
    """Events of one type. A name stands as its `code`, times are uptimes, and a field that this JDK lacks is NaN."""

    def __init__(self, columns: Mapping[str, Array]) -> None:
        self._columns = columns

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def __getitem__(self, field: str) -> Array:
        return self._columns[field] if field in self._columns else np.full(len(self), np.nan)

    @property
    def start(self) -> Array:
        return self["startTime"]

    @property
    def end(self) -> Array:
        ends: Array = self.start + np.nan_to_num(self["duration"])
        return ends

    def last(self, field: str) -> float:
        return float(self[field][-1]) if len(self) else np.nan

    def take(self, rows: Array) -> Self:
        return type(self)({field: column[rows] for field, column in self._columns.items()})

    def where(self, field: str, *names: str) -> Self:
        return self.take(np.isin(self[field], codes(*names)))

    def for_collections(self, gc_ids: Array, field: str) -> Array:
        """The field of the last event with each of these ids, or NaN."""
        by_id = np.argsort(self["gcId"], kind="stable")
        ids, values = (np.append(self[each][by_id], np.nan) for each in ("gcId", field))
        rows = np.searchsorted(ids[:-1], gc_ids, "right") - 1
        return np.where(ids[rows] == gc_ids, values[rows], np.nan)

    @classmethod
    def joined(cls, parts: Sequence["Rows"]) -> Self:
        """In order of time. A file has them in the order in which the JVM emptied its buffers."""
        fields = {field for part in parts for field in part._columns}
        rows = cls({field: np.concatenate([part[field] for part in parts]) for field in fields})
        return rows.take(np.argsort(rows.start, kind="stable"))


class Part(NamedTuple):
    """What is kept of one chunk."""

    file: str
    born: float  # when the JVM started, in seconds since 1970
    zone: float
    start: float  # uptime
    end: float
    is_finished: bool
    events: dict[str, Rows]
    texts: dict[int, str]  # for each code; some are private
    code: Code


def read_parts(source: Source, progress: Progress | None) -> tuple[list[Part], str | None]:
    """And why the rest of the file, if any, cannot be read."""
    parts: list[Part] = []
    damage: list[str] = []
    try:
        for chunk in chunks_of(_content(source, progress, damage)):
            parts.append(_part(source.name, chunk))
            if len(parts) > limits.RECORDING_CHUNKS:
                raise InputError(f"{source.name}: more than {limits.RECORDING_CHUNKS:,} chunks")
    except DamagedError as error:
        damage.append(str(error))
    except IndexError:
        damage.append("a value in it runs past the end of its chunk")
    return parts, next(iter(damage), None)


def _content(source: Source, progress: Progress | None, damage: list[str]) -> Iterator[bytes]:
    total = 0
    try:
        for piece in unpacked(source.pin):
            total += len(piece)
            check_size(source.name, total)
            if progress:
                progress(len(piece))
            yield piece
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        damage.append(str(error))


def _part(file: str, chunk: Chunk) -> Part:
    header, start = chunk.header, _uptime_at_start(chunk)
    texts: dict[int, str] = {}
    events = {}
    for name, fields in WANTED.items():
        batches = [
            _needed(
                name, Rows({field: _numbers(chunk, each, start, texts) for field, each in columns.items()})
            )
            for columns in chunk.events(f"jdk.{name}", ["startTime", "duration", *fields.split()])
        ]
        if batches:
            events[name] = Rows.joined(batches)
    ends = [start + header.duration_ns / 1e9, *(rows.end.max() for rows in events.values() if len(rows))]
    # A chunk that was cut off may lack any of its later events, so it ends with the last collection that it shows.
    collections = events.get("GarbageCollection")
    end = max(ends) if chunk.is_finished or not collections else collections.end.max()
    born = header.start_ns / 1e9 - start
    return Part(
        file,
        born,
        chunk.types.zone,
        start,
        float(end),
        chunk.is_finished,
        events,
        texts,
        code_in(chunk, start),
    )


def _uptime_at_start(chunk: Chunk) -> float:
    """HotSpot's ticks count from its start, as the uptime of a GC log does. Those of other writers need not."""
    by_ticks = chunk.header.start_ticks / chunk.header.ticks_per_second
    stated = next(chunk.events("jdk.JVMInformation", ["jvmStartTime"]), {}).get("jvmStartTime")
    by_date = -float(chunk.seconds(stated)[0]) if stated else by_ticks
    return max(by_ticks if abs(by_ticks - by_date) < _CLOCKS_APART else by_date, 0)


def _numbers(chunk: Chunk, column: Column, start: float, texts: dict[int, str]) -> Array:
    field, names, places = column.field, column.texts, column.values
    if field.shape is Shape.KEY:
        keys, places = indexed(column.values)
        names = [chunk.pools.get(field.type_id, key).text() for key in keys]
    elif field.shape is not Shape.STRING:
        return chunk.seconds(column) + start * field.is_instant if field.unit else column.values.astype(float)
    found = list(map(code, names))
    texts.update(zip(found, names, strict=True))
    labels: Array = np.array(found, float)[places]
    return labels


def _needed(name: str, rows: Rows) -> Rows:
    """Without those whose time is damaged. And two kinds of events would take most of the memory."""
    rows = rows.take((rows.start >= 0) & (rows.end >= rows.start))
    if name == "TenuringDistribution":
        sizes = rows["size"]
        is_faulty = len(rows) > 1 and sizes.min() == sizes.max() > 0  # JDK 8 states one size for every age
        return rows.take(((sizes > 0) | (rows["age"] == 1)) & (not is_faulty))
    if name == "GCPhaseParallel":  # the highest worker of each collection
        ordered = rows.take(np.lexsort((rows["gcWorkerId"], rows["gcId"])))
        return ordered.take(np.diff(ordered["gcId"], append=np.inf) != 0)
    return rows
