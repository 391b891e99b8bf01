"""Tables and timelines, from logs whose figures are known."""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

import msgspec
import pytest

from advisor import Report, analyze, render
from advisor.model.overview import Curve, Overview, Timeline
from advisor.report import FORMATS

CORPUS = Path(__file__).parents[2] / "corpus"
YOUNG = "Pause Young (Normal) (G1 Evacuation Pause) 300M->100M(1024M) 10.000ms"
FULL = "Pause Full (G1 Compaction Pause) 1020M->900M(1024M) 800.000ms"


def overview_of(tmp_path: Path, events: Iterable[tuple[float | None, str]]) -> Overview:
    """Each event is the uptime at its end, and its message."""
    lines = (
        f"{'' if end is None else f'[{end:.3f}s]'}[info][gc] GC({number}) {message}\n"
        for number, (end, message) in enumerate(events)
    )
    (tmp_path / "gc.log").write_text("".join(lines))
    overview = analyze(tmp_path / "gc.log").runs[0].overview
    assert overview is not None
    return overview


def timeline_of(overview: Overview) -> Timeline:
    assert overview.timeline is not None
    return overview.timeline


def known(curve: Curve) -> list[float]:
    return [value for value in curve if value is not None]


@pytest.fixture(scope="module")
def spiked(tmp_path_factory: pytest.TempPathFactory) -> Overview:
    """A pause each second, and five Full GCs among 20,000."""
    events = ((n + 1.0, FULL if 12_345 <= n < 12_350 else YOUNG) for n in range(20_000))
    return overview_of(tmp_path_factory.mktemp("spiked"), events)


def test_thinning_keeps_a_spike_and_stays_small(spiked: Overview) -> None:
    timeline = timeline_of(spiked)
    assert known(timeline.pauses_ms["Full"]) == [800]
    assert set(known(timeline.pauses_ms["Young"])) == {10}
    assert sorted(known(timeline.heap_before_mib))[-2:] == [300, 1020]
    assert sorted(known(timeline.heap_after_mib))[-2:] == [100, 900]
    assert [(failure.name, failure.at) for failure in timeline.failures] == [("Full GC", 12_345.2)]
    assert len(msgspec.json.encode(spiked)) < 30_000


def test_the_close_up_holds_the_incident(spiked: Overview) -> None:
    assert spiked.close_up is not None
    assert 12_200 < spiked.close_up.start < 12_345 < 12_349 < spiked.close_up.end < 12_500
    assert known(spiked.close_up.pauses_ms["Full"]) == [800] * 5


def test_tables_account_for_every_pause(spiked: Overview) -> None:
    groups = [(g.name, g.cause, g.count, g.total_ms, g.max_ms) for g in spiked.pause_groups]
    assert groups == [
        ("Young", "G1 Evacuation Pause", 19_995, 199_950, 10),
        ("Full", "G1 Compaction Pause", 5, 4_000, 800),
    ]
    assert [(band.from_ms, band.count) for band in spiked.distribution if band.count] == [
        (10, 19_995),
        (500, 5),
    ]
    assert [pause.number for pause in spiked.longest_pauses[:6]] == [*range(12_346, 12_351), 1]


def test_rates_and_time_stopped_are_those_of_the_log(spiked: Overview) -> None:
    timeline = timeline_of(spiked)
    assert timeline.allocation_mib_per_s[10] == pytest.approx(200)
    assert timeline.stopped_share[10] == pytest.approx(0.01, rel=0.02)
    assert timeline.promotion_mib_per_s == []


def test_a_long_pause_fills_every_interval_that_it_spans(tmp_path: Path) -> None:
    events = [(n + 1.0, YOUNG) for n in range(30)] + [(100.0, FULL.replace("800.", "69000."))]
    assert timeline_of(overview_of(tmp_path, events)).stopped_share[-6:] == [1] * 6


