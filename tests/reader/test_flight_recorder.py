"""Flight Recorder files give the same report as a GC log, alone or beside it, however they come."""

import gzip
import json
import lzma
import random
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import advisor
from advisor.model.errors import InputError
from advisor.model.table import code
from advisor.readers.flight import runs, samples
from advisor.readers.flight.format import chunks as chunk_format
from advisor.readers.flight.format.values import Cursor, integers
from advisor.readers.flight.parts import Rows, read_parts
from advisor.report import FORMATS, render
from benchmarks.flight.agreement import printed_pauses
from corpus import jdks

FLIGHT = Path(__file__).parents[2] / "corpus" / "flight"
LOGGED = sorted(path.name.removesuffix(".log.gz") for path in FLIGHT.glob("*-logged-*.log.gz"))
MIB = 1 << 20


def recording(name):
    return FLIGHT / f"{name}.jfr.gz"


def content(name):
    return gzip.decompress(recording(name).read_bytes())


def chunks(name):
    data, found = content(name), []
    while data:
        (size,) = struct.unpack_from(">q", data, 8)
        found, data = [*found, data[:size]], data[size:]
    return found


def saved(path, data):
    path.write_bytes(data)
    return path


def only_run(*paths, **options):
    (run,) = advisor.analyze(paths, **options).runs
    return run


def causes(run):
    return [finding.rule for finding in run.findings[:1] if finding.severity != "info"]


@pytest.mark.parametrize("name", LOGGED)
def test_a_recording_tells_what_its_log_does(name):
    flown, logged = only_run(recording(name)), only_run(FLIGHT / f"{name}.log.gz")
    assert (flown.jvm.collector, flown.jvm.jdk) == (logged.jvm.collector, int(name.rpartition("jdk")[2]))
    assert causes(flown) == causes(logged)
    # It starts after the JVM does.
    assert 0 <= logged.summary.pause_count - flown.summary.pause_count <= 6
    assert flown.summary.full_gc_count == logged.summary.full_gc_count
    assert flown.summary.allocated_bytes == pytest.approx(logged.summary.allocated_bytes, rel=0.2)


@pytest.mark.parametrize("name", LOGGED)
def test_beside_its_log_nothing_counts_twice(name):
    log = FLIGHT / f"{name}.log.gz"
    both = only_run(recording(name), log)
    assert both.files == [str(log), str(recording(name))]
    assert both.summary.pause_count == only_run(log).summary.pause_count
    assert both.recommended_flags  # which the log of JDK 9 and later cannot give


def test_the_log_of_another_jvm_stays_apart():
    _, flown = advisor.analyze([FLIGHT / "leak-logged-jdk21.log.gz", recording("spike-jdk21")]).runs
    assert flown.files == [str(recording("spike-jdk21"))]
    assert "judged alone" in flown.notes[0]


def test_a_recording_takes_the_place_of_a_log_without_pauses(tmp_path):
    lines = gzip.decompress((FLIGHT / "zgc-logged-jdk25.log.gz").read_bytes()).splitlines(True)
    log = saved(tmp_path / "gc.log", b"".join(line for line in lines if b"[gc " in line))
    both = only_run(log, recording("zgc-logged-jdk25"))
    assert (len(both.files), both.summary) == (2, only_run(recording("zgc-logged-jdk25")).summary)


