"""What each form says, on reports made by hand."""

import html
import json
import re
import subprocess
import sys
from pathlib import Path

import click
import msgspec
import pytest
from report_samples import CITED, LOGGING, compared, finding, fleet, incident, quiet

from advisor.model.clock import Anchor, Clock
from advisor.model.overview import Overview, Timeline
from advisor.model.report import Check, Evidence, FlagChange, Report, RunReport, Summary
from advisor.report import FORMAT_OF_SUFFIX, FORMATS, render
from advisor.report.times import Times

PROSE_FORMATS = ("terminal", "markdown", "jira", "html")
in_every_form = pytest.mark.parametrize("form", PROSE_FORMATS)


def words(report: Report | RunReport, form: str, *, details: bool = True) -> str:
    """What a reader sees, on one line."""
    text = render(report if isinstance(report, Report) else Report(runs=[report]), form, details=details)
    if form == "html":
        text = re.sub(r"<[^>]*>", "", text.partition("<body>")[2])
    return " ".join(html.unescape(re.sub(r"[\\`]", "", text)).split())


@in_every_form
def test_an_incident_is_told_in_order(form: str) -> None:
    text = words(incident(), form)
    story = [
        "Title of cause",
        "Summary of cause",
        "2024-03-01 13:00:40 to 13:01:10 UTC+01:00",
        "3 Full GCs and 9 evacuation failures",
        "- -Xmx1g",
        "+ -Xmx2g",
        "The live set needs room.",
        "No more failures.",
        "One more GiB.",
        "Count the failures.",
        "Take a heap dump.",
        "Title of other",
        "at least 70%",
        CITED,
        "No region was free.",
        "Summary of symptom",
        "G1 Evacuation Pause",
        "a file is missing",
        "no TLAB lines",
    ]
    places = [text.index(part) for part in story]
    assert places == sorted(places)
    assert text.count("No more failures.") == 1
    assert "-Xms2g: It follows the maximum." in text
    assert text.count("Summary of cause") == text.count(CITED) == 1


@in_every_form
def test_an_unknown_verdict_gives_reasons_and_logging(form: str) -> None:
    run = quiet(
        verdict="unknown", cannot_tell=["Nothing ran yet."], logging=LOGGING, summary=Summary(), overview=None
    )
    text = words(run, form)
    assert "cannot tell" in text[:60].lower()
    assert (
        text.index("Nothing ran yet.")
        < text.index("-Xlog:gc*:file=gc.log")
        < text.index("What this rests on")
    )
    assert "needs no attention" not in text
    assert "no GC pause" not in text


@in_every_form
def test_a_figure_that_the_log_lacks_is_unknown(form: str) -> None:
    text = words(quiet(overview=None), form)
    assert text.count("unknown") == 4
    assert not re.search(r"\b0(%| B| ms)|\bNone\b", text)


@in_every_form
def test_flags_alone_make_no_claim_about_gc(form: str) -> None:
    text = words(quiet(files=[], clock=None, coverage=None, summary=Summary(), overview=None), form)
    assert "Only the flags were checked" in text
    assert "needs no attention" not in text
    assert "timestamps" not in text


@in_every_form
def test_rules_that_were_asked_about_show_their_measurements(form: str) -> None:
    checks = [
        Check(rule="one", title="One", outcome="clear", measurements=finding("one").measurements),
        Check(rule="two", title="Two", outcome="not applicable", reason="it is for other collectors"),
    ]
    text = words(quiet(checks=checks), form)
    assert all(part in text for part in ("clear", "84%", "at least 70%", "is for other collectors"))


@in_every_form
def test_comparison_gates_and_problems_come_before_the_findings(form: str) -> None:
    text = words(compared(), form).partition("Summary of cause")[0]
    expected = ("One file is binary.", "not evaluated", "Allocation rose", "+31%", "Leaking", "not set")
    assert all(part in text for part in expected)


@in_every_form
def test_a_fleet_names_the_sick_run_first_and_details_only_that(form: str) -> None:
    text = words(fleet(200), form)
    assert "sick-pod" in text[:200]
    assert "pod-199" in text
    assert text.count("What this rests on") == 1


def test_the_folder_that_all_runs_share_is_named_once() -> None:
    report = fleet(3)
    assert report.fleet is not None
    for row in report.fleet.rows:
        row.run = f"logs/eu/{row.run}/gc.log"
    text = render(report, "markdown")
    assert "| pod-1/gc.log | healthy |" in text
    assert "The logs are in logs/eu/" in text


def test_changes_that_are_no_remedy_each_keep_their_own_reason() -> None:
    changes = [
        FlagChange(
            action="remove", old=f"-XX:+{name}", new=None, rule="flag-rejected", reason=f"{name} is gone."
        )
        for name in ("One", "Two")
    ]
    text = words(incident(changes=changes), "terminal")
    assert "- -XX:+One Why One is gone. - -XX:+Two Why Two is gone." in text


