"""Which records belong to which JVM, and what is known to be missing between them."""

import os
import re

import pytest

import advisor
from tests.reader.test_records import g1, steady, young
from tests.support import analyze_text, gcadvise, gcadvise_process, recording, text_of

G1, CMS = "g1/humongous-jdk21", "cms/concurrent-mode-failure-jdk8"
ZGC, SHENANDOAH = "zgc/allocation-stall-generational-jdk21", "shenandoah/degenerated-jdk17"


def legacy(count=20, first=1, ms=10):
    return "".join(young(second, ms) for second in range(first, first + count))


def lines_of(name):
    return text_of(recording(name)).splitlines(keepends=True)


def report_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(text))
    return advisor.analyze(folder)


def counts(folder, files):
    files = files if isinstance(files, dict) else {"gc.log": files}
    return [run.summary.pause_count for run in report_of(folder, files).runs]


def figures(report):
    return [(run.summary.pause_count, run.signals, run.verdict, run.coverage) for run in report.runs]


def whole(name):
    return figures(advisor.analyze(recording(name)))


def without_uptime(lines):
    return re.sub(r"(?<![\d.:])\d+\.\d{3}: ", "", "".join(lines))


def a_year_later(lines):
    return re.sub(r"20\d\d(?=-\d\d-\d\dT)", lambda year: str(int(year[0]) + 1), "".join(lines))


def test_two_dialects_in_one_file_are_two_runs(tmp_path):
    assert counts(tmp_path, steady() + legacy(30, 100)) == [20, 30]
    assert counts(tmp_path, legacy(30) + steady(first=100)) == [30, 20]
    text = lines_of("g1/healthy-jdk21") + lines_of("parallel/death-spiral-jdk8")[3:]
    runs = report_of(tmp_path, {"gc.log": text}).runs
    assert [(run.summary.pause_count, run.summary.full_gc_count) for run in runs] == [(16, 0), (77, 68)]


@pytest.mark.parametrize(
    "text",
    [
        steady() + "INFO it said: " + young(3) + steady(first=20),
        legacy() + "INFO compare: GC(3) Pause Full (System.gc()) 10M->5M(20M) 9000.0ms\n" + legacy(first=21),
        legacy() + "Using Parallel\n" + legacy(first=21),
        steady() + "Using Parallel\n" + steady(first=20),
        legacy() + "INFO | " + young(21) + "DEBUG | " + young(22) + legacy(18, 23),
        steady() + g1(21, 20, prefix="info | ") + g1(22, 21, prefix="debug | ") + steady(18, 22),
        legacy() + "".join("rows=12" + young(second) for second in (21, 22, 23)) + legacy(17, 24),
        legacy(39) + "order 47110" + young(40),
    ],
    ids=range(8),
)
def test_application_text_cuts_no_run_and_moves_no_clock(tmp_path, text):
    (run,) = analyze_text(tmp_path, text).runs
    assert (run.summary.pause_count, round(run.end), run.verdict) == (40, 40, "healthy")


def test_a_line_ahead_of_the_next_header_is_no_lost_pause(tmp_path):
    before, after = "g1/healthy-jdk8", "g1/healthy-jdk21"
    report = report_of(tmp_path, {"gc.log": lines_of(before) + lines_of(after)})
    assert figures(report) == whole(before) + whole(after)


def test_a_last_pause_in_another_dialect_is_no_all_clear(tmp_path):
    assert [run.verdict for run in analyze_text(tmp_path, steady() + young(30, 9000)).runs] == ["unknown"]


@pytest.mark.parametrize("name", [G1, CMS, SHENANDOAH])
def test_equal_figures_may_be_two_runs(tmp_path, name):
    lines = lines_of(name)
    cases = {
        "dates": {"a.log": lines, "b.log": a_year_later(lines)},
        "headers": {"gc.log": lines + lines},
        "pods": {"a/gc.log": lines, "b/gc.log": lines},
    }
    for case, files in cases.items():
        assert figures(report_of(tmp_path / case, files)) == whole(name) * 2, case
    assert figures(report_of(tmp_path / "backup", {"gc.log": lines, "old/gc.log": lines})) == whole(name)


