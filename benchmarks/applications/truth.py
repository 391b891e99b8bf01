"""What was really the matter in a recorded run, from its log and its flags, with no help from gcadvise's analysis."""

import lzma
import re
from pathlib import Path

from benchmarks.applications.catalog import Flags
from benchmarks.applications.measure import Measurements

_COSTLY = 0.05  # of the wall time
_CHEAP = 0.01
_CROWDED = 0.7
_MANY_HUMONGOUS = 0.1  # of the pauses

_SHORT_OF_HEAP = {"heap-too-small", "old-smaller-than-live", "out-of-memory", "full-gc-death-spiral"}
_COPIED_TUNING = {"g1-young-size-fixed", "g1-goal-too-tight", "g1-marking-futile", "g1-string-dedup-slow"}
# For each way of losing time, how the log states it, and the causes that fit when it takes the most.
_LOSSES = {
    r"Pause Young.*M\) ([\d.]+)ms": {"young-gc-too-frequent", "premature-promotion", "gc-overhead-high"},
    r"Pause Full.*M\) ([\d.]+)ms": {
        *("full-gc-frequent", "premature-promotion", "g1-full-gc", "g1-marking-slow", "g1-marking-late"),
        "shenandoah-degenerated",
    },
    r"Pause Degenerated.*M\) ([\d.]+)ms": {"shenandoah-degenerated", "shenandoah-pacing"},
    r"Allocation Stall \(.*\) ([\d.]+)ms": {"zgc-allocation-stall", "collector-cpu-high"},
    r"(\d+) of +\d+ ms \(.*\): <total>": {
        "shenandoah-pacing",
        "shenandoah-degenerated",
        "collector-cpu-high",
    },
}


def text_of(log: Path) -> str:
    return lzma.decompress(log.read_bytes()).decode()


def most_live_mb(log: str) -> int:
    """The most that a Full GC left."""
    return max(map(int, re.findall(r"Pause Full.*M->(\d+)M", log)), default=0)


def right_causes(log: str, flags: Flags, run: Measurements, peak_mb: float) -> set[str | None]:
    """None stands for a report with no warning."""
    if not run.finished:
        return {*_SHORT_OF_HEAP, *(_largest_loss(log)[1] if run.ending == "out of time" else ())}
    lost, causes = _largest_loss(log)
    is_concurrent = any(flag in flags for flag in ("-XX:+UseZGC", "-XX:+UseShenandoahGC"))
    if is_concurrent and run.gc_cpu_seconds > run.wall_seconds / 4:
        causes.add("collector-cpu-high")
    elif lost < _CHEAP * run.wall_seconds:
        return {None}
    is_divided = not is_concurrent and "-XX:+UseG1GC" not in flags
    if peak_mb >= _CROWDED * run.heap_mb * (2 / 3 if is_divided else 1):
        causes |= _SHORT_OF_HEAP
    if any(flag.startswith("-XX:MaxGCPauseMillis") for flag in flags):
        causes = _COPIED_TUNING | (causes & _SHORT_OF_HEAP)
    if not any(flag.startswith("-Xms") for flag in flags):
        causes |= {"heap-resizing", "serial-by-accident"}
    if log.count("(G1 Humongous Allocation) ") > _MANY_HUMONGOUS * len(re.findall(r"Pause.*M\) ", log)):
        causes |= {"g1-humongous-pressure", "g1-humongous-fragmentation"}
    user, system = (sum(map(float, re.findall(rf"{clock}=([\d.]+)s", log))) for clock in ("User", "Sys"))
    if system > user / 2:
        causes.add("sys-time-high")
    return {*causes, *([None] if lost < _COSTLY * run.wall_seconds else [])}


def _largest_loss(log: str) -> tuple[float, set[str]]:
    """The seconds lost in all, and the causes that fit the largest part."""
    seconds = {pattern: sum(map(float, re.findall(pattern, log))) / 1000 for pattern in _LOSSES}
    return sum(seconds.values()), set(_LOSSES[max(seconds, key=seconds.__getitem__)])