def test_a_healthy_report_is_short() -> None:
    assert len(render(Report(runs=[quiet()]), "markdown").splitlines()) < 40


def crowded(findings: int) -> Report:
    def lines(first):
        return [Evidence(file="gc.log", line=first + line, text="x" * 300) for line in range(10)]

    return Report(
        runs=[incident(findings=[finding(f"r{n}", evidence=lines(10 * n)) for n in range(findings)])]
    )


def test_jira_drops_the_least_important_and_says_so() -> None:
    text = render(crowded(20), "jira", details=True)
    assert len(text) <= 32_000
    assert "Left out: statistics, trends and cited lines." in text
    assert "Summary of r19" in text
    assert "+ -Xmx2g" in text


def test_jira_shortens_the_table_of_a_large_fleet_and_keeps_the_evidence() -> None:
    text = render(fleet(1_000), "jira")
    assert "Left out: most rows of runs." in text
    assert CITED in text
    assert "| sick-pod | critical |" in text


def test_jira_fits_whatever_the_size_and_markdown_is_never_cut() -> None:
    report = crowded(300)
    text = render(report, "jira")
    assert 1_000 < len(text) <= 32_000
    assert text.count("{noformat}") % 2 == 0
    assert "Cut here to fit" in text
    assert render(report, "markdown", details=True).count("x" * 300) == 3_000


@pytest.mark.parametrize("width", [60, 80, 140])
def test_the_terminal_form_keeps_to_the_width_and_colour_adds_nothing_else(width: int) -> None:
    plain, coloured = (render(compared(), "terminal", color=color, width=width) for color in (False, True))
    assert "\x1b" not in plain
    assert "\x1b[31m" in coloured
    assert click.unstyle(coloured) == plain
    assert max(map(len, plain.splitlines())) <= width


def test_a_sparkline_keeps_a_lone_spike_and_shows_what_is_missing() -> None:
    timeline = Timeline(start=0, end=1, pauses_ms={"Young": [*[1.0] * 101, 900, *[1.0] * 48, *[None] * 50]})
    text = render(Report(runs=[quiet(overview=Overview(timeline=timeline))]), "markdown")
    assert re.search("▁+█▁+·+ +peak 900 ms", text)


def test_json_opens_again_and_keeps_series_on_one_line() -> None:
    report = Report(runs=[incident(notes=["[\n 1,\n 2\n]"])])
    text = render(report, "json")
    assert msgspec.json.decode(text, type=Report) == report
    assert json.loads(text)["schema"] == 1
    assert "[900,950,1020,null]" in text


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        (None, None),
        (Clock(True), "uptime 41s to 2h 11s"),
        (Clock(True, (Anchor(0, 0, None),)), "1970-01-01 00:00:41 to 02:00:11 local time"),
        (Clock(True, (Anchor(0, 82_800, 0),)), "1970-01-01 23:00:41 to 1970-01-02 01:00:11 UTC"),
        (
            Clock(True, (Anchor(0, 0, 7200), Anchor(3600, 0, 3600))),
            "1970-01-01 02:00:41 UTC+02:00 to 1970-01-01 03:00:11 UTC+01:00",
        ),
    ],
)
def test_a_span_names_its_clock(clock: Clock | None, expected: str | None) -> None:
    assert Times(clock).span(41.2, 7211) == expected


def test_ticks_fall_on_round_wall_clock_times() -> None:
    ticks = Times(Clock(True, (Anchor(0, 125, 0),))).ticks(0, 1500, 7)
    assert ticks[:2] == [(175, "00:05"), (475, "00:10")]


@pytest.mark.parametrize("clock", [None, Clock(True), Clock(True, (Anchor(0, 125, 0),))])
def test_an_axis_has_three_to_five_labels_on_a_phone(clock: Clock | None) -> None:
    counts = {len(Times(clock).ticks(7.3, 7.3 + 4 * 1.07**power, 5)) for power in range(220)}
    assert counts <= {3, 4, 5}


def test_an_unknown_format_is_refused_by_name() -> None:
    assert set(FORMAT_OF_SUFFIX.values()) < set(FORMATS)
    with pytest.raises(ValueError, match="'pdf' is not a report format"):
        render(compared(), "pdf")


def test_listing_the_formats_loads_no_library() -> None:
    program = "import sys, advisor.report; print({'jinja2', 'numpy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_report_needs_no_writable_directory(tmp_path: Path) -> None:
    program = (
        f"import tempfile; tempfile.tempdir = {str(tmp_path / 'absent')!r}\n"
        "from advisor import Report, render; print(len(render(Report(runs=[]), 'html')))"
    )
    assert int(subprocess.check_output([sys.executable, "-c", program])) == len(
        render(Report(runs=[]), "html")
    )
