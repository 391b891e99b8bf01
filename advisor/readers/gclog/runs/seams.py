"""The very line at which one rotated file ends and another begins, inside a file that holds both.

Unified logs rotate in the middle of a pause. The scan keeps no time for a pause's details, so the few lines between
the two pauses at a cut are read again.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from advisor.readers.gclog.runs.segments import Segment
from advisor.sources import CutShort, Source, quote

Cuts = Mapping[
    int, float | None
]  # each line, with a time that the log skips there, or None where time goes back

_UPTIME = r"\[(\d{1,9})[.,](\d{3,9})s *\]"
_MOST_LINES = 100_000


def at_seams(segment: Segment, cuts: Cuts, source: Source) -> list[int]:
    if not (cuts and segment.tokens.pauses):
        return sorted(cuts)
    orders = segment.records.order
    rows = np.searchsorted(orders, list(cuts)).clip(1, len(orders) - 1)
    around = [range(orders[row - 1], orders[row] + 1) for row in rows]
    uptimes = _uptimes(segment, around, source) if sum(map(len, around)) <= _MOST_LINES else {}
    seams = set()
    for (cut, skipped), lines in zip(cuts.items(), around, strict=True):
        stamped = [line for line in lines if line in uptimes]
        times = np.array([uptimes[line] for line in stamped])
        steps = np.diff(times)
        if skipped is None:
            found = np.flatnonzero((steps < 0) & (steps == steps.min(initial=0)))
        else:
            found = np.flatnonzero((times[:-1] <= skipped) & (skipped < times[1:]))
        seams.add(stamped[found[0] + 1] if len(found) else cut)
    return sorted(seams)


def _uptimes(segment: Segment, around: list[range], source: Source) -> dict[int, float]:
    own = (line for lines in around for line in lines if segment.line_spellings[line - segment.first])
    places = {segment.place_of(line).line: line for line in own}
    with suppress(CutShort):
        stamps = {
            places[place]: re.search(_UPTIME, text) for place, (_, text) in quote(source, places).items()
        }
        return {line: float(f"{stamp[1]}.{stamp[2]}") for line, stamp in stamps.items() if stamp}
    return {}
