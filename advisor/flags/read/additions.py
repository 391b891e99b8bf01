"""Tells the user's options in a listing from those that the JVM added.

Where the listing has no labels, a value is the JVM's only if the JVM would derive just that from the other flags.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from advisor.flags import defaults, knowledge
from advisor.flags.defaults import Machine
from advisor.flags.option import Option, make_option, selected, values_of
from advisor.flags.values import FlagValue, as_number, round_up
from advisor.model.collectors import TRAITS
from advisor.model.units import KIB, MIB

Values = Mapping[str, FlagValue]

_RUNNING = "MinHeapDeltaBytes"  # only a running JVM lists it, with the sizes that it set up its heap by
_HEAP_DELTAS = (192 * KIB, 256 * KIB, 512 * KIB, 2 * MIB)  # its default, as each collector aligns it
_LEAST_HEAP = 8 * MIB
_CMS_YOUNG_PER_WORKER = 64 * MIB * 1.3


def split_listing(
    options: Sequence[Option], machine: Machine
) -> tuple[list[Option], dict[str, FlagValue], list[Option]]:
    """The user's options, the values that the JVM set, and the heap sizes among them that are in doubt."""
    listed = [option for option in options if option.listed]
    if not listed:
        return list(options), {}, []
    values = values_of(listed)
    memory = int(_number(values, "MaxRAM")) or machine.memory
    machine = Machine(machine.collector or next(iter(selected(listed)), None), machine.cpus, memory)
    guessed = _constants(values) | _derived(values, machine) | _heap_sizes(values, memory)
    guessed |= _young_sizes(values, machine) | _threads(values, machine)
    added = {each.name for each in listed if (each.name in guessed if each.by_jvm is None else each.by_jvm)}
    if _near(values.get("MinHeapSize"), values.get("InitialHeapSize")):
        added.add("MinHeapSize")  # -Xms sets both
    own = [_respelled(option) for option in options if not (option.listed and option.name in added)]
    theirs = [option for option in listed if option.name in added]
    doubtful = [_respelled(option) for option in theirs if _may_be_typed(option, values, memory)]
    return own, values_of(theirs), doubtful


def _may_be_typed(option: Option, values: Values, memory: int | None) -> bool:
    if option.by_jvm or option.name not in defaults.RAM_PERCENTAGES:
        return False
    percentage = defaults.ram_percentage(values, option.name)
    is_whole = not _number(values, option.name) % MIB
    if option.name == "InitialHeapSize":  # the other listings tell whether -Xms was given
        return is_whole and not percentage and "MinHeapSize" not in values and _RUNNING not in values
    usual = defaults.RAM_PERCENTAGES
    implied = memory or _implied_memory(values)
    if (memory or not percentage) and not _near(
        option.value, implied * (percentage or usual[option.name]) / 100
    ):
        return True
    return is_whole and not (percentage and memory)


def _respelled(option: Option) -> Option:
    """A listing counts in bytes; show -Xmx4g as people write it."""
    if not option.listed or option.value is None:
        return option
    usual = make_option(option.name, option.value)
    return replace(option, text=usual.text, form=usual.form)


def _near(first: FlagValue | None, second: FlagValue | None) -> bool:
    one, other = as_number(first), as_number(second)
    return bool(one and other and abs(one - other) <= max(2 * MIB, other / 200))


def _number(values: Values, name: str) -> float:
    return as_number(values.get(name)) or 0


def _implied_memory(values: Values) -> float:
    """If the JVM chose the initial heap."""
    return _number(values, "InitialHeapSize") * 100 / defaults.RAM_PERCENTAGES["InitialHeapSize"]


def _is_round(size: float) -> bool:
    """As people write sizes."""
    return not (size % (16 * MIB) and size % (50 * MIB))


def _constants(values: Values) -> set[str]:
    signs = knowledge.section("added_to_listings")
    added = {name for name, beside in signs.items() if knowledge.has_all(values, beside)}
    if "SurvivorRatio" in values:  # CMS then leaves the threshold alone
        added.discard("MaxTenuringThreshold")
    # From 17 on, a percentage makes the JVM note the machine's memory in MaxRAM.
    if "MinHeapSize" in values and any("RAMP" in name or "RAMF" in name for name in values):
        added.add("MaxRAM")
    if not values.get(knowledge.UNLOCKS["diagnostic"]):  # without which only the JVM can set them
        added |= {"ZOldGCThreads", "ZYoungGCThreads"}
    return added


