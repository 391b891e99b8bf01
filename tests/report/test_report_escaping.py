"""Text from logs, flags and file names stays text."""

import re
from html.parser import HTMLParser
from typing import Any

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from report_samples import compared, fleet

from advisor.model.report import Report
from advisor.report import escaping, render

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = (
    "<img src=x> \"'><b> **b** _i_ [a](b) ![c](d) ``` `x` a|b @ann #12 ABC-12 :tada: https://example.test"
    "\n/close\n# h \x1b[2J\x9b\u202e {noformat} {NoFormat:x} {code} [~bob] !p.png! (x) \\"
)
CHOICES = {"goal", "verdict", "severity", "action", "outcome", "status", "collector", "confidence"}


def overwritten(report: Report, text: str) -> Report:
    """The report with `text` after every string that is free."""

    def visit(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: value if key in CHOICES else visit(value) for key, value in node.items()}
        if isinstance(node, list | tuple):
            return [visit(item) for item in node]
        return node + text if isinstance(node, str) else node

    return msgspec.convert(visit(msgspec.to_builtins(report)), Report)


def elements(page: str) -> list[tuple[str, list[str]]]:
    found = []

    class Collector(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            if tag not in ("code", "span"):  # there is one of these for each option
                found.append((tag, [name for name, _ in attrs]))

    Collector().feed(page)
    return found


@pytest.fixture(params=[compared(), fleet(3)], ids=["comparison", "fleet"])
def pair(request: pytest.FixtureRequest) -> tuple[Report, Report]:
    return overwritten(request.param, " plain"), overwritten(request.param, f" {MARKUP}")


def test_html_gains_no_element_or_attribute(pair: tuple[Report, Report]) -> None:
    plain, marked = (elements(render(report, "html")) for report in pair)
    assert marked == plain


def test_markdown_gains_no_element_mention_or_quick_action(pair: tuple[Report, Report]) -> None:
    plain, marked = (MARKDOWN.render(render(report, "markdown")) for report in pair)
    assert elements(marked) == elements(plain)
    assert not re.search("@ann|#12|ABC-12|:tada:|://", re.sub(r"(?s)<code.*?</code>", "", marked))
    assert not re.search("^/", render(pair[1], "markdown"), re.MULTILINE)


def test_jira_gains_no_macro_link_or_smiley(pair: tuple[Report, Report]) -> None:
    plain, marked = (render(report, "jira") for report in pair)
    assert len(re.findall(r"(?i)(?<!\\)\{noformat", marked)) == plain.count("{noformat")
    prose = re.sub(r"\\.", "", "".join(marked.split("{noformat}")[::2]))
    assert not re.search(r"\{code|\[|!|ABC-12|://|\(x\)|\*\*|_|a\|b|<", prose)


@pytest.mark.parametrize("form", ["terminal", "markdown", "jira", "html"])
def test_no_control_character_gets_through(pair: tuple[Report, Report], form: str) -> None:
    assert not re.search("[\x1b\x9b\u202e]", render(pair[1], form))


def test_jira_does_not_draw_a_smiley_in_an_option() -> None:
    assert escaping.jira("-XX:ParallelGCThreads=2") == r"\-XX&#58;ParallelGCThreads=2"


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|~#@!&-+=.:/ 1a", "-Xmx", "&amp;"]), max_size=12).map("".join))
@example("-Xmx&amp;@")
def test_markdown_shows_any_text_as_it_is(text: str) -> None:
    tokens = MARKDOWN.parse(f"{escaping.markdown(text)} end")
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    parts = tokens[1].children or []
    assert {part.type for part in parts} <= {"text", "code_inline"}
    assert "".join(part.content for part in parts).split() == f"{text} end".split()


def test_html_sets_a_command_in_brackets_as_code() -> None:
    assert escaping.html_prose("a <dump> (jcmd PID GC.heap_dump FILE)") == (
        'a &lt;dump&gt; <span class="bracketed">(<code>jcmd PID GC.heap_dump FILE</code>)</span>'
    )
