"""OpenJ9's options, as far as its manual speaks of them. It skips -XX flags that it does not know."""

import re
from collections.abc import Iterator, Sequence

from advisor.flags import knowledge, tables
from advisor.flags.option import Fault, Option, refused, selected
from advisor.flags.values import as_number, size_text
from advisor.model.jdk import Collector


def implied_by(options: Sequence[Option]) -> Collector | None:
    return None if all(option.is_hotspot for option in options) or selected(options) else "openj9"


def honours(name: str) -> bool:
    return name == "concurrentslack" or knowledge.matches(knowledge.section("openj9")["shared"], name)


def size_option(name: str, size: int) -> Option:
    return Option(name, f"-X{name}{size_text(size)}", "openj9", "memory", size)


def faults(options: Sequence[Option]) -> Iterator[tuple[int, Fault]]:
    for at, option in enumerate(options):
        is_foreign = option.topic == "memory" and option.is_hotspot and tables.type_of(option.name)
        if is_foreign and not honours(option.name):
            yield at, Fault("ineffective", "It is a HotSpot flag, and this JVM is OpenJ9.")
    sizes = {re.split(r"\d", each.text)[0]: at for at, each in enumerate(options) if as_number(each.value)}
    for both in sizes.keys() & {"-Xmn", "-Xmo"}:
        for one in sorted(sizes.keys() & {f"{both}s", f"{both}x"}):
            at, other = sorted((sizes[both], sizes[one]), key=lambda each: options[each].origin == "log")
            yield at, refused(f"OpenJ9 does not take it beside {options[other].text}.")
