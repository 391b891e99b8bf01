"""Class histograms, as `jcmd PID GC.class_histogram` and `jmap -histo` print them, alone or inside a GC log."""

import re
from collections.abc import Iterable, Iterator

from advisor.model.code import java_name
from advisor.model.quotes import Quote
from advisor.model.run import Run
from advisor.model.snapshot import Histogram, Snapshot
from advisor.readers.gclog import Place, origin_of
from advisor.readers.partial.sheet import Line, UnusableError, lines_of, new_run
from advisor.sources import Source

_HEADING = "#instances"
_ROW = re.compile(
    r"(?<![^\s\]])(?P<rank>\d{1,6}):\s+\d[\d,]{0,15}\s+(?P<bytes>\d[\d,]{0,20})\s+(?P<name>[\w$\[][\w$.;/+\[-]*)"
)
_PID = re.compile(r"\s*(\d{1,9}):\s*")
_DEAD_SPACE = "jdk.internal.vm.Filler"  # what a collection has left in place of garbage
_MOST_CLASSES = 300  # of one histogram, which lists the largest first
_MOST_HISTOGRAMS = 64  # of one file; of more, every second is dropped
_LONGEST_LINE = 1000


def read(source: Source) -> list[Run]:
    """One run for each process."""
    runs: dict[int | None, Run] = {}
    for pid, histogram in _thinned(_histograms(source, lines_of(source))):
        run = runs.setdefault(pid, new_run(source, "A class histogram shows no collections"))
        run.snapshot = run.snapshot.then(Snapshot(pid=pid, histograms=(histogram,)))
        run.records += len(histogram.sizes)
    if not runs:
        raise UnusableError(
            "it has the heading of a class histogram, but no row with a rank, a count and a size"
        )
    return list(runs.values())


def add_logged(runs: Iterable[Run]) -> None:
    """Those that the JVM wrote into these GC logs. The lines of each run are known, so each gets its own."""
    found: dict[Source, list[Histogram]] = {}
    for run in runs:
        origin = origin_of(run)
        for index, source in origin.sources.items():
            if source not in found:
                found[source] = _in_log(source)
            own = (each for each in found[source] if origin.order_at(Place(index, _first_line(each))))
            run.snapshot = run.snapshot.then(Snapshot(histograms=tuple(own)))


def _first_line(histogram: Histogram) -> int:
    return min((quote.line for quote in histogram.quotes.values()), default=0)


def _in_log(source: Source) -> list[Histogram]:
    had_heading = False

    def is_near_heading(block: bytes) -> bool:
        nonlocal had_heading
        was_before, had_heading = had_heading, _HEADING.encode() in block
        return was_before or had_heading

    try:
        return [each for _, each in _thinned(_histograms(source, lines_of(source, is_near_heading)))]
    except UnusableError:  # the reader of the log has told of the damage
        return []


def _histograms(source: Source, lines: Iterable[Line]) -> Iterator[tuple[int | None, Histogram]]:
    """With the pid that jcmd prints above each. One from before a Full GC counts garbage, and is passed over."""
    rows: list[tuple[int, re.Match[str]]] = []
    pid = None
    is_open = has_garbage = False
    for number, line in lines:
        text = line[:_LONGEST_LINE]
        if is_open and (row := _ROW.search(text)) and int(row["rank"]) == len(rows) + 1:
            rows.append((number, row))
            is_open = len(rows) < _MOST_CLASSES
        elif (process := _PID.fullmatch(text)) or _HEADING in text:
            if rows:
                yield pid, _histogram(source, rows)
            pid = int(process[1]) if process else pid
            rows, is_open, has_garbage = [], not (process or has_garbage), False
        elif "Class Histogram (" in text:
            has_garbage = "(before" in text and not re.search(r"\d ?ms\s*$", text)
    if rows:
        yield pid, _histogram(source, rows)


def _histogram(source: Source, rows: list[tuple[int, re.Match[str]]]) -> Histogram:
    """Several class loaders may each have a class of one name."""
    sizes: dict[str, float] = {}
    quotes: dict[str, Quote] = {}
    for number, row in rows:
        name, size = java_name(row["name"]), float(row["bytes"].replace(",", ""))
        if name.startswith(_DEAD_SPACE):
            continue
        sizes[name] = sizes.get(name, 0) + size
        text = (
            "… " * bool(row.string[: row.start()].strip())
            + row[0]
            + " …" * bool(row.string[row.end() :].strip())
        )
        quotes.setdefault(name, Quote(source.name, number, text))
    return Histogram(sizes, quotes, unlisted=size, saved=source.modified)


def _thinned(found: Iterable[tuple[int | None, Histogram]]) -> list[tuple[int | None, Histogram]]:
    """Evenly spread, with the first and the last."""
    kept, step, last = [], 1, None
    for index, last in enumerate(found):
        if index % step == 0:
            kept.append(last)
        if len(kept) > _MOST_HISTOGRAMS:
            kept, step = kept[::2], 2 * step
    return kept if last is None or kept[-1] is last else [*kept, last]
