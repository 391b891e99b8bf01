"""What a recording shows of the application's code. Sizes are bytes."""

import re
from typing import Literal, NamedTuple

import numpy as np

from advisor.model.table import Array, Number, Row, Seconds, Table

# What a finding asks of the code. docs/reference/writing-rules.md says what each means.
Question = Literal["leak", "kept", "classes", "humongous", "allocation", "burst", "explicit-gc"]

_PRIMITIVES = {
    "Z": "boolean", "B": "byte", "C": "char", "S": "short", "I": "int", "J": "long", "F": "float", "D": "double",
}  # fmt: skip
_LONGEST_NAME = 300


class Place(NamedTuple):
    """Where objects of one class were allocated, or where a call was made."""

    frame: str | None = None  # the first method outside the JDK
    line: int | None = None
    stack: tuple[str, ...] = ()  # that method, between the one that it called and a few of its callers
    class_name: str | None = None


class Samples(Table):
    time: Seconds  # of the allocation or the call, on the run's clock
    place: Row  # in `Code.places`
    size: Number  # of the object or, for a sample of allocation, of all that it stands for
    count: Number  # where many light samples are summed into one

    @property
    def counts(self) -> Array:
        return np.nan_to_num(self.count, nan=1)


class Code(NamedTuple):
    places: tuple[Place, ...] = ()
    allocations: Samples = Samples()
    large: Samples = Samples()  # allocations whose own size is stated, if they might be humongous
    kept: Samples = Samples()  # objects that were still in the heap when the recording ended
    gc_calls: Samples = Samples()
    start: float = 0  # of the recording
    end: float = 0
    is_recorded: bool = False


def java_name(name: str) -> str:
    """A class or method as source code spells it: `[B` is `byte[]`. It is the same in every run, so without the
    number that the JVM gives a lambda. Whatever cannot be part of a name becomes `?`.
    """
    name = name[:_LONGEST_NAME]
    element = name.lstrip("[")
    if depth := len(name) - len(element):
        element = _PRIMITIVES.get(element) or element.removeprefix("L").removesuffix(";")
    element = re.sub(r"(?<=\$\$Lambda)[$+/.][\d$+/.][\da-fx$+/.]*$|[+/]0x[\da-f]+(?:[./]\d+)?", "", element)
    return re.sub(r"[^\w$.<>-]", "?", element.replace("/", ".")) + "[]" * depth
