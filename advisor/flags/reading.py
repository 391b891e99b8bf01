"""Text or a file to options."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from advisor.flags import knowledge, listings, shell, tables
from advisor.flags.option import MASK, Option, Options, Problem
from advisor.flags.parsing import parse_word
from advisor.model.errors import InputError

MAX_OPTIONS = 1000
MAX_FILE_BYTES = 1_000_000

_MAIN_CLASS = re.compile(r"([\w$]+[./])+[\w$]+|[A-Z][\w$]*")
_COMMAND_FLAG = re.compile(r"-XX:On\w*Error=\S*")
_ENDS_COMMAND = (
    "-X",
    "-D",
    "-jar",
    "-cp",
    "-classpath",
    "-javaagent",
    "-agent",
    "-verbose",
    "-server",
    "--add-",
)
_PLACEHOLDER = re.compile(r"\$[{(\w]|%\w{3,}%|\{\{|`")
_OPTION_FILES = ("@", "-XX:Flags=", "-XX:VMOptionsFile=")


def read_options(text: str) -> Options:
    """Read JVM options in any form that people keep or a JVM prints them."""
    if len(text) > shell.MAX_CHARACTERS:
        raise InputError(f"The flags are longer than {shell.MAX_CHARACTERS:,} characters.")
    reader = _Reader()
    lines = text.splitlines()
    typed = [line for line in lines if not (listings.is_row(line) or listings.is_flag_line(line))]
    if len(typed) < len(lines):
        # Around a listing stand headings and program output, which are no options.
        typed = [line for line in typed if line.lstrip().startswith("-X") or "Picked up" in line]
        for line in lines:
            found = [listings.read_row(line)] if listings.is_row(line) else []
            if not found and listings.is_flag_line(line):
                found += listings.read_flag_line(line)
            for option in filter(None, found):
                reader.add(option)
    for source in shell.find_arguments("\n".join(line for line in typed if not listings.is_heading(line))):
        reader.read(source)
    return Options(tuple(reader.options), tuple(dict.fromkeys(reader.notes)), listings.LOG_HEADER in text)


def read_options_file(path: Path) -> Options:
    import webencodings  # not at the top: importing the package must stay cheap

    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the flags file {path}: {error.strerror}.") from error
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"The flags file {path} is larger than {MAX_FILE_BYTES:,} bytes.")
    text, _ = webencodings.decode(content, "utf-8")
    if "\0" in text:
        raise InputError(f"The flags file {path} is binary, or UTF-16 without a byte order mark.")
    if not text.strip():
        raise InputError(f"The flags file {path} is empty.")
    return read_options(text)


@dataclass
class _Reader:
    """Walks over arguments as the launcher does, up to the main class."""

    options: list[Option] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    in_application: bool = False
    value_follows: bool = False
    lost: bool = False  # past a word of unknown meaning, what follows may be anybody's argument

    def add(self, option: Option) -> None:
        if len(self.options) >= MAX_OPTIONS:
            raise InputError(f"The flags hold more than {MAX_OPTIONS:,} JVM options.")
        self.options.append(option)

    def read(self, source: shell.Source) -> None:
        self.in_application = self.value_follows = self.lost = False
        for line in source.lines:
            self.in_application &= not line.after_java
            previous = ""
            for word in line.words:
                # ps shows the command of -XX:OnError without its quotes.
                if _COMMAND_FLAG.fullmatch(previous) and not word.startswith(_ENDS_COMMAND):
                    continue
                if option := self._read_word(word, previous, line.after_java):
                    self.add(replace(option, rank=source.rank, jdks=line.jdks))
                previous = word if word.startswith("-") else previous

    def _read_word(self, word: str, previous: str, after_java: bool) -> Option | None:
        launcher = knowledge.facts()["launcher"]
        word = word.removeprefix("-J") if word.startswith("-J-") else word
        if self.in_application:
            if word.startswith(("-XX:", "-Xmx", "-Xms", "-Xmn")):
                reason = (
                    "Words after the main class or jar go to the application, so move JVM options before it."
                )
                self.notes.append(Problem("ineffective", "an option after the main class or jar", reason))
        elif self.value_follows:
            self.value_follows = False
        elif word in ("-jar", "-m", "--module") or word.startswith("--module="):
            # The launcher still takes options between -jar and the file.
            self.in_application = word != "-jar"
        elif word in launcher["takes_next_word"]:
            self.value_follows = True
        elif word.startswith(_OPTION_FILES):
            name = next(prefix for prefix in _OPTION_FILES if word.startswith(prefix))
            self._unreadable(
                name + MASK, "It names a file of further options; give that file with --flags-file."
            )
        elif word.startswith("-"):
            self.value_follows = word in launcher["valued"]
            return self._read_option(word)
        else:
            self._read_bare_word(word, previous, after_java)
        return None

    def _read_option(self, word: str) -> Option | None:
        option = parse_word(word)
        if option is None or (option.form == "unknown" and self.lost and option.topic == "private"):
            return None
        if _PLACEHOLDER.search(word) and option.value is None and not _takes_any_text(option):
            self._unreadable(
                option.text, "It holds a variable that was not expanded, so its value is unknown."
            )
            return None
        return option

    def _read_bare_word(self, word: str, previous: str, after_java: bool) -> None:
        undashed = parse_word(f"-{word}") if word.startswith("X") else None
        if previous == "-jar":
            self.in_application = True
        elif _PLACEHOLDER.match(word):
            shown = word if shell.VARIABLE.fullmatch(word) and word.isupper() else f"${MASK}"
            self._unreadable(shown, "The variable was not expanded, so the options in it are unknown.")
        elif undashed and undashed.topic == "memory" and undashed.form != "unknown":
            self._unreadable(undashed.text[1:], f"It lacks its dash; did you mean {undashed.text}?")
        elif _MAIN_CLASS.fullmatch(word) or (after_java and not previous.startswith("-D")):
            self.in_application = True
        elif not previous.startswith("-D"):  # else the rest of a property that lost its quotes
            self.lost = True
            place = f"after {self.options[-1].text}" if self.options else "at the start"
            self._unreadable(
                f"a word {place}", "It is not a JVM option, and is not shown in case it is private."
            )

    def _unreadable(self, shown: str, reason: str) -> None:
        self.notes.append(Problem("unreadable", shown, reason))


def _takes_any_text(option: Option) -> bool:
    """Whether a variable in the word can only stand for a path or another private value."""
    if option.target:
        return MASK not in (*option.target.selections, *option.target.decorators, *option.target.settings)
    return option.form == "launcher" or (tables.type_of(option.name) or "").startswith("ccstr")
