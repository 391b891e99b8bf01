"""Options, and what may be wrong with them. Nothing private gets in, so all of them can be shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from advisor.flags import knowledge, tables
from advisor.flags.values import FlagValue, size_text
from advisor.model.jdk import Collector, JdkRange
from advisor.model.units import KIB

MASK = "…"
COMMAND_LINE_RANK = 2
_SHORT_FORMS = {"MaxHeapSize": "-Xmx", "InitialHeapSize": "-Xms"}

Form = Literal["switch", "assignment", "bare", "short", "xlog", "launcher", "openj9", "unknown"]
Origin = Literal["log", "--flags", "deployment"]
ProblemKind = Literal["rejected", "ineffective", "deprecated", "contradicted", "unverified", "unreadable"]


class Problem(NamedTuple):
    kind: ProblemKind
    option: str
    reason: str
    replacement: tuple[str, ...] = ()


class LogTarget(NamedTuple):
    """Where -Xlog or -Xloggc writes, without the path."""

    to_file: bool
    selections: tuple[str, ...] = ()
    decorators: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    name_has_time_or_pid: bool = False  # of -Xloggc, whose translation keeps that

    @property
    def is_malformed(self) -> bool:
        return MASK in (*self.selections, *self.decorators, *self.settings)


@dataclass(frozen=True)
class Option:
    name: str  # the -XX name where there is one
    text: str
    form: Form
    topic: knowledge.Topic
    value: FlagValue | None = field(default=None, repr=False)  # None if malformed or private text
    target: LogTarget | None = None
    rank: int = COMMAND_LINE_RANK  # a higher rank overrides a lower one
    jdks: tuple[int, int] = (0, 999)  # from a jvm.options prefix
    listed: bool = False  # printed by a JVM, which mixes its own choices with the user's
    by_jvm: bool | None = None  # whether the JVM chose it, where the listing says so
    origin: Origin = "--flags"
    old_spelling: str = ""  # such as -mx, where the text has -Xmx

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Every flag that the option sets."""
        if self.text.startswith("-Xmn") and self.form == "short":
            return ("NewSize", "MaxNewSize")
        return (knowledge.section("former_names").get(self.name, self.name),)

    @property
    def written_value(self) -> str:
        return self.text[4:] if self.form == "short" else self.text.partition("=")[2]

    @property
    def is_hotspot(self) -> bool:
        """Whether it is in one of HotSpot's forms."""
        return self.form != "openj9"

    @property
    def is_unlock(self) -> bool:
        return self.name in knowledge.UNLOCKS.values()

    def with_value(self, value: FlagValue) -> "Option":
        return young_size_option(int(value)) if len(self.names) > 1 else make_option(self.name, value)


@dataclass(frozen=True)
class Options:
    """Memory, collector and logging options, the names of other flags, and notes on words not understood."""

    items: tuple[Option, ...] = ()
    notes: tuple[Problem, ...] = ()
    log_header: bool = False  # from a `CommandLine flags:` line, which only -Xloggc files have
    is_partial: bool = False  # the JVM may get options that could not be read

    def __add__(self, later: "Options") -> "Options":
        return Options(
            self.items + later.items,
            self.notes + later.notes,
            self.log_header or later.log_header,
            self.is_partial or later.is_partial,
        )


class Fault(NamedTuple):
    """What is wrong with an option. The user sees it as a Problem."""

    kind: ProblemKind
    reason: str
    replacement: tuple[Option, ...] = ()
    stops_some: bool = False  # other JDKs of the range start with it
    is_typo: bool = False
    depends_on_platform: bool = False


def refused(reason: str, *replacement: Option) -> Fault:
    return Fault("rejected", reason, replacement)


def misspelt(reason: str, meant: str | None, *replacement: Option) -> Fault:
    ending = f"; did you mean {meant}?" if meant else "."
    return Fault("rejected", reason + ending, replacement, is_typo=bool(meant))


def unknown_name(table: tables.FlagTable, reason: str, meant: str | None, *replacement: Option) -> Fault:
    """Only a JDK that listed its names is known to refuse another."""
    if table.is_complete:
        return misspelt(reason, meant, *replacement)
    hint = f"; did you mean {meant}?" if meant else "."
    return Fault("unverified", f"gcadvise does not know a name in it, which may be new in this JDK{hint}")


def values_of(options: Iterable[Option]) -> dict[str, FlagValue]:
    return {name: option.value for option in options if option.value is not None for name in option.names}


def selected(options: Iterable[Option]) -> list[Collector]:
    chosen = (knowledge.selected_by(name) for name, value in values_of(options).items() if value is True)
    return list(dict.fromkeys(filter(None, chosen)))


def value_text(name: str, value: FlagValue) -> str:
    if isinstance(value, float):
        return f"{value:.4f}".rstrip("0").removesuffix(".") + (".0" if round(value, 4).is_integer() else "")
    return size_text(value) if isinstance(value, int) and knowledge.is_size(name) else str(value)


def make_option(name: str, value: FlagValue) -> Option:
    """The usual spelling of a setting."""
    topic = knowledge.topic_of(name)
    if isinstance(value, bool):
        return Option(name, f"-XX:{'+' if value else '-'}{name}", "switch", topic, value)
    if name in _SHORT_FORMS:
        return Option(name, _SHORT_FORMS[name] + value_text(name, value), "short", topic, value)
    if name == "ThreadStackSize" and isinstance(value, int):
        return Option(name, f"-Xss{size_text(value)}", "short", topic, value // KIB * KIB)
    return Option(name, f"-XX:{name}={value_text(name, value)}", "assignment", topic, value)


def spelled_for(option: Option, jdk: JdkRange) -> Option:
    """The option under its new name, if all JDKs of the range have that. The old one works on any."""
    for new, old in knowledge.section("former_names").items():
        if old == option.name and option.value is not None:
            is_everywhere = all(new in table.flags for table in tables.tables_for(jdk))
            return make_option(new, option.value) if is_everywhere else option
    return option


def young_size_option(size: int) -> Option:
    return Option("NewSize", f"-Xmn{size_text(size)}", "short", "memory", size)


def unlocks_for(name: str, jdk: JdkRange, collector: Collector | None) -> list[Option]:
    gates = {flag.gate for table in tables.tables_for(jdk, name, collector) if (flag := table.flag(name))}
    return [make_option(knowledge.UNLOCKS[gate], True) for gate in sorted(gates) if gate]
