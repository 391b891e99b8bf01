"""Advice that has killed or slowed a working program, and must not come again."""

import re
from types import SimpleNamespace

import pytest

import advisor
from advisor.engine.remedies import Remedy, combine
from advisor.flags import FlagRequest, Footprint, make_plan, read_options
from advisor.rulebook import load_rulebook
from advisor.sizing.outlook import Prediction
from tests.flags.flag_cases import GIB, MIB, plan_for, settings_for
from tests.snapshots.outline import report_of
from tests.support import RECORDINGS, analyze_text, recording, text_of

BOOK = load_rulebook()
TROUBLES = [case["log"] for case in RECORDINGS if case["kind"] == "trouble"]


def sizes(flags):
    return {option.name: option.value for option in read_options(" ".join(flags)).items}


def batch_log(documents=3):
    """Parallel in 42 MB. Each document builds 20 MB up and drops it, and every Full GC falls between two."""
    lines, time = ["[0.010s][info][gc] Using Parallel"], 0.5

    def pause(title, young, old_before, old_after):
        nonlocal time
        time += 0.04
        lead = f"[{time:.3f}s][info][gc] GC({len(lines) // 3})"
        lines.append(f"{lead} PSYoungGen: {7 * 1024}K->{young * 1024}K({10 * 1024}K)")
        lines.append(f"{lead} ParOldGen: {old_before * 1024}K->{old_after * 1024}K({28 * 1024}K)")
        lines.append(f"{lead} Pause {title} {7 + old_before}M->{young + old_after}M(38M) 8.000ms")

    for _ in range(documents):
        for old in range(7, 27, 2):
            pause("Young (Allocation Failure)", 2, old, old + 2)
        pause("Full (Ergonomics)", 0, 27, 7)
    return "\n".join(lines) + "\n"


def test_full_gcs_between_two_jobs_do_not_shrink_the_old_generation(tmp_path):
    (run,) = analyze_text(tmp_path, batch_log(), flags="-Xms42m -Xmx42m -XX:+UseParallelGC").runs
    advised = sizes(run.recommended_flags)
    assert run.changes
    assert advised["MaxHeapSize"] - advised.get("NewSize", advised["MaxHeapSize"] / 3) >= 28 * MIB


@pytest.mark.parametrize(
    ("flags", "collector", "change"),
    [
        ("-Xmx42m", "parallel", ("NewSize", 28 * MIB)),
        ("-Xmx42m", "serial", ("NewRatio", 1)),
        ("-Xmx42m -Xmn14m", "cms", ("MaxHeapSize", 32 * MIB)),
        ("-Xmx42m", "g1", ("MaxHeapSize", 24 * MIB)),
    ],
)
def test_no_rule_can_take_room_that_the_program_may_need(flags, collector, change):
    settings, requests = settings_for(flags, 11, collector), [FlagRequest(*change, "rule")]
    quiet = Footprint(heap=42 * MIB, old=28 * MIB, live=7 * MIB, most_live=8 * MIB)
    assert make_plan(settings, requests, quiet).changes
    assert not make_plan(settings, requests, quiet._replace(most_live=27 * MIB)).changes


def test_a_larger_young_generation_does_not_put_the_cms_threshold_below_the_live_set():
    settings = settings_for("-Xms1g -Xmx1g -Xmn64m -XX:CMSInitiatingOccupancyFraction=45", 8, "cms")
    seen = Footprint(heap=GIB, old=960 * MIB, live=350 * MIB, most_live=450 * MIB)
    assert not make_plan(settings, [FlagRequest("NewSize", 400 * MIB, "rule")], seen).changes
    assert make_plan(settings, [FlagRequest("NewSize", 128 * MIB, "rule")], seen).changes


def test_no_rule_switches_system_gc_off():
    assert not [
        rule for rule in BOOK.entries for fix in BOOK.rule(rule).fixes if "DisableExplicitGC" in fix.set
    ]


@pytest.mark.parametrize("flags", ["-Xms256m -Xmx2g", "-Xmx2g"])
def test_generations_that_are_frozen_start_at_their_full_size(flags):
    result = plan_for(settings_for(flags, 17, "parallel"), NewSize=666 * MIB, UseAdaptiveSizePolicy=False)
    assert sizes(result.recommended)["InitialHeapSize"] == 2 * GIB


def test_a_new_young_size_leaves_the_old_generation_its_start():
    seen = Footprint(old_committed=300 * MIB)
    result = make_plan(
        settings_for("-Xms450m -Xmx2g", 17, "serial"), [FlagRequest("NewSize", 400 * MIB, "rule")], seen
    )
    assert result.recommended == ["-Xms700m", "-Xmx2g", "-Xmn400m"]


@pytest.mark.parametrize(
    ("flags", "advised"), [("-Xmx512m -XX:MaxRAM=1g", "-Xmx608m"), ("-XX:MaxRAMFraction=2", "-Xmx608m")]
)
def test_the_heap_stays_within_the_memory_that_flags_state(flags, advised):
    settings = settings_for(flags, 8, "parallel", MaxHeapSize=512 * MIB)
    assert advised in plan_for(settings, 64 * GIB, MaxHeapSize=4 * GIB).recommended


