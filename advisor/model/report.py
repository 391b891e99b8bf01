"""The result of an analysis. Written as JSON it is the JSON report, and every other form is made from it.

Users keep these as baselines: a field may be added with a default, and none may go or change meaning.
Times are seconds on the run's clock. Whatever the input does not state is None.
"""

from typing import Literal

from msgspec import Struct, field

from advisor.model.boundaries import Reason
from advisor.model.clock import Clock
from advisor.model.comparison import Comparison, Fleet, Gate, Profile
from advisor.model.comparison import Severity as Severity
from advisor.model.comparison import Verdict as Verdict
from advisor.model.forecast import Forecast, Sizing
from advisor.model.goal import Goal
from advisor.model.jdk import Collector
from advisor.model.memory import MemoryBudget
from advisor.model.overview import Overview
from advisor.model.tuning import Tuning

SCHEMA = 1

Confidence = Literal["high", "medium", "low"]
Outcome = Literal["fired", "clear", "not applicable", "not evaluated", "ignored"]

SEVERITIES: tuple[Severity, ...] = ("critical", "warning", "info")
VERDICTS: tuple[Verdict, ...] = ("critical", "warning", "unknown", "healthy")  # the worst first


class Evidence(Struct, kw_only=True):
    file: str
    line: int
    text: str  # as it stands there, with … for anything clipped or masked
    label: str = ""  # why the line is cited
    reading: str = ""  # what it says, in plain words
    highlight: str = ""  # the part of `text` that matters
    time: float | None = None

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Measurement(Struct, kw_only=True):
    """One condition of a rule, ready to show: `Live set, share of the heap`, `84%`, `>=`, `70%`."""

    condition: str  # as the rule has it
    label: str
    value: str
    operator: str
    threshold: str
    holds: bool | None


class Schedule(Struct, kw_only=True):
    period_s: float
    time_of_day: str | None = None  # of a daily one, as `23:30` in the log's zone


class Timing(Struct, kw_only=True):
    """The stretch in which most of a finding's harm was done, and its longest stop."""

    start: float
    end: float
    share: float  # of the finding's lost time that falls in the stretch
    lost_ms: float  # in the stretch, whatever the cause
    longest_at: float
    longest_ms: float


class Site(Struct, kw_only=True):
    frame: str | None = None
    line: int | None = None
    class_name: str | None = field(default=None, name="class")
    share: float | None = None
    stack: list[str] = []
    note: str | None = None


class Finding(Struct, kw_only=True):
    rule: str
    title: str
    severity: Severity  # a cause takes on that of its worst symptom
    symptom_of: str | None = None
    explained_share: float | None = None  # of a symptom's seconds, by that cause
    summary: str  # what was measured, in a sentence or two
    why: str
    confidence: Confidence = "high"
    doubt: str | None = None  # what would settle it, when confidence is not high
    stopped_ms: float | None = None  # a root's share of the time lost, its symptoms included; a symptom's own
    shared_ms: float | None = None  # what else its own events cost, which other causes are charged with
    start: float | None = None
    end: float | None = None
    schedule: Schedule | None = None
    timing: Timing | None = None
    is_fatal: bool = False  # critical by how near the JVM came to failing, whatever time it cost
    measurements: list[Measurement] = []
    evidence: list[Evidence] = []
    next_step: str | None = None  # what to do that no flag does
    sites: list[Site] = []  # the most to blame first
    sites_are: str | None = None  # what they have in common, and what the shares are of
    sites_advice: str | None = None  # how to get them, or better ones
    sites_command: str | None = None


class Charge(Struct, kw_only=True):
    rule: str
    lost_ms: float


class IncidentReport(Struct, kw_only=True):
    start: float
    end: float
    lost_ms: float
    longest_ms: float
    cause: str | None  # the rule that is charged with most of it
    charges: list[Charge] = []  # each notable part, in the order of the findings


class FlagChange(Struct, kw_only=True):
    action: Literal["add", "change", "remove"]
    old: str | None
    new: str | None
    rule: str
    reason: str  # these four are shared by the changes of one remedy
    effect: str | None = None
    cost: str | None = None
    verify: str | None = None
    has_own_reason: bool = False  # it follows from another change, or a limit altered it
    place: str | None = None  # where in the deployment to make it


class Clause(Struct, kw_only=True):
    """Conditions of which any one is enough."""

    key: str  # of the rule: `when`, `warning_when`, `critical_when` or `sure_when`
    conditions: list[int]  # their places in the check's measurements
    holds: bool | None


class Check(Struct, kw_only=True):
    """What became of one rule."""

    rule: str
    title: str
    outcome: Outcome
    reason: str | None = None  # the user's, for an ignored rule; else what the log lacks
    measurements: list[Measurement] = []  # only for the rules that the user asked about
    clauses: list[Clause] = []  # how the rule groups those


class LoggingAdvice(Struct, kw_only=True):
    jdk: str  # such as `JDK 9 and newer`
    options: list[str]
    command: str | None = None  # that turns the usual logging on in a JVM that is running


