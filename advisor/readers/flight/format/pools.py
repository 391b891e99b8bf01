"""A chunk's constants. Each is only located at first, and decoded when an event that is wanted refers to it."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby

from advisor.readers.flight.format.metadata import Field, Shape, Types
from advisor.readers.flight.format.values import Cursor, DamagedError

_INTEGER = rb"[\x80-\xff]{0,8}+."
_STRIDE = 64  # items of an array that one pattern skips
_LONGEST_CHAIN = 4  # of constants that only wrap another

Skipper = Callable[[Cursor], object]


class Pools:
    def __init__(self, data: bytearray, types: Types, earlier: "Pools | None") -> None:
        """`earlier` stands in for the constants of a chunk that was cut off before they were written."""
        self._data, self.types, self._earlier = data, types, earlier
        self._places: dict[int, dict[int, int]] = {}
        self._skippers: dict[int, list[Skipper]] = {}

    def add(self, event: Cursor) -> None:
        """A checkpoint event, after its size and type."""
        for _ in ("time", "duration", "distance to the one before"):
            event.integer()
        event.byte()
        for _ in range(event.count()):
            type_id, count = event.integer(), event.count()
            if type_id not in self._skippers:
                self._skippers[type_id] = skippers(self.types.fields(type_id))
            places, steps = self._places.setdefault(type_id, {}), self._skippers[type_id]
            for _ in range(count):
                key = event.integer()
                places[key] = event.at
                for skip in steps:
                    skip(event)
        if event.at > event.end:
            raise DamagedError("its constants run past the event that holds them")

    def place(self, type_id: int, key: int) -> int | None:
        return self._places.get(type_id, {}).get(key)

    def get(self, type_id: int, key: int) -> "Constant":
        place = self.place(type_id, key)
        if place is None:
            return self._earlier.get(type_id, key) if self._earlier else Constant(self, (), [])
        cursor, fields = Cursor(self._data, place, len(self._data)), self.types.fields(type_id)
        values: list[int | str] = []
        for field in fields:
            if field.shape is Shape.ARRAY or field.width > 1:
                break
            read = (
                cursor.string
                if field.shape is Shape.STRING
                else cursor.byte
                if field.width
                else cursor.integer
            )
            values.append(read())
        return Constant(self, fields, values)


class Constant:
    """One that is missing has no fields, and its text is empty."""

    def __init__(self, pools: Pools, fields: Sequence[Field], values: Sequence[int | str]) -> None:
        self._pools = pools
        self._values = {field.name: (field, value) for field, value in zip(fields, values, strict=False)}

    def __bool__(self) -> bool:
        return bool(self._values)

    def __getitem__(self, name: str) -> "Constant":
        """The constant that a field refers to."""
        field, value = self._values.get(name, (None, ""))
        return self._pools.get(field.type_id, value) if field and isinstance(value, int) else _MISSING

    def is_set(self, name: str) -> bool:
        return name in self._values and bool(self._values[name][1])

    def text(self, name: str | None = None, depth: int = 0) -> str:
        """Of a field, or else of the first. A name is a string, or a constant that wraps one."""
        name = next(iter(self._values), "") if name is None else name
        field, value = self._values.get(name, (None, ""))
        if isinstance(value, str):
            return value
        is_key = field and field.shape in (Shape.KEY, Shape.STRING)
        return self[name].text(None, depth + 1) if is_key and depth < _LONGEST_CHAIN else ""


_MISSING = Constant(None, (), ())  # type: ignore[arg-type]


def skippers(fields: Sequence[Field]) -> list[Skipper]:
    """What moves a cursor past these fields. Stack traces are much of a file, so patterns skip their frames."""
    steps: list[Skipper] = []
    for is_plain, group in groupby(fields, _is_plain):
        if is_plain:
            steps.append(_matcher(_pattern(list(group)), 1))
        else:
            steps += [Cursor.string if each.shape is Shape.STRING else _array_skipper(each) for each in group]
    return steps


def _is_plain(field: Field) -> bool:
    return field.shape not in (Shape.STRING, Shape.ARRAY)


def _pattern(fields: Sequence[Field]) -> bytes:
    return b"".join(b".{%d}" % field.width if field.width else _INTEGER for field in fields)


@lru_cache(maxsize=512)
def _matcher(pattern: bytes, times: int) -> Skipper:
    match = re.compile(b"(?:%s){%d}+" % (pattern, times), re.DOTALL).match

    def skip(cursor: Cursor) -> None:
        found = match(cursor.data, cursor.at, cursor.end)
        if not found:
            raise DamagedError("a value runs past the event that holds it")
        cursor.at = found.end()

    return skip


def _array_skipper(field: Field) -> Skipper:
    pattern, steps = _pattern(field.items), skippers(field.items)

    def skip_plain(cursor: Cursor) -> None:
        strides, rest = divmod(cursor.count(), _STRIDE)
        for times in (*[_STRIDE] * strides, rest):
            _matcher(pattern, times)(cursor)

    def skip_each(cursor: Cursor) -> None:
        for _ in range(cursor.count()):
            for skip in steps:
                skip(cursor)

    return skip_plain if all(map(_is_plain, field.items)) else skip_each
