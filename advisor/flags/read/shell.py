"""Finds the JVM's arguments in pasted text: command lines, variable assignments and option files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from advisor.flags import knowledge
from advisor.flags.option import COMMAND_LINE_RANK
from advisor.flags.read.words import JAVA, Command, split_commands, split_words
from advisor.model.errors import InputError
from advisor.model.patterns import deferred

MAX_CHARACTERS = 1_000_000
_MAX_NESTING = 4

# The variables that a JVM reads by itself, ranked around the command line.
RANKS = {"JAVA_TOOL_OPTIONS": 0, "JDK_JAVA_OPTIONS": 1, "_JAVA_OPTIONS": 3}
_ASSIGNMENT = deferred(
    r"(?:\$env:|Environment=|--env=)?(?P<name>[A-Za-z_][\w.]*)(?P<append>\+?)=(?P<value>.*)", re.DOTALL
)
_OPTIONS_NAME = deferred(r"java|jvm|opts|options|flags|heap|mem|gc", re.IGNORECASE)
_RELEASES = deferred(r"(?P<low>\d{1,2})(?P<dash>-(?P<high>\d{1,2})?)?:(?=-)")
VARIABLE = deferred(r"\$\{(\w{1,64})\}|\$([A-Za-z_]\w{0,63})|%([A-Za-z_]\w{2,63})%")
_BUILTIN_SWITCH = deferred(r"(set|export|local|declare|readonly|env|exec) [-+][a-z-]{1,6}")
_RUNS_SCRIPT = deferred(r"-[a-z]{0,4}c|/[cC]|--command|-Command")
_HEAP_VARIABLE = deferred(
    r"\w*(HEAP|XM[XSN]|(JAVA|JVM|DRIVER|EXECUTOR|DAEMON)_\w*MEM)\w*=\d+[kmg]?", re.IGNORECASE
)


class ArgumentLine(NamedTuple):
    words: list[str]
    after_java: bool = False
    jdks: tuple[int, int] = (0, 999)


class ArgumentGroup(NamedTuple):
    """One run of arguments: the command line, or one variable."""

    lines: list[ArgumentLine]
    rank: int = COMMAND_LINE_RANK


class Arguments(NamedTuple):
    groups: list[ArgumentGroup]
    overwritten: str  # the values that a later assignment replaced
    conditional: str  # the values that may or may not be assigned


@dataclass(eq=False, repr=False)
class _Variables:
    values: dict[str, str] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    overwritten: list[str] = field(default_factory=list)
    conditional: list[str] = field(default_factory=list)
    in_branch: bool = False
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
        own = f"${{{name}}}"
        value = f"{own} {value}" if append else value
        extends = any(name in found for found in VARIABLE.findall(value))
        if self.in_branch:
            self.conditional.append(value)
            if extends and all(word[:2] == "-D" or name in word for word in split_words(value)):
                return  # whichever way it goes, only properties differ
            # The variable stands for itself from here on, and so is reported as unknown.
            is_list = extends and " " in value
            self.values[name] = f"{self.expand(own, name)} {own}" if is_list else own
        else:
            self.overwritten += [] if extends else [self.values.get(name, "")]
            self.values[name] = self.expand(value, name)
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
                rest += [] if not rest and word in knowledge.section("shell")["preamble"] else [word]
                continue
            name, value, append = found["name"], found["value"], bool(found["append"])
            if not rest and " " not in value and "".join(words[at + 1 : at + 2]).startswith("-"):
                self.assign(name, f"{value} {_joined(words[at + 1 :])}", append)  # set NAME=-Xms1g -Xmx1g
                break
            self.assign(name, value, append)
            passes_options |= bool(_OPTIONS_NAME.search(name))
        # A script or a container that gets its options in a variable has arguments of its own.
        return [] if passes_options and rest and not rest[0].startswith("-") else rest

    def expand_words(self, words: list[str]) -> list[str]:
        expanded = []
        for word in words:
            text = self.expand(word)
            is_list = text != word and VARIABLE.fullmatch(word)
            expanded += split_words(text) if is_list else [text]
        return [word for word in expanded if word]

    def groups(self) -> list[ArgumentGroup]:
        found = []
        for name, value in self.values.items():
            if name in RANKS or (name not in self.used and _holds_options(name, value)):
                jdks = (9 if name == "JDK_JAVA_OPTIONS" else 0, 999)
                line = ArgumentLine(split_words(value.replace('\\"', '"')), jdks=jdks)
                found.append(ArgumentGroup([line], RANKS.get(name, COMMAND_LINE_RANK)))
            elif name not in self.used and _HEAP_VARIABLE.fullmatch(f"{name}={value}"):
                found.append(ArgumentGroup([ArgumentLine([f"${name}"])]))  # some script makes an option of it
        return found


def _holds_options(name: str, value: str) -> bool:
    if not value.lstrip().startswith(("-", "$", "`")):
        return False
    return bool(_OPTIONS_NAME.search(name) if "-X" in value else re.search("(?i)(java|jvm).*opt", name))


def _joined(words: list[str]) -> str:
    if len(words) == 1:
        return words[0]
    return " ".join(f"'{word}'" if " " in word and "'" not in word else word for word in words)


def find_arguments(text: str) -> Arguments:
    variables = _Variables()
    lines = [line for command in _commands(text) if (line := _line_of(command, variables))]
    launches = [line for line in lines if line.after_java and line.words != ["-version"]]
    if len({tuple(word for word in line.words if word.startswith("-X")) for line in launches}) > 1:
        lines = [line for line in lines if not line.after_java]  # several JVMs, and any may be meant
    groups = [*variables.groups(), ArgumentGroup(lines)]
    return Arguments(groups, "\n".join(variables.overwritten), "\n".join(variables.conditional))


def _commands(text: str, depth: int = 0) -> Iterator[Command]:
    """With the script of `sh -c "java …"` and its like in the place of the word that holds it."""
    for words, is_conditional in split_commands(text):
        if _BUILTIN_SWITCH.fullmatch(" ".join(words[:2])):
            del words[: None if words[0] == "set" else 2]
        if not words or words[0] in knowledge.section("shell")["other_commands"]:
            continue
        at = _find_script(words) if depth < _MAX_NESTING else None
        if at is None:
            yield Command(words, is_conditional)
            continue
        if settings := [word for word in words[:at] if _ASSIGNMENT.fullmatch(word)]:
            yield Command(settings, is_conditional)
        for inner in _commands(re.sub(r'\\(["$])', r"\1", words[at]), depth + 1):
            yield Command(inner.words, inner.is_conditional or is_conditional)


def _find_script(words: list[str]) -> int | None:
    if len(words) == 1 and re.match(r"-X[\w:+-]+(=[\d.]+\w?)? +-", words[0]):
        return 0  # the whole text came in quotes
    for at, word in enumerate(words[: _find_java(words)] if not _is_option(words[0]) else ()):
        if " " in word and not word.startswith("-"):
            follows_shell = at > 0 and _RUNS_SCRIPT.fullmatch(words[at - 1])
            if follows_shell or (not _ASSIGNMENT.fullmatch(word) and any(map(JAVA.fullmatch, word.split()))):
                return at
    return None


def _line_of(command: Command, variables: _Variables) -> ArgumentLine | None:
    words = command.words
    if releases := _RELEASES.match(words[0]):
        high = releases["high"] or (999 if releases["dash"] else releases["low"])
        return ArgumentLine([words[0][releases.end() :], *words[1:]], jdks=(int(releases["low"]), int(high)))
    if words[0] == "ENV" and len(words) > 2 and "=" not in words[1]:
        words = [f"{words[1]}={_joined(words[2:])}"]
    variables.in_branch = command.is_conditional or words[0] == "let" or words[1:2] in (["/a"], ["/A"])
    if (java := _find_java(words)) is not None:
        variables.take_assignments(words[:java])
        return ArgumentLine(variables.expand_words(words[java + 1 :]), after_java=True)
    words = variables.take_assignments(words)
    if variables.in_branch:
        return None
    words = variables.expand_words(words)
    java = _find_java(words)  # a variable may hold the whole command
    return ArgumentLine(words) if java is None else ArgumentLine(words[java + 1 :], after_java=True)


def _is_option(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _find_java(words: list[str]) -> int | None:
    for at, word in enumerate(words):
        if word.startswith(("-X", "-D", "-jar")) or _is_option(words[0]):
            break
        if JAVA.fullmatch(word) and ("=" not in word or word.startswith("ExecStart=")):
            return at
    return None
