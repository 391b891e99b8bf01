"""The memory budget of a run's report."""

import math

from advisor.facts.catalogue import Facts
from advisor.model.memory import MemoryBudget, MemoryPart


def budget_of(facts: Facts) -> MemoryBudget | None:
    memory = facts.memory
    if not memory.lines:
        return None
    has_peak = not math.isnan(memory.peak)
    return MemoryBudget(
        parts=[
            MemoryPart(
                name=part,
                basis=line.basis,
                budget_bytes=round(line.most),
                peak_bytes=round(line.peak) if has_peak else None,
            )
            for part, line in memory.lines.items()
        ],
        budget_bytes=round(memory.budget),
        peak_bytes=round(memory.peak) if has_peak else None,
        limit_bytes=facts.machine.memory,
        limit_is_given=bool(memory.limit_is_given),
        classes_are_assumed=not facts.settings.use.classes,
    )
