"""The memory budget: what a JVM needs beside its heap, and so which heap fits which limit.

docs/evidence/memory.md says how the estimates were calibrated, and how close they come.
"""

import math
from typing import NamedTuple

from advisor.flags.settings import Settings
from advisor.flags.values import round_up
from advisor.model.collectors import TRAITS
from advisor.model.memory import Basis, Part
from advisor.model.units import KIB, MIB

# Most of what lies beside the heap grows with the amount of code, which metaspace measures.
SERVICE_CLASSES = 64 * MIB  # a service on a framework, assumed where nothing is measured
FEWEST_CLASSES = 4 * MIB  # a small program
# Of a limit, for what no budget sees: native libraries, the allocator's waste, the page cache and bursts.
SPARE = 1 / 8

_CLASS_SPACE_SHARE = 0.12
_RESIDENT_STACK = 100 * KIB  # the rest of a stack is never touched


class Line(NamedTuple):
    basis: Basis  # of `most`
    peak: float  # in the run that was recorded
    most: float  # with the heap and every capped part at its maximum


def budget(settings: Settings, heap: float, assumed_classes: float = SERVICE_CLASSES) -> dict[Part, Line]:
    """For a maximum heap of this size."""
    use = settings.use
    touched = min(use.heap_touched or heap, heap)
    class_cap = settings.given("MaxMetaspaceSize") or math.inf
    classes = use.classes or min(assumed_classes, class_cap)
    threads = use.threads or 20 + classes / MIB
    tables = TRAITS[settings.collector].overhead
    share = tables.older_share if settings.jdk.high < tables.leaner_from else tables.share
    estimates: dict[Part, float] = {
        "class space": _CLASS_SPACE_SHARE * classes,
        "code cache": min(4 * MIB + 0.5 * classes, settings.given("ReservedCodeCacheSize") or 240 * MIB),
        "thread stacks": threads * _RESIDENT_STACK,
        "collector": tables.fixed + share * touched,
        "direct memory": 0.1 * classes,
        # The JVM's own code, the class archive, symbols and the compilers' working memory.
        "other": 20 * MIB + 16 * math.sqrt(classes * MIB),
    }
    sizes = estimates | dict(use.parts)
    sizes["other"] = estimates["other"] + use.parts.get("other", 0)
    sizes["metaspace"] = max(classes - sizes["class space"], 0)
    lines: dict[Part, Line] = {"heap": Line("capped", touched, heap)}
    for part in ("metaspace", *estimates):
        # Metaspace is stated together with the class space, so it is known only as well as that.
        is_measured = ("class space" if part == "metaspace" else part) in use.parts and part != "other"
        lines[part] = Line("measured" if is_measured else "estimated", sizes[part], sizes[part])

    def grows_to(part: Part, most: float, basis: Basis) -> None:
        lines[part] = Line(basis, min(lines[part].peak, most), most)

    measured_at = use.heap_committed if "collector" in use.parts else None
    growth = share * max(heap - (measured_at or touched), 0)
    grows_to("collector", sizes["collector"] + growth, "estimated" if growth else lines["collector"].basis)
    if not use.classes and class_cap < math.inf:
        grows_to("metaspace", class_cap - sizes["class space"], "capped")
    # Dead buffers are freed only by a collection, so they do fill their cap.
    if direct_cap := settings.given("MaxDirectMemorySize"):
        grows_to("direct memory", max(direct_cap, use.parts.get("direct memory", 0)), "capped")
    unexplained = (use.resident or 0) - sum(line.peak for line in lines.values())
    if unexplained > 0:
        lines["other"] = Line("measured", sizes["other"] + unexplained, sizes["other"] + unexplained)
    return lines


def total(settings: Settings, heap: float, assumed_classes: float = SERVICE_CLASSES) -> float:
    return sum(line.most for line in budget(settings, heap, assumed_classes).values())


def limit_for(settings: Settings, heap: float) -> int:
    """The container limit for a maximum heap of this size."""
    return round_up(int(total(settings, heap) / (1 - SPARE)), 64 * MIB)


def heap_within(settings: Settings, limit: float) -> int:
    """The largest heap that leaves room in this limit for all else, in whole MiB. 0 if there is none."""
    low, high = 0, int(limit) // MIB
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (
            (middle, high) if total(settings, middle * MIB) <= (1 - SPARE) * limit else (low, middle - 1)
        )
    return low * MIB
