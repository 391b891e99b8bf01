"""The events beside the pauses, as the tables that a GC log fills."""

import re
from typing import Any, TypeVar

import numpy as np

from advisor.derive.tables import lowest_of_each
from advisor.model import events as e
from advisor.model.collectors import TRAITS
from advisor.model.table import Array, code
from advisor.readers.flight.parts import Rows
from advisor.readers.flight.recording import Recording
from advisor.readers.gclog.grammar.shared import PHASE_NAMES

_CYCLE_NAMES = {"Z": "Garbage", "ZGC Minor": "Minor", "ZGC Major": "Major"}
_PHASE_NAMES = PHASE_NAMES | {"References": "Reference Processing"}
_SAME_STOP = 0.01  # seconds from the threads' having stopped to the work that they stopped for
_LEAST_SAMPLES = 20  # of allocation, to tell how much there was

_Events = TypeVar("_Events", bound=e.Events)


class Details:
    """Each method gives tables by their names in a run. They have no orders yet."""

    def __init__(self, recording: Recording, pauses: e.Pauses, labels: dict[int, str]) -> None:
        self._recording, self._pauses, self._labels = recording, pauses, labels
        self._ends = pauses.time + pauses.duration
        self._traits = TRAITS[recording.collector]

    def tables(self) -> dict[str, Any]:
        large = self._recording.code.large
        stalls = self._recording["ZAllocationStall"]
        found: dict[str, e.Events] = {
            **self._of_pauses(),
            **self._of_cycles(),
            "events": self._notices(),
            "safepoints": self._safepoints(),
            "stalls": e.Waits(
                time=stalls.end, duration=stalls["duration"], name=self._all(stalls, "Allocation")
            ),
        }
        is_humongous = large.size > self._recording.flag("G1HeapRegionSize") / 2
        if self._traits.has_young_regions:
            found["humongous_sizes"] = e.Sizes(time=large.time, size=large.size).take(is_humongous)
        return {name: table for name, table in found.items() if len(table)}

    def _all(self, rows: Rows, name: str) -> Array:
        return self._recording.labelled([name], np.zeros(len(rows), int), self._labels)

    def _renamed(self, labels: Array, rename: Any) -> Array:
        """A name that becomes empty gets the code 0."""
        names, index = self._recording.names(labels)
        return self._recording.labelled([rename(name) or "" for name in names], index, self._labels)

    def _owned(self, table: _Events, rows: Rows) -> _Events:
        """Events that were written during a pause describe it, and a log would have them at its end."""
        owners = (np.searchsorted(self._pauses.time, rows.start, "right") - 1).astype(np.int32)
        ends = np.append(self._ends, np.nan)[owners]
        return table.with_columns(pause=owners, time=ends).take(rows.start <= ends + _SAME_STOP)

    def _of_pauses(self) -> dict[str, e.Events]:
        recording = self._recording
        phases, young = recording["GCPhasePauseLevel1"], recording["YoungGarbageCollection"]
        names = self._renamed(phases["name"], _PHASE_NAMES.get)
        known_phases = e.Phases(name=names, duration=phases["duration"]).take(names != 0)
        references = recording["GCReferenceStatistics"]
        references = references.take(references["count"] > 0)
        kinds = self._renamed(references["type"], lambda name: name.removesuffix(" reference"))
        # On JDK 8, G1 times each kind of reference, and not their sum.
        timed_kinds = self._renamed(phases["name"], lambda name: name if name.endswith("Reference") else None)
        counted = self._owned(e.Phases(name=kinds, count=references["count"]), references)
        timed = self._owned(e.Phases(name=timed_kinds, duration=phases["duration"]), phases)
        ages = recording["TenuringDistribution"]
        ages = ages.take(np.lexsort((ages["age"], ages["gcId"])))
        ages = ages.take(ages["size"] > 0)
        sums = np.cumsum(ages["size"])
        firsts = np.searchsorted(ages["gcId"], ages["gcId"]).clip(max=len(ages) - 1)
        totals = sums - (sums - ages["size"])[firsts]
        return {
            "phases": self._owned(known_phases, phases.take(names != 0)),
            "references": e.Phases.joined(counted, timed.take(timed.name != 0)),
            "tenuring": self._owned(e.Tenuring(threshold=young["tenuringThreshold"]), young),
            "ages": self._owned(e.Ages(age=ages["age"], size=ages["size"], total=totals), ages),
        }

    def _of_cycles(self) -> dict[str, e.Events]:
        steps = self._recording["GCPhaseConcurrent"]
        names = self._renamed(steps["name"], self._step_name)
        concurrent = e.Collections(
            time=steps.end, duration=steps["duration"], name=names, gc_id=steps["gcId"]
        )
        concurrent = concurrent.take(names != 0)
        cycles = self._recording["GarbageCollection"]
        cycles = cycles.take(np.argsort(cycles.end, kind="stable"))
        if self._traits.has_young_regions:
            return {
                "concurrent": e.Collections.joined(concurrent, self._marking(cycles.where("name", "G1Old")))
            }
        if not self._traits.is_concurrent:
            return {"concurrent": concurrent}
        summed, allocated, during = self._summed(cycles)
        # What came in since the cycle before, and is not there any more, was freed.
        highest = np.fmax(np.append(np.nan, summed.after[:-1])[: len(summed)] + allocated, summed.before)
        tables: dict[str, e.Events] = {"live_bounds": _live_bounds(summed, during)}
        if self._traits.stalls_threads:
            freed = e.Sizes(time=summed.time, size=np.maximum(highest - summed.after, 0))
            return tables | {
                "concurrent": concurrent,
                "cycles": summed,
                "zgc_reclaimed": freed.take(allocated >= 0),
            }
        # A log states sizes for the step that frees memory, which is the last.
        is_concurrent = ~np.isin(summed.gc_id, self._pauses.gc_id[self._pauses.after >= 0])
        last = summed.with_columns(
            before=np.fmin(highest, summed.capacity),
            duration=0 * summed.time,
            name=self._all(cycles, "cleanup"),
        )
        return tables | {"concurrent": e.Collections.joined(concurrent, last.take(is_concurrent))}

    def _step_name(self, name: str) -> str | None:
        """Shenandoah also states each worker's part of a step, with capitals."""
        found = re.match(r"Concurrent ([A-Za-z][A-Za-z -]*?)(?: \(|$)", name)
        return found[1] if found and not (self._traits.overstates_live and found[1][0].isupper()) else None

    def _marking(self, cycles: Rows) -> e.Collections:
        """One that ended with no remark, and was not aborted, was called off."""
        is_real = np.isin(cycles["gcId"], self._pauses.gc_id)
        is_real |= np.isin(cycles["gcId"], self._recording["ConcurrentModeFailure"]["gcId"])
        is_real |= self._recording.jdk.high < 16
        names = self._recording.labelled(["Undo Cycle", "Mark Cycle"], is_real.astype(int), self._labels)
        return e.Collections(time=cycles.end, duration=cycles["duration"], gc_id=cycles["gcId"], name=names)

    def _summed(self, cycles: Rows) -> tuple[e.Collections, Array, Array]:
        """And the bytes allocated since the end of the cycle before, and during each. Only samples tell those."""
        recording, ids = self._recording, cycles["gcId"]
        before = recording.heap("GCHeapSummary", "Before", ids, "heapUsed")
        summed = e.Collections(
            time=cycles.end,
            duration=cycles["duration"],
            gc_id=ids,
            name=self._renamed(cycles["name"], _CYCLE_NAMES.get),
            cause=self._renamed(cycles["cause"], str),
            before=before,
            after=recording.heap("GCHeapSummary", "After", ids, "heapUsed"),
            capacity=recording.heap("GCHeapSummary", "After", ids, "heapSpace.committedSize"),
            before_percent=100 * before / recording["GCHeapConfiguration"].last("maxSize"),
        )
        samples = recording.code.allocations
        if len(samples) < _LEAST_SAMPLES:
            return summed, np.full(len(cycles), np.nan), np.full(len(cycles), np.nan)
        total = np.cumsum(samples.size, dtype=float)
        at_start, at_end = (
            np.interp(times, samples.time, total, left=0) for times in (cycles.start, cycles.end)
        )
        return summed, np.diff(at_end, prepend=0), at_end - at_start

    def _notices(self) -> e.Notices:
        full = self._recording["MetaspaceOOM"]
        found: dict[e.EventName, Rows] = {"metaspace full": full}
        if self._traits.logs_aborts:
            found["mark abort"] = self._recording["ConcurrentModeFailure"]
        return e.Notices.joined(
            *(e.Notices(time=rows.end, name=self._all(rows, name)) for name, rows in found.items())
        )

    def _safepoints(self) -> e.Waits:
        """One for each pause and each other operation, with the wait for threads to stop where that was recorded.

        The default settings record only the operations and waits that take 10 ms.
        """
        waits, operations = self._recording["SafepointBegin"], self._recording["ExecuteVMOperation"]
        if not (waits or operations):
            return e.Waits()
        starts = self._pauses.time
        holds_pause = np.searchsorted(starts, operations.end) > np.searchsorted(starts, operations.start)
        others = operations.take((operations["safepoint"] == 1) & ~holds_pause)
        stops = e.Waits.joined(
            e.Waits(time=self._ends, duration=self._pauses.duration),
            e.Waits(
                time=others.end, duration=others["duration"], name=self._renamed(others["operation"], str)
            ),
        )
        stops = stops.sorted_by(stops.time)
        following = np.searchsorted(stops.time, waits.end)
        is_known = np.append(stops.time - stops.duration, np.inf)[following] < waits.end + _SAME_STOP
        reach = np.bincount(following[is_known], waits["duration"][is_known], len(stops))
        alone = waits.take(~is_known)
        return e.Waits.joined(
            stops.with_columns(duration=stops.duration + reach, reach=reach),
            e.Waits(time=alone.end, duration=alone["duration"], reach=alone["duration"]),
        )


def _live_bounds(cycles: e.Collections, during: Array) -> e.Sizes:
    """A cycle frees nothing that came in while it ran. A major one is the exception, for the minor ones inside it
    do, so its bound is the lowest of its own and theirs.
    """
    starts = cycles.time - cycles.duration
    sizes = np.maximum(cycles.after - np.where(cycles.name == code("Major"), 0 * during, during), 0)
    majors = np.searchsorted(np.sort(starts[cycles.name != code("Minor")]), starts, "right") - 1
    by_major = np.argsort(majors, kind="stable")
    return e.Sizes(time=cycles.time, size=sizes).take(
        by_major[lowest_of_each(majors[by_major], sizes[by_major])]
    )
