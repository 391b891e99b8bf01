"""Records that are easy to misread, written out by hand in the JVM's formats."""

import pytest

import advisor
from tests.support import analyze_text, recording, text_of

TIMES = " [Times: user=0.02 sys=0.00, real=0.01 secs]\n"


def young(second, ms=10):
    return (
        f"{second}.000: [GC (Allocation Failure) {second}.000: [ParNew: 900K->50K(1000K), 0.0010000 secs]"
        f" 2900K->2060K(9000K), {ms / 1000:.7f} secs]{TIMES}"
    )


def g1(second, gc_id, ms=5.0, prefix=""):
    return (
        f"{prefix}[{second:.3f}s][info][gc] GC({gc_id}) Pause Young (Normal) (G1 Evacuation Pause)"
        f" 30M->10M(64M) {ms:.3f}ms\n"
    )


def steady(count=20, first=0, **options):
    return "".join(g1(at + 1, at, **options) for at in range(first, first + count))


def only_run(tmp_path, text, **options):
    (run,) = analyze_text(tmp_path, text, **options).runs
    return run


@pytest.mark.parametrize(
    ("record", "ms", "full_gcs"),
    [
        pytest.param(
            "5.000: [GC (Allocation Failure) 5.000: [ParNew (promotion failed): 900K->900K(1000K), 0.1000000 secs]"
            "5.100: [CMS5.200: [CMS-concurrent-mark: 0.300/0.400 secs]"
            + TIMES
            + " (concurrent mode failure):"
            " 7900K->3000K(8000K), 0.7000000 secs] 8800K->3000K(9000K), [Metaspace: 10K->10K(99K)], 0.8100000 secs]",
            810,
            1,
            id="a Full GC without the word Full, cut by the concurrent thread",
        ),
        pytest.param(
            "5.000: [GC (CMS Final Remark) [YG occupancy: 800 K (1000 K)]5.000: [GC (CMS Final Remark) 5.000:"
            " [ParNew: 800K->50K(1000K), 0.0200000 secs] 5800K->5050K(9000K), 0.0210000 secs]"
            + TIMES
            + "5.021:"
            " [Rescan (parallel) , 0.0100000 secs]5.031: [weak refs processing5.031: [SoftReference, 0 refs,"
            " 0.0001000 secs], 0.0010000 secs][1 CMS-remark: 5000K(8000K)] 5050K(9000K), 0.0330000 secs]",
            33,
            0,
            id="a young collection inside remark",
        ),
        pytest.param(
            "5.000: [GCBefore GC:\nTotal Free Space: 100\n5.000: [ParNew: 900K->50K(1000K), 0.0010000 secs]"
            " 2900K->2060K(9000K)After GC:\nTotal Free Space: 90\n, 0.0070000 secs]",
            7,
            0,
            id="free-list statistics between the sizes and the duration",
        ),
    ],
)
def test_a_record_is_one_pause_with_its_outermost_duration(tmp_path, record, ms, full_gcs):
    summary = only_run(tmp_path, young(1) + record + TIMES + young(9)).summary
    assert (summary.pause_count, summary.pause_total_ms, summary.full_gc_count) == (3, ms + 20, full_gcs)


def test_a_record_that_never_ends_is_no_pause_and_no_all_clear(tmp_path):
    lost = "10.500: [Full GC (Allocation Failure) 10.500: [CMS: 7900K->7000K(8000K), 0.7000000 secs]\n"
    run = only_run(tmp_path, "".join(map(young, range(1, 11))) + lost + "".join(map(young, range(12, 30))))
    assert (run.summary.pause_count, run.verdict) == (28, "unknown")
    assert [cited.line for cited in run.reading.first_unread] == [11]


