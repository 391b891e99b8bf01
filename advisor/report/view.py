"""The one view that every template reads. What only some forms need is computed when they ask."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from advisor.model.comparison import DRIFT, Comparison
from advisor.model.overview import Overview
from advisor.model.report import VERDICTS, Check, Clause, Report, RunReport
from advisor.report import findings
from advisor.report.accounts import accounts_of, is_asked_about
from advisor.report.brief import Brief
from advisor.report.content import content, verdict_word
from advisor.report.memory import MemoryView
from advisor.report.plots import Plot, plots
from advisor.report.quotes import Quoter
from advisor.report.tables import NOT_STATED, Row, TextTable
from advisor.report.times import Times

if TYPE_CHECKING:  # only the HTML form has charts
    from advisor.report.charts import ChartSet
    from advisor.report.heap_chart import HeapChart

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
        self.asked = [_with_clauses(check) for check in run.checks if is_asked_about(check)]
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
        phases = [table for table in self.tables if table.headings[0] == "Phase"][
            : bool(self.overview.phases)
        ]
        chief = self.tables[:1] if self.is_calm else [*self.tables[:2], *phases]  # which advice refers to
        return [table.first_rows(_CHIEF_ROWS) for table in chief]

    @cached_property
    def trends(self) -> list[Plot]:
        timeline = self.overview.timeline
        return plots(timeline, self.run) if timeline else []

    @property
    def trend_ends(self) -> tuple[str, str]:
        timeline = self.overview.timeline
        if not timeline or not self.overview.is_timed:
            return "", ""
        span = timeline.start, timeline.end
        return self.times.inside(span[0], *span) or "", self.times.inside(span[1], *span) or ""

    @property
    def chief_trends(self) -> list[Plot]:
        return [plot for plot in self.trends if plot.is_main]

    @cached_property
    def heap_chart(self) -> "HeapChart | None":
        from advisor.report.heap_chart import HeapChart

        return HeapChart(self.run.sizing) if self.run.sizing.curve[1:] else None

    @cached_property
    def charts(self) -> "list[ChartSet]":
        """The whole run, and then the close-ups, the worst first."""
        from advisor.report.charts import ChartSet

        timelines = filter(
            None, (self.overview.timeline, self.overview.close_up, *self.overview.more_close_ups)
        )
        return [ChartSet(timeline, self.run, self.times, self.findings) for timeline in timelines]


class ReportView:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._by_name = {run.name: run for run in report.runs}
        self.is_single = len(report.runs) == 1
        self.deciding = [run for run in report.runs if run.service in report.gated_services] or report.runs
        self.state = min((run.verdict for run in self.deciding), key=VERDICTS.index, default="unknown")
        self.is_partial = self.state == "healthy" and bool(report.problems)
        if self.is_partial:
            self.state = "unknown"
        self.accounts = accounts_of(report)
        self.runs = [RunView(each.runs[0], each.anchor) for each in self.accounts if each.is_detailed]
        self.short_accounts = [each for each in self.accounts if not each.is_detailed]
        self.undetailed = len(report.runs) - len(self.runs)
        self.anchors = {run.name: each.anchor for each in self.accounts for run in each.runs}
        self.overall = content("overall.j2", report=report, view=self)
        self.verdict, self.verdict_word = self.overall.tone, self.overall.word
        self.tuning = content("tuning.j2", tuning=report.tuning).tables if report.tuning else []
        outliers, told = (report.fleet.outliers, report.fleet.summary) if report.fleet else ([], "")
        self.oddities = {outlier.run: "; ".join(outlier.reasons) for outlier in outliers}
        # The runs that share their reasons, without the first if the fleet's summary has told of it.
        self.outliers: dict[str, list[str]] = {}
        for outlier in outliers[bool(outliers and outliers[0].reasons[0] in told) :]:
            self.outliers.setdefault(self.oddities[outlier.run], []).append(outlier.run)

    @cached_property
    def brief(self) -> Any:
        return content("brief.j2", report=self._report, view=self, Brief=Brief)

    @cached_property
    def fleet(self) -> Any:
        return content("services.j2", report=self._report, view=self)

    @cached_property
    def comparisons(self) -> list[tuple[Comparison, Any]]:
        """Each service's, with its tables and sentences."""
        parts = self._report.comparison.parts if self._report.comparison else []
        return [(part, content("comparison.j2", part=part, DRIFT=DRIFT)) for part in parts]

    def runs_named(self, names: list[str]) -> list[RunReport]:
        return [self._by_name[name] for name in names]

    def services_of(self, names: list[str]) -> Counter[str]:
        return Counter(run.service or run.name for run in self.runs_named(names))


def _with_clauses(check: Check) -> Check:
    """A stored report may not say how its conditions are grouped."""
    loose = [Clause(key="", conditions=[n], holds=each.holds) for n, each in enumerate(check.measurements)]
    return check if check.clauses else replace(check, clauses=loose)
