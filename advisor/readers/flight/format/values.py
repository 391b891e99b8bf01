"""Single values: integers of seven bits to the byte, and strings."""

from enum import IntEnum

import numpy as np

from advisor.model.table import Array, distinct

_LAST_SHIFT = 56  # the ninth byte has all eight bits


class DamagedError(Exception):
    """The message says what is wrong with the file."""


class Encoding(IntEnum):
    NULL = 0
    EMPTY = 1
    POOLED = 2
    UTF_8 = 3
    CHARACTERS = 4
    LATIN_1 = 5


class Cursor:
    """Reading past the data raises IndexError."""

    __slots__ = ("at", "data", "end")

    def __init__(self, data: bytes | bytearray, at: int, end: int) -> None:
        self.data, self.at, self.end = data, at, end

    def byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def integer(self) -> int:
        data, at = self.data, self.at
        value = shift = 0
        while (byte := data[at]) > 127 and shift < _LAST_SHIFT:
            value |= (byte & 127) << shift
            shift += 7
            at += 1
        self.at = at + 1
        return value | byte << shift

    def count(self) -> int:
        """Of things that take at least a byte each."""
        count = self.integer()
        if count > self.end - self.at:
            raise DamagedError("a count in it is larger than the event that holds it")
        return count

    def string(self) -> str | int:
        """The text, or its key in the pool of strings."""
        encoding = self.byte()
        if encoding in (Encoding.UTF_8, Encoding.LATIN_1):
            length = self.count()
            self.at += length
            codec = "utf-8" if encoding == Encoding.UTF_8 else "latin-1"
            return self.data[self.at - length : self.at].decode(codec, "replace")
        if encoding == Encoding.CHARACTERS:
            units = "".join([chr(self.integer() & 0xFFFF) for _ in range(self.count())])
            return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if encoding > Encoding.LATIN_1:
            raise DamagedError("a string in it has an unknown encoding")
        return self.integer() if encoding == Encoding.POOLED else ""


def integers(data: Array, places: Array) -> Array:
    """The signed 64-bit integer at each of these places, which are moved on past them."""
    byte = data[places]
    values = (byte & 127).astype(np.int64)
    places += 1
    rows: Array | slice = slice(None)
    for shift in range(7, _LAST_SHIFT + 1, 7):
        goes_on = byte > 127
        if not goes_on.all():
            rows = np.flatnonzero(goes_on) if isinstance(rows, slice) else rows[goes_on]
        byte = data[places[rows]]
        if not len(byte):
            break
        values[rows] |= (byte & 127 if shift < _LAST_SHIFT else byte).astype(np.int64) << shift
        places[rows] += 1
    return values


def indexed(values: Array) -> tuple[list[int], Array]:
    """Each value once, and the index of each among those. Keys repeat, so this beats sorting with an inverse."""
    keys = distinct(values)
    return keys.tolist(), np.searchsorted(keys, values)
