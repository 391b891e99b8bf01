"""The sentence and the highlight that a report prints beside a cited line."""

from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.explain import plain_reading
from advisor.explain.figures import Figures
from advisor.explain.glossary import Book, entries, fill, look_up
from advisor.facts.catalogue import Budgets, Facts
from advisor.facts.setup import Given, setup_of
from advisor.readers import read_runs
from advisor.readers.gclog import own_text
from advisor.readers.gclog.grammar.shared import PHASE_NAMES
from advisor.sources import discover, quote

FORMATS = Path(__file__).parents[2] / "corpus" / "formats"

G1 = """\
[0.003s][info][gc] Using G1
[0.004s][info][gc,init] CPUs: 4 total, 4 available
[0.004s][info][gc,init] Heap Region Size: 2M
[9.000s][info][gc,start] GC(0) Pause Young (Normal) (G1 Evacuation Pause)
[9.000s][trace][gc,age] GC(0) Desired survivor size 524288 bytes, new threshold 1 (max threshold 15)
[9.000s][debug][gc,phases] GC(0)   Log Buffers (ms):  Min: 10.0, Avg: 100.0, Max: 150.0, Diff: 140.0
[9.400s][info][gc] GC(0) To-space exhausted
[9.400s][info][gc,heap] GC(0) Humongous regions: 256->3
[9.400s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 2000M->2040M(2048M) 400.000ms
[9.400s][info][gc,cpu] GC(0) User=0.05s Sys=0.00s Real=0.40s
[13.110s][info][gc] GC(1) Pause Full (G1 Compaction Pause) 2040M->1613M(2048M) 3710.000ms
[20.000s][info][gc] GC(2) Pause Full (System.gc()) 1700M->1600M(2048M) 900.000ms
"""
CMS = """\
1.000: [GC (Allocation Failure) 1.000: [ParNew (promotion failed)
Desired survivor size 524288 bytes, new threshold 6 (max 6)
: 9216K->9216K(9216K), 0.0100000 secs]1.010: [CMS: 51200K->20480K(102400K), 0.4900000 secs] \
60416K->20480K(111616K), 0.5000000 secs] [Times: user=0.50 sys=0.00, real=0.50 secs]
2.000: [CMS-concurrent-mark: 0.031/0.067 secs] [Times: user=0.06 sys=0.00, real=0.07 secs]
Statistics for BinaryTreeDictionary:
Total Free Space: 1310720
Max   Chunk Size: 131072
TLAB totals: thrds: 3  refills: 58 max: 56 slow allocs: 2 max 2 waste:  4.6%
Metaspace used 3953K, capacity 4710K, committed 4864K, reserved 1056768K
Connected as admin
"""
NESTED = """\
[1.000s][info][gc] Using Concurrent Mark Sweep
[2.114s][info][gc] GC(5) Pause Full (Allocation Failure) 90M->40M(100M) 114.000ms
[2.115s][info][gc] GC(4) Pause Young (Allocation Failure) 90M->40M(100M) 115.000ms
[2.200s][info][gc] GC(6) Concurrent Abortable Preclean 80.000ms
[2.200s][info][gc,cpu] GC(6) User=0.01s Sys=0.00s Real=0.08s
"""
ZGC = """\
[1.000s][info][gc] Using The Z Garbage Collector
[2.000s][info][gc] Allocation Stall (main) 22.867ms
[2.100s][info][gc,alloc] GC(0) y: Allocation Stalls:  0  0  0  0
[2.100s][info][gc] GC(0) Minor Collection (Allocation Stall) 128M(100%)->64M(50%) 0.250s
"""
OPENJ9 = """\
<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="1">
<gc-start id="5" type="global" contextid="4" timestamp="2027-01-02T10:00:00.000">
<mem-info id="6" free="0" total="104857600" percent="0">
<gc-end id="8" type="global" contextid="4" timestamp="2027-01-02T10:00:00.250">
<mem-info id="9" free="26214400" total="104857600" percent="25">
<exclusive-end id="13" timestamp="2027-01-02T10:00:00.250" durationms="250.000" />
"""


def facts_of(path: Path) -> Facts:
    with discover([path]) as found:
        (run,), _ = read_runs(found.sources)
    return Facts(run, setup_of(run, Given()), Budgets())


def readings_of(path: Path) -> dict[int, tuple[str, str, str]]:
    """For each of the first lines: its shown text, its reading and its highlight."""
    with discover([path]) as found:
        quoted = quote(found.sources[0], range(1, 600))
    facts = facts_of(path)
    texts = {line: own_text(text) for line, (_, text) in quoted.items()}
    return {line: (text, *plain_reading(facts, line, text)) for line, text in texts.items()}


