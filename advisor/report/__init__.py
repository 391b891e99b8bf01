"""A Report as text. Importing this is cheap: Jinja2 loads only when a template is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from advisor.model.report import Report


class Format(NamedTuple):
    template: str | None  # its extension chooses the escaping; None for JSON
    suffix: str | None = None  # of the files that are written in this format
    limit: int | None = None  # the characters to which it is cut


_FORMATS = {
    "terminal": Format("report.txt.j2", ".txt"),
    "markdown": Format("report.md.j2", ".md"),
    "html": Format("report.html.j2", ".html"),
    "json": Format(None, ".json"),
    "jira": Format("report.jira.j2", ".jira", limit=32_000),
    "comment": Format("comment.md.j2", limit=32_000),
    "brief": Format("brief.md.j2"),
    "junit": Format("junit.xml.j2", ".xml"),
}
FORMATS = tuple(_FORMATS)
FORMAT_OF_SUFFIX = {form.suffix: name for name, form in _FORMATS.items() if form.suffix}


def render(
    report: Report, format: str, *, color: bool = False, width: int = 100, details: bool = False
) -> str:
    """The report in one of `FORMATS`. `color` and `width` matter only to the terminal form.

    With `details`, that form goes beyond its first screen, and the text forms have every table and cited line.
    """
    if format not in _FORMATS:
        raise ValueError(f"{format!r} is not a report format; choose from {', '.join(FORMATS)}")
    form = _FORMATS[format]
    if form.template is None:
        from advisor.report.json_text import json_text

        return json_text(report)

    from advisor.report.templating import fill

    return fill(form.template, report, limit=form.limit, color=color, width=width, details=details)
