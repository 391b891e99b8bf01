"""What a report says holds for its log, and no two of its sentences disagree."""

import re

import pytest

import advisor
from tests.facts import legacy
from tests.facts.unified import COMPACTION, FULL, YOUNG, ages, g1_log, log, pause, safepoint, tenuring
from tests.support import CORPUS, analyze_text, text_of

M = 2**20


def run_of(folder, text, **options):
    return analyze_text(folder, text, **options).runs[0]


def finding(run, rule):
    return next(each for each in run.findings if each.rule == rule)


def old_g1(at, title, eden, survivors, heap):
    """A pause of G1 on JDK 7, with sizes in MiB before and after it."""
    return (
        f"{at:.3f}: [{title}, 0.0100000 secs]\n"
        f"   [Eden: {eden:.1f}M(100.0M)->0.0B(100.0M) Survivors: {survivors[0]:.1f}M->{survivors[1]:.1f}M"
        f" Heap: {heap[0]:.1f}M(512.0M)->{heap[1]:.1f}M(512.0M)]\n"
        " [Times: user=0.02 sys=0.00, real=0.01 secs]\n"
    )


@pytest.mark.parametrize("name", ["serial-jdk8", "parallel-jdk8", "cms-jdk8", "g1-jdk8"])
def test_the_summary_at_exit_states_the_maximum_heap(tmp_path, name):
    lines = text_of(next(CORPUS.glob(f"formats/{name}-standard.log*"))).splitlines(keepends=True)
    stated = run_of(tmp_path, "".join(lines)).jvm.heap_max_bytes
    without_flags = "".join(line for line in lines if not line.startswith("CommandLine"))
    assert stated
    assert run_of(tmp_path, without_flags).jvm.heap_max_bytes == stated
    assert run_of(tmp_path, without_flags.partition("\nHeap\n")[0]).jvm.heap_max_bytes is None


def test_a_heap_is_not_called_enough_without_a_word_on_an_unknown_maximum(tmp_path):
    pauses = [pause(10 * n, 10, YOUNG, (300, 100)) for n in range(1, 40)]
    unknown, known = (analyze_text(tmp_path, log("Parallel", *pauses, heap=heap)) for heap in (None, 1000))
    assert "do not lower your" in advisor.render(unknown, "markdown")
    assert "do not lower your" not in advisor.render(known, "markdown")


def test_the_time_in_pauses_is_not_told_as_all_the_time_stopped(tmp_path):
    events = [
        each
        for n in range(1, 40)
        for each in (pause(n, 200), safepoint(n + 0.3, "G1CollectForAllocation", 100, 200))
    ]
    text = advisor.render(analyze_text(tmp_path, g1_log(*events, heap=1000)), "markdown")
    assert text.count("was stopped for") == 1
    assert "GC pauses took 7.8 s" in text
    assert "Time stopped" not in text


def test_survivors_in_whole_regions_are_no_promotion(tmp_path):
    afters = [5.2, 4.6] * 20
    text = "".join(
        old_g1(n + 1, "GC pause (young)", 100, (3, 3), (103 + afters[n - 1], 3 + after))
        for n, after in enumerate(afters)
    )
    assert run_of(tmp_path, text, flags="-Xmx512m -XX:+UseG1GC").summary.promotion_bytes_per_s < 0.02 * M


@pytest.mark.parametrize(("eden", "rule"), [(40, "explicit-gc"), (0, "g1-full-gc")])
def test_g1_empties_eden_before_it_resorts_to_a_full_gc(tmp_path, eden, rule):
    text = "".join(
        old_g1(10 * n, "GC pause (young)", 100, (0, 0), (480, 380))
        + old_g1(10 * n + 0.05, "Full GC", eden, (0, 0), (380 + eden, 100))
        for n in range(1, 6)
    )
    assert {each.rule for each in run_of(tmp_path, text).findings} & {"explicit-gc", "g1-full-gc"} == {rule}