def test_one_unread_pause_forbids_an_all_clear(tmp_path):
    odd = "[20.500s][info][gc] GC(20) Pause Full (Allocation Failure) 60M=>59M(64M) 9000.000ms\n"
    assert only_run(tmp_path, steady(100)).verdict == "healthy"
    run = only_run(tmp_path, steady(20) + odd + steady(80, first=21))
    assert (run.verdict, run.coverage > 0.95) == ("unknown", True)
    assert run.reading.first_unread[0].text == odd.strip()


def test_rates_are_not_computed_across_missing_ids(tmp_path):
    run = only_run(tmp_path, steady(20) + steady(20, first=1000))
    assert [gap.reason for gap in run.reading.gaps] == ["GC ids 20 to 999 are missing"]
    assert run.summary.allocation_bytes_per_s == pytest.approx(20 * 2**20, rel=0.02)
    assert run.verdict == "unknown"


def test_a_lost_rotated_file_is_a_gap(tmp_path):
    (tmp_path / "gc.log.0").write_text("".join(map(young, range(1, 21))))
    (tmp_path / "gc.log.2").write_text("".join(map(young, range(41, 61))))
    (run,) = advisor.analyze(tmp_path).runs
    assert [(gap.start, gap.end) for gap in run.reading.gaps] == [(20.01, 41.0)]


@pytest.mark.parametrize("text", [steady(), "".join(map(young, range(1, 21)))], ids=["unified", "JDK 8"])
def test_a_restart_without_a_header_is_another_run(tmp_path, text):
    second = text.replace("5.000ms", "6.000ms").replace("0.0100000", "0.0060000")
    assert [run.summary.pause_count for run in analyze_text(tmp_path, text + second).runs] == [20, 20]


def test_pods_in_one_stream_are_kept_apart(tmp_path):
    lines = (g1(at + 1, at, ms, f"[pod/shop-{pod}/app] ") for at in range(20) for pod, ms in ((1, 5), (2, 7)))
    runs = analyze_text(tmp_path, "".join(lines)).runs
    assert {run.name.split("[")[1]: run.summary.pause_total_ms for run in runs} == {
        "pod/shop-1/app]": 100,
        "pod/shop-2/app]": 140,
    }


def test_a_wall_clock_set_back_is_no_restart(tmp_path):
    seconds = [*range(30, 50), *range(10, 30)]
    text = "".join(
        g1(0, at).replace("0.000s", f"2027-01-02T10:00:{second}.000+0000")
        for at, second in enumerate(seconds)
    )
    run = only_run(tmp_path, text)
    assert (run.summary.pause_count, round(run.summary.elapsed_s)) == (40, 39)


def test_a_newer_jdk_is_read_and_said_to_be_newer(tmp_path):
    header = "[0.003s][info][gc] Using G1\n[0.004s][info][gc,init] Version: 31.0.1+7 (release)\n"
    run = only_run(tmp_path, header + steady(), flags="-Xmx64m")
    assert (run.jvm.jdk, run.summary.pause_count, run.recommended_flags) == (31, 20, ["-Xmx64m"])
    assert "newer than gcadvise knows" in run.notes[0]


def test_no_collection_yet_is_a_report(tmp_path):
    run = only_run(tmp_path, "[0.003s][info][gc] Using G1\n")
    assert (run.verdict, run.summary.pause_count, run.summary.pause_max_ms) == ("unknown", 0, None)


def test_zgc_without_pauses_says_what_to_log(tmp_path):
    cycles = (
        f"[{at + 1}.000s][info][gc] GC({at}) Garbage Collection (Proactive) 90M(9%)->20M(2%)\n"
        for at in range(20)
    )
    run = only_run(tmp_path, "".join(cycles))
    assert (run.verdict, run.summary.pause_count, run.summary.throughput) == ("unknown", None, None)
    assert run.logging[0].options[0].startswith("-Xlog:gc*")


