"""The yardstick of real applications, on made-up measurements."""

import lzma

import pytest
from msgspec.structs import replace

from benchmarks.applications import catalog, plan, record, score, store, tables
from benchmarks.applications.calibrate import least_heap
from benchmarks.applications.catalog import Application, BenchmarkError
from benchmarks.applications.judge import Mark, Noise, Outcome, judge
from benchmarks.applications.measure import Measurements

APPLICATION = Application("shop", "Shop", {"rows": 1}, minimum_mb=80, seconds=4, limit_seconds=16)
MATRIX = catalog.matrix()


def run(heap_mb, gc_cpu, ending="finished", wall=4.0, stopped=0.5):
    return Measurements(ending, heap_mb, wall, 6.0, gc_cpu, stopped, heap_mb + 80)


MARK = Mark([run(100, 0.8), run(200, 0.4), run(400, 0.2), run(400, 0.9), run(50, 0.01, "out of memory")])
QUIET = Noise([])


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        (run(100, 2.0), run(100, 0.9), Outcome.HELPED),
        (run(100, 2.0), run(200, 0.45), Outcome.HELPED),
        (run(100, 2.0), run(200, 1.0), Outcome.OVERPAID),
        (run(100, 2.0), run(100, 1.9), Outcome.NO_EFFECT),
        (run(100, 2.0), run(100, 2.4), Outcome.HARMED),
        (run(100, 2.0), run(200, 1.9), Outcome.HARMED),
        (run(100, 2.0), run(100, 0.1, "out of memory"), Outcome.HARMED),
        (run(100, 2.0), run(0, 0, "refused"), Outcome.HARMED),
        (run(100, 2.0), run(100, 1.0, wall=6), Outcome.HARMED),
        (run(100, 2.0), run(100, 1.0, stopped=0.9), Outcome.HARMED),
        (run(400, 0.4), run(200, 0.4), Outcome.HELPED),
        (run(400, 0.04), run(400, 0.01), Outcome.NO_EFFECT),
        (run(100, 0.1, "out of time"), run(200, 0.5, wall=9), Outcome.HELPED),
        (run(100, 0.1, "out of time"), run(200, 0.1, "out of time"), Outcome.HARMED),
        (run(100, 0.1, "out of memory"), None, Outcome.WRONGLY_LEFT),
        (run(200, 0.5), None, Outcome.RIGHTLY_LEFT),
        (run(200, 0.9), None, Outcome.WRONGLY_LEFT),
    ],
)
def test_outcomes(before, after, outcome):
    assert judge(before, after, MARK, QUIET).outcome is outcome


def test_ratios_show_what_a_larger_heap_cost():
    ratios = judge(run(100, 2.0), run(400, 0.4), MARK, QUIET).ratios
    assert (ratios.cpu_to_best, ratios.cpu_to_best_at_start) == pytest.approx((2, 0.5))
    assert (ratios.heap_to_start, ratios.heap_to_needed) == pytest.approx((4, 2))


def test_repeats_widen_the_margin():
    noisy = Noise([[run(100, 1.0), run(100, 1.5), run(100, 0.1, "out of memory")]])
    assert noisy.margins == {"gc_cpu_seconds": 0.5, "stopped_seconds": 0.1, "wall_seconds": 0.1}
    assert judge(run(100, 2.0), run(100, 1.5), MARK, noisy).outcome is Outcome.NO_EFFECT


def test_the_mark_is_interpolated_and_never_rises():
    assert [MARK.gc_cpu_at(heap) for heap in (50, 160, 800)] == pytest.approx([0.8, 0.5, 0.2])
    level = Mark([run(100, 0.8), run(200, 0.4), run(400, 0.6)])
    assert (level.gc_cpu_at(400), level.heap_for(0.4), level.heap_for(0.1)) == pytest.approx((0.4, 200, 200))


@pytest.mark.parametrize("guess", [40, 100, 104, 300])
def test_bisection_ends_just_above_the_minimum(guess):
    assert 101 <= least_heap(guess, lambda heap: heap >= 101) <= 107


def test_bisection_gives_up():
    with pytest.raises(BenchmarkError):
        least_heap(100, lambda heap: False)


def megabytes(flags, prefix):
    return next((int(flag.removeprefix(prefix)[:-1]) for flag in flags if flag.startswith(prefix)), 0)


