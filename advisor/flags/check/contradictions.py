"""Where the log disagrees with the given flags, or shows more. The log wins."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from advisor.flags import knowledge
from advisor.flags.defaults import Machine, default_collectors, default_of, same_value
from advisor.flags.option import Fault, Option, make_option, selected, unlocks_for, values_of
from advisor.flags.values import FlagValue, as_number
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector, JdkRange


class LogEvidence(NamedTuple):
    values: Mapping[str, FlagValue]  # from the header and the logged command line
    has_command_line: bool
    collector: Collector | None
    jdk: JdkRange

    def contradiction(self, option: Option) -> Fault | None:
        if (
            option.topic != "memory"
            or option.value is None
            or option.form == "unknown"
            or not option.is_hotspot
        ):
            return None
        if (selects := knowledge.selected_by(option.name)) and (running := self.collector):
            may_run = running in (selects, knowledge.section("selects_alone").get(option.name))
            if option.value is not True or may_run or not TRAITS[running].is_hotspot:
                return None
            reason = f"The log was written by {TRAITS[running].title}, which wins."
            return Fault("contradicted", reason, as_logged(*self._selection(running)))
        shown = self.values.get(option.name)
        if shown is None:
            if not self.has_command_line or option.is_unlock:
                return None
            return Fault("contradicted", "The command line in the log does not have it.")
        region = as_number(self.values.get("G1HeapRegionSize")) or 0
        if as_number(option.value) == 0 or same_value(option.name, option.value, shown, region):
            return None  # zero leaves the choice to the JVM
        actual = option.with_value(shown)
        return Fault("contradicted", f"The log shows {actual.text}, which wins.", as_logged(actual))

    def proven(self, options: Sequence[Option]) -> tuple[Option, ...]:
        """The choice of collector that the flags leave out, though no JVM would make it unasked."""
        collector, proven = self.collector, []
        is_usual = all(collector in default_collectors(release, {}, Machine()) for release in self.jdk)
        if collector and TRAITS[collector].is_hotspot and not is_usual and not selected(options):
            proven += self._selection(collector)
        is_unasked = self.values.get("ZGenerational") and "ZGenerational" not in values_of(options)
        if is_unasked and default_of("ZGenerational", self.jdk, collector) is False:
            proven.append(make_option("ZGenerational", True))
        return as_logged(*proven)

    def _selection(self, collector: Collector) -> list[Option]:
        name = knowledge.selector_of(collector)
        return [*unlocks_for(name, self.jdk, collector), make_option(name, True)]


def as_logged(*options: Option) -> tuple[Option, ...]:
    return tuple(replace(option, origin="log") for option in options)
