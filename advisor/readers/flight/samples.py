"""The events that name code: allocations, objects that stayed, and calls of System.gc()."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from advisor.model.code import Code, Place, Samples, java_name
from advisor.model.table import Array
from advisor.model.units import KIB
from advisor.readers.flight.format.chunks import Chunk, Column
from advisor.readers.flight.format.metadata import Shape
from advisor.readers.flight.format.pools import Constant
from advisor.readers.flight.format.values import indexed
from advisor.readers.flight.stacks import Stacks

_LEAST_HUMONGOUS = 512 * KIB  # half of the smallest region
_MOST_SAMPLES = 50_000  # of one kind in one batch of events; more are summed
_SLICES = 32  # of its time, for which they are summed

Columns = dict[str, Column]


def code_in(chunk: Chunk, start: float) -> Code:
    return _Sampler(chunk, start).code()


class _Sampler:
    def __init__(self, chunk: Chunk, start: float) -> None:
        self._chunk, self._start, self._stacks = chunk, start, Stacks(chunk)
        self._places: dict[Place, int] = {}

    def code(self) -> Code:
        inside = [_summed(each) for each in self._allocated("ObjectAllocationInNewTLAB", "tlabSize")]
        outside = [_summed(each) for each in self._allocated("ObjectAllocationOutsideTLAB", "allocationSize")]
        allocations = inside + outside if inside else [_summed(each) for each in self._sampled()] or outside
        large = Samples.joined(*outside or self._allocated("AllocationRequiringGC", "size"))
        large = large.take((large.size >= _LEAST_HUMONGOUS) & np.isnan(large.count))
        kept, calls = self._kept(), Samples.joined(*map(self._samples, self._events("SystemGC")))
        return Code(tuple(self._places), Samples.joined(*allocations), large, kept, calls)

    def _events(self, name: str, *fields: str) -> Iterator[Columns]:
        for columns in self._chunk.events(f"jdk.{name}", ["startTime", "stackTrace", *fields]):
            yield {
                field: each
                for field, each in columns.items()
                if each.field.shape in (Shape.INTEGER, Shape.KEY)
            }

    def _allocated(self, name: str, size: str) -> Iterator[Samples]:
        return (self._samples(columns, size) for columns in self._events(name, "objectClass", size))

    def _sampled(self) -> Iterator[Samples]:
        """A thread's first sample stands for all that it allocated since it started, however long ago that was."""
        for columns in self._events("ObjectAllocationSample", "eventThread", "objectClass", "weight"):
            samples = self._samples(columns, "weight")
            if samples and "eventThread" in columns:
                threads, index = indexed(columns["eventThread"].values)
                firsts = np.full(len(threads), np.inf)
                np.minimum.at(firsts, index, samples.time)
                if len(later := samples.size[samples.time > firsts[index]]):
                    np.minimum(samples.size, later.max(), out=samples.size)
            yield samples

    def _kept(self) -> Samples:
        """Each dump lists them all again, in well under a second."""
        batches, times = [], [np.zeros(0)]
        for columns in self._events("OldObjectSample", "allocationTime", "object"):
            if {"startTime", "allocationTime"} <= columns.keys():
                batches.append(
                    self._samples(columns, "", "allocationTime", "object", lambda each: each["type"])
                )
                times.append(self._chunk.seconds(columns["startTime"]))
        listed = np.concatenate(times)
        return Samples.joined(*batches).take(listed > listed.max(initial=-np.inf) - 1)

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
            keys, stack_index = indexed(stack.values)
            places = self._stacks.places(stack.field.type_id, keys)
        names, class_index = [""], np.zeros(len(times), int)
        if objects := columns.get(described):
            keys, class_index = indexed(objects.values)
            found = (self._chunk.pools.get(objects.field.type_id, key) for key in keys)
            names = [java_name(class_of(each).text("name")) for each in found]
        pairs, pair_index = indexed(stack_index * len(names) + class_index)
        whole = (
            places[pair // len(names)]._replace(class_name=names[pair % len(names)] or None) for pair in pairs
        )
        numbers = np.array([self._places.setdefault(each, len(self._places)) for each in whole], np.int32)
        sizes = columns[size].values.clip(0) if size in columns else np.full(len(times), np.nan)
        return Samples(time=times, place=numbers[pair_index], size=sizes.astype(np.float32))


def _summed(samples: Samples) -> Samples:
    """Those that may be of a humongous object stay as they are."""
    is_heavy = samples.size >= _LEAST_HUMONGOUS
    light = samples.take(~is_heavy)
    if len(light) <= _MOST_SAMPLES:
        return samples
    slices = np.digitize(light.time, np.linspace(light.time.min(), light.time.max(), _SLICES)[1:-1])
    groups, index = indexed(light.place.astype(np.int64) * _SLICES + slices)
    counts = np.bincount(index)
    sums = Samples(
        time=np.bincount(index, light.time) / counts,
        place=(np.array(groups) // _SLICES).astype(np.int32),
        size=np.bincount(index, light.size).astype(np.float32),
        count=counts.astype(np.float32),
    )
    return Samples.joined(sums, samples.take(is_heavy))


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
