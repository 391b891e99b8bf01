"""An OutOfMemoryError as the JVM, a logger or OpenJ9's dump agent prints it, anywhere on a line."""

import re
from functools import cache
from typing import cast

from advisor.model.events import EventName
from advisor.readers.gclog.grammar.envelope import date_fields
from advisor.readers.gclog.grammar.forms import Fields, Span, Token

_compiled = cache(re.compile)  # on first use, since few logs have an error

TELLTALES = ("OutOf", "insufficient memory")  # every form below has one
_MESSAGES: dict[EventName, str] = {
    "out of memory": r"Java heap space|GC overhead limit exceeded|(?<=: )null\b",
    "metaspace full": r"Metaspace|Metadata space|PermGen space",
    "class space full": r"Compressed class space",
    "direct memory full": r"Direct buffer memory|failed to allocate \d+ byte\(s\) of direct memory"
    r"|Cannot reserve \d+ bytes of direct buffer memory(?: \(allocated: \d+, limit: \d+\))?",
    "threads exhausted": r"[Uu]nable to create (?:new )?native thread|Failed to (?:create a|fork OS) thread",
    "array too large": r"Re(?:quested|quired) (?:array |string )?(?:size|length) [\d +-]{0,30}"
    r"(?:exceeds (?:VM|implementation) limit|(?:is )?too large)|Overflow: String length out of range"
    r"|UTF16 String size is \d+|Array allocation too large|Requested size limit exceeded",
    "native memory full": r"Map failed|Unable to allocate \d+ bytes|native memory exhausted",
}
_MESSAGE = "|".join(f"({pattern})" for pattern in _MESSAGES.values())
_CLASS = r"java([./])lang\1OutOfMemoryError\b|(?P<netty>OutOfDirectMemoryError)\b"
# Without the package: a logger's short form, Spark, Clojure, and the two kinds of crash report.
_OTHER_FORMS = (
    rf"(?:\bOutOfMemoryError|fatal error: OutOfMemory encountered): (?=(?!null)(?:{'|'.join(_MESSAGES.values())}))"
    r"|SparkOutOfMemoryError(?=: )|(?<=error \()OutOfMemoryError(?=\) at )"
    r"|(?P<native>There is insufficient memory for the Java Runtime Environment)"
)
# With no message, only its place tells an error from a mention, as in a class histogram or an option.
_BEFORE = r'(?:^|": ?"|\w,|(?<!\w)[,>]?"|\\n|(?:[]:|"-]|\bis|\bto|\b[A-Z]{4,6})\s)\s*$'
_AFTER = r' thrown from the UncaughtExceptionHandler|(?=\s*$|"[,}]|"$|\\[rn]|\s+at |\x1b)'
_DAY = r"\d{4}-\d\d-\d\d"
_DUMP_EVENT = ('etail "', '"systhrow"')
OWN_TEXT = " ".join([*_MESSAGES, *_MESSAGES.values(), _CLASS, _AFTER, _OTHER_FORMS, "OutOfMemoryError"])


def printed_error(line: str, start: int) -> tuple[Token, list[Span]] | None:
    """The row, and where the class and the JVM's own message stand. `start` is the end of the line's wrapper."""
    if not (found := _with_class(line, start) or _in_other_form(line)):
        return None
    fields, spans = found
    if day := _compiled(_DAY).search(line, 0, spans[0][0]):
        fields["day"] = date_fields(day[0], day.start())["date"]
    return Token("errors", fields), spans


def kind_of_message(message: str) -> tuple[EventName, int]:
    """What ran out, and how much of the message is the JVM's own."""
    known = _compiled(_MESSAGE).match(message)
    return cast(EventName, _name(known, "native memory full")), known.end() if known else 0


def _name(message: re.Match[str] | None, otherwise: str) -> str:
    return list(_MESSAGES)[(message.lastindex or 1) - 1] if message else otherwise


def _in_other_form(line: str) -> tuple[Fields, list[Span]] | None:
    if not (error := re.search(_OTHER_FORMS, line)):
        return None
    message = _compiled(_MESSAGE).match(line, error.end())
    name = _name(message, "native memory full" if error["native"] else "out of memory")
    return {"name": name, "is_notice": False}, [(error.start(), (message or error).end())]


def _with_class(line: str, start: int) -> tuple[Fields, list[Span]] | None:
    for error in _compiled(_CLASS).finditer(line):
        first, end = error.span()
        before = line[max(start, first - 60) : first]
        is_dump = before.endswith(_DUMP_EVENT[0]) and _DUMP_EVENT[1] in before
        if line.startswith(":", end):
            message, otherwise = _compiled(_MESSAGE).match(line, end + 2), "native memory full"
            end += 1
        elif (
            is_dump
            or not line[start:first].strip()
            or (_compiled(_BEFORE).search(before) and error[1] != "/")
        ):
            after = _compiled(_AFTER).match(line, end) or _compiled(_MESSAGE).match(line, end + 1)
            if not (after or is_dump):
                continue
            # JSON logs and the dump agent give the message a field of its own.
            is_apart = line.startswith(('"', " "), end)
            message, otherwise = _compiled(_MESSAGE).search(line, end) if is_apart else None, "out of memory"
            message = message or (_compiled(_MESSAGE).search(line, start, first) if is_apart else None)
            end = after.end() if after and not message else end
        else:
            continue
        name = "direct memory full" if error["netty"] else _name(message, otherwise)
        spans = [(first, end), message.span()] if message else [(first, end)]
        return {"name": name, "is_notice": is_dump and not message}, spans
    return None
