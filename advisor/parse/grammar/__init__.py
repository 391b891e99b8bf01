"""What one line says. The answer depends on that line alone, so it holds for all lines of its shape."""

import re
from typing import NamedTuple

from advisor.model.events import Dialect
from advisor.parse.grammar import envelope, legacy, openj9, unified
from advisor.parse.grammar.forms import Clue, Fields, Found, Text, Token, digits

Span = tuple[int, int]

# Rows of these tables get a time. The others take that of the pause that they belong to.
TIMED = frozenset(
    {"pauses", "whole_pauses", "opens", "concurrent", "cycles", "cycle_starts", "stalls", "safepoints"}
    | {"starts", "events", "usage"}
)
_NUMBERED = frozenset({"pauses", "concurrent", "cycles", "cycle_starts", "zgc_live", "zgc_reclaimed"})

_UNIFIED_TELLTALE = re.compile(r"GC\(\d{1,10}\)(?: |$)|\[(?:gc|safepoint)[a-z0-9,]{0,60} {0,40}\](?: |$)")
_MESSAGE_START = re.compile(r"(?:GC\((?P<gc_id>\d{1,10})\) *)?(?:(?P<generation>[yYoO]): )?\s*")
_BRACKETS_BEFORE = re.compile(r"(?:\[[^\[\]]{0,99}\]){1,13} ?$")
_FILLER = re.compile(rf"(?:{envelope.DATE}|[\d\s.,:#\[\]{{}}()-])*")
# Text that may be a pause or a failure: left unread, it could hide an incident.
_GRAVE = re.compile(
    r"\bPause [A-Z].{0,200}\d ?(?:ms|s)\b|\[(?:Full )?GC\b[^\]]{0,200}\d|Full GC.{0,200}\d[KMG]-"
    r"|Allocation Stall \(|<af |<sys "
    r"|<exclusive-end|To-space|to-space"
)
_GC_LIKE = re.compile(r"\d secs\]|\d[KMG]->\d|\[(?:Full GC|GC[ (](?!Worker)|ParNew|CMS|PSYoungGen)")


class Reading(NamedTuple):
    dialect: Dialect | None  # None for a line that several formats share
    understood: bool
    tokens: list[Token]
    clues: list[Clue]
    spans: list[Span]  # the JVM's own text, which is safe to quote


def read_line(line: str) -> Reading | None:
    """None for a line that is not GC output."""
    wrapper = envelope.WRAPPER.match(line)
    assert wrapper  # every part of it is optional
    start, end = wrapper.end(), len(line.rstrip().removesuffix("\x1b[0m").rstrip())
    if start >= end:
        return None
    if telltale := _UNIFIED_TELLTALE.search(line, start):
        return _unified_at(line, wrapper, telltale, end)
    if line[start] == "<":
        return _openj9(line, wrapper, end)
    if (brackets := envelope.DECORATORS.match(line, start)) and (
        decoration := envelope.decoration(line, start, brackets.end())
    ):
        return _unified(line, wrapper, decoration, brackets.end(), end)
    return _legacy(line, wrapper, end) or _unified(line, wrapper, None, start, end)


def _unified_at(line: str, wrapper: re.Match[str], telltale: re.Match[str], end: int) -> Reading | None:
    message = telltale.end() if telltale[0][0] == "[" else telltale.start()
    brackets = _BRACKETS_BEFORE.search(line, max(wrapper.end(), message - 400), message)
    decoration = envelope.decoration(line, brackets.start(), message) if brackets else None
    first = decoration.start if decoration else message
    if line[first - 1 : first] == '"' and (
        closing := re.compile(r'(?:\\[rn])*(?<!\\)"(?:[,}]|$)').search(line, message)
    ):
        end = closing.start()  # the line is a field of a JSON or CSV export
    return _unified(line, wrapper, decoration, message, end)


