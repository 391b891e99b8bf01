"""What the GC log alone shows of a JVM that died of its heap."""

import pytest

from tests.facts.unified import YOUNG, log, pause
from tests.support import analyze_text

FULL = "Full (Allocation Failure)"


def leaking_life(life, is_dated, pace=1):
    """Terse G1 on JDK 8: a rise, a long thrashing, and a last Full GC after the application has died."""
    young, full = "GC pause (G1 Evacuation Pause) (young)", "Full GC (Allocation Failure) "
    pauses = [(young, 20_000 + 3000 * at, 3000 + 3000 * at) for at in range(14)]
    pauses += [(full, 65_000, size) for size in range(45_000, 64_000, 3000)]
    pauses += [(full, 64_500, 64_500)] * 60 + [(full, 64_500, 250)]
    lines = []
    for index, (title, before, after) in enumerate(pauses):
        seconds = pace * min(index, 21) + index / 100
        stamp = f"2027-01-02T10:{life:02}:{seconds:06.3f}+0000: " if is_dated else ""
        lines.append(f"{stamp}[{title} {before}K->{after}K(65536K), 0.00{index + 100}{life}0 secs]\n")
    return "".join(lines)


@pytest.mark.parametrize("is_dated", [False, True], ids=["no times", "dates"])
def test_a_leak_is_judged_by_what_it_held_before_it_died(tmp_path, is_dated):
    (run,) = analyze_text(tmp_path, leaking_life(0, is_dated, pace=2.5), flags="-Xmx64m").runs
    rules = {finding.rule: finding for finding in run.findings}
    assert "memory-leak" in rules
    assert not {"heap-too-small", "soft-reference-pressure"} & set(rules)
    assert not run.changes


@pytest.mark.parametrize("is_dated", [False, True], ids=["no times", "dates"])
def test_three_such_lives_in_one_file_get_no_larger_heap(tmp_path, is_dated):
    text = "".join(leaking_life(life, is_dated) for life in range(3))
    runs = analyze_text(tmp_path, text, flags="-Xmx64m").runs
    assert [(run.summary.pause_count, run.changes) for run in runs] == [(82, [])] * 3


@pytest.mark.parametrize(
    ("retry_at", "freed", "has_died"), [(100.02, 0, True), (100.02, 15, False), (160, 0, False)]
)
def test_an_object_that_two_full_gcs_make_no_room_for(tmp_path, retry_at, freed, has_died):
    calm = [pause(10 * at, 2, YOUNG, (320, 20)) for at in range(1, 10)]
    fulls = [pause(100, 10, FULL, (90, 20)), pause(retry_at, 10, FULL, (20, 20 - freed))]
    (run,) = analyze_text(tmp_path, log("Parallel", *calm, *fulls), flags="-Xmx1000m").runs
    assert ("out-of-memory" in {finding.rule for finding in run.findings}) is has_died
