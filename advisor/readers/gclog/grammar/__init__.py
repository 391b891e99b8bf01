"""What one line says. The answer depends on that line alone, so it holds for all lines of its shape."""

import re
from typing import NamedTuple

from advisor.model import limits
from advisor.model.jdk import JdkRange
from advisor.model.patterns import deferred
from advisor.readers.gclog.grammar import envelope, errors, legacy, openj9, unified
from advisor.readers.gclog.grammar.forms import ESCAPE_OR_SET, Fields, Found, Hint, Span, Text, Token, digits
from advisor.readers.gclog.origin import Dialect
from advisor.readers.gclog.tokens import tables

__all__ = ["TIMED", "ParsedLine", "Span", "read_line", "signs_of_gc_output"]

# Rows of these tables get a time. The others take that of the pause that they belong to.
TIMED = tables("pauses", "whole_pauses", "opens", "concurrent", "cycles", "cycle_starts", "stalls")
TIMED |= tables("safepoints", "starts", "events", "usage")
_NUMBERED = tables(
    "pauses", "pause_starts", "concurrent", "cycles", "cycle_starts", "zgc_live", "zgc_reclaimed"
)
_EVENTS = tables("pauses", "pause_starts", "concurrent", "stalls")
_LEGACY_RECORDS = tables("opens", "whole_pauses", "closes", "concurrent")

# A pause with neither decorators nor a GC id.
_BARE_PAUSE = deferred(
    r"Pause(?<!\[Pause) (?:Young|Full|Mixed|Remark|Cleanup|Init|Final|Mark|Relocate|Degenerated)"
    r"[A-Za-z]*(?: [A-Z][A-Za-z]+){0,2}(?: [(\d][^\[\]]{0,150}\))? \d+[.,]\d{3}ms"
)
_UNIFIED_TELLTALE = deferred(
    rf"GC\(\d{{1,10}}\)(?: |$)|\[(?:gc|safepoint)[a-z0-9,]{{0,60}} {{0,40}}\](?: |$)|{_BARE_PAUSE.pattern}"
)
_MESSAGE_START = deferred(r"(?:GC\((?P<gc_id>\d{1,10})\) *)?(?:(?P<generation>[yYoO]): )?\s*", re.ASCII)
_BRACKETS_BEFORE = deferred(r"(?:\[[^\[\]]{0,99}\]){1,13} ?$")
# Of Jenkins, Ant, Maven or a logger.
_LABELS = deferred(r"(?:\[(?!CMS-)[\w:.+-]{1,40} *\]\s*){0,40}", re.ASCII)
_FIELD_END = deferred(r'(?:\\[rn])*"(?:,(?! Time since)|\}|$)')
_FILLER = deferred(rf"(?:{envelope.DATE}|\d{{1,10}}[.,]\d{{3}}|#\d{{1,9}}|[\s.,:#\[\]{{}}()-])*+")
# Where a message can be seen to end, though more follows. A bare number cannot: more digits may be glued on.
_MESSAGE_END = deferred(r"\dm?s|\)(?! ?[\d(])|exhausted|failed|failure|interrupted|Abort")
_LONGEST_MESSAGE = 300
_MOST_ENDS = 8
_OPENJ9_PAUSE_LIKE = deferred(r"<af |<sys |<exclusive-end")
# Text that may be a pause or a failure: left unread, it could hide an incident.
_PAUSE_LIKE = deferred(
    rf"\bPause [A-Z].{{0,200}}\d ?(?:ms|s\b)|\[(?:Full )?GC\b{legacy.NO_LABEL}[^\]]{{0,200}}\d"
    rf"|(?:Full GC|Pause Full).{{0,200}}\d[KMG]-|Allocation Stall \(|To-space|to-space|{_OPENJ9_PAUSE_LIKE.pattern}"
)
_GC_LIKE = deferred(
    rf"\d{{3}} secs\]|\d[KMG]->\d|\[CMS-conc|\[(?:Full GC|GC[ (](?!Worker)|ParNew|CMS|PSYoungGen){legacy.NO_LABEL}"
)


class ParsedLine(NamedTuple):
    dialect: Dialect | None  # None for a line that several formats share
    tokens: list[Token]
    hints: list[Hint]
    spans: list[Span]  # where the JVM's text stands; `quoting` decides how much of it is safe to show


def read_line(line: str) -> ParsedLine | None:
    """None for a line that is not GC output."""
    wrapper = envelope.WRAPPER.match(line)
    assert wrapper  # every part of it is optional
    parsed = _gc_line(line, wrapper)
    if any(word in line for word in errors.TELLTALES) and (
        error := errors.printed_error(line, wrapper.end())
    ):
        token, spans = error  # standard error may be glued to a GC line
        parsed = parsed or ParsedLine(None, _identity(wrapper, []), [], [])
        return parsed._replace(tokens=[*parsed.tokens, token], spans=sorted(parsed.spans + spans))
    return parsed


