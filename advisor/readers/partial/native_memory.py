"""The output of `jcmd PID VM.native_memory`: `summary` is one moment, and `summary.diff` two."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from advisor.model.memory import Part
from advisor.model.quotes import Quote
from advisor.model.run import Run
from advisor.model.snapshot import NativeSummary, Snapshot
from advisor.model.units import GIB, KIB, MIB
from advisor.readers.partial.sheet import Line, UnusableError, bounded, lines_of, new_run
from advisor.sources import Source

_UNITS = {"": 1, "B": 1, "KB": KIB, "MB": MIB, "GB": GIB}
_CHANGE = r"(?: ?(?P<change>[+-]\d{1,18})[KMG]?B?)?"
_SIZES = (
    r"reserved=(?P<reserved>\d{1,18})[KMG]?B?(?: ?[+-]\d+[KMG]?B?)?,"
    rf" +committed=(?P<committed>\d{{1,18}})(?P<unit>[KMG]?B?){_CHANGE}"
)
_TOTAL = re.compile(rf"Total: +{_SIZES}")
_CATEGORY = re.compile(rf"- +(?P<name>[A-Z][A-Za-z -]{{1,30}}?) +\({_SIZES}\)?")
_THREADS = re.compile(r"\(threads? #(\d{1,9})")
_CLASSES = re.compile(r"\(classes #(\d{1,9})")
_PID = re.compile(r"\s*(\d{1,9}):\s*")
_END = ("Virtual memory map:", "Details:")
_NOT_TRACKED = "native memory tracking was off; start the JVM with -XX:NativeMemoryTracking=summary"
_NO_BASELINE = "the JVM had no baseline to compare with; run jcmd PID VM.native_memory baseline first"
_LEAST_LISTED = 0.9  # of the total; the JVM leaves out the categories that round to nothing

_PARTS: dict[Part, tuple[str, ...]] = {"code cache": ("Code",), "collector": ("GC", "GCCardSet")}
# The JVM's own code and the allocator's waste are not tracked, so these only ever add to an estimate.
_BESIDE_THE_ESTIMATE = ("Internal", "Tracing", "String Deduplication", "Native Memory Tracking", "Unknown")


@dataclass
class _Block:
    total: re.Match[str]
    line: int
    rows: dict[str, re.Match[str]] = field(default_factory=dict)
    quotes: dict[str, Quote] = field(default_factory=dict)
    threads: int | None = None
    classes: int = 0

    @property
    def unit(self) -> int:
        return _UNITS.get(self.total["unit"], 1)

    def size(self, name: str, figure: str = "committed") -> int:
        return int(self.rows[name][figure] or 0) * self.unit if name in self.rows else 0


def read(source: Source) -> list[Run]:
    lines = bounded(lines_of(source))
    text = "\n".join(line for _, line in lines[:50])
    starts = [at for at, (_, line) in enumerate(lines) if _PID.fullmatch(line)]
    runs = []
    for start, end in zip([0, *starts], [*starts, len(lines)], strict=True):
        snapshot = snapshot_in(source, lines[start:end])
        if snapshot.summaries:
            pid = _PID.fullmatch(lines[start][1])
            run = new_run(source, "A native memory summary shows no collections")
            run.snapshot = snapshot._replace(pid=int(pid[1]) if pid else None)
            run.records = len(snapshot.summaries[-1].quotes)
            if snapshot.summaries[-1].unit > MIB:
                run.notes.append(
                    f"{source.name} counts whole gigabytes, which hides much; use scale=MB or none."
                )
            runs.append(run)
    if not runs:
        cause = _NOT_TRACKED if "not enabled" in text else _NO_BASELINE if "No baseline" in text else ""
        raise UnusableError(cause or "it is a native memory summary, but has no line with the total")
    return runs


def snapshot_in(source: Source, lines: Sequence[Line]) -> Snapshot:
    snapshot = Snapshot()
    for block in _blocks(source, lines):
        listed, total = sum(map(block.size, block.rows)), int(block.total["committed"]) * block.unit
        if listed < _LEAST_LISTED * total - 10 * block.unit * (block.unit > KIB) or not (
            block.rows or block.unit > MIB
        ):
            raise UnusableError(f"the native memory summary from line {block.line} is cut short")
        snapshot = snapshot.then(_snapshot(block, source.modified))
    return snapshot


def _blocks(source: Source, lines: Sequence[Line]) -> Iterator[_Block]:
    block = None
    for number, line in lines:
        if (total := _TOTAL.search(line)) or line.strip() in _END:
            if block:
                yield block
            block = _Block(total, number) if total else None
        elif not block:
            continue
        elif row := _CATEGORY.search(line):
            block.rows[row["name"]], block.quotes[row["name"]] = row, Quote(source.name, number, row[0])
        elif threads := _THREADS.search(line):
            block.threads = int(threads[1])
        elif classes := _CLASSES.search(line):
            block.classes = int(classes[1])
    if block:
        yield block


def parts_of(measured: Callable[..., float | None], direct: str) -> dict[Part, float | None]:
    """The parts of the memory budget, given what sums up some of the JVM's categories."""
    rest = [name for name in _BESIDE_THE_ESTIMATE if name != direct]
    parts = {part: measured(*names) for part, names in _PARTS.items()}
    return parts | {"direct memory": measured(direct), "other": measured(*rest)}


def _snapshot(block: _Block, saved: float) -> Snapshot:
    # JDK 8 counts direct buffers as Internal. It has no category Other, and gives no account of metadata.
    direct = "Other" if "Other" in block.rows or "Metaspace" in block.rows else "Internal"
    now = {name: float(block.size(name)) for name in block.rows}
    summaries = [NativeSummary(now, block.quotes, block.unit, direct, saved, block.classes)]
    if any(row["change"] for row in (block.total, *block.rows.values())):
        before = {name: size - block.size(name, "change") for name, size in now.items()}
        summaries.insert(0, summaries[0]._replace(committed=before, is_baseline=True))

    def measured(*names: str) -> float | None:
        """Unless rounding is most of it."""
        size = sum(now.get(name, 0) for name in names)
        return size if block.unit <= MIB or size > 2 * block.unit else None

    parts = parts_of(measured, direct)
    if (
        block.size("Thread") < block.size("Thread", "reserved") / 2
    ):  # else it counts stacks in full, touched or not
        parts["thread stacks"] = measured("Thread")
    if "Metaspace" in block.rows:  # before JDK 17, Class is all of it
        parts["class space"] = measured("Class")
    is_exact = block.unit <= MIB
    return Snapshot(
        heap_reserved=block.size("Java Heap", "reserved") or None if is_exact else None,
        heap_committed=measured("Java Heap") or None,
        classes=measured("Class", "Metaspace") or None,
        parts=tuple((part, size) for part, size in parts.items() if size is not None),
        threads=block.threads,
        summaries=tuple(summaries),
    )
