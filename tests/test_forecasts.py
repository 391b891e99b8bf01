"""Forecasts on logs whose future follows from arithmetic, and on recordings."""

import json
import math
from types import SimpleNamespace

import msgspec
import pytest

import advisor
from advisor.facts.catalogue import Budgets, Facts
from advisor.facts.setup import Given, setup_of
from advisor.flags import FlagRequest, make_plan, read_options
from advisor.model.collectors import TRAITS
from advisor.readers import read_runs
from advisor.sizing.correction import Correction
from advisor.sizing.replay import replay
from advisor.sizing.tally import Tally, Work
from advisor.sources import discover
from tests.facts.case import G, M
from tests.facts.steady import FIXED_G1, SERIAL, steady_g1, steady_serial, steady_zgc
from tests.support import CORPUS, RECORDINGS, analyze_text, gcadvise, recording, text_of

LONG = 200_000  # MiB of work, so that every heap sees many Full GCs


def what_if(folder, log, asked, **options):
    return analyze_text(folder, log, what_if=[asked], **options).runs[0].forecasts[0]


def facts_in(folder, log, flags):
    (folder / "gc.log").write_text(log)
    with discover([folder / "gc.log"]) as found:
        (run,), _ = read_runs(found.sources)
    return Facts(run, setup_of(run, Given(read_options(flags))), Budgets())


@pytest.mark.parametrize("laps", [6, 300])
@pytest.mark.parametrize("heap", [600, 1800])
def test_serial_is_forecast_as_it_then_runs(tmp_path, heap, laps):
    """The longer log is replayed by repeating laps, and the shorter one collection by collection."""
    work = laps * 20 * 240
    truth = analyze_text(tmp_path, steady_serial(heap, work)).runs[0].summary
    told = what_if(tmp_path, steady_serial(900, work), f"-Xms{heap}m -Xmx{heap}m", flags=SERIAL)
    assert told.pause_count.value == pytest.approx(truth.pause_count, rel=0.05)
    assert told.full_gc_count.value == pytest.approx(truth.full_gc_count, rel=0.15, abs=1)
    assert told.pause_total_ms.low <= truth.pause_total_ms <= told.pause_total_ms.high


@pytest.mark.parametrize("flags", [SERIAL, None])
def test_the_present_flags_give_the_log_itself(tmp_path, flags):
    run = analyze_text(tmp_path, steady_serial(), flags=flags, what_if="-Xmx900m").runs[0]
    for name in ("pause_count", "pause_total_ms", "pause_p99_ms", "full_gc_count"):
        assert getattr(run.forecasts[0], name).value == pytest.approx(getattr(run.summary, name), rel=1e-3)


def test_zgc_cycles_follow_the_free_heap(tmp_path):
    told = what_if(tmp_path, steady_zgc(), "-Xmx2000m")
    cycles = 40 * (1000 - 200) / (2000 - 200)
    assert told.pause_count.value == pytest.approx(3 * cycles, rel=0.15)
    assert told.stall_total_ms.high == 0


def test_zgc_whose_cycles_seldom_run_has_no_stalls_in_a_smaller_heap(tmp_path):
    assert what_if(tmp_path, steady_zgc(), "-Xmx600m").stall_total_ms.high == 0


def test_g1_gains_nothing_from_a_maximum_that_it_did_not_reach(tmp_path):
    log = steady_g1(heap=4000)  # of which it commits 1000 MiB
    assert what_if(tmp_path, log, "-Xmx8g", flags="-Xmx4000m -XX:+UseG1GC").pause_count.value == 200


def test_a_share_of_the_memory_sizes_the_heap(tmp_path):
    flags = "-XX:+UseSerialGC -XX:MaxRAMPercentage=25 -XX:InitialRAMPercentage=25"
    assert what_if(tmp_path, steady_serial(), "-XX:MaxRAMPercentage=50", flags=flags).heap_bytes == 1800 * M
    assert what_if(tmp_path, steady_serial(), "-XX:MaxRAMPercentage=50", flags=SERIAL).heap_bytes == 900 * M


