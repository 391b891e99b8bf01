"""Every set of flags that the rules' examples and the corpus lead to, tried on a real JVM."""

import pytest

from advisor.manual.examples import run_example
from advisor.rulebook import load_rulebook
from benchmarks.flag_tables import start
from corpus import jdks
from tests.snapshots.outline import report_of
from tests.support import RECORDINGS

pytestmark = pytest.mark.jvm

BOOK = load_rulebook()
HOTSPOT_RULES = [rule_id for rule_id in BOOK.entries if not rule_id.startswith("j9-")]
TROUBLES = [case for case in RECORDINGS if case["kind"] == "trouble"]


def warnings_in(outcome):
    return {line.rpartition("]")[2] for line in outcome.text.splitlines() if "warning" in line.lower()}


def assert_starts(jdk, flags, before):
    if not jdks.java(jdk):
        pytest.skip(f"needs {jdks.home_variable(jdk)}")
    # Touching a heap of many gigabytes would test this machine's memory, not the advice.
    outcome = start(jdk, [*flags, "-XX:-AlwaysPreTouch"])
    assert outcome.starts, (flags, outcome.text)
    if warnings := warnings_in(outcome):
        assert warnings <= warnings_in(start(jdk, (before or "").split())), flags


def advised_examples():
    for rule in map(BOOK.rule, HOTSPOT_RULES):
        for index, example in enumerate(rule.spec.examples):
            if not example.log and (example.expect.flags or example.expect.removes):
                yield pytest.param(rule, index, id=f"{rule.id}: {example.name}")


@pytest.mark.parametrize(("rule", "index"), list(advised_examples()))
def test_the_advice_of_an_example(rule, index):
    result = run_example(BOOK, rule, index)
    flags = result.recommended_flags or [change.new for change in result.changes if change.new]
    assert_starts(result.jdk, flags, rule.spec.examples[index].flags)


@pytest.mark.parametrize("case", TROUBLES, ids=lambda case: case["log"])
def test_the_advice_for_a_recorded_run(case):
    (run,) = report_of(case["log"]).runs
    assert_starts(case["jdk"], run.recommended_flags, case["flags"])
