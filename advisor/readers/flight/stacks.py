"""Whom a stack trace blames: its first frame outside the JDK."""

import re
from functools import cache

import numpy as np

from advisor.model.code import Place, java_name
from advisor.model.table import Array
from advisor.readers.flight.format.chunks import Chunk
from advisor.readers.flight.format.metadata import Field, Shape
from advisor.readers.flight.format.pools import Constant
from advisor.readers.flight.format.values import DamagedError, indexed, integers

_CALLERS = 3
_DEEPEST = 2048  # the most frames that the JVM records
# The libraries of Kotlin and Scala stand to their programs as the JDK does.
_RUNTIME = re.compile(r"(java|jdk|sun|kotlin|scala)/")
# Libraries use these names too, so the class loader decides.
_MAYBE_RUNTIME = re.compile(r"(javax|com/sun|org/w3c|org/xml)/")
_RUNTIME_LOADERS = re.compile(r"|jdk/internal/loader/ClassLoaders\$Platform.*|sun/misc/Launcher\$Ext.*")
_ASKS_FOR_GC = ("java.lang.Runtime.gc", "java.lang.System.gc")

_HIDDEN, _JDK, _OWN = range(3)
_NONE = -1


class Stacks:
    """Of one chunk. All the traces that are asked for are walked together, a frame at a time."""

    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self._methods: dict[int, tuple[str, int]] = {}

    def places(self, type_id: int, keys: list[int]) -> list[Place]:
        found = [Place()] * len(keys)
        offsets = np.array([self._chunk.pools.place(type_id, key) or 0 for key in keys], np.int64)
        if len(rows := np.flatnonzero(offsets)):
            frames, starts = self._frames_of(type_id, offsets[rows])
            method_type = next((each.type_id for each in frames.items if each.name == "method"), 0)
            shown = self._walk(frames, starts, method_type).reshape(len(rows), -1)
            place = cache(lambda own: self._place(method_type, own))
            for row, own in zip(rows.tolist(), map(tuple, shown.tolist()), strict=True):
                found[row] = place(own)
        return found

    def _frames_of(self, type_id: int, offsets: Array) -> tuple[Field, Array]:
        """The field that holds the frames, and where it starts in each trace."""
        fields = self._chunk.types.fields(type_id)
        at = next((index for index, each in enumerate(fields) if each.shape is Shape.ARRAY), None)
        if at is None or not {"method", "lineNumber"} <= {
            each.name for each in fields[at].items if each.shape in (Shape.KEY, Shape.INTEGER)
        }:
            raise DamagedError("its stack traces have no frames")
        self._chunk.read(fields[:at], offsets, [each.name for each in fields[:at]])
        return fields[at], offsets

    def _walk(self, frames: Field, offsets: Array, method_type: int) -> Array:
        """For each trace, the method and line of: the callee, the blamed frame and its callers. A trace that never
        leaves the JDK has its top frames there instead.
        """
        counts = integers(self._chunk.bytes, offsets)
        own, top = (np.full((len(counts), 2 + _CALLERS, 2), _NONE) for _ in range(2))
        own_filled, top_filled = np.zeros(len(counts), int), np.zeros(len(counts), int)
        names = [each.name for each in frames.items]
        for depth in range(_DEEPEST):
            rows = np.flatnonzero((depth < counts) & (own_filled <= _CALLERS))
            if not len(rows):
                break
            places = offsets[rows]
            columns = self._chunk.read(frames.items, places, names)
            offsets[rows] = places
            frame = np.column_stack([columns["method"].values, columns["lineNumber"].values])
            keys, index = indexed(frame[:, 0])
            kinds = np.array([self._method(method_type, key)[1] for key in keys])[index]
            is_kept = (kinds == _OWN) | ((kinds == _JDK) & (own_filled[rows] > 0))
            is_callee = (kinds == _JDK) & ~is_kept
            own[rows[is_callee], 0] = frame[is_callee]
            for table, filled, is_next in (
                (own, own_filled, is_kept),
                (top, top_filled, is_callee & (top_filled[rows] <= _CALLERS)),
            ):
                filled[rows[is_next]] += 1
                table[rows[is_next], filled[rows[is_next]]] = frame[is_next]
        return np.where((own_filled > 0)[:, None, None], own, top)

    def _method(self, type_id: int, key: int) -> tuple[str, int]:
        """Its name and its kind."""
        if key not in self._methods:
            method = self._chunk.pools.get(type_id, key)
            owner = method["type"]
            kind = _HIDDEN if not owner or method.is_set("hidden") else _JDK if _is_jdk(owner) else _OWN
            self._methods[key] = java_name(f"{owner.text('name')}.{method.text('name')}"), kind
        return self._methods[key]

    def _place(self, method_type: int, shown: tuple[int, ...]) -> Place:
        frames = [
            (self._method(method_type, key)[0], line if line > 0 else None) if key != _NONE else None
            for key, line in zip(shown[::2], shown[1::2], strict=True)
        ]
        # Where the JDK itself calls System.gc(), as RMI does, it is the caller that tells.
        blamed = next((each for each in frames[1:] if each and each[0] not in _ASKS_FOR_GC), None)
        stack = tuple(f"{name}:{line}" if line else name for name, line in filter(None, frames))
        return Place(*blamed, stack) if blamed else Place()


def _is_jdk(owner: Constant) -> bool:
    name = owner.text("name")
    if _MAYBE_RUNTIME.match(name):
        return bool(_RUNTIME_LOADERS.fullmatch(owner["classLoader"]["type"].text("name")))
    return bool(_RUNTIME.match(name))
