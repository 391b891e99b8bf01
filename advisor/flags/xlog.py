"""Reads and checks -Xlog options."""

import difflib
import re

from advisor.flags.option import MASK, Fault, LogTarget, Option, refused, unknown_name
from advisor.flags.tables import FlagTable
from advisor.model.patterns import deferred

MAX_FILE_COUNT = 1000
MAX_TAGS = 5
_SELECTION = deferred(
    r"(?P<tags>[a-z]\w{0,23}(\+\w{1,24}){0,9})\*?(=(?P<level>[a-z]{1,10}))?", re.ASCII | re.I
)
_SETTING = deferred(r"filecount=\d{1,9}|filesize=\d{1,15}[kmgKMG]?|foldmultilines=(true|false)", re.ASCII)
_DECORATOR = deferred(r"[a-zA-Z]{1,14}")
# A colon inside quotes or after a Windows drive letter does not end the output.
_OUTPUT = deferred(r'(?:file=)?(?:"[^"]*"|[A-Za-z]:[\\/][^:]*)|[^:]*')
_MODES = ("disable", "help", "async", "async:drop", "async:stall")


def parse(word: str) -> Option:
    body = word.removeprefix("-Xlog").removeprefix(":")
    if body in _MODES:
        return Option(word, word, "xlog", "logging", body)
    selections, _, rest = body.partition(":")
    output = _OUTPUT.findall(rest)[0]
    decorators, _, settings = rest[len(output) + 1 :].partition(":")
    to_file = output not in ("", "stdout", "stderr", "#0", "#1")
    target = LogTarget(
        to_file, _masked(selections, _SELECTION), _masked(decorators, _DECORATOR), _masked(settings, _SETTING)
    )
    output = f"file={MASK}" if to_file else output
    parts = [",".join(target.selections), output, ",".join(target.decorators), ",".join(target.settings)]
    return Option("-Xlog", ":".join(["-Xlog", *parts]).rstrip(":"), "xlog", "logging", None, target)


def _masked(text: str, shape: re.Pattern[str]) -> tuple[str, ...]:
    return tuple(item if shape.fullmatch(item) else MASK for item in text.split(",")) if text else ()


def fault(option: Option, table: FlagTable) -> Fault | None:
    """What a JDK with unified logging makes of the option."""
    known, target = table.xlog, option.target
    if option.name == "-Xloggc":
        return Fault("deprecated", "It is deprecated in favour of -Xlog.")
    if target is None:
        is_missing = str(option.value).startswith("async") and option.value not in known["features"]
        return refused(f"JDK {table.jdk} has no such logging mode.") if is_missing else None
    found = filter(None, map(_SELECTION.fullmatch, target.selections))
    selections = [(selection["tags"].split("+"), selection["level"]) for selection in found]
    if target.is_malformed:
        return refused("It does not follow -Xlog:selections:output:decorators:options.")
    words: list[tuple[str, str]] = []
    for tags, level in selections:
        if len(tags) > MAX_TAGS:
            return refused(f"A selection may join at most {MAX_TAGS} tags.")
        words += [("tag", tag) for tag in tags if tags != ["all"]]
        words += [("level", level)] if level else []
    words += [("decorator", word) for word in target.decorators if target.decorators != ("none",)]
    for what, word in words:
        if word.lower() not in known[f"{what}s"]:
            close = difflib.get_close_matches(
                word.lower(), known[f"{what}s"], 1, 0.6 if table.is_complete else 0.8
            )
            return unknown_name(table, f"JDK {table.jdk} has no log {what} {word}", next(iter(close), None))
    return _setting_fault(target, table)


def _setting_fault(target: LogTarget, table: FlagTable) -> Fault | None:
    for key, _, value in (setting.partition("=") for setting in target.settings):
        if not target.to_file and key.startswith("file") and table.jdk > 17:
            return refused("filecount and filesize need a file to write to.")
        if target.to_file and key == "filecount" and int(value) > MAX_FILE_COUNT:
            return refused(f"filecount may be at most {MAX_FILE_COUNT}.")
        if target.to_file and key == "foldmultilines" and key not in table.xlog["features"]:
            return refused(f"JDK {table.jdk} has no log option {key}.")
    return None


def selects_gc(option: Option) -> bool:
    """Whether the option turns on the plain gc tag, which carries the pauses."""
    selections = (option.target.selections or ("all",)) if option.target else ()
    wanted = [item.lower().partition("=") for item in selections]
    levels = [level for tags, _, level in wanted if tags in ("gc", "gc*", "all")]
    return bool(levels) and levels[-1] not in ("off", "warning", "error")
