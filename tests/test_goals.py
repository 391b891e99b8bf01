"""--goal changes what counts as trouble, and what may be traded for what."""

import pytest

import advisor
from benchmarks.closed_loop.advice import max_heap
from tests.facts.unified import YOUNG, log, pause
from tests.support import analyze_text, gcadvise, recording


def pausing(ms, every):
    return log("Parallel", *(pause(every * n, ms, YOUNG) for n in range(1, 31)))


def troubles(report):
    return [finding.rule for finding in report.runs[0].findings if finding.severity != "info"]


@pytest.mark.parametrize(
    ("text", "options", "rule"),
    [
        (pausing(70, 1), {"min_throughput": 0.95}, "gc-overhead-high"),
        (pausing(2000, 100), {"max_pause": 1.5}, "pause-over-goal"),
    ],
    ids=["7% in pauses", "pauses of two seconds"],
)
def test_what_troubles_a_service_troubles_a_batch_job_only_over_a_budget(tmp_path, text, options, rule):
    assert troubles(analyze_text(tmp_path, text))
    assert troubles(analyze_text(tmp_path, text, goal="throughput")) == []
    assert rule in troubles(analyze_text(tmp_path, text, goal="throughput", **options))


def test_a_batch_job_has_a_limit_too(tmp_path):
    assert "gc-overhead-high" in troubles(analyze_text(tmp_path, pausing(120, 1), goal="throughput"))


def test_throughput_does_not_shrink_eden_for_shorter_pauses():
    path, flags = recording("g1/pause-over-goal-jdk21"), "-XX:+UseG1GC -Xmx1536m -XX:MaxGCPauseMillis=50"
    for goal, shrinks in (("latency", True), ("throughput", False)):
        advised = advisor.analyze(path, flags=flags, goal=goal).runs[0].recommended_flags
        assert ("G1MaxNewSizePercent" in " ".join(advised)) == shrinks


def test_memory_grows_the_heap_only_for_a_missed_budget(tmp_path):
    def heap(**options):
        report = analyze_text(tmp_path, text, flags="-Xmx100m -XX:+UseParallelGC", **options)
        return max_heap(report.runs[0].recommended_flags) >> 20

    text = "[0.010s][info][gc] Using Parallel\n" + "".join(
        f"[{n}.000s][info][gc] GC({n - 1}) Pause Full (Ergonomics) 95M->60M(100M) 200.000ms\n"
        for n in range(1, 31)
    )
    assert heap(goal="memory") == 100 < heap(goal="memory", min_throughput=0.9) <= heap()


def test_the_option_overrides_the_configuration_and_a_threshold_overrides_the_goal(tmp_path):
    config = tmp_path / "gcadvise.yaml"
    config.write_text("goal: throughput\nthresholds: {gc-overhead-high: {max_overhead: 6%}}\n")
    report = analyze_text(tmp_path, pausing(70, 1), config=config)
    assert (report.goal, troubles(report)) == ("throughput", ["gc-overhead-high"])
    assert "the goal memory" in gcadvise(tmp_path / "gc.log", "--config", config, "--goal", "memory").stdout
    assert "the goal" not in gcadvise(tmp_path / "gc.log", "--config", config, "--goal", "latency").stdout


def test_a_default_for_a_goal_needs_the_thresholds_unit(tmp_path):
    (tmp_path / "slow.yaml").write_text(
        "title: Slow\nseverity: info\nfinding: Slow.\nwhy: Slow.\nwhen: [pauses.longest > limit]\n"
        "params: {limit: {default: 1s, why: Long., goals: {memory: {default: 5%, why: Wrong.}}}}\n"
    )
    with pytest.raises(advisor.InputError, match="duration"):
        advisor.analyze(flags="-Xmx1g", rules=tmp_path)
