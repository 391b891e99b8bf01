"""What JVM options mean to the model."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from advisor.flags import FlagValue, Settings, defaults, knowledge, read_options
from advisor.flags.option import values_of
from advisor.flags.plan.proposal import Change
from advisor.flags.values import as_number
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector
from advisor.model.report import FlagChange
from advisor.model.units import MIB
from advisor.sizing.layout import MOST_YOUNG, SHARES_OUTSIDE_PAUSES, Layout
from advisor.sizing.workload import CannotForecastError


def _percent(value: Any) -> float:
    return float(value) / 100


# For each flag: the setting that it gives, and how.
_SETTINGS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "MaxNewSize": ("young", float),
    "NewRatio": ("young_share", lambda value: min(1 / (1 + value), MOST_YOUNG)),
    "G1MaxNewSizePercent": ("young_share", _percent),
    "G1NewSizePercent": ("least_young_share", _percent),
    "SurvivorRatio": ("survivor_ratio", lambda value: max(value, 1)),
    "TargetSurvivorRatio": ("survivor_target", _percent),
    "MaxTenuringThreshold": ("tenuring", float),
    "UseAdaptiveSizePolicy": ("is_adaptive", bool),
    "G1HeapRegionSize": ("region", lambda value: max(value, 1 << 20)),
    "G1ReservePercent": ("reserve", lambda value: min(value / 100, 0.45)),
    "MaxGCPauseMillis": ("pause_goal", lambda value: max(value, 1) / 1000),
    "InitiatingHeapOccupancyPercent": ("marking_threshold", _percent),
    "G1UseAdaptiveIHOP": ("is_threshold_fixed", lambda value: not value),
    "CMSInitiatingOccupancyFraction": (
        "marking_threshold",
        lambda value: value / 100 if value >= 0 else 0.92,
    ),
    "UseCMSInitiatingOccupancyOnly": ("is_threshold_fixed", bool),
    "UseStringDeduplication": ("shares_strings", bool),
}
_REGION_FLAGS = ("MaxGCPauseMillis", "InitiatingHeapOccupancyPercent")
_LEAST_DEFAULT_HEAP = 126 * MIB  # or half of a smaller memory
_HEAP_FLAGS = r"(Max|Initial|Min)(HeapSize|RAMPercentage|RAMFraction)|MaxRAM|NewSize"
_REQUEST_FLAGS = r"DisableExplicitGC|ExplicitGCInvokesConcurrent\w*|MetaspaceSize"
_WITHOUT_EFFECT = r"Unlock\w+|\w+OnOutOfMemoryError|PerfDisableSharedMem"


class Edit(NamedTuple):
    """Flags to lay over the present ones."""

    values: Mapping[str, FlagValue]
    removed: Collection[str] = ()

    @classmethod
    def of_changes(cls, changes: Sequence[Change | FlagChange]) -> "Edit":
        new = values_of(read_options(" ".join(change.new or "" for change in changes)).items)
        old = read_options(" ".join(change.old or "" for change in changes)).items
        return cls(new, {name for option in old for name in option.names} - new.keys())


class Sizes(NamedTuple):
    """What the log shows of the things that some flags make room for. NaN is unknown."""

    humongous_object: float  # 0 if there are none
    metaspace: float


def default_layout(collector: Collector, jdk: int, heap: float, initial: float, threads: int) -> Layout:
    traits = TRAITS[collector]
    return Layout(
        collector,
        jdk,
        heap,
        initial,
        young_share=0.6 if traits.has_young_regions else 1 / 3,
        tenuring=6 if traits.sweeps else 15,
        is_adaptive=traits.sizes_adaptively,
        region=defaults.region_size(jdk, initial, heap),
        marking_threshold=0.92 if traits.sweeps else 0.45,
        is_threshold_fixed=traits.has_young_regions and jdk <= 8,
        workers=1 if traits.is_single_threaded else threads,
        concurrent_workers=defaults.marking_threads(threads),
    )


def _is_read_by(name: str, collector: Collector) -> bool:
    if name == "UseAdaptiveSizePolicy":
        return TRAITS[collector].sizes_adaptively
    return TRAITS[collector].has_young_regions if name in _REGION_FLAGS else knowledge.serves(name, collector)


def with_values(layout: Layout, values: Mapping[str, FlagValue]) -> Layout:
    """All but the size of the heap."""
    own = (name for name in _SETTINGS if name in values and not isinstance(values[name], str))
    read = [name for name in own if _is_read_by(name, layout.collector)]
    layout = layout._replace(**{_SETTINGS[name][0]: _SETTINGS[name][1](values[name]) for name in read})  # type: ignore[arg-type]
    if TRAITS[layout.collector].has_young_regions and "NewRatio" in read:  # which fixes G1's young generation
        layout = layout._replace(least_young_share=layout.young_share)
    return layout._replace(young=layout.young or None)


def edited(logged: Layout, settings: Settings, edit: Edit, sizes: Sizes) -> Layout:
    flags = {name: value for name, value in settings.choices.items() if name not in edit.removed} | dict(
        edit.values
    )
    heap, initial = _heap_sizes(logged, settings, edit, flags)
    collector = _collector(logged, edit)
    usual = default_layout(collector, logged.jdk, heap, initial, _threads(logged, settings))
    if collector == logged.collector:
        fields = {_SETTINGS[name][0] for name in edit.removed if name in _SETTINGS} | {
            "heap",
            "initial",
            "region",
        }
        if "NewRatio" in edit.removed:
            fields.add("least_young_share")
        if "NewRatio" in edit.values and "MaxNewSize" not in flags:
            fields.add("young")
        layout = logged._replace(**{field: getattr(usual, field) for field in fields})
        kept = {name: flags[name] for name in flags if name in edit.values or name == "G1HeapRegionSize"}
        if heap == logged.heap and "G1HeapRegionSize" not in edit.removed:
            layout = layout._replace(region=logged.region)
    else:
        layout, kept = usual, flags
    layout = with_values(layout, kept)
    least_young = as_number(edit.values.get("NewSize")) or 0
    if least_young > layout.young_max:
        layout = layout._replace(young=least_young)
    if (layout.young or 0) >= heap:
        raise CannotForecastError("The young generation would be as large as the heap.")
    is_concurrent = any(
        value is True and name.startswith("ExplicitGCInvokes") for name, value in edit.values.items()
    )
    explicit_gc = "concurrent" if is_concurrent and not TRAITS[collector].relies_on_full_gc else "as logged"
    return layout._replace(
        has_humongous=not layout.region >= 2 * sizes.humongous_object > logged.region,
        explicit_gc="ignored" if edit.values.get("DisableExplicitGC") is True else explicit_gc,
        has_metaspace_room=(as_number(edit.values.get("MetaspaceSize")) or 0) >= sizes.metaspace,
    )


def _threads(logged: Layout, settings: Settings) -> int:
    cpus = defaults.cpus_of(settings.choices, settings.machine)
    return defaults.parallel_threads(cpus) if cpus and logged.workers == 1 else int(logged.workers)


def _collector(logged: Layout, edit: Edit) -> Collector:
    chosen = (knowledge.selected_by(name) for name, value in edit.values.items() if value is True)
    collector = next(filter(None, chosen), logged.collector)
    both = (TRAITS[collector], TRAITS[logged.collector])
    if collector != logged.collector and not all(
        each.divides_heap or each.has_young_regions for each in both
    ):
        old, new = TRAITS[logged.collector].title, TRAITS[collector].title
        raise CannotForecastError(f"A log of {old} does not show what {new} would cost.")
    return collector


def _heap_sizes(
    logged: Layout, settings: Settings, edit: Edit, flags: Mapping[str, FlagValue]
) -> tuple[float, float]:
    changed = {*edit.values, *edit.removed}

    def size(name: str, present: float) -> float:
        stem = name.removesuffix("HeapSize")
        if name in edit.values:
            return as_number(edit.values[name]) or present
        if name in flags or not changed & {name, f"{stem}RAMPercentage", f"{stem}RAMFraction", "MaxRAM"}:
            return present
        share = defaults.ram_percentage(flags, name) or defaults.RAM_PERCENTAGES[name]
        memory = _memory(logged, settings, edit)
        least = min(memory / 2, _LEAST_DEFAULT_HEAP) if name == "MaxHeapSize" else 8 * MIB
        return max(memory * share / 100, least) // (2 * MIB) * (2 * MIB)

    heap, initial = size("MaxHeapSize", logged.heap), size("InitialHeapSize", logged.initial)
    is_initial_stated = "InitialHeapSize" in flags or defaults.ram_percentage(flags, "InitialHeapSize")
    if logged.is_fixed and not settings.known and not is_initial_stated:
        initial = heap  # whoever fixed the heap moves both ends
    if "InitialHeapSize" in edit.values and "MaxHeapSize" not in flags:
        heap = max(heap, initial)
    return heap, min(initial, heap)


def _memory(logged: Layout, settings: Settings, edit: Edit) -> float:
    """That the JVM takes its shares of. The logged heap tells a container's, where a log states the host's."""
    if stated := as_number(edit.values.get("MaxRAM")):
        return stated
    share = defaults.ram_percentage(settings.choices, "MaxHeapSize")
    if share and settings.chosen("MaxHeapSize") is None:
        return logged.heap * 100 / share
    if memory := settings.given("MaxRAM") or settings.machine.memory:
        return memory
    raise CannotForecastError("The heap would be a share of the memory, which is unknown: give --memory.")


def unmodelled(layout: Layout, logged: Layout, settings: Settings, edit: Edit, sizes: Sizes) -> list[str]:
    """The changed flags whose effect on this run the model does not know."""

    def is_known(name: str) -> bool:
        value = edit.values.get(name)
        if value == (settings.value(name) if value is not None else settings.chosen(name)):
            return True
        if knowledge.selected_by(name):
            return layout.collector != logged.collector or knowledge.selector_of(layout.collector) == name
        if name == "G1HeapRegionSize":
            return layout.region >= logged.region and not math.isnan(sizes.humongous_object)
        if name == "UseStringDeduplication":  # a log does not show how many strings are equal
            return not layout.shares_strings and layout.jdk >= SHARES_OUTSIDE_PAUSES
        if name == "MetaspaceSize":
            return layout.has_metaspace_room
        if knowledge.matches(_REQUEST_FLAGS, name):
            return value is True
        if name in _SETTINGS:
            return not (name == "MaxGCPauseMillis" and layout.is_adaptive)
        is_foreign = knowledge.topic_of(name) == "logging" or not knowledge.serves(name, layout.collector)
        is_foreign |= knowledge.topic_of(name) == "private" and settings.accepts(name)
        return is_foreign or knowledge.matches(f"{_HEAP_FLAGS}|{_WITHOUT_EFFECT}", name)

    return [name for name in (*edit.values, *sorted(edit.removed)) if not is_known(name)]
