"""Evidence from a recording: the event, its time and its figures. A recording has no lines."""

from collections.abc import Collection, Iterator
from typing import cast

import numpy as np

from advisor.model.events import Events, Kind, Mark, Pauses
from advisor.model.run import Run
from advisor.model.units import Unit, show
from advisor.readers.protocol import Citation

Files = list[tuple[float, str]]  # a run's `origin`: when each chunk starts, and its file

# The event behind each table of a run.
_EVENTS = {
    "concurrent": "GCPhaseConcurrent",
    "cycles": "GarbageCollection",
    "zgc_reclaimed": "GCHeapSummary",
    "live_bounds": "GCHeapSummary",
    "stalls": "ZAllocationStall",
    "safepoints": "ExecuteVMOperation",
    "phases": "GCPhasePauseLevel1",
    "references": "GCReferenceStatistics",
    "humongous_sizes": "ObjectAllocationOutsideTLAB",
    "ages": "TenuringDistribution",
    "tenuring": "YoungGarbageCollection",
}
_NOTICES = {"mark abort": "ConcurrentModeFailure", "metaspace full": "MetaspaceOOM"}
_SIZE_WORDS = {"zgc_reclaimed": "freed about", "live_bounds": "live at most about"}
_FIGURES = {
    "age": Unit.COUNT,
    "count": Unit.COUNT,
    "threshold": Unit.COUNT,
    "size": Unit.SIZE,
    "reach": Unit.DURATION,
    "duration": Unit.DURATION,
}
_MARKS = {
    Mark.STARTS_MARKING: "starts marking",
    Mark.EVACUATION_FAILED: "evacuation failed",
    Mark.PINNED: "evacuation failed with room to spare, as for a pinned object",
    Mark.PROMOTION_FAILED: "promotion failed",
    Mark.MODE_FAILURE: "concurrent mode failure",
}


def event_text(event: str, time: float, said: str) -> str:
    return f"jdk.{event} at {time:.3f} s: {said}"


def citations(run: Run, orders: Collection[int]) -> dict[int, Citation]:
    starts, files = zip(*cast(Files, run.origin), strict=True)
    found = {}
    tables: dict[str, Events | Pauses] = {"pauses": run.pauses, **run.details}
    for name, table in tables.items():
        for row in np.flatnonzero(np.isin(table.order, list(orders))).tolist():
            event, time, parts = (
                _pause(run, row) if isinstance(table, Pauses) else _other(run, name, table, row)
            )
            file = files[max(int(np.searchsorted(starts, time, "right")) - 1, 0)]
            text = event_text(event, time, ", ".join(filter(None, parts)))
            found[int(table.order[row])] = Citation(file, 0, text, time)
    return found


def _pause(run: Run, row: int) -> tuple[str, float, list[str]]:
    p = run.pauses
    kind, cause = Kind(p.kind[row]), run.label(p.cause[row])
    title = kind.name.replace("_", " ").title() + (f" ({cause})" if cause else "")
    parts = [
        f"GC({p.gc_id[row]:.0f}) Pause {cause if kind is Kind.OTHER else title}",
        *(words for mark, words in _MARKS.items() if p.marks[row] & mark),
        *_change(p, row),
        show(float(p.duration[row]), Unit.DURATION),
        f"user {p.user[row]:.2f} s, sys {p.sys[row]:.2f} s" if p.user[row] >= 0 else "",
    ]
    return "GCPhasePause", float(p.time[row]), parts


def _other(run: Run, name: str, table: Events, row: int) -> tuple[str, float, list[str]]:
    label, values = run.label(table.name[row]), {key: float(each[row]) for key, each in table.columns.items()}
    event = _EVENTS.get(name) or _NOTICES[label]
    if name == "safepoints" and not label:
        event = "SafepointBegin" if values["reach"] else "GCPhasePause"
    if name == "concurrent" and ("Cycle" in label or values.get("after", np.nan) >= 0):
        event = "GarbageCollection"
    figures = (
        f"{_SIZE_WORDS.get(name, key)} {show(values[key], unit)}"
        for key, unit in _FIGURES.items()
        if values.get(key, 0) > 0
    )
    cause = run.label(int(values.get("cause", 0)))
    # A table has the time of an event's end, and a recording that of its start.
    time = values["time"] - (0 if table.pause[row] >= 0 else np.nan_to_num(values.get("duration", 0)))
    return event, float(time), [label, cause, *_change(table, row), *figures]


def _change(table: Events | Pauses, row: int) -> Iterator[str]:
    sizes = [
        float(table.columns[name][row]) for name in ("before", "after", "capacity") if name in table.columns
    ]
    if len(sizes) == 3 and not np.isnan(sizes).any():
        yield "{} -> {} of {}".format(*(show(size, Unit.SIZE) for size in sizes))
