"""The generated pages are current, and say what each rule and each field of the JSON report means."""

import json
import re

from advisor.manual import pages
from advisor.manual.samples import example_to_show, stored_samples
from advisor.manual.schema import ITSELF, descriptions, report_schema
from advisor.model.sentences import without_values
from advisor.rulebook import load_rulebook
from benchmarks.closed_loop.results import Figure, Result, published
from docs.generate import DOCS, RULE_PAGES, generated_pages, sample_of, trials_of
from tests.support import ROOT, gcadvise, text_of

BOOK = load_rulebook()
RULES = [BOOK.rule(rule_id) for rule_id in BOOK.entries]
HINT = "run: python -m docs.generate"
HEADINGS = [
    "What it means",
    "Example",
    "What to do",
    "Known false alarms",
    "How far the fix is proven",
    "When it fires",
]


def test_the_generated_pages_are_current():
    generated = generated_pages(BOOK)
    assert set(RULE_PAGES.iterdir()) == {page for page in generated if page.parent == RULE_PAGES}, HINT
    assert [page.name for page, text in generated.items() if page.read_text("utf-8") != text] == [], HINT


def test_the_commands_print_those_pages():
    assert gcadvise("schema").stdout == (DOCS / "report.schema.json").read_text("utf-8")
    assert gcadvise("rules", "memory-leak").stdout == (RULE_PAGES / "memory-leak.md").read_text("utf-8")


def test_a_rule_can_be_looked_up_by_the_title_of_its_finding():
    assert [pages.rule_named(BOOK, f"{rule.spec.title.upper()}.") for rule in RULES] == list(BOOK.entries)
    assert "`out-of-memory`" in gcadvise("rules", BOOK.rule("out-of-memory").spec.title).stdout


def test_the_list_and_the_full_text_have_every_rule():
    for text in (pages.rule_list(BOOK), pages.all_rule_pages(BOOK)):
        assert [rule.id for rule in RULES if f"`{rule.id}`" not in text] == []


def test_every_rule_says_what_it_means_and_what_to_do():
    assert [rule.id for rule in RULES if not (rule.spec.doc.means and rule.spec.doc.remedy)] == []


def test_every_page_has_the_fixed_headings_and_no_placeholder():
    own = load_rulebook([ROOT / "tests/data/first-release/rules"])
    texts = [page.read_text("utf-8") for page in RULE_PAGES.iterdir()]
    for text in [*texts, pages.rule_page(own, "batch-overload")]:
        assert re.findall(r"^## (.*)", text, re.MULTILINE) == HEADINGS
        assert re.findall(r"\{[\w.:]+\}|\[\[|\w\(s\)", re.sub(r"(?s)```.*?```", "", text)) == []


def test_a_sentence_that_needs_a_run_is_left_out():
    text = "Cycles[[, now {cycles.duration} long,]] get shorter. It takes {threads} CPUs. Check the host."
    assert without_values(text) == "Cycles get shorter. Check the host."


def test_the_samples_are_true():
    """test_rules.py holds the findings on logs, since it reads those anyway."""
    results = published()
    for rule in RULES:
        sample, log = stored_samples()[rule.id], rule.spec.examples[example_to_show(rule)].log
        assert "unknown" not in sample.finding.summary, f"the example of {rule.id} lacks a fact"
        assert sample.trials == trials_of(rule.id, results), HINT
        if not log:
            assert sample.finding == sample_of(BOOK, rule).finding, HINT
        elif sample.quote:
            line = text_of(ROOT / log).split("\n")[sample.quote.line - 1]
            assert all(piece.strip() in line for piece in sample.quote.text.split("…")), HINT


def test_trials_count_failures_too():
    def case(rule, after, **faults):
        fixed = {
            "case": "",
            "seed": 1,
            "is_sick": True,
            "cure": "flags",
            "level": "",
            "flags": "",
            "causes": [],
        }
        figures = [Figure("failures", 10, after)]
        return Result(**fixed, figures=figures, pause_ms=[9, 9], fixes=[(rule, 0)], **faults)

    results = [case("a", 0), case("a", 0, heap_grew=True), case("a", 9, harm=["slower"]), case("b", 0)]
    trials = trials_of("a", results)
    assert (trials.cases, trials.cured, trials.worse, trials.needless_heap) == (3, 2, 1, 1)
    assert trials_of("c", results) is None


def test_the_schema_describes_every_field_and_no_other():
    shapes = json.loads(report_schema())["$defs"]
    fields = {(name, key) for name, shape in shapes.items() for key in [ITSELF, *shape.get("properties", ())]}
    described = {(name, key) for name, own in descriptions().items() for key, text in own.items() if text}
    assert fields == described, "edit advisor/manual/fields.yaml"
