"""Which logging options to run with, and what the user's own ask for."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from advisor.flags import knowledge, tables, xlog
from advisor.flags.option import Option, unlocks_for, values_of
from advisor.flags.tables import FIRST_UNIFIED
from advisor.flags.values import size_text
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector, JdkRange

_LEVELS = ("", "info", "debug", "trace")
_section = partial(knowledge.section, file="logging.yaml")


class LoggingSetup(NamedTuple):
    """What the options ask for; None where they do not say."""

    to_file: bool | None = None
    rotates: bool | None = None


def logging_needs() -> list[str]:
    return list(_section("needs"))


def logging_options(
    jdk: JdkRange, needs: Iterable[str] = (), collector: Collector | None = None
) -> list[str]:
    """The baseline plus the needs. A range that spans 8 and 9 gets the newer form; see logging_advice."""
    wanted = set(needs)
    rows = [_section("baseline"), *(row for need, row in _section("needs").items() if need in wanted)]
    rows = [row for row in rows if collector is None or collector in row.get("only", [collector])]
    if not TRAITS[collector].is_hotspot:
        return ["".join(row.get("xml", "") for row in rows)]
    file = "gc-%t.log" if "rotation" in wanted else "gc.log"
    if jdk.high < FIRST_UNIFIED:
        words = dict.fromkeys(word for row in rows for word in row.get("legacy", ()))
        names = (word.removeprefix("-XX:+") for word in words)
        unlocks = {unlock.text for name in names for unlock in unlocks_for(name, JdkRange(8, 8), None)}
        return [*sorted(unlocks), f"-Xloggc:{file}", *words]
    newest = min(jdk.high, tables.last_table_with(collector))
    jdk_tables = tables.tables_for(JdkRange(min(max(jdk.low, FIRST_UNIFIED), newest), newest), "-Xlog")
    selections = [selection for row in rows for selection in row.get("unified", ())]
    settings = [setting for row in rows for setting in row.get("settings", ())]
    can_wait = "async" in wanted and all("async" in table.xlog["features"] for table in jdk_tables)
    return ["-Xlog:async"] * can_wait + [_unified(selections, f"file={file}", settings, jdk_tables)]


def logging_advice(
    jdk: JdkRange, needs: Iterable[str] = (), collector: Collector | None = None
) -> list[tuple[str, list[str]]]:
    """Logging options before JDK 9 and from it on, as far as the range reaches, each with a heading."""
    needs = tuple(needs)
    if not TRAITS[collector].is_hotspot:
        return [(TRAITS[collector].title, logging_options(jdk, needs, collector))]
    ranges = {
        "JDK 8 and older": JdkRange(jdk.low, min(jdk.high, FIRST_UNIFIED - 1)),
        "JDK 9 and newer": JdkRange(max(jdk.low, FIRST_UNIFIED), jdk.high),
    }
    touched = {title: part for title, part in ranges.items() if part.low <= part.high}
    return [(title, logging_options(part, needs, collector)) for title, part in touched.items()]


def _prints(tags: str, table: tables.FlagTable) -> bool:
    if flag := _section("gone_with").get(tags):
        return flag in table.flags
    return set(tags.rstrip("*").split("+")) <= set(table.xlog["tags"])


def _unified(
    selections: list[str], output: str, settings: list[str], jdk_tables: Sequence[tables.FlagTable]
) -> str:
    levels: dict[str, str] = {}
    for selection in selections:
        tags, _, level = selection.partition("=")
        if all(_prints(tags, table) for table in jdk_tables):
            levels[tags] = max(levels.get(tags, ""), level, key=_LEVELS.index)
    if "gc*" in levels and levels.get("gc") == "":
        del levels["gc"]
    # A later selection overrides an earlier one, so the finer levels go last.
    ordered = sorted(levels.items(), key=lambda item: _LEVELS.index(item[1]))
    chosen = ",".join(f"{tags}={level}" if level else tags for tags, level in ordered)
    decorators = ",".join(_section("baseline")["decorators"])
    return f"-Xlog:{chosen}:{output}:{decorators}:{','.join(settings)}".rstrip(":")


def is_legacy(option: Option) -> bool:
    """Whether it is one of the JDK 8 logging options that -Xlog replaced."""
    return option.topic == "logging" and (option.name == "-Xloggc" or option.name in tables.table(8).flags)


def translate(options: Sequence[Option], jdk_tables: Sequence[tables.FlagTable]) -> str:
    """One -Xlog option for all the JDK 8 logging options. The path is private, so the file is gc.log."""
    values = {option.name: option.value for option in options if is_legacy(option)}
    selections = ["gc"]
    for name, unified in _section("translations").items():
        selections += unified if values.get(name) else []
    target = next((option.target for option in options if option.name == "-Xloggc"), None)
    settings = []
    if target and values.get("UseGCLogFileRotation"):
        count, size = values.get("NumberOfGCLogFiles"), values.get("GCLogFileSize")
        if isinstance(count, int) and count > 0:
            settings.append(f"filecount={min(count, xlog.MAX_FILE_COUNT)}")
        if isinstance(size, int) and size > 0:
            settings.append(f"filesize={size_text(size)}")
    output = "stdout" if not target else "file=gc-%t.log" if target.name_has_time_or_pid else "file=gc.log"
    return _unified(selections, output, settings, jdk_tables)


def setup_of(options: Sequence[Option], jdk: JdkRange, log_header: bool) -> LoggingSetup:
    values = values_of(options)
    rotation_flag = bool(values.get("UseGCLogFileRotation"))
    outputs = [(each, each.target) for each in options if each.target and xlog.selects_gc(each)]
    for option, target in reversed(outputs):
        if not target.to_file:
            continue
        if option.name == "-Xloggc" and jdk.low < FIRST_UNIFIED:
            return LoggingSetup(True, rotation_flag if rotation_flag or jdk.high < FIRST_UNIFIED else None)
        rotates = not {"filecount=0", "filesize=0"} & set(target.settings)
        return LoggingSetup(True, rotates if option.is_hotspot else None)
    if log_header:
        return LoggingSetup(True, rotation_flag)
    is_listing = any(option.listed for option in options)  # which leaves out -Xloggc and -Xlog
    prints = outputs or values.get("PrintGC") or values.get("PrintGCDetails")
    return LoggingSetup(False, False) if prints and not is_listing else LoggingSetup()