def test_what_the_log_does_not_cover_is_still_judged(tmp_path):
    lines = gzip.decompress((FLIGHT / "humongous-logged-jdk8.log.gz").read_bytes()).splitlines(True)
    log = saved(tmp_path / "gc.log", b"".join(lines[: len(lines) // 3]))
    joined, rest = advisor.analyze([log, recording("humongous-logged-jdk8")]).runs
    assert len(joined.files) == 2
    whole = only_run(FLIGHT / "humongous-logged-jdk8.log.gz").summary.pause_count
    assert joined.summary.pause_count + rest.summary.pause_count == pytest.approx(whole, abs=1)


@pytest.mark.jvm
@pytest.mark.skipif(not jdks.java(25), reason="needs JDK 25")
def test_pauses_are_those_that_the_jdk_prints(tmp_path):
    path = saved(tmp_path / "run.jfr", content("cms-logged-jdk11"))
    printed, summary = printed_pauses(path), only_run(path).summary
    assert summary.pause_count == len(printed)
    assert summary.pause_total_ms == pytest.approx(1000 * sum(printed), abs=0.01)


def test_a_recording_states_the_flags_and_is_cited_by_event_and_time():
    run = only_run(recording("explicit-gc-jdk17"))
    assert run.recommended_flags == ["-XX:+UseSerialGC", "-Xms256m", "-Xmx256m"]
    assert run.summary.full_gc_count == 6
    cited = run.findings[0].evidence[0]
    assert cited.text.startswith(f"jdk.GCPhasePause at {cited.time:.3f} s: GC(")
    assert "Pause Full (System.gc())" in cited.text
    assert cited.reading.startswith("A Full GC stopped the application")


@pytest.mark.parametrize("form", FORMATS)
def test_no_report_holds_a_property_an_argument_or_a_thread(form):
    assert b"hunter2" in content("humongous-jdk25")
    text = render(advisor.analyze(recording("humongous-jdk25")), form)
    assert not [word for word in ("hunter2", "few.jfc", "humongous 3", "JFR Periodic") if word in text]


def test_chunks_count_once_in_whichever_files_and_order(tmp_path):
    parts = chunks("chunks-jdk21")
    assert len(parts) > 3
    whole = only_run(recording("chunks-jdk21")).summary
    for index, part in enumerate(reversed(parts)):
        saved(tmp_path / f"{index}.jfr", part)
    saved(tmp_path / "earlier-dump.jfr", b"".join(parts[:2]))
    assert only_run(tmp_path).summary == whole


def test_a_missing_chunk_is_a_gap(tmp_path):
    parts = chunks("chunks-jdk21")
    run = only_run(saved(tmp_path / "run.jfr", b"".join(parts[:2] + parts[3:])))
    assert [gap.reason for gap in run.reading.gaps] == ["nothing was recorded"]


def test_two_jvms_in_one_file_are_two_runs(tmp_path):
    path = saved(tmp_path / "run.jfr", content("baseline-jdk21") + content("regressed-jdk21"))
    assert len(advisor.analyze(path).runs) == 2


def test_any_packing_gives_the_same(tmp_path):
    data, whole = content("explicit-gc-jdk17"), only_run(recording("explicit-gc-jdk17")).summary
    with zipfile.ZipFile(tmp_path / "run.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("run.jfr", data)
    paths = saved(tmp_path / "plain", data), saved(tmp_path / "run.xz", lzma.compress(data, preset=0))
    assert [only_run(path).summary for path in (*paths, tmp_path / "run.zip")] == [whole] * 3


def test_the_chunk_of_a_killed_jvm_names_the_cause():
    run = only_run(recording("killed-jdk17"))
    assert causes(run) == ["g1-humongous-pressure"]
    assert run.cannot_tell == ["The recording is cut short, so its end is missing."]


@pytest.mark.parametrize("kept", [0.3, 0.6, 0.99])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_cut_file_is_never_healthy(tmp_path, kept, pack):
    data = pack(content("chunks-jdk21"))
    run = only_run(saved(tmp_path / "run.jfr", data[: int(kept * len(data))]))
    assert run.verdict == "unknown"
    assert 0 < run.summary.pause_count <= only_run(recording("chunks-jdk21")).summary.pause_count


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[: len(data) // 2], "ends before the JVM wrote the description"),
        (lambda data: data[:40], "header is missing or cut off"),
        (lambda data: data[:4] + b"\0\0\0\x09" + data[8:], "format 0.9"),
        (lambda data: data[:8] + struct.pack(">q", 1 << 40) + data[16:], "larger than 256 MiB"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        advisor.analyze(saved(tmp_path / "run.jfr", change(content("cms-logged-jdk11"))))


def test_damage_gives_a_report_or_a_refusal(tmp_path):
    chance, whole, outcomes = random.Random(1), content("humongous-jdk25"), set()
    for _ in range(12):
        data = bytearray(whole)
        for _ in range(chance.choice([1, 30])):
            data[chance.randrange(4, len(data))] = chance.randrange(256)
        try:
            json.loads(render(advisor.analyze(saved(tmp_path / "run.jfr", data)), "json"))
            outcomes.add("report")
        except InputError:
            outcomes.add("refusal")
    assert outcomes == {"report", "refusal"}


def test_both_decoders_of_integers_agree():
    data = bytes([5, 0x80, 1, 0x85, 0x80, 0x80, 0, *[0xFF] * 9])
    places = np.array([0, 1, 3, 7])
    assert [Cursor(data, at, 16).integer() for at in places.tolist()] == [5, 128, 5, 2**64 - 1]
    assert integers(np.frombuffer(data, np.uint8), places).tolist() == [5, 128, 5, -1]
    assert places.tolist() == [1, 3, 7, 16]


def with_events(monkeypatch, of="baseline-jdk21", **events):
    """Of a container, or of minutes, which the corpus's recordings are not."""

    def read(source, progress):
        (part,), damage = read_parts(source, progress)
        for name, fields in events.items():
            times = np.linspace(part.start, part.end, len(next(iter(fields.values()))))
            columns = {field: np.array(values, float) for field, values in fields.items()}
            part.events[name] = Rows(columns | {"startTime": times})
        part.texts[code("Code")] = "Code"
        return [part], damage

    monkeypatch.setattr(runs, "read_parts", read)
    return only_run(recording(of))


def test_the_container_feeds_the_budget_and_the_host_rules(monkeypatch):
    run = with_events(
        monkeypatch,
        ContainerConfiguration={"memoryLimit": [280 * MIB], "effectiveCpuCount": [3]},
        ContainerCPUThrottling={"cpuElapsedSlices": [1000, 1300], "cpuThrottledSlices": [10, 160]},
        ResidentSetSize={"peak": [270 * MIB]},
        DirectBufferStatistics={"memoryUsed": [9 * MIB]},
        NativeMemoryUsage={"type": [code("Code")], "committed": [11 * MIB]},
    )
    assert (run.jvm.cpus, run.memory.limit_bytes, run.memory.limit_is_given) == (3, 280 * MIB, True)
    assert run.memory.peak_bytes == pytest.approx(270 * MIB)
    measured = {part.name: part.peak_bytes for part in run.memory.parts if part.basis == "measured"}
    assert (measured["direct memory"], measured["code cache"]) == (9 * MIB, 11 * MIB)
    found = {finding.rule: finding for finding in run.findings}
    assert "memoryLimit = 293601280" in " ".join(
        each.text for each in found["container-headroom-low"].evidence
    )
    assert "50%" in found["cpu-throttled"].summary


@pytest.mark.parametrize(("used", "leaks"), [(range(20, 260, 20), True), ([20, 120, 220] * 4, False)])
def test_direct_buffers_leak_only_if_their_low_points_rise(monkeypatch, used, leaks):
    run = with_events(monkeypatch, DirectBufferStatistics={"memoryUsed": [each * MIB for each in used]})
    assert ("direct-memory-leak" in causes(run)) == leaks


def test_an_evacuation_that_fails_in_a_roomy_heap_met_a_pinned_object(monkeypatch):
    assert only_run(recording("humongous-jdk25")).signals.evacuation_failure > 10
    run = with_events(monkeypatch, "humongous-jdk25", GCHeapConfiguration={"maxSize": [500 * MIB]})
    assert run.signals.evacuation_failure == 0


@pytest.mark.parametrize(("last", "verdict"), [(30, "healthy"), (300, "unknown")])
def test_many_safepoints_that_went_unrecorded_forbid_an_all_clear(monkeypatch, last, verdict):
    operations = {"safepointId": [1, last], "safepoint": [1, 1], "duration": [0.01, 0.01]}
    assert with_events(monkeypatch, ExecuteVMOperation=operations).verdict == verdict


def test_a_shenandoah_log_names_the_cause_of_a_full_gc_as_a_recording_does():
    (run,) = advisor.analyze(next(FLIGHT.parent.glob("formats/shenandoah-jdk21-standard.log*"))).runs
    assert "explicit-gc" in [finding.rule for finding in run.findings]


def test_samples_that_are_summed_blame_the_same_method(monkeypatch):
    monkeypatch.setattr(samples, "_MOST_SAMPLES", 10)
    monkeypatch.setattr(chunk_format, "_BATCH", 500)
    for name in ("humongous-jdk25", "humongous-logged-jdk8"):
        assert only_run(recording(name)).findings[0].sites[0].frame == "Shop.export"


def test_a_plain_log_does_not_load_the_reader():
    script = "import sys, advisor; advisor.analyze(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", script, FLIGHT / "leak-logged-jdk21.log.gz"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in modules if "flight." in name or name.endswith(".blame")] == []


def test_a_recording_of_collections_alone_is_refused():
    with pytest.raises(InputError, match="without pauses or sizes"):
        advisor.analyze(Path(__file__).parents[1] / "data" / "collections-only.jfr.gz")


def test_damaged_sizes_give_no_forecast_and_no_crash():
    report = advisor.analyze(Path(__file__).parents[1] / "data" / "damaged-sizes.jfr.gz")
    assert not report.runs[0].sizing.curve
    assert "58 pauses" in advisor.render(report, "html")
