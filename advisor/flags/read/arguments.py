"""Text or a file to options, taking its words as the launcher would."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from advisor.flags import knowledge, tables
from advisor.flags.option import MASK, Option, Options, Problem
from advisor.flags.read import listings, shell, words
from advisor.flags.read.parsing import parse_word
from advisor.model.errors import InputError
from advisor.model.patterns import deferred

MAX_OPTIONS = 1000

_MAIN_CLASS = deferred(r"([\w$]+[./])+[\w$]+|[A-Z][\w$]*")
_COMMAND_FLAG = deferred(r"-XX:On\w*Error=\S*")
_ENDS_COMMAND = deferred("-(X|D|jar|cp|classpath|javaagent|agent|verbose|server|-add-)")
_PLACEHOLDER = deferred(r"\$[{(\w@*]|([%!@])\w{3,}\1|#?\{[{\w]|<[%\w]|`")
_MENTION = deferred(
    r"(?:-XX:[+-]?\w+=?|-Xgc:[\w=,.]+(?<!,)|-X(?:m[xsno]|ss|gc)|(?<![\w-])-(?:mx|ms|ss)(?=\d))"
    r"[\w.:]*(?P<variable>[$%`{])?"
)
_TOO_MANY = f"The flags hold more than {MAX_OPTIONS:,} JVM options."
_ASTRAY = "It stands where gcadvise cannot tell whether this JVM gets it; pass the options bare."
_TOO_LATE = "Words after the main class or jar go to the application, so move JVM options before it."
_UNCARRIED = "It sets the heap or the collector in a way that gcadvise cannot carry into a set of flags."
_NO_OPTION = "It is not a JVM option, and is not shown in case it is private."
_FURTHER_FILE = "It names a file of further options; give that file with --flags-file."
_OPTION_FILE = deferred("@|-XX:Flags=|-XX:VMOptionsFile=")


def read_options(text: str) -> Options:
    """Read JVM options in any form that people keep or a JVM prints them."""
    if len(text) > shell.MAX_CHARACTERS:
        raise InputError(f"The flags are longer than {shell.MAX_CHARACTERS:,} characters.")
    reader = _Reader()
    lines, typed = text.splitlines(), []
    for line in lines:
        if (listed := listings.read_line(line)) is None:
            typed.append(line)
        for option in listed or ():
            reader.add(option)
    whole = words.tidy("\n".join(typed))
    if len(typed) < len(lines):
        # Around a listing stand headings and program output, which are no options.
        typed = [line for line in typed if line.lstrip().startswith("-X") or "Picked up" in line]
    typed = [line for line in typed if not listings.is_heading(line)]
    arguments = shell.find_arguments(words.tidy("\n".join(typed)))
    for group in arguments.groups:
        reader.read(group)
    reader.account_for(whole, arguments)
    if text.strip() and not (reader.is_jvm_text or reader.options or reader.is_partial):
        reader.missing("the text", "No JVM option and no java command was found in it.")
    notes = tuple(dict.fromkeys(reader.notes))
    return Options(tuple(reader.options), notes, listings.LOG_HEADER in text, reader.is_partial)


def read_options_file(path: Path, text: str) -> Options:
    if "\0" in text:
        raise InputError(f"The flags file {path} is binary, or UTF-16 without a byte order mark.")
    if not text.strip():
        raise InputError(f"The flags file {path} is empty.")
    return read_options(text)


@dataclass(eq=False, repr=False)
class _Reader:
    """Walks over arguments as the launcher does, up to the main class."""

    options: list[Option] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    explained: list[str] = field(default_factory=list)  # words left out for a reason that a note gives
    application: set[str] = field(default_factory=set)  # the names of its arguments
    is_jvm_text: bool = False
    is_partial: bool = False
    has_begun: bool = False  # a main class can only follow java or an option
    in_application: bool = False
    value_follows: bool = False
    lost: bool = False  # past a word of unknown meaning, what follows may be anybody's argument

    def add(self, option: Option) -> None:
        if len(self.options) >= MAX_OPTIONS:
            raise InputError(_TOO_MANY)
        self.options.append(option)

    def read(self, group: shell.ArgumentGroup) -> None:
        self.has_begun = self.in_application = self.value_follows = self.lost = False
        for line in group.lines:
            if line.after_java:
                self.is_jvm_text = self.has_begun = True
                self.in_application = self.lost = False
            previous = ""
            for word in line.words:
                # ps shows the command of -XX:OnError without its quotes.
                if _COMMAND_FLAG.fullmatch(previous) and not _ENDS_COMMAND.match(word):
                    continue
                if option := self._read_word(word, previous, line.after_java):
                    self.add(replace(option, rank=group.rank, jdks=line.jdks))
                previous = word if word.startswith("-") else previous

    def account_for(self, text: str, arguments: shell.Arguments) -> None:
        """Report each memory option in the text that was not taken, whatever the form that hid it."""
        unsure = {option.name for option, _ in _mentions(arguments.conditional)}
        self.options = [option for option in self.options if option.name not in unsure]
        corrections = (str(option.value) for option in self.options if option.form == "unknown")
        others = _mentions("\n".join([arguments.overwritten, *self.explained, *corrections]))
        seen = {(option.name, option.value) for option in (*self.options, *(other for other, _ in others))}
        names = {name for name, _ in seen}
        for option, has_variable in _mentions(text):
            is_loose = has_variable or option.value is None or (option.name, None) in seen
            if option.name in unsure:
                self.missing(_name_only(option), "It is set under a condition, so its value is unknown.")
            elif not (option.name in names if is_loose else (option.name, option.value) in seen):
                self.missing(_name_only(option), _ASTRAY)
        for found in re.finditer(knowledge.section("uncarried"), text, re.VERBOSE | re.ASCII):
            if found[0] not in self.application:
                self.missing((found[1] or MASK + found[2]) + MASK, _UNCARRIED)

    def missing(self, shown: str, reason: str) -> None:
        self.is_partial = True
        self._unreadable(shown, reason)

    def _read_word(self, word: str, previous: str, after_java: bool) -> Option | None:
        launcher = knowledge.section("launcher")
        word = word.removeprefix("-J") if word.startswith("-J-") else word
        if self.in_application:
            self.application.add(word.partition("=")[0])
            self.explained += [word] if _MENTION.match(word) else []
            if word.startswith(("-XX:", "-Xm", "-Xss", "-Xgc", "-mx")):
                self.notes.append(Problem("ineffective", "an option after the main class or jar", _TOO_LATE))
        elif self.value_follows:
            self.value_follows = False
        elif word in ("-jar", "-m", "--module") or word.startswith("--module="):
            # The launcher still takes options between -jar and the file.
            self.in_application = word != "-jar"
        elif word in launcher["takes_next_word"]:
            self.value_follows = True
        elif file := _OPTION_FILE.match(word):
            self.missing(file[0] + MASK, _FURTHER_FILE)
        elif word.startswith("-"):
            self.value_follows = word in launcher["valued"]
            self.has_begun |= not self.lost or word.startswith(("-X", "-D"))
            self.is_jvm_text |= self.has_begun
            return self._read_option(word)
        else:
            self._read_bare_word(word, previous, after_java)
        return None

    def _read_option(self, word: str) -> Option | None:
        option = parse_word(word)
        if not option or (self.lost and option.form in ("unknown", "launcher") and option.topic == "private"):
            return None
        if _PLACEHOLDER.search(word) and option.value is None and not _takes_any_text(option):
            self.explained.append(word)
            self.missing(option.text, "Its value is computed or comes from a variable, and is unknown.")
            return None
        return option

    def _read_bare_word(self, word: str, previous: str, after_java: bool) -> None:
        undashed = parse_word(f"-{word}") if word.startswith("X") else None
        follows_property = previous.startswith("-D")  # it may be the rest of one that lost its quotes
        if previous == "-jar":
            self.in_application = True
        elif _PLACEHOLDER.match(word):
            shown = word if shell.VARIABLE.fullmatch(word) and word.isupper() else f"${MASK}"
            self.missing(shown, "The text does not tell which options this variable gives the JVM.")
        elif undashed and undashed.topic == "memory" and undashed.form != "unknown":
            self._unreadable(undashed.text[1:], f"It lacks its dash; did you mean {undashed.text}?")
        elif (self.has_begun and _MAIN_CLASS.fullmatch(word)) or (after_java and not follows_property):
            self.in_application = True
        elif not follows_property:
            self.lost = True
            place = f"after {self.options[-1].text}" if self.options else "at the start"
            self._unreadable(f"a word {place}", _NO_OPTION)

    def _unreadable(self, shown: str, reason: str) -> None:
        self.notes.append(Problem("unreadable", shown, reason))


def _mentions(text: str) -> list[tuple[Option, bool]]:
    """Whatever looks like a memory or collector option, and whether a variable follows in its word."""
    found = dict.fromkeys(
        (each[0].rstrip("$%`{.:"), bool(each["variable"])) for each in _MENTION.finditer(text)
    )
    if len(found) > MAX_OPTIONS:
        raise InputError(_TOO_MANY)
    options = ((parse_word(word), has_variable) for word, has_variable in found)
    return [(option, has_variable) for option, has_variable in options if option and option.topic == "memory"]


def _name_only(option: Option) -> str:
    """The word may be part of a private value, so only a name from the tables is shown."""
    if option.form == "short":
        return option.text[:4] + MASK
    return option.name if tables.type_of(option.name) else f"-X{MASK}"


def _takes_any_text(option: Option) -> bool:
    """Whether a variable in the word can only stand for a path or another private value."""
    if option.target:
        return not option.target.is_malformed
    return option.form == "launcher" or (tables.type_of(option.name) or "").startswith("ccstr")
