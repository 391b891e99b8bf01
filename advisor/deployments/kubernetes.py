"""The containers of Kubernetes workloads."""

import re
from collections.abc import Mapping, Sequence

from advisor.deployments.container import BUDGETS, Container, Value
from advisor.deployments.launch import HOLDS_OPTIONS, shown_name
from advisor.deployments.tree import Node

ConfigMaps = Mapping[str, Mapping[str, Node]]

_REFERENCE = re.compile(r"(?<!\$)\$\(([A-Za-z_]\w*)\)")


def config_maps(documents: Sequence[Node]) -> ConfigMaps:
    return {
        each["metadata.name"].text: each["data"].fields
        for each in documents
        if each["kind"].text == "ConfigMap"
    }


def pod_containers(document: Node) -> list[Node]:
    """A pod's template lies at another depth in each kind of workload."""
    nodes = document.descendants(skipped=("metadata", "status"))
    return [item for key, node in nodes if key in ("initContainers", "containers") for item in node.items]


def containers(document: Node, settings: ConfigMaps) -> list[Container]:
    statuses = [*document["status.containerStatuses"].items, *document["status.initContainerStatuses"].items]
    lists = (node for key, node in document.descendants(skipped=("metadata", "status")) if key == "volumes")
    volumes = {volume["name"].text: volume["configMap.name"].text for each in lists for volume in each.items}
    annotations = (node for key, node in document.descendants(skipped=("status",)) if key == "annotations")
    budgets = {
        key: node.value(key) for each in annotations for key, node in each.fields.items() if key in BUDGETS
    }
    found = []
    for node in pod_containers(document) if document["kind"] else ():
        container = container_of(node, settings)
        container.workload, container.name = document["metadata.name"].text, node["name"].text
        container.budgets = budgets
        for mount in node["volumeMounts"].items:
            files = settings.get(volumes.get(mount["name"].text, ""), {}).values()
            container.options += [
                each.value("the ConfigMap") for each in files if HOLDS_OPTIONS.search(each.text)
            ]
        for status in (each for each in statuses if each["name"].text == node["name"].text):
            for reason in (status["lastState.terminated.reason"], status["state.terminated.reason"]):
                if reason.text == "OOMKilled":
                    container.kill = reason.value("reason").stated(reason.text).quote
        found.append(container)
    return found


def container_of(node: Node, settings: ConfigMaps) -> Container:
    home = f"a new variable JAVA_TOOL_OPTIONS of the container at {node.page.name}:{node.line}"
    container = Container(node.page, node.line, home, image=node["image"].text)
    container.memory, container.cpus = (
        node.stated("resources.limits.memory"),
        node.stated("resources.limits.cpu"),
    )
    for source in node["envFrom"].items:
        data = settings.get(source["configMapRef.name"].text)
        container.imports_variables |= data is None
        for key, value in (data or {}).items():
            name = source["prefix"].text + key
            container.variables[name] = value.value(shown_name(name, "data"))
    add_variables(container, node["env"], settings)
    container.entrypoint, container.arguments = (
        [expanded(word.value(key), container) for word in node[key].items] or None
        for key in ("command", "args")
    )
    return container


def add_variables(container: Container, variables: Node, settings: ConfigMaps) -> None:
    for variable in variables.items:
        name, source = variable["name"].text, variable["valueFrom.configMapKeyRef"]
        node = settings.get(source["name"].text, {}).get(source["key"].text) if source else variable["value"]
        is_known = node is not None and (source or not variable["valueFrom"])
        value = node.value(shown_name(name, "env")) if node is not None and is_known else None
        container.variables[name] = value and expanded(value, container)


def expanded(value: Value, container: Container) -> Value:
    """Kubernetes replaces `$(NAME)` by a variable above. One whose value is not known stays, as `$(NAME)`."""

    def text_of(reference: re.Match[str]) -> str:
        known = container.variables.get(reference[1])
        return known.text if known else reference[0]

    return value._replace(text=_REFERENCE.sub(text_of, value.text)[:100_000])
