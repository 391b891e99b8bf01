"""Sentences and names that JDK 8 and unified logging have in common."""

import re
from typing import NamedTuple

from advisor.model.events import Kind, Mark, PhaseName
from advisor.model.jdk import NEWEST_JDK, Collector, JdkRange
from advisor.readers.gclog.grammar.forms import NUMBER, WORD, Fields, Hint, form

# Words in parentheses after a pause's name. A cause may hold a pair of its own: `(System.gc())`.
QUALIFIERS = r"(?: ?\([A-Za-z](?:[\w .:/,-]|\(\)){0,60}\)){0,5}"
_QUALIFIER = re.compile(r"\(((?:[^()]|\(\))*)\)")


class Meaning(NamedTuple):
    kind: Kind | None = None
    marks: int = 0
    collector: Collector | None = None
    since: int = 6
    is_cause: bool = False
    until: int = NEWEST_JDK


_TITLES = {
    "GC": Meaning(Kind.YOUNG),
    "Full GC": Meaning(Kind.FULL),
    "GC pause": Meaning(Kind.YOUNG, collector="g1"),
    "GC remark": Meaning(Kind.REMARK, collector="g1"),
    "GC cleanup": Meaning(Kind.CLEANUP, collector="g1"),
    "Young": Meaning(Kind.YOUNG),
    "Full": Meaning(Kind.FULL),
    "Mixed": Meaning(Kind.MIXED, collector="g1", until=10),
    "Initial Mark": Meaning(Kind.INITIAL_MARK, Mark.STARTS_MARKING),
    "Remark": Meaning(Kind.REMARK),
    "Cleanup": Meaning(Kind.CLEANUP, collector="g1"),
    "Degenerated GC": Meaning(Kind.DEGENERATED, Mark.DEGENERATED, "shenandoah"),
    "Mark Start": Meaning(marks=Mark.STARTS_MARKING, collector="zgc", since=11),
    "Mark End": Meaning(collector="zgc", since=11),
    "Relocate Start": Meaning(collector="zgc", since=11),
    "Init Mark": Meaning(marks=Mark.STARTS_MARKING, collector="shenandoah"),
    "Final Mark": Meaning(collector="shenandoah"),
}
_QUALIFIERS = {
    "young": Meaning(),
    "mixed": Meaning(Kind.MIXED),
    "partial": Meaning(Kind.MIXED, until=7),
    "initial-mark": Meaning(marks=Mark.STARTS_MARKING),
    "to-space exhausted": Meaning(marks=Mark.EVACUATION_FAILED),
    "to-space overflow": Meaning(marks=Mark.EVACUATION_FAILED),
    "Normal": Meaning(collector="g1", since=11),
    "Mixed": Meaning(Kind.MIXED, collector="g1", since=11),
    "Prepare Mixed": Meaning(marks=Mark.PREPARES_MIXED, collector="g1", since=11),
    "Concurrent End": Meaning(marks=Mark.PREPARES_MIXED, collector="g1"),
    "Concurrent Start": Meaning(marks=Mark.STARTS_MARKING, collector="g1", since=11),
    "Evacuation Failure": Meaning(marks=Mark.EVACUATION_FAILED, since=18),
    "Evacuation Failure: Allocation": Meaning(marks=Mark.EVACUATION_FAILED, since=22),
    "Evacuation Failure: Pinned": Meaning(marks=Mark.PINNED, since=22),
    "Evacuation Failure: Allocation / Pinned": Meaning(marks=Mark.EVACUATION_FAILED | Mark.PINNED, since=22),
    "CMS Initial Mark": Meaning(Kind.INITIAL_MARK, Mark.STARTS_MARKING, "cms"),
    "Ergonomics": Meaning(collector="parallel", is_cause=True),
    "G1 Compaction Pause": Meaning(collector="g1", since=17, is_cause=True),
    "G1 Preventive Collection": Meaning(collector="g1", since=17, is_cause=True),
}
TITLE_WORDS = frozenset(WORD.findall(" ".join([*_TITLES, *_QUALIFIERS, "System.gc()"])))
_SAME_CAUSE = {"System": "System.gc()"}