def test_a_leak_is_seen_though_the_jvm_then_slept_for_a_day(tmp_path):
    rise = [pause(10 * n, 100, COMPACTION, (1000, 30 * n)) for n in range(1, 33)]
    run = run_of(tmp_path, g1_log(*rise, pause(100_000, 100, COMPACTION, (1000, 990)), heap=1000))
    assert run.findings[0].rule == "memory-leak"


def test_the_lines_that_show_a_leak_rise_though_it_ends_in_thrashing(tmp_path):
    rise = [pause(10 * n, 100, FULL, (1000, 100 + 60 * n)) for n in range(1, 10)]
    thrashing = [pause(100 + 10 * n, 9900, FULL, (1000, 665)) for n in range(40)]
    leak = finding(run_of(tmp_path, log("Parallel", *rise, *thrashing, heap=1000)), "memory-leak")
    assert sum("->665M" in each.text for each in leak.evidence) == 1
    assert len(leak.evidence) == 3


def test_a_cause_tells_what_of_its_pause_another_is_charged_with(tmp_path):
    young = [pause(10 * n, 10, cpu=(0.02, 0)) for n in range(1, 30)]
    frozen = pause(305, 20_000, "Full (System.gc())", cpu=(2, 0))
    report = analyze_text(tmp_path, g1_log(*young, frozen, heap=1000))
    asked = finding(report.runs[0], "explicit-gc")
    assert (asked.stopped_ms, asked.shared_ms) == pytest.approx((2000, 18_000), rel=0.01)
    assert "18 s that other causes are charged with" in advisor.render(report, "markdown")


def test_the_reason_for_a_change_comes_before_that_of_one_that_follows(tmp_path):
    report = advisor.analyze(
        CORPUS / "applications/examples/saxon-g1-208m.log.xz", flags="-Xms208m -Xmx208m -XX:+UseG1GC"
    )
    assert "**Why:** A heap of" in advisor.render(report, "markdown")


def test_a_table_says_how_many_rows_it_leaves_out(tmp_path):
    causes = [
        "G1 Evacuation Pause",
        "G1 Humongous Allocation",
        "GCLocker Initiated GC",
        "Metadata GC Threshold",
    ]
    kinds = [f"Young ({kind}) ({cause})" for kind in ("Normal", "Mixed") for cause in causes]
    report = analyze_text(tmp_path, g1_log(*(pause(10 * n + 10, 10, kind) for n, kind in enumerate(kinds))))
    assert "3 more rows left out." in advisor.render(report, "markdown")


def test_threads_that_yield_in_a_remark_are_not_the_kernels_fault(tmp_path):
    remarks = [legacy.remark(10 * n, 1500, 400, 80, 1490) for n in range(1, 20)]
    text = legacy.log(*remarks)
    spinning = "".join(
        line.partition("[Times:")[0] + "[Times: user=1.84 sys=2.16, real=1.50 secs]\n"
        if "[Times:" in line
        else line
        for line in text.splitlines(keepends=True)
    )
    assert "sys=2.16" in spinning
    assert [each.rule for each in run_of(tmp_path, spinning).findings][:1] == ["cms-remark-slow"]


def test_a_level_start_is_no_part_of_a_rise(tmp_path):
    lives = [10] * 30 + [10 + 30 * n for n in range(1, 31)]
    pauses = [pause(60 * n, 10, FULL, (990, live)) for n, live in enumerate(lives, 1)]
    leak = finding(run_of(tmp_path, log("Serial", *pauses, heap=1500)), "memory-leak")
    assert "from about 40 MiB to 910 MiB, most of the way within 29 min outside GC pauses" in leak.summary
    assert "30 MiB a minute" in leak.summary


@pytest.mark.parametrize("details", [False, True])
@pytest.mark.parametrize("name", ["g1/humongous-jdk21.log", "cms/heap-too-small-jdk8.log.gz"])
def test_a_line_said_to_be_above_is_there(name, details):
    text = advisor.render(advisor.analyze(CORPUS / name), "markdown", details=details)
    assert re.search(r"^ *\d+ \|", text, re.MULTILINE)
    for mention in re.finditer(r"See line (\d+) above", text):
        assert f"{mention[1]} |" in text[: mention.start()]


