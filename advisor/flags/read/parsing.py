"""One word to one option. This is where private text is dropped."""

import difflib
import re
from dataclasses import replace

from advisor.flags import knowledge, tables, xlog
from advisor.flags.option import MASK, Form, LogTarget, Option
from advisor.flags.values import parse_number
from advisor.model.patterns import deferred
from advisor.model.units import KIB

_XX = deferred(r"-XX:(?P<sign>[+-]?)(?P<name>[A-Za-z]\w{0,79})(?P<rest>.*)", re.ASCII | re.DOTALL)
_TIME_OR_PID = ("%t", "%p", "%Y", "%H", "$(date", "`date", "$$")
# A number with a slip in it, such as 4GB or 200ms, is worth showing; any other text may be a secret.
_NEARLY_A_NUMBER = deferred(
    r"[=:]?-?\d{1,20}([.,]\d{0,6})?([kmgt]i?b?|b|m?s|%)?|true|false|", re.I | re.ASCII
)
_LEADING_NAME = deferred(r"--?[A-Za-z][A-Za-z-]{0,29}(?=$|[=:])|-X[A-Za-z]{1,3}(?=\d)")


def parse_word(word: str) -> Option | None:
    """The option that a word starting with a dash stands for; None if it is private and needs no check."""
    launcher, openj9 = knowledge.section("launcher"), knowledge.section("openj9")
    if found := _XX.fullmatch(word):
        return _parse_xx(found["sign"], found["name"], found["rest"])
    old = word[:3] if word[3:4].isdigit() or word[3:4] == "$" else word
    if old in launcher["old_spellings"]:
        option = parse_word(launcher["old_spellings"][old] + word[len(old) :])
        return option and replace(option, old_spelling=old)
    if word in launcher["switches"]:
        name, value = launcher["switches"][word]
        return Option(name, word, "short", knowledge.topic_of(name), value)
    if knowledge.matches(openj9["memory"], word):
        name = word if word.startswith("-Xgc:") else re.split(r"[:\d]", word)[0]
        return Option(name.removeprefix("-X"), word, "openj9", "memory", parse_number(word[len(name) :]))
    if knowledge.matches(openj9["private"], word):
        return None
    if name := launcher["sizes"].get(word[:4]):
        size = parse_number(word[4:])
        whole = size if isinstance(size, int) and size >= 0 else None
        return Option(name, word[:4] + _shown(word[4:]), "short", "memory", whole)
    if word.startswith(("-Xloggc:", "-Xverbosegclog")):
        name = "-Xloggc" if word.startswith("-Xloggc") else "-Xverbosegclog"
        target = LogTarget(True, name_has_time_or_pid=any(mark in word for mark in _TIME_OR_PID))
        form: Form = "xlog" if name == "-Xloggc" else "openj9"
        return Option(name, f"{name}:{MASK}", form, "logging", None, target)
    if word == "-Xlog" or word.startswith("-Xlog:"):
        return xlog.parse(word)
    name = word.partition("=")[0]
    if word in launcher["plain"] or name in launcher["valued"]:
        return Option(name, name, "launcher", "private")
    return None if knowledge.matches(launcher["unchecked"], word) else _parse_unknown(word)


def _shown(value: str) -> str:
    return value if _NEARLY_A_NUMBER.fullmatch(value) or parse_number(value) is not None else MASK


def _parse_xx(sign: str, name: str, rest: str) -> Option:
    # A misspelt memory flag keeps its number, so that the corrected flag can be offered.
    meant = name if tables.type_of(name) else tables.nearest_name(name) or name
    # Locking again matters only to the options after it, which the recommended set puts in another order.
    topic = "private" if sign == "-" and name in knowledge.UNLOCKS.values() else knowledge.topic_of(meant)
    head = f"-XX:{sign}{name}"
    if not rest:
        return Option(name, head, "switch" if sign else "bare", topic, sign == "+" if sign else None)
    if sign or not rest.startswith("="):
        written = rest.removeprefix("=")
        joint = rest[: len(rest) - len(written)]
        return Option(name, head + joint + (MASK if topic == "private" else _shown(written)), "bare", topic)
    written = rest[1:]
    if written in knowledge.section("choices").get(name, ()):
        return Option(name, f"{head}={written}", "assignment", topic, written)
    kind = tables.type_of(meant) or ""
    is_text = kind.startswith("ccstr")
    value = None if is_text or (topic == "private" and not kind) else parse_number(written)
    if name == "ThreadStackSize" and isinstance(value, int):
        value *= KIB
    if value is None and not kind:
        topic = "private"  # text for an unknown flag can be neither shown nor carried over
    hidden = topic == "private" or is_text
    return Option(name, f"{head}={MASK if hidden else _shown(written)}", "assignment", topic, value)


def meant_option(name: str) -> str | None:
    """The launcher option that a name is a slip of."""
    launcher = knowledge.section("launcher")
    close = difflib.get_close_matches(
        name, ["-Xmx", "-Xms", *launcher["plain"], *launcher["valued"]], 1, 0.74
    )
    return close[0] if close and tables.is_slip(name, close[0]) else None


def _parse_unknown(word: str) -> Option:
    repaired = re.sub(r"(?i)^-+xx(?::|(?=[+-]))|^-X:", "-XX:", word)
    repaired = re.sub(r"(?i)^-+x(m[xsn]|ss)(?=\d)", lambda found: f"-X{found[1].lower()}", repaired)
    meant = parse_word(repaired) if repaired != word else None
    if meant and meant.topic == "memory" and meant.text == repaired and meant.value is not None:
        return replace(meant, name=word, text=word, form="unknown", value=repaired)
    name = found[0] if (found := _LEADING_NAME.match(word)) else ""
    # Any word but a known name, or a slip of one, may be a password.
    if not (meant_option(name) or knowledge.found_elsewhere(name)):
        name = "-X" if word.startswith("-X") else "-"
    return Option(name, name if name == word else name + MASK, "unknown", "private")
