"""Sizes the generations together, so that no change leaves the program less room than it may need."""

from advisor.flags.defaults import same_value
from advisor.flags.option import young_size_option
from advisor.flags.plan.heap import check_initial, heap_limit, heap_size, set_size
from advisor.flags.plan.proposal import DeclinedError, InEffectError, Proposal
from advisor.flags.values import round_up, size_text
from advisor.model.collectors import TRAITS
from advisor.model.units import MIB

CROWDED = "The young generation must be smaller than the heap."
_MARGIN = 1.1
_ROUNDING = 0.98  # the JVM aligns sizes, and logs cut them to whole megabytes
_OPENJ9_TENURE = ["mo", "mos", "mox"]


def set_young_size(proposal: Proposal, size: float) -> None:
    target, maximum = round_up(int(size), MIB), heap_size(proposal) or heap_limit(proposal)
    if all(same_value(name, target, proposal.value(name)) for name in ("NewSize", "MaxNewSize")):
        raise InEffectError
    if maximum and target >= maximum:
        raise DeclinedError(CROWDED)
    proposal.put(young_size_option(target))


def commit(proposal: Proposal) -> None:
    """After a change of sizes, start the heap large enough. A generation that starts small grows only by
    Full GCs or, without adaptive sizing, hardly at all.
    """
    heap, initial = heap_size(proposal) or proposal.footprint.heap, heap_size(proposal, "InitialHeapSize")
    young = proposal.given("NewSize")
    is_young_new = any(entry.rule and entry.option.name == "NewSize" for entry in proposal.entries)
    proposal.remove(_OPENJ9_TENURE, "The tenure space then takes what the nursery leaves.")
    if TRAITS[proposal.collector].sizes_adaptively and proposal.chosen("UseAdaptiveSizePolicy") is False:
        wanted, note = heap, "Without adaptive sizing the generations keep the size that they start with."
    elif young and is_young_new and young > (proposal.settings.given("NewSize") or 0):
        wanted = young + (proposal.footprint.old_committed or young)
        wanted = min(wanted, heap or wanted)
        note = "The old generation must not start smaller than it is now."
    else:
        return
    if wanted and (initial or 0) < _ROUNDING * wanted:
        check_initial(proposal, wanted, "The initial heap")
        set_size(proposal, "InitialHeapSize", round_up(int(wanted), MIB) if wanted != heap else wanted, note)


def _room(proposal: Proposal) -> float | None:
    """For long-lived data."""
    heap, seen = heap_size(proposal) or proposal.footprint.heap, proposal.footprint
    if not heap or not proposal.collector or not TRAITS[proposal.collector].divides_heap:
        return heap
    if young := proposal.given("MaxNewSize") or proposal.given("mnx"):
        return heap - young
    if ratio := proposal.given("NewRatio"):
        return heap * ratio / (ratio + 1)
    return heap * seen.old / seen.heap if seen.old and seen.heap else heap * 2 / 3


def check_room(before: Proposal, after: Proposal) -> None:
    """A Full GC may have met a quiet moment, so the room is held against the most that can have been live."""
    room, former, seen = _room(after), _room(before), after.footprint
    if room is None or former is None:
        return
    needed = _MARGIN * (seen.most_live or 0)
    if TRAITS[after.collector].sweeps and (start := after.number("CMSInitiatingOccupancyFraction") or 0) > 0:
        needed = max(needed, _MARGIN * (seen.live or 0) * 100 / start)  # or its cycles never rest
    if room < _ROUNDING * min(needed, former, seen.old or former):
        size = size_text(round_up(int(needed), MIB))
        raise DeclinedError(f"The program may need {size} for long-lived data.")
