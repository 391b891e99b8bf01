"""Running the grammar as seldom as may be."""

import io
from collections.abc import Iterable, Iterator

import numpy as np

from advisor.model.table import Array
from advisor.readers.gclog.grammar import ParsedLine, read_line
from advisor.readers.gclog.grammar.forms import Token
from advisor.sources.lines import HOLE_MARK

_AT_ONCE = 1 << 17  # bytes; few enough to stay in the processor's cache
_MOST_REFUSALS = 300  # which take about as long as to make the sieve
_MOST_KEPT, _LONGEST_KEPT = 8192, 1000

# The files of a fleet share their shapes.
_parsed: dict[bytes, ParsedLine] = {}


def shapes_of(block: bytes) -> Iterable[bytes]:
    """Its lines with each digit masked. So are the letters a to f, or every address would make a new shape."""
    text = np.frombuffer(block, np.uint8)
    lines = io.BytesIO(bytes(len(block)))
    masked = np.frombuffer(lines.getbuffer(), np.uint8)
    for start in range(0, len(text), _AT_ONCE):
        part = text[start : start + _AT_ONCE]
        is_kept = (part - ord("0") > 9) & (part - ord("a") > 5)  # what is below wraps around
        np.multiply(part, is_kept.view(np.uint8), out=masked[start : start + _AT_ONCE])
    return lines


class LineReader:
    """An application's lines hold names and numbers, so they make new shapes without end. Once the grammar has
    refused many, it only gets those that pass the sieve.
    """

    def __init__(self) -> None:
        self._refusals = 0

    def read(
        self, block: bytes, lengths: Array, rows: Array, shapes: list[bytes]
    ) -> Iterator[tuple[int, ParsedLine]]:
        """Of these rows of the block, which have these shapes, those that are GC output, each with its index."""
        ends = lengths.cumsum().take(rows)
        for index in self._worth_reading(block, lengths, rows):
            end, shape = ends.item(index), shapes[index]
            if parsed := _parsed.get(shape) or _parse(block[end - len(shape) : end - 1]):
                if len(_parsed) >= _MOST_KEPT:
                    _parsed.clear()
                if len(shape) <= _LONGEST_KEPT:
                    _parsed[shape] = parsed
                yield index, parsed
            else:
                self._refusals += 1

    def _worth_reading(self, block: bytes, lengths: Array, rows: Array) -> Iterator[int]:
        for index in range(len(rows)):
            if self._refusals >= _MOST_REFUSALS:
                yield from (index + _sieved(block, lengths, rows[index:])).tolist()
                return
            yield index


def _sieved(block: bytes, lengths: Array, rows: Array) -> Array:
    from advisor.readers.gclog.scan.sieve import ends_of_candidates

    is_asked = np.zeros(len(lengths), bool)
    is_asked[rows] = True
    asked = np.frombuffer(block, np.uint8)[np.repeat(is_asked, lengths)].tobytes()
    return np.searchsorted(lengths[rows].cumsum(), np.fromiter(ends_of_candidates(asked), np.intp), "right")


def _parse(line: bytes) -> ParsedLine | None:
    if line.endswith(HOLE_MARK):
        before = _parse(line.rstrip(HOLE_MARK)) or ParsedLine(None, [], [], [])
        return before._replace(tokens=[*before.tokens, Token("losses", {"name": "hole"})])
    # Latin-1 keeps each character at the offset of its byte.
    return read_line(line.decode("latin-1"))
