"""Detail tables whose rows are spread over several lines, put together."""

import numpy as np

from advisor.model.events import FreeLists, Notices
from advisor.model.table import code, distinct, is_stated
from advisor.readers.gclog.clocks import mend
from advisor.readers.gclog.grammar.shared import PHASE_NAMES
from advisor.readers.gclog.owners import owners_by_previous, titles
from advisor.readers.gclog.tokens import Records, Tokens, concatenate

_FULL_PERCENT = 95


def consolidate(tokens: Tokens, labels: dict[int, str]) -> None:
    _spreads(tokens)
    _split_phases(tokens, labels)
    _free_lists(tokens)
    _class_space(tokens, labels)
    is_after_marking = titles(tokens.liveness, tokens.liveness_titles) == code("Post-Marking")
    tokens.liveness = tokens.liveness.take(is_after_marking)
    if (counts := tokens.reference_counts) and not tokens.references:
        tokens.references = counts.with_columns(name=titles(counts, tokens.reference_titles))
    if tokens.operations and tokens.safepoints:
        tokens.safepoints.name = titles(tokens.safepoints, tokens.operations)
    if tokens.pacing:
        tokens.pacing.is_first = np.diff(tokens.pacing.order, prepend=-1) > 1


def add_errors(tokens: Tokens, pauses: Records) -> None:
    """A printed error becomes an event only now, so that it has no say in where runs and their clocks start.
    It takes the time of the last stamped line above it.
    """
    if not (errors := tokens.pop(tokens.errors)):
        return
    if stated := errors.take(~errors.is_notice):  # the stack trace that follows a notice tells its kind
        errors.name = stated.name[np.searchsorted(stated.order, errors.order).clip(max=len(stated) - 1)]
    if timed := [table for table in (pauses, *tokens.all.values()) if len(table) and is_stated(table.time)]:
        errors.time = np.full(len(errors), np.nan)
        for table in timed:
            above = owners_by_previous(table.order, errors.order)
            ends = table.time[above] + (pauses.duration[above] if table is pauses else 0)
            errors.time = np.fmax(errors.time, np.where(above >= 0, ends, np.nan))
        errors.time[np.isnan(errors.time)] = min(table.time[0] for table in timed)
    events = Notices.joined(tokens.events, errors)
    tokens.events = events.sorted_by(events.order)
    if is_stated(events.time):
        mend(tokens.events.time)


def _class_space(tokens: Tokens, labels: dict[int, str]) -> None:
    """`Metaspace (class) allocation failed` may have met MaxMetaspaceSize. The report below it tells."""
    if (spaces := tokens.pop(tokens.class_space)) and (events := tokens.events):
        failures = np.flatnonzero(events.name == code("metaspace full"))
        rows = owners_by_previous(events.order[failures], spaces.order[spaces.percent >= _FULL_PERCENT])
        events.name[failures[rows[rows >= 0]]] = code("class space full")
        labels[code("class space full")] = "class space full"


def _spreads(tokens: Tokens) -> None:
    """At G1LogLevel=finest and on JDK 6, a phase's average stands on the line below its workers' times."""
    spreads, phases = tokens.pop(tokens.spreads), tokens.phases
    if spreads and phases:
        rows = owners_by_previous(phases.order, spreads.order)
        is_next = (rows >= 0) & (spreads.order - phases.order[rows] == 1)
        phases.fill(rows[is_next], duration=spreads.duration[is_next], high=spreads.high[is_next])


def _split_phases(tokens: Tokens, labels: dict[int, str]) -> None:
    if split := tokens.pop(tokens.split_phases):
        known = np.zeros(len(split), np.uint32)
        for spelling in distinct(split.name).tolist():
            if name := PHASE_NAMES.get(labels[spelling]):
                labels[code(name)] = name
                known[split.name == spelling] = code(name)
        split.name = known
        phases = concatenate([tokens.phases, split.take(known != 0)])
        tokens.phases = phases.sorted_by(phases.order)


def _free_lists(tokens: Tokens) -> None:
    """One row for each report on the old generation's tree of free chunks."""
    free, largest = tokens.pop(tokens.free_space), tokens.pop(tokens.largest_chunk)
    if free and largest:
        rows = owners_by_previous(free.order, largest.order)
        is_tree = titles(largest, tokens.free_list_titles) == code("BinaryTreeDictionary")
        # JDK 7 follows each report with one on the permanent generation, seven lines of its own below.
        is_perm = (np.diff(largest.order, prepend=-99) == 7) & np.roll(is_tree, 1)
        kept = (rows >= 0) & is_tree & ~is_perm
        tokens.free_lists = FreeLists(
            order=largest.order[kept], free=free.size[rows[kept]], largest=largest.size[kept]
        )
