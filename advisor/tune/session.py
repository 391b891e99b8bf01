"""A whole tuning: its time limits, its logs and its report."""

import glob
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from advisor.facts.catalogue import Budgets
from advisor.model.errors import InputError
from advisor.model.goal import Goal
from advisor.model.report import Report
from advisor.model.tuning import Round, Tuning
from advisor.model.units import Unit, show
from advisor.model.words import counted
from advisor.pipeline.analysis import Paths, StrPath, analyze
from advisor.rulebook import load_config
from advisor.rulebook.config import FailOn
from advisor.tune.command import Command
from advisor.tune.judging import Judge
from advisor.tune.loop import TimeIsUpError, close_loop
from advisor.tune.process import execute
from advisor.tune.proposals import flags_text
from advisor.tune.trial import Sample, Trial, sample_of

_PATIENCE, _LEAST_LIMIT = 5, 60  # a later run may take this many times the first, or this many seconds
_seconds = partial(show, unit=Unit.DURATION)


class CommandError(InputError):
    """The command as given cannot be tuned. `last_words` is the end of its output, and may hold secrets."""

    def __init__(self, message: str, last_words: str) -> None:
        super().__init__(message)
        self.last_words = last_words


def tune(
    command: Sequence[str],
    *,
    flags: str | None = None,
    rounds: int = 5,
    repeats: int = 2,
    goal: Goal | None = None,
    memory: int | None = None,
    jdk: int | None = None,
    max_pause: float | None = None,
    min_throughput: float | None = None,
    fail_on: Collection[FailOn] = (),
    config: StrPath | None = None,
    rules: Paths = (),
    timeout: float | None = None,
    time_limit: float = 7200,
    keep_logs: StrPath | None = None,
    progress: Callable[[str], object] = id,
) -> Report:
    """The report on the best run, with `tuning` filled in. The parameters are those of `gcadvise tune`, in bytes,
    seconds and shares. `progress` is called with a sentence at each step.
    """
    if min(rounds, repeats) < 1 or time_limit <= 0 or (timeout is not None and timeout <= 0):
        raise InputError("rounds, repeats and time limits must be more than zero")
    if os.name != "posix":
        raise InputError("tuning needs Linux or another POSIX system")
    if settings := load_config(Path(config)) if config is not None else None:
        max_pause = max_pause or settings.max_pause
        min_throughput = settings.min_throughput if min_throughput is None else min_throughput
    job = Command(command, flags or "", os.environ, jdk)
    read = partial(
        analyze, goal=goal, memory=memory, jdk=job.jdk, max_pause=max_pause, min_throughput=min_throughput,
        fail_on=fail_on, config=config, rules=rules,
    )  # fmt: skip
    goal = read(flags=flags_text(job.flags)).goal  # a mistake in the options shows before anything runs
    kept = Path(keep_logs) if keep_logs is not None else None
    if kept:
        kept.mkdir(parents=True, exist_ok=True)
        if any(kept.glob("run-*")):
            raise InputError(f"--keep-logs {kept}: it holds the logs of an earlier tuning")
    progress(
        f"At most {counted(rounds, 'round')} and {counted(rounds * repeats, 'run')}, within {_seconds(time_limit)}."
    )
    with tempfile.TemporaryDirectory(prefix="gcadvise-") as scratch:
        if not re.fullmatch(r"[\w/.+-]+", scratch):
            raise InputError("JVM options cannot name the temporary folder; set TMPDIR to a plainer path")
        runner = _Runner(job, read, Path(scratch), kept, timeout, time.monotonic() + time_limit, progress)
        trials, ending = close_loop(
            runner,
            Trial(job.flags, [runner(job.flags, 0)]),
            Judge(Budgets(max_pause, min_throughput, goal), memory),
            rounds,
            repeats,
            lambda trial: progress(f"{'Kept' if trial.kept else 'Taken back'}: {trial.reason}."),
        )
    return _report(trials, ending + ("" if kept else " The logs are gone; --keep-logs keeps them."))


