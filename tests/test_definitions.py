"""The definitions that rules share, and the thresholds that a configuration gives them."""

import re

import pytest

import advisor
from advisor.facts.catalogue import catalogue
from advisor.facts.definitions import definitions
from advisor.model.expressions import all_of, any_of, read_condition, read_value
from tests.support import ROOT, analyze_text, recording

SOURCE = "".join(path.read_text() for path in (ROOT / "advisor").rglob("*.py"))


def conditions(test):
    for part in test.all or test.any:
        yield from [part] if isinstance(part, str) else conditions(part)


@pytest.mark.parametrize("name", [name for name, each in definitions().items() if each.label])
def test_a_defined_fact_uses_all_its_thresholds_and_no_unknown_name(name):
    params = {key: read_value(param.default)[1] for key, param in definitions()[name].params.items()}
    units = params | {key: fact.unit for key, fact in catalogue().items()}
    tests = [read_condition(source, units.__getitem__) for source in conditions(definitions()[name])]
    assert name in catalogue()
    assert tests
    assert set(params) <= {used for test in tests for used in test.names()}


@pytest.mark.parametrize("name", [name for name, each in definitions().items() if not each.label])
def test_the_thresholds_of_a_measured_fact_are_read(name):
    assert f'"{name}"' in SOURCE
    assert [key for key in definitions()[name].params if not re.search(rf"\.{key}\b", SOURCE)] == []


@pytest.mark.parametrize(
    ("answers", "one", "every"),
    [
        ([True, None], True, None),
        ([False, None], None, False),
        ([True, False], True, False),
        ([None], None, None),
    ],
)
def test_an_unknown_answer_stays_unknown_where_it_matters(answers, one, every):
    assert (any_of(answers), all_of(answers)) == (one, every)


def configured(folder, name, thresholds):
    (folder / "gcadvise.yaml").write_text(f"thresholds:\n  {name}:\n    {thresholds}\n")
    return folder / "gcadvise.yaml"


def rules_of(log, **options):
    return [finding.rule for finding in advisor.analyze(recording(log), **options).runs[0].findings]


def test_a_configuration_changes_what_a_measured_fact_counts(tmp_path):
    config = configured(tmp_path, "full.futile_in_a_row", "max_freed: 0%")
    assert "full-gc-death-spiral" in rules_of("parallel/loading-jdk8")
    assert "full-gc-death-spiral" not in rules_of("parallel/loading-jdk8", config=config)


def test_a_configuration_changes_when_a_log_is_too_short_to_judge(tmp_path):
    log = "".join(
        f"[{n + 1}.000s][info][gc] GC({n}) Pause Young (Normal) 60M->10M(100M) 1.000ms\n" for n in range(5)
    )
    config = configured(tmp_path, "log.is_a_glimpse", "min_collections: 6")
    assert analyze_text(tmp_path, log).runs[0].verdict == "healthy"
    assert analyze_text(tmp_path, log, config=config).runs[0].cannot_tell == [
        "The log shows only 5 collections."
    ]


@pytest.mark.parametrize(
    ("name", "thresholds", "message"),
    [
        ("heap.is_under_presure", "max_duty: 9%", "gcadvise.yaml:2: .*did you mean heap.is_under_pressure"),
        ("heap.is_under_pressure", "max_dutie: 9%", "gcadvise.yaml:3: .*did you mean max_duty"),
        ("heap.is_under_pressure", "max_duty: 9s", "gcadvise.yaml:3: .*is not a share"),
    ],
)
def test_a_mistake_is_named_before_any_log_is_read(tmp_path, name, thresholds, message):
    with pytest.raises(advisor.InputError, match=message):
        advisor.analyze("no such file", config=configured(tmp_path, name, thresholds))
