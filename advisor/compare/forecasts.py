"""Set what the baseline's report foretold beside what came of it."""

from collections.abc import Sequence

from advisor.model.forecast import CheckedFigure, Estimate, Forecast, ForecastCheck
from advisor.model.report import RunReport, Summary

_TOTALS = ("pause_count", "pause_total_ms", "full_gc_count", "stall_total_ms")
_SAME_HEAP = 0.03
_HEAP_OPTIONS = ("-Xmx", "-Xms", "-XX:MaxRAM", "-XX:InitialRAM")


def check_forecast(baseline: Sequence[RunReport], candidate: Sequence[RunReport]) -> ForecastCheck | None:
    """The latest forecast whose flags one of the candidate's runs may have had."""
    for before in reversed(baseline):
        for forecast in reversed(before.forecasts):
            for run in reversed(candidate):
                if forecast.pause_count and _may_follow(run, before, forecast):
                    return _checked(forecast, before, run)
    return None


def _may_follow(run: RunReport, before: RunReport, forecast: Forecast) -> bool:
    if not (run.summary.allocated_bytes and before.summary.allocated_bytes):
        return False
    heap, wanted = run.sizing.heap_bytes, forecast.heap_bytes
    if not heap or not wanted or abs(heap / wanted - 1) > _SAME_HEAP:
        return False
    options = {setting.option for setting in run.settings}
    if options & set(forecast.removed_flags):
        return False
    others = {flag for flag in forecast.flags if not flag.startswith(_HEAP_OPTIONS)}
    if run.recommended_flags is not None:  # its flags are known
        return others <= options
    # Otherwise only a new heap or a new collector shows that anything was changed.
    return heap != before.sizing.heap_bytes or run.jvm.collector != before.jvm.collector


def _actual(summary: Summary, name: str) -> float | None:
    """A forecast counts Shenandoah's pacing as stalls."""
    is_paced = name == "stall_total_ms" and summary.stall_total_ms is None
    figure: float | None = getattr(summary, "pacing_total_ms" if is_paced else name)
    return figure


def _checked(forecast: Forecast, before: RunReport, run: RunReport) -> ForecastCheck:
    work = (run.summary.allocated_bytes or 0) / (before.summary.allocated_bytes or 1)
    figures = []
    for name in (*_TOTALS, "pause_p99_ms"):
        told, actual = getattr(forecast, name), _actual(run.summary, name)
        if told is not None and actual is not None:
            factor, digits = work if name in _TOTALS else 1, 3 if name.endswith("_ms") else None
            value, low, high = (round(each * factor, digits) for each in (told.value, told.low, told.high))
            scaled = Estimate(value=value, low=low, high=high)
            figures.append(
                CheckedFigure(name=name, forecast=scaled, actual=actual, holds=low <= actual <= high)
            )
    return ForecastCheck(
        baseline_run=before.name,
        run=run.name,
        flags=forecast.flags,
        removed_flags=forecast.removed_flags,
        work_ratio=round(work, 4),
        figures=figures,
    )