@pytest.mark.parametrize(
    ("log", "line", "words", "highlight"),
    [
        (G1, 2, "CPUs that the JVM may use is 4", "total, 4"),
        (G1, 4, "A young collection begins here. It stopped the application for 400 ms", ""),
        (G1, 5, "after surviving 1 young collection, not the 15 allowed", "new threshold 1"),
        (G1, 6, "took 100 ms per worker on average, 25% of the pause", "100.0"),
        (G1, 7, "no free region left", "To-space exhausted"),
        (G1, 8, "256 regions (512 MiB, 25% of the heap)", "256->3"),
        (G1, 9, "left 40 MiB more in use than before", "400.000ms"),
        (G1, 10, "lasted 400 ms but used only 50 ms", "User=0.05s Sys=0.00s Real=0.40s"),
        (G1, 11, "for 3.71 s and freed 427 MiB; 78.8% of the 2 GiB heap is still", "2040M->1613M"),
        (G1, 12, "because code called System.gc()", "System.gc()"),
        (CMS, 1, "A Full GC begins here", "promotion failed"),
        (CMS, 3, "The old generation, 50% full, had no place", "60416K->20480K"),
        (CMS, 4, "took 67 ms while the application kept running", "0.067 secs"),
        (CMS, 7, "is 1 MiB, 10% of the 10 MiB that is free", "131072"),
        (CMS, 8, "placed 2 objects outside them", "waste:  4.6%"),
        (NESTED, 2, "inside a longer pause took 114 ms", "114.000ms"),
        (NESTED, 3, "It began as a young collection", "90M->40M"),
        (NESTED, 5, "The whole process used 10 ms of CPU time", ""),
        (ZGC, 2, "One application thread waited 22.9 ms for memory", "22.867ms"),
        (ZGC, 3, "Zeros mean no stall", "Allocation Stalls:"),
        (ZGC, 4, "because a thread was already waiting for memory", "128M(100%)->64M"),
        (OPENJ9, 5, "25 MiB free of 100 MiB", "26214400"),
        (
            OPENJ9,
            6,
            "A global collection stopped the application for 250 ms and freed 25 MiB",
            "250.000",
        ),
    ],
    ids=lambda value: "log" if "\n" in str(value) else None,
)
def test_a_line_is_read_with_its_own_figures(
    tmp_path: Path, log: str, line: int, words: str, highlight: str
) -> None:
    (tmp_path / "gc.log").write_text(log)
    _, sentence, marked = readings_of(tmp_path / "gc.log")[line]
    assert words in sentence
    assert marked == highlight


def test_concurrent_work_is_not_made_a_share_of_the_next_pause(tmp_path: Path) -> None:
    (tmp_path / "gc.log").write_text(
        "[1.000s][info][gc] Using Shenandoah\n"
        "[2.000s][debug][gc,phases] GC(0) Weak Processing 0.007ms\n"
        "[2.100s][info][gc] GC(0) Pause Init Update Refs 0.019ms\n"
    )
    assert readings_of(tmp_path / "gc.log")[2][1].endswith("took 0.007 ms.")


def test_application_output_has_no_reading(tmp_path: Path) -> None:
    (tmp_path / "gc.log").write_text(CMS)
    assert readings_of(tmp_path / "gc.log")[10][1:] == ("", "")


@pytest.mark.parametrize("path", sorted(FORMATS.glob("*-standard.log*")), ids=lambda path: path.name)
def test_every_pause_and_concurrent_phase_is_read(path: Path) -> None:
    for text, sentence, highlight in readings_of(path).values():
        assert highlight in text
        assert not any(leftover in sentence for leftover in ("{", "[", " nan", "  "))
        if any(word in text for word in (") Pause ", ": Pause ", "[GC ", "[Full GC", "CMS-concurrent")):
            assert sentence, text


@pytest.fixture(scope="module")
def g1(tmp_path_factory: pytest.TempPathFactory) -> Facts:
    path = tmp_path_factory.mktemp("explain") / "gc.log"
    path.write_text(G1)
    return facts_of(path)


@settings(deadline=None)
@given(
    text=st.sampled_from((G1 + CMS + ZGC + OPENJ9).splitlines()),
    line=st.integers(0, 20),
    cut=st.integers(0, 120),
    inserted=st.text(max_size=3),
)
def test_a_damaged_line_raises_nothing(g1: Facts, text: str, line: int, cut: int, inserted: str) -> None:
    damaged = text[:cut] + inserted + text[cut + 2 :]
    assert plain_reading(g1, line, damaged)[1] in damaged


@pytest.mark.parametrize("book", get_args(Book))
def test_every_entry_loads_and_says_something(book: Book) -> None:
    assert all(entry.says for _, entry in entries(book))


def test_every_phase_that_the_parser_keeps_is_described() -> None:
    assert [name for name in set(PHASE_NAMES.values()) if not look_up("phases", name)] == []


def test_patterns_leave_out_what_is_unknown() -> None:
    patterns = ["{is_full:if}Full.", "{n:count} thread(s)[[ freed {freed:size}]][[ in {ms:duration}]]."]
    assert fill(patterns, Figures(n=1.0, freed=float("nan"), ms=0.0)) == "1 thread in 0 ms."
    assert fill(patterns, Figures(is_full=True)) == "Full."
    assert fill(patterns, Figures(is_full=False)) == ""