def test_no_heap_is_called_spare_while_the_live_data_rises(tmp_path):
    def sizing(lives):
        pauses = [pause(600 * n, 10, FULL, (live + 300, live), 8000) for n, live in enumerate(lives, 1)]
        return run_of(tmp_path, log("Parallel", *pauses, heap=8000)).sizing

    level, rising = sizing([400] * 12), sizing([100] * 11 + [400])
    assert level.spare_bytes
    assert not level.reason
    assert not rising.spare_bytes
    assert "still rising" in rising.reason


def test_young_collections_that_free_little_are_told_as_such(tmp_path):
    def summary(kept):
        events, used = [], 100
        for n in range(1, 600):
            events.append(pause(n / 20, 20, YOUNG, (used + 10, used + kept), 8000))
            used += kept
        return finding(run_of(tmp_path, log("Parallel", *events, heap=8000)), "young-gc-too-frequent").summary

    assert "the median one frees 10% of eden" in summary(9)
    assert "outlive" not in summary(1)


def test_times_of_day_follow_a_clock_that_drifts(tmp_path):
    lines = (
        f"[2024-03-01T10:{n:02}:00.{10 * n:03}+0000][{60 * n + 5}.000s][info][gc] GC({n})"
        f" Pause {YOUNG} 300M->100M(1000M) 5.000ms\n"
        for n in range(60)
    )
    clock = run_of(tmp_path, "".join(lines)).clock
    assert clock.wall(60 * 59 + 5).microsecond / 1e6 == pytest.approx(0.59, abs=0.031)


def test_an_age_that_was_promoted_is_not_told_as_dead(tmp_path):
    tables = [(1000_000,), (1000_000, 900_000), (1000_000,), (1000_000,)] * 3
    events = (pause(10 * n + 10, 10, YOUNG, details=ages(*sizes)) for n, sizes in enumerate(tables))
    first, second = run_of(tmp_path, log("Serial", *events, heap=1000)).overview.ages
    assert (first.surviving_share, second.surviving_share, second.mean_bytes) == (0.9, None, 225_000)


@pytest.mark.parametrize(("threshold", "share"), [(15, 0.45), (1, 0.9)])
def test_a_missing_age_died_unless_the_threshold_promoted_it(tmp_path, threshold, share):
    tables = [
        [tenuring(15), *ages(1000)],
        [tenuring(threshold), *ages(1000, 900)],
        [tenuring(15), *ages(1000)],
    ]
    events = (pause(10 * n + 10, 10, YOUNG, details=table) for n, table in enumerate(tables))
    assert run_of(tmp_path, log("Serial", *events, heap=1000)).overview.ages[0].surviving_share == share


def test_an_incident_names_the_cause_of_its_longest_stop(tmp_path):
    young = [pause(at + n, 300, cpu=(0.6, 0)) for at in (10, 2000) for n in range(200)]
    frozen = pause(2200, 12_000, cpu=(0.01, 0))
    incident = run_of(tmp_path, g1_log(*young, frozen)).incidents[-1]
    assert incident.cause != "io-stall"
    assert incident.charges[[each.rule for each in incident.charges].index("io-stall")].lost_ms > 11_900


@pytest.mark.parametrize(
    ("line", "releases"),
    [
        ("1.000: [GC pause (partial) 30M->10M(100M), 0.01 secs]", (6, 7)),
        ("[1.000s][info][gc] GC(0) Pause Initial Mark (G1 Evacuation Pause) 30M->10M(100M) 1.000ms", (9, 10)),
    ],
)
def test_an_old_spelling_rules_out_later_releases(tmp_path, line, releases):
    assert tuple(run_of(tmp_path, line + "\n").jvm.jdk_range) == releases


@pytest.mark.parametrize(("update", "is_advised"), [(172, False), (472, True)])
def test_a_recording_is_advised_only_to_a_jvm_that_can_make_one(tmp_path, update, is_advised):
    text = legacy.log(*(legacy.failure(10 * n, 900, (890, 300)) for n in range(1, 9)))
    report = analyze_text(tmp_path, text.replace("0_472", f"0_{update}"))
    assert ("JFR.start" in advisor.render(report, "markdown", details=True)) is is_advised


