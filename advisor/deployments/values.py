"""Helm values and custom resources. Each chart has keys of its own, so values are told by what they hold."""

from collections.abc import Iterator

from advisor.deployments import kubernetes
from advisor.deployments.container import Container
from advisor.deployments.launch import HEAP_NAME, HOLDS_OPTIONS, OPTIONS_NAME, STARTS_AS_OPTIONS, shown_name
from advisor.deployments.tree import Node

_COMPONENT_KEYS = {"resources", "image", "replicas", "replicaCount"}
_READ_AS_IN_A_POD = ("command", "args", "resources", "image")
_SKIPPED = ("metadata", "status", "annotations", "podAnnotations")


def containers(document: Node) -> list[Container]:
    """The top of the file, and each part that has an image or resources of its own."""
    inner = (node for _, node in document.descendants(_SKIPPED) if _is_component(node))
    found = map(_container, [document, *inner])
    return [
        each for each in found if each.image or each.memory or each.options or each.variables or each.heap
    ]


def _is_component(node: Node) -> bool:
    return not _COMPONENT_KEYS.isdisjoint(node.fields)


def _container(component: Node) -> Container:
    container = kubernetes.container_of(component, {})
    container.home = f"the JVM options of the chart, in {component.page.name}"
    image = component["image"]
    if name := image["repository"].text or image["name"].text or image.text:
        tag = image["tag"].text or component["imageTag"].text
        container.image = f"{name}:{tag}" if tag else name
    variables = list(container.variables)
    for key, node in _own_settings(component):
        setting = shown_name(key, "the options")
        if node.items and all(item["name"] for item in node.items):
            kubernetes.add_variables(container, node, {})
        elif key in ("-Xms", "-Xmx") and node.text:  # as Strimzi has them
            container.options.append(node.value("jvmOptions")._replace(text=key + node.text))
        elif HEAP_NAME.fullmatch(key) and node.text:
            container.heap = node.value(setting)
        elif key.isupper() and node.text and key not in variables:
            container.variables[key] = node.value(setting)
        else:
            texts = [each for each in node.items or [node] if each.text]
            is_named = OPTIONS_NAME.fullmatch(key) and all(
                STARTS_AS_OPTIONS.match(each.text) for each in texts
            )
            if is_named or any(HOLDS_OPTIONS.search(each.text) for each in texts):
                container.options += [each.value(setting) for each in texts]
    return container


def _own_settings(node: Node) -> Iterator[tuple[str, Node]]:
    for key, value in node.fields.items():
        if key in (*_READ_AS_IN_A_POD, *_SKIPPED) or _is_component(value):
            continue
        yield from _own_settings(value) if value.fields else [(key, value)]