def test_ten_bad_minutes_in_a_week_are_found(tmp_path):
    full = "[{:.3f}s][info][gc] GC({}) Pause Full (G1 Compaction Pause) 63M->58M(64M) 3000.000ms\n"
    times = [*range(30, 300_000, 30), *range(300_000, 300_600, 10), *range(300_600, 604_800, 30)]
    lines = (
        full.format(time, at) if 300_000 <= time < 300_600 else g1(time, at) for at, time in enumerate(times)
    )
    run = only_run(tmp_path, "".join(lines))
    first = run.findings[0]
    assert run.summary.throughput > 0.999
    assert (run.verdict, first.rule) == ("critical", "heap-too-small")
    assert 299_900 < first.start < first.end < 300_700


def test_application_text_never_reaches_a_report(tmp_path):
    lines = text_of(recording("g1/humongous-jdk21")).splitlines(keepends=True)
    report = analyze_text(
        tmp_path, "".join(f"password=hunter2 {line}" for line in lines), flags="-Dkey=hunter2 -Xmx128m"
    )
    assert report.runs[0].findings[0].evidence[0].text.startswith("…")
    assert "hunter2" not in advisor.render(report, "json")


def test_citations_count_lines_as_sed_does(tmp_path):
    full = "[21.000s][info][gc] GC(20) Pause Full (G1 Compaction Pause) 63M->60M(64M) 900.000ms"
    text = "progress 1\rprogress 2\rdone\n" + steady() + full + "\n"
    cited = only_run(tmp_path, text).findings[0].evidence[0]
    assert (cited.line, cited.text) == (22, full)


def openj9_window(serial, second, kind, extra=""):
    stamp = f'timestamp="2027-01-02T10:00:{second:02d}.000"'
    memory = '<mem-info id="1" free="{}" total="1000000" percent="5">\n</mem-info>\n'
    return (
        f'<exclusive-start id="{serial}" {stamp} intervalms="1.0">\n</exclusive-start>\n'
        f'<af-start id="1" totalBytesRequested="24" {stamp} />\n{extra}'
        f'<gc-start id="1" type="{kind}" contextid="1" {stamp}>\n{memory.format(1000)}</gc-start>\n'
        f'<gc-end id="1" type="{kind}" contextid="1" durationms="9.000" {stamp}>\n{memory.format(900000)}</gc-end>\n'
        f'<exclusive-end id="{serial + 9}" {stamp} durationms="10.500" />\n'
    )


def test_openj9_with_an_open_root_and_an_entity(tmp_path):
    head = (
        '<?xml version="1.0" ?>\n<!DOCTYPE verbosegc [<!ENTITY secret SYSTEM "gc.log">]>\n'
        '<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="1">\n'
        '<attribute name="maxHeapSize" value="0x40000000" />\n<vmarg name="-Dkey=hunter2&secret;" />\n'
    )
    percolate = '<percolate-collect id="1" from="nursery" to="global" reason="insufficient remaining tenure space" />\n'
    idle = '<exclusive-end id="99" timestamp="2027-01-02T10:00:30.000" durationms="0.100" />\n'
    text = head + openj9_window(2, 1, "scavenge") + openj9_window(12, 20, "global", percolate) + idle
    report = analyze_text(tmp_path, text)
    (run,) = report.runs
    assert (run.jvm.collector, run.jvm.heap_max_bytes) == ("openj9", 2**30)
    assert (run.summary.pause_count, run.summary.pause_total_ms, run.summary.full_gc_count) == (2, 21, 1)
    assert run.findings[0].rule == "j9-percolate"
    assert "hunter2" not in advisor.render(report, "json")


def test_stamps_on_some_kinds_of_line_only(tmp_path):
    stopped = "5.000: Total time for which application threads were stopped: 0.0100000 seconds\n"
    bare = "[Full GC (Allocation Failure) 900K->890K(1000K), 0.5000000 secs]\n"
    report = analyze_text(tmp_path, (bare + stopped) * 5)
    assert (report.runs[0].summary.pause_count, report.runs[0].summary.throughput) == (5, None)
    assert "Full GC" in advisor.render(report, "html")
