"""Sum up each service of many runs, and name the odd ones out among their own kind."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from advisor.compare.findings import shared_findings
from advisor.compare.metrics import ALLOCATION, EVENT_COUNTS, FLOOR, LIVE_SET, PAUSES, STOPPED, Metric
from advisor.compare.wording import mid_sentence
from advisor.model.comparison import Fleet, FleetRow, Outlier, ServiceRow, SharedFinding
from advisor.model.report import VERDICTS, RunReport
from advisor.model.units import Unit, show, show_ms
from advisor.services.groups import place

_RARE_SHARE = 0.2  # what more runs than this have is the service's problem, not an oddity
_LEAST_PEERS = 3
_LEAST_RATIO = 2.0
_LEAST_TIMING_RATIO = 3.0
_DEVIATIONS = 6.0  # median absolute deviations, or about four standard ones


class _Oddity(NamedTuple):
    run: str
    ratio: float  # to the typical run; it ranks outliers of one verdict
    reason: str


def survey(runs: Sequence[RunReport]) -> Fleet | None:
    """None for a single run."""
    if len(runs) < 2:
        return None
    services = defaultdict(list)
    for run in runs:
        services[run.service or run.name].append(run)
    oddities = defaultdict(list)
    for oddity in (each for own in services.values() for each in _oddities(own)):
        oddities[oddity.run].append(oddity)

    def rank(run: RunReport) -> tuple[float, ...]:
        oddness = max((each.ratio for each in oddities.get(run.name, ())), default=0)
        return VERDICTS.index(run.verdict), -oddness, -_lost_share(run) if run.verdict != "healthy" else 0

    ordered = sorted(runs, key=rank)
    outliers = [
        Outlier(run=run.name, reasons=[each.reason for each in oddities[run.name]])
        for run in ordered
        if run.name in oddities
    ]
    worst_first = sorted((sorted(own, key=rank) for own in services.values()), key=lambda own: rank(own[0]))
    return Fleet(
        summary=_summary(outliers, ordered, is_mixed=len(services) > 1) if len(services) < len(runs) else "",
        outliers=outliers,
        findings=shared_findings(runs, roots_only=True),
        rows=[_row(run) for run in sorted(ordered, key=lambda run: run.name not in oddities)],
        services=list(map(_service_row, worst_first)),
        has_pods=any(place(run).workload is not None for run in runs),
    )


def _oddities(runs: Sequence[RunReport]) -> Iterator[_Oddity]:
    """Among the runs of one service."""
    if len(runs) > 1:
        typical = median(map(_lost_share, runs))
        borderline = {run.name for run in runs if _is_borderline(run, typical)}
        rare = _rare_findings(shared_findings(runs, roots_only=True), len(runs))
        yield from (oddity for oddity in rare if oddity.run not in borderline)
    # Figures differ between collectors by design, so each run is measured against its own kind.
    for collector in dict.fromkeys(run.jvm.collector for run in runs):
        peers = [run for run in runs if run.jvm.collector == collector]
        healthy = {run.name for run in peers if run.verdict == "healthy"}
        # More load or a busy node does no harm to a healthy pod. What it keeps may, in time.
        found = [*_odd_counts(peers), *_odd_figures(peers, PAUSES[::-1], [STOPPED], LIVE_SET, [ALLOCATION])]
        yield from (oddity for oddity in found if oddity.run not in healthy)
        for view in (view for view in LIVE_SET if view is not FLOOR):  # the floor rises with a pod's age
            yield from (oddity for oddity in _odd_figures(peers, [view]) if oddity.run in healthy)
            healthy -= {run.name for run in peers if run.profile and view.figure_in(run.profile)}


def _lost_share(run: RunReport) -> float:
    return (run.summary.lost_total_ms or 0) / 1000 / (run.summary.elapsed_s or math.inf)


def _is_borderline(run: RunReport, typical_lost_share: float) -> bool:
    """Its ordinary pauses are just over a threshold that those of its peers are just under."""
    causes = [each for each in run.findings if not each.symptom_of and each.severity != "info"]
    is_ordinary = all(2 * (each.stopped_ms or 0) > (run.summary.lost_total_ms or 0) for each in causes)
    is_mild = run.verdict == "warning" and not run.summary.full_gc_count
    return is_mild and is_ordinary and _lost_share(run) < _LEAST_RATIO * typical_lost_share


def _rare_findings(findings: Sequence[SharedFinding], run_count: int) -> Iterator[_Oddity]:
    for finding in findings:
        count = len(finding.runs)
        if finding.severity != "info" and count <= max(run_count * _RARE_SHARE, 1):
            where = "only here" if count == 1 else f"in {count:,} of {run_count:,} runs"
            yield from (_Oddity(name, 1.0, f"{finding.title} ({where})") for name in finding.runs)


def _odd_counts(runs: Sequence[RunReport]) -> Iterator[_Oddity]:
    for event, label in EVENT_COUNTS.items():
        counts = {
            r.name: r.profile.tallies[event].count for r in runs if r.profile and event in r.profile.tallies
        }
        yield from _far_above(counts, mid_sentence(label), Unit.COUNT, _LEAST_TIMING_RATIO, 3)


def _odd_figures(runs: Sequence[RunReport], *groups: Sequence[Metric]) -> Iterator[_Oddity]:
    """Each group says one thing in several ways, and one way is enough."""
    for metrics in groups:
        found = [oddity for metric in metrics for oddity in _odd_figure(runs, metric)]
        yield from {oddity.run: oddity for oddity in reversed(found)}.values()


def _odd_figure(runs: Sequence[RunReport], metric: Metric) -> Iterator[_Oddity]:
    figures = {run.name: metric.figure_in(run.profile) for run in runs if run.profile}
    values = {name: figure.value for name, figure in figures.items() if figure}
    ratio = _LEAST_TIMING_RATIO if metric.cpu else _LEAST_RATIO
    label = f"{mid_sentence(metric.label)} after warm-up"
    return _far_above(values, label, metric.unit, ratio, 2 * metric.least_amount)


def _far_above(
    values: Mapping[str, float], label: str, unit: Unit, least_ratio: float, least_amount: float
) -> Iterator[_Oddity]:
    if len(values) < _LEAST_PEERS:
        return
    typical = median(values.values())
    deviation = median(abs(value - typical) for value in values.values())
    limit = max(typical * least_ratio, typical + _DEVIATIONS * deviation, typical + least_amount)
    for name, value in values.items():
        if value >= limit:
            reason = f"{label} {show(value, unit)}, against {show(typical, unit)} in a typical run"
            yield _Oddity(name, value / max(typical, least_amount), reason)


def _summary(outliers: Sequence[Outlier], runs: Sequence[RunReport], *, is_mixed: bool) -> str:
    if not outliers:
        return f"No run stands out from the rest{' of its service' if is_mixed else ''}."
    oddest, *others = outliers
    reasons = "; ".join(oddest.reasons[:2])
    at = next(place(run) for run in runs if run.name == oddest.run)
    name = oddest.run if at.workload is None else at.replica.rpartition("/")[2]
    if not others:
        return f"The odd one out is {name}: {reasons}."
    return f"Of {len(outliers):,} runs that stand out, the oddest is {name}: {reasons}."


def _service_row(runs: Sequence[RunReport]) -> ServiceRow:
    """The worst run comes first."""
    worst = runs[0]
    cause = worst.cause
    affected = [
        run
        for run in runs
        if (
            any(each.rule == cause.rule and each.severity != "info" for each in run.findings)
            if cause
            else run.verdict != "healthy"
        )
    ]
    pods = {_pod(run): run for run in runs}
    row = ServiceRow(
        service=worst.service or worst.name,
        pods=len(pods),
        runs=[run.name for run in runs],
        verdict=worst.verdict,
        cause=cause.title if cause else None,
        affected_pods=len(set(map(_pod, affected))),
    )
    # Pods share one setting, which has to suit the busiest.
    if all(run.verdict == "healthy" and run.sizing.spare_bytes for run in runs):
        row.enough_heap_bytes = enough = max(run.sizing.enough_heap_bytes or 0 for run in runs)
        taken = ((run.sizing.enough_heap_bytes or 0) + (run.sizing.spare_bytes or 0) for run in pods.values())
        row.spare_bytes = sum(max(each - enough, 0) for each in taken)
    return row


def _pod(run: RunReport) -> str:
    return place(run).jvm or run.name


def _row(run: RunReport) -> FleetRow:
    summary, jvm = run.summary, run.jvm
    return FleetRow(
        run=run.name,
        verdict=run.verdict,
        jvm=", ".join(filter(None, (jvm.collector, f"JDK {jvm.jdk}" if jvm.jdk else None))) or "unknown",
        throughput=show(summary.throughput, Unit.SHARE),
        pause_p99=show_ms(summary.pause_p99_ms),
        pause_max=show_ms(summary.pause_max_ms),
        full_gcs=show(summary.full_gc_count, Unit.COUNT),
        live_set=("≤ " if summary.live_set_is_upper_bound else "") + show(summary.live_set_bytes, Unit.SIZE),
        top_finding=next((finding.title for finding in run.findings if not finding.symptom_of), None),
    )
