"""All facts of one run, by name."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from advisor.derive.collectors import collector_of
from advisor.derive.incidents import Incident
from advisor.derive.losses import Losses
from advisor.derive.window import between
from advisor.facts.allocation import AllocationFacts
from advisor.facts.base import Fact, FactGroup, Proof
from advisor.facts.cms import CmsFacts
from advisor.facts.cpu import CpuFacts, ReferenceFacts
from advisor.facts.cycles import CycleFacts
from advisor.facts.definitions import definitions
from advisor.facts.full import FullGcFacts
from advisor.facts.g1 import G1Facts, HumongousFacts, PhaseFacts
from advisor.facts.goal import GoalFacts
from advisor.facts.heap import HeapFacts, MetaspaceFacts
from advisor.facts.histograms import HistogramFacts
from advisor.facts.jvm import FlagFacts, JvmFacts
from advisor.facts.live import LiveFacts
from advisor.facts.log import LogFacts
from advisor.facts.lost import LostFacts
from advisor.facts.memory import MemoryFacts
from advisor.facts.out_of_memory import OutOfMemoryFacts
from advisor.facts.partial import NativeFacts, SampleFacts
from advisor.facts.pauses import PauseFacts
from advisor.facts.setup import Setup
from advisor.facts.sizing import SizingFacts
from advisor.facts.stalls import OpenJ9Facts, SafepointFacts, StallFacts
from advisor.facts.tlab import TlabFacts
from advisor.facts.young import PromotionFacts, YoungFacts
from advisor.flags import Plan, knowledge, tables
from advisor.model.expressions import Condition, read_condition, read_value
from advisor.model.goal import Goal
from advisor.model.run import Run
from advisor.model.units import Unit, Value
from advisor.sizing.outlook import Prediction

Thresholds = dict[str, dict[str, Value]]  # for each definition, those that differ from its own

LISTED_INCIDENTS = 5
# What a remedy must respect, or what only the whole log can show.
_OF_THE_WHOLE_RUN = (
    "live.was_let_go",
    "sizing.",
    "live.set",
    "live.is_exact",
    "live.ceiling",
    "live.growth",
    "live.steadiness",
    "log.uptime",
)


class Budgets(NamedTuple):
    max_pause: float | None = None  # seconds
    min_throughput: float | None = None  # a share
    goal: Goal = "latency"


class Description(NamedTuple):
    unit: Unit
    label: str
    needs: str | None = None
    note: str = ""


class Facts:
    """Each annotation names a group: `pauses.p99` is the fact `p99` of the group `pauses`."""

    goal: GoalFacts
    jvm: JvmFacts
    flags: FlagFacts
    log: LogFacts
    lost: LostFacts
    pauses: PauseFacts
    full: FullGcFacts
    heap: HeapFacts
    live: LiveFacts
    allocation: AllocationFacts
    young: YoungFacts
    promotion: PromotionFacts
    cycles: CycleFacts
    g1: G1Facts
    humongous: HumongousFacts
    phases: PhaseFacts
    cms: CmsFacts
    stalls: StallFacts
    safepoints: SafepointFacts
    j9: OpenJ9Facts
    metaspace: MetaspaceFacts
    memory: MemoryFacts
    native: NativeFacts
    histograms: HistogramFacts
    samples: SampleFacts
    oom: OutOfMemoryFacts
    cpu: CpuFacts
    references: ReferenceFacts
    tlab: TlabFacts
    sizing: SizingFacts

    def __init__(
        self,
        run: Run,
        setup: Setup,
        budgets: Budgets,
        thresholds: Thresholds | None = None,
        whole: "Facts | None" = None,
    ) -> None:
        """`whole` is given where the run is only an incident of a longer one."""
        self.whole, self._setup = whole or self, setup
        self.derived = collector_of(run)
        self.series, self.settings, self.machine = self.derived.series, setup.settings, setup.machine
        self.budgets, self._thresholds = budgets, thresholds or {}
        self._values: dict[str, Value | None] = {}
        self._proofs: dict[str, Proof | None] = {}
        for name, group in groups().items():
            setattr(self, name, group(self))

    def value(self, name: str) -> Value | None:
        if name not in self._values:
            self._values[name] = self._measure(name)
        return self._values[name]

    @property
    def losses(self) -> Losses:
        return self.lost.losses

    def forecast(self, plan: Plan) -> Prediction:
        return self.whole.sizing.forecast(plan)

    def incidents(self) -> Iterator[tuple[Incident, "Facts"]]:
        """The worst few that are a small part of the log, each with the facts of its time and its run-up."""
        run = self.series.run
        for incident in self.lost.incidents[:LISTED_INCIDENTS]:
            start = max(self.derived.run_up(incident.start - self.series.incident_reach), run.start)
            if incident.end - start < self.log.elapsed / 2:
                own = between(run, start, incident.end)
                yield incident, Facts(own, self._setup, self.budgets, self._thresholds, self)

    def _measure(self, name: str) -> Value | None:
        group, _, member = name.partition(".")
        if self.whole is not self and name.startswith(_OF_THE_WHOLE_RUN):
            return self.whole.value(name)
        if group == "flag":
            return _plain(self.settings.assumed(member))
        if group == "chosen":
            return self.settings.is_chosen(member)
        if (definition := definitions().get(name)) and definition.label:
            params = vars(self.limits(name))

            def lookup(each: str) -> Value | None:
                return params[each] if each in params else self.value(each)

            return definition.holds(lambda source: _condition(name, source).holds(lookup))
        with np.errstate(all="ignore"):
            return _plain(getattr(getattr(self, group), member))

    def limits(self, name: str) -> SimpleNamespace:
        """The thresholds of a definition, as attributes."""
        defaults = {key: value for key, (value, _) in _params(name).items()}
        return SimpleNamespace(**defaults | self._thresholds.get(name, {}))

    def number(self, flag: str) -> float:
        """A flag's value in effect, or NaN."""
        value = self.value(f"flag.{flag}")
        return value if isinstance(value, float) and (value or not flag.endswith("Size")) else math.nan

    def proof(self, name: str) -> Proof | None:
        group, _, member = name.partition(".")
        if group not in groups() or self.value(name) is None:
            return None
        if name not in self._proofs:
            prove = getattr(self, group).proofs.get(member)
            self._proofs[name] = prove() if prove else None
        return self._proofs[name]

    def lacks(self, need: str) -> bool:
        """Whether what a fact needs is missing. If not, an unknown fact just had too few events."""
        run = self.series.run
        signs: dict[str, Callable[[], object]] = {
            "timestamps": lambda: self.log.has_timestamps,
            "details": lambda: self.log.has_details and not run.is_partial,
            "phases": lambda: run.phases.named("Object Copy", "Rescan"),
            "references": lambda: run.phases.named("Reference Processing") or run.references,
            "tenuring": lambda: run.ages or (run.tenuring and self.series.traits.hides_ages),
            "tlab": lambda: run.tlabs,
            "ergonomics": lambda: run.predictions,
            "safepoints": lambda: run.safepoints,
            "--flags": lambda: self.settings.known,
            "cycles": lambda: True,
        }
        return need not in signs or not signs[need]()


