"""The types that a chunk declares, each as the flat row of values in which it is written."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from advisor.model import limits
from advisor.readers.flight.format.values import Cursor, DamagedError

_DEEPEST = 12  # of elements in the metadata, and of types inside types
_MOST_FIELDS = 500  # of one type, with those of the types inside it


class Shape(Enum):
    INTEGER = auto()
    KEY = auto()  # of a constant
    BYTES = auto()  # a fixed number of them
    STRING = auto()
    ARRAY = auto()


_WIDTHS = {"boolean": 1, "byte": 1, "float": 4, "double": 8}
_INTEGERS = ("char", "short", "int", "long")


class Field(NamedTuple):
    name: str  # `heapSpace.committedSize` for one inside another
    shape: Shape
    type_id: int
    width: int = 0
    unit: str = ""  # of a time, such as TICKS
    is_instant: bool = False  # else a time is a length of time
    is_narrow: bool = False  # an int, whose sign is its 32nd bit
    items: tuple["Field", ...] = ()  # of an array


class _Element(NamedTuple):
    name: str
    attributes: dict[str, str]
    children: list["_Element"]

    def named(self, name: str) -> Iterator["_Element"]:
        return (child for child in self.children if child.name == name)

    def number(self, attribute: str) -> int:
        text = self.attributes.get(attribute, "0")
        if not (len(text) < 19 and text.removeprefix("-").isdecimal()):
            raise DamagedError("its metadata has a word in place of a number")
        return int(text)


class Types:
    def __init__(self, root: _Element) -> None:
        self._classes = {
            each.number("id"): each for part in root.named("metadata") for each in part.named("class")
        }
        self._names = {key: each.attributes.get("name", "") for key, each in self._classes.items()}
        self._fields: dict[int, tuple[Field, ...]] = {}
        self.ids = {name: key for key, name in self._names.items()}
        # Seconds east of UTC. Before JDK 21 the offset leaves out daylight saving.
        offsets = [each.number("gmtOffset") + each.number("dst") for each in root.named("region")]
        self.zone = offsets[0] / 1000 if offsets and abs(offsets[0]) < 86_400_000 else 0.0

    def fields(self, type_id: int, depth: int = 0) -> tuple[Field, ...]:
        if type_id not in self._fields:
            if type_id not in self._classes or depth > _DEEPEST:
                raise DamagedError("it uses a type that its metadata does not describe")
            self._fields[type_id] = self._flatten(type_id, depth)
        return self._fields[type_id]

    def _flatten(self, type_id: int, depth: int) -> tuple[Field, ...]:
        name = self._names[type_id]
        if name in _WIDTHS:
            return (Field("", Shape.BYTES, type_id, _WIDTHS[name]),)
        if name in _INTEGERS or name == "java.lang.String":
            shape = Shape.INTEGER if name in _INTEGERS else Shape.STRING
            return (Field("", shape, type_id, is_narrow=name == "int"),)
        fields: list[Field] = []
        for element in self._classes[type_id].named("field"):
            fields += self._parts(element, depth)
            if len(fields) > _MOST_FIELDS:
                raise DamagedError(f"a type in it has more than {_MOST_FIELDS} fields")
        return tuple(fields)

    def _parts(self, element: _Element, depth: int) -> tuple[Field, ...]:
        name, type_id = element.attributes.get("name", ""), element.number("class")
        is_key = element.attributes.get("constantPool") == "true"
        parts = (Field("", Shape.KEY, type_id),) if is_key else self.fields(type_id, depth + 1)
        if element.number("dimension"):
            if not parts:
                raise DamagedError("it declares an array of nothing")
            return (Field(name, Shape.ARRAY, type_id, items=parts),)
        for annotation in element.named("annotation"):
            kind = self._names.get(annotation.number("class"))
            if kind in ("jdk.jfr.Timespan", "jdk.jfr.Timestamp"):
                unit, is_instant = annotation.attributes.get("value", ""), kind.endswith("stamp")
                parts = tuple(part._replace(unit=unit, is_instant=is_instant) for part in parts)
        return tuple(part._replace(name=f"{name}.{part.name}" if part.name else name) for part in parts)


def read_types(event: Cursor) -> Types:
    """From a metadata event, after its size and type."""
    if event.end - event.at > limits.RECORDING_METADATA_BYTES:
        raise DamagedError(f"its metadata is larger than {limits.RECORDING_METADATA_BYTES >> 20} MiB")
    for _ in ("time", "duration", "id"):
        event.integer()
    return _parsed(bytes(event.data[event.at : event.end]))


@lru_cache(maxsize=4)  # the chunks of one JVM repeat it
def _parsed(data: bytes) -> Types:
    cursor = Cursor(data, 0, len(data))
    strings = [str(cursor.string()) for _ in range(cursor.count())]

    def element(depth: int) -> _Element:
        if depth > _DEEPEST:
            raise DamagedError("its metadata is nested too deeply")
        name = strings[cursor.integer()]
        attributes = {strings[cursor.integer()]: strings[cursor.integer()] for _ in range(cursor.count())}
        return _Element(name, attributes, [element(depth + 1) for _ in range(cursor.count())])

    return Types(element(0))
