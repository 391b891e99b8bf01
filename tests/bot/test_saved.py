"""Saved reports are users' data."""

import io
import json
import sys
from pathlib import Path

import jsonschema
import msgspec
import pytest
from bot_support import ROOT, SICK, Service, gcadvise

from advisor import InputError, Report, analyze, render
from advisor.compare.saved import load_saved
from advisor.report import FORMATS

SCHEMA = ROOT / "docs/report.schema.json"
# Written by the first release. Never regenerate it: it stands for the baselines that users keep.
SAMPLE = ROOT / "tests/data/report-schema-1.json"
SAMPLE_LOG = SAMPLE.with_suffix(".log.gz")  # a copy of its log, since the corpus gets recorded again


@pytest.fixture
def saved(tmp_path: Path) -> str:
    return render(analyze(Service().write(tmp_path / "gc.log")), "json")


@pytest.mark.parametrize("collector", ["serial", "parallel", "cms", "g1", "zgc", "shenandoah"])
@pytest.mark.parametrize("work", [None, 5000])
def test_a_saved_baseline_compares_as_its_log_does(tmp_path: Path, collector: str, work: int | None) -> None:
    old, *_, new = sorted((ROOT / "corpus" / collector).glob("*.log*"))
    file = tmp_path / "baseline.json"
    file.write_text(render(analyze(old), "json"), encoding="utf-8")
    from_log, from_file = (
        analyze(new, baseline=b, work=work, baseline_work=work).comparison for b in (old, file)
    )
    assert from_log and from_log.changes
    assert from_file == from_log


def test_the_schema_1_sample_is_still_a_baseline() -> None:
    comparison = analyze(SAMPLE_LOG, baseline=SAMPLE).comparison
    assert comparison and comparison.verdict == "within noise"
    unchanged = {change.metric for change in comparison.changes if change.change == "0%"}
    assert unchanged >= {"pause_p50", "stopped", "allocation", "full_gc"}
    assert comparison.lasting_findings


def test_reports_follow_the_schema(tmp_path: Path) -> None:
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_bytes()))
    logs = [SICK.write(tmp_path / "a.log"), Service().write(tmp_path / "b.log")]
    reports = [analyze(logs, baseline=logs[1], fail_on=["regression"]), analyze(flags="-Xmx1g", jdk=21)]
    for text in (SAMPLE.read_text(encoding="utf-8"), *(render(report, "json") for report in reports)):
        assert list(validator.iter_errors(json.loads(text))) == []
    assert not validator.is_valid({"schema": 1, "runs": [{}]})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_report_opens_as_windows_saves_it(tmp_path: Path, saved: str, encoding: str) -> None:
    file = tmp_path / "report.json"
    file.write_text("\ufeff" + saved, encoding=encoding, newline="\r\n")
    report = load_saved(file)
    assert report and render(report, "json") == saved


def test_a_report_opens_with_sorted_keys_and_later_fields(tmp_path: Path, saved: str) -> None:
    file = tmp_path / "report.json"
    file.write_text(json.dumps(json.loads(saved) | {"later": 1}, sort_keys=True))
    assert load_saved(file) == msgspec.json.decode(saved, type=Report)


@pytest.mark.parametrize("text", ["", "[0.005s][info][gc] Using G1", '{"log":"Using G1\\n"}\n{"log":"x"}\n'])
def test_other_files_are_left_to_the_log_reader(tmp_path: Path, text: str) -> None:
    (tmp_path / "gc.json").write_text(text)
    assert load_saved(tmp_path / "gc.json") is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"schema": 1, "runs": [{"name"', "damaged.*truncated"),
        ('{"schema": 1, "runs": [{"name": 3}]}', r"damaged.*runs\[0\].name"),
        ('{"schema": 1, "runs": []}', "no run"),
        ('{"schema": 2, "runs": "of a new shape"}', "schema 2.*upgrade"),
    ],
)
def test_an_unusable_report_names_its_cause(tmp_path: Path, text: str, cause: str) -> None:
    (tmp_path / "report.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_saved(tmp_path / "report.json")


# Of a service beside its load generator, from before runs had services. Never regenerate it.
BEFORE_SERVICES = ROOT / "tests/data/before-services/compared.json.gz"


@pytest.mark.parametrize("stored", [BEFORE_SERVICES, ROOT / "tests/data/first-release/report.json.gz"])
def test_an_older_report_is_written_in_every_format_and_is_a_baseline(stored):
    report = load_saved(stored)
    for each in (report, analyze(stored)):
        assert [gate.reason for gate in each.gates] == [gate.reason for gate in report.gates]
        assert all(render(each, form) for form in FORMATS)
    parts = analyze(stored, baseline=stored).comparison.parts
    assert [(part.verdict, part.baseline_runs) for part in parts] == [
        ("within noise", [run.name]) for run in report.runs
    ]


def test_a_saved_report_is_written_again_as_it_was(tmp_path, capsys):
    logs = [SICK.write(tmp_path / "cart.log"), Service().write(tmp_path / "load.log")]
    report = analyze(logs, baseline=logs[1], fail_on=["critical"], goal="throughput")
    (tmp_path / "report.json").write_text(render(report, "json"), encoding="utf-8")
    for form in ("html", "comment", "json"):
        assert gcadvise(capsys, tmp_path / "report.json", "--format", form) == (1, render(report, form), "")


def test_a_saved_report_can_be_gated_anew_but_not_analysed(tmp_path, saved):
    (file := tmp_path / "report.json").write_text(saved)
    assert [analyze(file, max_pause=seconds).passed for seconds in (0.01, 0.1)] == [False, True]
    with pytest.raises(InputError, match="--since needs the log"):
        analyze(file, since="10s")
    with pytest.raises(InputError, match="give it alone"):
        analyze([file, tmp_path / "gc.log"])


def test_a_piped_report_is_not_read_as_a_log(saved, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved.encode())))
    with pytest.raises(InputError, match="saved report; give it as a file"):
        analyze("-")