@pytest.fixture
def made(monkeypatch):
    """The runs made of a program that Parallel suits best, with a young generation of half the heap."""
    runs = []

    def measure(application, flags):
        runs.append(flags)
        heap = megabytes(flags, "-Xmx") or megabytes(flags, "-XX:MaxRAM=") / 4
        young = megabytes(flags, "-Xmn") / heap or 1 / 3
        cpu = (100 if "-XX:+UseParallelGC" in flags else 300) / heap * (1 + abs(young - 0.5))
        died = "-XX:+UseZGC" in flags and heap < 200
        return run(heap, 0.01, "out of memory") if died else run(heap, cpu), "the log"

    monkeypatch.setattr(store, "measure", measure)
    return runs


def recorded(folder, parts=plan.PARTS, application=APPLICATION):
    runs = store.Store(folder)
    record.record(application, MATRIX, parts, runs)
    return runs


def test_recording_resumes_and_makes_the_runs_that_it_announced(made, tmp_path):
    announced = len(set(record.missing(APPLICATION, MATRIX, plan.PARTS, store.Store(tmp_path))))
    recorded(tmp_path, ["teams"])
    recorded(tmp_path)
    runs = recorded(tmp_path)
    assert len(made) == announced
    assert lzma.decompress(runs.log(APPLICATION, made[0][::-1]).read_bytes()) == b"the log"
    assert not runs.find(replace(APPLICATION, arguments={"rows": 2}), made[0])


def test_the_search_builds_on_the_best_run_so_far(made, tmp_path):
    recorded(tmp_path, ["family", "search"])
    steps = [" ".join(flags[2:]) for flags in made if "-Xmx160m" in flags][len(MATRIX.collectors) :]
    assert steps == [
        "-XX:+UseParallelGC -Xmn80m",
        "-XX:+UseParallelGC -Xmn120m",
        "-XX:+UseParallelGC -Xmn80m -XX:SurvivorRatio=2 -XX:-UseAdaptiveSizePolicy",
        "-XX:+UseParallelGC -Xmn80m -XX:MaxTenuringThreshold=1",
    ]


def good_advice(log, flags):
    heap = megabytes(flags, "-Xmx") or megabytes(flags, "-XX:MaxRAM=") // 4
    return plan.fixed_heap(heap, f"-XX:+UseParallelGC -Xmn{heap // 2}m")


def test_doubling_the_heap_scores_below_good_advice(made, tmp_path):
    cases = score.score(APPLICATION, MATRIX, recorded(tmp_path), advise=good_advice).cases
    assert {(case.advised.outcome, case.advised.near_the_mark) for case in cases} == {(Outcome.HELPED, True)}
    assert {(case.doubled.outcome, case.doubled.near_the_mark) for case in cases} == {
        (Outcome.OVERPAID, False)
    }


def test_advised_runs_do_not_move_the_mark(made, tmp_path):
    runs = recorded(tmp_path)
    first, second = (score.score(APPLICATION, MATRIX, runs, advise=good_advice) for _ in range(2))
    assert first.cases == second.cases
    assert min(case.advised.ratios.cpu_to_best for case in second.cases) < 1


def test_a_partial_recording_says_what_it_covers(made, tmp_path):
    assert score.score(APPLICATION, MATRIX, recorded(tmp_path, ["teams"])) is None
    runs = recorded(tmp_path, ["family"])
    scored = score.score(APPLICATION, MATRIX, runs, with_family=True, advise=lambda log, flags: flags)
    text = tables.markdown([scored], ["shop", "broker"])
    assert "cover shop. They leave out broker. The search is not complete for shop" in text
    assert "| Cases | 22 | 22 |" in text


def test_the_advice_on_an_application_set_aside_is_not_shown(made, tmp_path):
    aside = replace(APPLICATION, set_aside=True)
    scores = [score.score(aside, MATRIX, recorded(tmp_path), advise=good_advice)]
    text = tables.markdown(scores, ["shop"]) + tables.details(scores)
    assert "| Helped | 4 | 0 | 0 |" in text
    assert "-XX" not in text


def test_the_applications_set_aside_stay_the_same():
    aside = {each.name for each in catalog.applications() if each.set_aside}
    assert aside == {"activemq", "poi", "jgit", "weka"}
