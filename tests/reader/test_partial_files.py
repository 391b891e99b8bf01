"""Crash reports, native memory summaries, jstat and GC monitors, as real JVMs and servers write them."""

import json
import shlex
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

import advisor
from advisor.model.jdk import LOG_NOW
from advisor.report import FORMATS
from advisor.rulebook import load_rulebook
from advisor.rulebook.builtin import rules_for_partial_runs
from corpus import jdks
from corpus.record_partial import SECRET, Recorder
from corpus.run import compiled
from tests.support import CORPUS, gcadvise, recording, text_of

MIB, GIB = 1 << 20, 1 << 30
each_jdk = pytest.mark.parametrize("jdk", jdks.VERSIONS)

ELASTICSEARCH = (
    "[2026-04-11T09:1{n}:00,412][WARN ][o.e.m.j.JvmGcMonitorService] [hunter2] [gc][old][7120{n}][31{n}] duration"
    " [41.5s], collections [1]/[42s], total [41.5s]/[1.2h], memory [7.9gb]->[7.8gb]/[8gb], all_pools {{[young]"
    " [1gb]->[921.6mb]/[1gb]}}{{[survivor] [9mb]->[0b]/[0b]}}{{[old] [6.9gb]->[6.9gb]/[7gb]}}\n"
    "[2026-04-11T09:1{n}:00,413][WARN ][o.e.m.j.JvmGcMonitorService] [hunter2] [gc][7120{n}] overhead, spent [41.5s]"
    " collecting in the last [42s]\n"
)
OPENSEARCH = (
    json.dumps({"timestamp": "2026-04-11T09:1N:00,412Z", "node.name": "hunter2", "message": "M"})
    .replace("{", "{{")
    .replace("}", "}}")
    .replace("N", "{n}")
    .replace("M", ELASTICSEARCH.partition("[hunter2] ")[2].partition("\n")[0])
    + "\n"
)
CASSANDRA = (
    "WARN  [hunter2] 2026-04-11 09:1{n}:00,412 GCInspector.java:282 - G1 Old Generation GC in 41500ms.  G1 Eden Space:"
    " 4194304 -> 0; G1 Old Gen: 8489271296 -> 8380219392; Metaspace: 45251080 -> 45251832\n"
    "INFO  [hunter2] 2026-04-11 09:1{n}:01,000 GCInspector.java:284 - ZGC Cycles GC in 9000ms.  ZHeap: 5 -> 4\n"
)
OLDER_CASSANDRA = (
    " INFO [hunter2] 2026-04-11 09:1{n}:00,412 GCInspector.java (line 116) GC for ConcurrentMarkSweep: 41500 ms for 1"
    " collections, 8001582816 used; max is 8126464000\n"
)
HADOOP = (
    "2026-04-11 09:1{n}:00,412 WARN hunter2.JvmPauseMonitor: Detected pause in JVM or host machine (eg GC): pause of"
    " approximately 41200ms\nGC pool 'PS MarkSweep' had collection(s): count=1 time=41500ms\n"
)
MONITORS = [ELASTICSEARCH, OPENSEARCH, CASSANDRA, OLDER_CASSANDRA, HADOOP]


def recorded(jdk, name):
    return next((CORPUS / "partial" / f"jdk{jdk}").glob(f"{name}.*"))


def only_run(*paths, **options):
    (run,) = advisor.analyze(paths, **options).runs
    return run


def causes(run):
    return [each.rule for each in run.findings if each.severity != "info" and not each.symptom_of]


def written(folder, text, name="input.txt"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


def assert_quoted_as_it_stands(report):
    for cited in (each for run in report.runs for finding in run.findings for each in finding.evidence):
        line = text_of(cited.file).split("\n")[cited.line - 1]
        assert all(piece.strip() in line for piece in cited.text.split("…"))
    assert all(
        finding.evidence
        for run in report.runs
        for finding in run.findings
        if finding.rule[:3] != "ram" and finding.severity != "info"
    )
    assert [form for form in FORMATS if SECRET in advisor.render(report, form)] == []


@each_jdk
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("hs_err-heap", "out-of-memory"),
        ("hs_err-native", "native-memory-exhausted"),
        ("hs_err-crash", "jvm-crashed"),
        ("jstat-full-gc", "sampled-heap-full"),
        ("jstat-full-gcutil", "sampled-heap-full"),
        ("jstat-full-gccause", "sampled-heap-full"),
        ("native-diff-KB", "direct-memory-leak"),
        ("native-diff-MB", "direct-memory-leak"),
    ],
)
def test_each_proves_its_trouble(jdk, name, rule):
    report = advisor.analyze(recorded(jdk, name))
    assert rule in [finding.rule for finding in report.runs[0].findings if finding.severity != "info"]
    assert_quoted_as_it_stands(report)


