"""Runs of which the log does not tell whether they are one JVM or several."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from advisor.model.events import Kind
from advisor.model.run import Run
from advisor.model.table import is_among
from advisor.readers.gclog.origin import origin_of

_EARLY = 0.1  # of the run's last uptime
_SAME_BIRTH = 5.0  # seconds
_SAME_INSTANT = 0.01  # seconds; no two JVMs that wrote one after the other began so close together
_INTERLEAVED = (
    "Several JVMs wrote to this file in turns, and their lines cannot be told apart. Give each its own"
    " file, with %p in the name."
)
_AMBIGUOUS = (
    "The file does not show whether it holds one JVM or several, so no flag is changed. Give rotated"
    " files as they are, and log both dates and uptimes."
)


def mark_ambiguous(runs: Sequence[Run]) -> None:
    """A file holds several runs for certain only if each after the first shows that it is another JVM's."""
    sharing: dict[tuple[int, str, str], list[tuple[int, Run]]] = defaultdict(list)
    for run in runs:
        run.is_ambiguous = run.are_times_dropped or _is_joined_on_trust(run)
        if _is_shuffled(run):
            run.notes.append("Parts of the file were out of order, and have been sorted by time.")
        firsts = dict(sorted((stretch.place for stretch in origin_of(run).stretches), reverse=True))
        for source, line in firsts.items():
            sharing[source, run.process, origin_of(run).dialect].append((line, run))
    for group in sharing.values():
        ordered = [run for _, run in sorted(group, key=lambda each: each[0])]
        collecting = [run for run in ordered if len(run.pauses) or "cycles" in run.details]
        if not all(_is_another(earlier, later) for earlier, later in pairwise(collecting)):
            for run in ordered:
                run.is_ambiguous = True
    for run in runs:
        if run.is_ambiguous:
            run.doubts.append(_INTERLEAVED if run.are_times_dropped else _AMBIGUOUS)


def _birth(run: Run) -> float:
    return run.clock.anchors[0].offset if run.clock and run.clock.is_uptime and run.clock.anchors else np.nan


def _is_shuffled(run: Run) -> bool:
    """Whether it was put together from parts of a file in another order."""
    places = (stretch.place for stretch in origin_of(run).stretches)
    return any(a.source == b.source and a.line > b.line for a, b in pairwise(places))


def _is_joined_on_trust(run: Run) -> bool:
    """The end of one run followed by the start of the next reads like two files in the wrong order."""
    return _is_shuffled(run) and bool(run.gaps) and math.isnan(_birth(run))


def _is_another(earlier: Run, later: Run) -> bool:
    ids, later_ids = (run.pauses.gc_id[run.pauses.kind == Kind.YOUNG] for run in (earlier, later))
    collectors = {earlier.collector, later.collector} - {None}
    between_births = abs(_birth(earlier) - _birth(later))
    if between_births > _SAME_BIRTH or is_among(ids, later_ids).any() or len(collectors) > 1:
        return True
    is_reordered = any(_is_shuffled(run) or origin_of(run).stretches[0].step < 0 for run in (earlier, later))
    return _begins_a_run(later) and not is_reordered and not between_births < _SAME_INSTANT


def _begins_a_run(run: Run) -> bool:
    is_early = run.start <= max(_EARLY * run.end, 2 * np.fmax.reduce(np.diff(run.pauses.time), initial=0))
    return run.from_start or bool(run.clock and run.clock.is_uptime and is_early)
