"""Reading gcadvise's advice: which fixes gave it, and what it does to a command line."""

import re
from collections.abc import Sequence

from advisor.flags import FlagValue, read_options
from advisor.flags.values import as_number
from advisor.model.report import RunReport
from advisor.rulebook import load_rulebook


def changes_of(report: RunReport) -> list[str]:
    return [change.new or f"no {change.old}" for change in report.changes]


def fixes_behind(report: RunReport) -> list[tuple[str, int]]:
    """A change carries its fix's reason with the values filled in, and no rule gives one reason twice."""
    book = load_rulebook()
    found = {
        (change.rule, place)
        for change in report.changes
        if change.rule in book.entries
        for place, fix in enumerate(book.rule(change.rule).fixes)
        if fix.spec.reason and re.fullmatch(_pattern_of(fix.spec.reason), change.reason)
    }
    return sorted(found)


def _pattern_of(template: str) -> str:
    return ".*".join(map(re.escape, re.split(r"\[\[.*?\]\]|\{.*?\}", " ".join(template.split()))))


def _values(flags: Sequence[str]) -> dict[str, FlagValue | None]:
    return {option.name: option.value for option in read_options(" ".join(flags)).items}


def max_heap(flags: Sequence[str]) -> float:
    return as_number(_values(flags)["MaxHeapSize"]) or 0


def undone(first: Sequence[str], second: Sequence[str], third: Sequence[str]) -> list[str]:
    """Flags that changed twice, unless the second step is known to go the way of the first."""
    steps = [_values(flags) for flags in (first, second, third)]
    names = []
    for name in sorted(steps[0] | steps[1]):
        old, new, newer = (step.get(name) for step in steps)
        # The JVM's own initial heap is below any that is advised.
        old = 0 if old is None and name == "InitialHeapSize" else old
        if old != new != newer and not _goes_one_way(old, new, newer):
            names.append(name)
    return names


def _goes_one_way(*values: FlagValue | None) -> bool:
    numbers = [number for number in map(as_number, values) if number is not None]
    return len(numbers) == len(values) and numbers in (sorted(numbers), sorted(numbers, reverse=True))
