"""The services of a Compose file."""

import shlex

from advisor.deployments.container import BUDGETS, Container, Value
from advisor.deployments.launch import shown_name, with_defaults
from advisor.deployments.tree import Node


def containers(document: Node) -> list[Container]:
    return [_container(name, service) for name, service in document["services"].fields.items()]


def _container(workload: str, service: Node) -> Container:
    home = f"a new variable JAVA_TOOL_OPTIONS of the service at {service.page.name}:{service.line}"
    container = Container(
        service.page, service.line, home, "jvm", image=with_defaults(service["image"].text, {})
    )
    container.workload, container.name = workload, service["container_name"].text
    labels = [(key, node.text, node) for key, node in service["labels"].fields.items()]
    labels += [(*node.text.partition("=")[::2], node) for node in service["labels"].items]
    container.budgets = {
        key: node.value(key)._replace(text=text) for key, text, node in labels if key in BUDGETS
    }
    memory = service.stated("deploy.resources.limits.memory") or service.stated("mem_limit")
    cpus = service.stated("deploy.resources.limits.cpus") or service.stated("cpus")
    container.memory, container.cpus = memory and _interpolated(memory), cpus and _interpolated(cpus)
    container.imports_variables = bool(service["env_file"] or service["extends"])
    # A name without a value takes it from the shell that runs Compose.
    for name, node in service["environment"].fields.items():
        container.variables[name] = (
            _interpolated(node.value(shown_name(name, "environment"))) if node else None
        )
    for node in service["environment"].items:
        name, has_value, text = node.text.partition("=")
        value = node.value(shown_name(name, "environment"))._replace(text=text)
        container.variables[name] = _interpolated(value) if has_value else None
    container.entrypoint, container.arguments = (
        _words(service[key], key) for key in ("entrypoint", "command")
    )
    return container


def _interpolated(value: Value) -> Value:
    """With the defaults, as when the variables of the host are not set. `$$` is a dollar for the container."""
    return value._replace(text="$".join(with_defaults(part, {}) for part in value.text.split("$$")))


def _words(command: Node, key: str) -> list[Value] | None:
    """A string is split as a shell would, but no shell runs it."""
    if command.items:
        return [_interpolated(word.value(key)) for word in command.items]
    whole = _interpolated(command.value(key))
    try:
        return [whole._replace(text=word) for word in shlex.split(whole.text)] or None
    except ValueError:
        raise command.page.fault(command.line, "a quote is not closed") from None
