"""Runs set against a baseline, against each other and against gates.

Every string here is plain text, ready to show once it is escaped. `run` and `runs` hold names of runs.
"""

from typing import Literal

from msgspec import Struct

from advisor.model.forecast import ForecastCheck

Severity = Literal["critical", "warning", "info"]
Verdict = Literal["healthy", "warning", "critical", "unknown"]
Direction = Literal["worse", "better", "within noise", "not compared"]

DRIFT = "_drift"  # ends the id of a row that spans several reports


class Figure(Struct, kw_only=True):
    """One measurement of a run after warm-up, and of successive slices of it, which show its spread."""

    value: float
    slices: list[float]
    samples: int  # how many events it rests on


class Tally(Struct, kw_only=True):
    """Events of one kind over the whole log, warm-up included."""

    count: int
    first: float | None = None  # how far into the log the first came, from 0 to 1


class Profile(Struct, kw_only=True):
    """All that a comparison needs of a run, so that a saved report compares exactly as its log does."""

    work: float | None = None  # the user's count of what the run did, such as requests
    elapsed_s: float | None = None
    working_s: float | None = None  # how long all its work would take at the pace it kept after warm-up
    from_start: bool = True
    to_exit: bool = True
    figures: dict[str, Figure] = {}  # in seconds, bytes, bytes a second or shares
    tallies: dict[str, Tally] = {}
    methods: dict[
        str, float
    ] = {}  # the share of the allocation of those that allocate most, from a recording
    method_samples: int = 0

    @property
    def seconds_per_work(self) -> float:
        """What turns a rate into an amount per unit of work."""
        return (self.working_s or self.elapsed_s or 0.0) / (self.work or 1)


class Change(Struct, kw_only=True):
    """A row of the comparison: `Allocation`, `210 MiB/s`, `275 MiB/s`, `+31%`, `worse`, and why."""

    metric: str  # a stable id
    label: str
    baseline: str
    candidate: str
    change: str
    verdict: Direction
    reason: str
    baseline_value: float | None = None
    candidate_value: float | None = None
    history: list[float | None] = []  # in each baseline report, the oldest first, and then now


class GrownMethod(Struct, kw_only=True):
    """A method that allocates more than it did."""

    frame: str
    baseline: str
    candidate: str
    share: float  # of what all methods that grew added


class Difference(Struct, kw_only=True):
    """A JDK, collector or option that the two sides do not share. None is an option that is not set."""

    label: str
    baseline: str | None
    candidate: str | None


class SharedFinding(Struct, kw_only=True):
    """One rule, and the runs that it fired in."""

    rule: str
    title: str
    severity: Severity  # the worst among those runs
    runs: list[str]


class Comparison(Struct, kw_only=True):
    """Of one service. Of several it is the worst one's that decides, with a summary and the runs of all."""

    verdict: Direction  # worse if any row is, even beside better ones
    summary: str  # one sentence: what changed, or why the sides cannot be compared
    baseline_runs: list[str]
    candidate_runs: list[str]
    changes: list[Change] = []
    grown_methods: list[GrownMethod] = []  # the most first
    new_findings: list[SharedFinding] = []
    fixed_findings: list[SharedFinding] = []
    lasting_findings: list[SharedFinding] = []
    differences: list[Difference] = []
    notes: list[str] = []
    forecast: ForecastCheck | None = None
    service: str | None = None
    decides: bool = True  # false where --gate leaves it out, or it may lack a baseline and does
    doubt: str | None = None  # why the two sides may not be the same service
    services: list["Comparison"] = []  # each on its own, the worst first; empty where there is only one

    @property
    def parts(self) -> list["Comparison"]:
        return self.services or [self]


class FleetRow(Struct, kw_only=True):
    run: str
    verdict: Verdict
    jvm: str  # such as `g1, JDK 17`
    throughput: str
    pause_p99: str
    pause_max: str
    full_gcs: str
    live_set: str
    top_finding: str | None  # the title of its first root cause


class Outlier(Struct, kw_only=True):
    run: str
    reasons: list[str]  # such as `p99 pause 610 ms, against 12 ms in a typical run`


class ServiceRow(Struct, kw_only=True):
    service: str
    pods: int  # or JVMs; a restart is another run of the same pod
    runs: list[str]  # the worst first
    verdict: Verdict  # of its worst run
    cause: str | None  # the title of that run's first root cause
    affected_pods: int  # that share the cause, or that cannot be judged
    enough_heap_bytes: int | None = None  # for each pod, where all are healthy and have heap to spare
    spare_bytes: int | None = None  # what all its pods together could then give back


class Fleet(Struct, kw_only=True):
    summary: str  # one or two sentences for the first screen; they name the odd one out
    outliers: list[Outlier] = []  # the oddest first
    findings: list[SharedFinding] = []  # root causes, the most severe first
    rows: list[FleetRow] = []  # outliers first, then by verdict
    services: list[ServiceRow] = []  # the worst first
    has_pods: bool = False  # whether the logs are named for Kubernetes pods


class Gate(Struct, kw_only=True):
    name: str  # unique in the report: the option that asked for it, such as `--max-pause 200 ms`
    status: Literal[
        "passed", "failed", "not evaluated", "skipped"
    ]  # only the first and the last let a job go on
    reason: str  # one sentence, whatever the status
