"""An OutOfMemoryError in the JVM's output: its kind, its time, its run and what is quoted of it."""

import json
import os
import re
import shutil
from datetime import UTC, datetime

import pytest

from advisor.readers import read_runs
from advisor.readers.gclog import own_text
from advisor.sources import discover
from tests.reader.test_foreign_text import LEGACY, OPENJ9, UNIFIED, WRAPPINGS, parsed
from tests.reader.test_runs import report_of
from tests.support import CORPUS, recording, text_of

ERROR = "java.lang.OutOfMemoryError"
DEATH = f'Exception in thread "hunter2" {ERROR}: Java heap space\n\tat Shop.main(Shop.java:4)\n'
NOTICE = 'JVMDUMP039I Processing dump event "systhrow", detail "java/lang/OutOfMemoryError"'
PRINTED = {
    DEATH.splitlines()[0]: "out of memory",
    f"Aborting due to {ERROR}: GC overhead limit exceeded": "out of memory",
    ERROR: "out of memory",
    f"Caused by: {ERROR}": "out of memory",
    f'Exception in thread "hunter2" {ERROR}': "out of memory",
    f"12:00:01 ERROR [hunter2] c.e.Shop - {ERROR}: null": "out of memory",
    f'Exception: {ERROR} thrown from the UncaughtExceptionHandler in thread "hunter2"': "out of memory",
    f"{NOTICE} at 2027/01/02 10:00:00 - please wait.": "out of memory",
    f'{NOTICE}, exception "Failed to create a thread: retVal -1" at hunter2': "threads exhausted",
    f"Terminating due to {ERROR}: Metaspace": "metaspace full",
    f"Caused by: {ERROR}: PermGen space": "metaspace full",
    json.dumps({"error.type": ERROR, "user": "hunter2", "error.message": "Metaspace"}): "metaspace full",
    json.dumps(
        {"stack": f"{ERROR}: Compressed class space\n\tat hunter2" + "x" * 40_000}
    ): "class space full",
    f"{ERROR}: Direct buffer memory": "direct memory full",
    f"{ERROR}: Cannot reserve 30 bytes of direct buffer memory (allocated: 9, limit: 9)": "direct memory full",
    "io.netty.util.internal.OutOfDirectMemoryError: failed to allocate hunter2": "direct memory full",
    f"{ERROR}: unable to create new native thread": "threads exhausted",
    f"{ERROR}: Requested array size exceeds VM limit": "array too large",
    f"{ERROR}: Required array length 2147483639 + 9 is too large": "array too large",
    f"{ERROR}: no room for hunter2": "native memory full",
    "ERROR hunter2 failed: OutOfMemoryError: Metaspace": "metaspace full",
    "Execution error (OutOfMemoryError) at hunter2/main (core.clj:1).": "out of memory",
    "org.apache.spark.memory.SparkOutOfMemoryError: Unable to acquire hunter2": "out of memory",
    "#  fatal error: OutOfMemory encountered: Java heap space": "out of memory",
    "# There is insufficient memory for the Java Runtime Environment to continue.": "native memory full",
}
MENTIONS = [
    f"java -XX:+HeapDumpOnOutOfMemoryError -XX:AbortVMOnException={ERROR}",
    "-Xdump:heap:events=systhrow,filter=java/lang/OutOfMemoryError",
    f"}} catch ({ERROR} e) {{",
    f'if (name.equals("{ERROR}")) {{',
    f"\tat {ERROR}.<init>(OutOfMemoryError.java:48)",
    f"[0.010s][info][class,load] {ERROR} source: shared objects file",
    f"[Loaded {ERROR} from /opt/jdk/rt.jar]",
    f"  80:            10            400  {ERROR}",
    "INFO on OutOfMemoryError: restart",
    f"INFO the watchdog restarts us on {ERROR}",
]


def events(run):
    rows = run.events
    return [(run.label(name), line) for name, line in zip(rows.name, rows.order.tolist(), strict=True)]


