"""`gcadvise tune`, on a script that stands in for the JVM and once on a real one."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

import advisor
from advisor.facts.catalogue import Budgets
from advisor.model.tuning import Figures
from advisor.report import FORMATS
from advisor.tune import tune
from advisor.tune.command import Command
from advisor.tune.judging import Judge
from advisor.tune.proposals import Proposer
from advisor.tune.trial import Sample, Trial
from benchmarks.closed_loop.advice import max_heap
from corpus import jdks, run
from tests.support import ROOT, gcadvise_process

FAKE = [sys.executable, str(ROOT / "tests" / "data" / "fake_jvm.py")]
SICK = ["-Xmx100m", "-XX:+UseParallelGC"]


@pytest.fixture(autouse=True)
def java(tmp_path, monkeypatch):
    """A JDK 17 of our own, and a temporary folder that must end without a tuning's files."""
    for name in ("tmp", "jdk/bin"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.delenv("JAVA_TOOL_OPTIONS", raising=False)
    Path("jdk/release").write_text('JAVA_VERSION="17.0.2"\n')
    Path("jdk/bin/java").write_text(f'#!/bin/sh\nexec {" ".join(FAKE)} "$@"\n')
    Path("jdk/bin/java").chmod(0o755)
    yield str(tmp_path / "jdk/bin/java")
    assert not list(tmp_path.glob("tmp/gcadvise-*"))


def calls():
    return [json.loads(line) for line in Path("calls.jsonl").read_text().splitlines()]


def heaps(tuning):
    return [(max_heap(each.flags) >> 20, each.kept) for each in tuning.rounds]


def survivors():
    alive = {each.pid for each in psutil.process_iter(["status"]) if each.info["status"] != "zombie"}
    return alive & set(map(int, Path("pids").read_text().split()))


def test_java_is_cured_keeps_its_other_options_and_tells_no_secret(java):
    others = ["-Dkey=hunter2", "-Xlog:gc:file=hunter2.log", "-cp", "app.jar"]
    report = tune([java, *SICK, *others, "Main", "-Xms3m", "hunter2"], keep_logs="logs")
    assert [each.kept for each in report.tuning.rounds] == [True, True]
    assert (report.tuning.before.full_gc_count, report.tuning.after.full_gc_count) == (40, 0)
    assert report.tuning.after.gc_cpu_s is None
    last = calls()[-1]["words"]
    assert (last[:4], last[4:-4], last[-3:]) == (
        others,
        report.tuning.best_flags,
        ["Main", "-Xms3m", "hunter2"],
    )
    assert Path(report.runs[0].files[0]).is_file()
    for form in FORMATS:
        text = advisor.render(report, form)
        assert "hunter2" not in text and "own output" not in text
        assert report.tuning.best_flags[0] in text and ("GC CPU" in text or form in ("json", "brief"))


@pytest.mark.parametrize(
    ("command", "jvms"),
    [([*FAKE, "{flags}"], 1), (["sh", "-c", "; ".join([" ".join([*FAKE, "{flags}"])] * 2)], 2)],
    ids=["as a word", "inside a word, for two JVMs"],
)
def test_any_other_command_takes_the_flags_in_their_place(command, jvms):
    done = gcadvise_process("tune", "--flags", " ".join(SICK), "--format", "json", "--", *command, cwd=None)
    report = json.loads(done.stdout)
    assert report["tuning"]["rounds"][0]["flags"] == SICK
    assert max_heap(report["tuning"]["best_flags"]) > max_heap(SICK)
    assert (len(report["runs"]), report["tuning"]["before"]["pause_count"]) == (jvms, 40 * jvms)
    assert "10 runs" in done.stderr


def test_argfiles_and_the_environment_are_rewritten_too(java, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xmx100m -Da='b c'")
    Path("options").write_text('# -Xmx9g\n-XX:+UseParallelGC -Dpath="a \\"b\\\n   c" -jar app.jar\n')
    tuning = tune([java, "@options", "@argument"]).tuning
    assert tuning.rounds[0].flags == SICK != tuning.best_flags
    words = calls()[-1]["words"]
    assert (words[0], words[-3:]) == ('-Dpath=a "bc', ["-jar", "app.jar", "@argument"])
    assert calls()[-1]["tool"] == "-Da='b c'"


def test_on_jdk_8_the_users_own_log_is_read(java):
    Path("jdk/release").write_text('JAVA_VERSION="1.8.0_472"\n')
    assert tune([java, *SICK, "-Xloggc:own-%p.log", "Main"]).tuning.after.full_gc_count == 0
    assert len(list(Path().glob("own-*.log"))) == len(calls())
    assert "-Xloggc:logs/gc-%p.log" in Command([java, "Main"], "", {}).logging(Path("logs"))


def test_no_report_names_a_log_that_is_gone(java):
    report = tune([java, *SICK, "Main"], rounds=1)
    assert report.runs[0].findings[0].evidence[0].file.startswith("<run 1>/gc-")
    for form in FORMATS:
        assert tempfile.gettempdir() not in advisor.render(report, form)


def test_a_healthy_command_runs_once(java):
    assert heaps(tune([java, "-Xmx1g", "Main"]).tuning) == [(1024, True)]
    assert len(calls()) == 1


@pytest.mark.parametrize(
    ("fault", "reason"), [("crash=101", "failed"), ("hang=101", "out of time"), ("worse=101", "rose")]
)
def test_a_change_that_harms_is_taken_back_for_good(java, fault, reason):
    report = tune([java, *SICK, "Main", fault], timeout=4)
    _, second = report.tuning.rounds
    assert (second.kept, report.tuning.best_flags, report.runs[0].recommended_flags) == (False, SICK, SICK)
    assert reason in second.reason
    assert "hang" not in fault or not survivors()


def test_the_time_limit_ends_with_the_best_so_far(java):
    tuning = tune([java, *SICK, "Main", "hang=101"], time_limit=4).tuning
    assert tuning.best_flags == SICK and "time limit" in tuning.summary


def test_a_run_that_dies_for_memory_gets_more_within_the_limit(java):
    command = [java, *SICK, "Main", "needs=350"]
    assert heaps(tune(command).tuning) == [(100, True), (200, False), (400, True)]
    report = tune(command, memory=400 << 20, max_pause=1)
    assert heaps(report.tuning) == [(100, True), (200, False), (273, False)]
    assert (report.runs[0].verdict, report.passed) == ("critical", False)


def test_the_goal_memory_takes_a_size_that_died_for_a_floor(java):
    tried = heaps(tune([java, "-Xmx1g", "Main", "needs=400"], goal="memory", rounds=9).tuning)
    assert not tried[1][1] and tried[1][0] < min(heap for heap, _ in tried[2:])
    assert 400 <= min(heap for heap, kept in tried if kept) < 480


def test_the_goal_memory_stops_short_of_thrashing_that_keeps_the_pause_budget(java):
    report = tune([java, "-Xmx128m", "Main"], goal="memory", max_pause=1)
    assert not report.tuning.rounds[1].kept
    assert report.tuning.after.full_gc_count == 0


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([*FAKE, "{flags}", "crash=1"], "no such table"),
        ([*FAKE, "hunter2"], "write {flags}"),
        (["true", "{flags}", "hunter2"], "no GC log"),
        (["./missing", "{flags}"], "cannot start"),
    ],
)
def test_a_command_that_cannot_be_tuned_is_bad_usage(command, words):
    done = gcadvise_process("tune", "--flags=-Xmx1g", "--", *command, cwd=None)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr and "\x1b" not in done.stderr and "hunter2" not in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_being_stopped_leaves_no_process(java, stop):
    def as_in_a_terminal():
        signal.signal(stop, signal.SIG_DFL)

    command = [
        sys.executable,
        "-m",
        "advisor",
        "tune",
        "--timeout",
        "60s",
        "--",
        java,
        *SICK,
        "Main",
        "hang=1",
    ]
    with subprocess.Popen(command, preexec_fn=as_in_a_terminal) as tuner:
        while not Path("pids").exists() and tuner.poll() is None:
            time.sleep(0.02)
        os.kill(tuner.pid, stop)
    assert tuner.returncode in (130, -stop)
    assert not survivors()


