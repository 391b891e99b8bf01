"""Input that goes unread is never an all-clear, and what is quoted is what was read."""

import gzip
import importlib
import os
import resource
import shutil
import tarfile
from concurrent.futures import ProcessPoolExecutor

import pytest

import advisor
from advisor.explain.explanation import explain_line
from advisor.readers import read_runs
from advisor.sources import discover
from tests.support import analyze_text, gcadvise_process, recording, text_of

SICK = text_of(recording("g1/humongous-jdk21"))
HEALTHY = text_of(recording("g1/healthy-jdk17"))
LONG = "x" * (17 << 20)


def cited(report):
    return [(e.line, e.text) for run in report.runs for finding in run.findings for e in finding.evidence]


def verdicts(*logs):
    return [run.verdict for run in advisor.analyze(logs).runs]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_log_goes_on_after_an_overlong_line(tmp_path, ending):
    lines = SICK.splitlines()
    short, long = (
        analyze_text(tmp_path, ending.join([*lines[:30], line, *lines[30:], ""])) for line in ("x", LONG * 2)
    )
    assert (long.runs[0].summary, cited(long)) == (short.runs[0].summary, cited(short))
    assert (long.runs[0].verdict, long.problems) == ("critical", [])


@pytest.mark.parametrize(
    ("before", "after"), [(LONG, ""), (LONG, LONG), ("", LONG)], ids=["end", "middle", "start"]
)
def test_a_pause_inside_an_overlong_line_is_not_healthy(tmp_path, before, after):
    pause = "[9.000s][info][gc] GC(900) Pause Full (Allocation Failure) 250M->249M(256M) 9000.000ms"
    run = analyze_text(tmp_path, f"{HEALTHY}{before}{pause}{after}\n").runs[0]
    assert (run.verdict, run.reading.unread_lines) == ("unknown", 1)


