"""A misspelt figure would read as unknown, and its sentence would silently never be said."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import pytest

import advisor
from advisor.explain.figures import mark_names
from advisor.explain.glossary import Book, entries
from advisor.model import sentences
from advisor.model.collectors import TRAITS
from advisor.model.events import Kind, Pauses

PACKAGE = Path(advisor.__file__).parent
CODE = [node for path in PACKAGE.glob("explain/*.py") for node in ast.walk(ast.parse(path.read_text()))]


def calls(*names: str) -> Iterator[ast.Call]:
    for node in CODE:
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in names:
            yield node


def subscripts(context: type) -> Iterator[str]:
    for node in CODE:
        match node:
            case ast.Subscript(ast.Name("figures"), ast.Constant(str(name))) if isinstance(node.ctx, context):
                yield name


def produced() -> set[str]:
    grammar = "".join(path.read_text() for path in PACKAGE.glob("readers/gclog/grammar/*.py"))
    return {
        *re.findall(r"\{(\w+):[a-z]+\}", grammar),
        *re.findall(r"\(\?P<(\w+)>", grammar),
        *Pauses.declared,
        *mark_names(-1),
        *(f"is_{name}".lower() for name in (*Kind.__members__, *TRAITS)),
        *(keyword.arg for call in calls("Figures", "update") for keyword in call.keywords if keyword.arg),
        *subscripts(ast.Store),
    }


@pytest.mark.parametrize("book", get_args(Book))
def test_patterns_name_only_figures_that_exist(book: Book) -> None:
    text = " ".join(f"{entry.says} {entry.about} {entry.highlight}" for _, entry in entries(book))
    assert set(re.findall(r"[{$]([a-z]\w*)", text)) - produced() == set()
    assert re.findall(r"\{\w+.{9}", sentences.fill(text, lambda name: 1.0)) == []  # as with a misspelt unit


def test_the_code_reads_only_figures_that_exist() -> None:
    arguments = [argument for call in calls("number", "ratio") for argument in call.args]
    read = {each.value for each in arguments if isinstance(each, ast.Constant)} | set(subscripts(ast.Load))
    assert {"before", "pause_time"} <= read
    assert read - produced() == set()
