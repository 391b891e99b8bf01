"""The command as scripts see it: exit statuses, streams and files."""

import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import advisor
from advisor.cli import main
from tests.support import ROOT, gcadvise_process, recording, text_of

SICK = recording("g1/humongous-jdk21")
HEALTHY = recording("g1/healthy-jdk17")


@pytest.fixture
def run(capsysbinary):
    def call(*arguments):
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return end.value.code, out.decode(), err.decode()

    return call


def first_run(out):
    return json.loads(out)["runs"][0]


def test_one_analysis_writes_every_format(run, tmp_path):
    files = [tmp_path / f"report.{ending}" for ending in ("md", "html", "json", "jira", "txt")]
    status, out, err = run(SICK, *(word for file in files for word in ("-o", file)))
    assert (status, err) == (0, "")
    assert out == files[0].read_text()
    assert all("G1HeapRegionSize" in file.read_text() for file in files)
    assert sorted(tmp_path.iterdir()) == sorted(files)


@pytest.mark.parametrize(
    ("log", "options", "status"),
    [
        (SICK, [], 0),
        (SICK, ["--fail-on", "critical"], 1),
        (HEALTHY, ["--fail-on", "warning"], 0),
        (HEALTHY, ["--max-pause", "0.1ms"], 1),
        (HEALTHY, ["--min-throughput", "50%"], 0),
        (HEALTHY, ["--fail-on", "regression"], 1),
    ],
)
def test_gates_set_the_status_and_keep_the_report(run, log, options, status):
    ended, out, _ = run(log, "--format", "json", *options)
    assert (ended, first_run(out)["summary"]["pause_count"] > 0) == (status, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (bytes(range(256)) * 50, "a binary file"),
        (b"FLR\0\0\2\0\0" + bytes(500), "a Flight Recorder file"),
        (b"INFO started\nWARN suspect Full GC, waited 950.000ms\n", "no GC records"),
        (b"  S0     S1     E      O      M     CCS    YGC     YGCT\n  0.00  97.02  70.31  66.80\n", "jstat"),
        (
            b"Full thread dump OpenJDK 64-Bit Server VM (25.472-b08 mixed mode):\nHeap\n PSYoungGen  total 9K\n",
            "-Xloggc",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_gets_one_line_with_its_cause(run, tmp_path, content, cause):
    (tmp_path / "gc.log").write_bytes(content)
    status, out, err = run(tmp_path / "gc.log")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no-such.log"], "No such file"),
        (["--jdk", "21"], "give a GC log"),
        ([HEALTHY, "--max-pause", "200"], "write it like 200ms"),
        ([HEALTHY, "--max-pause", "200m"], "write 200ms or 200min"),
        ([HEALTHY, "--work", "nan"], "--work must be a number"),
        ([HEALTHY, "--baseline-work", "inf"], "--baseline-work must be a number"),
        ([HEALTHY, "--memory", "9" * 400], "--memory must be a number"),
        ([HEALTHY, "--cpus", "9" * 400], "--cpus must be a number"),
        ([HEALTHY, "--min-throughput", "98"], "write it like 98%"),
        ([HEALTHY, "--memory", "4"], "write it like 4g"),
        ([HEALTHY, "-o", "report.pdf"], "must end in"),
        ([HEALTHY, "--since", "yesterday"], "cannot read"),
        ([HEALTHY, "--since", "5h"], "holds nothing from 5h"),
        ([HEALTHY, "--why", "heap-to-small"], "did you mean heap-too-small"),
    ],
)
def test_bad_usage_names_the_cause(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("value", [float("nan"), float("inf"), -1, "200m"])
@pytest.mark.parametrize(
    "name", ["jdk", "cpus", "memory", "work", "baseline_work", "max_pause", "min_throughput"]
)
def test_the_api_refuses_bad_numbers(name, value):
    with pytest.raises(advisor.InputError, match="must be a number"):
        advisor.analyze(HEALTHY, **{name: value})


def test_the_api_refuses_a_misspelt_gate():
    with pytest.raises(advisor.InputError, match="fail_on"):
        advisor.analyze(SICK, fail_on=["critcal"])


@pytest.mark.parametrize("budget", ["max_pause: 200m", "max_pause: .inf", "min_throughput: .nan"])
def test_the_configuration_refuses_bad_numbers(run, tmp_path, budget):
    (tmp_path / "gc.yaml").write_text(f"budgets:\n  {budget}\n")
    status, _, err = run(HEALTHY, "--config", tmp_path / "gc.yaml")
    assert (status, "gc.yaml:2" in err) == (2, True)


@pytest.mark.parametrize(
    ("threshold", "expected"), [("memory-leak: {long_enough: 45m}", 0), ("cpu.stalls: {min_pause: 300m}", 2)]
)
def test_m_is_minutes_unless_it_may_be_a_slip(run, tmp_path, threshold, expected):
    (tmp_path / "gc.yaml").write_text(f"thresholds:\n  {threshold}\n")
    assert run(HEALTHY, "--config", tmp_path / "gc.yaml")[0] == expected


def test_an_input_is_never_overwritten(run, tmp_path):
    log = tmp_path / "gc.txt"
    log.write_text(text_of(HEALTHY))
    (tmp_path / "link.txt").symlink_to(log)
    for given, output in ((log, log), (log, tmp_path / "link.txt"), (tmp_path, log)):
        assert run(given, "-o", output)[0] == 2
    assert log.read_text() == text_of(HEALTHY)


def test_flags_alone(run):
    status, out, _ = run(
        "--flags",
        "java -Xmx1g -XX:+UseConcMarkSweepGC -Dkey=hunter2 -jar a.jar",
        "--jdk",
        21,
        "--format",
        "json",
    )
    report = first_run(out)
    assert (status, report["verdict"], report["findings"][0]["rule"]) == (0, "critical", "flag-rejected")
    assert (report["summary"]["pause_count"], report["coverage"]) == (None, None)
    assert "-XX:+UseConcMarkSweepGC" not in report["recommended_flags"]
    assert "hunter2" not in out


def test_the_log_wins_over_the_flags(run):
    report = first_run(run(HEALTHY, "--flags", "-Xmx8g", "--format", "json")[1])
    assert "-Xmx256m" in report["recommended_flags"]
    assert any("-Xmx8g" in finding["summary"] for finding in report["findings"])


def test_why_shows_the_measured_values(run):
    report = first_run(run(HEALTHY, "--why", "gc-overhead-high", "--format", "json")[1])
    (check,) = (check for check in report["checks"] if check["rule"] == "gc-overhead-high")
    first = check["measurements"][0]
    assert (check["outcome"], first["threshold"], first["holds"]) == ("clear", "5%", False)


def test_windows_share_out_the_pauses():
    whole = advisor.analyze(SICK).runs[0]
    early, late = (
        advisor.analyze(SICK, until="1.2345s").runs[0],
        advisor.analyze(SICK, since="1.2345s").runs[0],
    )
    assert 0 < early.summary.pause_count == whole.summary.pause_count - late.summary.pause_count
    assert all(
        cited.time is None or cited.time >= 1.2345 for finding in late.findings for cited in finding.evidence
    )
    moment = whole.clock.wall(1.5)
    by_uptime = advisor.analyze(SICK, since="1500ms").runs[0].summary
    assert advisor.analyze(SICK, since="1s 500ms").runs[0].summary == by_uptime
    for spelling in (
        moment.isoformat(),
        moment.time().isoformat(),
        moment.replace(tzinfo=None).isoformat(" "),
    ):
        assert advisor.analyze(SICK, since=spelling).runs[0].summary == by_uptime


def test_a_bad_file_among_many_is_named_and_the_rest_read(tmp_path):
    packed = gzip.compress(text_of(SICK).encode())
    (tmp_path / "cut.log.gz").write_bytes(packed[: len(packed) * 3 // 4])
    (tmp_path / "healthy.log").write_text(text_of(HEALTHY))
    (tmp_path / "notes.txt").write_text("restarted at noon\n")
    report = advisor.analyze(tmp_path)
    assert [run.verdict for run in report.runs] == ["critical", "healthy"]
    (problem,) = report.problems
    assert "cut.log.gz: cut short" in problem
    assert "notes.txt" in report.runs[0].notes[0]


def test_a_cut_stream_is_never_healthy(tmp_path):
    (tmp_path / "gc.log.gz").write_bytes(gzip.compress(text_of(HEALTHY).encode())[:-20])
    assert advisor.analyze(tmp_path / "gc.log.gz").runs[0].verdict == "unknown"


def test_standard_input_is_cited_too():
    done = gcadvise_process("-", "--format", "json", input=gzip.compress(SICK.read_bytes()), text=False)
    cited = first_run(done.stdout)["findings"][0]["evidence"][0]
    assert (cited["file"], cited["text"]) == ("<stdin>", text_of(SICK).splitlines()[cited["line"] - 1])


def test_the_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "durable.engine", None)
    monkeypatch.delitem(sys.modules, "advisor.engine.durable", raising=False)
    monkeypatch.delattr("advisor.engine.durable", raising=False)
    status, _, err = run(HEALTHY, "--engine", "durable")
    assert (status, 'pip install ".[durable]"' in err) == (2, True)


def test_a_closed_pipe_ends_quietly():
    read, write = os.pipe()
    os.close(read)
    done = gcadvise_process(SICK, capture_output=False, stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        done = gcadvise_process(SICK, capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, "gcadvise: cannot write: No space left on device\n")


def test_ctrl_c_leaves_nothing_behind(tmp_path):
    command = [sys.executable, "-m", "advisor", "-", "-o", tmp_path / "report.html"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=environment,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(SICK.read_bytes())  # more than a pipe holds, so it is being read on return
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), b"Traceback" in process.stderr.read()) == (130, False)
    assert list(tmp_path.iterdir()) == []