def test_a_plan_that_removes_a_small_young_generation_saves_pauses(tmp_path):
    facts = facts_in(tmp_path, steady_g1(), FIXED_G1)
    prediction = facts.sizing.forecast(make_plan(facts.settings, [FlagRequest("NewSize", None, "rule")]))
    assert prediction.is_modelled
    assert prediction.now.pause_count.value == pytest.approx(200)
    # Eden grows to 60% of the heap, which takes some fifteen collections.
    assert 200 * 100 / 600 < prediction.then.pause_count.value < 200 * 100 / 600 + 15
    assert prediction.then.lost_time.high < prediction.now.lost_time.low


def test_a_plan_says_which_flags_the_model_left_out(tmp_path):
    facts = facts_in(tmp_path, steady_g1(), FIXED_G1)
    requests = [
        FlagRequest("UseStringDeduplication", True, "rule"),
        FlagRequest("MaxHeapSize", 2 * G, "rule"),
    ]
    prediction = facts.sizing.forecast(make_plan(facts.settings, requests))
    assert (prediction.unmodelled, prediction.then.heap) == (("UseStringDeduplication",), 2 * G)


@pytest.mark.parametrize(
    ("flags", "fits"),
    [
        ("-Xms280m -Xmx280m", False),
        ("-Xms400m -Xmx400m", None),
        ("-Xms800m -Xmx800m", True),
        ("-Xmn700m", None),
    ],
)
def test_fits_goes_by_the_live_data(tmp_path, flags, fits):
    assert what_if(tmp_path, steady_serial(work=LONG), flags, flags=SERIAL).fits is fits


@pytest.mark.parametrize(
    "entry", [each for each in RECORDINGS if each["out_of_memory"]], ids=lambda each: each["log"]
)
def test_nothing_is_said_to_fit_a_program_that_ran_out_of_heap(entry):
    run = advisor.analyze(
        CORPUS / entry["log"], flags=entry["flags"], what_if="-XX:+UnlockDiagnosticVMOptions"
    ).runs[0]
    assert run.forecasts[0].fits is not True
    assert run.sizing.least_heap_bytes is None
    assert (run.sizing.enough_heap_bytes or math.inf) > (run.sizing.heap_bytes or 0)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("-XX:+UseZGC", "does not show what ZGC would cost"),
        ("-XX:+UseStringDeduplication", "does not know what UseStringDeduplication would do"),
        ("-XX:+UseConcMarkSweepGC", "would not start"),
        ("-Xmx8gb", "would not start"),
        ("-XX:MaxGCPauseMilis=5", "would not start"),
        ("-Xmn2g", "as large as the heap"),
    ],
)
def test_it_declines_with_a_reason(tmp_path, flags, words):
    told = what_if(tmp_path, steady_serial(), flags, flags=SERIAL)
    assert words in told.reason
    assert (told.fits, told.pause_count, told.pause_total_ms) == (None, None, None)


def test_it_declines_without_a_log_or_a_model():
    assert (
        advisor.analyze(flags="-Xmx1g", what_if="-Xmx2g").runs[0].forecasts[0].reason
        == "A forecast needs a GC log."
    )
    sizing = advisor.analyze(recording("epsilon/exhaustion-jdk21")).runs[0].sizing
    assert (sizing.enough_heap_bytes, sizing.reason) == (None, "There is no model of Epsilon.")


@pytest.mark.parametrize("text", ["", "banana", "-Dpassword=hunter2"])
def test_a_what_if_without_options_is_refused(text):
    done = gcadvise(recording("g1/healthy-jdk21"), "--what-if", text)
    assert done.returncode == 2
    assert "--what-if" in done.stderr
    assert "hunter2" not in done.stderr


def test_enough_does_not_echo_the_present_heap(tmp_path):
    sizes = [analyze_text(tmp_path, steady_serial(heap, LONG)).runs[0].sizing for heap in (600, 900, 1800)]
    enough = [sizing.enough_heap_bytes for sizing in sizes]
    assert max(enough) / min(enough) <= 1.5
    assert all(300 * 1.5 * M < each.least_heap_bytes <= each.enough_heap_bytes for each in sizes)
    assert all(each.memory_limit_bytes > each.enough_heap_bytes for each in sizes)


def test_a_throughput_budget_is_met_by_the_heap_that_is_enough(tmp_path):
    log = steady_serial(600, LONG)
    heap = analyze_text(tmp_path, log, min_throughput=0.98).runs[0].sizing.enough_heap_bytes // M
    assert analyze_text(tmp_path, steady_serial(heap, LONG)).runs[0].summary.throughput >= 0.98
    assert analyze_text(tmp_path, log).runs[0].summary.throughput < 0.98
    assert heap <= 1536


