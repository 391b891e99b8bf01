"""Runs set against a baseline, against each other and against gates.

Every string here is plain text, ready to show once it is escaped. `run` and `runs` hold names of runs.
"""

from typing import Literal

from msgspec import Struct

from advisor.model.forecast import ForecastCheck

Severity = Literal["critical", "warning", "info"]
Verdict = Literal["healthy", "warning", "critical", "unknown"]
Direction = Literal["worse", "better", "within noise", "not compared"]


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
    figures: dict[str, Figure] = {}  # in seconds, bytes, bytes a second or shares
    tallies: dict[str, Tally] = {}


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
    verdict: Direction  # worse if any row is, even beside better ones
    summary: str  # one sentence: what changed, or why the sides cannot be compared
    baseline_runs: list[str]
    candidate_runs: list[str]
    changes: list[Change] = []
    new_findings: list[SharedFinding] = []
    fixed_findings: list[SharedFinding] = []
    lasting_findings: list[SharedFinding] = []
    differences: list[Difference] = []
    notes: list[str] = []
    forecast: ForecastCheck | None = None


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


class Fleet(Struct, kw_only=True):
    summary: str  # one or two sentences for the first screen; they name the odd one out
    outliers: list[Outlier] = []  # the oddest first
    findings: list[SharedFinding] = []  # root causes, the most severe first
    rows: list[FleetRow] = []  # outliers first, then by verdict


class Gate(Struct, kw_only=True):
    name: str  # unique in the report: the option that asked for it, such as `--max-pause 200 ms`
    status: Literal["passed", "failed", "not evaluated"]
    reason: str  # one sentence, whatever the status
