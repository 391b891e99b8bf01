"""The events that name code: allocations, objects that stayed, and calls of System.gc()."""

from collections.abc import Callable, Sequence

import numpy as np

from advisor.model.code import Code, Place, Samples, java_name
from advisor.model.table import Array
from advisor.model.units import KIB
from advisor.readers.flight.format.chunks import Chunk, Column
from advisor.readers.flight.format.metadata import Shape
from advisor.readers.flight.format.pools import Constant
from advisor.readers.flight.stacks import Stacks

_LEAST_HUMONGOUS = 512 * KIB  # half of the smallest region
_MOST_SAMPLES = 50_000  # of one kind in one chunk; more are summed
_SLICES = 32  # of the chunk's time, for which they are summed

Columns = dict[str, Column]


def code_in(chunk: Chunk, start: float) -> Code:
    return _Sampler(chunk, start).code()


class _Sampler:
    def __init__(self, chunk: Chunk, start: float) -> None:
        self._chunk, self._start, self._stacks = chunk, start, Stacks(chunk)
        self._places: dict[Place, int] = {}

    def code(self) -> Code:
        outside = self._allocated("ObjectAllocationOutsideTLAB", "allocationSize")
        inside = self._allocated("ObjectAllocationInNewTLAB", "tlabSize")
        allocations = Samples.joined(inside, outside) if inside else self._sampled() or outside
        large = outside or self._allocated("AllocationRequiringGC", "size")
        kept, calls = self._kept(), self._samples(self._events("SystemGC"))
        large = large.take(large.size >= _LEAST_HUMONGOUS)
        return Code(tuple(self._places), _summed(allocations), large, kept, calls)

    def _events(self, name: str, *fields: str) -> Columns:
        columns = self._chunk.events(f"jdk.{name}", ["startTime", "stackTrace", *fields])
        return {field: each for field, each in columns.items() if each.field.shape is not Shape.STRING}

    def _allocated(self, name: str, size: str) -> Samples:
        return self._samples(self._events(name, "objectClass", size), size)

    def _sampled(self) -> Samples:
        """A thread's first sample stands for all that it allocated since it started, however long ago that was."""
        columns = self._events("ObjectAllocationSample", "eventThread", "objectClass", "weight")
        samples = self._samples(columns, "weight")
        if samples and "eventThread" in columns:
            by_time = np.argsort(samples.time)
            firsts = by_time[np.unique(columns["eventThread"].values[by_time], return_index=True)[1]]
            if len(later := np.delete(samples.size, firsts)):
                samples.size[firsts] = np.minimum(samples.size[firsts], later.max())
        return samples

    def _kept(self) -> Samples:
        columns = self._events("OldObjectSample", "allocationTime", "object", "objectSize")
        samples = self._samples(columns, "objectSize", "allocationTime", "object", lambda each: each["type"])
        if not samples or "startTime" not in columns:
            return Samples()
        # Each dump lists them all again. One takes well under a second.
        listed = self._chunk.seconds(columns["startTime"])
        return samples.take(listed > listed.max() - 1)

    def _samples(
        self,
        columns: Columns,
        size: str = "",
        time: str = "startTime",
        described: str = "objectClass",
        class_of: Callable[[Constant], Constant] = lambda each: each,
    ) -> Samples:
        if time not in columns:
            return Samples()
        times = self._chunk.seconds(columns[time]) + self._start
        places, stack_index = [Place()], np.zeros(len(times), int)
        if stack := columns.get("stackTrace"):
            keys, stack_index = np.unique(stack.values, return_inverse=True)
            places = self._stacks.places(stack.field.type_id, keys)
        names, class_index = [""], np.zeros(len(times), int)
        if objects := columns.get(described):
            keys, class_index = np.unique(objects.values, return_inverse=True)
            found = (self._chunk.pools.get(objects.field.type_id, key) for key in keys.tolist())
            names = [java_name(class_of(each).text("name")) for each in found]
        pairs, pair_index = np.unique(stack_index * len(names) + class_index, return_inverse=True)
        whole = (
            places[pair // len(names)]._replace(class_name=names[pair % len(names)] or None)
            for pair in pairs.tolist()
        )
        numbers = np.array([self._places.setdefault(each, len(self._places)) for each in whole], np.int32)
        sizes = columns[size].values.clip(0) if size in columns else np.full(len(times), np.nan)
        return Samples(time=times, place=numbers[pair_index], size=sizes.astype(np.float32))


def _summed(samples: Samples) -> Samples:
    if len(samples) <= _MOST_SAMPLES:
        return samples
    slices = np.digitize(samples.time, np.linspace(samples.time.min(), samples.time.max(), _SLICES)[1:-1])
    groups, index, counts = np.unique(
        samples.place.astype(np.int64) * _SLICES + slices, return_inverse=True, return_counts=True
    )
    return Samples(
        time=np.bincount(index, samples.time) / counts,
        place=(groups // _SLICES).astype(np.int32),
        size=np.bincount(index, samples.size).astype(np.float32),
    )


def merged(parts: Sequence[Code], start: float, end: float) -> Code:
    """The chunks of one JVM, in order of time."""
    places: dict[Place, int] = {}
    numbers: list[Array] = [
        np.array([places.setdefault(each, len(places)) for each in part.places], np.int32) for part in parts
    ]

    def joined(tables: Sequence[Samples]) -> Samples:
        own = (table.with_columns(place=new[table.place]) for table, new in zip(tables, numbers, strict=True))
        both = Samples.joined(*own)
        return both.sorted_by(both.time)

    last_dump = next((part for part in reversed(parts) if part.kept), None)
    return Code(
        places=tuple(places),
        allocations=joined([part.allocations for part in parts]),
        large=joined([part.large for part in parts]),
        kept=joined([part.kept if part is last_dump else Samples() for part in parts]),
        gc_calls=joined([part.gc_calls for part in parts]),
        start=start,
        end=end,
        is_recorded=True,
    )