@pytest.mark.parametrize("form", ["terminal", "markdown", "html", "jira", "comment", "junit", "json"])
def test_every_format_shows_a_what_if_and_no_secret(tmp_path, form):
    asked = ["java -Dpassword=hunter2 -Xmx1800m -jar app.jar hunter2", "-XX:+UseZGC"]
    text = advisor.render(analyze_text(tmp_path, steady_serial(), what_if=asked), form)
    assert "Xmx1800m" in text
    assert "what ZGC would cost" in " ".join(text.split())
    assert "hunter2" not in text


def test_the_json_has_the_fixed_names():
    arguments = ["--flags", "-Xms128m -Xmx128m -XX:+UseG1GC", "--what-if", "-Xmx8g", "--format", "json"]
    run = json.loads(gcadvise(recording("g1/humongous-jdk21"), *arguments).stdout)["runs"][0]
    assert [each["source"] for each in run["forecasts"]] == ["what-if", "advice"]
    assert run["forecasts"][0]["flags"] == ["-Xmx8g"]
    for name in ("pause_count", "pause_total_ms", "pause_p99_ms", "full_gc_count", "stall_total_ms"):
        figure = run["forecasts"][0][name]
        assert figure["low"] <= figure["value"] <= figure["high"]
    assert {"least_heap_bytes", "enough_heap_bytes", "memory_limit_bytes"} <= run["sizing"].keys()


def test_the_baseline_sets_its_forecast_beside_what_happened(tmp_path):
    saved = tmp_path / "before.json"
    saved.write_bytes(msgspec.json.encode(analyze_text(tmp_path, steady_serial(), what_if="-Xmx1800m")))
    report = analyze_text(tmp_path, steady_serial(1800, work=2 * 28_800), baseline=saved)
    check = report.comparison.forecast
    assert check.work_ratio == pytest.approx(2, rel=0.02)
    assert {figure.name: figure.holds for figure in check.figures}["pause_count"]
    assert "The last forecast" in advisor.render(report, "markdown")
    assert analyze_text(tmp_path, steady_serial(600), baseline=saved).comparison.forecast is None


def test_a_fleet_shows_what_could_be_given_back(tmp_path):
    for name, heap in (("roomy", 9000), ("snug", 3000)):
        (tmp_path / f"{name}.log").write_text(steady_serial(heap, work=1_500_000, rate=20))
    report = advisor.analyze(tmp_path)
    spare = {run.name.rpartition("/")[2]: run.sizing.spare_bytes for run in report.runs}
    assert spare["roomy.log"] > 4 * G > spare["snug.log"]
    assert (
        "| snug |"
        in advisor.render(report, "markdown").partition("could be given back")[2].partition("\n#")[0]
    )


EXTREMES = [
    *("-Xmx2m", "-Xmx3m -Xmn1m", "-Xms16t -Xmx16t", "-Xmn64k", "-Xmx0", "-Xmn0", "-Xms1m"),
    *("-XX:NewRatio=0", "-XX:NewRatio=1000000", "-XX:SurvivorRatio=1", "-XX:SurvivorRatio=1000000"),
    *("-XX:MaxTenuringThreshold=0", "-XX:TargetSurvivorRatio=0", "-XX:MaxGCPauseMillis=1", "-XX:MaxRAM=1"),
    *(
        "-XX:InitiatingHeapOccupancyPercent=0",
        "-XX:InitiatingHeapOccupancyPercent=100 -XX:-G1UseAdaptiveIHOP",
    ),
    *(
        "-XX:G1MaxNewSizePercent=0 -XX:G1NewSizePercent=0",
        "-XX:G1HeapRegionSize=32m",
        "-XX:G1ReservePercent=50",
    ),
    *("-XX:CMSInitiatingOccupancyFraction=0", "-XX:MaxRAMPercentage=0.0", "-XX:-UseAdaptiveSizePolicy"),
    *("-XX:+UseG1GC", "-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:-UseG1GC", "-XX:+UseEpsilonGC"),
]


