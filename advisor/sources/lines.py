"""A source as blocks of lines, and the way back from such a line to the one that the user can open.

The reader also breaks lines at a lone carriage return and at a hole of NUL bytes, where `sed` does not.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np
import webencodings

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.model.table import count_of
from advisor.sources.discover import Source
from advisor.sources.pinning import CutShort, Overwritten
from advisor.sources.streams import check_size, unpacked
from advisor.sources.unwrap import ends_inside_a_line, unwrap

BLOCK_BYTES = 2 << 20
HOLE_MARK = b"\x1a"  # ends the line that a hole of NUL bytes follows
# What a pause in UTF-8 turns into after a UTF-16 byte-order mark, at an even and at an odd offset.
_MISREAD = [part.decode("utf-16-le") for part in (b"secs", b"ecs]", b"Paus", b"ause")]
_RECORD_WORDS = (
    b"GC(",
    b"[GC",
    b"Full GC",
    b"Pause ",
    b"Stall (",
    b"o-space",
    b"<exclusive-end",
    b"OutOfMemoryError",
)
# In an overlong line, the grammar counts this as a pause that went unread.
_LOST_RECORD = b" GC(0) Pause Full 0ms "
_START_BYTES = 64 << 10
_GC_LINE = re.compile(r"\]\[gc[\w,]* *\] |\[(?:Full )?GC [(\[p]|GC\(\d+\) ")
_HOLE = re.compile(rb"\0\0\0\0+")


class EndsMidLine(CutShort):
    """All has been read, but the last line had no line feed: the file may still be being written."""


def blocks(source: Source, block_bytes: int = BLOCK_BYTES) -> Iterator[bytes]:
    """UTF-8 text in which every line ends with a line feed."""
    return map(_plain, _raw_blocks(source, block_bytes))


def start_of(source: Source) -> bytes:
    """Its first bytes after unpacking, to tell its kind by. Whoever reads it will report any damage."""
    try:
        return next(unpacked(source.pin), b"")
    except Exception:  # each decompressor has errors of its own
        return b""


def text_at_start(source: Source) -> str:
    """Its first lines, decoded and unwrapped."""
    try:
        return next(blocks(source, 1), b"")[:_START_BYTES].decode(errors="replace")
    except (CutShort, InputError):
        return ""


def has_gc_lines(text: str) -> bool:
    """Enough to keep a GC log from the readers of other files. It need not find every one."""
    return bool(_GC_LINE.search(text))


def quote(source: Source, wanted: Iterable[int]) -> dict[int, tuple[int, str]]:
    """For each of the reader's line numbers: the number as `sed -n` counts it, and the text.

    Raises Overwritten if the text that was read is gone.
    """
    pending = sorted(set(wanted), reverse=True)
    found = {}
    for first, first_in_file, count, block in _counted_blocks(source) if pending else ():
        if pending[-1] < first + count:
            texts = _plain(block).replace(HOLE_MARK, b"").split(b"\n")
            numbers = _file_numbers(block, first_in_file, count)
            while pending and pending[-1] < first + count:
                index = pending.pop() - first
                found[first + index] = (numbers[index], texts[index].decode(errors="replace"))
            if not pending:
                break
    return found


def reader_line(source: Source, line_in_file: int) -> int | None:
    """The reader's number for a line that `sed -n` counts, or None past the end."""
    for first, first_in_file, count, block in _counted_blocks(source):
        if line_in_file < first_in_file + count:
            numbers = _file_numbers(block, first_in_file, count)
            if line_in_file in numbers:
                return first + numbers.index(line_in_file)
    return None


def _file_numbers(block: bytes, first: int, count: int) -> range | list[int]:
    if b"\r" not in block:
        return range(first, first + count)
    return list(accumulate((line.endswith(b"\n") for line in block.splitlines(True)[:-1]), initial=first))


def _counted_blocks(source: Source) -> Iterator[tuple[int, int, int, bytes]]:
    first = first_in_file = 1
    try:
        for block in _raw_blocks(source, BLOCK_BYTES // 8):
            count = feeds = count_of(
                np.frombuffer(block, np.uint8) == ord("\n")
            )  # far quicker than `bytes.count`
            if b"\r" in block:
                count += block.count(b"\r") - block.count(b"\r\n")
            yield first, first_in_file, count, block
            first += count
            first_in_file += feeds
    except Overwritten:
        raise
    except CutShort:
        return


def _plain(block: bytes) -> bytes:
    if b"\r" in block:
        block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return unwrap(block)


def _raw_blocks(source: Source, block_bytes: int) -> Iterator[bytes]:
    parts: list[bytes] = []
    held, due = 0, block_bytes
    damage: CutShort | None = None
    try:
        for chunk in _shortened(_utf8(source)):
            parts.append(chunk)
            held += len(chunk)
            if held < due:
                continue
            # A carriage return at the very end may be the first half of CRLF.
            if not (cut := chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1):
                continue
            block = b"".join([*parts[:-1], chunk[:cut]])
            parts = [block, chunk[cut:]]
            if held > limits.LINE_BYTES or not ends_inside_a_line(block):
                yield block
                parts, held = parts[1:], held - len(block)
            due = held + block_bytes
    except CutShort as error:
        damage = error
    if rest := b"".join(parts):
        if rest.endswith(b"\n"):
            yield rest
        else:
            yield rest + b"\n"
            damage = damage or EndsMidLine()
    if damage:
        raise damage


def _shortened(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """An overlong line loses its middle, but for a sign that GC output stood there."""
    length, overlap, has_record = 0, b"", False
    for chunk in chunks:
        last_break = max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
        if length > limits.LINE_BYTES and not has_record:
            rest = overlap + (chunk.splitlines()[0] if last_break >= 0 else chunk)
            # The search for one byte is many times quicker, and rules most words out.
            if has_record := any(word[:1] in rest and word in rest for word in _RECORD_WORDS):
                yield _LOST_RECORD
        if length <= limits.LINE_BYTES or last_break >= 0:
            yield chunk
        overlap = (overlap + chunk[-20:])[-20:]
        length += len(chunk)
        if last_break >= 0:
            length, has_record = len(chunk) - last_break, False


def _utf8(source: Source) -> Iterator[bytes]:
    total = source.pin.span[0]
    in_hole = False
    try:
        for text in webencodings.iter_decode(unpacked(source.pin), "utf-8")[0]:
            chunk: bytes = text.encode()
            total += len(chunk)
            check_size(source.name, total)
            if b"\0" in chunk:
                ends_in_hole = chunk.endswith(b"\0\0\0\0")
                chunk = chunk.lstrip(b"\0") if in_hole else chunk
                chunk = _HOLE.sub(HOLE_MARK + b"\r", chunk).replace(b"\0", b"")
                in_hole = ends_in_hole
            yield chunk
            if any(part in text for part in _MISREAD):
                raise CutShort("it starts as UTF-16 and goes on in another encoding")
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise CutShort(getattr(error, "strerror", None) or str(error)) from None
