"""The keys of a rule file. docs/reference/writing-rules.md explains them."""

from typing import Literal

from msgspec import field

from advisor.model.code import Question
from advisor.model.expressions import Param, Scalar, Spec
from advisor.model.jdk import Collector
from advisor.model.report import Outcome, Severity


class AnyOf(Spec):
    any: list[str]


Clauses = list[str | AnyOf]
Collectors = Literal[Collector, "unknown"] | list[Literal[Collector, "unknown"]]


class ConditionSpec(Spec):
    means: str
    is_direct: bool = False


class Applies(Spec):
    collector: Collectors = []
    not_collector: Collectors = []
    without_log: bool = False


class FixSpec(Spec):
    use: str | None = None
    let: dict[str, Scalar] = {}
    only_if: Clauses = []
    set: dict[str, Scalar] = {}
    remove: list[str] = []
    reason: str | None = None
    effect: str | None = None
    cost: str | None = None
    verify: str | None = None
    advice: str | None = None
    otherwise: str | None = None
    must_save: Literal["time", "pauses"] | None = None
    must_not_slow_if: Clauses = []
    benchmarked: bool = False


class Doubt(Spec):
    when: Clauses
    says: str


class Expectation(Spec):
    outcome: Outcome
    severity: Severity | None = None
    flags: list[str] | None = None
    removes: list[str] | None = None
    says: str | None = None


class Example(Spec):
    name: str
    expect: Expectation
    given: dict[str, Scalar | None] = {}
    harm: dict[str, Scalar] | None = None
    log: str | None = None
    flags: str | None = None
    jdk: int | None = None
    memory: str | None = None
    max_pause: str | None = None


class Doc(Spec):
    """Markdown for the rule's page. No report shows it."""

    means: str | None = None
    remedy: str | None = None
    false_alarms: str | None = None


class RuleSpec(Spec):
    title: str
    severity: Literal[Severity, "by-harm"]
    when: Clauses
    finding: str
    why: str
    applies: Applies = field(default_factory=Applies)
    params: dict[str, Param] = {}
    warning_when: Clauses = []
    critical_when: Clauses = []
    sure_when: Clauses = []
    doubt: str | None = None
    doubts: list[Doubt] = []
    cannot_tell: str | None = None
    concludes: str | None = None
    leads_to: list[str] = []
    sign_of: list[str] = []
    explains: list[str] = []
    triage: int = 5
    is_total: bool = False
    scale: Literal["failures"] | None = None
    per_incident: bool = False
    costs: list[str] | None = None
    evidence: dict[str, str] = {}
    sites: Question | None = None
    fix: FixSpec | list[FixSpec] = []
    logging: list[str] = []
    doc: Doc = field(default_factory=Doc)
    seen_in: str | None = None
    examples: list[Example] = []