def test_no_smaller_heap_is_offered_while_the_live_data_rises(tmp_path):
    lives = [50] * 30 + [100, 200]
    events = [
        each
        for n, live in enumerate(lives, 1)
        for each in (pause(100 * n, 5, YOUNG, (500, live + 20)), pause(100 * n + 50, 20, FULL, (500, live)))
    ]
    report = analyze_text(tmp_path, log("Parallel", *events, heap=4000))
    assert report.runs[0].sizing.enough_heap_bytes == 4000 * M
    assert "enough" not in advisor.render(report, "markdown", details=True)


def test_among_many_calls_one_may_follow_a_young_collection_by_chance(tmp_path):
    text = "".join(
        old_g1(10 * n, "GC pause (young)", 100, (0, 0), (480, 380))
        + old_g1(10 * n + 0.05, "Full GC", eden, (0, 0), (380 + eden, 100))
        for n, eden in enumerate([40] * 9 + [0], 1)
    )
    assert "asked for 10 Full GCs" in finding(run_of(tmp_path, text), "explicit-gc").summary


def test_a_stored_incident_without_charges_still_names_its_cause(tmp_path):
    young = [pause(at + n, 300, cpu=(0.6, 0)) for at in (10, 2000) for n in range(200)]
    report = analyze_text(tmp_path, g1_log(*young, pause(2200, 12_000, cpu=(0.01, 0))))
    run = report.runs[0]
    for incident in run.incidents:
        incident.charges = []
    table = advisor.render(report, "markdown").partition("Worst incidents")[2].partition("\n#")[0]
    assert finding(run, run.incidents[0].cause).title in table


def test_classes_are_called_assumed_only_if_no_size_of_metaspace_is_stated(tmp_path):
    young = [legacy.par_new(10 * n, 20, (n, n + 1)) for n in range(1, 30)]
    stated = [*young, legacy.failure(400, 900, (900, 200), cms=" (concurrent mode failure)")]
    told = [
        advisor.render(analyze_text(tmp_path, legacy.log(*events), memory=2048 * M), "markdown", details=True)
        for events in (young, stated)
    ]
    assert ["Nothing shows how many classes" in text for text in told] == [True, False]


def test_a_smaller_heap_comes_with_every_size_that_its_forecast_rests_on(tmp_path):
    pauses = [pause(20 * n, 2, YOUNG, (420, 20), capacity=3950) for n in range(1, 100)]
    text = log("Serial", *pauses, pause(2001, 30, FULL, (100, 20), capacity=3950), heap=4000)
    run = run_of(tmp_path, text)
    flags = run.sizing.enough_flags
    assert [flag[:4] for flag in flags] == ["-Xms", "-Xmx", "-Xmn"]
    forecast = run_of(tmp_path, text, what_if=[" ".join(flags)]).forecasts[0]
    assert forecast.heap_bytes == run.sizing.enough_heap_bytes < 4000 * M
    assert forecast.pause_total_ms.value == pytest.approx(run.sizing.curve[0].lost_ms.value, rel=0.05)


def test_idle_time_does_not_make_a_heap_enough(tmp_path):
    pauses = [pause(300 + n / 20, 25, YOUNG, (60, 40), capacity=100) for n in range(400)]
    report = analyze_text(tmp_path, log("Serial", *pauses, heap=100))
    text = advisor.render(report, "markdown")
    assert "of the busy time." in text
    assert "is enough" not in text


def test_the_live_set_is_not_cut_down_to_whole_mebibytes_where_the_generations_are_stated(tmp_path):
    details = [
        ("info][gc,heap", "PSYoungGen: 900K(9000K)->0K(9000K)"),
        ("info][gc,heap", "ParOldGen: 42920K(44000K)->7823K(44000K)"),
    ]
    fulls = [pause(10 * n, 10, FULL, (42, 7), capacity=51, details=details) for n in range(1, 20)]
    assert run_of(tmp_path, log("Parallel", *fulls)).summary.live_set_bytes == 7823 * 1024
