"""What a run shows of the memory of its process."""

import numpy as np

from advisor.derive.statistics import first_known, known, peak
from advisor.model.collectors import TRAITS
from advisor.model.events import Kind
from advisor.model.memory import MemoryUse
from advisor.model.run import Run


def memory_use(run: Run, *, is_pretouched: bool) -> MemoryUse:
    p, seen = run.pauses, run.snapshot
    committed = _highest(peak(p.capacity), peak(run.concurrent.capacity), seen.heap_committed)
    touched = committed if is_pretouched or run.is_partial else _highest(_touched(run))
    return MemoryUse(
        parts=dict(seen.parts),
        classes=_highest(peak(p.meta_capacity), peak(p.meta_before), peak(p.meta_after), seen.classes),
        heap_touched=touched or committed,
        heap_committed=committed,
        threads=seen.threads,
        # ZGC without generations maps its heap three times, and the system counts each.
        resident=None if TRAITS[run.collector].reserves_many_heaps and run.jdk.low < 24 else seen.resident,
    )


def _highest(*sizes: float | None) -> float | None:
    return max((float(size) for size in sizes if size and size > 0), default=None)


def _touched(run: Run) -> float:
    """A page stays resident once it has been written to, so each generation counts at its own highest."""
    p, traits = run.pauses, TRAITS[run.collector]
    used = _highest(peak(p.before), peak(run.cycles.before), peak(run.concurrent.before)) or np.nan
    if traits.is_concurrent:
        return 1.25 * used
    old = np.fmax(peak(p.old_before), peak(p.old_after)) + first_known(peak(p.humongous_before), 0)
    survivors = first_known(peak(p.survivor_after), peak(p.young_after))
    young = peak(p.young_before)
    if traits.divides_heap:
        # A Full GC first moves the young generation's data into the old one, and a space that grows also moves.
        full = p.take(p.kind == Kind.FULL)
        old = np.fmax(old, peak(np.minimum(full.old_before + full.young_before, full.old_capacity)))
        young = np.fmax(young, peak(p.young_capacity))
    else:
        # The program goes on after the last collection, into an eden that it may not fill.
        young = np.fmax(young, np.minimum(first_known(*known(p.eden_capacity[-3:])[-1:], 0), 2 * young))
    return float(np.fmax(first_known(young + survivors + old, 1.25 * used), used))
