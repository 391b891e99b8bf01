"""Finds the JVM's arguments in pasted text: command lines, variable assignments and option files."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from advisor.flags.option import COMMAND_LINE_RANK
from advisor.model.errors import InputError

MAX_CHARACTERS = 1_000_000

# The variables that a JVM reads by itself, ranked around the command line.
_RANKS = {"JAVA_TOOL_OPTIONS": 0, "JDK_JAVA_OPTIONS": 1, "_JAVA_OPTIONS": 3}
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
)
_TOKEN = re.compile(
    r"""\#[^\n]*|\n|(?:\\["' ]|"(?:[^"\\]|\\.)*+"|'[^']*+'|\$\([^()\n]*+\)|\{\{[^{}\n]*+\}\}|\S)++""",
    re.DOTALL,
)
_QUOTED = re.compile(r"""\\(["' ])|"((?:[^"\\]|\\.)*+)"|'([^']*+)'""", re.DOTALL)
_JAVA = re.compile(r"(.*[/\\])?javaw?(\.exe)?|\$\{?(JAVA|JAVACMD|JAVA_BIN)\}?", re.IGNORECASE)
_ASSIGNMENT = re.compile(
    r"(?:\$env:|Environment=)?(?P<name>[A-Za-z_][\w.]*)(?P<append>\+?)=(?P<value>.*)", re.DOTALL
)
_OPTIONS_NAME = re.compile(r"java|jvm|opts|options|flags|heap|mem|gc", re.IGNORECASE)
_RELEASES = re.compile(r"(?P<low>\d{1,2})(?P<dash>-(?P<high>\d{1,2})?)?:(?=-)")
VARIABLE = re.compile(r"\$\{(\w{1,64})\}|\$([A-Za-z_]\w{0,63})|%([A-Za-z_]\w{2,63})%")
_PREAMBLE = {"export", "set", "ENV", "env", "exec", "-", "$", "Picked", "up", "NOTE:"}


class Line(NamedTuple):
    words: list[str]
    after_java: bool = False
    jdks: tuple[int, int] = (0, 999)


class Source(NamedTuple):
    """One run of arguments: the command line, or one variable."""

    lines: list[Line]
    rank: int = COMMAND_LINE_RANK


def split_lines(text: str) -> list[list[str]]:
    """Words by line, with quotes and comments removed. A lone quote stays in its word."""
    lines: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        if token == "\n":
            lines.append([])
        elif not token.startswith("#"):
            if token.endswith(('",', '"]', "',", "']")):  # a JSON or YAML list
                token = token[:-1].removeprefix("[")
            lines[-1].append(_QUOTED.sub(lambda found: found[1] or found[2] or found[3] or "", token))
    return [[word for word in words if word] for words in lines if any(words)]


def _tidy(text: str) -> str:
    text = text.translate(_TYPOGRAPHY).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"[\\^`][ \t]*\n", " ", text)
    text = re.sub(r"(?im)^[ \t]*(?:@?rem\b|::).*", "", text)
    text = text.replace('","', '", "')
    return re.sub(r"-XX[ \t]*:[ \t]*(?:([+-])(?!X[Xm])[ \t]*)?(?=[A-Za-z])", r"-XX:\1", text)


@dataclass
class _Variables:
    values: dict[str, str] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    room: int = 4 * MAX_CHARACTERS  # a variable that repeats itself would grow without end

    def expand(self, text: str, assigning: str = "") -> str:
        def value_of(found: re.Match[str]) -> str:
            name = found[1] or found[2] or found[3]
            if name not in self.values:
                return "" if name == assigning else found[0]
            self.used.add(name)
            self.room -= len(self.values[name])
            if self.room < 0:
                raise InputError("The variables in the flags expand to more text than can be read.")
            return self.values[name]

        return VARIABLE.sub(value_of, text)

    def assign(self, name: str, value: str, append: bool) -> None:
        self.values[name] = self.expand(f"${{{name}}} {value}" if append else value, name)
        self.used.discard(name)

    def take_assignments(self, words: list[str]) -> list[str]:
        """Record the assignments in front of a command and return the other words."""
        rest: list[str] = []
        passes_options = False
        for at, word in enumerate(words):
            if word.endswith(":") and at + 1 < len(words) and _OPTIONS_NAME.search(word) and word[0] != "-":
                self.assign(word[:-1], _joined(words[at + 1 :]), False)  # YAML, or "Picked up NAME: ..."
                break
            found = _ASSIGNMENT.fullmatch(word)
            if not found or (rest and rest[0].startswith("-")):
                rest += [] if word in _PREAMBLE and not rest else [word]
                continue
            runs_on = not rest and " " not in found["value"] and words[at + 1 : at + 2] > [""]
            if runs_on and words[at + 1].startswith("-"):  # set NAME=-Xms1g -Xmx1g, without quotes
                self.assign(
                    found["name"], f"{found['value']} {_joined(words[at + 1 :])}", bool(found["append"])
                )
                break
            self.assign(found["name"], found["value"], bool(found["append"]))
            passes_options |= bool(_OPTIONS_NAME.search(found["name"]))
        # A script or a container that gets its options in a variable has arguments of its own.
        return [] if passes_options and rest and not rest[0].startswith("-") else rest

    def expand_words(self, words: list[str]) -> list[str]:
        expanded = []
        for word in words:
            text = self.expand(word)
            is_list = text != word and VARIABLE.fullmatch(word)
            expanded += [piece for line in split_lines(text) for piece in line] if is_list else [text]
        return [word for word in expanded if word]

    def sources(self) -> list[Source]:
        found = []
        for name, value in self.values.items():
            holds_options = (
                _OPTIONS_NAME.search(name) and value.lstrip().startswith(("-", "$")) and "-X" in value
            )
            if name in _RANKS or (holds_options and name not in self.used):
                jdks = (9 if name == "JDK_JAVA_OPTIONS" else 0, 999)
                lines = [Line(words, jdks=jdks) for words in split_lines(value.replace('\\"', '"'))]
                found.append(Source(lines, _RANKS.get(name, COMMAND_LINE_RANK)))
        return found


def _joined(words: list[str]) -> str:
    if len(words) == 1:
        return words[0]
    return " ".join(f"'{word}'" if " " in word and "'" not in word else word for word in words)


def find_arguments(text: str) -> list[Source]:
    lines = split_lines(_tidy(text))
    if len(lines) == 1 and len(lines[0]) == 1 and re.match(r"(java|-X[\w:+-]+(=[\d.]+\w?)?) +-", lines[0][0]):
        lines = split_lines(lines[0][0])  # the whole text came in quotes
    variables = _Variables()
    command: list[Line] = []
    for words in lines:
        if releases := _RELEASES.match(words[0]):
            high = releases["high"] or (999 if releases["dash"] else releases["low"])
            command.append(
                Line([words[0][releases.end() :], *words[1:]], jdks=(int(releases["low"]), int(high)))
            )
            continue
        java = None if words[0].startswith("-") and words[0] != "-" else _find_java(words)
        if java is None:
            command.append(Line(variables.expand_words(variables.take_assignments(words))))
        else:
            variables.take_assignments(words[:java])
            command.append(Line(variables.expand_words(words[java + 1 :]), after_java=True))
    return [*variables.sources(), Source(command)]


def _find_java(words: list[str]) -> int | None:
    for at, word in enumerate(words):
        if word.startswith(("-X", "-D", "-jar")):
            break
        if _JAVA.fullmatch(word) and ("=" not in word or word.startswith("ExecStart=")):
            return at
    return None
