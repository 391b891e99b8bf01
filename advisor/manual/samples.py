"""What each built-in rule found in its example, and how its fixes fared in the closed-loop benchmark.

Neither the corpus nor the benchmarks are installed, so `python -m docs.generate` keeps this in samples.json.
"""

from functools import cache
from pathlib import Path

import msgspec

from advisor.model.report import Finding, FlagChange, Severity
from advisor.rulebook import Rule

STORED = Path(__file__).with_name("samples.json")


class Shown(msgspec.Struct, omit_defaults=True):
    severity: Severity
    summary: str
    symptom_of: str | None = None
    next_step: str | None = None
    changes: list[str] = []  # as the lines of a diff


class Quote(msgspec.Struct):
    line: int
    text: str
    label: str


class Trials(msgspec.Struct):
    """Cases of the benchmark whose advice held one of the rule's fixes."""

    cases: int
    cured: int
    worse: int
    needless_heap: int


class Sample(msgspec.Struct, omit_defaults=True):
    finding: Shown
    command: str | None = None  # None if the example's figures are made up
    quote: Quote | None = None
    trials: Trials | None = None


def example_to_show(rule: Rule) -> int:
    """The first that fires on a real log, or else the first that fires."""
    examples = rule.spec.examples
    firing = [index for index, example in enumerate(examples) if example.expect.outcome == "fired"]
    return min(firing, key=lambda index: not examples[index].log)


def shown(finding: Finding, changes: list[FlagChange]) -> Shown:
    own = [change for change in changes if change.rule == finding.rule]
    diff = [f"- {change.old}" for change in own if change.old]
    diff += [f"+ {change.new}" for change in own if change.new]
    return Shown(finding.severity, finding.summary, finding.symptom_of, finding.next_step, diff)


@cache
def stored_samples() -> dict[str, Sample]:
    return msgspec.json.decode(STORED.read_bytes(), type=dict[str, Sample])
