"""What users wrote or stored for the first release. The samples stand for their files, so never write them again."""

import gzip
import json

import msgspec
import pytest
import yaml

import advisor
from advisor.compare.saved import load_saved
from advisor.facts.catalogue import catalogue
from advisor.flags import logging_needs
from advisor.rulebook import load_rulebook
from tests.support import ROOT, gcadvise, recording

SAMPLES = ROOT / "tests/data/first-release"
NAMES = yaml.safe_load((SAMPLES / "names.yaml").read_text())
BOOK = load_rulebook()


def test_every_fact_keeps_its_name_and_unit():
    assert NAMES["facts"].items() <= {name: str(fact.unit) for name, fact in catalogue().items()}.items()


def test_every_rule_remedy_conclusion_and_logging_keeps_its_names():
    for rule, thresholds in NAMES["thresholds"].items():
        params = BOOK.entries[rule].spec.params
        assert set(thresholds) <= {*params, *(param.formerly for param in params.values())}, rule
    for remedy, names in NAMES["remedies"].items():
        assert set(names) <= set(BOOK.remedies[remedy].let), remedy
    assert set(NAMES["conclusions"]) <= {entry.spec.concludes for entry in BOOK.entries.values()}
    assert set(NAMES["logging"]) <= set(logging_needs())


def test_a_rule_passes_its_examples():
    assert gcadvise("rules", "--rules", SAMPLES / "rules", "--test").stdout == "1 passed, 0 failed\n"


def test_a_rule_and_a_configuration_judge_a_log_as_they_did():
    report = advisor.analyze(
        recording("g1/humongous-jdk21"),
        flags="-Xms128m -Xmx128m -XX:+UseG1GC",
        rules=SAMPLES / "rules",
        config=SAMPLES / "gcadvise.yaml",
    )
    (run,) = report.runs
    assert [(finding.rule, finding.symptom_of) for finding in run.findings[:2]] == [
        ("batch-overload", None),
        ("g1-humongous-pressure", "batch-overload"),
    ]
    assert run.recommended_flags == ["-Xms384m", "-Xmx384m", "-XX:+UseG1GC", "-XX:G1ReservePercent=25"]
    assert "g1-mark-abort" in [check.rule for check in run.checks if check.outcome == "ignored"]
    assert not report.passed


@pytest.fixture
def stored(tmp_path):
    path = tmp_path / "report.json"
    path.write_bytes(gzip.decompress((SAMPLES / "report.json.gz").read_bytes()))
    return path


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_a_stored_report_opens_whole(stored):
    assert holds(msgspec.to_builtins(load_saved(stored)), json.loads(stored.read_text()))


@pytest.mark.parametrize("form", ["markdown", "html", "comment"])
def test_a_stored_report_can_be_rendered(stored, form):
    assert "The night batch overloads the heap" in advisor.render(load_saved(stored), form)