def signs_of_gc_output() -> list[tuple[str, list[str]]]:
    """`read_line` reads only lines in which one of these leads is followed by one of its patterns."""
    telltales = [each.pattern for each in (_UNIFIED_TELLTALE, legacy.TELLTALE, _GC_LIKE, _PAUSE_LIKE)]
    wrapper = re.sub(rf"({ESCAPE_OR_SET})|\s+|#.*", r"\1", envelope.WRAPPER.pattern)  # no longer verbose
    return [
        ("", [*telltales, *errors.TELLTALES, *openj9.GRAMMAR.patterns]),
        (f"^{wrapper}{_LABELS.pattern}", legacy.LINES.patterns),
        (f"^{wrapper}(?:{envelope.DECORATORS.pattern})?{_MESSAGE_START.pattern}", unified.GRAMMAR.patterns),
    ]


def _gc_line(line: str, wrapper: re.Match[str]) -> ParsedLine | None:
    if len(line) > limits.GC_LINE_BYTES:
        sign = any(word in line for word in ("GC", "Stall (", "<exclusive-end")) and _PAUSE_LIKE.search(line)
        return _unread(None, sign.start(), sign.start() + _LONGEST_MESSAGE, True) if sign else None
    start, end = wrapper.end(), len(line.rstrip().removesuffix("\x1b[0m").rstrip())
    if start >= end:
        return None
    if (telltale := _UNIFIED_TELLTALE.search(line, start)) and (
        parsed := _unified_at(line, wrapper, telltale, end)
    ):
        return parsed
    element = _openj9(line, wrapper, end) if "<" in line else None
    if element and element.tokens:
        return element
    brackets = envelope.DECORATORS.match(line, start)
    if not brackets or not (decoration := envelope.decoration(line, start, brackets.end())):
        return _legacy(line, wrapper, end) or element or _unified(line, wrapper, None, start, end)
    if parsed := _unified(line, wrapper, decoration, brackets.end(), end):
        return parsed
    # The brackets may be an application's. The JVM's other subsystems print sizes too, but no records.
    parsed = _legacy(line, wrapper, end) or element
    return None if decoration.level and decoration.tags and parsed and not parsed.dialect else parsed


def _unread(dialect: Dialect | None, first: int, end: int, may_be_pause: bool) -> ParsedLine:
    return ParsedLine(dialect, [Token("unread", {"may_be_pause": may_be_pause})], [], [(first, end)])


def _unified_at(line: str, wrapper: re.Match[str], telltale: re.Match[str], end: int) -> ParsedLine | None:
    message = telltale.end() if telltale[0][0] == "[" else telltale.start()
    brackets = _BRACKETS_BEFORE.search(line, max(wrapper.end(), message - 400), message)
    decoration = envelope.decoration(line, brackets.start(), message) if brackets else None
    first = decoration.start if decoration else message
    if line[first - 1 : first] == '"' and (closing := _FIELD_END.search(line, message)):
        end = closing.start()  # the line is a field of a JSON or CSV export
    return _unified(line, wrapper, decoration, message, end)


def _unified(
    line: str, wrapper: re.Match[str], decoration: envelope.Decoration | None, start: int, end: int
) -> ParsedLine | None:
    lead = _MESSAGE_START.match(line, start, max(start, end))
    assert lead
    tags, level = (decoration.tags, decoration.level) if decoration else (None, None)
    if tags and not tags.startswith(("gc", "safepoint")):
        if level or "," in tags:
            return None
        tags = None  # a host's name, as the last decorator
    # ZGC names its subphases, and Shenandoah its statistics, like the real thing.
    is_aside = level in ("debug", "trace") or tags == "gc,stats"
    is_certain = bool(tags or lead["gc_id"] or _BARE_PAUSE.match(line, lead.end()))
    first, message = decoration.start if decoration else start, lead.end()
    found = unified.GRAMMAR.match(line, message, end)
    tokens = []
    if not found and is_certain and not is_aside:
        may_be_pause = bool(_PAUSE_LIKE.search(line, message, end))
        may_be_event = tags in unified.EVENT_TAGS and message < end
        if may_be_pause or (may_be_event and not unified.COMMENTARY.match(line, message, end)):
            if not (found := _before_glued_text(line, message, end)):
                return _unread("unified", first, end, may_be_pause)
            if _PAUSE_LIKE.search(line, found.end, end):
                tokens.append(Token("unread", {"may_be_pause": True}))
            end = found.end
    token = found and found.token
    if token and (
        (token.table in _EVENTS and is_aside) or (token.table == "pause_starts" and not lead["gc_id"])
    ):
        token = None
    if not (is_certain or token or (found and decoration and not decoration.tags)):
        return None
    if token:
        if token.table in TIMED:
            token.fields.update((decoration and decoration.clocks) or envelope.wrapper_clocks(wrapper))
        if token.table in _NUMBERED and lead["gc_id"]:
            token.fields["gc_id"] = digits(lead["gc_id"], lead.start("gc_id"))
        if token.table.startswith("zgc_") and lead["generation"]:
            token.fields["name"] = lead["generation"]
        tokens.append(token)
    tokens += _identity(wrapper, decoration.ids if decoration else [])
    # Build tools put a date or a level in brackets before the lines of JDK 8 too.
    has_uptime = decoration is not None and "time" in decoration.clocks
    is_unified = is_certain or has_uptime or (token and token.table == "starts")
    hints = [found.hint] if found else []
    if decoration and not is_unified:
        hints.append(Hint(jdk=JdkRange(9)))
    return ParsedLine("unified" if is_unified else None, tokens, hints, [(first, end)])


