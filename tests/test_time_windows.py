"""Which part of a log `--since` and `--until` mean."""

from datetime import datetime, timedelta

import pytest

import advisor
from advisor.report import FORMATS


def write(path, start, hours):
    """A pause every ten minutes, at 5, 15 and so on past the hour."""
    lines = []
    for number in range(hours * 6):
        uptime = 300 + number * 600
        wall = datetime.fromisoformat(f"2027-01-{start}") + timedelta(seconds=uptime)
        lines.append(
            f"[{wall:%Y-%m-%dT%H:%M:%S}.000+0100][{uptime}.000s][info][gc] GC({number}) "
            "Pause Young (Normal) (G1 Evacuation Pause) 300M->100M(1024M) 5.000ms\n"
        )
    path.write_text("".join(lines))
    return path


def spans(report):
    return [" ".join(f"{run.clock.wall(at):%dT%H:%M}" for at in (run.start, run.end)) for run in report.runs]


@pytest.mark.parametrize(
    ("since", "until", "span", "has_others"),
    [
        ("14:00", "14:30", "03T14:00 03T14:30", True),
        ("9:00:00", "9:30", "04T09:00 04T09:30", True),
        ("13:00Z", "13:30Z", "03T14:00 03T14:30", True),
        ("23:00", "01:00", "03T23:00 04T01:00", True),
        ("14:00", None, "03T14:00 04T11:55", True),
        (None, "14:00", "01T12:04 03T14:00", True),
        ("2027-01-02", "2027-01-02", "02T00:00 02T23:59", False),
        (None, "2027-01-02", "01T12:04 02T23:59", False),
        ("2027-01-03", None, "03T00:00 04T11:55", False),
        ("2027-01-02T23:00", "01:00", "02T23:00 03T01:00", False),
        ("14:00", "2027-01-01", "01T14:00 01T23:59", False),
        ("90m", "14:00", "01T13:30 01T14:00", False),
    ],
)
def test_a_log_of_several_days(tmp_path, since, until, span, has_others):
    report = advisor.analyze(write(tmp_path / "gc.log", "01T12:00", 72), since=since, until=until)
    assert (spans(report), bool(report.notes)) == ([span], has_others)


@pytest.mark.parametrize(
    ("since", "until", "span"),
    [
        (None, "23:30", "01T23:04 01T23:30"),
        ("00:30", None, "02T00:30 02T00:55"),
        ("22:00", None, "01T23:04 02T00:55"),
        ("23:30", "00:30", "01T23:30 02T00:30"),
    ],
)
def test_one_night_has_one_match(tmp_path, since, until, span):
    report = advisor.analyze(write(tmp_path / "gc.log", "01T23:00", 2), since=since, until=until)
    assert (spans(report), report.notes) == ([span], [])


def test_the_day_is_the_same_for_all_runs(tmp_path):
    for pod, start in (("a", "01T13:00"), ("b", "05T13:00"), ("c", "05T13:30"), ("d", "06T08:00")):
        (tmp_path / pod).mkdir()
        write(tmp_path / pod / "gc.log", start, 3)
    report = advisor.analyze(tmp_path, since="14:00", until="14:30")
    assert spans(report) == ["05T14:00 05T14:30"] * 2
    for form in FORMATS:
        first_screen = " ".join(advisor.render(report, form).rpartition("</style>")[2][:700].split())
        assert "matches 2 days" in first_screen and "T14:00:00" in first_screen, form


@pytest.mark.parametrize("until", ["14:05", "14:35"])
def test_ends_in_the_wrong_order(tmp_path, until):
    with pytest.raises(advisor.InputError, match="must be later"):
        advisor.analyze(write(tmp_path / "gc.log", "01T13:00", 3), since="14:35", until=until)


@pytest.mark.parametrize(
    ("at", "span"),
    [
        ("14:06", "03T14:01 03T14:11"),
        ("0:02", "03T23:57 04T00:07"),
        ("2027-01-02 14:06:00 UTC+01:00", "02T14:01 02T14:11"),
        ("2027-01-02T13:06Z", "02T14:01 02T14:11"),
        ("uptime 2h 6m", "01T14:01 01T14:11"),
        ("4m", "01T12:04 01T12:09"),
    ],
)
def test_at_is_the_ten_minutes_around_a_time(tmp_path, at, span):
    report = advisor.analyze(write(tmp_path / "gc.log", "01T12:00", 72), at=at)
    assert (spans(report), report.runs[0].summary.pause_count) == ([span], 1)
    assert all("--at 2027-01-0" in note for note in report.notes)


def test_at_points_to_a_far_longer_pause_elsewhere(tmp_path):
    log = write(tmp_path / "gc.log", "01T12:00", 3)
    first, _, last = log.read_text().rpartition("5.000ms")
    log.write_text(f"{first}9000.000ms{last}")
    assert advisor.analyze(log, at="13:55").notes == [
        "Outside these minutes the log has a pause of 9 s: see --at 2027-01-01T14:54:51+01:00"
    ]
    assert advisor.analyze(log, at="2027-01-01T14:54:51+01:00").notes == []


def test_at_holds_a_pause_that_began_before_the_ten_minutes(tmp_path):
    log = write(tmp_path / "gc.log", "01T12:00", 1)
    with log.open("a") as file:
        file.write(
            "[2027-01-01T13:30:00.000+0100][5400.000s][info][gc] GC(6) "
            "Pause Full (G1 Compaction Pause) 1000M->900M(1024M) 1500000.000ms\n"
        )
    (run,) = advisor.analyze(log, at="13:20").runs
    assert (run.verdict, run.summary.pause_max_ms) == ("critical", 1_500_000)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"at": "14:00", "since": "1h"}, "give --at, or else"),
        ({"at": "2027-01-01"}, "is a whole day"),
        ({"at": "noon"}, "--at: cannot read"),
        ({"at": "0001-01-01T00:01"}, "holds nothing"),
        ({"at": "9h"}, "holds nothing in the ten minutes around 9h; it runs from 2027-01-01T12:04:59"),
    ],
)
def test_at_is_refused_with_the_cause(tmp_path, options, words):
    with pytest.raises(advisor.InputError, match=words):
        advisor.analyze(write(tmp_path / "gc.log", "01T12:00", 1), **options)
