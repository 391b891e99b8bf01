"""What one line states: the grammar's tokens with their numbers worked out, and the bare message."""

from typing import NamedTuple

from advisor.explain.figures import Figures
from advisor.model.patterns import deferred
from advisor.readers.gclog import CLIPPED
from advisor.readers.gclog.grammar import Span, envelope, read_line
from advisor.readers.gclog.grammar.forms import Digits, Text, Token

GC_ID = deferred(r"\bGC\((\d{1,10})\)")
_LEAD = deferred(r"\s*(?:GC\(\d+\) *)?(?:(?P<generation>[yYoO]): )?[\s\[{<]*")
_UNIT = deferred(r" ?(?:[KMGT]?B|[KMGT]|[mnu]?s|secs?|seconds|bytes)\b|%")
_GENERATIONS = {"y": "young", "o": "old"}


class Statement(NamedTuple):
    topic: str  # the grammar's table
    figures: Figures
    spans: dict[str, Span]  # where each number stands, with its unit


class LogLine(NamedTuple):
    number: int  # in the run
    text: str
    body: str  # the text without its timestamps and decorators
    message: str  # the body from its first word, with single spaces
    gc_id: int | None
    generation: str  # of generational ZGC
    statements: list[Statement]

    def stating(self, *topics: str) -> list[Statement]:
        return [statement for statement in self.statements if statement.topic in topics]


def take_apart(number: int, text: str) -> LogLine | None:
    """None for a line that is not GC output."""
    plain = text.replace(CLIPPED, " ")
    reading = read_line(plain)
    if not reading or not reading.spans:
        return None
    start = reading.spans[0][0]
    if (brackets := envelope.DECORATORS.match(plain, start)) and envelope.decoration(plain, *brackets.span()):
        start = brackets.end()
    elif (stamp := envelope.STAMP.match(plain, start)) and stamp[0].endswith(": "):
        start = stamp.end()
    lead = _LEAD.match(plain, start)
    assert lead  # every part of it is optional
    gc_id = GC_ID.search(lead[0])
    return LogLine(
        number,
        text,
        text[start:].strip(),
        " ".join(plain[lead.end() :].split()),
        int(gc_id[1]) if gc_id else None,
        _GENERATIONS.get((lead["generation"] or "").lower(), ""),
        [_worked_out(token, plain) for token in reading.tokens if token.table != "streams"],
    )


def _worked_out(token: Token, text: str) -> Statement:
    figures, spans = Figures(), {}
    for name, field in token.fields.items():
        if isinstance(field, Digits):
            end = field.offset + len(field.weights)
            pairs = zip(text[field.offset : end], field.weights, strict=False)
            figures[name] = sum(int(digit) * weight for digit, weight in pairs if weight) / field.divisor
            unit = _UNIT.match(text, end)
            spans[name] = (field.offset, unit.end() if unit else end)
        elif isinstance(field, Text):
            figures[name] = text[field.start : field.end]
            spans[name] = (field.start, field.end)
        else:
            figures[name] = field if isinstance(field, str) else float(field)
    return Statement(token.table, figures, spans)
