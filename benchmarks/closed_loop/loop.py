"""One case through the loop: run it, take the advice untouched, run it again, and compare."""

from pathlib import Path

from advisor.facts.catalogue import Budgets
from advisor.tune import loop
from advisor.tune.judging import Judge
from advisor.tune.trial import Trial
from benchmarks.closed_loop import advice
from benchmarks.closed_loop.cases import Case
from benchmarks.closed_loop.results import Figure, Result
from benchmarks.closed_loop.runs import observe
from benchmarks.closed_loop.symptoms import SYMPTOMS, Observation
from corpus.run import WorkloadError

_CLEAR_RISE = 1.25
_NOISE_MS = 25
_PAIRS = 3


def close_loop(case: Case, scratch: Path) -> Result:
    before = observe(case, case.flags, scratch)
    findings = before.report.findings
    result = Result(
        case=case.name,
        seed=int(case.parameters["seed"]),
        is_sick=case.is_sick,
        cure=case.family.cure,
        level=case.level,
        flags=" ".join(case.flags),
        causes=[each.rule for each in findings if not each.symptom_of and each.severity != "info"],
        figures=[Figure(name, _measure(name, before)) for name in case.family.symptoms],
        pause_ms=[round(before.pause_ms)],
        advice=advice.changes_of(before.report),
        fixes=advice.fixes_behind(before.report),
    )
    if result.advice and (advised := before.report.recommended_flags):
        try:
            # Advice that the loop passes over is measured all the same.
            advised = _second_round(case, before, scratch) or advised
            _try_advice(case, advised, before, result, scratch)
        except WorkloadError as error:
            result.harm.append(f"the JVM failed: {str(error).splitlines()[0]}")
        result.heap_grew = advice.max_heap(advised) > advice.max_heap(case.flags)
    return result


def _second_round(case: Case, before: Observation, scratch: Path) -> list[str] | None:
    """The flags that tune's loop runs next. Whether it keeps them does not count: the measures here are apart."""
    trials, _ = loop.close_loop(
        lambda flags, attempt: observe(case, flags, scratch, attempt).sample,
        Trial(case.flags, [before.sample]),
        Judge(Budgets()),
        rounds=2,
        repeats=1,
    )
    return trials[1].flags if trials[1:] else None


def _measure(symptom: str, run: Observation) -> float:
    return round(SYMPTOMS[symptom].measure(run))


def _try_advice(case: Case, advised: list[str], before: Observation, result: Result, scratch: Path) -> None:
    after = observe(case, advised, scratch)
    for figure in result.figures:
        figure.after = _measure(figure.symptom, after)
    result.harm = [f"new {kind}" for kind in after.failures() if kind not in before.failures()]
    result.pause_ms = _pause_totals(case, advised, before, after, scratch)
    # A run that died early had less time to pause in.
    if _rises(*result.pause_ms) and not before.out_of_memory:
        result.harm.append("more time in pauses")
    result.further_advice = advice.changes_of(after.report)
    result.undone = advice.undone(case.flags, advised, after.report.recommended_flags or advised)


def _rises(before_ms: float, after_ms: float) -> bool:
    return after_ms > _CLEAR_RISE * before_ms + _NOISE_MS


def _pause_totals(
    case: Case, advised: list[str], before: Observation, after: Observation, scratch: Path
) -> list[float]:
    """Other load only ever adds to pauses, so after a rise both sides run again and the least of each counts."""
    before_ms, after_ms = before.pause_ms, after.pause_ms
    for attempt in range(1, _PAIRS):
        if _rises(before_ms, after_ms) and not before.out_of_memory:
            before_ms = min(before_ms, observe(case, case.flags, scratch, attempt).pause_ms)
            after_ms = min(after_ms, observe(case, advised, scratch, attempt).pause_ms)
    return [round(before_ms), round(after_ms)]