def test_equal_rotated_sets_stay_in_their_directories(tmp_path):
    lines = lines_of(G1)
    files = {f"{pod}/gc.log.{at}": part for pod in "ab" for at, part in enumerate((lines[:999], lines[999:]))}
    assert figures(report_of(tmp_path, files)) == whole(G1) * 2


def test_a_pid_is_no_rotation_number(tmp_path):
    assert counts(tmp_path, {"gc-1111.log": legacy(), "gc-2222.log": legacy(30, 5000)}) == [20, 30]
    assert counts(tmp_path, {"gc-1111.log": steady(), "gc-2222.log": steady(30, 700)}) == [20, 30]
    untimed = {"gc-1111.log": without_uptime(legacy()), "gc-2222.log": without_uptime(legacy(30, ms=7))}
    assert counts(tmp_path, untimed) == [20, 30]


def test_uptime_alone_joins_unlike_names_only_if_the_jvm_carries_on(tmp_path):
    def with_second(name, text):
        return counts(tmp_path / name, {"cart.log": legacy(), "search.log": text})

    later = legacy(first=21)
    assert with_second("next", later) == [40]
    assert with_second("larger", re.sub(r"\((\d+)K\)", r"(\g<1>0K)", later)) == [20, 20]
    assert with_second("quiet", young(22, 10) + young(90, 10) + young(150, 10)) == [20, 3]


def test_the_wall_clock_alone_joins_only_like_names(tmp_path):
    early, late = (
        [f"2027-01-02T10:00:{at}.000+0000: {without_uptime(young(at))}" for at in seconds]
        for seconds in (range(10, 30), range(30, 60))
    )
    assert counts(tmp_path / "two", {"billing.log": early, "orders.log": late}) == [20, 30]
    assert counts(tmp_path / "one", {"gc_1.log": early, "gc_2.log": late}) == [50]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (steady() + "[21.000s][warning][     ]   5000 messages dropped due to async logging\n", "dropped"),
        (legacy() + "\0" * 5000 + legacy(first=200), "NUL"),
        (
            legacy()
            + "Jan 02 08:00:00 host systemd-journald[1]: Suppressed 8000 messages from app.service\n"
            + legacy(first=200),
            "suppressed",
        ),
    ],
    ids=["dropped", "hole", "suppressed"],
)
def test_a_known_loss_is_a_gap(tmp_path, text, reason):
    (run,) = analyze_text(tmp_path, text).runs
    assert run.verdict == "unknown"
    assert [reason in gap.reason for gap in run.reading.gaps] == [True]


@pytest.mark.parametrize(
    "logs", [(legacy(), legacy(first=5003)), (steady(), steady(first=705))], ids=["JDK 8", "unified"]
)
def test_jvms_that_write_in_turns_get_no_all_clear(tmp_path, logs):
    turns = zip(*(log.splitlines(keepends=True) for log in logs), strict=True)
    (run,) = analyze_text(tmp_path, "".join(map("".join, turns))).runs
    assert (run.verdict, run.summary.throughput) == ("unknown", None)
    assert "Several JVMs" in run.cannot_tell[0]


def test_a_crash_loop_is_not_taken_for_turns(tmp_path):
    assert counts(tmp_path, [steady(3, ms=5 + life) for life in range(8)]) == [3] * 8


def test_restarts_that_time_does_not_show(tmp_path):
    assert counts(tmp_path, [steady(3), *(g1(40 + at, at) for at in range(20))]) == [3, 20]
    first = young(300).replace("2900K", "900K")
    assert counts(tmp_path, legacy() + first + legacy(29, 301)) == [20, 30]
    lines = lines_of(CMS)[3:]
    assert counts(tmp_path, without_uptime(lines) + without_uptime(a_year_later(lines))) == [105, 105]
    lines = lines_of("zgc/healthy-jdk17") + lines_of("zgc/allocation-stall-jdk17")[40:]
    assert counts(tmp_path, [re.sub(r"^(\[[^]]*\])+ ", "", line) for line in lines]) == [39, 48]


