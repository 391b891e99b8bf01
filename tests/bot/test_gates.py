"""Gates, their exit statuses, and the two forms that CI shows them in."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from bot_support import SICK, Service, gcadvise
from markdown_it import MarkdownIt

from advisor import analyze, render
from advisor.model.comparison import Gate

Capture = pytest.CaptureFixture[str]


@pytest.mark.parametrize(
    ("service", "gate", "outcome"),
    [
        (Service(), "--fail-on=warning", "system-out"),
        (SICK, "--fail-on=warning", "failure"),
        (SICK, "--fail-on=critical", "failure"),
        (Service(collections=1), "--fail-on=critical", "error"),
        (Service(), "--max-pause=30ms", "system-out"),
        (Service(), "--max-pause=15ms", "failure"),
        (Service(collections=0), "--max-pause=15ms", "error"),
        (Service(), "--min-throughput=97%", "system-out"),
        (Service(), "--min-throughput=99%", "failure"),
        (Service(collections=0), "--min-throughput=97%", "error"),
    ],
)
def test_status_and_junit(tmp_path: Path, capsys: Capture, service: Service, gate: str, outcome: str) -> None:
    ended = gcadvise(capsys, service.write(tmp_path / "gc.log"), gate, "--format=junit")
    (suite,) = ElementTree.fromstring(ended.out)
    assert [child.tag for case in suite for child in case] == [outcome]
    assert [suite.get("failures"), suite.get("errors")] == [
        str(int(outcome == o)) for o in ("failure", "error")
    ]
    assert ended.status == (0 if outcome == "system-out" else 1)


def test_no_baseline_is_no_pass(tmp_path: Path) -> None:
    (gate,) = analyze(Service().write(tmp_path / "gc.log"), fail_on=["regression"]).gates
    assert gate.status == "not evaluated"
    assert "--baseline" in gate.reason


def test_an_unreadable_input_is_no_pass_and_hides_no_failure(tmp_path: Path) -> None:
    log = Service().write(tmp_path / "a.log")
    (tmp_path / "b.log.gz").write_bytes(b"\x1f\x8b\x08 cut short")
    report = analyze(tmp_path, baseline=log, fail_on=["regression"], max_pause=0.001, min_throughput=0.5)
    assert [gate.status for gate in report.gates] == ["not evaluated", "failed", "not evaluated"]
    assert "b.log.gz" in report.gates[0].reason


def test_a_pause_equal_to_its_budget_passes(tmp_path: Path) -> None:
    log = Service().write(tmp_path / "gc.log")
    longest = analyze(log).runs[0].summary.pause_max_ms
    assert longest and analyze(log, max_pause=longest / 1000).passed


def test_junit_survives_any_text_and_no_gates(tmp_path: Path) -> None:
    report = analyze(Service().write(tmp_path / "gc.log"))
    assert ElementTree.fromstring(render(report, "junit")).find(".//skipped") is not None
    report.gates = [Gate(name='"a" <b>', status="failed", reason="]]> & \x00\x1b")]
    assert [
        case.get("name") for case in ElementTree.fromstring(render(report, "junit")).iter("testcase")
    ] == ['"a" <b>']


def test_the_comment_leads_with_the_verdict_and_folds_the_rest(tmp_path: Path) -> None:
    baseline, log = Service().write(tmp_path / "old.log"), SICK.write(tmp_path / "new.log")
    comment = render(analyze(log, baseline=baseline, fail_on=["regression"]), "comment")
    shown = comment.partition("<details>")[0]
    assert "GC got worse: Full GCs 0 → 100" in shown.splitlines()[0]
    assert "| Full GCs | 0 | 100 |" in shown
    assert len(shown.splitlines()) < 25


@pytest.mark.parametrize("length", [1, 20_000, 50_000])
def test_the_comment_fits_and_leaves_no_fold_open(tmp_path: Path, length: int) -> None:
    report = analyze(SICK.write(tmp_path / "gc.log"), fail_on=["critical"])
    for finding in report.runs[0].findings:
        finding.summary = "word " * length
    comment = render(report, "comment")
    assert len(comment) <= 32_000
    assert comment.count("<details>") == comment.count("</details>")
    assert ("cut to fit" in comment) == (length > 1)


def test_a_name_neither_notifies_nor_runs_a_command(tmp_path: Path) -> None:
    for name, service in (("a.log", Service()), ("b.log", SICK)):
        service.write(tmp_path / "@all #12 <img src=x>\n" / "close" / name)
    comment = render(analyze(tmp_path, baseline=tmp_path, max_pause=0.1), "comment")
    inline = [
        child for token in MarkdownIt().enable("table").parse(comment) for child in token.children or ()
    ]
    assert "@all" in comment
    assert not [
        token for token in inline if token.type == "text" and ("@" in token.content or "#" in token.content)
    ]
    assert not [token for token in inline if token.type == "html_inline"]
    assert not [line for line in comment.splitlines() if line.startswith("/")]


@pytest.mark.parametrize(
    ("candidate", "options", "title", "mark"),
    [
        (Service(eden=400), {"fail_on": ["regression"]}, "Gate failed: GC got worse: allocation", "❌"),
        (Service(), {"max_pause": 0.01}, "Gate failed: ", "❌"),
        (Service(collections=3), {"fail_on": ["regression"]}, "Gate not evaluated: Cannot compare", "❔"),
        (Service(eden=400), {}, "Worse: GC got worse: allocation", "🔺"),
        (Service(), {"fail_on": ["regression"]}, "Gate passed: GC did not change", "✅"),
        (Service(eden=200), {}, "Better: GC got better", "✅"),
    ],
)
def test_the_headline_follows_the_gate_and_the_comparison(tmp_path, candidate, options, title, mark):
    report = analyze(
        candidate.write(tmp_path / "new.log"), baseline=Service().write(tmp_path / "old.log"), **options
    )
    page = render(report, "html")
    assert f"<title>{title}" in page
    assert page.partition("<header")[2].startswith(' class="lead healthy"') == (mark == "✅")
    assert render(report, "comment").startswith(f"### {mark}")


def test_no_baseline_yet_skips_only_the_regression_gate(tmp_path):
    (tmp_path / "history").mkdir()
    (tmp_path / "history/.gitkeep").touch()
    options = {
        "baseline": [tmp_path / "absent.json", tmp_path / "history"],
        "baseline_optional": True,
        "fail_on": ["regression", "critical"],
    }
    well, sick = (analyze(each.write(tmp_path / "gc.log"), **options) for each in (Service(), SICK))
    assert [[gate.status for gate in each.gates] for each in (well, sick)] == [
        ["passed", "skipped"],
        ["failed", "skipped"],
    ]
    assert (well.passed, sick.passed) == (True, False)
    assert ElementTree.fromstring(render(well, "junit")).find(".//skipped") is not None
