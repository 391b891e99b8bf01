"""The first screen and the brief form: what happened, when, how bad it was, and what to do."""

import re

import pytest
from msgspec.structs import replace
from report_samples import CITED, compared, finding, fleet, incident, quiet
from test_report_forms import words

from advisor import Report, render
from advisor.model.report import Evidence, FlagChange, Signals, Summary
from tests.support import CORPUS, analyze_text, gcadvise

in_every_form = pytest.mark.parametrize("form", ["terminal", "markdown", "jira", "html", "brief"])
YOUNG = "Pause Young (Normal) (G1 Evacuation Pause) 300M->100M(1024M) {:.3f}ms"


def word_count(brief):
    return len(re.sub(r"(?ms)^```.*?^```$", "", brief).split())


def log_of(pauses):
    """Each pause is its start and its length, in seconds."""
    return "".join(
        f"[{start + length:.3f}s][info][gc] GC({number}) {YOUNG.format(length * 1000)}\n"
        for number, (start, length) in enumerate(sorted(pauses))
    )


@in_every_form
def test_the_cure_for_the_first_cause_comes_before_the_flags_of_another(form):
    change = FlagChange(action="add", old=None, new="-XX:+Minor", rule="other", reason="It helps a little.")
    run = incident(changes=[change], recommended_flags=["-XX:+Minor"])
    text = words(run, form, details=False)
    assert text.index("Take a heap dump.") < text.index("Title of other") < text.index("-XX:+Minor")


@in_every_form
def test_one_long_pause_among_many_is_dated_by_itself(tmp_path, form):
    pauses = [(60.0 * n, 0.3 if n % 60 == 0 else 0.01) for n in range(1, 1560)] + [(36_030.0, 17.0)]
    text = words(analyze_text(tmp_path, log_of(pauses)), form, details=False)
    assert re.search(r"When\W*(Worst|Once,) at uptime 10h 30s[,:] a stop of 17 s", text)


def test_a_storm_is_dated_by_its_ends_and_measured_against_them(tmp_path):
    calm = [(60.0 * n, 0.01) for n in range(1, 600)]
    storm = [(36_000.0 + 4 * n, 3.0 if n == 30 else 2.0) for n in range(150)]
    text = words(analyze_text(tmp_path, log_of(calm + storm)), "brief")
    assert "Uptime 10h to 10h 9m 58s, and not over when the log ends" in text
    assert "3 s, was at 10h 2m." in text
    assert "stopped for 50% of those 9.97 min" in text


def test_a_trouble_at_start_up_is_said_to_be_over(tmp_path):
    text = words(
        analyze_text(tmp_path, log_of([(20.0, 12.0), *((60.0 * n, 0.01) for n in range(1, 61))])), "brief"
    )
    assert "Once, at uptime 20 s, soon after the JVM started: a stop of 12 s." in text
    assert "It did not return in the last 59.5 min of the log." in text


def test_how_bad_tells_this_causes_part_from_the_whole():
    run = incident(summary=replace(incident().summary, lost_total_ms=6000))
    assert "stopped for 6 s of 100 s (6%), 1.5 s of it put down to this cause." in words(run, "brief")


def test_a_pause_with_three_names_is_counted_once():
    summary = Summary(pause_count=1, pause_total_ms=900, pause_max_ms=900, full_gc_count=1)
    run = incident(summary=summary, signals=Signals(concurrent_mode_failure=1, promotion_failed=1))
    text = words(run, "markdown")
    assert "The log shows 1 Full GC after a concurrent mode failure." in text
    assert "of 1 pause " in text


def test_a_symptom_that_is_fatal_is_on_the_first_screen():
    findings = [finding("cause"), finding("death", symptom_of="cause", is_fatal=True)]
    assert "It led to Title of death." in words(incident(findings=findings), "terminal", details=False)


def test_an_ending_is_told_and_cited_before_a_small_stall():
    line = Evidence(file="gc.log", line=9, text="Out Of Memory")
    death = finding("death", symptom_of="cause", is_fatal=True, stopped_ms=None, evidence=[line])
    text = words(incident(findings=[finding("cause"), death]), "brief")
    assert "Title of death. Summary of death." in text
    assert "gc.log:9: Out Of Memory" in text


