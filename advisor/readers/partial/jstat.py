"""The output of `jstat -gc`, `-gcutil` and `-gccause`: counters, whose differences tell what happened in between."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from advisor.model.clock import Clock
from advisor.model.events import Stretches
from advisor.model.quotes import Quote
from advisor.model.run import Run
from advisor.model.snapshot import Snapshot
from advisor.model.units import KIB, Unit, show
from advisor.model.words import counted
from advisor.readers.partial.sheet import Line, UnusableError, bounded, lines_of, new_run, table_of
from advisor.sources import Source

_HEADING = re.compile(r"(?:Timestamp\s+)?S0C?\s.*\sFGCT\s.*?\bGCT\b")
_FIGURE = re.compile(r"\d{1,15}(?:[.,]\d{1,6})?|-|\?|\ufffd|NaN")  # a decimal comma follows the locale
_ASKED_FOR = re.compile(
    r"System\.gc\(\)|Heap (?:Dump|Inspection) Initiated GC|Diagnostic Command|Metadata GC"
)


class _Sample(NamedTuple):
    quote: Quote
    figures: dict[str, float]
    is_asked_for: bool  # the last collection, and so no sign of a full heap

    def __call__(self, column: str) -> float:
        return self.figures.get(column, math.nan)


def read(source: Source) -> list[Run]:
    lines = bounded(lines_of(source))
    samples = list(_samples(source, lines))
    rows = [each for each in samples if each]
    if not rows:
        raise UnusableError("it is the output of jstat, but has no whole row of -gc, -gcutil or -gccause")
    run = new_run(source, "jstat shows counters, and no single collection")
    run.records = len(rows)
    if len(rows) < len(samples):
        run.notes.append(f"{counted(len(samples) - len(rows), 'row')} of {source.name} could not be read.")
    if all(map(_counts_cycles_as_full, rows)):
        run.notes.append(
            "For Shenandoah, jstat counts concurrent cycles as Full GCs, so its times show no pauses."
        )
        return [run]
    # A lone row is compared with the JVM's start.
    start = rows[0]._replace(figures=dict.fromkeys(rows[0].figures, 0.0))
    pairs = pairwise(rows) if rows[1:] else [(start, rows[0])]
    steps = [_stretch(run, earlier, later) for earlier, later in pairs if _goes_on(earlier, later)]
    run.stretches = table_of(Stretches, steps)
    if steps and all(step["time"] >= 0 for step in steps):
        run.clock, run.start = Clock(is_uptime=True), min(step["time"] - step["span"] for step in steps)
        run.end = max(step["time"] for step in steps)
    else:
        run.notes.append("Without timestamps the share of the time in GC is unknown; run jstat with -t.")
    committed = max(sum(_size(row, column) for column in ("S0C", "S1C", "EC", "OC")) for row in rows)
    run.snapshot = Snapshot(
        heap_committed=committed or None, classes=max(_size(row, "MC") for row in rows) or None
    )
    return [run]


def _samples(source: Source, lines: Sequence[Line]) -> Iterator[_Sample | None]:
    """None for a damaged row. A tool that stamps each line has put as many words before the rows as the heading."""
    columns: list[str] = []
    skipped = 0
    for number, line in lines:
        if heading := _HEADING.search(line):
            columns, skipped = heading[0].split(), len(line[: heading.start()].split())
            continue
        words = list(re.finditer(r"\S+", line))
        words = words[skipped if len(words) >= skipped + len(columns) else 0 :]
        count = next((at for at, word in enumerate(words) if not _FIGURE.fullmatch(word[0])), len(words))
        if columns and count == len(columns):
            figures = {column: _number(word[0]) for column, word in zip(columns, words, strict=False)}
            start, end = words[0].start(), words[count - 1].end()
            cause = _ASKED_FOR.match(line[end:].lstrip())
            text = "… " * bool(line[:start].strip()) + line[start:end] + " …" * bool(line[end:].strip())
            yield _Sample(Quote(source.name, number, text), figures, bool(cause))
        elif columns and count > 2:
            yield None


def _number(word: str) -> float:
    return float(word.replace(",", ".")) if word[0].isdigit() else math.nan


def _size(sample: _Sample, column: str) -> float:
    return sample(column) * KIB if sample(column) > 0 else 0


def _counts_cycles_as_full(sample: _Sample) -> bool:
    """Shenandoah alone has neither survivor spaces nor a counter of concurrent collections."""
    has_survivors = any(sample(column) >= 0 for column in ("S0", "S1", "S0C", "S1C"))
    has_eden = sample("E") >= 0 or sample("EC") >= 0
    return not (has_survivors or sample("CGC") >= 0 or (has_eden and "CGC" not in sample.figures))


def _goes_on(earlier: _Sample, later: _Sample) -> bool:
    """Counters that fall belong to another JVM."""
    has_fallen = any(later(column) < earlier(column) for column in ("Timestamp", "YGC", "FGC", "GCT"))
    return not has_fallen and later("GCT") >= 0


def _stretch(run: Run, earlier: _Sample, later: _Sample) -> dict[str, float]:
    def rise(column: str) -> float:
        return later(column) - earlier(column)

    fill = later("O") / 100 if "O" in later.figures else later("OU") / (later("OC") or math.nan)
    fulls = 0 if later.is_asked_for or not rise("FGC") > 0 else rise("FGC")
    reading = (
        f"Since the {'row before' if earlier.quote != later.quote else 'start'}, {counted(int(fulls), 'Full GC')}"
        f" for lack of room, and {show(rise('GCT'), Unit.DURATION)} in all collections."
        f" The old generation is {show(fill, Unit.SHARE)} full."
    )
    time = later("Timestamp")
    return {
        "order": run.order_for(later.quote._replace(reading=reading, time=time if time >= 0 else None)),
        "time": time,
        "span": rise("Timestamp"),
        "duration": rise("GCT"),
        "full_count": fulls,
        "full_duration": rise("FGCT") if fulls else 0,
        "old_fill": fill,
    }
