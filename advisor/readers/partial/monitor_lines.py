"""One line of a server's own GC monitor: that of Elasticsearch and OpenSearch, of Cassandra, or of Hadoop."""

import math
import re
from typing import NamedTuple

from advisor.model.events import Kind
from advisor.model.jdk import Collector
from advisor.model.units import KIB

MARKS = (
    b"[gc][",
    b" GC in ",
    b" GC for ",
    b"Detected pause in JVM",
    b"had collection(s)",
    b"No GCs detected",
)

_SECONDS = {"nanos": 1e-9, "micros": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600, "d": 86400}
_TIME, _SIZE = rf"\d{{1,12}}(?:[.,]\d+)?(?:{'|'.join(_SECONDS)})", r"-?\d{1,12}(?:[.,]\d+)?[kmgtp]?b"
_CHANGE = rf"\[({_SIZE}|\?)\]->\[({_SIZE})\]/\[({_SIZE})\]"
_POOL = rf"\{{\[(young|survivor|old)\] {_CHANGE}\}}"
# The names of the JVM's collectors, as its management interface has them. Concurrent cycles are no pauses.
_BEANS: dict[str, tuple[Collector | None, Kind]] = {
    "young": (None, Kind.YOUNG),
    "old": (None, Kind.FULL),
    "Copy": (None, Kind.YOUNG),
    "MarkSweepCompact": ("serial", Kind.FULL),
    "PS Scavenge": ("parallel", Kind.YOUNG),
    "PS MarkSweep": ("parallel", Kind.FULL),
    "ParNew": ("cms", Kind.YOUNG),
    "ConcurrentMarkSweep": ("cms", Kind.REMARK),
    "G1 Young Generation": ("g1", Kind.YOUNG),
    "G1 Old Generation": ("g1", Kind.FULL),
    "G1 Concurrent GC": ("g1", Kind.REMARK),
    "ZGC Pauses": ("zgc", Kind.OTHER),
    "ZGC Minor Pauses": ("zgc", Kind.OTHER),
    "ZGC Major Pauses": ("zgc", Kind.OTHER),
    "Shenandoah Pauses": ("shenandoah", Kind.OTHER),
}
_BEAN = rf"(?P<bean>{'|'.join(_BEANS)})"
# CMS reports its cycles and its Full GCs under one name. No cycle stops the application for this long.
_LONGEST_CMS_CYCLE = 5.0
_CASSANDRA_POOL = (
    r"((?:CMS|G1|PS|Par|Tenured)? ?(?:Old Gen|Gen|Eden Space|Survivor Space)|Metaspace|Code ?Cache"
    r"|Compressed Class Space|CodeHeap '[a-z -]{5,25}'): (\d{1,15}) -> (\d{1,15})"
)

_ELASTICSEARCH = re.compile(
    rf"\[gc\]\[{_BEAN}\]\[(?P<turn>\d{{1,12}})\]\[\d+\] duration \[(?P<time>{_TIME})\], collections"
    rf" \[(?P<count>\d{{1,6}})\]/\[{_TIME}\](?:, total \[{_TIME}\]/\[{_TIME}\])?"
    rf"(?:, memory (?P<heap>{_CHANGE}))?(?:, all_pools (?:{_POOL})*)?"
)
_ELASTICSEARCH_OVERHEAD = re.compile(
    rf"\[gc\]\[(?P<turn>\d{{1,12}})\] overhead, spent \[(?P<time>{_TIME})\]"
    rf" collecting in the last \[(?P<span>{_TIME})\]"
)
_CASSANDRA = re.compile(rf"\b{_BEAN} GC in (?P<time>\d{{1,12}}ms)\.?(?: +{_CASSANDRA_POOL};?)*")
_OLDER_CASSANDRA = re.compile(
    rf"GC for {_BEAN}: (?P<time>\d{{1,12}} ms) for (?P<count>\d{{1,6}}) collections,"
    r" (?P<after>\d{1,15}) used; max is (?P<capacity>\d{1,15})"
)
_HADOOP = re.compile(
    r"Detected pause in JVM or host machine \(eg GC\): pause of approximately (?P<time>\d{1,12}ms)"
)
_HADOOP_POOL = re.compile(
    rf"GC pool '{_BEAN}' had collection\(s\): count=(?P<count>\d{{1,6}}) time=(?P<time>\d{{1,12}}ms)"
)
_HADOOP_NO_GC = re.compile("No GCs detected")


