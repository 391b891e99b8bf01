"""One source to token tables, by line shape.

A GC log repeats a few hundred sentences with different digits. Each line is reduced to its shape, the
grammar runs once per new shape, and NumPy then reads the numbers of all lines in a block at once.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from advisor.model.events import Events
from advisor.model.table import Array, code
from advisor.readers.gclog.clocks import settle_clocks
from advisor.readers.gclog.grammar import ParsedLine
from advisor.readers.gclog.grammar.forms import Digits, Fields, Hint, Text
from advisor.readers.gclog.grammar.words import known_part
from advisor.readers.gclog.origin import Dialect
from advisor.readers.gclog.scan.shapes import LineReader, shapes_of
from advisor.readers.gclog.tokens import Stamps, Tokens
from advisor.readers.protocol import Progress
from advisor.sources import CutShort, Source, blocks
from advisor.sources.lines import BLOCK_BYTES, EndsMidLine

_SHAPE_CACHE_BYTES = 12 << 20
_BYTES_PER_SHAPE = 120  # beyond its text
_ZERO = np.uint8(ord("0"))


class Spelling(NamedTuple):
    """What a GC line tells beyond its tokens."""

    dialect: Dialect | None
    hints: frozenset[Hint]


class Scan(NamedTuple):
    tokens: Tokens
    labels: dict[int, str]
    line_spellings: Array  # for each line: an index into `spellings`, or 0 if it is not GC output
    spellings: list[Spelling | None]
    head: bytes  # the start of the text, to tell what a wrong file is
    damage: str | None
    ends_mid_line: bool


def scan_file(source: Source, progress: Progress | None) -> Scan:
    scanner = _Scanner()
    head, damage, ends_mid_line = b"", None, False
    try:
        for block in blocks(source, BLOCK_BYTES):
            head = head or block[: 1 << 16]
            scanner.read(block)
            if progress:
                progress(len(block))
    except CutShort as error:
        damage, ends_mid_line = None if isinstance(error, EndsMidLine) else str(error), True
    return scanner.finish(head, damage, ends_mid_line)


def joined(scans: Iterable[Scan]) -> Scan:
    """The scans of a file's parts, as one. Like a single scan, it ends at the first damage."""
    whole, head, damage, ends_mid_line = _Scanner(), b"", None, False
    for scan in scans:
        if not damage:
            whole.append(scan)
            head, damage, ends_mid_line = head or scan.head, scan.damage, scan.ends_mid_line
    return whole.finish(head, damage, ends_mid_line)


class _Column:
    """How each token of a table gives this column: `digits · weights / divisor + constant`."""

    def __init__(self, unknown: np.generic) -> None:
        self.unknown = unknown
        self.offsets = array("i")
        self.weight_rows = array("i")
        self.divisors = array("d")
        self.constants = array("d")
        self._rows: dict[tuple[int, ...], int] = {(): 0}
        self._matrix = np.zeros((1, 0))

    def pad_to(self, size: int) -> None:
        while len(self.offsets) < size:
            self.add(self.unknown.item())

    def add(self, value: Digits | float) -> None:
        offset, weights, divisor = value if isinstance(value, Digits) else (0, (), 1.0)
        self.offsets.append(offset)
        self.weight_rows.append(self._rows.setdefault(weights, len(self._rows)))
        self.divisors.append(divisor)
        self.constants.append(0.0 if isinstance(value, Digits) else value)

    def read(self, text: bytes, starts: Array, tokens: Array) -> Array:
        values = np.frombuffer(self.constants).take(tokens)
        if len(self._rows) > 1:
            matrix = self._weights()
            offsets = starts + np.frombuffer(self.offsets, np.int32).take(tokens)
            width = matrix.shape[1]
            # Each item of this view is the `width` bytes from its offset on, so one index copies them all.
            windows = np.ndarray(len(text) - width, f"V{width}", text, strides=(1,))
            figures = windows[offsets].view(np.uint8).reshape(-1, width)
            figures -= _ZERO
            rows = np.frombuffer(self.weight_rows, np.int32).take(tokens)
            if (rows == rows[0]).all():  # as for dates, and far quicker
                sums = np.einsum("ij,j->i", figures.astype(float), matrix[rows[0]])
            else:
                sums = np.einsum("ij,ij->i", figures, matrix.take(rows, axis=0))
            values += sums / np.frombuffer(self.divisors).take(tokens)
        return values.astype(self.unknown.dtype, copy=False)

    def _weights(self) -> Array:
        if len(self._matrix) < len(self._rows):
            self._matrix = np.zeros((len(self._rows), max(map(len, self._rows))))
            for weights, row in self._rows.items():
                self._matrix[row, : len(weights)] = weights
        return self._matrix


