"""Running the examples that stand in rule files."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from advisor.derive.incidents import Incident
from advisor.derive.losses import Harm, Losses
from advisor.derive.series import Series
from advisor.engine import Engine, diagnose, matcher_for
from advisor.facts.base import Proof
from advisor.facts.catalogue import Budgets, Facts, catalogue, describe
from advisor.facts.setup import Given, setup_of
from advisor.flags import read_options
from advisor.flags.tables import last_table_with
from advisor.model.expressions import Mistake, read_value
from advisor.model.jdk import Collector
from advisor.model.report import Finding, FlagChange, Outcome
from advisor.model.run import Run
from advisor.model.table import Array
from advisor.model.units import Value, read_memory, read_pause
from advisor.pipeline.run_report import Request, draft_report
from advisor.readers import read_runs
from advisor.rulebook import Rule, Rulebook
from advisor.rulebook.documents import at, nearest
from advisor.rulebook.rule import CONCLUDED
from advisor.rulebook.scale import MEASURES
from advisor.rulebook.schema import Example
from advisor.sources import discover

_DEFAULT_JDK = 17
_SOME_HARM = Harm(seconds=0.6, longest=0.05, events=12, share=0.12, elapsed=5)  # a warning for every goal


class Result(NamedTuple):
    outcome: Outcome
    finding: Finding | None
    changes: list[FlagChange]
    recommended_flags: list[str] | None
    jdk: int | None


class _GivenLosses(Losses):
    def __init__(self, series: Series, harm: Harm) -> None:
        super().__init__(series, {})
        self._harm = harm

    def harm(self, claim: Array) -> Harm:
        return self._harm


class _GivenFacts:
    """An example's facts. Those about flags, unless it gives them, come from its `flags`."""

    def __init__(self, values: dict[str, Value | None], of_flags: Facts, harm: Harm) -> None:
        self._values, self._of_flags = values, of_flags
        self.settings, self.series = of_flags.settings, of_flags.series
        self.forecast, self.limits = of_flags.forecast, of_flags.limits
        self.losses = _GivenLosses(self.series, harm)

    def incidents(self) -> Iterator[tuple[Incident, Facts]]:
        return iter(())

    def value(self, name: str) -> Value | None:
        is_of_flags = name.startswith(
            ("flag.", "flags.", "goal.", "chosen.", "jvm.", "memory.", "sizing.")
        ) or name in (
            "cpu.may_be_swapping",
            "heap.max",
            "heap.max_is_stated",
            "heap.max_is_known",
            "pauses.goal",
            "pauses.matter",
        )
        return self._values.get(name, self._of_flags.value(name) if is_of_flags else None)

    def proof(self, name: str) -> Proof | None:
        return None


def run_example(book: Rulebook, rule: Rule, index: int, engine: Engine = "builtin") -> Result:
    example = rule.spec.examples[index]
    with at(rule.path, "examples", index):
        memory = read_memory(example.memory) if example.memory else None
        budgets = Budgets(read_pause(example.max_pause) if example.max_pause else None, goal=book.goal)
    given = Given(read_options(example.flags) if example.flags else None, example.jdk, None, memory)
    if example.log:
        report = draft_report(
            _recorded(rule, example.log), Request(book, engine, given, budgets, None, [rule.id])
        ).report
        outcome = next(check.outcome for check in report.checks if check.rule == rule.id)
        findings, changes, flags, jdk = (
            report.findings,
            report.changes,
            report.recommended_flags,
            report.jvm.jdk,
        )
    else:
        values = {name: _given_value(rule, index, name) for name in example.given}
        run = Run()
        run.collector = _collector(rule, example)
        jdk = example.jdk or min(last_table_with(run.collector), _DEFAULT_JDK)
        of_flags = Facts(run, setup_of(run, given._replace(jdk=jdk)), budgets, book.thresholds)
        facts = _GivenFacts(values, of_flags, _given_harm(rule, index))
        conclusions = [name for name, value in values.items() if name.startswith(CONCLUDED) and value]
        diagnosis = diagnose(book, [rule.id], facts, matcher_for(engine), conclusions=conclusions)
        outcome = diagnosis.evaluations[rule.id].outcome
        findings, changes, flags = diagnosis.findings, diagnosis.changes, diagnosis.recommended_flags
    finding = next((each for each in findings if each.rule == rule.id), None)
    return Result(outcome, finding, [change for change in changes if change.rule == rule.id], flags, jdk)


def mismatches(example: Example, result: Result) -> list[str]:
    expect, finding = example.expect, result.finding
    added = sorted(change.new for change in result.changes if change.new)
    removed = sorted(change.old or "" for change in result.changes if not change.new)
    said = f"{finding.summary} {finding.next_step or ''}" if finding else ""
    pairs = {
        "outcome": (expect.outcome, result.outcome),
        "severity": (expect.severity, finding.severity if finding else None),
        "flags": (None if expect.flags is None else sorted(expect.flags), added),
        "removes": (None if expect.removes is None else sorted(expect.removes), removed),
        "says": (expect.says, expect.says if expect.says and expect.says in said else said),
    }
    return [
        f"{key}: expected {wanted!r}, got {got!r}"
        for key, (wanted, got) in pairs.items()
        if wanted not in (None, got)
    ]


def _recorded(rule: Rule, log: str) -> Run:
    """The path is taken from the rule's folder or the nearest one above it that has the file."""
    places = [folder / log for folder in rule.path.resolve().parents]
    with discover([next((place for place in places if place.exists()), Path(log))]) as found:
        return read_runs(found.sources)[0][0]


def _collector(rule: Rule, example: Example) -> Collector | None:
    applies = rule.spec.applies.collector
    name = example.given.get("jvm.collector") or (
        applies if isinstance(applies, str) else next(iter(applies), None)
    )
    return None if name == "unknown" else name  # type: ignore[return-value]


def _given_harm(rule: Rule, index: int) -> Harm:
    written = rule.spec.examples[index].harm
    if written is None:
        return _SOME_HARM
    with at(rule.path, "examples", index, "harm"):
        if strangers := sorted(written.keys() - MEASURES.keys()):
            raise Mistake(f"harm has no measure {strangers[0]}{nearest(strangers[0], MEASURES)}")
        return Harm(**{name: float(read_value(value, MEASURES[name])[0]) for name, value in written.items()})


def _given_value(rule: Rule, index: int, name: str) -> Value | None:
    written = rule.spec.examples[index].given[name]
    with at(rule.path, "examples", index, "given", name):
        if name.startswith(CONCLUDED):
            return bool(written)
        if not (fact := describe(name)):
            raise Mistake(f"there is no fact {name}{nearest(name, catalogue())}")
        return None if written is None else read_value(written, fact.unit)[0]
