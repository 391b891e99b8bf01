"""Several saved reports as a baseline."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from bot_support import Service

from advisor import analyze, render

USUAL = Service(collections=60)


@pytest.fixture
def gated(tmp_path):
    def run(*builds, names=None):
        """The last build is the candidate."""
        (tmp_path / "history").mkdir()
        for number, build in enumerate(builds):
            log = replace(build, seed=number).write(tmp_path / "logs/cart.log")
            if number < len(builds) - 1:
                name = names[number] if names else f"build-{number + 8}"
                (tmp_path / f"history/{name}.json").write_text(render(analyze(log), "json"))
        return analyze(log, baseline=tmp_path / "history", fail_on=["regression"])

    return run


def allocating(*sizes):
    return [replace(USUAL, eden=size) for size in sizes]


def worse(report):
    return [change.metric for change in report.comparison.changes if change.verdict == "worse"]


def test_a_slow_drift_fails_the_gate_and_is_drawn(gated):
    report = gated(*allocating(300, 312, 324, 337, 351, 365))
    assert worse(report) == ["allocation_drift"]
    assert not report.passed
    assert all(len(change.history) == 6 for change in report.comparison.changes)
    comment = render(report, "comment")
    assert "slow drift over 5 reports" in comment.splitlines()[0]
    assert "No single change did this" in comment
    for form in ("comment", "html", "terminal", "jira"):
        assert "▁▂▃▅▆" in render(report, form)


def test_a_drift_after_a_long_calm_is_caught(gated):
    assert worse(gated(*allocating(290, *[301, 300] * 5, 315, 330, 345, 360))) == ["allocation_drift"]


def test_memory_can_drift_too(gated):
    assert worse(gated(*(replace(USUAL, live=size) for size in range(100, 130, 5)))) == ["heap_floor_drift"]


@pytest.mark.parametrize(
    "sizes",
    [
        (300, 310, 295, 305, 298, 308),
        (290, 325, 300, 330, 305, 310, 337),
        (300, 300, 305, 400, 405, 410),
        (300, 400, 400),
    ],
    ids=["flat", "uneven", "an accepted step", "a step in a short history"],
)
def test_what_is_no_drift_passes(gated, sizes):
    assert gated(*allocating(*sizes)).passed


@pytest.mark.parametrize("sizes", [(400, 400, 400, 400, 300, 400), (400, 400, 300, 400)])
def test_a_gain_that_is_lost_again_is_a_regression(gated, sizes):
    assert worse(gated(*allocating(*sizes))) == ["allocation"]


def test_dates_order_the_reports_whatever_their_names(gated):
    builds = allocating(300, 312, 324, 337, 351, 365)
    dated = [
        replace(build, started=datetime(2026, 5, 4) + timedelta(days=day)) for day, build in enumerate(builds)
    ]
    assert worse(gated(*dated, names="ecadb")) == ["allocation_drift"]


def test_a_service_that_later_reports_lack_is_not_missed(tmp_path):
    for number, names in enumerate((["cart", "legacy"], ["cart"])):
        logs = [USUAL.write(tmp_path / f"{name}.log") for name in names]
        (tmp_path / f"{number}.json").write_text(render(analyze(logs), "json"))
    assert analyze(logs, baseline=tmp_path, fail_on=["regression"]).passed
