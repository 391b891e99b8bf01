"""Tables of declared columns. A column that the input does not state takes no memory, and reads as unknown."""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_FEW = 16

# Each kind of column, with the value that stands for unknown.
Exact = Annotated[Array, np.float64(np.nan)]
Seconds = Exact
Number = Annotated[Array, np.float32(np.nan)]  # seven digits: more than a log prints for a size
Label = Annotated[Array, np.uint32(0)]  # the `code` of a name
Order = Annotated[Array, np.int32(0)]  # an event's rank in its run, from 1
Row = Annotated[Array, np.int32(-1)]  # of the run's pauses
Choice = Annotated[Array, np.uint8(0)]
Bits = Annotated[Array, np.uint16(0)]
Truth = Annotated[Array, np.False_]


def code(label: str) -> int:
    """The number that stands for a name in a column. It is the same in every file and process."""
    return zlib.crc32(label.encode())


def codes(*labels: str) -> list[int]:
    return [code(label) for label in labels]


def is_stated(column: Array) -> bool:
    """Whether the input has this column at all."""
    return bool(column.strides[0])


def count_of(mask: Array) -> int:
    return int(np.count_nonzero(mask))


def is_among(column: Array, values: Array | Sequence[int]) -> Array:
    """As `np.isin`, which takes many times as long on a short column, and may import NumPy's masked arrays."""
    if len(values) > _FEW:
        in_order = np.sort(values)
        found: Array = in_order.take(np.searchsorted(in_order, column), mode="clip") == column
        return found
    found = np.zeros(len(column), bool)
    for value in np.asarray(values).tolist():
        found |= column == value
    return found


def distinct(*parts: Array) -> Array:
    """In rising order. Without the counts, NumPy would first import its masked arrays and then use a slow hash."""
    return np.unique(np.concatenate(parts) if parts[1:] else parts[0], return_counts=True)[0]


class _Unstated:
    """Stands in for a column that a table was not given."""

    def __init__(self, unknown: np.generic) -> None:
        dtype, item = unknown.dtype, unknown.tobytes()
        # It cannot be written to, so tables of one length share it.
        self._of_length = lru_cache(64)(lambda length: np.ndarray(length, dtype, item, strides=(0,)))

    def __get__(self, table: "Table", owner: type) -> Array:
        return self._of_length(len(table))


class Table:
    """A subclass declares its columns as annotations. Any other name is an error, in mypy and at run time."""

    declared: ClassVar[dict[str, np.generic]] = {}  # each column, with its unknown value

    def __init_subclass__(cls) -> None:
        own = {name: kind.__metadata__[0] for name, kind in get_annotations(cls).items()}
        cls.declared = {k: v for base in cls.__bases__ for k, v in base.declared.items()} | own  # type: ignore[attr-defined]
        for name, unknown in own.items():
            setattr(cls, name, _Unstated(unknown))

    def __init__(self, **columns: Array) -> None:
        self.check(columns)
        self.__dict__.update(columns)

    @classmethod
    def check(cls, columns: Mapping[str, object]) -> None:
        if strangers := columns.keys() - cls.declared.keys():
            raise TypeError(f"{cls.__name__} has no column {', '.join(strangers)}")

    @classmethod
    def of(cls, table: "Table") -> Self:
        """Sharing those of its columns that this class has."""
        own = {name: column for name, column in table.columns.items() if name in cls.declared}
        return cls(**{name: column for name, column in own.items() if is_stated(column) or not len(column)})

    def __len__(self) -> int:
        for column in self.__dict__.values():
            return len(column)
        return 0

    @property
    def columns(self) -> dict[str, Array]:
        """Those that are stated."""
        return self.__dict__

    def take(self, rows: Array | slice) -> Self:
        taken = object.__new__(type(self))  # its names need no check
        vars(taken).update({name: column[rows] for name, column in vars(self).items()})
        return taken

    def sorted_by(self, column: Array) -> Self:
        return self.take(np.argsort(column, kind="stable"))

    def with_columns(self, **columns: Array) -> Self:
        return type(self)(**self.columns | columns)

    def without(self, *columns: Array) -> Self:
        kept = {name: own for name, own in self.columns.items() if not any(own is each for each in columns)}
        return type(self)(**kept)

    def fill(self, rows: Array, **values: Array | float) -> None:
        """Set some rows of these columns. One that was not stated is made on first use."""
        self.check(values)
        for name, value in values.items() if len(rows) else ():
            if name not in self.columns:
                self.columns[name] = getattr(self, name).copy()
            self.columns[name][rows] = value

    @classmethod
    def joined(cls, *tables: "Table") -> Self:
        """End to end, with those of their columns that this class has."""
        names = {name for table in tables for name in table.columns} & cls.declared.keys()
        return cls(**{name: np.concatenate([getattr(table, name) for table in tables]) for name in names})
