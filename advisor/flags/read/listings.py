"""Flags as a JVM prints them: `CommandLine flags:`, PrintCommandLineFlags, jcmd VM.flags, PrintFlagsFinal."""

import re
from dataclasses import replace

from advisor.flags import tables
from advisor.flags.option import MASK, Option
from advisor.flags.read.parsing import parse_word
from advisor.model.patterns import deferred

LOG_HEADER = "CommandLine flags:"
_ROW = deferred(
    r"\s*+(?P<type>bool|u?intx?|uint64_t|size_t|double|ccstr(?:list)?) +(?P<name>\w+)"
    r" +(?P<mark>[:+]?=)(?P<rest>.*)"
)
_HEADING = deferred(
    r"\d+:|VM Flags:|\[Global flags\]|(openjdk|java) version \".*|(OpenJDK|Java\(TM\)|Java HotSpot).*"
)
_JVM_ADDITION = deferred("UseCompressed(Oops|ClassPointers)|PrintCommandLineFlags|MinHeapDeltaBytes")
# The JVM prints values without quotes, so an option runs to the next -XX:.
_BOUNDARY = deferred(r"(?<=\s)(?=-XX:)")


def is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line.strip()) is not None


def _is_flag_line(line: str) -> bool:
    if LOG_HEADER in line:
        return True
    in_bytes = all(re.search(rf"-XX:{name}HeapSize=\d+(\s|$)", line) for name in ("Initial", "Max"))
    return in_bytes and bool(_JVM_ADDITION.search(line)) and not re.search(r"(^|\s)-Xm[xs]\d", line)


def read_line(line: str) -> list[Option] | None:
    """None if the line is no part of a listing."""
    if row := _ROW.match(line):
        return [option] if (option := _read_row(row)) else []
    if not _is_flag_line(line):
        return None
    parts = _BOUNDARY.split(line[max(line.find("-XX:"), 0) :])
    options = (_listed(part.split()[0]) for part in parts if part.startswith("-XX:"))
    return [option for option in options if option]


def _read_row(row: re.Match[str]) -> Option | None:
    """The option in a PrintFlagsFinal row, unless it stands at its default."""
    value, _, labels = row["rest"].partition("{")
    by_user = any(origin in labels for origin in ("command line", "environment", "config file"))
    by_jvm = False if by_user else True if "ergonomic" in labels else None
    if by_jvm is None and row["mark"] != ":=":
        return None
    if row["type"] == "bool":
        option = _listed(f"-XX:{'+' if value.strip() == 'true' else '-'}{row['name']}")
    else:
        option = _listed(f"-XX:{row['name']}={value.strip()}")
    return option and replace(option, by_jvm=by_jvm)


def _listed(word: str) -> Option | None:
    # A name that no table has is a vendor's flag, or part of a command in OnError.
    name = re.split(r"\W", word.removeprefix("-XX:").lstrip("+-"))[0]
    option = parse_word(word) if tables.type_of(name) else None
    return replace(option, listed=True) if option and option.topic != "private" else None


def java_line(arguments: str) -> str:
    """The memory options among a JVM's arguments, as a whole command.

    The JVM prints them without quotes, so any other word may be part of a private value.
    """
    options = (parse_word(word) for word in arguments.split() if word.startswith("-X"))
    kept = [
        option.text for option in options if option and option.topic == "memory" and MASK not in option.text
    ]
    return " ".join(["java", *kept])


def mask_line(text: str) -> str:
    """A log line fit for citing: where it lists the JVM's options, each private one becomes an ellipsis."""
    if row := _ROW.match(text):
        option = _listed(f"-XX:{row['name']}={row['rest'].partition('{')[0].strip()}")
        return text if option and MASK not in option.text else f"{text[: row.end('mark')]} {MASK}"
    if LOG_HEADER in text:
        start = text.index(LOG_HEADER) + len(LOG_HEADER)
    elif picked_up := re.search(r"Picked up \w+_OPTIONS:", text):
        return f"{picked_up[0]} {MASK}"
    elif text.lstrip().startswith("-XX:") or _is_flag_line(text):
        start = text.index("-XX:")
    else:
        return text
    return text[:start] + "".join(map(_mask_option, _BOUNDARY.split(text[start:])))


def _mask_option(part: str) -> str:
    word = part.strip()
    if not word:
        return part
    first = word.split()[0]
    option = _listed(first) if first.startswith("-XX:") else None
    if option and option.text == first:
        return part if first == word else part.replace(word, f"{first} {MASK}")
    return part.replace(word, MASK)