def test_a_remedy_that_does_not_fit_the_plan_is_left_out_whole():
    settings = settings_for("-Xms1g -Xmx1g", 17, "serial")
    remedies = {
        rule: Remedy([FlagRequest(name, value, rule) for name, value in requests.items()], {}, None, [])
        for rule, requests in {
            "first": {"NewSize": 100 * MIB},
            "second": {"NewSize": 600 * MIB, "SurvivorRatio": 1},
        }.items()
    }
    kept, whole = combine(
        remedies,
        lambda requests: make_plan(settings, requests),
        SimpleNamespace(settings=settings, forecast=lambda plan: Prediction()),
    )
    assert whole.recommended == ["-Xms1g", "-Xmx1g", "-Xmn100m"]
    assert "does not go with" in kept["second"].next_step


def test_openj9_gets_one_size_for_its_nursery():
    settings = settings_for("-Xms2g -Xmx2g -Xmns64m -Xmnx64m -Xmos1984m", (8, 25), "openj9")
    assert plan_for(settings, NewSize=512 * MIB).recommended == ["-Xms2g", "-Xmx2g", "-Xmn512m"]


@pytest.mark.parametrize("kind", ["scavenge", "global"])
@pytest.mark.parametrize("max_pause", [None, 0.1])
def test_openj9_is_not_sent_to_a_hotspot_collector(tmp_path, kind, max_pause):
    pauses = "".join(
        f'<af-start id="{n}" />\n<gc-start id="{n}" type="{kind}">\n'
        f'<exclusive-end id="{n}" timestamp="2027-01-02T10:{n:02}:00.000" durationms="3000.0" />\n'
        for n in range(1, 30)
    )
    log = f'<verbosegc xmlns="http://www.ibm.com/j9/verbosegc">\n{pauses}'
    (run,) = analyze_text(tmp_path, log, max_pause=max_pause).runs
    steps = " ".join(finding.next_step or "" for finding in run.findings)
    assert steps.strip()
    assert not re.search("G1|ZGC", steps)


CMS = "-Xmx4g -Xmn1g -XX:SurvivorRatio=4 -XX:MaxTenuringThreshold=3 -XX:+UseConcMarkSweepGC -XX:CMSWaitDuration=9"
CONCURRENT = "-XX:+ExplicitGCInvokesConcurrent"


@pytest.mark.parametrize("call", ["", CONCURRENT, f"{CONCURRENT}AndUnloadsClasses"])
@pytest.mark.parametrize(
    ("jdk", "running", "requests"), [(8, "cms", {"UseG1GC": True}), (21, None, {})], ids=["advised", "forced"]
)
def test_a_change_of_collector_leaves_the_tuning_behind_and_system_gc_concurrent(
    call, jdk, running, requests
):
    result = plan_for(settings_for(f"{CMS} {call}", jdk, running), **requests)
    assert set(result.recommended) == {"-Xmx4g", "-XX:+UseG1GC", *[CONCURRENT] * bool(call)}


def test_without_flags_a_change_of_collector_says_what_to_remove():
    (run,) = advisor.analyze(recording("cms/fragmentation-jdk11")).runs
    (removal,) = (change for change in run.changes if change.action == "remove")
    assert removal.old == "-XX:+UseConcMarkSweepGC"
    assert "-Xmn" in removal.reason


@pytest.mark.parametrize("form", ["markdown", "html", "jira", "terminal"])
def test_the_set_for_pasting_names_what_it_leaves_out(form):
    flags = "-Xms128m -Xmx128m -Xlog:gc:file=/secret/gc.log -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=/secret"
    report = advisor.analyze(recording("g1/humongous-jdk21"), flags=flags)
    assert report.runs[0].untouched_flags == ["-Xlog:gc:file=…", "-XX:HeapDumpPath=…"]
    text = " ".join(advisor.render(report, form).split())
    assert "Keep all your other options" in text
    assert "HeapDumpPath=…" in text
    assert "secret" not in text


@pytest.mark.parametrize("log", TROUBLES)
def test_no_advice_for_a_recorded_trouble_freezes_a_small_heap(log):
    advised = sizes(report_of(log).runs[0].recommended_flags)
    is_frozen = advised.get("UseAdaptiveSizePolicy") is False and report_of(log).runs[0].changes
    assert not is_frozen or advised["InitialHeapSize"] == advised["MaxHeapSize"]


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("Java heap space", "out-of-memory"),
        ("GC overhead limit exceeded", "out-of-memory"),
        ("Metaspace", "metaspace-exhausted"),
        ("Compressed class space", "metaspace-exhausted"),
        ("Direct buffer memory", "direct-memory-exhausted"),
        ("unable to create new native thread", "threads-exhausted"),
        ("Requested array size exceeds VM limit", "array-too-large"),
        ("Map failed", "native-memory-exhausted"),
    ],
)
@pytest.mark.parametrize("log", ["g1/healthy-jdk21", "parallel/healthy-jdk8"])
def test_a_printed_error_is_judged_by_its_kind(tmp_path, log, message, rule):
    error = f'Exception in thread "main" java.lang.OutOfMemoryError: {message}\n'
    (run,) = analyze_text(tmp_path, text_of(recording(log)) + error).runs
    assert (run.verdict, run.findings[0].rule) == ("critical", rule)
    assert any((change.new or "").startswith("-Xmx") for change in run.changes) == (rule == "out-of-memory")
