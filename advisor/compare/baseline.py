"""Set the runs of one service against those of its baseline."""

from collections.abc import Iterator, Sequence

from advisor.compare.counts import count_changes
from advisor.compare.differences import differences
from advisor.compare.figures import REPEATS, heap_changes, timing_changes
from advisor.compare.findings import shared_findings
from advisor.compare.forecasts import check_forecast
from advisor.compare.jobs import doubt_of_same_job, may_be_larger_job, may_be_same_job
from advisor.compare.methods import grown_methods
from advisor.compare.metrics import ALLOCATION, EVENT_COUNTS, FLOOR, LOW_POINT
from advisor.compare.pool import Basis, Pool, unfit
from advisor.compare.wording import mid_sentence, relative_change
from advisor.model.comparison import DRIFT, Change, Comparison, Direction
from advisor.model.report import RunReport
from advisor.model.units import Unit, show
from advisor.model.words import first_few


def compare_runs(
    baseline: Sequence[RunReport], candidate: Sequence[RunReport], where: str = ""
) -> Comparison:
    """`where` goes into the summary, such as ` in orders`."""
    comparison = Comparison(
        verdict="not compared",
        summary="",
        baseline_runs=[run.name for run in baseline],
        candidate_runs=[run.name for run in candidate],
        differences=list(differences(baseline, candidate)),
        forecast=check_forecast(baseline, candidate),
    )
    fit = []
    for name, runs in (("baseline", baseline), ("candidate", candidate)):
        fit.append([run for run in runs if not unfit(run)])
        left_out = first_few([f"{run.name} {unfit(run)}" for run in runs if unfit(run)], "; ")
        if not fit[-1]:
            comparison.summary = f"Cannot compare GC{where}: in the {name}, {left_out or 'there is no run'}."
            return comparison
        if left_out:
            comparison.notes.append(f"Left out of the {name}: {left_out}.")
    basis = basis_of(*fit)
    before, after = (Pool(runs, basis) for runs in fit)
    heap = [*heap_changes(before, after), *count_changes(before, after)]
    comparison.changes = [*timing_changes(before, after, {change.verdict for change in heap}), *heap]
    comparison.verdict, comparison.summary = conclude(comparison.changes, where)
    if basis != "work" and comparison.verdict in ("within noise", "better"):
        _weigh_totals(comparison, before, after, where)
    comparison.grown_methods = grown_methods(before, after, comparison.changes)
    comparison.notes += _notes(before, after, comparison.changes)
    _sort_findings(comparison, before.runs, after.runs)
    return comparison


def basis_of(*sides: Sequence[RunReport]) -> Basis:
    if all(run.profile.work for runs in sides for run in runs if run.profile):
        return "work"
    return "job" if may_be_same_job(*(Pool(runs, "time") for runs in sides)) else "time"


def _weigh_totals(comparison: Comparison, baseline: Pool, candidate: Pool, where: str) -> None:
    """Where the work is not stated, a regression can look like another pace or another length."""
    old, new = (
        show(max(each.elapsed_s or 0 for each in pool.profiles), Unit.DURATION)
        for pool in (baseline, candidate)
    )
    if baseline.basis == "time":
        if not may_be_larger_job(baseline, candidate):
            return
        more = relative_change(baseline.allocated, candidate.allocated).removeprefix("+")
        doubt = f"{more} more in {new} than the baseline did in {old}, at another pace"
    elif reason := doubt_of_same_job(baseline, candidate):
        doubt = f"in {new} about what the baseline did in {old}, but {reason}"
    else:
        comparison.summary += f" The same total was allocated in {new}, against {old}."
        return
    comparison.verdict = "not compared"
    comparison.summary = (
        f"Cannot compare GC{where}: the candidate allocated {doubt}. "
        "To tell whether it allocates more for the same work, give --work and --baseline-work."
    )


def conclude(changes: Sequence[Change], where: str) -> tuple[Direction, str]:
    worse, better = _named(changes, "worse"), _named(changes, "better")
    if worse:
        return "worse", f"GC got worse{where}: {worse}{f'; better: {better}' if better else ''}."
    # That neither side had a Full GC is too little to call them alike.
    if all(change.verdict == "not compared" for change in changes if change.metric not in EVENT_COUNTS):
        return (
            "not compared",
            f"Cannot compare GC{where}: too few collections after warm-up; run the test for longer.",
        )
    if better:
        return "better", f"GC got better{where}: {better}."
    return "within noise", f"GC did not change beyond noise{where}."


def _named(changes: Sequence[Change], verdict: Direction) -> str:
    """From the foot of the table up: a Full GC or a larger heap is the cause, and pauses are its effect."""
    return first_few([_in_words(change) for change in reversed(changes) if change.verdict == verdict])


def _in_words(change: Change) -> str:
    amount = f"{change.baseline} → {change.candidate}" if change.metric in EVENT_COUNTS else change.change
    label, _, span = change.label.partition(",")
    drift = f" in a slow drift{span}" if change.metric.endswith(DRIFT) else ""
    return f"{mid_sentence(label).removesuffix(' (at most)')} {amount}{drift}"


def _notes(baseline: Pool, candidate: Pool, changes: Sequence[Change]) -> Iterator[str]:
    verdicts = {change.metric: change.verdict for change in changes}
    if baseline.basis == "job":
        yield "Both sides allocated about the same total, so their totals are compared and not their rates."
    elif baseline.basis == "time":
        if any(profile.work for profile in baseline.profiles + candidate.profiles):
            yield "Only one side states its work, so rates are per second. Give --work and --baseline-work."
        elif verdicts.get(ALLOCATION.id) in ("worse", "better"):
            yield (
                "Rates are per second, which is fair only under equal load. If one side served more "
                "requests a second, give the totals as --work and --baseline-work."
            )
    if FLOOR.id in verdicts or LOW_POINT.id in verdicts:
        yield (
            "Too few cycles reclaimed the old generation to measure the memory kept (the live set). What stays "
            "in the heap after young collections stands in for it, and includes garbage that was promoted."
        )
    if min(len(baseline.runs), len(candidate.runs)) < REPEATS:
        yield f"Pause times vary with the machine. {REPEATS} runs on each side would show by how much."


def _sort_findings(comparison: Comparison, baseline: Sequence[RunReport], runs: Sequence[RunReport]) -> None:
    before, after = shared_findings(baseline), shared_findings(runs)
    old_rules, new_rules = ({finding.rule for finding in each} for each in (before, after))
    # A rule that the candidate's log cannot answer, or that is now ignored, has not been fixed.
    unchecked = {c.rule for run in runs for c in run.checks if c.outcome in ("not evaluated", "ignored")}
    comparison.new_findings = [finding for finding in after if finding.rule not in old_rules]
    comparison.lasting_findings = [finding for finding in after if finding.rule in old_rules]
    gone = [finding for finding in before if finding.rule not in new_rules]
    comparison.fixed_findings = [finding for finding in gone if finding.rule not in unchecked]
    if unknown := [finding.rule for finding in gone if finding.rule in unchecked]:
        rules = first_few(unknown)
        comparison.notes.append(f"Found in the baseline and not checked in the candidate: {rules}.")
