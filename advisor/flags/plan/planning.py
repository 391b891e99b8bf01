"""Merges the rules' requests into one valid set of flags."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from advisor.flags import defaults, knowledge, openj9, tables
from advisor.flags.check.startup import RangeCheck
from advisor.flags.option import make_option, values_of
from advisor.flags.plan import generations, heap
from advisor.flags.plan.proposal import Change, DeclinedError, Footprint, InEffectError, Proposal
from advisor.flags.settings import Settings
from advisor.flags.values import FlagValue, as_number, round_up, size_text
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector
from advisor.model.units import KIB, MIB

_SIZERS = {
    "MaxHeapSize": heap.set_max_heap,
    "InitialHeapSize": heap.set_initial_heap,
    "NewSize": generations.set_young_size,
}
_HEAP_SIZING = ("MaxHeapSize", "MaxRAMPercentage")
_GENERATION_SIZING = ("MaxHeapSize", "NewSize", "UseAdaptiveSizePolicy")


class FlagRequest(NamedTuple):
    name: str
    value: FlagValue | None  # None removes the flag
    rule: str


Declined = tuple[FlagRequest, DeclinedError]


class Plan(NamedTuple):
    changes: Sequence[Change]
    recommended: Sequence[str] | None  # None if the user's flags are unknown
    declined: Sequence[Declined]
    untouched: Sequence[str]  # the user's options for GC logging and heap dumps, without their paths


def make_plan(
    settings: Settings, requests: Sequence[FlagRequest], footprint: Footprint | None = None
) -> Plan:
    """`requests` come in order of priority, the root cause first."""
    proposal = present = Proposal(settings, footprint or Footprint())
    pending, declined = _settle_rivals(proposal, requests)
    # The collector and the heap set the limits for the rest. A request that failed may fit after a later one.
    pending.sort(key=lambda each: (not _switches_to(each), each.name not in _HEAP_SIZING))
    for _ in range(2):
        failed: list[Declined] = []
        for request in pending:
            try:
                granted = _granted(proposal, request)
                generations.check_room(present, granted)
                proposal = granted
            except DeclinedError as reason:
                failed.append((request, reason))
        pending = [request for request, _ in failed]
    declined = sorted([*declined, *failed], key=lambda item: requests.index(item[0]))
    recommended = proposal.recommended() if settings.whole else None
    return Plan(proposal.changes(), recommended, declined, proposal.untouched())


def _switches_to(request: FlagRequest) -> Collector | None:
    return knowledge.selected_by(request.name) if request.value is True else None


def _is_variant(request: FlagRequest, proposal: Proposal) -> bool:
    """Whether it selects another form of the present collector, as UseParallelOldGC does."""
    collector = _switches_to(request)
    return bool(
        collector and collector == proposal.collector and request.name != knowledge.selector_of(collector)
    )


def _settle_rivals(
    proposal: Proposal, requests: Sequence[FlagRequest]
) -> tuple[list[FlagRequest], list[Declined]]:
    """One request per flag, and no change of collector that would undo a more important request."""
    size = heap.heap_size(proposal) or 0
    winners: dict[str, FlagRequest] = {}
    declined: list[Declined] = []
    for request in requests:
        collector = _switches_to(request)
        key = "collector" if collector else request.name
        rival = winners.get(key)
        if collector and not rival:
            tuning = (won for won in winners.values() if won.value is not None and _is_for(proposal, won))
            rival = next((won for won in tuning if not knowledge.serves(won.name, collector)), None)
        if rival is None:
            winners[key] = request
        elif key == "MaxHeapSize" and all(size < (as_number(each.value) or 0) for each in (rival, request)):
            winners[key], smaller = sorted((rival, request), key=lambda each: -float(each.value or 0))
            declined.append((smaller, InEffectError()))
        elif (rival.name, rival.value) != (request.name, request.value):
            declined.append((request, DeclinedError(f"The change for {rival.rule} takes precedence.")))
    return list(winners.values()), declined


def _is_for(proposal: Proposal, request: FlagRequest) -> bool:
    values, machine = values_of(proposal.options), proposal.machine
    likely = (defaults.default_collectors(release, values, machine)[0] for release in proposal.settings.jdk)
    return all(knowledge.serves(request.name, proposal.collector or collector) for collector in likely)


def _granted(before: Proposal, request: FlagRequest) -> Proposal:
    proposal = before.copy_for(request.rule)
    if request.value is None:
        names = ["NewSize", "MaxNewSize"] if request.name == "NewSize" else [request.name]
        if not proposal.remove(names):
            raise DeclinedError("It is not among the flags that are known.")
    elif not proposal.settings.accepts(request.name) or knowledge.topic_of(request.name) == "logging":
        traits = TRAITS[proposal.collector]
        jvm = f"JDK {proposal.settings.jdk}" if traits.is_hotspot else traits.title
        sure = f"{jvm} is sure to take without a warning"
        raise DeclinedError(f"It is not a memory or collector flag that {sure}.")
    elif (collector := _switches_to(request)) and not _is_variant(request, proposal):
        if collector == proposal.collector:
            raise InEffectError
        proposal.switch_collector(collector)
    elif not _is_for(proposal, request):
        raise DeclinedError("It belongs to another collector.")
    elif request.name in _SIZERS:
        _SIZERS[request.name](proposal, _positive(request.value))
    else:
        _set_flag(proposal, request.name, request.value)
    if request.name in _GENERATION_SIZING:
        generations.commit(proposal)
    present = dict(_objections(before))
    for subject, reason in dict(_objections(proposal)).items():
        if subject not in present:
            raise DeclinedError(reason)
    return proposal


def _positive(value: FlagValue) -> float:
    number = as_number(value)
    if number is None or not 0 < number < 2**63:
        raise DeclinedError("The value is not a positive size.")
    return number


def _set_flag(proposal: Proposal, name: str, requested: FlagValue) -> None:
    if name == "concurrentslack":
        size = round_up(int(_positive(requested)), MIB)
        if proposal.chosen(name) == size:
            raise InEffectError
        proposal.put(openj9.size_option(name, size))
        return
    if name == "MaxRAMPercentage" and proposal.chosen("MaxHeapSize"):
        raise DeclinedError("-Xmx would override it.")
    is_adaptive = (
        TRAITS[proposal.collector].sizes_adaptively and proposal.chosen("UseAdaptiveSizePolicy") is not False
    )
    if name == "SurvivorRatio" and is_adaptive and requested == proposal.jvm.assumed(name):
        raise InEffectError  # stating it would cap the survivor spaces that Parallel sizes by itself
    value, note = _within_limits(proposal, name, _typed(name, requested))
    if value == proposal.value(name):
        raise DeclinedError(note) if note else InEffectError
    proposal.put(make_option(name, value), note)
    if name == "ParallelGCThreads" and (proposal.number("ConcGCThreads") or 0) > int(value):
        threads = make_option("ConcGCThreads", defaults.marking_threads(int(value)))
        proposal.put(threads, "It may not exceed ParallelGCThreads.")


def _typed(name: str, value: FlagValue) -> FlagValue:
    """The value in the flag's own type, with sizes rounded up to what people write."""
    kind, number = tables.type_of(name) or "", as_number(value)
    if kind == "bool" and isinstance(value, bool):
        return value
    if kind.startswith("ccstr") and value in knowledge.section("choices").get(name, ()):
        return value
    if kind == "bool" or kind.startswith("ccstr") or number is None or not abs(number) < 2**63:
        raise DeclinedError("The value is not of the flag's type.")
    if kind == "double":
        return round(float(number), 4)
    if name == "G1HeapRegionSize":
        return 1 << (max(int(number), MIB) - 1).bit_length()
    if knowledge.is_size(name) or name == "ThreadStackSize":
        return round_up(int(number), MIB if number >= MIB else KIB)
    return round(number)


