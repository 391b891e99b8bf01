"""The pause that a line stands in, and what to call it."""

from bisect import bisect_left, bisect_right

from advisor.explain.glossary import GlossaryEntry, look_up
from advisor.explain.statements import LogLine
from advisor.model.events import Kind, Mark
from advisor.model.run import Run
from advisor.readers.gclog import origin_of

_VARIANTS = {Mark.STARTS_MARKING: "starting marking", Mark.PREPARES_MIXED: "preparing mixed"}


def last_line(run: Run, row: int) -> int:
    pauses = run.pauses
    return int(max(pauses.order[row], pauses.end_order[row], pauses.cpu_order[row], pauses.meta_order[row]))


def pause_beside(run: Run, line: LogLine) -> int | None:
    """The row of the pause that this line would be a detail of. `bisect` reads only the cells that it
    needs, where NumPy's search would convert the whole column.
    """
    pauses = run.pauses
    if origin_of(run).opens_records or line.stating("cpu"):
        row = bisect_right(pauses.order, line.number) - 1
    else:
        row = bisect_left(pauses.order, line.number)
    if not 0 <= row < len(pauses):
        return None
    if line.gc_id is not None and line.gc_id not in (pauses.gc_id[row], pauses.nested_id[row]):
        return None
    return row


def kind_of(run: Run, row: int) -> GlossaryEntry:
    pauses = run.pauses
    kind = Kind(int(pauses.kind[row]))
    name = (run.label(pauses.cause[row]) if kind is Kind.OTHER else kind.name).lower().replace("_", " ")
    variants = [f"{name} {words}" for mark, words in _VARIANTS.items() if pauses.marks[row] & mark]
    entry = look_up("kinds", *variants, f"{run.collector} {name}", name, "other")
    assert entry
    return entry
