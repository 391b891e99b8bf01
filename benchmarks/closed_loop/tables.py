"""Results as Markdown."""

from collections.abc import Callable, Iterable, Sequence

from benchmarks.applications.tables import table
from benchmarks.closed_loop.results import Figure, Result
from benchmarks.closed_loop.symptoms import SYMPTOMS

Test = Callable[[Result], object]

# Each as what is counted, among which cases.
_CRITERIA: dict[str, tuple[Test, Test]] = {
    "Sick cases whose planted symptom appeared": (lambda r: r.appeared, lambda r: r.is_sick),
    "Of those, curable cases that one round cured": (lambda r: r.is_cured, lambda r: r.is_curable),
    "Cases with advice that got no worse": (lambda r: not r.harm, lambda r: r.advice),
    "Cases not short of heap whose heap did not grow": (
        lambda r: not r.heap_grew,
        lambda r: r.cure != "heap",
    ),
    "Cases with advice that the next round did not undo": (lambda r: not r.undone, lambda r: r.ran_again),
    "Cured cases with no further advice at all": (lambda r: not r.further_advice, lambda r: r.is_cured),
    "Leaks that got no flag": (lambda r: not r.advice, lambda r: r.cure == "none" and r.appeared),
    "Healthy cases that got no change": (lambda r: not r.advice, lambda r: not r.is_sick),
}
_COLUMNS = ("Case", "Heap", "Logging", "Causes found", "Advice", "Symptom", "Pauses, ms", "Outcome")


def cases(results: Sequence[Result]) -> str:
    parts = ["# Each case of the closed-loop benchmark"]
    for seed, own in _by_seed(results).items():
        parts += [f"## Seed {seed}", table(_COLUMNS, map(cells, own))]
    return "\n\n".join(parts) + "\n"


def _by_seed(results: Sequence[Result]) -> dict[int, list[Result]]:
    return {seed: [r for r in results if r.seed == seed] for seed in sorted({r.seed for r in results})}


def headline(results: Sequence[Result]) -> str:
    by_seed = _by_seed(results)
    rows = ([label, *(_tally(own, *tests) for own in by_seed.values())] for label, tests in _CRITERIA.items())
    return table(["Measure", *(f"Seed {seed}" for seed in by_seed)], rows)


def _tally(results: Sequence[Result], passes: Test, applies: Test) -> str:
    among = [result for result in results if applies(result)]
    return f"{sum(bool(passes(result)) for result in among)} of {len(among)}"


def cells(result: Result) -> list[str]:
    return [
        result.case,
        next(flag[4:] for flag in result.flags.split() if flag.startswith("-Xmx")),
        result.level,
        ", ".join(result.causes),
        ", ".join(f"`{change.replace('-XX:', '')}`" for change in result.advice),
        ", ".join(map(_figure, result.figures)),
        _steps(result.pause_ms),
        _outcome(result),
    ]


def _figure(figure: Figure) -> str:
    return f"{_steps([figure.before, figure.after])} {SYMPTOMS[figure.symptom].label}"


def _steps(values: Iterable[float | None]) -> str:
    return " → ".join(f"{value:,.0f}" for value in values if value is not None)


def _outcome(result: Result) -> str:
    faults = [f"**{fault}**" for fault in result.faults()]
    if not result.appeared:
        return ", ".join(["symptom did not appear", *faults])
    return ", ".join(["cured"] * result.is_cured + faults) or "left alone"
