"""Every report of the corpus is in plain words, and says each thing once."""

import html
import re
from collections import Counter
from functools import cache

import pytest
from test_first_screen import word_count
from test_report_forms import words

from advisor import analyze, render
from advisor.model.sentences import fill
from advisor.model.units import Unit
from advisor.model.words import sentences_of
from advisor.rulebook import load_rulebook
from tests.snapshots.outline import FLAGS, report_of
from tests.support import CORPUS

SOURCE = (
    r"<(code|span)|\b(first_known|min|max|clamp)\(|\] [-+*/] \[|[{}]"
    r"|\b(min|max)_[a-z]|\b(live|pauses|young|cycles)\.[a-z]"
)
CLUMSY = (
    r"looks for|\bNone\b(?! were|;)|\bnan\b|\(s\)|\d\d\.\d\d% full|(?<![\d.,])1 time\b"
    r"|(?<![\w.,])1 (Full GC|pause|collection|cycle|record|stall|thread|CPU|failure)s\b"
)


@cache
def is_unplain(text):
    return bool(re.search(f"{SOURCE}|{CLUMSY}", text))


@pytest.mark.parametrize("log", FLAGS)
def test_a_report_is_plain_and_tells_nothing_over_again(log):
    report = report_of(log)
    page = render(report, "html").partition("<body>")[2]
    blocks = re.split(r"</(?:p|dd|dt|li|td|h\d|b|span)>", re.sub(r"(?s)<(pre|svg).*?</\1>", "", page))
    texts = [" ".join(html.unescape(re.sub(r"<[^>]*>", "", block)).split()) for block in blocks]
    assert [text for text in texts if is_unplain(text)] == []

    told = Counter(
        each for text in texts for each in sentences_of(text) if each.endswith(".") and each.count(" ") > 4
    )
    assert [sentence for sentence, times in told.items() if times > 2] == []

    cited = {(each.file, each.line) for finding in report.runs[0].findings for each in finding.evidence}
    assert page.count('class="quote"') == len(cited)
    assert word_count(render(report, "brief")) <= 150


@pytest.mark.parametrize(
    "log",
    ["g1/humongous-jdk21.log", "cms/concurrent-mode-failure-jdk8.log", "zgc/heap-too-small-jdk25.log.gz"],
)
def test_why_shows_each_condition_once_and_in_words(log):
    report = analyze(CORPUS / log, why=list(load_rulebook([], None, None).entries))
    for check in report.runs[0].checks:
        shown = [(each.label, each.operator, each.threshold) for each in check.measurements]
        assert len(set(shown)) == len(shown)
        assert not re.search(SOURCE, " ".join(label for label, _, _ in shown)), check.rule


@pytest.mark.parametrize("form", ["terminal", "markdown", "jira", "html"])
def test_why_groups_conditions_as_the_rule_does(tmp_path, form):
    (tmp_path / "own.yaml").write_text(
        "title: Own\nseverity: info\nfinding: Found.\nwhy: Because.\n"
        "when: [pauses.number > 10, {any: [pauses.longest > 1h, pauses.total / pauses.number > 1ms]}]\n"
        "warning_when: [pauses.longest > 1h]\n"
    )
    report = analyze(CORPUS / "g1/humongous-jdk21.log", rules=tmp_path, why=["own"])
    text = re.sub(r"[-•*:,]", "", words(report, form, details=False)).partition("To fire")[2]
    assert " ".join(re.sub("(?=[✓✗])", " ", text).split()).startswith(
        "all of these must hold ✓ (1) Pauses 155 needs over 10 ✓ One of ✗ (2) Longest pause 37.9 ms needs over 60 min"
        " ✓ (3) “Time in pauses” divided by “Pauses” 3.1 ms needs over 1 ms"
        " To be a warning all of these must hold ✗ see (2)"
    )


def test_a_sentence_counts_and_rounds_as_people_do():
    values = {"one": 1.0, "many": 21.0, "fill": 0.9973}
    text = "{one} time(s) it was {fill:share} full, then {one} time(s) and {many} time(s)."
    assert (
        fill(text, values.get, lambda name: Unit.COUNT) == "Once it was 99.7% full, then once and 21 times."
    )
