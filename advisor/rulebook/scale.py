"""The scale in rules/scale.yaml, which turns the harm of a finding into its severity."""

import math
from collections.abc import Mapping

from advisor.derive.losses import Harm
from advisor.facts.definitions import Combination
from advisor.model.expressions import Condition, Param, Spec, read_condition, read_value
from advisor.model.report import Severity
from advisor.model.units import Unit, Value

MEASURES = {
    **dict.fromkeys(("seconds", "longest", "elapsed"), Unit.DURATION),
    **dict.fromkeys(("share", "busy_share", "worst_minute"), Unit.SHARE),
    "events": Unit.COUNT,
}


class ScaleSpec(Spec):
    params: dict[str, Param]
    variants: dict[str, dict[str, Param]]
    warning: Combination
    critical: Combination


class Scale:
    def __init__(self, spec: ScaleSpec) -> None:
        self.spec = spec
        read = {name: read_value(param.default) for name, param in spec.params.items()}
        self._defaults = {name: value for name, (value, _) in read.items()}
        self._units = MEASURES | {name: unit for name, (_, unit) in read.items()}
        self._conditions: dict[str, Condition] = {}

    def grade(self, harm: Harm, variant: str | None, thresholds: Mapping[str, Value]) -> Severity:
        values = {name: value for name, value in harm._asdict().items() if not math.isnan(value)}
        own = {
            name: read_value(param.default)[0]
            for name, param in self.spec.variants.get(variant or "", {}).items()
        }
        lookup = (self._defaults | own | dict(thresholds) | values).get

        def holds(source: str) -> bool | None:
            return self._condition(source).holds(lookup)

        if self.spec.critical.holds(holds):
            return "critical"
        return "warning" if self.spec.warning.holds(holds) else "info"

    def _condition(self, source: str) -> Condition:
        if source not in self._conditions:
            self._conditions[source] = read_condition(source, self._units.__getitem__)
        return self._conditions[source]
