"""The closed-loop benchmark: its judging, its published results, and a few of its cases on a real JVM."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from advisor.rulebook import load_rulebook
from benchmarks.closed_loop import advice, results, tables
from benchmarks.closed_loop.__main__ import CASES_PAGE, PAGE, RESULTS_HEADING
from benchmarks.closed_loop.cases import draw_cases
from benchmarks.closed_loop.loop import close_loop
from benchmarks.closed_loop.results import Figure, Result
from corpus import jdks

BOOK = load_rulebook()
RULES = [BOOK.rule(rule_id) for rule_id in BOOK.entries]
CURED = Result(
    case="example",
    seed=1,
    is_sick=True,
    cure="flags",
    level="plain",
    flags="-Xmx1g",
    causes=[],
    figures=[Figure("failures", 10, 2)],
    pause_ms=[100, 50],
    advice=["-Xmn100m"],
)


@pytest.mark.jvm
@pytest.mark.skipif(not jdks.java(17), reason=f"{jdks.home_variable(17)} is not set")
@pytest.mark.parametrize(
    "name", ["heap-too-small/parallel-17", "metaspace-threshold/parallel-17", "young-too-small/serial-17"]
)
def test_advice_cures_a_real_jvm(name: str, tmp_path: Path) -> None:
    """Counts decide these, and their collectors race no application thread, so load cannot upset them."""
    case = next(case for case in draw_cases(1) if case.name == name)
    result = close_loop(case, tmp_path)
    assert result.is_cured, result
    assert result.heap_grew == (case.family.cure == "heap")


def test_a_seed_fixes_the_cases_and_another_changes_each() -> None:
    assert draw_cases(1) == draw_cases(1)
    for one, other in zip(draw_cases(1), draw_cases(2), strict=True):
        assert (one.flags, {**one.parameters, "seed": 0}) != (other.flags, {**other.parameters, "seed": 0})


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        (CURED, "cured"),
        (replace(CURED, figures=[Figure("failures", 10, 3)]), "**not cured**"),
        (replace(CURED, figures=[Figure("promotion", 100, 50)]), "cured"),
        (replace(CURED, figures=[Figure("failures", 10)], advice=[]), "**not cured**"),
        (replace(CURED, figures=[*CURED.figures, Figure("explicit", 5, 5)]), "**not cured**"),
        (replace(CURED, figures=[Figure("failures", 0, 0)]), "symptom did not appear"),
        (replace(CURED, heap_grew=True), "cured, **needless heap**"),
        (replace(CURED, heap_grew=True, cure="heap"), "cured"),
        (replace(CURED, cure="none"), "**needless change**"),
        (replace(CURED, is_sick=False, figures=[]), "**needless change**"),
        (replace(CURED, is_sick=False, figures=[], advice=[]), "left alone"),
    ],
)
def test_outcome(result: Result, outcome: str) -> None:
    assert tables.cells(result)[-1] == outcome


@pytest.mark.parametrize(
    ("steps", "names"),
    [
        (("-Xmx1g", "-Xmx2g", "-Xmx4g"), []),
        (("-Xmx1g", "-Xmx2g", "-Xmx2g -Xmn1g"), []),
        (("-Xmn1g", "-Xmn2g", "-Xmn1500m"), ["NewSize"]),
        (("-Xmx4g -Xmn1g", "-Xmx4g", "-Xmx4g -Xmn2g"), ["NewSize"]),
        (("-Xmx1g", "-Xmx1g -XX:+UseG1GC", "-Xmx1g"), ["UseG1GC"]),
    ],
)
def test_a_step_back_counts_as_undoing(steps: tuple[str, str, str], names: list[str]) -> None:
    assert advice.undone(*(flags.split() for flags in steps)) == names


def test_every_measure_can_fail() -> None:
    faulty = [
        replace(CURED, figures=[Figure("failures", 0, 0)]),
        replace(CURED, figures=[Figure("failures", 10, 9)], harm=["new Full GC"], heap_grew=True),
        replace(CURED, undone=["NewSize"], further_advice=["-Xmn50m"]),
        replace(CURED, cure="none"),
        replace(CURED, is_sick=False),
    ]
    for row in tables.headline(faulty).splitlines()[2:]:
        passed, among = map(int, row.split("|")[2].split(" of "))
        assert passed < among, row


def test_advice_that_stopped_the_jvm_does_not_count_as_upheld() -> None:
    assert "did not undo | 1 of 1 |" in tables.headline([CURED, replace(CURED, pause_ms=[100])])


def test_the_fixes_of_a_rule_can_be_told_apart_by_their_reasons() -> None:
    for rule in RULES:
        reasons = [fix.spec.reason for fix in rule.fixes if fix.spec.reason]
        assert len(reasons) == len(set(reasons)), rule.id


def test_only_fixes_that_cured_a_published_case_say_so() -> None:
    marked = {
        (rule.id, place) for rule in RULES for place, fix in enumerate(rule.fixes) if fix.spec.benchmarked
    }
    assert marked == results.proven_fixes(results.published())


def test_the_published_results_cover_every_case_and_match_the_page() -> None:
    published = results.published()
    drawn = [case for seed in dict.fromkeys(result.seed for result in published) for case in draw_cases(seed)]
    assert [(each.case, each.flags) for each in published] == [
        (each.name, " ".join(each.flags)) for each in drawn
    ]
    assert PAGE.read_text(encoding="utf-8").partition(RESULTS_HEADING)[2] == tables.headline(published) + "\n"
    assert CASES_PAGE.read_text(encoding="utf-8") == tables.cases(published)