def runs_of(folder, **files):
    for name, text in files.items():
        (folder / name).write_text(text)
    with discover([str(folder)]) as found:
        return read_runs(found.sources)[0]


@pytest.mark.parametrize("line", PRINTED, ids=range(len(PRINTED)))
def test_an_error_is_an_event_of_its_kind_at_the_end_of_the_pause_above(tmp_path, line):
    for text in (LEGACY, UNIFIED, OPENJ9):
        plain, run = parsed(tmp_path, text), parsed(tmp_path, f"{text}{line}\n")
        assert events(run) == [(PRINTED[line], text.count("\n") + 1)]
        assert (run.events.time[0], run.start, run.end) == (plain.end, plain.start, plain.end)
    assert "memory" in own_text(line).lower()
    assert "hunter2" not in own_text(line)


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("line", [ERROR, f"{ERROR}: Java heap space"])
def test_an_error_in_a_wrapped_log(tmp_path, wrapping, line):
    if (wrapping, line) != ("stern", ERROR):  # that is how a sentence would mention it
        text = "".join(f"{WRAPPINGS[wrapping](each)}\n" for each in (UNIFIED + line).splitlines())
        assert events(parsed(tmp_path, text)) == [("out of memory", 51)]


@pytest.mark.parametrize("line", MENTIONS)
def test_a_mention_is_no_event(tmp_path, line):
    assert events(parsed(tmp_path, f"{UNIFIED}{line}\n")) == []


@pytest.mark.parametrize(("percent", "name"), [(" 25", "metaspace full"), (">99", "class space full")])
def test_a_failed_class_allocation_is_named_by_the_space_that_is_full(tmp_path, percent, name):
    text = text_of(next(CORPUS.glob("*/metaspace-exhausted-jdk17.log"))).replace("(data)", "(class)")
    assert {name} == {
        each for each, _ in events(parsed(tmp_path, text.replace("( 25%)", f"({percent}%)")))
    } - {"mark abort"}


def test_an_error_survives_chatter_that_looks_like_it(tmp_path):
    chatter = "".join(f"java.lang.OutOfM{'z' * at}Error: Java heap space\n" for at in range(40))
    assert events(parsed(tmp_path, f"{UNIFIED}{chatter}{ERROR}: Java heap space\n")) == [
        ("out of memory", 91)
    ]


def test_an_error_glued_to_a_pause_costs_neither(tmp_path):
    run = parsed(tmp_path, UNIFIED.rstrip() + DEATH)
    assert (len(run.pauses), events(run)) == (50, [("out of memory", 50)])


def test_a_dump_notice_takes_the_kind_of_its_stack_trace(tmp_path):
    run = parsed(tmp_path, f"{OPENJ9}{NOTICE}\n{ERROR}: Direct buffer memory\n")
    assert [name for name, _ in events(run)] == ["direct memory full"] * 2


@pytest.mark.parametrize("header", ["", "[0.001s][info][gc] Using G1\n"])
def test_an_error_belongs_to_the_run_that_it_follows(tmp_path, header):
    runs = runs_of(tmp_path, log=header + UNIFIED + DEATH + header + UNIFIED.replace("5.000ms", "6.000ms"))
    assert [(len(run.pauses), len(events(run))) for run in runs] == [(50, 1), (50, 0)]


def test_an_error_above_the_first_header_is_of_an_earlier_jvm(tmp_path):
    runs = runs_of(tmp_path, log=DEATH + text_of(recording("g1/healthy-jdk21")))
    assert [(len(run.pauses), len(events(run))) for run in runs] == [(0, 1), (16, 0)]


@pytest.mark.parametrize("console", [DEATH, UNIFIED + DEATH, UNIFIED[: UNIFIED.index("[21.")] + DEATH])
def test_standard_output_joins_the_log_beside_it(tmp_path, console):
    (run,) = report_of(tmp_path, {"gc.log": UNIFIED, "shop.out": console}).runs
    assert (run.verdict, run.summary.pause_count) == ("critical", 50)
    assert run.findings[0].evidence[0].text == f"…{ERROR}: Java heap space"
    assert run.findings[0].evidence[0].file.endswith("shop.out")


