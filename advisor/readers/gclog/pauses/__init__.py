"""The segments of one JVM, made into a run."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from advisor.model.boundaries import Reason
from advisor.model.collectors import TRAITS
from advisor.model.events import Events, Mark, Pauses
from advisor.model.jdk import Collector
from advisor.model.run import Boundary, Run, Tables
from advisor.model.table import Array, is_stated
from advisor.model.units import read_quantity
from advisor.model.words import first_few
from advisor.readers.gclog.clocks import mend, set_time_base
from advisor.readers.gclog.origin import Origin, Stretch
from advisor.readers.gclog.pauses import legacy, openj9, unified
from advisor.readers.gclog.pauses.details import add_errors, consolidate
from advisor.readers.gclog.pauses.gaps import find_gaps
from advisor.readers.gclog.runs.identity import collector_of, dialect_of, jdk_of
from advisor.readers.gclog.runs.segments import Chain
from advisor.readers.gclog.scan import Spelling
from advisor.readers.gclog.tokens import Records, Texts, Tokens, concatenate
from advisor.sources import Source

_PAR_NEW = "Only the old generation's collector is Serial. ParNew collects the young one, on several threads."
_START_UP = 120.0  # seconds; a first line later than this is on a clock that did not start with the JVM


def build_run(chain: Chain, sources: Sequence[Source], reader: str) -> Run:
    """Uses the chain up."""
    spellings: Counter[Spelling] = sum((segment.spelling_counts for segment in chain.segments), Counter())
    labels = {key: label for segment in chain.segments for key, label in segment.labels.items()}
    is_fresh, process = chain.segments[0].is_fresh, chain.segments[0].process
    tokens, stretches = _renumbered(chain)
    dialect, collector = dialect_of(spellings), collector_of(spellings, tokens)
    header, header_orders = _header(tokens, labels)
    notes = (
        [_PAR_NEW] if tokens.generations.is_parallel.any() and TRAITS[collector].is_single_threaded else []
    )
    clock = set_time_base(tokens, tokens.pop(tokens.anchors))

    # Shenandoah on JDK 8 writes each pause as one line, as unified logging does.
    has_summaries = dialect == "unified" or bool(tokens.whole_pauses)
    if has_summaries:
        region_size = read_quantity(header["region_size"])[0] if "region_size" in header else None
        pauses, owners = unified.assemble(tokens, region_size)
    else:
        pauses, owners = legacy.assemble(tokens) if dialect == "legacy" else openj9.assemble(tokens)
    for table in (pauses, *tokens.all.values()):
        if np.isnan(table.time).all():
            table.columns.pop("time", None)
        else:
            mend(table.time)
    if len(pauses) and not is_stated(pauses.time):  # stamps on other lines alone are no time base
        clock = None
    _complete(pauses, collector)
    consolidate(tokens, labels)
    add_errors(tokens, pauses)
    details: dict[str, Any] = {name: table for name, table in tokens.all.items() if hasattr(Tables, name)}
    for table in details.values():
        table.pause = owners(table)
        table.columns.pop("slot", None)

    details["pauses"] = Pauses.of(pauses)
    from_start = is_fresh or _is_first_collection(pauses)
    start, end = _span(pauses, tokens) if clock else (np.nan, np.nan)
    gaps = find_gaps(pauses, tokens, [stretches[index].first for index in chain.gaps_before], end)
    jdk = jdk_of(spellings, dialect, header.get("version") or header.get("banner"))
    boundaries = [Boundary(reason, sources[index].name, line) for reason, (index, line) in chain.boundaries]
    copies = first_few([each.file for each in boundaries if each.reason is Reason.COPY], most=5)
    own = {stretch.place.source: sources[stretch.place.source] for stretch in stretches}
    return Run(
        reader=reader,
        origin=Origin(dialect, stretches, own, opens_records=dialect == "legacy" and not has_summaries),
        files=list(dict.fromkeys(source.name for source in own.values())),
        collector=collector,
        jdk=jdk,
        clock=clock,
        start=0.0 if from_start and clock and clock.is_uptime and start < _START_UP else start,
        end=end,
        from_start=from_start,
        to_exit=any(hint.is_exiting for spelling in spellings for hint in spelling.hints),
        **details,
        header=header,
        header_orders=header_orders,
        labels=labels,
        gaps=gaps,
        records=spellings.total(),
        are_times_dropped=bool(tokens.interleaved),
        boundaries=boundaries,
        process=process,
        doubts=chain.doubts,
        notes=notes + ([f"Records that stand again in {copies} are counted once."] if copies else []),
    )


def _renumbered(chain: Chain) -> tuple[Tokens, list[Stretch]]:
    parts: dict[str, list[Events]] = {}
    stretches = []
    first = 1
    for segment in chain.segments:
        stretches.append(Stretch(first, len(segment.line_spellings), segment.place, segment.step))
        for name, table in segment.tokens.all.items():
            if first != segment.first:
                table.order = table.order + (first - segment.first)
            parts.setdefault(name, []).append(table)
        first += stretches[-1].length
    chain.segments.clear()
    return Tokens(**{name: concatenate(own) for name, own in parts.items()}), stretches


def _header(tokens: Tokens, labels: dict[int, str]) -> tuple[dict[Any, str], dict[Any, int]]:
    rows, printed = tokens.header, tokens.printed_flags
    header, lines = {}, {}
    for name, text, line in zip(rows.name.tolist(), rows.text.tolist(), rows.order.tolist(), strict=True):
        header[labels[name]], lines[labels[name]] = labels.get(text, ""), line
    if len(printed) and "flags" not in header:
        header["flags"] = "\n".join(labels[text] for text in dict.fromkeys(printed.text.tolist()))
    reserved = _reserved_heap(tokens.pop(tokens.reservations), labels)
    if reserved and not header.keys() & {"flags", "heap_max", "heap_reserved"}:
        header["heap_reserved"], lines["heap_reserved"] = reserved
    if tokens.old.named("PSOldGen"):
        header["serial_old"] = "on"
    if tokens.duty_cycles:
        header["incremental"] = "on"
    if starts := tokens.starts:
        lines["collector"] = int(starts.order[0])
    return header, lines


def _reserved_heap(spaces: Texts, labels: dict[int, str]) -> tuple[str, int] | None:
    """The bytes and the line. A summary of the heap gives the addresses that each generation may grow to."""
    lasts = {name: rows for name in ("whole", "young", "old") if (rows := spaces.named(name))}
    if lasts.keys() not in ({"whole"}, {"young", "old"}):
        return None
    ranges = [re.findall("0x[0-9a-f]{1,16}", labels.get(int(rows.text[-1]), "")) for rows in lasts.values()]
    sizes = [int(each[-1], 16) - int(each[0], 16) if each else 0 for each in ranges]
    return (str(sum(sizes)), int(spaces.order[-1])) if min(sizes) > 0 else None


def _complete(pauses: Records, collector: Collector | None) -> None:
    """Fill in the sizes that follow from the stated ones."""
    has_regions = TRAITS[collector].has_young_regions
    failure = Mark.EVACUATION_FAILED if has_regions else Mark.PROMOTION_FAILED
    pauses.marks[pauses.has_failed] |= int(failure)  # `--` is all that the terse form says of it
    if is_stated(pauses.eden_after):
        pauses.young_before = pauses.eden_before + pauses.survivor_before
        pauses.young_after = pauses.eden_after + pauses.survivor_after

    def rest(heap: Array, young: Array, old: Array) -> Array:
        is_final = not is_stated(young) or (has_regions and is_stated(old))
        return old if is_final else np.where(np.isnan(old), np.maximum(heap - young, 0), old)

    pauses.old_before = rest(pauses.before, pauses.young_before, pauses.old_before)
    pauses.old_after = rest(pauses.after, pauses.young_after, pauses.old_after)
    pauses.old_capacity = rest(pauses.capacity, pauses.young_capacity, pauses.old_capacity)


def _is_first_collection(pauses: Records) -> bool:
    return len(pauses) > 0 and bool(pauses.gc_id[0] == 0 or (pauses.before[0] == pauses.young_before[0] > 0))


def _span(pauses: Records, tokens: Tokens) -> tuple[float, float]:
    times = [pauses.time[:1], pauses.time[-9:] + pauses.duration[-9:]]
    times += [np.array([t.time.min(), t.time.max()]) for t in tokens.all.values() if is_stated(t.time)]
    known = np.concatenate(times)
    known = known[~np.isnan(known)]
    return (max(float(known.min()), 0.0), float(known.max())) if len(known) else (np.nan, np.nan)
