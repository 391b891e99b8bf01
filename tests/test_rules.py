"""The examples inside the rule files, and what every rule must have."""

import pytest

from advisor.manual.examples import mismatches, run_example
from advisor.manual.samples import example_to_show, shown, stored_samples
from advisor.rulebook import load_rulebook

BOOK = load_rulebook()
RULES = [BOOK.rule(rule_id) for rule_id in BOOK.entries]
EXAMPLES = [
    pytest.param(rule, index, id=f"{rule.id}: {example.name}")
    for rule in RULES
    for index, example in enumerate(rule.spec.examples)
]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


@pytest.mark.parametrize(("rule", "index"), EXAMPLES)
def test_example(rule, index):
    example, result = rule.spec.examples[index], run_example(BOOK, rule, index)
    assert mismatches(example, result) == []
    if example.log and index == example_to_show(rule):  # held here, so that the log is read only once
        hint = "run: python -m docs.generate"
        assert stored_samples()[rule.id].finding == shown(result.finding, result.changes), hint


@pytest.mark.usefixtures("durable")
@pytest.mark.parametrize(("rule", "index"), EXAMPLES)
def test_engines_agree_on_example(rule, index):
    assert run_example(BOOK, rule, index, "durable") == run_example(BOOK, rule, index, "builtin")


@each_rule
def test_has_no_mistake(rule):
    rule.check()
    assert list(rule.patterns["when"])


@each_rule
def test_has_a_firing_example_and_a_near_miss(rule):
    assert {"fired", "clear"} <= {example.expect.outcome for example in rule.spec.examples}


@each_rule
def test_a_threshold_that_no_real_log_exercised_is_only_a_note(rule):
    spec = rule.spec
    is_loud = spec.severity != "info" or spec.warning_when or spec.critical_when
    is_exercised = spec.seen_in or any(example.log for example in spec.examples)
    assert is_exercised or not (is_loud and spec.params)


@each_rule
def test_a_change_of_flags_says_what_to_expect(rule):
    for fix in (fix.spec for fix in rule.fixes if fix.spec.set or fix.spec.remove):
        assert all((fix.reason, fix.effect, fix.cost, fix.verify))


def test_no_rule_explains_or_waits_for_itself():
    assert sorted(BOOK.causes_first) == sorted(BOOK.entries)
    assert sum(map(len, BOOK.tiers(BOOK.entries))) == len(RULES)
