"""The one view that every template reads. What only some forms need is computed when they ask."""

from functools import cached_property

from msgspec.structs import replace

from advisor.model.overview import Overview
from advisor.model.report import VERDICTS, Check, Clause, Report, RunReport
from advisor.model.words import some
from advisor.report import findings
from advisor.report.charts import ChartSet
from advisor.report.content import content, verdict_word
from advisor.report.heap_chart import HeapChart
from advisor.report.memory import MemoryView
from advisor.report.plots import Plot, plots
from advisor.report.quotes import Quoter
from advisor.report.tables import NOT_STATED, Row, TextTable
from advisor.report.times import Times

_MOST_DETAILED_RUNS = 5
_CHIEF_ROWS = 5
_DISTANT_LIMIT = 4  # times the budget


class RunView:
    def __init__(self, run: RunReport, anchor: str) -> None:
        self.run = run
        self.anchor = anchor
        self.times = times = Times(run.clock)
        self.overview = run.overview or Overview()
        self.verdict = verdict_word(run.verdict)

        roots = findings.arrange(run.findings, anchor, times)
        self.findings = [member for root in roots for member in root.family]
        self.causes = [root for root in roots if root.finding.severity != "info"]
        findings.share_out(self.findings, run.changes)
        self.first = self.causes[0] if self.causes else None
        self.others = [
            root for root in roots if root is not self.first and (root in self.causes or root.remedies)
        ]
        self.notes = [root for root in roots if root is not self.first and root not in self.others]
        self.next_flags = findings.command_line(run.recommended_flags or []) if run.changes else ""
        self.logging = [(advice.jdk, findings.command_line(advice.options)) for advice in run.logging]
        self.log_now = next((advice.command for advice in run.logging if advice.command), None)

        self.story = content("story.j2", run=run, causes=self.causes, times=times, findings=self.findings)
        self.forecasts = content("forecasts.j2", run=run)
        self.glance = content("glance.j2", view=self, run=run, first=self.first, times=times)
        self.asked = [_with_clauses(check) for check in run.checks if _was_asked_about(check)]
        self.unread = Quoter().cite(run.reading.first_unread, f"{anchor}-unread").quotes

    @property
    def is_calm(self) -> bool:
        """HTML then folds the statistics and close-ups."""
        return self.run.verdict == "healthy"

    @cached_property
    def tables(self) -> list[TextTable]:
        return list(content("statistics.j2", overview=self.overview, times=self.times).tables)

    @cached_property
    def memory(self) -> MemoryView | None:
        """Shown where the limit is close enough to matter, or a finding is about it."""
        memory = self.run.memory
        if not memory:
            return None
        is_close = memory.limit_bytes and memory.limit_bytes <= _DISTANT_LIMIT * memory.budget_bytes
        is_named = any(
            each.rule.startswith(("container-", "direct-", "native-")) for each in self.run.findings
        )
        return MemoryView(memory) if is_close or is_named else None

    @property
    def figure_table(self) -> TextTable:
        labels, values, notes = zip(*self.story.figures, strict=True)
        rows = [Row(values), Row(tuple(note or NOT_STATED for note in notes))]
        return TextTable("Key figures", labels, (False,) * len(labels), rows)

    @property
    def chief_tables(self) -> list[TextTable]:
        """For the text forms, without --details."""
        return [table.first_rows(_CHIEF_ROWS) for table in self.tables[: 1 if self.is_calm else 2]]

    @cached_property
    def trends(self) -> list[Plot]:
        timeline = self.overview.timeline
        return plots(timeline, self.run) if timeline else []

    @cached_property
    def heap_chart(self) -> HeapChart | None:
        return HeapChart(self.run.sizing) if self.run.sizing.curve[1:] else None

    @cached_property
    def charts(self) -> list[ChartSet]:
        """The whole run, and then the close-up if there is one."""
        timelines = filter(None, (self.overview.timeline, self.overview.close_up))
        return [ChartSet(timeline, self.run, self.times, self.findings) for timeline in timelines]


class ReportView:
    def __init__(self, report: Report) -> None:
        self.is_single = len(report.runs) == 1
        self.verdict = min((run.verdict for run in report.runs), key=VERDICTS.index, default="unknown")
        self.is_partial = self.verdict == "healthy" and bool(report.problems)
        if self.is_partial:
            self.verdict = "unknown"
        self.verdict_word = verdict_word(self.verdict)
        self.runs = [RunView(run, f"run-{n}") for n, run in enumerate(_worth_details(report), 1)]
        self.undetailed = len(report.runs) - len(self.runs)
        self.anchors = {view.run.name: view.anchor for view in self.runs}
        self.overall = content("overall.j2", report=report, view=self)
        self.tuning = content("tuning.j2", tuning=report.tuning).tables if report.tuning else []
        self.baseline = some(report.comparison.baseline_runs) if report.comparison else ""
        # Those of which there is more to say than the fleet's summary does.
        outliers, told = (report.fleet.outliers, report.fleet.summary) if report.fleet else ([], "")
        self.outliers = [o for o in outliers if not all(words in told for words in (o.run, *o.reasons))]


def _was_asked_about(check: Check) -> bool:
    """A report lists the rules that were not evaluated or were ignored anyway, but with no measurements."""
    return bool(check.measurements) or check.outcome not in ("not evaluated", "ignored")


def _with_clauses(check: Check) -> Check:
    """A stored report may not say how its conditions are grouped."""
    loose = [Clause(key="", conditions=[n], holds=each.holds) for n, each in enumerate(check.measurements)]
    return check if check.clauses else replace(check, clauses=loose)


def _has_what_if(run: RunReport) -> bool:
    return any(forecast.source == "what-if" for forecast in run.forecasts)


def _worth_details(report: Report) -> list[RunReport]:
    """Of a fleet: the odd ones out and the sick, one for each root cause before a second for any."""
    if report.fleet is None or len(report.runs) == 1:
        return report.runs
    odd = {outlier.run: rank for rank, outlier in enumerate(report.fleet.outliers)}
    runs = [
        r
        for r in report.runs
        if r.verdict != "healthy" or r.name in odd or any(map(_was_asked_about, r.checks)) or _has_what_if(r)
    ]
    runs.sort(key=lambda run: (VERDICTS.index(run.verdict), odd.get(run.name, len(odd))))
    firsts = {(run.verdict, *(f.rule for f in run.findings[:1])): run.name for run in reversed(runs)}
    runs.sort(key=lambda run: run.name not in firsts.values())
    return runs[:_MOST_DETAILED_RUNS]
