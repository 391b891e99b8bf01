"""What one JDK refuses or corrects once it has read all options: conflicts, and sizes too small to run in."""

import operator
from collections.abc import Iterator, Mapping
from typing import Any

from advisor.flags import knowledge
from advisor.flags.check.validity import range_fault
from advisor.flags.defaults import JvmModel, Machine
from advisor.flags.option import Fault, Option, make_option, refused, value_text
from advisor.flags.tables import FlagTable
from advisor.flags.values import FlagValue, as_number, parse_number, size_text
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector, JdkRange
from advisor.model.units import GIB

Blames = Iterator[tuple[str, Fault]]  # each with the name of the flag at fault
_BOUNDS = {"below": operator.lt, "above": operator.gt, "reaches": operator.ge}


class StartingJvm(JvmModel):
    """The options in effect on one JDK."""

    collector: Collector

    def __init__(
        self, options: Mapping[str, Option], table: FlagTable, machine: Machine, collector: Collector
    ) -> None:
        values = {name: option.value for name, option in options.items() if option.value is not None}
        super().__init__(JdkRange(table.jdk, table.jdk), collector, machine, values, {}, known=True)
        self.options, self.table, self.release = options, table, table.jdk
        self.region = self.region_size(0, self.max_heap()) if TRAITS[collector].has_young_regions else None

    def default(self, name: str) -> FlagValue | None:
        unadjusted = knowledge.section("checks_on_8")["unadjusted"]
        return self.table.default(name, unadjusted if self.release <= 8 else self.collector)

    def is_in(self, scope: Mapping[str, Any]) -> bool:
        """Whether a row of knowledge.yaml is about this JVM."""
        return (
            knowledge.is_about(scope, self.release, self.collector)
            and knowledge.has_all(self.choices, scope.get("with", {}))
            and not any(map(self.chosen, scope.get("without", ())))
        )


def conflicts(jvm: StartingJvm) -> Blames:
    for check in (_ranges_on_8, _limits, _ordered_pairs, _pause_interval, _regions, _tlab, _modes, _pointers):
        yield from check(jvm)


def _ranges_on_8(jvm: StartingJvm) -> Blames:
    for name, option in jvm.options.items() if jvm.release <= 8 else ():
        flag = jvm.table.flag(name)
        is_checked = name not in jvm.table.range_only_under_owner or jvm.collector == knowledge.checker_of(
            name
        )
        if flag and is_checked and (fault := range_fault(option, flag, jvm.table)):
            yield name, fault


def _limits(jvm: StartingJvm) -> Blames:
    for row in knowledge.section("limits"):
        name = row["flag"]
        if name in jvm.choices and jvm.is_in(row) and _is_past_bound(jvm, row):
            texts = {flag: option.text for flag, option in jvm.options.items()}
            names = {"collector": TRAITS[jvm.collector].title, "jdk": jvm.release}
            reason = row["reason"].format_map(texts | row | names)
            fixes = (make_option(name, row["above"]),) if row.get("cut") else ()
            kind = row.get("kind", "rejected")
            yield name, Fault(kind, reason, fixes, depends_on_platform="platform" in row)


def _is_past_bound(jvm: StartingJvm, row: Mapping[str, Any]) -> bool:
    """A row without a bound holds for any value."""
    value = jvm.given(row["flag"]) or 0
    for relation in _BOUNDS.keys() & row.keys():
        bound = parse_number(str(row[relation])) or jvm.given(row[relation]) or 0
        return (
            bool(bound) and _BOUNDS[relation](value, bound) and not (value == 0 and "zero_is_default" in row)
        )
    return True


def _ordered_pairs(jvm: StartingJvm) -> Blames:
    for pair in knowledge.section("ordered"):
        lower, upper = pair["flags"]
        if not jvm.options.keys() & {lower, upper} or not any(map(jvm.is_in, pair["refused"])):
            continue
        low, high = as_number(jvm.estimate(lower)), as_number(jvm.estimate(upper))
        if low is None or high is None or low <= high or (high == 0 and upper.endswith(("Size", "Threads"))):
            continue
        if lower in jvm.options:
            stated = jvm.options.get(upper)
            limit = stated.text if stated else f"{upper}, which is {value_text(upper, high)}"
            yield lower, refused(f"It may not exceed {limit}.", make_option(lower, int(high)))
        else:
            yield upper, refused(f"It may not be below {lower}, which is {value_text(lower, low)}.")


