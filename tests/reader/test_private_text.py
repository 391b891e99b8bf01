"""Thread names and text glued to GC lines reach no report, no label and no explanation."""

import random
import re

import pytest

import advisor
from advisor.readers.gclog import own_text
from advisor.readers.gclog.grammar import read_line
from tests.reader.test_foreign_text import parsed
from tests.support import analyze_text, gcadvise, recording, text_of

LOGS = [
    *(f"formats/{name}-standard" for name in ("g1-jdk21", "cms-jdk11", "g1-jdk8", "shenandoah-jdk17")),
    *("formats/g1-jdk25-trace", "formats/cms-jdk8-detailed", "zgc/allocation-stall-generational-jdk21"),
]
SECRETS = ["hunter", " hunter2 ", "(Hunter)", "[hunter]", " to hunter@example.com: 5 ms", " 10.11.12.13 "]
LEAK = re.compile(r"(?i)hunter|example\.com|10\.11\.12")
NAME = "Old Space (1) worker-7"  # all of them words that the JVM prints too
THREADS = [
    "[9.2s][info][gc] Allocation Stall ({}) 144.744ms",
    "[9.2s][info][gc] Relocation Stall ({}) 1.744ms",
    "[9.2s][info][gc] Out Of Memory ({})",
    "[9.2s][info][gc,stats]     12 of  100 ms ( 12.0%): {}",
    "[9.2s][warning][gc,alloc] {}: Retried waiting for GCLocker too often allocating 256 words",
    "[9.2s][trace][gc,alloc] {}: Successfully scheduled collection returning 0x00000000f0000000",
    '[9.2s][debug][gc,jni] Allocation failed. Thread stalled by JNI critical section. Thread "{}" 1 locked.',
    '9.200: Allocation failed. Thread "{}" is stalled by JNI critical section, 1 locked.',
    '<af-start id="1" threadName="{}" totalBytesRequested="24" />',
]


def kinds_of_line(name):
    lines = text_of(recording(name)).splitlines()
    return list({re.sub(r"0x\w+|[\d ]+", "", line): line for line in lines if line}.values())


def glued(line, chance):
    secret = chance.choice(SECRETS)
    return [line[:at] + secret + line[at:] for at in (0, chance.randrange(len(line)), len(line))]


@pytest.mark.parametrize("name", LOGS)
def test_glued_text_is_never_quoted(name):
    chance = random.Random(name)
    lines = [each for line in kinds_of_line(name) if "-XX:" not in line for each in glued(line, chance)]
    assert [shown for shown in map(own_text, lines) if LEAK.search(shown)] == []


@pytest.mark.parametrize("name", LOGS)
def test_glued_text_reaches_no_label_and_no_report(tmp_path, name):
    chance = random.Random(name)
    lines = text_of(recording(name)).splitlines()[:1500]
    text = "".join(f"{chance.choice([line, *glued(line or ' ', chance)])}\n" for line in lines)
    report = analyze_text(tmp_path, text)
    for form in ("json", "markdown", "html", "junit"):
        assert not LEAK.findall(advisor.render(report, form))


def test_a_host_name_is_masked_and_the_message_kept():
    line = "[9.2s][{}][4711][info][gc] GC(3) Pause Full (System.gc()) 9M->1M(9M) 1.000ms"
    assert own_text(line.format("hunter-7.example.com")) == line.format("…")


def test_text_inside_a_cause_is_no_label(tmp_path):
    run = parsed(tmp_path, "[1.0s][info][gc] GC(0) Pause Young (Allocation hunter) 9M->1M(9M) 1.000ms\n")
    assert run.label(run.pauses.cause[0]) == "Allocation…"


@pytest.mark.parametrize("line", THREADS)
@pytest.mark.parametrize("name", [NAME, "GET /reset?user=hunter@example.com " * 4])
def test_a_thread_name_becomes_an_ellipsis(line, name):
    assert own_text(line.format(name)) == line.format("…")


@pytest.mark.parametrize("name", [name for name in LOGS if "trace" not in name])
def test_the_jvms_own_lines_are_quoted_whole(name):
    lines = [
        line
        for line in kinds_of_line(name)
        if not re.search(r"Stall \(|%\): |JRE \(|Version: |Thread \"", line)
    ]
    assert [line for line in lines if read_line(line) and own_text(line) != line.strip()] == []


def test_explain_shows_no_thread_name_and_no_glued_text(tmp_path):
    text = text_of(recording(LOGS[-1])).replace("Stall (", "Stall (hunter ").replace("\n", " hunter\n")
    (tmp_path / "gc.log").write_text(text)
    for word in ("Allocation Stall (hunter", "Pause Mark Start"):
        shown = gcadvise("explain", tmp_path / "gc.log", "--line", text[: text.index(word)].count("\n") + 1)
        assert "…" in shown.stdout
        assert not LEAK.search(shown.stdout + shown.stderr)
