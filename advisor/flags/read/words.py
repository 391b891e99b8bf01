"""Pasted text to commands and their words, as a shell or a list printer meant them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisor.model.patterns import deferred

JAVA = deferred(r"(.*[/\\])?javaw?(\.exe)?|(\$\{?|%)(_RUN)?JAVA_?(CMD|BIN|EXE)?[}%]?", re.IGNORECASE)

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
)
_TOKEN = deferred(
    r"""\#[^\n]*|\n|(?:\\["' ]|"(?:[^"\\]|\\.)*+"|'[^']*+'|`[^`\n]*+`|\$\((?:[^()\n]|\([^()\n]*+\))*+\)"""
    r"|\{\{[^{}\n]*+\}\}|\S)++",
    re.DOTALL,
)
_QUOTED = deferred(r"""\\(["' ])|"((?:[^"\\]|\\.)*+)"|'([^']*+)'""", re.DOTALL)
_LIST_ITEM = deferred(r""".*["'][,\]]$|[^"'$]*(,-X|[\[(]["']?-X)|(-X[^"']*|[^"']*java),$""", re.DOTALL)
_LIST_START = deferred(r"""^(?:[\w.=+:{]|"\w+":)*+[\[(]+""")
_SEPARATORS = ("&&", "||", "|", "&")
_OPENS_BLOCK = deferred(r"(?i:if|for)|case|while|until|function|[\w-]+\(\)\{?")
_LEADS_IN = ("then", "else", "do", "{")
_CASE_LABEL = deferred(r"[^=]*\)")
_CLOSES_BLOCK = ("fi", "esac", "done", "}")


class Command(NamedTuple):
    words: list[str]
    is_conditional: bool  # the text does not tell whether it runs


def tidy(text: str) -> str:
    """The text without its typography, continuations and comments."""
    text = text.translate(_TYPOGRAPHY).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"(?m)^[ \t]*+#.*\n?", "", text)
    text = re.sub(r"(?:[\\^]|(?<=\s)`)[ \t]*\n", " ", text)
    text = re.sub(r"(?im)^[ \t]*(?:@?rem\b|::).*", "", text)
    text = _TOKEN.sub(lambda token: "" if token[0].startswith("#") else token[0], text)
    text = text.replace('","', '", "').replace("','", "', '")
    return re.sub(r"-XX[ \t]*:[ \t]*(?:([+-])(?!X[Xm])[ \t]*)?(?=[A-Za-z])", r"-XX:\1", text)


def split_words(text: str) -> list[str]:
    """The words of a variable's value. A lone quote stays in its word."""
    return [word for line in _lines(text) for word in _unquoted(line)]


def split_commands(text: str) -> Iterator[Command]:
    depth = 0
    for line in _lines(text):
        is_guarded = False
        for words, separator in _chain(_without_list_marks(line)):
            while words and (words[0] in _LEADS_IN or (depth and _CASE_LABEL.fullmatch(words[0]))):
                depth += words.pop(0) == "{" and is_guarded
            first = words[0] if words else ""
            depth += _OPENS_BLOCK.fullmatch(first) is not None
            if first in _CLOSES_BLOCK:
                depth = max(depth - 1, 0)
            elif words:
                yield Command(words, depth > 0 or is_guarded)
            is_test = separator == "&&" and first not in ("cd", "export") and "=" not in first
            is_guarded = separator != ";" and (is_guarded or is_test or separator == "||")


def _lines(text: str) -> list[list[str]]:
    lines: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        if token == "\n":
            lines.append([])
        elif not token.startswith("#"):
            lines[-1].append(token)
    return lines


def _unquoted(tokens: list[str]) -> list[str]:
    words = (_QUOTED.sub(lambda found: found[1] or found[2] or found[3] or "", token) for token in tokens)
    return [word for word in words if word]


def _chain(tokens: list[str]) -> Iterator[tuple[list[str], str]]:
    """Each command of a line, with the separator after it. A semicolon inside a word is a class path's."""
    start = 0
    for at, token in enumerate(tokens):
        if token in _SEPARATORS:
            yield _unquoted(tokens[start:at]), token
        elif token.endswith(";"):
            yield _unquoted([*tokens[start:at], token.rstrip(";")]), ";"
        else:
            continue
        start = at + 1
    yield _unquoted(tokens[start:]), ";"


def _without_list_marks(tokens: list[str]) -> list[str]:
    """The items of `List(a, b)`, `[a, b]` or JSON. In a typed java command a comma is a slip, and stays."""
    if not any(map(_LIST_ITEM.match, tokens)) or any(map(JAVA.fullmatch, tokens)):
        return tokens
    items = (
        item
        for token in tokens
        for item in ([token] if _QUOTED.search(token) else re.split(r",(?=-)", token))
    )
    return [_LIST_START.sub("", item).rstrip(",;])" if "${" in item else ",;])}") for item in items]