def test_a_trouble_that_returns_at_the_end_is_not_called_over(tmp_path):
    storms = [(start + 4.0 * n, 3.0) for start, count in ((1_000, 100), (90_000, 5)) for n in range(count)]
    assert "More of it comes as the log ends, from 1d 1h on." in words(
        analyze_text(tmp_path, log_of(storms)), "brief"
    )


@in_every_form
def test_flags_from_a_window_say_so(form):
    assert "rests on the window alone" in words(incident(window="from 90s"), form, details=False)


def test_the_terminal_keeps_to_one_screen_and_a_file_has_everything(tmp_path):
    log = CORPUS / "g1/humongous-jdk21.log"
    screen = gcadvise(log, "--format", "terminal", "-o", tmp_path / "all.txt").stdout
    assert len(screen.splitlines()) <= 45
    assert "--details" in screen
    assert "Pause distribution" not in screen
    assert "Pause distribution" in (tmp_path / "all.txt").read_text()


def test_a_long_line_is_clipped_around_its_highlight_unless_all_is_asked_for():
    text = "12.5: [Full GC " + "[WeakReference, 9 refs] " * 30 + "900K->800K(1000K), 4.1 secs]"
    cited = Evidence(file="gc.log", line=3, text=text, highlight="900K->800K")
    report = Report(runs=[incident(findings=[finding("cause", evidence=[cited])])])
    assert re.search(
        r"3: 12.5: \[Full GC .{,70} … .{,120} 900K->800K\(1000K\), 4.1 secs\]\n", render(report, "brief")
    )
    assert text in render(report, "markdown", details=True)


def test_the_one_cited_line_is_not_the_stub_of_a_record():
    lines = [
        Evidence(file="gc.log", line=n, text=text, time=41.2)
        for n, text in enumerate([CITED, ", 0.09 secs]"], 1)
    ]
    assert CITED in render(Report(runs=[incident(findings=[finding("cause", evidence=lines)])]), "brief")


def wordy():
    long = "A sentence of six plain words. " * 40
    findings = [
        finding(
            rule, title=long, summary=long, doubt=long, next_step=long + rule, is_fatal=True, symptom_of=cause
        )
        for rule, cause in (("cause", None), ("other", None), ("symptom", "cause"))
    ]
    run = incident(findings=findings, cannot_tell=[long])
    run.changes = [replace(change, reason=long, cost=long) for change in run.changes]
    report = replace(
        compared(), runs=[run, *fleet(3).runs], fleet=fleet(3).fleet, notes=[long], problems=[long]
    )
    report.gates[0].reason = report.comparison.summary = report.fleet.summary = long
    return report


@pytest.mark.parametrize("report", [Report(runs=[incident()]), compared(), fleet(200), wordy()])
def test_the_brief_has_150_words_beside_its_flags_and_one_line(report):
    text = render(report, "brief")
    assert word_count(text) <= 150
    assert text.count(CITED) == 1
    assert "-Xms2g -Xmx2g" in text
    assert all(f"**{label}:**" in text for label in ("What happened", "When", "How bad", "Do"))


def test_the_brief_names_the_flag_that_a_change_replaces():
    assert "Change -Xmx1g to -Xmx2g. Set -Xms2g." in words(incident(), "brief")


def test_a_full_brief_drops_whole_sentences_and_keeps_the_cure():
    filler = " ".join(f"Detail number {n} is of little use." for n in range(40))
    cause = finding(
        "cause", summary=f"It leaks. {filler}", doubt=filler, next_step="No flag helps. Take a dump."
    )
    text = render(Report(runs=[incident(findings=[cause])]), "brief")
    assert 140 < word_count(text) <= 150
    assert "(not certain)" in text.splitlines()[0]
    assert "No flag helps. Take a dump." in text
    assert "…" not in text


def test_the_brief_says_why_a_gate_was_not_passed():
    assert "max pause not evaluated: Nothing was measured." in render(compared(), "brief")


def test_the_brief_of_a_run_that_cannot_be_judged_says_why():
    text = render(Report(runs=[quiet(verdict="unknown", cannot_tell=["Nothing ran yet."])]), "brief")
    assert text.startswith("### Cannot tell")
    assert "Nothing ran yet." in text
