"""What stands before a message: a container's or journal's prefix, decorators and timestamps."""

import re
from typing import NamedTuple

from advisor.model.patterns import deferred
from advisor.readers.gclog.grammar.forms import Digits, Fields, digits

DATE = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?"
_SPACED_DATE = DATE.replace("T", "[T ]")
_DATE_PARTS = deferred(r".{19}([.,]\d+)?(Z|[+-]\d\d:?\d\d)?")

WRAPPER = deferred(
    rf"""(?: \x1b\[[\d;]{{0,12}}m | [\ \t>"]
        | \[(?P<pod>pod/[^\]\s]{{1,300}})\]\                                       # kubectl --prefix
        | (?:(?P<journal_date>{DATE})|\w{{3}}\ [\ \d]\d\ \d\d:\d\d:\d\d(?:\.\d{{1,9}})?)
          \ (?P<process>[^\s\[]{{1,99}}\ [^\s\[:]{{1,99}}(?:\[\d{{1,9}}\])):\      # journald and syslog
        | (?P<date>{_SPACED_DATE})[\ \t](?:std(?:out|err)\ [FP](?:\ |$))?          # CRI, --timestamps
        | -\ std(?:out|err)\ [FP]\                                                 # Docker, with no time
        | [A-Z]{{4,6}}\ *\|\ jvm\ \d+\ *\|\ [\d/]{{10}}\ [\d:.]{{8,12}}\ \|\       # Java Service Wrapper
        | (?P<service>\w[\w.-]{{0,99}})\ {{1,99}}\|(?:\ |(?=\x1b))                 # Docker Compose
        ){{0,40}}\s*""",
    re.VERBOSE | re.ASCII,
)
DECORATORS = deferred(r"(?:\[[^\[\]]{0,99}\]){1,13}(?: |$)")
_DECORATOR = deferred(
    rf"""\[(?: (?P<date>{DATE}) | (?P<seconds>\d{{1,12}}[.,]\d{{1,9}})s | (?P<millis>\d{{1,19}})ms
        | (?P<nanos>\d{{1,19}})ns | (?P<id>\d{{1,12}}) | (?P<level>trace|debug|info|warning|error)
        | (?P<tags>[a-z]{{2,20}}(?:,[a-z0-9]{{2,20}})*) | (?P<host>[\w.-]*) )\ *\]""",
    re.VERBOSE | re.ASCII,
)
# The last of each: two threads can write their stamps into one another.
STAMP = deferred(
    rf"(?:(?P<date>{DATE})(?:: )*)*(?:(?P<seconds>\d{{1,10}}[.,]\d{{3}})(?:: )*)*(?:#(?P<id>\d{{1,9}}): )?",
    re.ASCII,
)
_EPOCH_MILLIS_DIGITS = 12
_HASH_WEIGHTS = tuple(pow(48271, power, 2**31 - 1) for power in range(2, 310))


class Decoration(NamedTuple):
    start: int
    clocks: Fields
    level: str | None
    tags: str | None
    ids: list[tuple[int, int]]  # the spans of pid and tid; a lone one may be either


def decoration(line: str, start: int, end: int) -> Decoration | None:
    """Read the brackets between two offsets; None unless they are the decorators of unified logging."""
    found: dict[str, list[re.Match[str]]] = {}
    for match in _DECORATOR.finditer(line, start, end):
        found.setdefault(match.lastgroup or "", []).append(match)
    level = found["level"][0] if "level" in found else None
    tags = found["tags"][-1] if "tags" in found else None
    if tags and line.find("[", tags.end(), end) >= 0:  # tags come last: this is a host name
        tags = None
    clocks = _clocks(found)
    if not (clocks or level or tags or "id" in found):
        return None
    return Decoration(
        min(matches[0].start() for kind, matches in found.items() if kind != "host"),
        clocks,
        level["level"] if level else None,
        tags["tags"] if tags else None,
        [match.span("id") for match in found.get("id", ())],
    )


def _clocks(found: dict[str, list[re.Match[str]]]) -> Fields:
    clocks: Fields = {}
    for match in found.get("nanos", ()):  # of two, the second is the uptime
        clocks["time"] = digits(match["nanos"], match.start("nanos"), 1e9)
    for match in found.get("millis", ()):
        millis = digits(match["millis"], match.start("millis"), 1e3)
        is_epoch = len(match["millis"]) >= _EPOCH_MILLIS_DIGITS
        clocks |= {"date": 19700101.0, "clock": millis, "zone": 0.0} if is_epoch else {"time": millis}
    for match in found.get("seconds", ()):
        clocks["time"] = digits(match["seconds"], match.start("seconds"))
    for match in found.get("date", ())[:1]:
        clocks |= date_fields(match["date"], match.start("date"))
    return clocks


def stamp_fields(stamp: re.Match[str]) -> Fields:
    fields = date_fields(stamp["date"], stamp.start("date")) if stamp["date"] else {}
    if stamp["seconds"]:
        fields["time"] = digits(stamp["seconds"], stamp.start("seconds"))
    return fields


def wrapper_clocks(wrapper: re.Match[str]) -> Fields:
    group = "date" if wrapper["date"] else "journal_date"
    return date_fields(wrapper[group], wrapper.start(group)) if wrapper[group] else {}


def wrapper_identity(wrapper: re.Match[str]) -> tuple[int, int] | None:
    return next((wrapper.span(name) for name in ("pod", "service", "process") if wrapper[name]), None)


def identity_field(start: int, end: int) -> Digits:
    """A hash of the text that names a process, as a weighted sum like any other number."""
    return Digits(start, _HASH_WEIGHTS[: end - start], 1.0)


def date_fields(text: str, offset: int) -> Fields:
    """An ISO date as `yyyymmdd`, the seconds into that day, and the zone."""
    parts = _DATE_PARTS.match(text)
    fraction, zone = parts.groups("") if parts else ("", "")
    clock = (36_000_000, 3_600_000, 0, 600_000, 60_000, 0, 10_000, 1000, 0, 100, 10, 1)
    fields: Fields = {
        "date": Digits(offset, (10**7, 10**6, 10**5, 10**4, 0, 1000, 100, 0, 10, 1), 1.0),
        "clock": Digits(offset + 11, clock[: 8 + len(fraction)], 1e3),
    }
    if zone == "Z":
        fields["zone"] = 0.0
    elif zone:
        weights = (36_000, 3600, 0, 600, 60) if ":" in zone else (36_000, 3600, 600, 60)
        fields["zone"] = Digits(offset + 20 + len(fraction), weights, -1.0 if zone[0] == "-" else 1.0)
    return fields
