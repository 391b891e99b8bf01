"""Takes gcadvise's advice on each recorded starting case, runs it and has it judged."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

import advisor
from benchmarks.applications import plan, record
from benchmarks.applications.catalog import Application, BenchmarkError, Flags, Matrix
from benchmarks.applications.judge import Judgement, Mark, Noise, judge
from benchmarks.applications.store import Store


@dataclass(frozen=True)
class Case:
    name: str
    flags: Flags
    advised_flags: Flags
    advised: Judgement
    doubled: Judgement | None
    unchanged: Judgement


@dataclass(frozen=True)
class Score:
    application: Application
    searched: bool
    mark: Mark
    noise: Noise
    cases: list[Case]


def advice(log: Path, flags: Flags) -> Flags:
    try:
        report = advisor.analyze(log, flags=" ".join(flags))
    except advisor.InputError as error:
        raise BenchmarkError(f"gcadvise refused {log}: {error}") from None
    return tuple(report.runs[0].recommended_flags or flags)


def score(
    application: Application,
    matrix: Matrix,
    store: Store,
    *,
    with_family: bool = False,
    rounds: int = 2,
    advise: Callable[[Path, Flags], Flags] = advice,
) -> Score | None:
    """None unless the teams' settings and the family are recorded: with less, a run would be its own mark."""
    if any(record.missing(application, matrix, ["teams", "family"], store)):
        return None
    find, starts = partial(store.find, application), plan.teams(application, matrix)
    # The advised and the doubled runs stay out of the mark that they are held against.
    rivals = [
        run for part in ("teams", "family", "search") for run in plan.runs(application, matrix, part, find)
    ]
    mark = Mark(found for run in rivals if (found := find(*run)))
    if not mark.best:
        raise BenchmarkError(f"no recorded run of {application.name} finished")
    noise = Noise(
        [store.obtain(application, starts[name], repeat) for repeat in range(team.runs_of(application))]
        for name, team in matrix.teams.items()
    )
    if with_family:
        family = plan.family(application, matrix)
        starts |= {name: flags for name, flags in family.items() if flags not in starts.values()}
    doubled, cases = plan.teams(application, matrix, times=2), []
    for name, flags in starts.items():
        click.echo(f"{application.name} {name}", err=True)
        judged = partial(judge, store.obtain(application, flags), mark=mark, noise=noise)
        advised, after = flags, None
        for _ in range(rounds):
            further = advise(store.log(application, advised), advised)
            if set(further) == set(advised):
                break
            advised, after = further, store.obtain(application, further)
        twice = find(doubled[name]) if name in doubled else None
        cases.append(
            Case(name, flags, advised, judged(after), judged(twice) if twice else None, judged(None))
        )
    return Score(
        application, not application.is_server and all(find(*run) for run in rivals), mark, noise, cases
    )