@pytest.mark.parametrize(
    "name",
    [
        *(
            "g1/humongous-jdk21",
            "g1/healthy-jdk8",
            "cms/concurrent-mode-failure-jdk8",
            "zgc/heap-too-small-jdk25",
        ),
        *(
            "formats/parallel-jdk8-terse",
            "formats/serial-jdk17-standard",
            "formats/shenandoah-jdk21-standard",
        ),
    ],
)
def test_extreme_flags_get_ordered_figures_or_a_reason(name):
    report = advisor.analyze(recording(name), what_if=EXTREMES, memory=4 * G)
    for told in report.runs[0].forecasts:
        assert told.pause_count or told.reason, told.flags
        for figure in filter(
            None, (told.pause_count, told.pause_total_ms, told.pause_p99_ms, told.stopped_share)
        ):
            assert 0 <= figure.low <= figure.value <= figure.high < math.inf, told.flags
    assert "What if" in advisor.render(report, "html")


def test_a_heap_that_loses_compressed_pointers_holds_less(tmp_path):
    log = steady_serial(30_000, work=50 * LONG)
    below, above = (what_if(tmp_path, log, f"-Xms{size} -Xmx{size}") for size in ("31g", "33g"))
    assert above.pause_count.value == pytest.approx(below.pause_count.value * 31 / (33 / 1.5), rel=0.05)


def test_a_heap_beyond_the_memory_is_not_said_to_fit(tmp_path):
    told = what_if(tmp_path, steady_serial(), "-Xmx8g", memory=2 * G)
    assert (told.fits, "may be killed" in told.reason) == (None, True)


def test_the_report_names_the_heap_that_it_advises():
    run = advisor.analyze(recording("g1/humongous-jdk21"), flags="-Xms128m -Xmx128m -XX:+UseG1GC").runs[0]
    assert f"-Xmx{run.sizing.enough_heap_bytes // M}m" in run.recommended_flags
    assert run.sizing.enough_heap_bytes > 128 * M


def test_no_heap_is_enough_for_a_leak():
    entry = next(each for each in RECORDINGS if each["log"] == "cms/memory-leak-jdk8.log.gz")
    run = advisor.analyze(CORPUS / entry["log"], flags=entry["flags"], what_if="-Xmx8g").runs[0]
    assert (run.sizing.enough_heap_bytes, "keeps growing" in run.sizing.reason) == (None, True)
    assert not run.forecasts[0].fits


def test_objects_that_overflow_and_soon_die_are_forecast_to_gain_from_survivor_space():
    flags = "-XX:+UseParallelGC -Xms160m -Xmx160m -Xmn64m -XX:SurvivorRatio=30 -XX:-UseAdaptiveSizePolicy"
    larger = "-Xms256m -Xmx256m -Xmn128m -XX:SurvivorRatio="
    log = recording("parallel/premature-promotion-jdk17")
    narrow, wide = (
        advisor.analyze(log, flags=flags, what_if=[larger + "30", larger + "3"]).runs[0].forecasts[:2]
    )
    assert wide.full_gc_count.value < narrow.full_gc_count.value


def test_young_collections_that_the_replay_missed_fall_with_the_rest():
    def young(number):
        return Tally([(Work.YOUNG, number, 0.001)])

    correction = Correction(SimpleNamespace(tally=young(4000)), young(1200), TRAITS["serial"])
    assert correction.apply(young(12), pressure=1, stalled=0).pause_count == pytest.approx(40)


def recorded(name):
    return CORPUS / "applications" / "examples" / f"{name}.log.xz"


def blog_flags(heap, young):
    copied = "-XX:MaxGCPauseMillis=20 -XX:InitiatingHeapOccupancyPercent=20 -XX:+ParallelRefProcEnabled"
    return f"-Xms{heap}m -Xmx{heap}m -Xmn{young}m -XX:+UseG1GC {copied} -XX:+UseStringDeduplication"


def test_fresh_pages_make_a_short_run_in_a_larger_heap_no_cheaper():
    """Four fifths of these pauses went to the kernel. In 1992 MB the run really spent 2.4 s in pauses."""
    flags = "-Xms3320m -Xmx3320m -XX:+UseSerialGC"
    run = advisor.analyze(recorded("spark-serial-3320m"), flags=flags, what_if="-Xms6g -Xmx6g").runs[0]
    assert run.forecasts[0].pause_count.value < 0.8 * run.summary.pause_count
    assert run.forecasts[0].pause_total_ms.value > 0.85 * run.summary.pause_total_ms


