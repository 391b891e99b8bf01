"""Grants requests for the heap's size, in the terms that the user sizes it in."""

import math
from dataclasses import replace

from advisor.flags.budget import heap_within, limit_for
from advisor.flags.defaults import SMALL_MEMORY, same_value
from advisor.flags.option import make_option, values_of
from advisor.flags.plan.proposal import InEffectError, NeedsMemoryError, Proposal
from advisor.flags.settings import Settings
from advisor.flags.values import as_number, round_up, size_text
from advisor.model.collectors import TRAITS
from advisor.model.units import GIB, MIB

_BLIND_PERCENT = 75.0  # of a memory whose size is unknown, so that no budget can be drawn up
_SMALLEST_GAIN = 1.05
# From 32 GiB references take twice the room, so a heap must be half as large again to hold more.
_COMPACT_HEAP, _WIDE_HEAP, _WORTHWHILE_HEAP = (31 * GIB, 32 * GIB, 48 * GIB)
_TOO_LARGE = "would leave too little memory for the rest of the JVM"


def _percentage(proposal: Proposal) -> float | None:
    """The share of memory that sizes the heap, if the user sizes it so."""
    return proposal.given("MaxRAMPercentage") if proposal.chosen("MaxHeapSize") is None else None


def _logged_share(proposal: Proposal, name: str) -> tuple[float, float] | None:
    """The logged heap and the flag that sized it. They tell a container's memory, where a log states the host's."""
    now = proposal.settings
    heap, share = as_number(now.observed.get("MaxHeapSize")), now.given(name)
    return (heap, share) if heap and share and now.chosen("MaxHeapSize") is None else None


def _percentage_base(proposal: Proposal) -> float | None:
    """The memory that the JVM takes its percentages of."""
    memory = proposal.machine.memory
    if logged := _logged_share(proposal, "MaxRAMPercentage"):
        derived = logged[0] * 100 / logged[1]
        return memory if same_value("MaxRAM", memory, derived) else derived
    return proposal.given("MaxRAM") or memory


def heap_size(proposal: Proposal, name: str = "MaxHeapSize") -> float | None:
    """MaxHeapSize or InitialHeapSize of the next run."""
    share, base = proposal.given(name.replace("HeapSize", "RAMPercentage")), _percentage_base(proposal)
    if proposal.chosen(name) is None and share and base:
        return base * share / 100
    if name == "MaxHeapSize" and proposal.settings.whole:
        return proposal.jvm.max_heap() or None
    return proposal.number(name)


def _memory(proposal: Proposal) -> float | None:
    deployment = proposal.settings.deployment
    if deployment and deployment.limit_follows_heap:
        return None
    memories = (
        proposal.machine.memory,
        proposal.given("MaxRAM"),
        _percentage(proposal) and _percentage_base(proposal),
        math.prod(_logged_share(proposal, "MaxRAMFraction") or [0]),
    )
    return min((size for size in memories if size), default=None)


def _next_settings(proposal: Proposal) -> Settings:
    return replace(proposal.settings, collector=proposal.collector, choices=values_of(proposal.options))


def heap_limit(proposal: Proposal) -> int | None:
    """The largest heap that the memory budget allows."""
    memory = _memory(proposal)
    return heap_within(_next_settings(proposal), memory) if memory else None