def read_title(fields: Fields) -> Hint:
    """Turn `Young` and `(Mixed) (G1 Evacuation Pause)` into a kind, a cause and marks."""
    title = str(fields.pop("title"))
    meanings = [_TITLES.get(title, Meaning())]
    cause = ""
    for word in _QUALIFIER.findall(str(fields.pop("qualifiers", ""))):
        collector: Collector | None = "g1" if word.startswith("G1 ") else None
        meanings.append(_QUALIFIERS.get(word, Meaning(collector=collector, is_cause=True)))
        if meanings[-1].is_cause:
            cause = _SAME_CAUSE.get(word, word)
    if title == "Initial Mark" and cause:  # G1's name on JDK 9 and 10 for the young pause that starts marking
        meanings.append(Meaning(Kind.YOUNG, until=10))
    kind = next((m.kind for m in reversed(meanings) if m.kind is not None), Kind.OTHER)
    marks = 0
    for meaning in meanings:
        marks |= meaning.marks
    fields |= {"kind": kind, "marks": marks}
    if cause := title if kind is Kind.OTHER else cause:
        fields["cause"] = cause
    collector = next((m.collector for m in meanings if m.collector), None)
    return Hint(collector, JdkRange(max(m.since for m in meanings), min(m.until for m in meanings)))


# Phases that are kept, under one name for all JDKs. The others are recognised and dropped.
_PHASES: dict[PhaseName, tuple[str, ...]] = {
    "Evacuate Collection Set": ("Parallel Time",),
    "Pre Evacuate Collection Set": (),
    "Post Evacuate Collection Set": (),
    "Merge Heap Roots": (),
    "Other": (),
    "Ext Root Scanning": (),
    "Code Root Scanning": ("Code Root Scan",),
    "Update RS": ("Log Buffers",),
    "Scan RS": ("Scan Heap Roots",),
    "Object Copy": (),
    "Termination": (),
    "GC Worker Start": (),
    "Clear Card Table": ("Clear CT",),
    "Free Collection Set": ("Free CSet",),
    "Evacuation Failure": (),
    "Reference Processing": ("Ref Proc", "GC ref-proc", "weak refs processing"),
    "String Deduplication": ("String Dedup Fixup",),
    "Scavenge": (),
    "Finalize Marking": (),
    "Rescan": ("Rescan (parallel)", "Rescan (non-parallel)"),
    "Class Unloading": ("class unloading", "Unloading", "classunload"),
    "Scrub Symbol Table": ("scrub symbol table", "scrub symbol & string tables"),
    "Scrub String Table": ("scrub string table",),
    "Mark": ("Mark live objects", "Marking Phase", "mark"),
    "Sweep": ("sweep",),
    "Prepare Compaction": (
        *("Prepare for compaction", "Prepare compaction"),
        *("Compute new object addresses", "Summary Phase"),
    ),
    "Adjust Pointers": ("Adjust pointers", "Adjust Roots"),
    "Compact": ("Compact heap", "Move objects", "Compaction Phase", "compact"),
}
PHASE_NAMES: dict[str, str] = {
    spelling: name for name, others in _PHASES.items() for spelling in (name, *others)
}


def keep_known_phase(fields: Fields) -> None:
    if name := PHASE_NAMES.get(str(fields["name"]).strip()):
        fields["name"] = name
    else:
        fields.clear()


SPREAD = r"Min: *{low:millis}, Avg: *{duration:millis}, Max: *{high:millis}"

TENURING_AND_TLAB = (
    form(
        r"Desired survivor size {desired:int} bytes, new threshold {threshold:int}"
        r" \(max(?: threshold)? {limit:int}\)",
        "tenuring",
    ),
    form(r"- age +{age:int}: +{size:int} bytes, +{total:int} total", "ages"),
    form(
        r"TLAB totals: thrds: {threads:int} +refills: {refills:int} max: {most_refills:int}"
        r" slow allocs: {slow:int} max \d+ waste: +{waste:num}%(?: gc: {unused:size}(?: \w+: \d+B)*)?",
        "tlabs",
    ),
    form(
        r"TLAB: gc thread: \w+ \[id: *-?\d+\] desired_size: {size:size}B slow allocs: \d+ .{0,99}?"
        r"refills: {refills:int} waste +[\d.,]+%(?: \w+: \d+B)*",
        "tlab_threads",
    ),
)
STOPPED = form(
    r"Total time for which application threads were stopped: {duration:duration}"
    r"(?:, Stopping threads took: {reach:duration})?",
    "safepoints",
)

