"""A file as chunks, one in memory at a time, and a chunk's events as columns."""

import struct
from array import array
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from advisor.model import limits
from advisor.model.table import Array
from advisor.readers.flight import MAGIC
from advisor.readers.flight.format.metadata import Field, Shape, Types, read_types
from advisor.readers.flight.format.pools import Pools, skippers
from advisor.readers.flight.format.values import Cursor, DamagedError, Encoding, integers

_HEADER = struct.Struct(">4sHHqqqqqqqB3x")
_METADATA, _CHECKPOINT = 0, 1
_NO_TYPE = 0xFFFF  # the types of the JDK have far lower ids
_BATCH = 1 << 18  # events
_MOST_CHECKPOINTS = 200_000
_LEAST_EVENT = 3  # bytes: its size, type and time
_PER_SECOND = {"NANOSECONDS": 1e9, "MICROSECONDS": 1e6, "MILLISECONDS": 1e3, "MILLISECONDS_SINCE_EPOCH": 1e3}


class Header(NamedTuple):
    magic: bytes
    major: int
    minor: int
    size: int
    last_checkpoint: int
    metadata: int
    start_ns: int  # since 1970
    duration_ns: int
    start_ticks: int
    ticks_per_second: int
    state: int  # 0 once the JVM has finished it


class Column(NamedTuple):
    field: Field
    values: Array  # for a string, the index of each in `texts`
    texts: Sequence[str] = ()


class Chunk:
    def __init__(self, header: Header, data: bytearray, earlier: Pools | None) -> None:
        """`earlier` is of the chunk before. It stands in for what an unfinished one lacks."""
        self.header, self.data, self.bytes = header, data, np.frombuffer(data, np.uint8)
        self._bounds = _event_bounds(data)
        self.is_finished = bool(self._bounds[-1] == header.size and header.metadata and not header.state)
        self._type_ids = np.empty(len(self._bounds) - 1, np.uint16)
        for first in range(0, len(self._type_ids), _BATCH):
            type_ids, _ = self._opened(self._bounds[:-1][first : first + _BATCH])
            self._type_ids[first : first + _BATCH] = type_ids.clip(-1, _NO_TYPE)
        stand_in = None if self.is_finished else earlier
        if described := list(self._cursors(_METADATA)):
            self.types: Types = read_types(described[-1])
        elif stand_in:
            self.types = stand_in.types
        else:
            raise DamagedError("it ends before the JVM wrote the description of its events")
        self.pools = Pools(data, self.types, stand_in)
        for cursor in self._cursors(_CHECKPOINT):
            self.pools.add(cursor)

    def _opened(self, starts: Array) -> tuple[Array, Array]:
        """The type of the events that start here, and where their fields do."""
        places = starts.astype(np.int64)
        integers(self.bytes, places)
        return integers(self.bytes, places), places

    def _cursors(self, type_id: int) -> Iterator[Cursor]:
        rows = np.flatnonzero(self._type_ids == type_id)
        if len(rows) > _MOST_CHECKPOINTS:
            raise DamagedError(f"a chunk of it describes itself in more than {_MOST_CHECKPOINTS:,} events")
        for at, end in zip(
            self._opened(self._bounds[rows])[1].tolist(), self._bounds[rows + 1].tolist(), strict=True
        ):
            yield Cursor(self.data, at, end)

    def events(self, name: str, wanted: Collection[str]) -> Iterator[dict[str, Column]]:
        """Those of the wanted fields that this JDK has, for a batch of events at a time."""
        type_id = self.types.ids.get(name, _METADATA)
        is_own = self._type_ids == type_id if _CHECKPOINT < type_id < _NO_TYPE else ()
        for first in range(0, len(is_own), _BATCH):
            if len(rows := first + np.flatnonzero(is_own[first : first + _BATCH])):
                _, places = self._opened(self._bounds[rows])
                columns = self.read(self.types.fields(type_id), places, wanted)
                if (places > self._bounds[rows + 1]).any():
                    raise DamagedError("an event is shorter than its fields")
                yield columns

    def read(self, fields: Sequence[Field], places: Array, wanted: Collection[str]) -> dict[str, Column]:
        """The values at these places, which are moved on past the last field that is wanted."""
        columns = {}
        last = max((index for index, field in enumerate(fields) if field.name in wanted), default=-1)
        for field in fields[: last + 1]:
            if field.shape is Shape.ARRAY:
                self._skip_each(field, places)
                continue
            if field.shape is Shape.STRING:
                column = self._strings(field, places)
            elif field.width:
                raw = self.bytes[places[:, None] + np.arange(field.width)]
                column = Column(field, raw.view(f">f{field.width}" if field.width > 1 else np.uint8)[:, 0])
                places += field.width
            else:
                values = integers(self.bytes, places)
                column = Column(
                    field, values.astype(np.int32).astype(np.int64) if field.is_narrow else values
                )
            if field.name in wanted:
                columns[field.name] = column
        return columns

    def seconds(self, column: Column) -> Array:
        """A length of time, or an instant as seconds since the chunk began."""
        field, header = column.field, self.header
        is_ticks = field.unit == "TICKS"
        per_second = header.ticks_per_second if is_ticks else _PER_SECOND.get(field.unit, 1)
        start = header.start_ticks / per_second if is_ticks else header.start_ns / 1e9
        seconds: Array = column.values / per_second - start * field.is_instant
        return seconds

    def _skip_each(self, field: Field, places: Array) -> None:
        (skip,) = skippers([field])
        for row, place in enumerate(places.tolist()):
            skip(cursor := Cursor(self.data, place, len(self.data)))
            places[row] = cursor.at

    def _strings(self, field: Field, places: Array) -> Column:
        """Events repeat a few names, so each is decoded once."""
        starts = places.copy()
        encodings = self.bytes[places]
        is_counted = (encodings == Encoding.UTF_8) | (encodings == Encoding.LATIN_1)
        ends = places[is_counted] + 1
        lengths = integers(self.bytes, ends)
        places[is_counted] = ends + lengths.clip(0, len(self.data))
        others = places[~is_counted]
        self._skip_each(field, others)
        places[~is_counted] = others
        if (places[:-1] > starts[1:]).any():  # or each might be as long as the chunk
            raise DamagedError("a string runs past the event that holds it")
        known: dict[bytes, int] = {}
        view = memoryview(self.data)
        spans = zip(starts.tolist(), places.tolist(), strict=True)
        indexes = [known.setdefault(view[start:end].tobytes(), len(known)) for start, end in spans]
        found = (Cursor(each, 0, len(each)).string() for each in known)
        texts = [
            self.pools.get(field.type_id, each).text() if isinstance(each, int) else each for each in found
        ]
        return Column(field, np.array(indexes), texts)