@pytest.fixture
def logs(tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs" / "gc.log").write_text(HEALTHY)
    return tmp_path / "logs"


def test_linked_folders_are_read_once(tmp_path, logs):
    (tmp_path / "pod").mkdir()
    (tmp_path / "pod" / "gc.log").write_text(SICK)
    (tmp_path / "beside.log").write_text(text_of(recording("g1/healthy-jdk21")))
    for link, target in (("a", "../pod"), ("b", "../pod"), ("self", "."), ("up", ".."), ("a/back", logs)):
        (logs / link).symlink_to(target)
    report = advisor.analyze(logs)
    assert {tuple(run.files): run.verdict for run in report.runs} == {
        (str(logs / "gc.log"),): "healthy",
        (str(logs / "a" / "gc.log"),): "critical",
    }
    assert (
        gcadvise_process(logs, "-o", shutil.copy(logs / "gc.log", tmp_path / "pod" / "gc.txt")).returncode
        == 2
    )


def test_hidden_folders_are_read(logs):
    (logs / "..2027").mkdir()
    (logs / "..2027" / "app.log").write_text(SICK)
    (logs / "..data").symlink_to("..2027")
    assert sorted(verdicts(logs)) == ["critical", "healthy"]
    (logs / "app.log").symlink_to("..data/app.log")
    assert [run.files for run in advisor.analyze(logs).runs if run.verdict == "critical"] == [
        [f"{logs}/app.log"]
    ]


def tar_of_a_link(path):
    with tarfile.open(path, "w") as archive:
        link = tarfile.TarInfo("gc.log")
        link.type, link.linkname = tarfile.SYMTYPE, "/var/log/pods/gc.log"
        archive.addfile(link)


UNREADABLE = {
    "a broken link": lambda path: path.symlink_to("nowhere"),
    "link": lambda path: path.symlink_to(path.name),
    "a pipe": os.mkfifo,
    "cannot be read": lambda path: path.write_bytes(gzip.compress(SICK.encode())[:12]),
    "7z": lambda path: path.write_bytes(b"7z\xbc\xaf\x27\x1c" + bytes(99)),
    "does not hold": tar_of_a_link,
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_nothing_clears_what_was_not_read(tmp_path, logs, cause):
    baseline = shutil.copy(logs / "gc.log", tmp_path)
    UNREADABLE[cause](logs / "other")
    report = advisor.analyze(logs, fail_on=["critical"], max_pause=9)
    assert [cause in problem.partition("other")[2] for problem in report.problems] == [True]
    assert [run.verdict for run in report.runs] == ["unknown"]
    assert {gate.status for gate in report.gates} == {"not evaluated"}
    assert advisor.render(report, "markdown").startswith("# Gate not evaluated")
    assert advisor.render(advisor.analyze(logs, baseline=baseline), "comment").startswith("### ❔")


def test_a_jar_beside_the_logs_is_no_doubt(logs):
    (logs / "app.jar").write_bytes(b"PK\x03\x04" + bytes(99))
    assert verdicts(logs) == ["healthy"]


@pytest.mark.parametrize("form", ["terminal", "markdown", "jira", "html", "comment"])
def test_a_report_is_known_by_its_marker(logs, form):
    report = advisor.analyze(recording("g1/humongous-jdk21"))
    text = advisor.render(report, form).replace("Critical", "Kritisch").replace("CRITICAL", "KRITISCH")
    (logs / "report.txt").write_text(text)
    assert verdicts(logs) == ["healthy"]
    (logs / "report.txt").write_text(SICK + text)
    assert "critical" in verdicts(logs)


@pytest.mark.parametrize("form", ["terminal", "markdown", "jira"])
def test_a_report_from_before_the_marker_is_skipped(logs, form):
    text = advisor.render(advisor.analyze(recording("g1/humongous-jdk21")), form)
    (logs / "report.txt").write_text(text.rpartition("\n\n")[0])
    assert verdicts(logs) == ["healthy"]


def renamed(log):
    log.rename(log.with_suffix(".0"))
    log.write_text(HEALTHY * 9)


def copied_and_truncated(log):
    shutil.copy(log, log.with_suffix(".0"))
    log.write_text("")


def appended(log):
    with log.open("a") as file:
        file.write(HEALTHY)


KEEPING = [renamed, copied_and_truncated, appended]
LOSING = {
    "overwritten": lambda log: log.write_text(HEALTHY * 9),
    "edited": lambda log: log.write_text(SICK.replace("GC(50)", "GC(51)")),
    "truncated": lambda log: os.truncate(log, 100),
    "removed": os.unlink,
}


@pytest.fixture
def log(tmp_path):
    (tmp_path / "gc.log").write_text(SICK)
    return tmp_path / "gc.log"


@pytest.fixture
def too_big_to_copy(monkeypatch):
    monkeypatch.setattr(importlib.import_module("advisor.sources.discover"), "_SNAPSHOT_BYTES", 0)


@pytest.mark.parametrize("change", [*KEEPING, *LOSING.values()])
def test_a_small_log_is_always_quoted_as_read(log, change):
    expected = cited(advisor.analyze(log))
    assert cited(advisor.analyze(log, progress=lambda _: change(log))) == expected


@pytest.mark.parametrize("change", KEEPING)
def test_a_big_log_is_followed_when_it_rotates(log, too_big_to_copy, change):
    expected = cited(advisor.analyze(log))
    assert cited(advisor.analyze(log, progress=lambda _: change(log))) == expected


@pytest.mark.parametrize("change", LOSING)
def test_text_that_is_gone_is_said_to_be(log, too_big_to_copy, change):
    lines = [line for line, _ in cited(advisor.analyze(log))]
    report = advisor.analyze(log, progress=lambda _: LOSING[change](log))
    assert cited(report) == [(line, "…") for line in lines]
    assert "changed during the analysis" in advisor.render(report, "markdown")


def test_workers_follow_a_rotated_log_too(log, logs, too_big_to_copy):
    class Rotating(ProcessPoolExecutor):
        def map(self, *arguments):
            renamed(log)
            return super().map(*arguments)

    expected = cited(advisor.analyze([log, logs]))
    with Rotating(1) as pool:
        assert cited(advisor.analyze([log, logs], executor=pool)) == expected


def test_explain_does_not_read_the_new_file(log, too_big_to_copy):
    with discover([log]) as found:
        runs, _ = read_runs(found.sources)
        LOSING["overwritten"](log)
        with pytest.raises(advisor.InputError, match="overwritten"):
            explain_line(found.sources[0], runs, 100)


def test_no_file_is_held_open(logs):
    for number in range(300):
        (logs / f"{number}.txt").write_text("a note\n")
    done = gcadvise_process(logs, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    assert done.stdout.startswith("# Healthy")