_SPACES = r"(?:eden|from|to|the|object|class|ro|rw) +space"
_ADDRESS_RANGE = r"\[?\w+ ?- ?\w+\]?"
_TOTAL = r"total[^[]*(?:\[(?P<text>0x[0-9a-f]{1,16}(?:, ?0x[0-9a-f]{1,16}){1,2})\))?.*"
HEAP_ROWS = (
    form(r"\{?Heap (?P<name>[Bb]efore|[Aa]fter) GC invocations=\d+.*", "snapshots"),
    form(r"from +space {capacity:size}, +{percent:int}% used.*", "from_space"),
    form(rf"PSYoungGen +{_TOTAL}", "reservations", name="young", collector="parallel"),
    form(rf"(?:(?:par|def) new generation|DefNew) +{_TOTAL}", "reservations", name="young"),
    form(rf"(?:ParOldGen|PSOldGen) +{_TOTAL}", "reservations", name="old", collector="parallel"),
    form(rf"concurrent mark-sweep generation {_TOTAL}", "reservations", name="old", collector="cms"),
    form(rf"(?:tenured generation|Tenured) +{_TOTAL}", "reservations", name="old", collector="serial"),
    form(rf"garbage-first heap +{_TOTAL}", "reservations", name="whole", collector="g1"),
    form(r"region size {size:size},.*", "settings", name="region_size"),
    form(r"(?:PSPermGen|compacting perm gen|concurrent-mark-sweep perm gen) +total.*", jdk=(6, 7)),
    form(rf"(?:{_SPACES} +(?:\d|used)|Metaspace +used).*"),
    form(r"Heap$")._replace(hint=Hint(is_exiting=True)),
    form(r"No shared spaces configured\.$"),
)
FREE_LISTS = (
    form(r"Statistics for (?P<name>BinaryTreeDictionary|IndexedFreeLists):", "free_list_titles"),
    form(r"Total Free Space: {size:words}", "free_space"),
    form(r"Max +Chunk Size: {size:words}", "largest_chunk"),
    form(r"(?:Number of Blocks|Av\. +Block +Size|Tree +Height): -?\d+|free=\d+ frag=.*"),
    form(r"(?:Before|After) GC:|-{20,}$"),
)
LIVENESS = (
    form(r"### PHASE (?P<name>Post-\w+).*", "liveness_titles"),
    form(
        rf"### +OLD +{_ADDRESS_RANGE} +{{used:int}} +(?:\d+ +)?{{live:int}} +(?:\d+[.,]\d|-|\w+ +\d).*",
        "liveness",
    ),
    form(r"###(?:$| +(?:HEAP|SUMMARY|FREE|EDEN|SURV|HUM|OLD|ARC|.ARC|type|\(bytes\)|\d)).*"),
)
MARKING_SUMMARY = (
    form(
        r"{count:int} +(?P<name>remarks|cleanups|final marks|weak refs): total time = +{duration:duration}.*",
        "marking_summary",
    ),
    form(
        r"(?:Concurrent marking:|\d+ +init marks:|\[std\. dev|Final counting total|RS scrub total"
        r"|Finalize live data|Total (?:stop_world|concurrent) time).*"
    ),
)
PACING = (
    form(
        r"{duration:millis} of +{interval:millis} ms \( *[\d.,]+%\): (?![<\s]).+",
        "pacing",
        collector="shenandoah",
    ),
    form(rf"\d+ of +\d+ ms \( *{NUMBER}%\): <.*|Allocation pacing accrued:"),
)
SHENANDOAH_NOTES = (
    form(r"Pacer for Mark\. Expected Live: {size:size},.*", "marked"),
    form(
        r"Cancelling GC: Upgrade To Full GC|Degenerated GC upgrading to Full GC|Degenerate GC failed.*",
        "marks",
        kind=Kind.FULL,
    ),
    form(
        r"Trigger(?: \(\w+\))?: (?:Explicit )?GC request \((?P<name>[A-Za-z][\w .]{0,40}(?:\(\))?)\)$",
        "triggers",
    ),
    form(r"Trigger(?: \(\w+\))?: (?P<name>[A-Za-z][A-Za-z.() ]{0,40}?)(?: ?\(?\d.*|\..*)?$", "triggers"),
    form(r"Trigger(?: \(\w+\))?: .*|Cancelling GC: .*|Failed to allocate .*|Uncommitted \d.*"),
)
