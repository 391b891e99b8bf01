"""Days of a service's life, which no recorded log spans: what is a leak and what is only load."""

import math

import pytest

import advisor

HOUR = 3600
HEAP_MIB = 8192


def daily(hours):
    return 2200 - 700 * math.cos(hours / 24 * 2 * math.pi)


def write_log(path, hours, live_mib):
    """A Serial log with a Full GC every twenty minutes, which leaves `live_mib(hour)`."""
    lines = ["[0.001s][info][gc] Using Serial", f"[0.001s][info][gc,init] Heap Max Capacity: {HEAP_MIB}M"]
    for number in range(hours * 3):
        time, live = (number + 1) * HOUR / 3, round(live_mib(number / 3))
        sizes = f"{HEAP_MIB - 100}M->{live}M({HEAP_MIB}M)"
        lines.append(
            f"[{time:.3f}s][info][gc] GC({number}) Pause Full (Allocation Failure) {sizes} 300.000ms"
        )
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.mark.parametrize(
    ("hours", "live_mib", "severity"),
    [
        pytest.param(
            168, lambda h: 2000 + max(0, h - 150) * 120, "warning", id="a leak that starts on day seven"
        ),
        pytest.param(120, lambda h: daily(h) + h * 20, "warning", id="a leak under the daily rhythm"),
        pytest.param(24, lambda h: 2000 + h * 130, "critical", id="a leak that fills the heap within hours"),
        pytest.param(106, lambda h: daily(h) + 2000, None, id="the daily rhythm, ending on a morning"),
        pytest.param(96, lambda h: daily(h) + 1500 * (h > 50), None, id="one step in the load"),
        pytest.param(48, lambda h: 1000 + 3000 * min(h / 12, 1), None, id="a cache that fills"),
    ],
)
def test_leak(tmp_path, hours, live_mib, severity):
    run = advisor.analyze(write_log(tmp_path / "gc.log", hours, live_mib)).runs[0]
    assert {finding.rule: finding.severity for finding in run.findings}.get("memory-leak") == severity
