"""What crash reports, native memory summaries, histograms and recordings state of a process. Sizes are bytes."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from advisor.model.memory import Part
from advisor.model.quotes import Quote


class NativeSummary(NamedTuple):
    """One moment, as native memory tracking saw it."""

    committed: Mapping[str, float]  # by the JVM's categories
    quotes: Mapping[str, Quote]
    unit: int  # to which its figures are rounded
    direct: str  # the category that holds direct buffers
    saved: float  # when its file was last changed
    classes: int  # how many are loaded
    is_baseline: bool = False  # worked out from the changes that a diff states


class Histogram(NamedTuple):
    """The largest classes in the heap at one moment."""

    sizes: Mapping[str, float]  # by class
    quotes: Mapping[str, Quote]
    unlisted: float  # the most that any other class takes
    saved: float  # when its file was last changed


class Crash(NamedTuple):
    what: str  # in words of our own
    quote: Quote


class Throttling(NamedTuple):
    share: float  # of the scheduler's periods in which the container used up its CPU quota
    quote: Quote


class Snapshot(NamedTuple):
    pid: int | None = None
    uptime: float | None = None
    written: datetime | None = None  # in the local time of its machine
    has_ended: bool | None = None
    heap_reserved: float | None = None
    heap_committed: float | None = None
    classes: float | None = None  # metaspace with its class space
    parts: tuple[tuple[Part, float], ...] = ()
    threads: int | None = None
    resident: float | None = None  # at its peak
    summaries: tuple[NativeSummary, ...] = ()  # the oldest first
    histograms: tuple[Histogram, ...] = ()  # likewise
    crash: Crash | None = None  # unless it was for lack of memory, which is an event
    has_memory_limit: bool | None = None  # the memory that the JVM saw is its container's limit
    throttling: Throttling | None = None

    def then(self, later: "Snapshot") -> "Snapshot":
        """Both together. Where both state a figure, the later one counts."""
        stated = {name: value for name, value in later._asdict().items() if value is not None}
        both: dict[str, Any] = {
            "parts": self.parts + later.parts,
            "summaries": self.summaries + later.summaries,
            "histograms": self.histograms + later.histograms,
        }
        return self._replace(**stated | both)