def _derived(values: Values, machine: Machine) -> set[str]:
    initial, maximum = _number(values, "InitialHeapSize"), _number(values, "MaxHeapSize")
    young, region = _number(values, "NewSize"), _number(values, "G1HeapRegionSize")
    metaspace, ratio = _number(values, "MaxMetaspaceSize"), _number(values, "NewRatio") or 2
    if TRAITS[machine.collector].is_concurrent:  # Shenandoah's regions are sized as G1's once were
        region = defaults.region_size(11, maximum, maximum)
    own_regions = [defaults.region_size(jdk, initial, maximum) for jdk in (11, 17)]
    cards = [8, 10, 12] if region == MIB else [8 * region / MIB]
    # An old generation that the user sized sets the initial heap, and not the other way round.
    follows_heap = young and (_is_round(initial) or not _is_round(_number(values, "OldSize")))
    exactly: dict[str, Sequence[float]] = {
        _RUNNING: [*_HEAP_DELTAS, region],
        "G1HeapRegionSize": own_regions if _RUNNING in values else [],
        "G1EagerReclaimRemSetThreshold": cards,
        "G1RemSetArrayOfCardsEntries": cards,
        "G1RemSetHowlNumBuckets": [4 if region == MIB else 8] if region else [],
        "InitialTenuringThreshold": [min(_number(values, "MaxTenuringThreshold") or 7, 7)],
    }
    nearly: dict[str, Sequence[float]] = {
        "SoftMaxHeapSize": [maximum],
        "MinHeapSize": [_LEAST_HEAP, region],
        "OldSize": [initial - young, young * ratio] if follows_heap else [],
        "CompressedClassSpaceSize": [metaspace - 8 * MIB, round_up(int(0.8 * metaspace), 16 * MIB)],
    }
    return {name for name, sizes in exactly.items() if values.get(name) in sizes} | {
        name for name, sizes in nearly.items() if any(_near(values.get(name), size) for size in sizes)
    }


def _heap_sizes(values: Values, memory: int | None) -> set[str]:
    # People write whole megabytes; a share of the machine's memory seldom is one.
    added = {name for name in defaults.RAM_PERCENTAGES if _number(values, name) % MIB}
    for name, usual in defaults.RAM_PERCENTAGES.items():
        percentage = defaults.ram_percentage(values, name)
        if _near(values.get(name), (memory or 0) * (percentage or usual) / 100) or (
            percentage and not memory
        ):
            added.add(name)
    initial = _number(values, "InitialHeapSize")
    if initial > _LEAST_HEAP and _near(values.get("MinHeapSize"), initial):  # which -Xms sets too
        added.discard("InitialHeapSize")
    elif (
        "MinHeapSize" in values
        and not memory
        and _near(values.get("MaxHeapSize"), _implied_memory(values) / 4)
    ):
        added.add("InitialHeapSize")
    elif values.keys() & {_RUNNING, "MinHeapSize"} and not _is_round(initial):
        added.add("InitialHeapSize")  # a running JVM has aligned its own choice to whole megabytes
    if "MaxHeapSize" not in added and initial == values.get("MaxHeapSize"):
        added.discard("InitialHeapSize")
    return added


def _young_sizes(values: Values, machine: Machine) -> set[str]:
    traits = TRAITS[machine.collector]
    least, most = _number(values, "NewSize"), _number(values, "MaxNewSize")
    initial, maximum = _number(values, "InitialHeapSize"), _number(values, "MaxHeapSize")
    if traits.has_young_regions:
        share = (_number(values, "G1MaxNewSizePercent") or 60) / 100
        region = _number(values, "G1HeapRegionSize") or MIB
        is_derived = _RUNNING in values and least != most and 0 <= share * maximum - most < region
        return {"MaxNewSize"} if is_derived else set()
    # Before it runs, only CMS has sized its generations, and it states the old one unless -Xmn was given.
    is_fixed = least == most and (_is_round(most) if _RUNNING in values else "OldSize" not in values)
    if is_fixed or not (_RUNNING in values or traits.sweeps):
        return set()
    share = 1 / (1 + (_number(values, "NewRatio") or 2))
    usual = share * maximum
    if traits.sweeps and not ("OldSize" in values and least == most and _near(most, usual)):
        # CMS caps it by its threads. Without their number, a round size over one thread's cap may be the user's.
        guess = 1 if _is_round(most) else math.ceil(most / _CMS_YOUNG_PER_WORKER - 0.01)
        usual = min(usual, (_workers(values, machine) or guess) * _CMS_YOUNG_PER_WORKER)
    derived = {"MaxNewSize": usual, "NewSize": min(usual, share * initial)}
    return {name for name, size in derived.items() if _near(values.get(name), size)}


def _workers(values: Values, machine: Machine) -> int | None:
    cpus = defaults.cpus_of(values, machine)
    return int(_number(values, "ParallelGCThreads")) or (cpus and defaults.parallel_threads(cpus))


def _threads(values: Values, machine: Machine) -> set[str]:
    """G1 lists these, except on the command line of JDK 8. Without the CPUs they may be the user's."""
    workers = _workers(values, machine)
    lists_them = values.keys() & {_RUNNING, "MinHeapSize", "GCDrainStackTargetSize"}
    if not (workers and lists_them and TRAITS[machine.collector].has_young_regions):
        return set()
    usual = {"G1ConcRefinementThreads": workers, "ConcGCThreads": defaults.marking_threads(workers)}
    return {name for name, threads in usual.items() if values.get(name) == threads}
