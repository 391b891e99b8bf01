"""A YAML file as nodes that know their lines."""

from collections.abc import Iterator
from functools import cached_property

import yaml

from advisor.deployments.container import Page, Value
from advisor.model.knowledge import yaml_loader

_DEEPEST = 100  # the schema of a custom resource nests far deeper than any workload
_HINTS = {
    "```": "; remove the Markdown fence",
    "{{": "; for a template, give the output of helm template",
    "\n\t": "; indent with spaces, not tabs",
}
_MOST_VALUES = 1_000_000


class Node:
    """Asked for what it does not have, it gives an empty node."""

    def __init__(self, page: Page, node: yaml.Node | None = None, line: int = 0) -> None:
        self.page, self._node = page, node
        self.line = line or (node.start_mark.line + 1 if node else 0)  # of its key, if it has one

    def __bool__(self) -> bool:
        return bool(self._node and self._node.value and self._node.tag != "tag:yaml.org,2002:null")

    def __getitem__(self, path: str) -> "Node":
        key, _, rest = path.partition(".")
        found = self.fields.get(key, Node(self.page))
        return found[rest] if rest else found

    @cached_property
    def fields(self) -> "dict[str, Node]":
        if not isinstance(self._node, yaml.MappingNode):
            return {}
        pairs = ((key, value) for key, value in self._node.value if isinstance(key, yaml.ScalarNode))
        own = {key.value: Node(self.page, value, key.start_mark.line + 1) for key, value in pairs}
        merged = own.pop("<<", Node(self.page))
        bases = reversed(merged.items or [merged])
        return {name: node for base in bases for name, node in base.fields.items()} | own

    @cached_property
    def items(self) -> "list[Node]":
        is_list = isinstance(self._node, yaml.SequenceNode)
        return [Node(self.page, item) for item in self._node.value] if self._node and is_list else []

    @property
    def text(self) -> str:
        return str(self._node.value) if self and isinstance(self._node, yaml.ScalarNode) else ""

    def value(self, setting: str) -> Value:
        first, last = (self._node.start_mark.line + 1, self._node.end_mark.line + 1) if self._node else (1, 1)
        return self.page.value(self.text, setting, first, last)

    def stated(self, path: str) -> Value | None:
        return self[path].value(path) if self[path].text else None

    def descendants(self, skipped: tuple[str, ...] = ()) -> "Iterator[tuple[str, Node]]":
        """Each with its key."""
        for key, node in [*self.fields.items(), *(("", item) for item in self.items)]:
            if key not in skipped:
                yield key, node
                yield from node.descendants(skipped)


def documents(page: Page) -> list[Node]:
    text = "\n".join(page.lines)
    try:
        _check_size(page, yaml.parse(text, yaml_loader()))
        return [Node(page, document) for document in yaml.compose_all(text, yaml_loader())]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        # The parser's own words may quote the file.
        hint = next((hint for sign, hint in _HINTS.items() if sign in text), "")
        raise page.fault(mark.line + 1 if mark else 1, f"not valid YAML{hint}") from None


def _check_size(page: Page, events: Iterator[yaml.Event]) -> None:
    """As it would be with its aliases expanded."""
    extents: dict[str | None, tuple[int, int]] = {}  # the values and the depth under each anchor
    open_nodes: list[tuple[str | None, int, int]] = []
    values = deepest = 0
    for event in events:
        if isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, deepest_before = open_nodes.pop()
            extents[anchor] = values - values_before, deepest - len(open_nodes)
            deepest = max(deepest, deepest_before)
        elif isinstance(event, yaml.CollectionStartEvent):
            extents[event.anchor] = _MOST_VALUES, 0  # an alias within its own anchor has no end
            open_nodes.append((event.anchor, values, deepest))
            values, deepest = values + 1, len(open_nodes)
        elif isinstance(event, yaml.NodeEvent):
            size, depth = extents.get(event.anchor, (1, 0)) if isinstance(event, yaml.AliasEvent) else (1, 0)
            values, deepest = values + size, max(deepest, len(open_nodes) + depth)
        if values > _MOST_VALUES or deepest > _DEEPEST:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise page.fault(
                line, f"more than {_MOST_VALUES:,} values or {_DEEPEST} levels, aliases included"
            )
