"""spark-defaults.conf: the executors, and the driver."""

import re
from collections.abc import Iterator

from advisor.deployments.container import Container, Page, Value, jvm_bytes
from advisor.flags.option import Problem
from advisor.model.units import MIB

_PROPERTY = re.compile(r"\s*([^\s=:]+)\s*[=:]?\s*(.*?)\s*")
_DEFAULTS = {"memory": "1g", "memoryOverheadFactor": "0.1", "minMemoryOverhead": "384m"}
_OPTIONS = ("defaultJavaOptions", "extraJavaOptions")


def containers(page: Page) -> list[Container]:
    properties = {value.setting: value for value in _properties(page)}
    master = properties.get("spark.master")
    is_confined = bool(master and master.text.startswith(("yarn", "k8s")))
    found = []
    for role in ("executor", "driver"):
        prefix = f"spark.{role}."
        own = {
            name.removeprefix(prefix): value for name, value in properties.items() if name.startswith(prefix)
        }
        if own.keys() & {"memory", "memoryOverhead", *_OPTIONS}:
            mode = properties.get("spark.submit.deployMode")
            is_in_cluster = role == "executor" or bool(mode and mode.text == "cluster")
            found.append(_container(page, prefix, own, is_confined and is_in_cluster))
    return found


def _container(page: Page, prefix: str, own: dict[str, Value], is_confined: bool) -> Container:
    first = min(value.first for value in own.values())
    own = {name: page.value(text, prefix + name, first) for name, text in _DEFAULTS.items()} | own
    heap = _size(own["memory"])
    container = Container(page, first, f"{prefix}extraJavaOptions in {page.name}", "jvm")
    container.heap = own["memory"]._replace(text=own["memory"].text + "m" * own["memory"].text.isdigit())
    for value in (own[name] for name in _OPTIONS if name in own):
        container.options.append(value._replace(text=re.sub(r"-Xmx\S*", "", value.text).strip()))
        if "-Xmx" in value.text:
            container.problems.append(Problem("rejected", "-Xmx", f"Spark refuses it; set {prefix}memory."))
    if overhead := own.get("memoryOverhead"):
        container.memory, container.limit_on_top_of_heap = overhead, _size(overhead)
    elif is_confined:
        factor = own["memoryOverheadFactor"]
        if not re.fullmatch(r"\d{0,3}\.?\d{1,9}", factor.text):
            raise page.fault(factor.first, "this is no factor; write it like 0.1")
        container.memory = own["memory"]._replace(setting=f"{prefix}memoryOverhead")
        share = int(float(factor.text) * heap) // MIB * MIB
        container.limit_on_top_of_heap = max(share, _size(own["minMemoryOverhead"]))
    return container


def _size(value: Value) -> int:
    """A bare number counts MiB."""
    size = jvm_bytes(value.text, "m")
    if size is None or "." in value.text:
        raise value.page.fault(value.first, "this is no size that Spark takes; write it like 512m or 2g")
    return size


def _properties(page: Page) -> Iterator[Value]:
    parts: list[str] = []
    for number, line in enumerate([*page.lines, ""], start=1):
        if not parts and line.lstrip().startswith(("#", "!")):
            continue
        parts.append(line.lstrip().removesuffix("\\"))
        if line.endswith("\\"):
            continue
        if found := _PROPERTY.fullmatch("".join(parts)):
            yield page.value(found[2], found[1], number - len(parts) + 1, number)
        parts = []
