"""Pauses from unified logging: details precede a pause's summary line, and CPU times follow it."""

import numpy as np

from advisor.derive.series import DIAGNOSTIC_CAUSES, EXPLICIT_CAUSES
from advisor.derive.statistics import midpoint
from advisor.model.events import Events, Kind, Sizes, cause
from advisor.model.table import Array, code, is_among, is_stated
from advisor.readers.gclog import owners as own
from advisor.readers.gclog.tokens import Records, Tokens


def assemble(tokens: Tokens, region_size: float | None) -> tuple[Records, own.Owners]:
    pauses, starts = tokens.pop(tokens.pauses or tokens.whole_pauses), tokens.pop(tokens.pause_starts)
    if starts and pauses:
        tokens.unfinished = _unfinished(starts, pauses)
    elif not pauses:
        tokens.begun = Events(order=(starts or tokens.young or tokens.eden_regions or tokens.cpu).order)
    pauses = _merge_nested(pauses) if pauses else own.blank_pauses(pauses)
    if is_stated(pauses.time):
        pauses.time -= pauses.duration  # a summary is stamped when the pause ends

    def owners(table: Events) -> Array:
        return own.owners_by_next(pauses.order, table.order)

    def attach_sizes(sizes: Records, space: own.Space, **more: Array) -> None:
        found = owners(tokens.pop(sizes))
        own.attach_sizes(pauses, found, sizes, space)
        own.attach(pauses, found, **more)

    own.add_marks(pauses, owners(tokens.marks), tokens.pop(tokens.marks))
    _name_requests(pauses, tokens)
    of_cpu = own.firsts(own.owners_by_previous(pauses.order, tokens.cpu.order))
    own.attach_cpu(pauses, of_cpu, tokens.pop(tokens.cpu))
    own.attach(pauses, owners(tokens.workers), workers=tokens.pop(tokens.workers).workers)
    spaces = ("eden_before", "eden_capacity", "survivor_after", "survivor_capacity")
    attach_sizes(tokens.young, "young_", **{name: getattr(tokens.young, name) for name in spaces})
    attach_sizes(tokens.old, "old_")
    attach_sizes(tokens.meta, "meta_", meta_order=tokens.meta.order)
    attach_sizes(tokens.eden_regions, "eden_")
    attach_sizes(tokens.survivor_regions, "survivor_")
    attach_sizes(tokens.old_regions, "old_")
    large = tokens.pop(tokens.humongous_regions)
    own.attach(pauses, owners(large), humongous_before=large.before, humongous_after=large.after)
    own.attach(pauses, owners(large), humongous_order=large.order)
    if is_stated(pauses.eden_after):
        _regions_to_bytes(pauses, region_size, tokens)
    return pauses, owners


def _name_requests(pauses: Records, tokens: Tokens) -> None:
    """Shenandoah's Full GC states no cause. If it was asked for, the trigger just before it says by whom."""
    if (triggers := tokens.pop(tokens.triggers)) and pauses:
        requests = triggers.take(is_among(triggers.name, EXPLICIT_CAUSES + DIAGNOSTIC_CAUSES))
        rows = own.owners_by_next(pauses.order, requests.order)
        is_full = (rows >= 0) & (pauses.kind[rows] == Kind.FULL)
        pauses.fill(rows[is_full], cause=requests.name[is_full])


def _unfinished(starts: Records, summaries: Records) -> Events:
    """Pauses with no summary. An ordinary one that the log breaks off in, at its end or at a gap, is no loss."""
    ids = np.nan_to_num(starts.gc_id, nan=-1).astype(np.int64)
    lost = np.flatnonzero(~np.isin(ids, summaries.gc_id[summaries.gc_id >= 0].astype(np.int64)))
    counts = (starts.kind[lost] == Kind.FULL) | np.isin(ids[lost] + 1, ids)
    return Events(order=starts.order[lost[counts]])


def _merge_nested(pauses: Records) -> Records:
    """A collection inside another is logged first, under the later id. The outer one is the pause."""
    inner = np.flatnonzero(pauses.gc_id[:-1] > pauses.gc_id[1:])
    outer = inner + 1
    is_full = (pauses.kind[inner] == Kind.FULL) & (pauses.kind[outer] == Kind.YOUNG)
    is_full &= pauses.gc_id[inner] == pauses.gc_id[outer] + 1
    is_scavenge = (pauses.cause[inner] == cause("CMS Final Remark")) & (pauses.kind[outer] == Kind.REMARK)
    is_nested = (is_full | is_scavenge) & (pauses.duration[inner] <= pauses.duration[outer])
    if not is_nested.any():
        return pauses
    pauses.kind[outer[is_nested & is_full]] = Kind.FULL
    pauses.fill(outer[is_nested], nested_id=pauses.gc_id[inner[is_nested]])
    kept = np.ones(len(pauses), bool)
    kept[inner[is_nested]] = False
    return pauses.take(kept)


def _regions_to_bytes(pauses: Records, region_size: float | None, tokens: Tokens) -> None:
    if not region_size:  # a rotated file has no header, but the heap's size tells the size of a region
        regions = pauses.eden_before + pauses.survivor_before + pauses.old_before + pauses.humongous_before
        known = (regions > 0) & (pauses.before > 0)
        ratios = pauses.before[known] / regions[known]
        region_size = 2.0 ** max(20, np.round(np.log2(midpoint(ratios)) + 0.2)) if len(ratios) else np.nan
        label = np.array([code("region_size")], np.uint32)
        size = np.array([region_size], np.float32)
        tokens.settings = tokens.settings or Sizes(order=pauses.order[:1], name=label, size=size)
    for name, column in pauses.columns.items():
        if name.startswith(("eden_", "survivor_", "old_", "humongous_")) and name != "humongous_order":
            column *= region_size