@pytest.mark.parametrize("name", [ZGC, SHENANDOAH, "cms/fragmentation-freelist-jdk8"])
def test_overlapping_captures(tmp_path, name):
    lines = lines_of(name)
    early, late = lines[: len(lines) * 2 // 3], lines[len(lines) // 3 :]
    assert figures(report_of(tmp_path / "files", {"a.log": early, "b.log": late})) == whole(name)
    assert figures(report_of(tmp_path / "joined", {"gc.log": early + late})) == whole(name)


@pytest.mark.parametrize("name", [ZGC, SHENANDOAH, "formats/cms-jdk8-detailed"])
def test_files_smaller_than_a_record(tmp_path, name):
    lines = lines_of(name)
    files = {
        f"gc.log.{(at + 17) % 60}": lines[at * len(lines) // 60 : (at + 1) * len(lines) // 60]
        for at in range(60)
    }
    assert counts(tmp_path, files) == [whole(name)[0][0]]


def test_untimed_files_wrap_around_after_the_current_one(tmp_path):
    lines = [re.sub(r"\d{4}-\S+: ", "", without_uptime(line)) for line in lines_of(CMS)]
    size = len(lines) // 3 + 1
    names = ("gc.log.2", "gc.log.0", "gc.log.1.current")
    assert counts(tmp_path, {name: lines[at * size :][:size] for at, name in enumerate(names)}) == [105]


@pytest.mark.parametrize("name", [G1, CMS])
def test_each_line_twice(tmp_path, name):
    assert figures(report_of(tmp_path, {"gc.log": [line * 2 for line in lines_of(name)]})) == whole(name)


@pytest.mark.parametrize("logs", [[G1], [G1, CMS]], ids=["one run", "two runs"])
def test_reports_in_a_directory_are_not_logs(tmp_path, logs):
    files = {f"{at}.txt": ["WARNING: an old option\n\n", *lines_of(name)] for at, name in enumerate(logs)}
    before = report_of(tmp_path, files)
    outputs = [f"-o{tmp_path}/report.{suffix}" for suffix in ("md", "html", "json", "jira", "xml", "txt")]
    for _ in range(2):
        assert gcadvise(tmp_path, *outputs).returncode == 0
    assert len(before.runs) == len(logs)
    assert advisor.analyze(tmp_path) == before
    assert gcadvise(tmp_path, "-o", tmp_path / "0.txt").returncode == 2


def test_a_file_that_was_not_read_forbids_a_healthy_headline(tmp_path):
    (tmp_path / "b.log.gz").write_bytes(b"\x1f\x8b\x08" + bytes(17))
    assert advisor.render(report_of(tmp_path, {"a.log": steady()}), "markdown").startswith("# Cannot tell")


def test_what_is_said_of_flags_alone():
    def text(flags):
        return advisor.render(advisor.analyze(flags=flags), "markdown")

    assert "Nothing is wrong" not in text("-Xmx4g -XX:+UseConcMarkSweepGC -XX:MaxPermSize=256m")
    assert "the log has" not in text("-Xmx4g")
    assert "`-Xmx4g`?" in text("-Xmx4gb")


@pytest.mark.parametrize(("spelling", "release"), [("1.8", 8), ("1.8.0_292", 8), ("17.0.2", 17)])
def test_a_jdk_as_java_spells_it(spelling, release):
    assert f"JDK {release} " in gcadvise("--flags", "-Xmx4g", "--jdk", spelling).stdout


@pytest.mark.parametrize(("descriptor", "name"), [(0, "input"), (1, "output")])
def test_a_closed_stream_is_named(descriptor, name):
    done = gcadvise_process("-", preexec_fn=lambda: os.close(descriptor))
    assert done.returncode == 2
    assert f"standard {name} is closed" in done.stderr


def test_an_uptime_as_large_as_a_date_that_falls_again(tmp_path):
    full = "[Full GC (Ergonomics)  9K->8K(10K), 6.4891092 secs]\n"
    text = "".join(f"{full * 4}{uptime}.601: {full * 2}" for uptime in (99999999999999, 85))
    assert {run.summary.pause_max_ms for run in analyze_text(tmp_path, text).runs} == {6489.1092}
