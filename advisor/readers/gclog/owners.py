"""Attaching token rows to the pauses that they describe. A row's owner is the index of its pause, or -1."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from advisor.model.events import FAILURES, Events
from advisor.model.table import Array, is_stated
from advisor.readers.gclog.tokens import Records

Owners = Callable[[Events], Array]
Space = Literal["", "young_", "old_", "meta_", "eden_", "survivor_"]


def attach(pauses: Records, owners: Array, **columns: Array) -> None:
    """Copy stated values into pause columns. Of several rows of one pause, the last counts."""
    pauses.check(columns)
    for name, values in columns.items():
        if is_stated(values):
            rows = (owners >= 0) & ~np.isnan(values)
            pauses.fill(owners[rows], **{name: values[rows]})


def attach_sizes(pauses: Records, owners: Array, sizes: Records, space: Space) -> None:
    columns = {"before": sizes.before, "after": sizes.after, "capacity": sizes.capacity}
    attach(pauses, owners, **{space + name: column for name, column in columns.items()})


def attach_cpu(pauses: Records, owners: Array, cpu: Records) -> None:
    attach(pauses, owners, user=cpu.user, sys=cpu.sys, real=cpu.real, cpu_order=cpu.order)


def add_marks(pauses: Records, owners: Array, table: Records) -> None:
    """The rows add marks to their pause, or change its kind."""
    owned = owners >= 0
    np.bitwise_or.at(pauses.marks, owners[owned], table.marks[owned])
    failed = owned & table.marked(FAILURES)
    pauses.fill(owners[failed], failure_order=table.order[failed])
    renamed = owned & (table.kind > 0)
    pauses.kind[owners[renamed]] = table.kind[renamed]


def firsts(owners: Array) -> Array:
    """The owners, with -1 for all but the first row of each pause."""
    return np.where(np.diff(owners, prepend=-1) != 0, owners, -1)


def ranks(is_kept: Array) -> Array:
    """Each entry's index among those that are kept, or -1."""
    return np.where(is_kept, np.cumsum(is_kept) - 1, -1).astype(np.int32)


def owners_by_next(ends: Array, positions: Array) -> Array:
    found = np.searchsorted(ends, positions).astype(np.int32)
    found[found == len(ends)] = -1
    return found


def owners_by_previous(starts: Array, positions: Array) -> Array:
    found = np.searchsorted(starts, positions, "right").astype(np.int32)
    found -= 1
    return found


def positions(table: Events) -> Array:
    """Line and place within the line, as one number that sorts."""
    found: Array = table.order.astype(np.int64)
    found <<= 16
    found |= table.slot
    return found


def titles(rows: Events, headings: Events) -> Array:
    """For each row, the name of the last heading before it, or 0."""
    above = owners_by_previous(positions(headings), positions(rows))
    return np.append(headings.name, np.uint32(0)).take(above)


def blank_pauses(ends: Records) -> Records:
    """One for each row that ends a pause."""
    kind, marks = np.zeros(len(ends), np.uint8), np.zeros(len(ends), np.uint16)
    return Records(order=ends.order.copy(), duration=ends.duration, kind=kind, marks=marks)
