"""The events of a run, as tables. Times and durations are seconds, and sizes are bytes."""

from enum import IntEnum, IntFlag
from typing import Literal, NewType, Self

from advisor.model.table import (
    Array,
    Bits,
    Choice,
    Label,
    Number,
    Order,
    Row,
    Seconds,
    Table,
    Truth,
    code,
    codes,
    is_among,
)

EventName = Literal[
    "array too large", "class space full", "concurrent halted", "direct memory full", "dropped",
    "excessive gc", "expensive regions", "gclocker retries", "jni stall", "kickoff", "mark abort",
    "metaspace full", "mixed at limit", "native memory full", "no mixed", "out of memory", "overflow",
    "percolate", "preclean timeout", "threads exhausted",
]  # fmt: skip
PhaseName = Literal[
    "Evacuate Collection Set", "Pre Evacuate Collection Set", "Post Evacuate Collection Set",
    "Merge Heap Roots", "Other", "Ext Root Scanning", "Code Root Scanning", "Update RS", "Scan RS",
    "Object Copy", "Termination", "GC Worker Start", "Clear Card Table", "Free Collection Set",
    "Evacuation Failure", "Reference Processing", "Finalize Marking", "Rescan", "Class Unloading",
    "Scrub Symbol Table", "Scrub String Table", "Mark", "Sweep", "Prepare Compaction", "Adjust Pointers",
    "Compact", "String Deduplication", "Scavenge",
]  # fmt: skip
# The causes that code asks about. A log may state any other.
CauseName = Literal[
    "Allocation Failure", "Allocation Stall", "CMS Final Remark", "CodeCache GC Aggressive",
    "CodeCache GC Threshold", "Concurrent Cycle", "Diagnostic Command", "G1 Compaction Pause",
    "G1 Evacuation Pause", "G1 Humongous Allocation", "G1 Periodic Collection", "G1 Preventive Collection",
    "GCLocker Initiated GC", "Heap Dump Initiated GC", "Heap Inspection Initiated GC", "Housekeeping",
    "JvmtiEnv ForceGarbageCollection", "Last ditch collection", "Metadata GC Clear Soft References",
    "Metadata GC Threshold", "Outside of Cycle", "Permanent Generation Full", "Proactive", "System.gc()",
    "Timer", "Warmup", "WhiteBox Initiated Full GC",
]  # fmt: skip
Cause = NewType("Cause", int)  # as it stands in a `cause` column


def cause(name: CauseName) -> Cause:
    return Cause(code(name))


def causes(*names: CauseName) -> list[Cause]:
    return [cause(name) for name in names]


class Kind(IntEnum):
    OTHER = 0  # a ZGC or Shenandoah phase, named by its cause, or a pause that the log does not name
    YOUNG = 1
    MIXED = 2
    FULL = 3
    INITIAL_MARK = 4
    REMARK = 5
    CLEANUP = 6
    DEGENERATED = 7


class Mark(IntFlag):
    STARTS_MARKING = 1
    EVACUATION_FAILED = 2
    PINNED = 4
    PROMOTION_FAILED = 8
    MODE_FAILURE = 16
    MODE_INTERRUPTED = 32
    DEGENERATED = 64
    PREPARES_MIXED = 128
    DUMPS_HEAP = 256
    AFTER_GAP = 512  # records are missing between the pause before and this one


FAILURES = Mark.EVACUATION_FAILED | Mark.PROMOTION_FAILED | Mark.MODE_FAILURE


class Pauses(Table):
    """Stop-the-world events."""

    order: Order
    time: Seconds  # of the start, on the run's clock
    duration: Seconds
    kind: Choice
    cause: Label
    marks: Bits
    gc_id: Number
    nested_id: Number  # of a collection that ran inside this one
    before: Number
    after: Number
    capacity: Number
    young_before: Number
    young_after: Number
    young_capacity: Number
    old_before: Number
    old_after: Number
    old_capacity: Number
    eden_before: Number
    eden_capacity: Number  # G1: the size chosen for the next pause
    survivor_after: Number
    survivor_capacity: Number
    humongous_before: Number
    humongous_after: Number
    meta_before: Number
    meta_after: Number
    meta_capacity: Number  # committed
    user: Number
    sys: Number
    real: Number
    workers: Number
    # Where the input states parts of a pause apart from it, so that they can be cited.
    end_order: Order
    cpu_order: Order
    meta_order: Order
    humongous_order: Order
    failure_order: Order

    def marked(self, marks: Mark) -> Array:
        found: Array = self.marks & int(marks) != 0
        return found


class Events(Table):
    """Anything but a pause."""

    order: Order
    slot: Bits  # its rank among events of the same order, while a reader needs that
    time: Seconds  # of its end
    pause: Row  # that it describes
    name: Label
    gc_id: Number

    def named(self, *labels: str) -> Self:
        return self.take(is_among(self.name, codes(*labels)))


class Notices(Events):
    """Events that have only a name, such as an aborted cycle or an OutOfMemoryError."""

    def named(self, *labels: EventName) -> Self:  # type: ignore[override]
        return super().named(*labels)


class Collections(Events):
    """Concurrent cycles, or their steps."""

    duration: Seconds
    cause: Label
    before: Number
    after: Number
    capacity: Number
    before_percent: Number  # of the maximum heap


class Waits(Events):
    duration: Seconds
    reach: Number  # of a safepoint: the wait for threads to stop


class Pacing(Waits):
    is_first: Truth  # of the threads that one cycle lists


class Phases(Events):
    duration: Seconds  # of a parallel phase: the workers' average
    high: Number  # the slowest worker's
    count: Number  # of the references processed
    workers: Number

    def named(self, *labels: PhaseName) -> Self:  # type: ignore[override]
        return super().named(*labels)


class Sizes(Events):
    size: Number


class Ages(Sizes):
    age: Number
    total: Number  # up to this age


class Tenuring(Events):
    threshold: Number


class Overflows(Sizes):
    promoted: Number


class Tlabs(Events):
    threads: Number
    refills: Number
    most_refills: Number  # of one thread
    slow: Number
    waste: Number  # percent


class Predictions(Events):
    """Of a G1 pause's parts."""

    base: Number
    young: Number
    old: Number
    goal: Number  # for the whole pause


class Regions(Events):
    used: Number
    live: Number


class FreeLists(Events):
    free: Number
    largest: Number


class Stretches(Waits):
    """Times for which a counter or a monitor sums up the collections. The duration is that spent in them."""

    span: Seconds
    full_count: Number
    full_duration: Seconds
    old_fill: Number  # the share of the old generation that is in use at the end


class Unread(Events):
    may_be_pause: Truth


def has_collapsed(earlier: Pauses, later: Pauses) -> Array:
    """Whether a heap that one pause left full is all but empty after the next, as when the application dies."""
    collapsed: Array = (earlier.after > 0.9 * earlier.capacity) & (later.after < 0.02 * earlier.after)
    return collapsed