def test_standard_output_alone_is_reported(tmp_path):
    (run,) = report_of(tmp_path, {"shop.out": DEATH}).runs
    assert (run.verdict, run.jvm.jdk, run.jvm.collector) == ("critical", None, None)


def test_standard_output_beside_two_runs_clears_neither(tmp_path):
    runs = report_of(tmp_path, {"a.log": UNIFIED, "b.log": LEGACY, "shop.out": DEATH}).runs
    assert [run.verdict for run in runs] == ["unknown", "unknown", "critical"]


@pytest.mark.parametrize(("day", "errors"), [("2027-01-02", [1]), ("2021-03-02", [1, 0])])
def test_a_console_of_another_year_does_not_join_the_run(tmp_path, day, errors):
    log = "".join(
        f"[2027-01-02T10:00:0{at}.000+0000][{at}.000s][info][gc] GC({at}) Pause Young (Normal) 9M->1M(64M) 1.000ms\n"
        for at in range(1, 6)
    )
    runs = runs_of(tmp_path, **{"app.log": f"{day} 10:00:06 ERROR {ERROR}: Java heap space\n", "gc.log": log})
    assert [len(run.events) for run in runs] == errors


DATED = "".join(
    f"[2020-06-02T10:0{at}:00.000+0000][{60 * at}.000s][info][gc] GC({at}) Pause Young (Normal) 9M->1M(64M) 1.000ms\n"
    for at in range(1, 6)
)
LOG_ENDED = datetime(2020, 6, 2, 10, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("console", "joins"),
    [
        (f"2020-06-02 10:05:01 ERROR request failed\n{DEATH}", True),
        (f"2020-03-02 10:05:01 ERROR request failed\n{DEATH}", False),
        (f"ERROR [2021/03/02 10:05:01] request failed\n{DEATH}", False),
        (f"02-Mar-2020 10:05:01.000 SEVERE request failed\n{DEATH}", False),
        (f"02-Jun-2020 10:05:01.000 SEVERE request failed\n{DEATH}", True),
        (f"2020-03-02 10:05:01 ERROR failed\n{DEATH}2020-06-02 10:05:01 ERROR failed\n{DEATH}", True),
        (f"Built on 2019-01-01\n{DEATH}", True),
        (f"Tue Jun  2 10:00:01 UTC 2020 starting\n{DEATH}", True),
        (f"Mon Mar  2 10:00:01 UTC 2020 starting\n{DEATH}", False),
    ],
)
def test_the_lines_around_an_undated_error_tell_whose_it_is(tmp_path, console, joins):
    runs = runs_of(tmp_path, **{"gc.log": DATED, "shop.out": console})
    assert (len(runs), bool(runs[0].events), runs[0].doubts) == (1 if joins else 2, joins, [])


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
@pytest.mark.parametrize(
    ("is_dated", "older_by", "runs", "is_in_doubt"),
    [
        (True, 0, 1, False),
        (True, 200, 1, False),
        (True, 330, 2, False),
        (False, 200, 1, False),
        (False, 330, 2, True),
    ],
)
def test_a_file_that_was_closed_before_the_jvm_began_does_not_join(
    tmp_path, packing, is_dated, older_by, runs, is_in_doubt
):
    (folder := tmp_path / "logs").mkdir()
    log = DATED if is_dated else re.sub(r"(?m)^\[[^]]+\]", "", DATED)
    for name, text, modified in (("gc.log", log, LOG_ENDED), ("shop.out", DEATH, LOG_ENDED - older_by)):
        (folder / name).write_text(text)
        os.utime(folder / name, (modified, modified))
    with discover([shutil.make_archive(tmp_path / "all", packing, folder) if packing else folder]) as found:
        read = read_runs(found.sources)[0]
    assert (len(read), bool(read[0].doubts)) == (runs, is_in_doubt)