def _before_glued_text(line: str, start: int, end: int) -> Found | None:
    ends = [match.end() for match in _MESSAGE_END.finditer(line, start, min(end, start + _LONGEST_MESSAGE))]
    founds = (unified.GRAMMAR.match(line, start, at) for at in reversed(ends[:_MOST_ENDS]))
    return next(filter(None, founds), None)


def _legacy(line: str, wrapper: re.Match[str], end: int) -> ParsedLine | None:
    labels = _LABELS.match(line, wrapper.end(), end)
    assert labels
    position = labels.end()
    founds = []
    if first := legacy.LINES.match(line, position, end):
        founds.append(first)
    rest = first.end if first else position
    if rest < end and legacy.TELLTALE.search(line, rest, end):
        founds += legacy.INLINE.scan(line, rest, end)
    if not founds and not _GC_LIKE.search(line, position, end):
        return None
    tokens, spans = [], []
    unread = ""
    for found in founds:
        stamp = _stamp_before(line, position, found.start)
        if _FILLER.fullmatch(line, position, found.start):
            spans.append((position, found.end))
        else:
            spans.append((stamp.start() if stamp else found.start, found.end))
            unread += line[position : found.start]
        if found.token:
            tokens.append(_placed(found, envelope.stamp_fields(stamp) if stamp else {}, wrapper))
        position = found.end
    if _FILLER.fullmatch(line, position, end) and founds:
        spans.append((position, end))
    else:
        unread += line[position:end]
    if _GC_LIKE.search(unread):
        tokens.append(Token("unread", {"may_be_pause": bool(_PAUSE_LIKE.search(unread))}))
    is_record = any(token.table in _LEGACY_RECORDS for token in tokens)
    tokens += _identity(wrapper, [])
    hints = [found.hint for found in founds]
    return ParsedLine("legacy" if is_record else None, tokens, hints, spans)


def _stamp_before(line: str, start: int, end: int) -> re.Match[str] | None:
    if not line.endswith(": ", start, end):
        return None
    stamps = (stamp for stamp in envelope.STAMP.finditer(line, max(start, end - 120), end) if stamp[0])
    return next((stamp for stamp in stamps if stamp.end() == end), None)


def _placed(found: Found, clocks: Fields, wrapper: re.Match[str]) -> Token:
    assert found.token
    found.token.fields["slot"] = found.start
    if found.token.table in TIMED:
        found.token.fields.update(clocks or envelope.wrapper_clocks(wrapper))
    return found.token


def _openj9(line: str, wrapper: re.Match[str], end: int) -> ParsedLine | None:
    found = next(openj9.GRAMMAR.scan(line, wrapper.end(), end), None)
    if not found:
        pause_like = _OPENJ9_PAUSE_LIKE.search(line, wrapper.end(), end)
        return _unread("xml", pause_like.start(), end, may_be_pause=True) if pause_like else None
    start, end = found.start, line.find(">", found.end, end) + 1 or found.end
    if found.token and (stamp := found.token.fields.pop("stamp", None)):
        found.token.fields.update(envelope.date_fields(str(stamp), line.index(str(stamp), start)))
    tokens = [found.token, *_identity(wrapper, [])] if found.token else []
    is_own = found.hint.collector == "openj9"
    # The other lines include the environment and thread names, and no finding rests on them.
    return ParsedLine(
        "xml" if is_own else None, tokens, [found.hint], [(start, end if tokens else found.end)]
    )


def _identity(wrapper: re.Match[str], ids: list[Span]) -> list[Token]:
    """Which process wrote the line."""
    named = envelope.wrapper_identity(wrapper)
    if not (span := named or next(iter(ids), None)):
        return []
    fields: Fields = {"stream": envelope.identity_field(*span), "text": Text(*span)}
    return [Token("streams", fields | {"may_be_thread": not named and len(ids) == 1})]
