"""The scores as Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from statistics import geometric_mean

from benchmarks.applications.judge import Judgement, Outcome
from benchmarks.applications.score import Case, Score

_RATIOS = ["GC CPU ÷ best", "GC CPU ÷ best at the start", "Heap ÷ start", "Heap ÷ needed"]


def markdown(scores: Sequence[Score], all_names: Sequence[str]) -> str:
    covered = [score.application.name for score in scores]
    sentences = [f"These results cover {', '.join(covered)}."]
    if absent := [name for name in all_names if name not in covered]:
        sentences.append(f"They leave out {', '.join(absent)}.")
    if unsearched := [score.application.name for score in scores if not score.searched]:
        sentences.append(
            f"The search is not complete for {', '.join(unsearched)}, so the mark is easier there."
        )
    sections = [" ".join(sentences)]
    if tuning := [score for score in scores if not score.application.set_aside]:
        sections += ["### Applications for tuning", _totals(tuning)]
    # Totals only, so that nobody learns from these what to change.
    if aside := [score for score in scores if score.application.set_aside]:
        sections += ["### Applications set aside", _totals(aside)]
    return "\n\n".join(sections) + "\n"


def details(scores: Sequence[Score]) -> str:
    tuning = [score for score in scores if not score.application.set_aside]
    sections = [
        "# Each case of the applications for tuning",
        _cases(tuning),
        "## Marks and noise",
        _marks(scores),
    ]
    return "\n\n".join(sections) + "\n"


def _totals(scores: Sequence[Score]) -> str:
    cases = [case for score in scores for case in score.cases]
    paired = [(case.advised, case.doubled) for case in cases if case.doubled]
    columns = {
        "gcadvise": [case.advised for case in cases],
        "Change nothing": [case.unchanged for case in cases],
    }
    if 0 < len(paired) < len(cases):
        columns["gcadvise, on the doubled cases"] = [advised for advised, _ in paired]
    if paired:
        columns["Just double the heap"] = [doubled for _, doubled in paired]
    labels = ["Cases", *(outcome.capitalize() for outcome in Outcome), "Died", "Near the mark", *_RATIOS]
    return table(["", *columns], zip(labels, *map(_column, columns.values()), strict=True))


def _column(judgements: Sequence[Judgement]) -> list[str]:
    counts = [
        len(judgements),
        *(sum(judgement.outcome is outcome for judgement in judgements) for outcome in Outcome),
        sum(judgement.ratios is None for judgement in judgements),
        sum(judgement.near_the_mark for judgement in judgements),
    ]
    return [*map(str, counts), *_ratios(judgements)]


def _ratios(judgements: Sequence[Judgement]) -> list[str]:
    rows = [astuple(judgement.ratios) for judgement in judgements if judgement.ratios]
    return [f"{geometric_mean(values):.2f}" for values in zip(*rows, strict=True)] or ["died"] * len(_RATIOS)


def _cases(scores: Sequence[Score]) -> str:
    rows = (
        [
            f"{score.application.name} {case.name}",
            _changes(case),
            case.advised.outcome,
            *_ratios([case.advised]),
        ]
        for score in scores
        for case in score.cases
    )
    return table(["Case", "Advice", "Outcome", *_RATIOS], rows)


def _changes(case: Case) -> str:
    added = [f"`{flag}`" for flag in case.advised_flags if flag not in case.flags]
    return ", ".join(added + [f"no `{flag}`" for flag in case.flags if flag not in case.advised_flags])


def _marks(scores: Sequence[Score]) -> str:
    rows = (
        [
            score.application.name,
            ", ".join(f"{cpu:.2f} s in {heap:.0f} MB" for heap, cpu in score.mark.best.items()),
            *(f"{margin:.0%}" for margin in score.noise.margins.values()),
        ]
        for score in scores
    )
    return table(["Application", "Least GC CPU found", "Margin: GC CPU", "Time stopped", "Wall time"], rows)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