def test_copied_string_deduplication_goes_with_the_other_copied_flags():
    flags = blog_flags(328, 41)
    run = advisor.analyze(recorded("h2-blog"), flags=flags).runs[0]
    assert run.recommended_flags == ["-Xms328m", "-Xmx328m", "-XX:+UseG1GC", "-XX:+ParallelRefProcEnabled"]
    assert run.forecasts[0].fits


@pytest.mark.parametrize(("heap", "fits"), [(900, True), (600, None)])
def test_without_string_deduplication_the_heap_needs_room_for_more_live_data(tmp_path, heap, fits):
    """300 MiB are live, and the old generation takes two thirds of the heap."""
    flags = f"-XX:+UseSerialGC -Xms{heap}m -Xmx{heap}m -XX:+UseStringDeduplication"
    assert (
        what_if(tmp_path, steady_serial(heap, LONG), "-XX:-UseStringDeduplication", flags=flags).fits is fits
    )


def test_a_heap_that_grew_by_full_gcs_starts_at_its_new_size():
    flags = "-XX:+UseParallelGC -Xms32m -Xmx64m -XX:MetaspaceSize=8m"
    run = advisor.analyze(CORPUS / "formats" / "parallel-jdk17-standard.log", flags=flags).runs[0]
    heap = run.sizing.enough_heap_bytes // M
    assert heap > 64
    assert {f"-Xms{heap}m", f"-Xmx{heap}m"} <= set(run.recommended_flags)


def test_a_free_cure_is_tried_before_more_heap():
    entry = next(each for each in RECORDINGS if each["log"].startswith("g1/marking-late-jdk"))
    run = advisor.analyze(CORPUS / entry["log"], flags=entry["flags"]).runs[0]
    assert any("InitiatingHeapOccupancyPercent" in change.new for change in run.changes)
    assert run.forecasts[0].heap_bytes == run.sizing.heap_bytes


@pytest.mark.parametrize(("laps", "may_take_room"), [(1.5, False), (30, True)])
def test_many_full_gcs_show_that_the_old_generation_has_room_to_give(tmp_path, laps, may_take_room):
    """300 MiB are live in an old generation of 600, which always fills with garbage."""
    facts = facts_in(tmp_path, steady_serial(900, laps * 25 * 240), SERIAL)
    assert (facts.sizing.most_live < 400 * M) == may_take_room


def test_pauses_that_copy_next_to_nothing_grow_no_longer_in_a_larger_heap():
    run = advisor.analyze(recording("g1/healthy-jdk21"), what_if="-Xms1g -Xmx1g").runs[0]
    assert run.forecasts[0].pause_total_ms.value < 1.2 * run.summary.pause_total_ms


def test_a_log_without_pauses_has_a_curve():
    sizing = advisor.analyze(CORPUS / "formats" / "zgc-jdk17-terse.log").runs[0].sizing
    losses = [point.lost_ms.value for point in sizing.curve]
    assert losses[0] > losses[-1] >= 0


def test_no_option_is_changed_into_itself():
    """The log states a heap of 128 MiB, so these flags were not in effect."""
    run = advisor.analyze(recording("g1/humongous-jdk21"), flags="-Xms256m -Xmx256m").runs[0]
    assert "-Xmx256m" in [change.new for change in run.changes]
    assert all(change.old != change.new for change in run.changes)


def test_a_heap_that_the_log_shows_to_be_fixed_stays_so_without_the_flags(tmp_path):
    run = analyze_text(tmp_path, steady_serial(500)).runs[0]
    heap = run.sizing.enough_heap_bytes // M
    assert {change.new for change in run.changes} >= {f"-Xms{heap}m", f"-Xmx{heap}m"}


def test_an_earlier_cycle_is_forecast_to_spare_failures():
    entry = next(each for each in RECORDINGS if each["log"].startswith("cms/concurrent-mode-failure-jdk8"))
    earlier = "-XX:CMSInitiatingOccupancyFraction=50 -XX:+UseCMSInitiatingOccupancyOnly"
    run = advisor.analyze(CORPUS / entry["log"], flags=entry["flags"], what_if=earlier).runs[0]
    assert run.forecasts[0].full_gc_count.value < run.summary.full_gc_count / 2


