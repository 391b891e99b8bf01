"""Text from logs, flags and file names stays text, in each language that a report is written in."""

import re
from collections.abc import Callable
from itertools import groupby

from markupsafe import Markup, escape

from advisor.model.patterns import deferred

# Controls, line separators, overrides of the writing direction, and what UTF-8 or XML cannot hold.
_UNPRINTABLE = deferred("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

_OPTION = r"(?<![\w-])-(?:XX:|X[a-z]|verbose:)(?:[^\s;()]*[^\s;().,:?])?"
_COMMAND = r"\b(?:jcmd PID [\w.]*\w(?: FILE| -all)?|jmap -\w+ PID)"
_CODE_IN_PROSE = deferred(rf"({_OPTION}|{_COMMAND}|(?<![\w-])--[a-z][a-z-]+)")
# GitHub and GitLab find these after reading the Markdown, so a backslash does not stop them. Code does.
_REFERENCE = deferred(r"^/|@|[#!~%$&][\w\"]|://|www\.|(?<!\d):[\w+-]+:|[A-Z](?<!\bUTC)-\d|\b[0-9a-f]{7,40}\b")
_MARKDOWN_WORD = deferred(rf"(?P<option>{_OPTION}|{_COMMAND})|\(|\S+|\s+")
_MARKDOWN_SYNTAX = deferred(r"[\\`*_\[\]<>|~$&#]")
_MARKDOWN_LINE_START = deferred(rf"{_MARKDOWN_SYNTAX.pattern}|^[-+=](?!\d)|(?<=\d)[.)]$")
_JIRA_SYNTAX = deferred(r"[*_+^~{}\[\]|!#]|\?(?=\?)|(?<![^\W_])-|-(?![^\W_])")
# Jira has no backslash form for these: entities, smileys such as the `:P` of `-XX:Parallel…`, addresses,
# issue keys and the marks that open a block.
_JIRA_LOOKALIKE = deferred(
    r"[\\&<@]|[:;](?=[^\s\d])|\((?=(?:[^)]|on|off|\*\w|flag\w*)\))|(?<=[A-Z\d])-(?=\d)|(?<=\bh\d|\bbq)\."
)
_DATE = r"\b\d{4}-\d\d-\d\d\b"
_JIRA_ANY = deferred(f"(?P<date>{_DATE})|(?P<lookalike>{_JIRA_LOOKALIKE.pattern})|{_JIRA_SYNTAX.pattern}")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def one_line(text: Markup) -> Markup:
    """A template's paragraph without the line breaks that keep the template readable."""
    return Markup(re.sub(r"\s*\n\s*", " ", text.strip()))


def markdown(text: str) -> str:
    def is_code(found: re.Match[str]) -> bool:
        return bool(found["option"] or _REFERENCE.search(found[0]))

    def plain(found: re.Match[str]) -> str:
        syntax = _MARKDOWN_SYNTAX if found.start() > 1 else _MARKDOWN_LINE_START
        return syntax.sub(r"\\\g<0>", found[0])

    # Code spans that touched would run their ticks together, so they become one.
    words = groupby(_MARKDOWN_WORD.finditer(re.sub("^ +", " ", printable(text))), is_code)
    return "".join(
        markdown_code("".join(found[0] for found in group)) if as_code else "".join(map(plain, group))
        for as_code, group in words
    )


def markdown_code(text: str) -> Markup:
    """A code span. A bar would end a table's cell even in one, so it stands between two."""
    spans = []
    for part in printable(text).split("|"):
        ticks = _ticks(part, least=1)
        padding = " " if "`" in part else ""
        spans.append(f"{ticks}{padding}{part}{padding}{ticks}" if part else "")
    return Markup("\\|".join(spans))


def markdown_block(lines: list[str], language: str = "text") -> Markup:
    body = "\n".join(map(printable, lines))
    fence = _ticks(body, least=3)
    return Markup(f"{fence}{language}\n{body}\n{fence}")


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def jira(text: str) -> str:
    def disarmed(found: re.Match[str]) -> str:
        return found["date"] or (f"&#{ord(found[0])};" if found["lookalike"] else f"\\{found[0]}")

    return _JIRA_ANY.sub(disarmed, printable(text))


def jira_block(lines: list[str]) -> Markup:
    """Nothing can be escaped in this block, so a zero-width space disarms a macro that would end it."""
    body = re.sub(r"\{(?=noformat)", "{\u200b", "\n".join(map(printable, lines)), flags=re.IGNORECASE)
    return Markup(f"{{noformat}}\n{body}\n{{noformat}}")


def xml(text: str) -> str:
    return escape(printable(text))


def html_prose(text: str) -> Markup:
    """A sentence with its options and commands set as code."""
    coded = Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else part
        for index, part in enumerate(_CODE_IN_PROSE.split(printable(text)))
    )
    # A line may break on either side of code, which would leave a bracket behind.
    return Markup(re.sub(r"\(<code>[^<]*</code>\)", r'<span class="bracketed">\g<0></span>', str(coded)))


ESCAPE_OF_EXTENSION: dict[str, Callable[[str], str]] = {
    "txt": printable,
    "md": markdown,
    "jira": jira,
    "html": xml,
    "xml": xml,
}