def _pause_interval(jvm: StartingJvm) -> Blames:
    name = "GCPauseIntervalMillis"
    goal, interval = jvm.given("MaxGCPauseMillis"), jvm.given(name)
    if knowledge.serves(name, jvm.collector) and interval is not None and (goal is None or goal >= interval):
        yield name, refused("G1 takes it only together with a smaller MaxGCPauseMillis.")


def _regions(jvm: StartingJvm) -> Blames:
    if not jvm.region or not (heap := jvm.given("MaxHeapSize")):
        return
    count = -(-heap // jvm.region)
    if jvm.release > 8 and (jvm.given("SurvivorRatio") or 0) > count:
        yield "SurvivorRatio", refused("SurvivorRatio may not exceed the number of G1 regions.")
    # From 17 on the archived objects of the default CDS archive take regions of their own.
    fewest = 0 if jvm.release <= 11 else 3 if jvm.release == 17 else 2
    if jvm.given("G1HeapRegionSize") and count < fewest:
        reason = f"It leaves {jvm.options['MaxHeapSize'].text} too few regions to start."
        yield "G1HeapRegionSize", refused(reason)


def _largest_tlab(jvm: StartingJvm) -> int | None:
    for row in filter(jvm.is_in, knowledge.section("largest_tlab")):
        if "regions" not in row:
            return int(row["size"])
        region = min(max(int(jvm.max_heap()) // row["regions"], row["size"]), row["most"])
        return 1 << (region.bit_length() - 1) if jvm.max_heap() else None
    return jvm.region and jvm.region // 2


def _tlab(jvm: StartingJvm) -> Blames:
    if jvm.release <= 8 or not (size := jvm.given("TLABSize")):
        return
    smallest, largest = as_number(jvm.value("MinTLABSize")) or 0, _largest_tlab(jvm)
    if size < smallest:
        yield "TLABSize", refused(f"It may not be below MinTLABSize, which is {size_text(int(smallest))}.")
    if largest and size > largest:
        reason = f"{TRAITS[jvm.collector].title} allows at most {size_text(largest)} with this heap."
        yield "TLABSize", refused(reason, make_option("TLABSize", largest))


def _modes(jvm: StartingJvm) -> Blames:
    for name, choices in knowledge.section("choices").items():
        option = jvm.options.get(name)
        if option is None or option.topic != "memory" or not knowledge.serves(name, jvm.collector):
            continue
        valid = [choice for choice, scope in choices.items() if jvm.is_in(scope)]
        if option.value not in valid:
            yield name, refused(f"JDK {jvm.release} takes one of {', '.join(valid)}.")
        elif (gate := choices[option.value].get("gate")) and not jvm.chosen(knowledge.UNLOCKS[gate]):
            unlock = make_option(knowledge.UNLOCKS[gate], True)
            yield name, refused(f"That choice is {gate}, so it needs {unlock.text}.", unlock, option)


def _pointers(jvm: StartingJvm) -> Blames:
    alignment = int(jvm.given("ObjectAlignmentInBytes") or 8)
    if alignment.bit_count() != 1:
        yield "ObjectAlignmentInBytes", refused("It must be a power of two.")
    if (jvm.given("MaxHeapSize") or 0) < alignment * 4 * GIB:
        return
    if jvm.chosen("UseCompressedOops"):
        yield "UseCompressedOops", Fault("ineffective", "The heap is too large for compressed pointers.")
    if jvm.given("CompressedClassSpaceSize") and jvm.release <= 11:
        reason = "It does nothing without compressed class pointers."
        yield "CompressedClassSpaceSize", Fault("ineffective", reason)
