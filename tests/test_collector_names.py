"""Code asks for a collector's traits or calls its class. Only these files may name one."""

import ast
from pathlib import Path

import advisor
from advisor.flags import knowledge
from advisor.model.collectors import TRAITS

PACKAGE = Path(advisor.__file__).parent
MAY_NAME = {
    "model/jdk.py": "It declares the names.",
    "model/collectors.py": "It holds each collector's traits.",
    "derive/collectors/*.py": "These are the collectors' own modules.",
    "readers/gclog/grammar/*.py": "A line's spelling tells which collector wrote it.",
    "sizing/replay/*.py": "These are the models of the collectors.",
    "sizing/fit/layout.py": "It reads each collector's own settings out of its log.",
    "readers/partial/*.py": "Crash reports and monitors each have names of their own for the collectors.",
    "readers/flight/recording.py": "A recording has names of its own for the collectors.",
    "flags/openj9.py": "It is OpenJ9's own module for options.",
    "flags/option.py": "OpenJ9's options are a form of their own, which it declares.",
    "flags/read/parsing.py": "It is the grammar of options, OpenJ9's among them.",
}
NAMES = {
    *filter(None, TRAITS),
    *(traits.title for traits in TRAITS.values()),
    *(flag for flags in knowledge.section("selectors").values() for flag in flags),
}


def names_a_collector(path: Path) -> bool:
    """By a string that is its id, its title or the flag that selects it. Sentences and imports do not count."""
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return any(isinstance(node, ast.Constant) and node.value in NAMES for node in nodes)


def test_no_other_file_names_a_collector() -> None:
    allowed = {path for pattern in MAY_NAME for path in PACKAGE.glob(pattern)}
    assert [path for path in PACKAGE.rglob("*.py") if path not in allowed and names_a_collector(path)] == []


def test_each_exception_is_needed() -> None:
    assert [pattern for pattern in MAY_NAME if not any(map(names_a_collector, PACKAGE.glob(pattern)))] == []
