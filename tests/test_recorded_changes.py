"""Forecasts and advice for changes whose effect a real run has shown."""

import pytest

import advisor
from advisor.compare.forecasts import check_forecast
from benchmarks.applications.store import runs_in
from tests.facts.access import facts_of
from tests.facts.case import M
from tests.facts.steady import steady_g1
from tests.facts.unified import YOUNG, log, pause, zgc
from tests.support import CORPUS, analyze_text


def recorded(application, *flags, folder="flags"):
    """The log and the flags of the run that has these, and as few others as can be."""
    runs = [
        run
        for run in runs_in(CORPUS / "applications" / folder)
        if run.application == application and set(flags) <= set(run.flags)
    ]
    run = min(runs, key=lambda run: len(run.flags))
    return {"log": CORPUS / "applications" / folder / run.log, "flags": " ".join(run.flags)}


def analyzed(run, **options):
    return advisor.analyze(run["log"], flags=run["flags"], **options).runs[0]


def test_a_young_generation_that_would_trap_parallel_in_full_gcs_is_forecast_to():
    """Its first collection would promote the whole index, and the old generation never has that much free again."""
    truth = analyzed(recorded("jts", "-XX:+UseParallelGC", "-XX:NewRatio=1")).summary.full_gc_count
    run = analyzed(recorded("jts", "-XX:+UseParallelGC"), what_if="-XX:NewRatio=1")
    assert run.summary.full_gc_count == 0
    assert run.forecasts[0].full_gc_count.value == pytest.approx(truth, rel=0.3)


def test_parallel_that_is_stuck_in_full_gcs_gets_a_smaller_young_generation_and_no_memory():
    run = analyzed(recorded("jts", "-XX:+UseParallelGC", "-XX:NewRatio=1"))
    assert run.findings[0].rule == "old-smaller-than-live"
    assert [change.new for change in run.changes if change.new] == ["-Xmn45m"]


def test_a_heap_that_may_not_hold_the_live_data_is_not_said_to_have_no_full_gc():
    told = analyzed(recorded("lucene", "-XX:+UseG1GC"), what_if="-Xms64m -Xmx64m").forecasts[0]
    assert told.fits is None
    assert told.full_gc_count.high >= 2


def test_g1_whose_marking_never_rests_gets_heap_and_no_threshold():
    run = analyzed(recorded("jackson", "-Xmx96m", "-XX:+UseG1GC", folder="quiet"))
    assert run.findings[0].rule == "g1-marking-slow"
    assert {change.new[:4] for change in run.changes} == {"-Xms", "-Xmx"}


def test_early_marking_that_keeps_humongous_objects_from_setting_off_pauses_is_left_in_place():
    """Without it, the recorded run took 64% more time in pauses."""
    run = analyzed(recorded("compress", "-Xmx328m", "-XX:+UseStringDeduplication", "-Xmn41m", folder="."))
    assert "-XX:InitiatingHeapOccupancyPercent=20" in run.recommended_flags


def loading_parallel():
    """All survives the first two collections, which load 86 MiB. After them nothing does."""
    loading = [pause(1, 20, YOUNG, (43, 43), 245), pause(2, 20, YOUNG, (86, 86), 245)]
    return log(
        "Parallel", *loading, *(pause(3 + n / 100, 1, YOUNG, (129, 86), 245) for n in range(300)), jdk=11
    )


def test_data_loaded_in_collections_that_free_nothing_limits_the_young_generation(tmp_path):
    flags = "-XX:+UseParallelGC -Xms252m -Xmx252m -Xmn57m"
    facts = facts_of(loading_parallel(), flags=flags)
    assert 57 * M < facts("sizing.young") <= (252 - 86) / 1.75 * M
    told = analyze_text(tmp_path, loading_parallel(), flags=flags, what_if="-Xmn190m").runs[0].forecasts[0]
    assert told.full_gc_count.value > 10


def held_up_ms(summary):
    return summary.stall_total_ms or summary.pacing_total_ms


@pytest.mark.parametrize(
    ("application", "collector", "heaps"),
    [("rhino", "ZGC", (120, 176)), ("clojure", "ZGC", (112, 168)), ("rhino", "ShenandoahGC", (176, 304))],
)
def test_more_heap_is_not_promised_to_end_the_stalls_of_a_program_that_outruns_its_collector(
    application, collector, heaps
):
    small, large = (
        recorded(application, f"-XX:+Use{collector}", f"-Xmx{heap}m", folder="quiet") for heap in heaps
    )
    told = analyzed(small, what_if=f"-Xms{heaps[1]}m -Xmx{heaps[1]}m").forecasts[0].stall_total_ms
    assert told.value == pytest.approx(held_up_ms(analyzed(large).summary), rel=0.5)


def test_the_last_forecast_of_stalls_is_held_against_shenandoahs_pacing():
    small, large = (
        recorded("rhino", "-XX:+UseShenandoahGC", f"-Xmx{heap}m", folder="quiet") for heap in (176, 304)
    )
    check = check_forecast([analyzed(small, what_if="-Xms304m -Xmx304m")], [after := analyzed(large)])
    assert {figure.name: figure.actual for figure in check.figures}[
        "stall_total_ms"
    ] == after.summary.pacing_total_ms


