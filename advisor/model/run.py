"""One JVM from its start to its end, as a reader gives it."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from advisor.model import events as e
from advisor.model.boundaries import Reason
from advisor.model.clock import Clock
from advisor.model.code import Code
from advisor.model.jdk import Collector, JdkRange
from advisor.model.quotes import Quote
from advisor.model.snapshot import Snapshot

_FIRST_QUOTE = 1 << 30  # the orders from here on stand for `Run.quotes`

HeaderKey = Literal[
    "banner", "root", "version", "flags", "cpus", "memory", "collector", "mode", "policy", "incremental",
    "heap_max", "heap_reserved", "heap_initial", "region_size", "compressed_oops", "pre_touch",
    "parallel_workers", "concurrent_workers", "serial_old",
]  # fmt: skip


class Gap(NamedTuple):
    order: int  # of the first record after the gap
    start: float
    end: float
    reason: str


class Boundary(NamedTuple):
    """Where a file, or a part of one, was joined to its run or set apart from the run before."""

    reason: Reason
    file: str
    line: int


@dataclass(eq=False, repr=False)
class Tables:
    pauses: e.Pauses = e.Pauses()
    concurrent: e.Collections = e.Collections()  # the steps of cycles
    cycles: e.Collections = e.Collections()  # where the JVM sums each one up
    cycle_starts: e.Collections = e.Collections()
    usage: e.Collections = e.Collections()  # of a heap that is never collected
    events: e.Notices = e.Notices()
    stalls: e.Waits = e.Waits()
    safepoints: e.Waits = e.Waits()
    marking_summary: e.Waits = e.Waits()
    pacing: e.Pacing = e.Pacing()
    phases: e.Phases = e.Phases()
    references: e.Phases = e.Phases()
    settings: e.Sizes = e.Sizes()
    humongous_sizes: e.Sizes = e.Sizes()
    marked: e.Sizes = e.Sizes()  # what the cycle before found live
    live_bounds: e.Sizes = e.Sizes()  # what a cycle left, less what came in while it ran
    zgc_live: e.Sizes = e.Sizes()  # named for its generation
    zgc_reclaimed: e.Sizes = e.Sizes()
    ages: e.Ages = e.Ages()
    tenuring: e.Tenuring = e.Tenuring()
    survivor_overflows: e.Overflows = e.Overflows()
    tlabs: e.Tlabs = e.Tlabs()
    predictions: e.Predictions = e.Predictions()
    liveness: e.Regions = e.Regions()
    free_lists: e.FreeLists = e.FreeLists()
    unread: e.Unread = e.Unread()
    unfinished: e.Events = e.Events()  # pauses that lack their start or their end
    begun: e.Events = e.Events()  # pauses of an input that states no ends


@dataclass(eq=False, repr=False)
class Run(Tables):
    """With nothing given, it is what flags are checked against when there is no log."""

    collector: Collector | None = None
    jdk: JdkRange = JdkRange()
    clock: Clock | None = None  # None when the input has no timestamps
    start: float = math.nan
    end: float = math.nan
    from_start: bool = False  # it begins with the JVM's first collection
    to_exit: bool = False  # it ends with the summary that a JVM prints when it exits
    header: dict[HeaderKey, str] = field(default_factory=dict)
    header_orders: dict[HeaderKey, int] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    gaps: list[Gap] = field(default_factory=list)

    reader: str = ""
    origin: object = None  # what that reader needs to cite its events; nothing else looks inside
    files: list[str] = field(default_factory=list)
    boundaries: list[Boundary] = field(default_factory=list)
    records: int = 0  # that its reader took for GC output, the unread ones included
    is_ambiguous: bool = False  # it may be several JVMs, or a part of one, so no flag is changed
    are_times_dropped: bool = False  # the input has timestamps, but they cannot be trusted
    lives: int = 1  # of its JVM that its first file holds, itself included
    process: str = ""  # the pod or pid, where one file holds several
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why its files forbid an all-clear

    # From the files that show only a part of the story, such as a crash report or the output of jstat.
    is_partial: bool = False  # there is nothing else
    snapshot: Snapshot = Snapshot()
    stretches: e.Stretches = e.Stretches()
    freezes: e.Waits = e.Waits()  # in which the process stood still and did not collect
    quotes: list[Quote] = field(default_factory=list)

    code: Code = Code()  # from a recording
    hides_pacing: bool = False  # the collector may have paced threads, and the input would not show it

    @property
    def is_recorded(self) -> bool:
        """Else it only stands for a set of flags."""
        return bool(self.files)

    @property
    def details(self) -> dict[str, e.Events]:
        """The tables beside the pauses that have rows."""
        return {
            name: table for name, table in vars(self).items() if isinstance(table, e.Events) and len(table)
        }

    def label(self, code: int) -> str:
        return self.labels.get(int(code), "")

    def order_for(self, quote: Quote) -> int:
        """A new order, after all others, by which this line can be cited."""
        self.quotes.append(quote)
        return _FIRST_QUOTE + len(self.quotes) - 1

    def take_header(self, other: "Run") -> None:
        """What another file about this JVM adds. Its header must be quotes."""
        for key, text in other.header.items():
            # The log of JDK 8 states the memory of the host, and the other files that of the container.
            if key not in self.header or key == "memory":
                self.header[key] = text
                if key in other.header_orders:
                    self.header_orders[key] = self.order_for(other.quote_at(other.header_orders[key]))

    def is_quoted(self, order: int) -> bool:
        return order >= _FIRST_QUOTE

    def quote_at(self, order: int) -> Quote:
        return self.quotes[order - _FIRST_QUOTE]
