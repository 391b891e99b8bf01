"""Stretches of a run that the log has lost."""

import numpy as np

from advisor.model.events import Events, Mark
from advisor.model.run import Gap
from advisor.model.table import Array, code, distinct, is_stated
from advisor.readers.gclog.tokens import Records, Tokens

# A collection that is called off takes an id and logs nothing, so a few missing ids prove no loss.
_MISSING_IDS = 3
_LOSSES = {
    "dropped": "the JVM dropped messages (asynchronous logging)",
    "suppressed": "the system's logger suppressed messages",
    "hole": "the file has a hole of NUL bytes",
}


def find_gaps(pauses: Records, tokens: Tokens, lost_files: list[int], end: float) -> list[Gap]:
    """Also marks the pause after each gap, so that no rate is computed across it."""
    reasons = dict.fromkeys(lost_files, "a rotated file seems to be missing")
    reasons |= _missing_ids([pauses, *tokens.all.values()], pauses.nested_id)
    records = pauses if len(pauses) else Records.of(tokens.cycles)
    stated = _stated_losses(tokens, records)
    gaps = {}
    for line, reason in sorted((reasons | stated).items()):
        row = int(np.searchsorted(records.order, np.int32(line)))
        if 0 < row < len(records) + (line in stated) and (row not in gaps or line in stated):
            start = float(records.time[row - 1] + (pauses.duration[row - 1] if len(pauses) else 0))
            until = float(records.time[row]) if row < len(records) else max(start, end)
            gaps[row] = Gap(line, start, until, reason)
    if len(pauses):
        pauses.marks[[row for row in gaps if row < len(pauses)]] |= int(Mark.AFTER_GAP)
    return list(gaps.values())


def _stated_losses(tokens: Tokens, records: Records) -> dict[int, str]:
    losses = tokens.losses
    rows = np.searchsorted(records.order, losses.order)
    ids = np.concatenate([[np.nan], records.gc_id, [np.nan]]) if len(losses) else np.zeros(0)
    # What was lost need not be GC output, and NUL bytes at the end are only room that was set aside.
    is_harmless = (ids[rows + 1] - ids[rows] <= 1) | ((rows == len(records)) & (losses.name == code("hole")))
    return {
        line: reason
        for table in (losses.take(~is_harmless), tokens.events)
        for name, reason in _LOSSES.items()
        for line in table.named(name).order.tolist()
    }


def _missing_ids(tables: list[Events], nested_ids: Array) -> dict[int, str]:
    numbered = [table for table in tables if is_stated(table.gc_id)]
    ids = distinct(distinct(nested_ids[nested_ids >= 0]), *(t.gc_id for t in numbered))
    jumps = np.flatnonzero(np.diff(ids) > _MISSING_IDS)
    lines = np.full(len(jumps), np.iinfo(np.int32).max)
    for table in numbered if len(jumps) else ():
        rows = np.searchsorted(np.fmax.accumulate(np.nan_to_num(table.gc_id)), ids[jumps + 1])
        lines = np.minimum(lines, np.append(table.order, lines.max())[rows])
    # A file that starts inside a concurrent cycle shows that cycle's old id without those that followed it.
    first_id = max((table.gc_id[0] for table in numbered[:1]), default=0)
    return {
        int(line): f"GC ids {ids[jump] + 1:.0f} to {ids[jump + 1] - 1:.0f} are missing"
        for jump, line in zip(jumps, lines, strict=True)
        if ids[jump] >= first_id
    }
