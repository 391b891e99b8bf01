"""Reports made by hand, so that the tests of each form depend on no rule."""

from typing import Any

from msgspec.structs import replace

from advisor.model.clock import Anchor, Clock
from advisor.model.comparison import (
    Change,
    Comparison,
    Difference,
    Fleet,
    FleetRow,
    Gate,
    Outlier,
    SharedFinding,
)
from advisor.model.overview import Age, Band, Citation, Failure, Group, Overview, Pause, Timeline
from advisor.model.report import (
    Check,
    Evidence,
    Finding,
    FlagChange,
    GapReport,
    Jvm,
    LoggingAdvice,
    Measurement,
    Reading,
    Report,
    RunReport,
    Setting,
    Signals,
    Summary,
)

NOON = 1_709_294_400  # 2024-03-01 12:00 UTC
WALL_CLOCK = Clock(True, (Anchor(0, NOON, 3600),))
CITED = "[41.2s][info][gc] GC(88) To-space exhausted"
LOGGING = [LoggingAdvice(jdk="JDK 9 and newer", options=["-Xlog:gc*:file=gc.log"])]


def finding(rule: str, **fields: Any) -> Finding:
    cited = Evidence(
        file="gc.log",
        line=1204,
        text=CITED,
        label="the first failure",
        reading="No region was free.",
        highlight="To-space exhausted",
        time=41.2,
    )
    measured = Measurement(
        condition="a >= b", label="Live set", value="84%", operator=">=", threshold="70%", holds=True
    )
    plain = Finding(
        rule=rule,
        title=f"Title of {rule}",
        severity="critical",
        summary=f"Summary of {rule}.",
        why="It leaves no room.",
        start=40,
        end=70,
        stopped_ms=1500,
        measurements=[measured],
        evidence=[cited],
    )
    return replace(plain, **fields)


def overview() -> Overview:
    timeline = Timeline(
        start=0,
        end=100,
        heap_before_mib=[900, 950, 1020, None],
        heap_after_mib=[300, 500, 1000, None],
        pauses_ms={"Young": [10, 12, None, None], "Full": [None, None, 610, None]},
        stopped_share=[0.01, 0.3],
        failures=[Failure(at=41.2, name="Evacuation failure")],
    )
    pause = Pause(
        number=88,
        time=41.2,
        ms=610,
        kind="Full",
        cause="System.gc()",
        failure=None,
        before_bytes=None,
        after_bytes=None,
    )
    return Overview(
        is_timed=True,
        timeline=timeline,
        citations=[Citation(at=41.2, file="gc.log", line=1204)],
        pause_groups=[Group(name="Young", cause="G1 Evacuation Pause", count=409, total_ms=4000, max_ms=12)],
        longest_pauses=[pause],
        distribution=[Band(from_ms=10, to_ms=20, count=409)],
        ages=[Age(age=1, mean_bytes=1 << 20)],
    )


def incident(**fields: Any) -> RunReport:
    change = FlagChange(
        action="change",
        old="-Xmx1g",
        new="-Xmx2g",
        rule="cause",
        reason="The live set needs room.",
        effect="No more failures.",
        cost="One more GiB.",
        verify="Count the failures.",
    )
    run = RunReport(
        name="gc.log",
        files=["gc.log"],
        jvm=Jvm(collector="g1", jdk=17, heap_max_bytes=1 << 30, pause_goal_ms=200),
        verdict="critical",
        coverage=0.99,
        clock=WALL_CLOCK,
        start=0,
        end=100,
        reading=Reading(
            gc_lines=5000,
            unread_lines=1,
            first_unread=[Evidence(file="gc.log", line=7, text="odd")],
            gaps=[GapReport(start=80, end=90, reason="a file is missing")],
        ),
        summary=Summary(
            pause_count=412, pause_total_ms=5120, pause_max_ms=610, full_gc_count=3, elapsed_s=100
        ),
        signals=Signals(evacuation_failure=9),
        findings=[
            finding("cause", next_step="Take a heap dump."),
            finding("other", severity="warning"),
            finding("symptom", symptom_of="cause"),
        ],
        changes=[
            change,
            replace(change, action="add", old=None, new="-Xms2g", reason="It follows the maximum."),
        ],
        recommended_flags=["-Xms2g", "-Xmx2g"],
        logging=LOGGING,
        settings=[Setting(option="-Xmx1g", origin="log")],
        checks=[
            Check(rule="tlab-refills-high", title="TLABs", outcome="not evaluated", reason="no TLAB lines")
        ],
        notes=["The log disagrees with the flags."],
        overview=overview(),
    )
    return replace(run, **fields)


def quiet(**fields: Any) -> RunReport:
    run = incident(
        verdict="healthy",
        findings=[],
        changes=[],
        signals=Signals(),
        logging=[],
        checks=[],
        reading=Reading(gc_lines=9),
    )
    return replace(run, **fields)


def fleet(size: int) -> Report:
    """The last pod is sick."""
    runs = [quiet(name=f"pod-{number}") for number in range(1, size)] + [incident(name="sick-pod")]
    row = FleetRow(
        run="",
        verdict="healthy",
        jvm="G1, JDK 17",
        throughput="99%",
        pause_p99="9 ms",
        pause_max="12 ms",
        full_gcs="0",
        live_set="1 GiB",
        top_finding=None,
    )
    survey = Fleet(
        summary="One run stands out.",
        outliers=[Outlier(run="sick-pod", reasons=["p99 pause 610 ms"])],
        findings=[
            SharedFinding(rule="cause", title="Title of cause", severity="critical", runs=["sick-pod"])
        ],
        rows=[replace(row, run=run.name, verdict=run.verdict) for run in reversed(runs)],
    )
    return Report(runs=runs, fleet=survey)


def compared() -> Report:
    comparison = Comparison(
        verdict="worse",
        summary="Allocation rose.",
        baseline_runs=["old.log"],
        candidate_runs=["gc.log"],
        changes=[
            Change(
                metric="allocation",
                label="Allocation",
                baseline="210 MiB/s",
                candidate="275 MiB/s",
                change="+31%",
                verdict="worse",
                reason="beyond the spread",
            )
        ],
        fixed_findings=[SharedFinding(rule="leak", title="Leaking", severity="critical", runs=["old.log"])],
        differences=[Difference(label="MaxGCPauseMillis", baseline=None, candidate="50")],
    )
    gates = [Gate(name="max pause", status="not evaluated", reason="Nothing was measured.")]
    return Report(runs=[incident()], comparison=comparison, gates=gates, problems=["One file is binary."])