def test_without_timestamps_pauses_are_placed_by_number_and_no_rate_is_made_up(tmp_path: Path) -> None:
    overview = overview_of(tmp_path, ((None, FULL if n == 40 else YOUNG) for n in range(50)))
    timeline = timeline_of(overview)
    assert [failure.at for failure in timeline.failures] == [41]
    assert timeline.pauses_ms["Full"].index(800) / len(timeline.pauses_ms["Full"]) == pytest.approx(
        0.81, abs=0.01
    )
    assert len(known(timeline.pauses_ms["Young"])) == 49
    assert timeline.stopped_share == timeline.allocation_mib_per_s == []
    assert overview.longest_pauses[0].time is None


@pytest.mark.parametrize(
    "log",
    [
        *(f"formats/{name}-standard.log.gz" for name in ("g1-jdk8", "zgc-jdk17", "shenandoah-jdk21")),
        *(
            "g1/humongous-jdk21.log",
            "cms/concurrent-mode-failure-jdk8.log",
            "zgc/heap-too-small-jdk25.log.gz",
        ),
    ],
)
def test_a_recorded_log_has_its_curves_and_gives_the_same_bytes_again(log: str) -> None:
    report = analyze(CORPUS / log)
    run = report.runs[0]
    assert run.overview is not None
    timeline = timeline_of(run.overview)
    assert known(timeline.heap_after_mib)
    longest = max(value for curve in timeline.pauses_ms.values() for value in known(curve))
    assert longest == pytest.approx(run.summary.pause_max_ms, rel=1e-3)
    again = msgspec.json.decode(render(analyze(CORPUS / log), "json"), type=Report)
    assert again.runs[0].overview == run.overview
    assert all(render(again, form) == render(report, form) for form in FORMATS)


def test_each_incident_and_the_longest_pause_get_a_close_up(tmp_path: Path) -> None:
    storms = {*range(2_000, 2_005), *range(5_000, 5_010)}
    events = (
        (n + 1.0, FULL if n in storms else YOUNG.replace("10.0", "900.0" if n == 8_000 else "10.0"))
        for n in range(10_000)
    )
    overview = overview_of(tmp_path, events)
    assert overview.close_up is not None
    close_ups = [overview.close_up, *overview.more_close_ups]
    assert [each.focus for each in close_ups] == [5_000.2, 2_000.2, 8_000.1]
    assert all(each.end - each.start < 200 for each in close_ups)


def test_the_command_under_a_close_up_gives_a_closer_one(tmp_path: Path) -> None:
    overview = overview_of(tmp_path, ((n + 1.0, FULL if n == 700 else YOUNG) for n in range(1_000)))
    page = render(analyze(tmp_path / "gc.log"), "html")
    (command,) = re.findall(r'class="whole">(.*?)<', page)
    _, log, _, since, _, until, *_ = shlex.split(command)
    (run,) = analyze(log, since=since, until=until).runs
    assert overview.close_up is not None
    assert run.summary.pause_max_ms == 800
    assert run.summary.elapsed_s < (overview.close_up.end - overview.close_up.start) / 2


def test_a_long_pause_keeps_its_exact_time_and_flattens_nothing(tmp_path: Path) -> None:
    overview_of(tmp_path, ((n + 1.0, FULL if n == 500 else YOUNG) for n in range(590)))
    page = render(analyze(tmp_path / "gc.log"), "html")
    assert page.count('data-t="500.2 s: Full 800 ms"') == 2
    assert "logarithmic scale" in page


def test_stalls_count_as_time_lost() -> None:
    (run,) = analyze(CORPUS / "zgc/heap-too-small-jdk25.log.gz").runs
    assert run.overview is not None
    timeline = timeline_of(run.overview)
    lost = sum(known(timeline.lost_share)) / len(timeline.lost_share) * (timeline.end - timeline.start)
    assert lost * 1000 == pytest.approx(run.summary.lost_total_ms, rel=0.05)  # some overlap pauses
    assert run.summary.lost_total_ms > 10 * run.summary.pause_total_ms