class _Layout:
    """The tokens that the known shapes add to one table, in shape order."""

    def __init__(self, table: type[Events]) -> None:
        self.table = table
        self.shapes = array("i")
        self.columns: dict[str, _Column] = {}
        self.texts: dict[int, Text] = {}

    def add(self, shape: int, fields: Fields, labels: dict[int, str]) -> None:
        for name, value in fields.items():
            if isinstance(value, Text):
                self.texts[len(self.shapes)] = value
            elif (unknown := self.table.declared.get(name, Stamps.declared.get(name))) is not None:
                column = self.columns.get(name) or self.columns.setdefault(name, _Column(unknown))
                column.pad_to(len(self.shapes))
                column.add(_intern(known_part(value), labels) if isinstance(value, str) else value)
        self.shapes.append(shape)

    def tokens_of(self, shapes: Array, shape_count: int) -> tuple[Array, Array]:
        """For lines of these shapes: which of them has a token, and which token."""
        per_shape = np.bincount(np.frombuffer(self.shapes, np.int32), minlength=shape_count)
        rows = np.flatnonzero((per_shape > 0).take(shapes))
        found = shapes.take(rows)
        firsts = (per_shape.cumsum() - per_shape).take(found)
        if per_shape.max() == 1:
            return rows, firsts
        counts = per_shape.take(found)
        tokens_above = counts.cumsum() - counts
        ranks = np.arange(counts.sum()) - np.repeat(tokens_above, counts)  # of each token within its line
        return np.repeat(rows, counts), np.repeat(firsts, counts) + ranks


class _GrowingTable:
    """Rows are appended to one buffer for each column, which grows in place and leaves no holes in memory."""

    def __init__(self) -> None:
        self._buffers: dict[str, bytearray] = {}
        self._rows = 0

    def extend(self, chunk: Events) -> None:
        self._table = type(chunk)
        for name in chunk.columns.keys() - self._buffers.keys():
            self._buffers[name] = bytearray(chunk.declared[name].tobytes()) * self._rows
        for name, buffer in self._buffers.items():
            buffer.extend(np.ascontiguousarray(getattr(chunk, name)).data)
        self._rows += len(chunk)

    def finish(self) -> Events:
        kinds = self._table.declared
        return self._table(**{n: np.frombuffer(data, kinds[n].dtype) for n, data in self._buffers.items()})


def _intern(label: str, labels: dict[int, str]) -> int:
    labels[code(label)] = label
    return code(label)


