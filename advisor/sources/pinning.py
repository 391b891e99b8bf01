"""A log as it was when the analysis began. It is read twice, for figures and for quotes, and may rotate between."""

import io
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from advisor.model.errors import InputError

_SAMPLES = 16
_SAMPLE_BYTES = 1024


class CutShort(Exception):
    """The source cannot be read to its end. The blocks before it were whole."""


class Overwritten(CutShort, InputError):
    def __str__(self) -> str:
        return "the file was overwritten or removed during the analysis"


class Pin(NamedTuple):
    """Enough to know the content again, in another process and under another name, with no file held open."""

    path: Path
    size: int
    modified: int
    checksum: int
    part: tuple[int, int] | None = None  # the offsets of its start and end, if only a part is to be read

    @property
    def span(self) -> tuple[int, int]:
        return self.part or (0, self.size)


def pin(path: Path) -> Pin:
    with io.FileIO(path) as file:
        size, modified = _state(file)
        return Pin(path, size, modified, _checksum(file, size))


def _state(file: io.FileIO) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns


def _checksum(file: io.FileIO, size: int) -> int:
    """Of samples from the first byte to the last: every line of a log has its time, so they tell logs apart."""
    checksum, length = 0, min(size, _SAMPLE_BYTES)
    for index in range(_SAMPLES + 1):
        file.seek((size - length) * index // _SAMPLES)
        checksum = zlib.crc32(file.read(length), checksum)
    return checksum


class PinnedFile(io.RawIOBase):
    """Gives the pinned bytes or raises Overwritten. It follows them when rotation renames or copies the file."""

    _file: io.FileIO | None = None

    def __init__(self, pinned: Pin) -> None:
        self._pin = pinned
        self._offset, self._end = pinned.span
        self._checked = (-1, -1)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._offset = offset + (0, self._offset, self._pin.size)[whence]
        return self._offset

    def readinto(self, buffer: Any) -> int:
        while room := max(self._end - self._offset, 0):
            file = self._file = self._file or self._find()
            file.seek(self._offset)
            count = file.readinto(memoryview(buffer)[:room]) or 0
            if self._is_intact(file):  # asked after the read, so that it vouches for these bytes
                self._offset += count
                return count
            file.close()
            self._file = None
        return 0

    def close(self) -> None:
        if self._file:
            self._file.close()
        super().close()

    def _is_intact(self, file: io.FileIO) -> bool:
        pinned = self._pin
        size, modified = state = _state(file)
        if state == self._checked:
            return True
        is_rewritten = file.name == pinned.path and size == pinned.size and modified != pinned.modified
        if size < pinned.size or is_rewritten or _checksum(file, pinned.size) != pinned.checksum:
            return False
        self._checked = state
        return True

    def _find(self) -> io.FileIO:
        if file := self._opened(self._pin.path):
            return file
        with suppress(OSError):
            for path in self._pin.path.parent.iterdir():
                if file := self._opened(path):
                    return file
        raise Overwritten

    def _opened(self, path: Path) -> io.FileIO | None:
        self._checked = (-1, -1)
        with suppress(OSError):
            if path.is_file():
                if self._is_intact(file := io.FileIO(path)):
                    return file
                file.close()
        return None