def _within_limits(proposal: Proposal, name: str, value: FlagValue) -> tuple[FlagValue, str]:
    """The value, cut to its ceiling where that still gains something, and a note if it was cut."""
    number, note = as_number(value), ""
    ceiling: float | None = None
    if name == "ConcGCThreads":
        ceiling = proposal.number("ParallelGCThreads")
        note = "ConcGCThreads may not exceed ParallelGCThreads."
        if ceiling is None and number != 1:
            raise DeclinedError(f"{note[:-1]}, which is unknown: give --cpus.")
    elif name == "TLABSize" and not (proposal.collector and TRAITS[proposal.collector].divides_heap):
        # Half a G1 region at most, and no more than the smallest region elsewhere.
        has_regions = TRAITS[proposal.collector].has_young_regions
        ceiling = int(proposal.number("G1HeapRegionSize") or MIB) // 2 if has_regions else 256 * KIB
        note = f"A TLAB of this collector may be at most {size_text(ceiling)}."
    elif name in ("MaxRAMPercentage", "InitialRAMPercentage"):
        ceiling = heap.percentage_limit(proposal)
        note = f"The heap may take at most {ceiling:g}% of the memory: ask for more memory."
    if number is None or ceiling is None or number <= ceiling:
        return value, ""
    if ceiling <= (proposal.number(name) or 0) < number:
        raise DeclinedError(note)
    return ceiling, note


def _objections(proposal: Proposal) -> Iterator[tuple[object, str]]:
    """What is amiss with a set of flags, each with its subject. A request may not bring a new subject."""
    jvm = proposal.jvm
    for lower, upper in (pair["flags"] for pair in knowledge.section("ordered") if pair.get("planned")):
        if lower in jvm.choices or (upper in jvm.choices and not lower.endswith("Size")):
            low, high = (proposal.number(name) or as_number(jvm.default(name)) for name in (lower, upper))
            if low and high and low > high:
                yield (lower, upper), f"{lower} may not exceed {upper}."
    young, largest = (jvm.given(name) or 0 for name in ("NewSize", "MaxNewSize"))
    maximum, initial = heap.heap_size(proposal) or math.inf, jvm.given("InitialHeapSize") or math.inf
    if max(young, largest) >= maximum or young >= initial:
        yield "NewSize", generations.CROWDED
    check = RangeCheck(proposal.options, proposal.machine)
    for at, option in enumerate(check.options):
        for release, fault in check.outcomes(at, jvm.jdk).items():
            if fault:
                named = "" if fault.kind == "rejected" else f"{option.text}: "
                yield (release, option.text), named + fault.reason