def _unified(
    line: str, wrapper: re.Match[str], decoration: envelope.Decoration | None, start: int, end: int
) -> Reading | None:
    lead = _MESSAGE_START.match(line, start, max(start, end))
    assert lead
    tags, level = (decoration.tags, decoration.level) if decoration else (None, None)
    if tags and not tags.startswith(("gc", "safepoint")):
        if level or "," in tags:
            return None
        tags = None  # a host's name, as the last decorator
    is_debugging = level in ("debug", "trace")
    found = unified.GRAMMAR.match(line, lead.end(), end)
    token = found and found.token
    if token and token.table in ("pauses", "concurrent", "stalls") and (is_debugging or tags == "gc,stats"):
        token = None  # ZGC names its subphases, and Shenandoah its statistics, like the real thing
    if not (tags or lead["gc_id"] or token or (found and decoration and not decoration.tags)):
        return None
    spans = [(decoration.start if decoration else start, end)]
    if not found:
        is_grave = bool(_GRAVE.search(line, lead.end(), end)) and not is_debugging and tags != "gc,stats"
        may_be_event = tags in unified.EVENT_TAGS and not is_debugging and lead.end() < end
        if is_grave or (may_be_event and not unified.COMMENTARY.match(line, lead.end(), end)):
            return Reading("unified", False, [Token("unread", {"kind": float(is_grave)})], [], spans)
    tokens = []
    if token:
        if token.table in TIMED:
            token.fields.update((decoration and decoration.clocks) or envelope.wrapper_clocks(wrapper))
        if token.table in _NUMBERED and lead["gc_id"]:
            token.fields["gc_id"] = digits(lead["gc_id"], lead.start("gc_id"))
        if token.table.startswith("zgc_") and lead["generation"]:
            token.fields["name"] = lead["generation"]
        tokens = [token]
    tokens += _identity(wrapper, decoration.ids if decoration else [])
    dialect: Dialect | None = (
        "unified" if decoration or lead["gc_id"] or (token and token.table == "starts") else None
    )
    return Reading(dialect, True, tokens, [found.clue] if found else [], spans)


def _legacy(line: str, wrapper: re.Match[str], end: int) -> Reading | None:
    position = wrapper.end()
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
    if gc_like := _GC_LIKE.search(unread):
        tokens.append(Token("unread", {"kind": float(bool(_GRAVE.search(unread)))}))
    is_record = any(token.table in ("opens", "whole_pauses", "closes", "concurrent") for token in tokens)
    tokens += _identity(wrapper, [])
    clues = [found.clue for found in founds]
    return Reading("legacy" if is_record else None, not gc_like, tokens, clues, spans)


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


def _openj9(line: str, wrapper: re.Match[str], end: int) -> Reading | None:
    start = wrapper.end()
    found = openj9.GRAMMAR.match(line, start, end)
    if not found:
        is_grave = _GRAVE.match(line, start)
        return (
            Reading("openj9", False, [Token("unread", {"kind": 1.0})], [], [(start, end)])
            if is_grave
            else None
        )
    if found.token and (stamp := found.token.fields.pop("stamp", None)):
        found.token.fields.update(envelope.date_fields(str(stamp), line.index(str(stamp), start)))
    tokens = [found.token, *_identity(wrapper, [])] if found.token else []
    is_own = found.clue.collector == "openj9"
    # The other lines include the environment and thread names, and no finding rests on them.
    return Reading(
        "openj9" if is_own else None, True, tokens, [found.clue], [(start, end if tokens else found.end)]
    )


def _identity(wrapper: re.Match[str], ids: list[Span]) -> list[Token]:
    """Which process wrote the line. `kind` is 1 where the only name may be that of a thread."""
    named = envelope.wrapper_identity(wrapper)
    if not named and not ids:
        return []
    span = named or ids[0]
    doubt = float(not named and len(ids) == 1)
    return [Token("streams", {"stream": envelope.identity_field(*span), "text": Text(*span), "kind": doubt})]