class _Scanner:
    def __init__(self) -> None:
        self.tables: dict[str, _GrowingTable] = defaultdict(_GrowingTable)
        self.labels: dict[int, str] = {}
        self.spellings: dict[Spelling | None, int] = {None: 0}
        self.line_spellings: list[Array] = [np.zeros(0, np.uint8)]
        self._next_line = 1
        self._lines = LineReader()
        self._forget_shapes()

    def _forget_shapes(self) -> None:
        self._ids: dict[bytes, int] = defaultdict(count().__next__)
        self._lengths = array("q")
        self._shape_spellings = array("B")
        self._layouts: dict[str, _Layout] = {}
        self._cached_bytes = 0

    def read(self, block: bytes) -> None:
        if self._cached_bytes > _SHAPE_CACHE_BYTES:
            self._forget_shapes()
        shapes = np.fromiter(map(self._ids.__getitem__, shapes_of(block)), np.intp)
        known = len(self._lengths)
        new_shapes = list(islice(reversed(self._ids), len(self._ids) - known))[::-1]
        self._lengths.extend(map(len, new_shapes))
        self._shape_spellings.frombytes(bytes(len(new_shapes)))
        lengths = np.frombuffer(self._lengths, np.int64).take(shapes)
        if new_shapes:  # they are numbered as they come
            new_rows = np.searchsorted(np.maximum.accumulate(shapes), np.arange(known, len(self._ids)))
            self._cached_bytes += int(lengths[new_rows].sum()) + _BYTES_PER_SHAPE * len(new_rows)
            for index, parsed in self._lines.read(block, lengths, new_rows, new_shapes):
                self._learn(known + index, parsed)
        self.line_spellings.append(np.frombuffer(self._shape_spellings, np.uint8).take(shapes))
        self._gather(block, shapes, lengths.cumsum() - lengths)
        self._next_line += len(shapes)

    def append(self, scan: Scan) -> None:
        """Lines that another scanner has read."""
        for name, table in scan.tokens.all.items():
            self.tables[name].extend(table.with_columns(order=table.order + (self._next_line - 1)))
        self.labels |= scan.labels
        self.line_spellings.append(
            np.fromiter(map(self._index_of, scan.spellings), np.uint8)[scan.line_spellings]
        )
        self._next_line += len(scan.line_spellings)

    def finish(self, head: bytes, damage: str | None, ends_mid_line: bool) -> Scan:
        tokens = Tokens(**{name: table.finish() for name, table in self.tables.items()})
        line_spellings = np.concatenate(self.line_spellings)
        return Scan(tokens, self.labels, line_spellings, list(self.spellings), head, damage, ends_mid_line)

    def _index_of(self, spelling: Spelling | None) -> int:
        is_room = spelling in self.spellings or len(self.spellings) <= np.iinfo(np.uint8).max
        return self.spellings.setdefault(spelling, len(self.spellings)) if is_room else 1

    def _learn(self, shape: int, parsed: ParsedLine) -> None:
        self._shape_spellings[shape] = self._index_of(Spelling(parsed.dialect, frozenset(parsed.hints)))
        for token in parsed.tokens:
            if token.table not in self._layouts and hasattr(Tokens, token.table):
                self._layouts[token.table] = _Layout(type(getattr(Tokens, token.table)))
            if layout := self._layouts.get(token.table):
                layout.add(shape, token.fields, self.labels)

    def _gather(self, block: bytes, shapes: Array, starts: Array) -> None:
        # The padding lets the widest window of a column start at any offset.
        text = block + bytes(1024)
        for name, layout in self._layouts.items():
            rows, tokens = layout.tokens_of(shapes, len(self._lengths))
            if not len(rows):
                continue
            line_starts = starts.take(rows)
            columns = {"order": (rows + self._next_line).astype(np.int32)}
            for field, column in layout.columns.items():
                column.pad_to(len(layout.shapes))
                columns[field] = column.read(text, line_starts, tokens)
            if "date" in columns:
                stamps = Stamps(**{key: columns[key] for key in columns.keys() & Stamps.declared})
                columns["time"], anchors = settle_clocks(stamps)
                self.tables["anchors"].extend(anchors)
            if name == "streams":  # keep only the changes, and fetch each name once
                changes = np.flatnonzero(np.diff(columns["stream"], prepend=np.nan) != 0)
                columns = {key: column[changes] for key, column in columns.items()}
                _, firsts, inverse = np.unique(columns["stream"], return_index=True, return_inverse=True)
                named = changes[firsts]
                columns["text"] = self._texts(block, line_starts[named], tokens[named], layout)[inverse]
            elif layout.texts:
                columns["text"] = self._texts(block, line_starts, tokens, layout)
            own = {key: column for key, column in columns.items() if key in layout.table.declared}
            self.tables[name].extend(layout.table(**own))

    def _texts(self, block: bytes, starts: Array, tokens: Array, layout: _Layout) -> Array:
        spans = (layout.texts.get(token, Text(0, 0)) for token in tokens.tolist())
        texts = [
            block[at + span.start : at + span.end] for at, span in zip(starts.tolist(), spans, strict=True)
        ]
        known = {text: _intern(text.decode(errors="replace"), self.labels) for text in set(texts)}
        return np.array([known[text] for text in texts], np.uint32)
