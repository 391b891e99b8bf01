"""Where the given flags disagree with the log. The log wins."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from advisor.flags import knowledge, startup
from advisor.flags.option import Option, make_option, young_size_option
from advisor.flags.validity import Fault
from advisor.flags.values import MIB, FlagValue, as_number
from advisor.model.jdk import Collector, JdkRange


def same_value(name: str, asked: FlagValue | None, shown: FlagValue | None, region: float = 0) -> bool:
    """Whether a JVM that was asked for one value could show the other, given how it aligns sizes."""
    one, other = as_number(asked), as_number(shown)
    if one is None or other is None or not knowledge.is_size(name):
        return asked == shown
    if name == "G1HeapRegionSize":
        return one / 2 < other < one * 2 or (one < other == MIB) or (one > other == 32 * MIB)
    alignment = max(2 * MIB, region) if one >= 8 * MIB else one / 4
    return abs(one - other) <= max(alignment, one / 100)


@dataclass(frozen=True)
class LogEvidence:
    values: Mapping[str, FlagValue]  # from the header and the logged command line
    has_command_line: bool
    collector: Collector | None
    jdk: JdkRange

    def contradiction(self, option: Option) -> Fault | None:
        if option.topic != "memory" or option.value is None or option.form in ("openj9", "unknown"):
            return None
        selects = knowledge.selected_by(option.name)
        if selects and self.collector == "openj9":
            return None
        if selects and self.collector:
            return self._other_collector(option, selects, self.collector)
        shown = self.values.get(option.name)
        if shown is None:
            is_missing = self.has_command_line and option.name not in knowledge.UNLOCKS.values()
            return (
                Fault("contradicted", "The command line in the log does not have it.") if is_missing else None
            )
        region = as_number(self.values.get("G1HeapRegionSize")) or 0
        if same_value(option.name, option.value, shown, region) or (
            option.value == 0 and option.value is not False
        ):
            return None  # zero leaves the choice to the JVM
        actual = young_size_option(int(shown)) if len(option.names) > 1 else make_option(option.name, shown)
        return Fault(
            "contradicted", f"The log shows {actual.text}, which wins.", (replace(actual, origin="log"),)
        )

    def _other_collector(self, option: Option, selects: Collector, running: Collector) -> Fault | None:
        # ParNew alone runs beside the serial old collector, and its log may pass for either.
        if (
            option.value is not True
            or selects == running
            or (option.name == "UseParNewGC" and running == "serial")
        ):
            return None
        actual = tuple(replace(each, origin="log") for each in startup.selection_options(running, self.jdk))
        return Fault(
            "contradicted", f"The log was written by {knowledge.title_of(running)}, which wins.", actual
        )
