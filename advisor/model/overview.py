"""The tables and thinned series that reports show below the findings."""

from msgspec import Struct

# One value for each of some equal intervals between a timeline's start and end; None where there is none.
# A curve that the log does not state is empty.
Curve = list[float | None]


class Failure(Struct, kw_only=True):
    at: float
    name: str


class Citation(Struct, kw_only=True):
    """Where on the timeline a cited line stands."""

    at: float
    file: str
    line: int


class Timeline(Struct, kw_only=True):
    """Positions are seconds on the run's clock or, in a log without timestamps, the numbers of pauses.

    Sizes and pauses are the largest of their interval, so thinning keeps every spike.
    """

    start: float
    end: float
    heap_before_mib: Curve = []
    heap_after_mib: Curve = []
    heap_capacity_mib: Curve = []
    live_set_mib: Curve = []
    metaspace_mib: Curve = []
    pauses_ms: dict[str, Curve] = {}  # by family: Young, Mixed, Full and so on
    stalls_ms: Curve = []
    safepoints_ms: Curve = []  # stops outside pauses, where they are long enough to matter
    stop_times: Curve = []  # the position of the longest pause or such stop
    stall_times: Curve = []
    stopped_share: Curve = []
    lost_share: Curve = []  # with stalls, pacing and safepoints; empty if there are none
    allocation_mib_per_s: Curve = []
    promotion_mib_per_s: Curve = []
    failures: list[Failure] = []  # one for each interval that has any
    focus: float | None = None  # of a close-up: the position of its longest stop


class Group(Struct, kw_only=True):
    """Durations that share a name."""

    name: str
    cause: str = ""
    count: int
    total_ms: float
    max_ms: float


class Pause(Struct, kw_only=True):
    number: int  # counted from 1
    time: float | None
    ms: float
    kind: str
    cause: str
    failure: str | None
    before_bytes: int | None
    after_bytes: int | None


class Band(Struct, kw_only=True):
    """The pauses that took at least `from_ms` and less than `to_ms`."""

    from_ms: float
    to_ms: float
    count: int


class Age(Struct, kw_only=True):
    age: int
    mean_bytes: int
    surviving_share: float | None = None  # the next collection too


class Overview(Struct, kw_only=True):
    is_timed: bool = False
    timeline: Timeline | None = None
    close_up: Timeline | None = None  # of the worst incident, or else of the longest pause
    more_close_ups: list[Timeline] = []  # of the other incidents and the longest pause, in order of time
    citations: list[Citation] = []
    pause_groups: list[Group] = []  # lists of groups hold those that took longest, longest first
    longest_pauses: list[Pause] = []
    distribution: list[Band] = []
    phases: list[Group] = []
    concurrent_phases: list[Group] = []
    safepoints: list[Group] = []
    stalls: list[Group] = []
    ages: list[Age] = []