def percentage_limit(proposal: Proposal) -> float:
    limit, base = heap_limit(proposal), _percentage_base(proposal)
    return _BLIND_PERCENT if limit is None or not base else float(100 * limit // base)


def _needs_memory(proposal: Proposal, subject: str, heap: float) -> NeedsMemoryError:
    needed, deployment = limit_for(_next_settings(proposal), heap), proposal.settings.deployment
    if deployment and deployment.limit:
        advice = f"raise {deployment.limit} to at least {deployment.size_text(needed)}"
    else:
        advice = f"ask for at least {size_text(needed)} of memory"
    return NeedsMemoryError(f"{subject} {_TOO_LARGE}: {advice}.")


def check_initial(proposal: Proposal, size: float, subject: str) -> None:
    """A heap that the run has already committed takes nothing more."""
    limit, committed = heap_limit(proposal), proposal.settings.use.heap_committed or 0
    if limit is not None and size > max(limit + 2 * MIB, _SMALLEST_GAIN * committed):
        raise _needs_memory(proposal, subject, size)


def set_size(proposal: Proposal, name: str, size: float, note: str = "") -> None:
    share_name, base = name.replace("HeapSize", "RAMPercentage"), _percentage_base(proposal)
    share = _percentage(proposal)
    if share and base and base >= SMALL_MEMORY and proposal.chosen(name) is None:
        exact = round(100 * size / base, 6)
        most = max(percentage_limit(proposal), math.floor(exact)) if name == "MaxHeapSize" else share
        proposal.put(make_option(share_name, float(min(math.ceil(exact), most))), note)
        return
    option = make_option(name, int(size) // MIB * MIB)
    if proposal.chosen(name) is None:
        proposal.remove([share_name], f"{option.text} overrides it.")
    proposal.put(option, note)


def _loses_compressed_pointers(proposal: Proposal, current: float | None, target: int) -> bool:
    traits = TRAITS[proposal.settings.collector]
    has_compressed = traits.has_compressed_pointers and traits.is_hotspot
    is_compressed = has_compressed and proposal.value("UseCompressedOops") is not False
    is_in_gap = current is not None and current < _WIDE_HEAP <= target < _WORTHWHILE_HEAP
    return is_compressed and is_in_gap and proposal.chosen("ObjectAlignmentInBytes") is None


def set_max_heap(proposal: Proposal, size: float) -> None:
    current, initial = heap_size(proposal), heap_size(proposal, "InitialHeapSize")
    target, limit, note = round_up(int(size), MIB), heap_limit(proposal), ""
    if current and same_value("MaxHeapSize", target, current):
        raise InEffectError
    if _loses_compressed_pointers(proposal, current, target):
        target = _COMPACT_HEAP if current and current <= 0.8 * _COMPACT_HEAP else _WORTHWHILE_HEAP
        note = "The heap must grow, and one of 32 to 47 GB would hold no more than 31 GB: it loses compressed pointers."
    is_shrinking = current is not None and target < current
    if limit is not None and target > limit and not is_shrinking:
        if _loses_compressed_pointers(proposal, current, limit):
            limit = _COMPACT_HEAP
        if limit <= (current or proposal.footprint.heap or 0) * _SMALLEST_GAIN:
            raise _needs_memory(proposal, f"A heap of {size_text(target)}", target)
        note = f"Held to what the memory budget allows; the full {size_text(target)} needs more memory."
        target = limit
    is_initial_set = proposal.chosen("InitialHeapSize") or proposal.chosen("InitialRAMPercentage")
    set_size(proposal, "MaxHeapSize", target, note)
    reached = heap_size(proposal) or target
    if not initial and not proposal.settings.known and proposal.footprint.is_fixed:
        set_size(
            proposal,
            "InitialHeapSize",
            reached,
            "In the log the heap started at about its largest size, so it starts at its new size too.",
        )
    if not initial or (proposal.settings.whole and not is_initial_set):
        return
    if same_value("MaxHeapSize", initial, current):
        set_size(proposal, "InitialHeapSize", reached, "It was equal to the maximum heap, and stays so.")
    elif initial > reached:
        set_size(proposal, "InitialHeapSize", reached, "It may not exceed the maximum heap.")


def set_initial_heap(proposal: Proposal, size: float) -> None:
    maximum, target = heap_size(proposal), float(round_up(int(size), MIB))
    # A request for the old maximum means "equal to the maximum", wherever that has moved.
    is_old_maximum = same_value("MaxHeapSize", target, proposal.settings.value("MaxHeapSize"))
    if maximum and (target > maximum or is_old_maximum):
        target = maximum
    if same_value("InitialHeapSize", target, heap_size(proposal, "InitialHeapSize")):
        raise InEffectError
    check_initial(proposal, target, f"An initial heap of {size_text(round(target))}")
    set_size(proposal, "InitialHeapSize", target)