class Collected(NamedTuple):
    """Collections of one kind."""

    text: str
    collector: Collector | None
    kind: Kind
    seconds: float
    number: int
    sizes: dict[str, float]
    turn: int | None  # of Elasticsearch's monitor, which counts from the JVM's start


class Overhead(NamedTuple):
    text: str
    seconds: float
    span: float
    turn: int


class Stop(NamedTuple):
    """Hadoop's monitor overslept. What follows says whether the JVM collected meanwhile."""

    text: str
    seconds: float


class NoCollection(NamedTuple):
    text: str


Statement = Collected | Overhead | Stop | NoCollection


def statements(line: str) -> list[Statement]:
    if found := _ELASTICSEARCH.search(line):
        return [_collected(found, _elasticsearch_sizes(found))]
    if found := _ELASTICSEARCH_OVERHEAD.search(line):
        return [Overhead(found[0], _seconds(found["time"]), _seconds(found["span"]), int(found["turn"]))]
    if found := _CASSANDRA.search(line):
        return [_collected(found, _cassandra_sizes(found[0]))]
    if found := _OLDER_CASSANDRA.search(line):
        return [_collected(found, {name: float(found[name]) for name in ("after", "capacity")})]
    return [
        *(Stop(found[0], _seconds(found["time"])) for found in _HADOOP.finditer(line)),
        *(_collected(found, {}) for found in _HADOOP_POOL.finditer(line)),
        *(NoCollection(found[0]) for found in _HADOOP_NO_GC.finditer(line)),
    ]


def _collected(found: re.Match[str], sizes: dict[str, float]) -> Collected:
    fields = found.groupdict()
    collector, kind = _BEANS[found["bean"]]
    seconds, number = _seconds(found["time"]), max(int(fields.get("count", 1)), 1)
    if found["bean"] == "ConcurrentMarkSweep" and seconds / number >= _LONGEST_CMS_CYCLE:
        kind = Kind.FULL
    turn = int(fields["turn"]) if "turn" in fields else None
    return Collected(found[0], collector, kind, seconds, number, sizes, turn)


def _elasticsearch_sizes(found: re.Match[str]) -> dict[str, float]:
    changes = {f"{name}_": sizes for name, *sizes in re.findall(_POOL, found[0]) if name == "old"}
    if found["heap"]:
        changes[""] = re.findall(_CHANGE, found["heap"])[0]
    return {
        prefix + column: _bytes(size)
        for prefix, sizes in changes.items()
        for column, size in zip(("before", "after", "capacity"), sizes, strict=True)
    }


def _cassandra_sizes(text: str) -> dict[str, float]:
    """It names only the pools that changed, so the heap is known only where the old generation did."""
    pools = [(name, float(before), float(after)) for name, before, after in re.findall(_CASSANDRA_POOL, text)]
    heap = [pool for pool in pools if pool[0].endswith(("Gen", "Eden Space", "Survivor Space"))]
    old = next((pool for pool in heap if pool[0].endswith("Gen")), None)
    if not old:
        return {}
    before, after = sum(pool[1] for pool in heap), sum(pool[2] for pool in heap)
    return {"before": before, "after": after, "old_before": old[1], "old_after": old[2]}


def _split(quantity: str) -> tuple[float, str]:
    unit = quantity.lstrip("-0123456789., ")
    return float(quantity.removesuffix(unit).replace(",", ".")), unit


def _seconds(time: str) -> float:
    number, unit = _split(time)
    return number * _SECONDS[unit]


def _bytes(size: str) -> float:
    if size == "?" or size.startswith("-"):
        return math.nan
    number, unit = _split(size)
    return float(number * KIB ** "bkmgtp".index(unit[0]))
