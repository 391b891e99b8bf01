"""YAML files: each document goes to the reader of its kind."""

from advisor.deployments import compose, kubernetes, tree, values
from advisor.deployments.container import Container, Page


def containers(page: Page) -> list[Container]:
    documents = [each for document in tree.documents(page) for each in document["items"].items or [document]]
    settings = kubernetes.config_maps(documents)
    pods = [each for document in documents for each in kubernetes.containers(document, settings)]
    used = {value.first for pod in pods for value in (*pod.variables.values(), *pod.options) if value}
    found = list(pods)
    for document in documents:
        kind = document["kind"].text
        is_unused = used.isdisjoint(node.value("").first for node in document["data"].fields.values())
        if any(service["image"].text or service["build"] for service in document["services"].fields.values()):
            found += compose.containers(document)
        elif not kind or (kind == "ConfigMap" and is_unused) or _is_custom_workload(document):
            found += values.containers(document)
    return found


def _is_custom_workload(document: tree.Node) -> bool:
    """An operator makes the pods from it."""
    is_definition = document["kind"].text == "CustomResourceDefinition"
    return bool(document["spec"]) and not is_definition and not kubernetes.pod_containers(document)
