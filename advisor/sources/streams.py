"""A file's bytes, decompressed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.model.units import Unit, show
from advisor.sources.pinning import Pin, PinnedFile

CHUNK_BYTES = 1 << 17
_CRUMB_BYTES = 64


@contextmanager
def open_unpacked(pin: Pin) -> Iterator[IO[bytes]]:
    with io.BufferedReader(PinnedFile(pin)) as raw:
        # Plain text need not wait for the decompressors to load.
        if pin.part or raw.peek().isascii():
            yield raw
            return
        from xopen import xopen

        # Given a stream with no name, xopen goes by the content: a browser may have unpacked `gc.log.gz`.
        with xopen(raw, "rb", threads=0) as stream:
            yield stream


def unpacked(pin: Pin) -> Iterator[bytes]:
    """All that can be had of a file before any error is raised: the end of a cut log is often the incident."""
    offset = 0
    try:
        with open_unpacked(pin) as stream:
            for chunk in chunks(stream):
                offset += len(chunk)
                yield chunk
    except EOFError:  # the decompressor has dropped the chunk that it broke off in
        with open_unpacked(pin) as stream:
            stream.seek(offset)
            yield from chunks(stream, _CRUMB_BYTES)
        raise


def chunks(stream: IO[bytes], size: int | None = None) -> Iterator[bytes]:
    """`read1` hands over what it has before a damaged stream raises; `read` would lose it."""
    read = getattr(stream, "read1", stream.read)
    return iter(lambda: read(size or CHUNK_BYTES), b"")


def check_size(name: str, size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise InputError(f"{name}: more than {show(limits.UNPACKED_BYTES, Unit.SIZE)} unpacked")