@pytest.mark.parametrize(
    "path",
    [
        path
        for pattern in ("jstat-calm*", "jstat-*-german*", "vm-info*", "native-[12]*", "native-diff-GB*")
        for path in sorted(CORPUS.glob(f"partial/*/{pattern}"))
    ],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_none_proves_health(path):
    report = advisor.analyze(path, fail_on=["critical"])
    (run,) = report.runs
    assert (run.verdict, report.passed, run.summary.throughput, run.summary.pause_p99_ms) == (
        "unknown",
        False,
        None,
        None,
    )
    assert not run.summary.full_gc_count and run.summary.pause_count != 0
    assert LOG_NOW in advisor.render(report, "markdown")


@pytest.mark.parametrize(
    ("jdk", "collector"), [(8, "cms"), (11, "parallel"), (17, "serial"), (21, "g1"), (25, "parallel")]
)
def test_a_crash_report_states_the_jvm_and_its_last_collections(jdk, collector):
    run = only_run(recorded(jdk, "hs_err-heap"))
    assert (run.jvm.jdk, run.jvm.collector, run.jvm.heap_max_bytes, run.jvm.cpus) == (
        jdk,
        collector,
        64 * MIB,
        2,
    )
    assert run.summary.pause_count == (5 if jdk == 8 else 10) and run.summary.full_gc_count >= 3
    assert causes(run) == ["heap-too-small"] and "-XX:+CrashOnOutOfMemoryError" in run.recommended_flags


@each_jdk
def test_young_collections_in_a_history_are_not_taken_for_full_ones(jdk):
    summary = only_run(recorded(jdk, "hs_err-crash")).summary
    assert summary.pause_count and not summary.full_gc_count


@pytest.mark.parametrize("line", ["memory_limit_in_bytes: 524288 k", "memory_limit_in_bytes: 536870912"])
def test_a_crash_report_states_the_containers_limit(tmp_path, line):
    text = text_of(recorded(21, "hs_err-heap")).replace("\nMemory: 4k", f"\n{line}\nMemory: 4k")
    assert only_run(written(tmp_path, text)).jvm.memory_bytes == 512 * MIB


@each_jdk
@pytest.mark.parametrize(
    "names", [("native-1", "native-2"), ("native-2", "native-1"), ("native-1", "native-2-MB")]
)
def test_a_leak_of_direct_buffers_is_named_from_a_log_two_summaries_and_the_limit(jdk, names):
    run = only_run(recorded(jdk, "gc"), *(recorded(jdk, name) for name in names), memory=512 * MIB)
    assert causes(run) == ["direct-memory-leak"] and "grew by 150 MiB" in run.findings[0].summary
    (direct,) = [part for part in run.memory.parts if part.name == "direct memory"]
    assert (direct.basis, direct.peak_bytes) == ("measured", pytest.approx(160 * MIB, rel=0.02))
    assert run.changes == []


@each_jdk
def test_calm_files_join_a_log_and_leave_it_healthy(jdk):
    run = only_run(*(recorded(jdk, name) for name in ("gc", "native-1", "native-steady", "jstat-calm")))
    alone = only_run(recorded(jdk, "gc"))
    assert (run.verdict, len(run.files), run.summary) == ("healthy", 4, alone.summary)


def test_memory_that_is_given_back_is_no_leak(tmp_path):
    after = written(tmp_path, text_of(recorded(21, "native-1")), "after.txt")
    before = written(tmp_path, text_of(recorded(21, "native-2")), "before.txt")
    assert causes(only_run(after, before)) == []


def test_files_of_other_jvms_stay_apart():
    log = recorded(21, "gc")
    for other in ("hs_err-heap", "jstat-full-gc"):
        assert [run.verdict for run in advisor.analyze([log, recorded(21, other)]).runs] == [
            "healthy",
            "critical",
        ]
    runs = advisor.analyze([log, recorded(21, "native-1"), recorded(25, "native-2")]).runs
    assert [causes(run) for run in runs if causes(run)] == []
    assert len(only_run(log, recorded(21, "vm-info")).files) == 2


@pytest.mark.parametrize("name", ["hs_err-heap", "jstat-full-gc", "native-diff-KB"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: "".join(f"  {line}\n" for line in text.splitlines()).rstrip(),
    ],
    ids=["PowerShell", "indented"],
)
def test_as_people_save_them(tmp_path, name, save):
    text = text_of(recorded(21, name))
    plain = only_run(written(tmp_path, text))
    assert only_run(written(tmp_path, save(text))) == plain


def test_full_gcs_that_were_asked_for_do_not_show_a_full_heap(tmp_path):
    text = text_of(recorded(21, "jstat-full-gccause")).replace("Allocation Failure", "System.gc()")
    assert causes(only_run(written(tmp_path, text))) == []


@pytest.mark.parametrize(
    "line", MONITORS, ids=["Elasticsearch", "OpenSearch", "Cassandra", "Cassandra 2", "Hadoop"]
)
def test_a_monitors_lines_are_found_after_any_other_output(tmp_path, line):
    text = "INFO hunter2 is at work\n" * 20_000 + "".join(line.format(n=n) for n in range(4))
    report = advisor.analyze(written(tmp_path, text))
    (run,) = report.runs
    summary = run.summary
    assert (run.verdict, summary.pause_count, summary.pause_total_ms, summary.full_gc_count) == (
        "critical",
        4,
        166_000,
        4,
    )
    (overhead,) = [finding for finding in run.findings if finding.rule == "sampled-overhead-high"]
    assert "(74.9%)" in overhead.summary or "(74.8%)" in overhead.summary
    assert_quoted_as_it_stands(report)


def test_each_node_and_each_of_its_lives_is_a_run(tmp_path):
    first, second = (ELASTICSEARCH.format(n=n) for n in (1, 2))
    text = first + first.replace("hunter2", "other") + second.replace("[71202]", "[40]")
    assert [run.summary.pause_count for run in advisor.analyze(written(tmp_path, text)).runs] == [1, 1, 1]


def test_a_stop_without_a_collection_is_blamed_on_the_host(tmp_path):
    text = HADOOP.format(n=1).partition("GC pool")[0] + "No GCs detected\n"
    run = only_run(written(tmp_path, text))
    assert (causes(run), run.summary.pause_count) == (["process-frozen"], None)


def test_a_monitor_joins_the_log_that_has_its_pauses(tmp_path):
    log = "".join(
        f"[{100 + 60 * n}.000s][info][gc] GC({n}) Pause Full (G1 Compaction Pause) 8090M->7990M(8192M) 41500.000ms\n"
        for n in range(4)
    )
    monitor = written(tmp_path, "".join(ELASTICSEARCH.format(n=n) for n in range(4)))
    run = only_run(written(tmp_path, log, "gc.log"), monitor)
    assert (len(run.files), run.summary.pause_count, run.is_partial) == (2, 4, False)
    assert len(advisor.analyze([recording("g1/healthy-jdk21"), monitor]).runs) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4711:\nNative memory tracking is not enabled\n", "NativeMemoryTracking=summary"),
        ("4711:\nNo baseline for comparison\n", "VM.native_memory baseline"),
        (text_of(recorded(21, "native-2"))[:1500], "cut short"),
        (text_of(recorded(21, "jstat-full-gc"))[:300], "no whole row"),
        ("---------------  T H R E A D  ---------------\n", "part of a JVM crash report"),
        ("INFO nothing about memory\n", "VM.log"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(advisor.InputError, match=cause):
        advisor.analyze(written(tmp_path, text))


def test_explain_says_that_it_needs_a_gc_log():
    done = gcadvise("explain", recorded(21, "jstat-calm"), "--line", 2)
    assert (done.returncode, "is no GC log" in done.stderr) == (2, True)


def test_the_rules_for_partial_runs_exist():
    assert rules_for_partial_runs() <= load_rulebook().entries.keys()


def test_a_gc_log_loads_none_of_these_readers():
    script = (
        f"import advisor, sys; advisor.analyze({str(recording('g1/healthy-jdk21'))!r}); print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "advisor.readers.partial" in modules
    assert [
        name for name in modules if name.startswith(("advisor.readers.partial.", "advisor.deployments."))
    ] == []


@pytest.mark.jvm
@pytest.mark.parametrize("jdk", [jdk for jdk in jdks.available() if jdk > 8])
def test_the_line_that_we_give_starts_a_log_in_a_running_jvm(tmp_path, jdk):
    with Recorder(jdk, compiled(), tmp_path).started("-Xmx32m -XX:+UseG1GC") as jvm:
        jvm.do("wait 1")
        jvm.ask(" ".join(shlex.split(LOG_NOW)))
        jvm.do("wait 500")
        run = only_run(written(tmp_path, (jvm.folder / "gc.log").read_text()))
    assert (run.jvm.collector, run.coverage) == ("g1", 1) and run.summary.pause_count


@given(data=strategies.data())
@settings(max_examples=60)
def test_a_file_with_lines_missing_or_cut_gives_a_report_or_a_cause(tmp_path_factory, data):
    texts = [
        text_of(recorded(21, name)) for name in ("hs_err-native", "jstat-full-gccause", "native-diff-MB")
    ]
    lines = data.draw(strategies.sampled_from([*texts, *(each.format(n=1) * 2 for each in MONITORS)])).split(
        "\n"
    )
    places = strategies.tuples(strategies.integers(0, len(lines) - 1), strategies.integers(0, 150))
    for at, length in data.draw(strategies.lists(places, max_size=8)):
        lines[at] = lines[at][:length]
    with suppress(advisor.InputError):
        report = advisor.analyze(written(tmp_path_factory.mktemp("cut"), "\n".join(lines)))
        assert "healthy" not in [run.verdict for run in report.runs]
        assert SECRET not in advisor.render(report, "json")
