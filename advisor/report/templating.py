"""The Jinja environment.

Whatever `{{ }}` prints is escaped for the language that the template's extension names, unless it is
Markup: the result of a macro or of a filter such as `markdown_code`. Print Markup in a `{{ }}` of its own,
because `~` and `+` would escape the other operand for HTML.

Templates see `report`, its `view`, and `omitted`: the parts to leave out so that the text fits its limit.
They also see `details`, `color` and `width`, as `render` was given them.
"""

import re
from functools import cache

import jinja2
from markupsafe import Markup

from advisor.model.report import Report
from advisor.model.units import show, show_ms
from advisor.model.words import counted, listed
from advisor.report import escaping, plots, quotes, terminal
from advisor.report.environment import bytecode_cache, new_environment
from advisor.report.view import ReportView

# What may be left out, the least important first.
_PARTS_OF_A_RUN = ("statistics", "trends", "cited lines", "explanations")
_PARTS_OF_A_FLEET = ("most rows of runs", *_PARTS_OF_A_RUN, "details of runs")

_FILTERS = (
    *(counted, listed, show, show_ms, quotes.listing, plots.sparklines),
    *(escaping.markdown_code, escaping.markdown_block, escaping.jira_block, escaping.html_prose),
    *(escaping.one_line, terminal.style, terminal.wrap, terminal.columns),
)
_CUT_NOTICE = "\n\nCut here to fit a comment. The HTML and Markdown reports are whole.\n"


@cache
def _environment(extension: str) -> jinja2.Environment:
    escape = escaping.ESCAPE_OF_EXTENSION[extension]
    return new_environment(
        {function.__name__: function for function in _FILTERS},
        bytecode_cache=bytecode_cache(extension),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else Markup(escape(str(value))),
    )


def template_named(name: str) -> jinja2.Template:
    return _environment(name.split(".")[-2]).get_template(name)


def fill(name: str, report: Report, *, limit: int | None, **looks: object) -> str:
    view = ReportView(report)
    parts = _PARTS_OF_A_RUN if view.is_single else _PARTS_OF_A_FLEET
    for cuts in range(len(parts) + 1):
        text = template_named(name).render(report=report, view=view, omitted=parts[:cuts], **looks)
        text = re.sub(r"\n{3,}", "\n\n", text).strip("\n") + "\n"
        if limit is None or _utf16_length(text) <= limit:
            return text
    ending = _CUT_NOTICE + "\n" + text.splitlines(keepends=True)[-1]  # the marker
    return _whole_paragraphs(text, (limit or 0) - len(ending)) + ending


def _utf16_length(text: str) -> int:
    """As Jira, written in Java, counts characters."""
    return len(text.encode("utf-16-le")) // 2


def _whole_paragraphs(text: str, room: int) -> str:
    """No table or code block holds an empty line, so a cut at one leaves none open."""
    fitting = text.encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore")
    return fitting.rpartition("\n\n")[0]
