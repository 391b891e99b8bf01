"""Compare each service with its own baseline, and sum the comparisons up."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from advisor.compare import history
from advisor.compare.baseline import compare_runs
from advisor.compare.metrics import ALLOCATION, LIVE_SET
from advisor.compare.pairing import Pair, pair, runs_in
from advisor.compare.strata import Stratum, forebears, strata, suspects
from advisor.model.comparison import DRIFT, Comparison, Direction
from advisor.model.words import counted, some
from advisor.services.groups import Runs, groups_of, place, runs_called
from advisor.services.names import Patterns

_WORST_FIRST: tuple[Direction, ...] = ("worse", "not compared", "better", "within noise")
_STEADY = {metric.id for metric in (ALLOCATION, *LIVE_SET)}


def compare(baseline: Runs, candidate: Runs) -> Comparison:
    return compare_services([baseline], candidate)


def compare_services(
    baselines: Sequence[Runs],
    candidate: Runs,
    *,
    patterns: Patterns | None = None,
    gated: Collection[str] = (),
    is_optional: bool = False,
) -> Comparison:
    """`baselines` has the runs of each saved report, the oldest first. With `is_optional`, a service that has no
    baseline has no say in the verdict.
    """
    if not baselines:
        summary = "There is no baseline yet, so nothing was compared."
        names = [run.name for run in candidate]
        return Comparison(
            verdict="not compared", summary=summary, baseline_runs=[], candidate_runs=names, decides=False
        )
    old, new = [groups_of(runs, patterns) for runs in baselines], groups_of(candidate, patterns)
    pairs = pair(old, new)
    lacking = [group for each in pairs if not each.candidate for group in each.reports[-1]]
    chosen = {id(run) for name in gated for run in runs_called(name, [*new, *lacking])}
    may_be_new = is_optional and not lacking  # beside a service that is gone, it may be that one renamed
    parts = []
    for each in pairs:
        for stratum, part in _compare_pair(each, is_alone=len(pairs) == 1):
            is_chosen = not gated or any(
                id(run) in chosen for run in stratum.candidate or each.runs or stratum.baseline
            )
            part.decides = is_chosen and bool(stratum.baseline or not may_be_new)
            parts.append(part)
    return parts[0] if len(parts) == 1 and parts[0].decides else _sum_up(parts)


def _compare_pair(pair: Pair, *, is_alone: bool) -> Iterator[tuple[Stratum, Comparison]]:
    reports = list(map(runs_in, pair.reports[-history.MOST_REPORTS :]))
    has_history = len(reports) >= history.LEAST_REPORTS
    used = reports[-1:] if has_history else history.since_last_step(reports) if _is_series(pair) else reports
    found = strata([run for runs in used for run in runs], pair.runs)
    for stratum in found:
        service = _name(stratum, pair, found)
        where = "" if is_alone and len(found) == 1 else f" in {service}"
        part = _compare_stratum(stratum, service, where)
        series: list[Runs] = []
        if has_history and part.changes:
            series = [*(_like(stratum, runs, pair) for runs in reports[:-1]), stratum.baseline]
            history.add_history(part, series, stratum.candidate, where)
            part.notes.append(
                f"The baseline is the latest of {len(reports)} reports, and the history spans all."
            )
        elif left_out := len(reports) - len(used):
            part.notes.append(
                f"Left out of the baseline: {counted(left_out, 'report')} from before a change."
            )
        if not pair.is_by_name:
            part.doubt = pair.doubt
            was = some([group.service.name for group in pair.reports[-1]])
            part.notes.append(f"Each side has one service, so {some(pair.names)} was compared with {was}.")
        yield stratum, part
        for suspect in suspects(*stratum) if part.verdict != "worse" else ():
            name = _name(suspect, pair, [stratum, suspect])
            lone = _compare_stratum(suspect, name, f" in {name}")
            if series and lone.changes:
                earlier = forebears(suspect.baseline[0], series)
                history.add_history(lone, earlier, suspect.candidate, f" in {name}")
            # Times and counts vary too much for the worst of several single runs to prove anything.
            if any(
                each.verdict == "worse" and each.metric.removesuffix(DRIFT) in _STEADY
                for each in lone.changes
            ):
                yield suspect, lone
                break


def _is_series(pair: Pair) -> bool:
    """Reports of the same logs, and not of several programs that happen to share a name."""
    return len({tuple(group.service.stems for group in groups) for groups in pair.reports}) == 1


def _like(stratum: Stratum, report: Runs, pair: Pair) -> Runs:
    """The runs of an earlier report that the stratum's candidate would be compared with."""
    first = stratum.candidate[0]
    return next(old for old, new in strata(report, pair.runs) if any(run is first for run in new))


def _name(stratum: Stratum, pair: Pair, siblings: Sequence[Stratum]) -> str:
    """The service's, with a run's where that tells the strata apart."""

    def service(each: Stratum) -> str:
        names = dict.fromkeys(run.service for run in each.candidate if run.service)
        return some(list(names) or pair.names)

    name = service(stratum)
    if sum(service(each) == name for each in siblings) == 1:
        return name
    jvms = {"/".join(place(run).jvm.split("/")[-2:]): None for run in stratum.candidate or stratum.baseline}
    return f"{name} ({some(list(jvms), 1)})"


def _compare_stratum(stratum: Stratum, service: str, where: str) -> Comparison:
    comparison = compare_runs(*stratum, where=where)
    comparison.service = service
    if not stratum.baseline or not stratum.candidate:
        comparison.summary = _lacks([comparison])
    return comparison


def _lacks(parts: Sequence[Comparison]) -> str:
    new = [part.service or "" for part in parts if not part.baseline_runs]
    gone = [part.service or "" for part in parts if not part.candidate_runs]
    sentences = (
        gone and f"Only the baseline has {some(gone)}.",
        new and f"There is no baseline for {some(new)}.",
    )
    return " ".join(sentence for sentence in sentences if sentence)


def _sum_up(parts: Sequence[Comparison]) -> Comparison:
    parts = sorted(
        parts, key=lambda part: (not part.decides, _WORST_FIRST.index(part.verdict), not part.changes)
    )
    deciding = [part for part in parts if part.decides]
    first = (
        deciding[0]
        if deciding
        else Comparison(verdict="not compared", summary="", baseline_runs=[], candidate_runs=[])
    )
    alike = [part.service or "" for part in deciding if part.verdict == first.verdict]
    lead = first.summary if first.baseline_runs and first.candidate_runs else ""
    if first.verdict == "within noise":
        lead = f"GC did not change beyond noise in {some(alike)}."
    elif first.verdict != "not compared" and alike[1:]:
        lead += f" It also got {first.verdict} in {some(alike[1:])}."
    return replace(
        first,
        summary=f"{lead} {_lacks(parts)}".strip() or "None of the services that --gate names is in the logs.",
        baseline_runs=list(dict.fromkeys(name for part in parts for name in part.baseline_runs)),
        candidate_runs=list(dict.fromkeys(name for part in parts for name in part.candidate_runs)),
        decides=bool(deciding),
        services=parts,
    )