class Setting(Struct, kw_only=True):
    option: str
    origin: str  # `log`, `--flags` or `deployment`


class Jvm(Struct, kw_only=True):
    collector: Collector | None
    jdk: int | None
    jdk_range: tuple[int, int] | None = None  # when the log's spelling is all that tells
    cpus: int | None = None
    memory_bytes: int | None = None
    heap_max_bytes: int | None = None
    pause_goal_ms: float | None = None


class Summary(Struct, kw_only=True):
    pause_count: int | None = None
    pause_total_ms: float | None = None
    pause_max_ms: float | None = None
    full_gc_count: int | None = None
    pause_p50_ms: float | None = None
    pause_p95_ms: float | None = None
    pause_p99_ms: float | None = None
    elapsed_s: float | None = None  # without gaps
    throughput: float | None = None  # the share of that time outside pauses
    allocated_bytes: int | None = None
    allocation_bytes_per_s: float | None = None
    promoted_bytes: int | None = None
    promotion_bytes_per_s: float | None = None
    live_set_bytes: int | None = None
    live_set_is_upper_bound: bool | None = None
    stall_total_ms: float | None = None
    live_set_least_bytes: int | None = None  # what was live at one time for certain
    pacing_total_ms: float | None = None
    safepoint_total_ms: float | None = None  # beside the pauses: waits for threads, and other operations
    lost_total_ms: float | None = None  # pauses, stalls, pacing and safepoints
    gc_cpu_ms: float | None = None  # an estimate, with the concurrent work


class Signals(Struct, kw_only=True):
    evacuation_failure: int | None = None
    concurrent_mark_abort: int | None = None
    concurrent_mode_failure: int | None = None
    promotion_failed: int | None = None
    allocation_stall: int | None = None
    degenerated: int | None = None


class GapReport(Struct, kw_only=True):
    start: float | None
    end: float | None
    reason: str


class FileLine(Struct, kw_only=True):
    file: str
    line: int


class BoundaryReport(Struct, kw_only=True):
    """Files, or parts of a file, that were joined to the run for one reason, or that set it apart."""

    reason: Reason
    joined: bool
    count: int
    places: list[FileLine]  # where the first few begin


class Reading(Struct, kw_only=True):
    """How much of the log was understood."""

    gc_lines: int = 0
    unread_lines: int = 0
    first_unread: list[Evidence] = []
    gaps: list[GapReport] = []
    boundaries: list[BoundaryReport] = []


class BudgetReport(Struct, kw_only=True):
    """What the run was held to: its service's own budgets, or else those for all."""

    max_pause_ms: float | None = None
    min_throughput: float | None = None


class RunReport(Struct, kw_only=True):
    name: str  # unique in the report: the file, and which run of it
    service: str | None = None
    files: list[str]  # empty when only flags were checked
    jvm: Jvm
    verdict: Verdict
    cannot_tell: list[str] = []  # each reason why this run cannot be called healthy
    coverage: float | None
    reading: Reading = field(default_factory=Reading)
    clock: Clock | None = None
    start: float | None = None
    end: float | None = None
    window: str | None = None  # --since and --until, in words
    summary: Summary
    signals: Signals
    findings: list[Finding]
    incidents: list[IncidentReport] = []  # the worst few, in order of time
    changes: list[FlagChange] = []
    recommended_flags: list[str] | None
    untouched_flags: list[
        str
    ] = []  # for GC logging and heap dumps: not in that set, and to be kept beside it
    logging: list[LoggingAdvice] = []  # what to log next time, when something was missing
    settings: list[Setting] = []
    checks: list[Check] = []  # rules that were not evaluated, were ignored, or that the user asked about
    notes: list[str] = []
    is_partial: bool = False  # there is no GC log, so the figures count only what its files show
    deployment: str | None = None  # the file and line of its container
    has_jvm: bool = True  # false for a deployment without one, which passes
    memory: MemoryBudget | None = None
    overview: Overview | None = None
    profile: Profile | None = None
    forecasts: list[Forecast] = []  # one for each --what-if, and then one for the changes
    sizing: Sizing = field(default_factory=Sizing)
    budgets: BudgetReport = field(default_factory=BudgetReport)

    @property
    def cause(self) -> Finding | None:
        """The first root cause that is more than a remark."""
        return next((each for each in self.findings if not each.symptom_of and each.severity != "info"), None)


class Report(Struct, kw_only=True):
    schema: int = SCHEMA
    notes: list[str] = []  # to be read first, such as which day a time of day was taken for
    runs: list[RunReport]
    problems: list[str] = []  # files that were left out or cut short
    fleet: Fleet | None = None
    comparison: Comparison | None = None
    gates: list[Gate] = []
    gated_services: list[str] = []  # those that --gate picked; empty where all decide
    goal: Goal = "latency"
    tuning: Tuning | None = None

    @property
    def passed(self) -> bool:
        return all(gate.status in ("passed", "skipped") for gate in self.gates)