@cache
def _params(name: str) -> dict[str, tuple[Value, Unit]]:
    return {key: read_value(param.default) for key, param in definitions()[name].params.items()}


@cache
def _condition(name: str, source: str) -> Condition:
    return read_condition(
        source, lambda each: _params(name)[each][1] if "." not in each else catalogue()[each].unit
    )


def _plain(value: Any) -> Value | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return bool(value)
    return None if math.isnan(value) else float(value)


@cache
def groups() -> dict[str, type[FactGroup]]:
    return dict(Facts.__annotations__)


@cache
def catalogue() -> dict[str, Description]:
    """The measured facts and the defined ones, by group. `flag.NAME` and `chosen.NAME` come on top."""
    found = {}
    for prefix, group in groups().items():
        for name, each in vars(group).items():
            if isinstance(each, Fact):
                found[f"{prefix}.{name}"] = Description(each.unit, each.label, each.needs, each.note)
        for name, defined in definitions().items():
            if defined.label and name.startswith(f"{prefix}."):
                found[name] = Description(Unit.BOOLEAN, defined.label, defined.needs)
    return found


@cache
def describe(name: str) -> Description | None:
    group, _, flag = name.partition(".")
    if group not in ("flag", "chosen"):
        return catalogue().get(name)
    kind = flag_type(flag)
    if kind is None:
        return None
    if group == "chosen":
        return Description(Unit.BOOLEAN, f"{flag} is set", "--flags")
    units = {"bool": Unit.BOOLEAN, "ccstr": Unit.TEXT, "ccstrlist": Unit.TEXT}
    return Description(
        units.get(kind, Unit.SIZE if knowledge.is_size(flag) else Unit.NUMBER), flag, "--flags"
    )


def flag_type(flag: str) -> str | None:
    """As the first JDK that has the flag declares it."""
    found = (tables.table(jdk).flag(flag) for jdk in (8, 17, 25, 21, 11, tables.BEFORE_8))
    return next((each.type for each in found if each), None)


def flag_names() -> set[str]:
    return {name for jdk in (tables.BEFORE_8, *tables.MEASURED) for name in tables.table(jdk).flags}