def test_a_warning_that_more_heap_does_not_cure_leaves_the_enough_heap_below_the_present():
    """h2 spends a tenth of its time in pauses in any heap from 224 MB up."""
    flags = "-Xms1104m -Xmx1104m -XX:+UseG1GC"
    run = advisor.analyze(recorded("h2-g1-1104m"), flags=flags).runs[0]
    assert (run.verdict, run.changes, run.sizing.spare_bytes) == ("warning", [], 0)
    assert 160 * M < run.sizing.enough_heap_bytes < 400 * M


def test_a_heap_that_grew_by_full_gcs_is_not_enlarged_in_vain():
    """In 1792 MB this run spent as long in pauses, and with only -Xms raised a third less."""
    flags = "-XX:MaxRAM=5312m -XX:ActiveProcessorCount=1"
    run = advisor.analyze(recorded("spark-container"), flags=flags).runs[0]
    assert run.findings[0].rule == "heap-too-small"
    assert [flag for flag in run.recommended_flags if flag.startswith("-Xm")] == ["-Xms1328m"]


def own_replay(folder, name, flags):
    model = facts_in(folder, text_of(recorded(name)), flags).sizing.solver.model
    return replay(model.workload, model.logged, model.logged)


def test_marking_that_a_humongous_object_started_is_mostly_called_off(tmp_path):
    """The log has 413 young pauses, nearly all for a humongous object, and one remark."""
    tally = own_replay(tmp_path, "compress-g1-328m", "-Xms328m -Xmx328m -XX:+UseG1GC")
    assert tally.numbers[Work.CYCLE] < 0.2 * tally.numbers[Work.YOUNG]


def test_eden_keeps_out_of_the_reserve_on_jdk_17(tmp_path):
    """The log has 324 pauses."""
    tally = own_replay(tmp_path, "guava-g1-jdk17-216m", "-Xms216m -Xmx216m -XX:+UseG1GC")
    assert tally.pause_count == pytest.approx(324, rel=0.1)


def test_a_full_gc_takes_longer_in_a_larger_heap(tmp_path):
    """With the same live data, one took 60 ms in 272 MiB and 116 ms in 680 MiB."""
    text = text_of(recorded("guava-serial-272m"))
    model = facts_in(tmp_path, text, "-Xms272m -Xmx272m -XX:+UseSerialGC").sizing.solver.model
    tally = model.tally(model.logged.with_heap(680 * M))
    assert tally.seconds[Work.FULL] / tally.numbers[Work.FULL] == pytest.approx(0.116, rel=0.25)


def test_failed_young_pauses_fall_with_the_full_gcs_that_they_end_in():
    """In 240 MiB the program really had 261 pauses."""
    flags = "-Xms160m -Xmx160m -XX:+UseParallelGC"
    run = advisor.analyze(
        recorded("commons-math-parallel-160m"), flags=flags, what_if="-Xms240m -Xmx240m"
    ).runs[0]
    assert run.forecasts[0].pause_count.value == pytest.approx(261, rel=0.2)


def test_no_change_is_advised_that_is_forecast_to_bring_failures():
    """With -Xmn120m and the same late threshold, this run had two promotion failures."""
    late = "-XX:CMSInitiatingOccupancyFraction=97 -XX:+UseCMSInitiatingOccupancyOnly"
    flags = f"-XX:+UseConcMarkSweepGC -Xms246m -Xmx246m -Xmn16m {late}"
    run = advisor.analyze(recorded("workload-cms-late-threshold"), flags=flags).runs[0]
    assert run.verdict == "warning"
    assert all(each.full_gc_count.value == 0 for each in run.forecasts)


def test_room_for_metaspace_comes_with_a_larger_young_generation():
    flags = "-XX:+UseParallelGC -Xms268m -Xmx268m -Xmn6m"
    run = advisor.analyze(recorded("workload-small-young-and-classes"), flags=flags).runs[0]
    assert [change.new.rstrip("0123456789m") for change in run.changes] == ["-Xmn", "-XX:MetaspaceSize="]


def test_regions_are_not_enlarged_where_many_arrays_would_stay_humongous():
    """With regions of 4 or 8 MiB this program had Full GCs, and it had none before."""
    run = advisor.analyze(recorded("compress-g1-328m"), flags="-Xms328m -Xmx328m -XX:+UseG1GC").runs[0]
    assert run.findings[0].rule == "g1-humongous-pressure"
    assert "smaller buffers" in run.findings[0].next_step
    assert not any("G1HeapRegionSize" in (change.new or "") for change in run.changes)
