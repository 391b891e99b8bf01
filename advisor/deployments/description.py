"""The output of `kubectl describe`, which nests by indentation but is no YAML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisor.deployments.container import Container, Page, Value
from advisor.deployments.kubernetes import expanded
from advisor.deployments.launch import shown_name

_FIELD = re.compile(r"([A-Za-z_][\w .-]*):(?:\s+(.*)|$)")


class _Entry(NamedTuple):
    line: int
    text: str
    below: "list[_Entry]"

    @property
    def key(self) -> str:
        return found[1] if (found := _FIELD.fullmatch(self.text)) else ""

    @property
    def rest(self) -> str:
        return self.text[len(self.key) + 1 :].strip() if self.key else self.text

    def all_below(self) -> "list[_Entry]":
        return [each for entry in self.below for each in (entry, *entry.all_below())]

    def field(self, key: str) -> "_Entry | None":
        return next((entry for entry in self.below if entry.key == key), None)


def containers(page: Page) -> list[Container]:
    lists = (entry for entry in _outline(page).all_below() if entry.key in ("Containers", "Init Containers"))
    return [_container(page, entry) for each in lists for entry in each.below if entry.below]


def _outline(page: Page) -> _Entry:
    top = _Entry(0, "", [])
    open_entries = [(-1, top)]
    for number, line in enumerate(page.lines, start=1):
        if not line.strip():
            continue
        indent = len(line) - len(line.lstrip())
        while open_entries[-1][0] >= indent or len(open_entries) > 12:
            open_entries.pop()
        entry = _Entry(number, line.strip(), [])
        open_entries[-1][1].below.append(entry)
        open_entries.append((indent, entry))
    return top


def _container(page: Page, entry: _Entry) -> Container:
    container = Container(page, entry.line, "a new variable JAVA_TOOL_OPTIONS of the container")
    for field in entry.below:
        if field.key == "Image":
            container.image = field.rest
        elif field.key == "Limits":
            container.memory, container.cpus = (
                page.value(limit.rest, f"resources.limits.{name}", limit.line)
                if (limit := field.field(name))
                else None
                for name in ("memory", "cpu")
            )
        elif field.key in ("State", "Last State") and (reason := field.field("Reason")):
            if reason.rest == "OOMKilled":
                container.kill = page.value(reason.rest, "Reason", reason.line).stated(reason.rest).quote
        elif field.key == "Environment":
            for name, value in _variables(page, field):
                container.variables[name] = value and expanded(value, container)
        elif field.key == "Environment Variables from":
            container.imports_variables = True
    container.entrypoint, container.arguments = (
        [expanded(page.value(word.text, key.lower(), word.line), container) for word in words.all_below()]
        if (words := entry.field(key))
        else None
        for key in ("Command", "Args")
    )
    _join_script(container)
    return container


def _variables(page: Page, environment: _Entry) -> Iterator[tuple[str, Value | None]]:
    """A value of several lines goes on below its name, at any depth."""
    groups: list[list[_Entry]] = []
    for entry in environment.below:
        if entry.key or not groups:
            groups.append([])
        groups[-1] += [entry, *entry.all_below()]
    for first, *more in groups:
        text = " ".join([first.rest, *(entry.text for entry in more)])
        value = page.value(text, shown_name(first.key, "env"), first.line, more[-1].line if more else 0)
        yield first.key, None if text.startswith("<set to") else value


def _join_script(container: Container) -> None:
    """Each line of a shell's script is printed as if it were an argument."""
    words = [*(container.entrypoint or ()), *(container.arguments or ())]
    if words[2:] and words[0].text.endswith("sh") and words[1].text.startswith("-") and "c" in words[1].text:
        script = words[2]._replace(text="\n".join(word.text for word in words[2:]), last=words[-1].last)
        container.entrypoint, container.arguments = [*words[:2], script], None
