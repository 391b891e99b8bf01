"""A file's bytes, decompressed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

CHUNK_BYTES = 1 << 17
_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)


@contextmanager
def open_unpacked(path: Path) -> Iterator[IO[bytes]]:
    # Given a stream with no name, xopen goes by the content: a browser may have unpacked `gc.log.gz`.
    with os.fdopen(os.open(path, _READ_ONLY), "rb") as raw, xopen(raw, "rb", threads=0) as stream:
        yield stream


def chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """`read1` hands over what it has before a damaged stream raises; `read` would lose it."""
    read = getattr(stream, "read1", stream.read)
    return iter(lambda: read(CHUNK_BYTES), b"")
