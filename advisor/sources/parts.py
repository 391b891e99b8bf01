"""A large file of plain text, cut into parts that can be read at the same time."""

import io
import math
from itertools import pairwise
from typing import IO

from advisor.sources.discover import Source
from advisor.sources.pinning import Overwritten, PinnedFile
from advisor.sources.unwrap import ends_inside_a_line

FEWEST_BYTES = 30 << 20  # a smaller file is read before other processes are of use
PART_BYTES = 10 << 20
_LOOK_BYTES = 1 << 17


def parts_of(source: Source) -> list[Source]:
    """Their lines, one part after the other, are those of the source."""
    size = source.pin.size
    if size < FEWEST_BYTES:
        return [source]
    count = math.ceil(size / PART_BYTES)
    try:
        with io.BufferedReader(PinnedFile(source.pin)) as file:
            if not file.peek().isascii():  # it may be compressed, or have a byte order mark
                return [source]
            cuts = {_line_start(file, size * part // count) for part in range(1, count)}
    except Overwritten:  # whoever reads it will say so
        return [source]
    bounds = sorted({0, *cuts, size})
    return [source._replace(pin=source.pin._replace(part=part)) for part in pairwise(bounds)]


def _line_start(file: IO[bytes], offset: int) -> int:
    """Soon after the offset, or else the file's start. Only where the text needs nothing from before it."""
    file.seek(offset)
    lines = file.read(_LOOK_BYTES).split(b"\n")
    offset += len(lines[0]) + 1
    for before, after in pairwise(lines[1:]):
        offset += len(before) + 1
        is_text = b"\0" not in before + after and after.isascii()
        if is_text and not ends_inside_a_line(before + b"\n"):
            return offset
    return 0
