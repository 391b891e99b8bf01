"""A misspelt table, column or name fails before any log is read."""

from typing import get_args

import pytest

from advisor.explain.glossary import look_up
from advisor.model.events import CauseName
from advisor.readers.gclog.grammar.forms import Grammar, form, lead_of
from advisor.readers.gclog.tokens import tables
from tests.optional import installed_in_ci


@pytest.mark.parametrize(
    ("declare", "typo"),
    [
        (lambda: form("x", "pausez"), "pausez"),
        (lambda: form("{befor:size}", "heap"), "befor"),
        (lambda: form("(?P<nmae>x)", "phases"), "nmae"),
        (lambda: form("x", "marks", mark=1), "mark"),
        (lambda: form("{sise:size}", "allocated"), "sise"),
        (lambda: form("x", "causes", cause="System.gc"), "System.gc"),
        (lambda: tables("pauses", "open"), "open"),
    ],
)
def test_a_typo_in_the_grammar_fails_as_it_is_built(declare, typo):
    with pytest.raises((AttributeError, TypeError), match=typo):
        declare()


@pytest.mark.parametrize(
    ("pattern", "lead"),
    [
        (r"Eden {before:size}", "Ede"),
        (r"Pause (?:Young|(Full|Mixed)) [|(] \|", "Pau"),
        (r"Pause \(Young|Full\)", None),
        (r"Pause (a)|Full", None),
        (r"GCs? done", None),
        (r"GC {0,3}done", None),
        (r"(?:Eden) 1", None),
    ],
)
def test_the_letters_that_a_form_begins_with(pattern, lead):
    assert lead_of(pattern) == lead


def test_the_first_form_wins_whether_or_not_it_begins_with_fixed_letters():
    fixed, loose = form("Pause", collector="g1"), form(r"\w+", collector="zgc")
    assert Grammar(fixed, loose).match("Pause", 0, 5).hint == fixed.hint
    assert Grammar(loose, fixed).match("Pause", 0, 5).hint == loose.hint


def test_the_glossary_spells_each_cause_as_the_code_does():
    assert [name for name in get_args(CauseName) if not look_up("causes", name)] == []


def test_mypy_finds_a_typo_in_code(tmp_path):
    api = installed_in_ci("mypy.api")
    typos = [
        "Tokens().pausez",
        "Tokens().heap.befor",
        "event('x', 'percolat')",
        "group.events('percolat')",
        "group.run.events.named('kickof')",
        "group.run.phases.named('Object copy')",
        "causes('Allocation failure')",
        "group.series.has_cause(codes('Allocation Failure'))",
    ]
    lines = [
        "from advisor.facts.base import FactGroup",
        "from advisor.model.events import causes",
        "from advisor.model.table import codes",
        "from advisor.readers.gclog.grammar.forms import event",
        "from advisor.readers.gclog.tokens import Tokens",
        "group: FactGroup",
        "group.events('percolate')",
    ]
    (path := tmp_path / "typos.py").write_text("\n".join(lines + typos))
    errors = [line for line in api.run([str(path)])[0].splitlines() if ": error:" in line]
    assert [int(error.rpartition("typos.py:")[2].split(":")[0]) for error in errors] == list(range(8, 16))
