"""Every recorded log, from bytes to findings."""

import msgspec
import pytest

import advisor
from tests.snapshots.outline import outline, report_of, stored
from tests.support import CORPUS, RECORDINGS, text_of

BY_LOG = {case["log"]: case for case in RECORDINGS}

each_log = pytest.mark.parametrize("log", BY_LOG)


def logs_of(kind):
    return [case["log"] for case in RECORDINGS if case["kind"] == kind]


@each_log
def test_is_judged_as_in_the_snapshot(log):
    assert outline(log) == stored(log)


@each_log
def test_is_read_whole_and_cited_exactly(log):
    (run,) = report_of(log).runs
    assert (run.coverage, run.reading.first_unread, run.reading.gaps) == (1.0, [], [])
    assert run.jvm.collector == BY_LOG[log]["collector"]
    low, high = run.jvm.jdk_range or (run.jvm.jdk, run.jvm.jdk)
    assert low <= BY_LOG[log]["jdk"] <= high

    lines = text_of(CORPUS / log).split("\n")
    for finding in run.findings:
        assert finding.evidence or finding.rule.startswith(("flag-", "log-", "harmful-", "explicit-gc-dis"))
        assert "unknown" not in finding.summary
        for cited in finding.evidence:
            assert all(piece.strip() in lines[cited.line - 1] for piece in cited.text.split("…"))


@pytest.mark.usefixtures("durable")
@each_log
def test_engines_agree(log):
    other = advisor.analyze(CORPUS / log, flags=BY_LOG[log]["flags"], engine="durable")
    assert msgspec.to_builtins(other) == msgspec.to_builtins(report_of(log))


@pytest.mark.parametrize("with_flags", [True, False])
@pytest.mark.parametrize("log", logs_of("healthy"))
def test_a_healthy_jvm_is_left_alone(log, with_flags):
    (run,) = (report_of(log) if with_flags else advisor.analyze(CORPUS / log)).runs
    assert (run.verdict, run.changes) == ("healthy", [])


def test_the_planted_cause_comes_first_or_after_one_that_cost_more():
    troubles, wrong = logs_of("trouble"), {}
    for log in troubles:
        roots = [finding for finding in report_of(log).runs[0].findings if not finding.symptom_of]
        planted = next((finding for finding in roots if finding.rule == BY_LOG[log]["planted"]), None)
        if not planted or (
            planted is not roots[0] and (planted.stopped_ms or 0) >= (roots[0].stopped_ms or 0)
        ):
            wrong[log] = [finding.rule for finding in roots]
    assert len(wrong) <= 0.05 * len(troubles), wrong


@pytest.mark.parametrize("log", logs_of("note"))
def test_the_planted_note_is_made(log):
    assert BY_LOG[log]["planted"] in [finding.rule for finding in report_of(log).runs[0].findings]


@pytest.mark.parametrize("log", [case["log"] for case in RECORDINGS if case["out_of_memory"]])
def test_a_jvm_that_died_is_never_healthy(log):
    assert advisor.analyze(CORPUS / log).runs[0].verdict in ("critical", "warning")


def test_one_incident_is_one_story():
    (run,) = report_of("g1/humongous-jdk21.log").runs
    causes = {finding.rule: finding.symptom_of for finding in run.findings}
    assert causes["g1-humongous-pressure"] is None
    assert causes["g1-evacuation-failure"] == "g1-humongous-pressure"
    assert causes["g1-full-gc"] == "g1-evacuation-failure"
    assert causes["g1-mark-abort"] == "g1-full-gc"
    assert {change.rule for change in run.changes} == {"g1-humongous-pressure"}


def test_the_abort_at_exit_is_not_counted():
    (log,) = (log for log in BY_LOG if "abort-at-exit" in log)
    assert "Concurrent Mark Abort" in text_of(CORPUS / log)
    assert report_of(log).runs[0].signals.concurrent_mark_abort == 0