@dataclass
class _Runner:
    command: Command
    read: Callable[..., Report]
    scratch: Path
    kept: Path | None
    timeout: float | None
    deadline: float
    progress: Callable[[str], object]
    number: int = 0

    def __call__(self, flags: list[str], repeat: int) -> Sample:
        self.number += 1
        folder, left = self.scratch / f"run-{self.number}", self.deadline - time.monotonic()
        if left <= 0 and self.number > 1:
            raise TimeIsUpError
        folder.mkdir()
        self.progress(f"Run {self.number}{', a repeat' * bool(repeat)}: {' '.join(flags) or 'the defaults'}")
        limit, earlier = min(self.timeout or left, left), self._own_logs()
        outcome = execute(*self.command.with_flags(flags, self.command.logging(folder), self.scratch), limit)
        for path, _ in self._own_logs() - earlier:
            shutil.copy(path, folder)
        folder = shutil.copytree(folder, self.kept / folder.name) if self.kept else folder
        try:
            report = self.read(folder, flags=flags_text(flags))
        except InputError:  # the JVM did not start, or never got the options
            report = Report(runs=[])
        if not self.kept:
            report = _renamed(report, folder, f"<run {self.number}>")
        sample, ending = sample_of(outcome, report), outcome.figures.ending
        if self.number > 1 and ending == "out of time" and limit == left:
            raise TimeIsUpError
        if self.number == 1 and sample.figures.ending not in ("finished", "out of memory"):
            causes = {
                "finished": "wrote no GC log; see that its JVM gets the options, and no later -Xloggc",
                "out of time": f"did not end within {_seconds(limit)}; see --timeout and --time-limit",
            }
            raise CommandError(
                f"the command {causes.get(ending, 'failed on its first run')}", outcome.last_words
            )
        figures = sample.figures
        self.progress(
            f"  {figures.ending} after {_seconds(figures.wall_s)}, with {counted(figures.pause_count or 0, 'pause')}"
        )
        if figures.ending == "finished":
            self.timeout = self.timeout or max(_PATIENCE * figures.wall_s, _LEAST_LIMIT)
        return sample

    def _own_logs(self) -> set[tuple[Path, int]]:
        if not (name := self.command.own_log):
            return set()
        pattern = re.sub("%[pt]", "*", glob.escape(name))
        found = [Path(path) for each in (pattern, f"{pattern}.[0-9]*") for path in glob.glob(each)]  # noqa: PTH207
        return {(path, path.stat().st_mtime_ns) for path in found if path.is_file()}


def _renamed(report: Report, folder: Path, name: str) -> Report:
    """A temporary folder is gone by the time that the report is read, so nothing may name it."""
    text = msgspec.json.encode(report).decode().replace(str(folder), name)
    return msgspec.json.decode(text, type=Report)


def _report(trials: list[Trial], ending: str) -> Report:
    first, best = trials[0], [trial for trial in trials if trial.kept][-1]
    report = best.shown.report
    for run in report.runs:
        if any(set(run.recommended_flags or ()) == set(trial.flags) for trial in trials if not trial.kept):
            run.changes, run.recommended_flags = [], best.flags  # a run has refuted that advice
    result = (
        "The flags stay as they are."
        if best is first
        else f"The flags of round {trials.index(best) + 1} did best."
    )
    if best.ending != "finished":
        result = "The command ran out of memory with all flags that were tried. It needs more, or it leaks."
        for run in report.runs:
            run.verdict = "critical"
        for gate in report.gates:
            if gate.status == "passed":
                gate.status, gate.reason = "not evaluated", "The command did not finish."
    report.notes.insert(
        0, f"This is the best run of a tuning, from round {trials.index(best) + 1} of {len(trials)}."
    )
    report.tuning = Tuning(
        best_flags=best.flags,
        rounds=[
            Round(
                flags=each.flags,
                kept=each.kept,
                reason=each.reason,
                runs=[run.figures for run in each.samples],
            )
            for each in trials
        ],
        summary=f"{result} {ending}",
        before=first.shown.figures,
        after=best.shown.figures,
    )
    return report