def example(name, flags):
    return {"log": CORPUS / "applications" / "examples" / f"{name}.log.xz", "flags": flags}


def test_serial_of_jdk_25_whose_young_generation_stays_small_is_told_to_start_with_its_heap():
    """Its eden stayed at 4 MiB for 276 collections. With -Xms384m, the recorded run lost 740 ms in place of 1,230."""
    run = analyzed(
        example("guava-serial-jdk25-small-start", "-XX:+UseSerialGC -Xmx384m -Xms16m"), what_if="-Xms384m"
    )
    assert run.forecasts[0].pause_count.value < run.summary.pause_count / 4
    assert any((change.new or "").startswith("-Xms") for change in run.changes)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        (
            "clojure-serial-narrow-survivors",
            "-XX:+UseSerialGC -Xms208m -Xmx208m -XX:NewRatio=5 -XX:SurvivorRatio=20",
        ),
        ("rhino-g1-early-tenuring", "-XX:+UseG1GC -Xms16m -Xmx168m -XX:MaxTenuringThreshold=1"),
    ],
)
def test_survivors_that_live_long_anyway_are_not_kept_young_for_longer(name, flags):
    """With a SurvivorRatio of 2, the recorded runs lost 1.5 and 2.5 times as much."""
    run = analyzed(example(name, flags), goal="memory")
    assert run.findings[0].rule == "premature-promotion"
    assert run.changes == []


def test_g1_that_ran_full_after_a_small_start_is_told_to_start_with_the_larger_heap():
    """With -Xmx384m alone, the recorded run lost 1,154 ms, and with -Xms384m too, 209 ms."""
    run = analyzed(example("commons-math-g1-small-start", "-XX:+UseG1GC -Xms24m -Xmx96m -Xmn9m"))
    sizes = {flag[:4]: flag[4:] for flag in run.recommended_flags}
    assert sizes["-Xms"] == sizes["-Xmx"] != "96m"


def test_an_application_that_mostly_waits_for_memory_gets_heap_even_with_the_goal_memory():
    run = analyzed(
        example("commons-math-shenandoah-176m", "-XX:+UseShenandoahGC -Xms176m -Xmx176m"), goal="memory"
    )
    assert run.forecasts[0].heap_bytes > 176 * M


def test_collections_that_follow_each_other_faster_than_the_stamps_tick_are_timed_right(tmp_path):
    text = log("Serial", *(pause(1 + 0.0004 * n, 0.3, YOUNG, (12, 10), 20) for n in range(5000)), heap=20)
    assert facts_of(text)("young.interval") == pytest.approx(0.0004, rel=0.05)
    run = analyze_text(tmp_path, text, what_if="-Xmx20m").runs[0]
    assert run.forecasts[0].stopped_share.value == pytest.approx(1 - run.summary.throughput, rel=0.02)


def test_shenandoahs_pacing_is_shown_beside_its_forecast():
    report = advisor.analyze(CORPUS / "shenandoah" / "pacing-jdk21.log.gz")
    assert "pacing 3.02 s → " in advisor.render(report, "markdown")


def test_a_heap_far_below_what_shenandoah_marked_does_not_fit():
    run = analyzed(
        recorded("guava", "-XX:+UseShenandoahGC", "-Xmx176m", folder="quiet"), what_if="-Xms48m -Xmx48m"
    )
    assert run.forecasts[0].fits is False


def test_idle_hours_change_neither_the_sizes_nor_the_stalls_of_zgc(tmp_path):
    busy = [zgc(n, 0.3, (900, 300), live=200, reclaimed=650) for n in range(1, 41)]
    idle = [zgc(300 * n, 0.3, (302, 300), live=200, reclaimed=2, cause="Proactive") for n in range(1, 289)]
    short, long = (
        analyze_text(tmp_path, log("The Z Garbage Collector", *cycles, heap=1000), what_if="-Xmx600m").runs[0]
        for cycles in (busy, busy + idle)
    )
    assert long.sizing.least_heap_bytes == short.sizing.least_heap_bytes
    stalls = [run.forecasts[0].stall_total_ms.value for run in (short, long)]
    assert stalls[1] == pytest.approx(stalls[0], rel=0.5)
    assert stalls[0] > 0


def test_a_budget_that_no_size_keeps_does_not_lower_the_heap():
    run = analyzed(example("h2-g1-1104m", "-Xms1104m -Xmx1104m -XX:+UseG1GC"), min_throughput=0.9999)
    assert run.sizing.enough_heap_bytes >= 1104 * M


def test_lowering_a_maximum_that_was_never_reached_keeps_the_range_narrow(tmp_path):
    run = analyze_text(
        tmp_path, steady_g1(heap=16000), flags="-Xmx16000m -XX:+UseG1GC", what_if="-Xmx2g"
    ).runs[0]
    assert run.forecasts[0].pause_total_ms.high < 1.4 * run.summary.pause_total_ms
