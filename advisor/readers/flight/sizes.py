"""The heap and its generations around each pause."""

import numpy as np

from advisor.derive.statistics import first_known, median
from advisor.model.collectors import TRAITS
from advisor.model.events import Kind, Mark, Pauses, cause
from advisor.model.table import Array
from advisor.readers.flight.parts import Rows
from advisor.readers.flight.recording import Recording

_COLLECTS = (Kind.YOUNG, Kind.MIXED, Kind.FULL, Kind.DEGENERATED)

Sizes = dict[str, Array]


def sizes_of(pauses: Pauses, recording: Recording, gc_ids: Array) -> Sizes:
    """By the columns of `Pauses`. The other pauses of a cycle have its id, but its summaries are not theirs."""
    ids = np.where(np.isin(pauses.kind, _COLLECTS), gc_ids, np.nan)

    def around(event: str, field: str) -> tuple[Array, Array]:
        return recording.heap(event, "Before", ids, field), recording.heap(event, "After", ids, field)

    sizes: Sizes = {}
    sizes["before"], sizes["after"] = around("GCHeapSummary", "heapUsed")
    sizes["capacity"] = around("GCHeapSummary", "heapSpace.committedSize")[1]
    sizes["meta_before"], sizes["meta_after"] = around("MetaspaceSummary", "metaspace.used")
    sizes["meta_capacity"] = around("MetaspaceSummary", "metaspace.committed")[1]
    if recording["PSHeapSummary"]:
        eden, survivors, spare, old = (
            around("PSHeapSummary", f"{space}Space.used") for space in ("eden", "from", "to", "oldObject")
        )
        for column, space in (("eden", "eden"), ("survivor", "from"), ("old", "oldObject")):
            sizes[f"{column}_capacity"] = around("PSHeapSummary", f"{space}Space.size")[1]
        sizes["young_capacity"] = sizes["eden_capacity"] + sizes["survivor_capacity"]
        sizes["young_before"], sizes["young_after"] = np.add(eden, survivors) + spare
        sizes["old_before"], sizes["old_after"] = old
        return sizes | {"eden_before": eden[0], "survivor_after": survivors[1]}
    if recording["G1HeapSummary"]:
        eden, survivors = around("G1HeapSummary", "edenUsedSize"), around("G1HeapSummary", "survivorUsedSize")
        sizes["young_before"], sizes["young_after"] = np.add(eden, survivors)
        sizes["eden_capacity"] = around("G1HeapSummary", "edenTotalSize")[1]
        return _with_old(sizes | {"eden_before": eden[0], "survivor_after": survivors[1]})
    if TRAITS[recording.collector].divides_heap and recording["YoungGenerationConfiguration"]:
        return _with_generations(sizes, pauses, recording, gc_ids)
    return sizes


def _with_old(sizes: Sizes) -> Sizes:
    """It includes G1's humongous regions, as in the log of JDK 8."""
    return sizes | {
        f"old_{when}": np.maximum(sizes[when] - sizes[f"young_{when}"], 0) for when in ("before", "after")
    }


def _with_generations(sizes: Sizes, pauses: Pauses, recording: Recording, gc_ids: Array) -> Sizes:
    """Of Serial and CMS a recording states only the whole heap. But a young collection leaves nothing in the young
    generation but the survivors, whose ages it does state, and all that comes in until the next goes to eden.
    Without ages, the survivors count as old.
    """
    young_capacity = _young_capacity(sizes["capacity"], recording)
    survivor_capacity = young_capacity / (recording.flag("SurvivorRatio") + 2)
    eden_capacity = young_capacity - 2 * survivor_capacity
    old_capacity = sizes["capacity"] - eden_capacity - survivor_capacity

    ages = recording["TenuringDistribution"]
    aged_ids, index = np.unique(ages["gcId"], return_inverse=True)
    survivors = Rows({"gcId": aged_ids, "size": np.bincount(index, ages["size"])}).for_collections(
        gc_ids, "size"
    )
    # A young collection that failed leaves eden full.
    has_failed = np.append(pauses.marked(Mark.PROMOTION_FAILED)[1:], False)
    for column in (sizes["before"], sizes["after"], survivors):
        column[has_failed & (pauses.kind == Kind.YOUNG)] = np.nan
    young_after = np.where(np.isnan(survivors), np.maximum(sizes["after"] - old_capacity, 0), survivors)

    sized = np.flatnonzero(~np.isnan(sizes["before"]))
    later, earlier = sized[1:], sized[:-1]
    incoming = np.full(len(pauses), np.nan)
    incoming[later] = sizes["before"][later] - sizes["after"][earlier]
    # A sweep lowers the heap's use meanwhile, but eden was full all the same.
    was_swept = _was_swept(pauses, recording, earlier, later)
    incoming[later[was_swept]] = np.nan
    is_filled = pauses.cause == cause("Allocation Failure")
    usual = first_known(median(incoming[is_filled]), median(eden_capacity))
    incoming[later[was_swept & is_filled[later]]] = usual
    young_before = np.full(len(pauses), np.nan)
    young_before[later] = young_after[earlier] + np.fmin(incoming, eden_capacity + 0 * incoming)[later].clip(
        0
    )

    sizes = _with_old(sizes | {"young_before": young_before, "young_after": young_after})
    sizes |= {
        "young_capacity": eden_capacity + survivor_capacity,
        "old_capacity": old_capacity,
        "survivor_after": survivors,
        "survivor_capacity": survivor_capacity,
    }
    # The old generation stays as it is from an initial mark to the next collection.
    starts = np.flatnonzero(pauses.kind[:-1] == Kind.INITIAL_MARK)
    if len(sized):
        following = sized[np.searchsorted(sized, starts).clip(max=len(sized) - 1)]
        is_next = following == starts + 1
        source = np.where(is_next, following, sized[(np.searchsorted(sized, starts) - 1).clip(0)])
        sizes["old_before"][starts] = np.where(
            is_next, sizes["old_before"][source], sizes["old_after"][source]
        )
        sizes["old_capacity"][starts] = sizes["old_capacity"][source]
    return sizes


def _young_capacity(capacity: Array, recording: Recording) -> Array:
    """With both survivor spaces. Where it may grow, it keeps its ratio to the old generation."""
    setup = recording["YoungGenerationConfiguration"]
    least, most, ratio = (setup.last(field) for field in ("minSize", "maxSize", "newRatio"))
    without_spare = 1 - 1 / (recording.flag("SurvivorRatio") + 2)
    young: Array = np.clip(capacity / (ratio + without_spare), least, most)
    return young


def _was_swept(pauses: Pauses, recording: Recording, earlier: Array, later: Array) -> Array:
    """Whether a sweep, which runs from a remark to the end of its cycle, fell between each two pauses."""
    remarks = pauses.take(pauses.kind == Kind.REMARK)
    cycles = recording["GarbageCollection"]
    ends = sum(cycles.for_collections(remarks.gc_id, field) for field in ("startTime", "duration"))
    last = np.searchsorted(remarks.time, pauses.time[later]) - 1
    swept: Array = np.append(ends, -np.inf)[last] > pauses.time[earlier]
    return swept