def trial(*gc_cpu, heap=100, wall=10):
    figures = (Figures(ending="finished", wall_s=wall, gc_cpu_s=each, heap_max_bytes=heap) for each in gc_cpu)
    return Trial([], [Sample(each, advisor.Report(runs=[])) for each in figures])


@pytest.mark.parametrize(
    ("second", "keep"),
    [
        (trial(3.5, 3.6), True),
        (trial(3.7, 3.7), False),
        (trial(2, 4), False),
        (trial(3.5, 3.6, heap=200), False),
        (trial(2.8, 2.9, heap=200), True),
        (trial(2, 2, wall=13), False),
    ],
    ids=["a gain", "within the margin", "overlapping", "not worth its heap", "worth its heap", "slower"],
)
def test_only_a_gain_beyond_noise_is_kept(second, keep):
    assert Judge(Budgets(goal="throughput")).decide(trial(4, 4.4), second).keep == keep


@pytest.mark.parametrize("is_bound", [True, False])
def test_advice_that_takes_room_is_passed_over_only_for_measured_live_data(is_bound):
    flags = ["-XX:+UseParallelGC", "-Xms160m", "-Xmx160m", "-Xmn64m", "-XX:SurvivorRatio=30"]
    flags.append("-XX:-UseAdaptiveSizePolicy")
    report = advisor.analyze(ROOT / "corpus/parallel/premature-promotion-jdk8.log", flags=" ".join(flags))
    (jvm,) = report.runs
    jvm.summary.live_set_bytes, jvm.summary.live_set_is_upper_bound = 90 << 20, is_bound
    best = Trial(flags, [Sample(Figures(ending="finished", wall_s=5, heap_max_bytes=160 << 20), report)])
    assert (jvm.recommended_flags in Proposer(best, [best], Judge(Budgets()))) == is_bound


@pytest.mark.jvm
@pytest.mark.parametrize("jdk", [8, 17])
def test_a_real_jvm_is_cured(jdk):
    if not jdks.java(jdk):
        pytest.skip(f"{jdks.home_variable(jdk)} is not set")
    work = [
        "-cp",
        str(run.compiled()),
        "Workload",
        "seconds=1",
        "live_mb=50",
        "churn_mb=60",
        "garbage_mb=250",
    ]
    tuning = tune([str(jdks.java(jdk)), "-Xms80m", "-Xmx80m", "-XX:+UseSerialGC", *work], rounds=2).tuning
    # Whether the round is kept depends on times, which a busy machine upsets.
    advised = tuning.rounds[1].runs[0]
    assert advised.full_gc_count < tuning.before.full_gc_count / 3
    assert advised.peak_memory_bytes > 50 << 20
    assert jdk == 8 or sys.platform != "linux" or advised.gc_cpu_s > 0