def chunks_of(content: Iterator[bytes]) -> Iterator[Chunk]:
    """Raises DamagedError or IndexError after the last that can be read."""
    data, earlier = bytearray(), None
    while _fill(data, content, _HEADER.size) or data:
        header = _header(data)
        # A chunk that JDK 8 or 11 was killed in states no size.
        _fill(data, content, (header.size or limits.RECORDING_CHUNK_BYTES) + 1)
        size = header.size or len(data)
        if size > limits.RECORDING_CHUNK_BYTES:
            raise _too_large()
        rest = data[size:]
        del data[size:]
        chunk = Chunk(header, data, earlier)
        yield chunk
        if not chunk.is_finished and not rest.startswith(MAGIC[: len(rest)]):
            return  # what the JVM wrote after its last flush lacks its constants
        data, earlier = rest, chunk.pools if chunk.is_finished else None


def _fill(data: bytearray, content: Iterator[bytes], size: int) -> bool:
    while len(data) < size and (piece := next(content, b"")):
        data += piece
    return len(data) >= size


def _header(data: bytearray) -> Header:
    if len(data) < _HEADER.size or not data.startswith(MAGIC):
        raise DamagedError("a chunk's header is missing or cut off")
    header = Header(*_HEADER.unpack_from(data))
    if header.major != 2:
        raise DamagedError(
            f"it has format {header.major}.{header.minor}, and only format 2 is read, which OpenJDK 8u262 and"
            " every JDK from 11 on write"
        )
    if header.size > limits.RECORDING_CHUNK_BYTES:
        raise _too_large()
    if header.ticks_per_second < 1000 or (header.size and header.size < _HEADER.size):
        raise DamagedError("a chunk's header is damaged")
    return header


def _too_large() -> DamagedError:
    return DamagedError(f"a chunk of it is larger than {limits.RECORDING_CHUNK_BYTES >> 20} MiB")


def _event_bounds(data: bytearray) -> Array:
    """Where each whole event starts, and the last ends. Each follows from the one before, so this is a loop."""
    places, at, end = array("i"), _HEADER.size, len(data)
    add, cursor = places.append, Cursor(data, 0, end)
    try:
        for _ in range(limits.RECORDING_CHUNK_EVENTS):
            add(at)
            size = data[at]
            if size > 127:
                # JDK 8 and 11 pad every size to four bytes.
                if data[at + 1] == 128 and data[at + 2] == 128 and not data[at + 3]:
                    size -= 128
                else:
                    cursor.at = at
                    size = cursor.integer()
            at += size
            if size < _LEAST_EVENT or at > end:
                break
        else:
            raise DamagedError(f"a chunk of it has more than {limits.RECORDING_CHUNK_EVENTS:,} events")
    except IndexError:  # the end of the data
        pass
    return np.frombuffer(places, np.intc)
