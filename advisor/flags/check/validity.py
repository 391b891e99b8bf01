"""What one JDK makes of one option, taken alone."""

import re
from collections.abc import Collection
from dataclasses import replace

from advisor.flags import gc_logging, knowledge, tables, xlog
from advisor.flags.option import Fault, Option, make_option, misspelt, refused, unknown_name, value_text
from advisor.flags.read.parsing import meant_option, parse_word
from advisor.flags.tables import Flag, FlagTable
from advisor.flags.values import as_number, intended_size
from advisor.model.units import GIB, KIB, MIB

LENIENT = "IgnoreUnrecognizedVMOptions"
GRAAL_UNLOCKS = ("EnableJVMCIProduct", "UseGraalJIT")
_TYPE_LIMITS = {"int": 2**31 - 1, "uint": 2**32 - 1, "intx": 2**63 - 1}
_DEPRECATED = "It still works, but is deprecated and draws a warning."


def unverified(name: str, table: FlagTable) -> Fault:
    if builds := knowledge.found_elsewhere(name, table.jdk):
        return Fault("unverified", f"It is valid on {builds}, and may stop another JVM from starting.")
    return Fault("unverified", "gcadvise does not know it. A newer JDK, or another platform or vendor, may.")


def option_fault(option: Option, table: FlagTable, unlocked: Collection[str], lenient: bool) -> Fault | None:
    """`unlocked` holds the unlock flags that came before; `lenient` is IgnoreUnrecognizedVMOptions."""
    if option.form == "short":
        return _short_form_fault(option, table) or _old_spelling_fault(option, table)
    if option.form == "xlog" and table.jdk >= tables.FIRST_UNIFIED:
        return xlog.fault(option, table)
    flag = table.flag(option.name)
    fault = _flag_fault(option, flag, table, unlocked) if flag else _missing_fault(option, table)
    # From 9 on the JVM overlooks only names that it does not know.
    overlooked = lenient and (flag is None or table.jdk <= 8)
    if fault and fault.kind == "rejected" and overlooked:
        reason = f"{fault.reason} -XX:+{LENIENT} hides this, and the option does nothing."
        return Fault("ineffective", reason, fault.replacement)
    return fault


def _short_form_fault(option: Option, table: FlagTable) -> Fault | None:
    size = option.value
    if isinstance(size, bool):
        return None
    if not isinstance(size, int) or (table.jdk <= 8 and "x" in option.written_value.lower()):
        return _bad_number(option)
    if size == 0 and option.name in ("MaxHeapSize", "NewSize"):
        return refused("The size may not be zero.")
    if option.name == "ThreadStackSize" and size > GIB:
        return refused("A thread stack may be at most 1g.")
    return None


def _old_spelling_fault(option: Option, table: FlagTable) -> Fault | None:
    old = option.old_spelling
    status = table.launcher.get(old)
    if status == "refused":
        return refused(f"JDK {table.jdk} no longer takes it as {old}.", replace(option, old_spelling=""))
    reason = f"Written as {old}, it works but draws a warning."
    return Fault("deprecated", reason) if status == "deprecated" else None


def unit_fault(option: Option) -> Fault | None:
    """A size so small that its unit must have been forgotten."""
    size = as_number(option.value)
    if not size or not 0 < size < 64 * KIB or not option.written_value.isdigit():
        return None
    for names, (unit, least, most) in knowledge.section("usual_units").items():
        if knowledge.matches(names, option.name) and (option.form == "short" or unit == "m"):
            reason = f"A number without k, m or g counts bytes, so this asks for {size} bytes"
            if least <= size <= most and (meant := parse_word(option.text + unit)):
                return Fault("ineffective", f"{reason}; did you mean {meant.text}?", (meant,))
            return Fault("ineffective", f"{reason}. Add the unit.")
    return None


def _bad_number(option: Option) -> Fault:
    written = option.written_value.lstrip("=:")
    meant: int | float | None = None
    if knowledge.is_size(option.name) or option.form == "short":
        meant = intended_size(written)
    elif found := re.fullmatch(r"(\d+(?:[.,]\d+)?)(%|ms|)", written):
        number = float(found[1].replace(",", "."))
        meant = number if tables.type_of(option.name) == "double" else round(number) if number >= 1 else None
    if not meant or option.topic == "private":
        return refused("Its value is not a number that the JVM can read.")
    fixed = option.with_value(meant)
    return misspelt("The JVM cannot read that value", fixed.text, fixed)


def _flag_fault(option: Option, flag: Flag, table: FlagTable, unlocked: Collection[str]) -> Fault | None:
    if fault := _spelling_fault(option, flag, table):
        return fault
    # JDK 8 checks ranges only once all options are read; constraints.py does that.
    if table.jdk > 8 and (fault := range_fault(option, flag, table)):
        return fault
    if flag.gate and knowledge.UNLOCKS[flag.gate] not in unlocked:
        if knowledge.found_elsewhere(option.name, table.jdk) == "GraalVM":  # which unlocks them itself
            return None if any(name in unlocked for name in GRAAL_UNLOCKS) else unverified(option.name, table)
        unlock = make_option(knowledge.UNLOCKS[flag.gate], True)
        return refused(f"It is {flag.gate}, so {unlock.text} must come before it.", unlock, option)
    if option.name in table.deprecated:
        return Fault("deprecated", _DEPRECATED, _successor(option, table))
    return None


def _spelling_fault(option: Option, flag: Flag, table: FlagTable) -> Fault | None:
    name, written = option.name, option.written_value
    if flag.type == "bool":
        if option.form == "switch":
            return None
        is_off = written.lower() in ("false", "0") or option.text.startswith("-XX:-")
        fixed = make_option(name, not is_off)
        return misspelt("It is a switch that takes a sign and no value", fixed.text, fixed)
    if option.form != "assignment":
        if name in ("StartFlightRecording", "FlightRecorderOptions") and option.form == "bare":
            return None
        meant = parse_word(f"-XX:{name}={written}") if written else None
        fixes = [meant] if meant and meant.value is not None else []
        return refused(f"It takes a value and no sign, as in -XX:{name}=VALUE.", *fixes)
    if flag.type.startswith("ccstr"):
        return None
    if flag.type != "double":
        is_whole = isinstance(option.value, int) and not (table.jdk <= 8 and "0x" in written.lower())
        if is_whole and (as_number(option.value) or 0) < 0 and not flag.type.startswith("int"):
            return refused("It may not be negative.")
        return None if is_whole else _bad_number(option)
    if option.value is None or (table.jdk <= 17 and (written.startswith(".") or written.endswith("."))):
        return _bad_number(option)
    if table.jdk <= 8 and isinstance(option.value, int):
        fixes = [make_option(name, float(option.value))] if option.topic != "private" else []
        return refused("JDK 8 wants a decimal point in this value.", *fixes)
    return None


def range_fault(option: Option, flag: Flag, table: FlagTable) -> Fault | None:
    value = as_number(option.value)
    if value is None:
        return None
    if option.name == "ThreadStackSize":
        value /= KIB
    if flag.low is not None and value < flag.low:
        return refused(f"JDK {table.jdk} takes at least {value_text(option.name, flag.low)}.")
    if value <= _TYPE_LIMITS.get(flag.type, 2**64 - 1) and (flag.high is None or value <= flag.high):
        return None
    if flag.high is None:
        return refused("Its value is too large.")
    # The nearest valid value is a fair guess only when too much was asked for.
    nearest = {"MaxTenuringThreshold": min(flag.high, 15), "G1HeapRegionSize": max(flag.high, MIB)}
    fixes = [option.with_value(int(nearest[option.name]))] if option.name in nearest else []
    return refused(f"JDK {table.jdk} takes at most {value_text(option.name, flag.high)}.", *fixes)


def _missing_fault(option: Option, table: FlagTable) -> Fault | None:
    if option.form == "xlog":
        return None if option.name == "-Xloggc" else refused("-Xlog exists only from JDK 9 on.")
    if not option.is_hotspot:
        return refused("It is an OpenJ9 option, which HotSpot does not know.")
    if option.form == "unknown":
        return _unknown_word_fault(option, table)
    status = table.launcher[option.name] if option.form == "launcher" else table.unlisted.get(option.name)
    if status is None and table.jdk == 8:  # which compares only the start of the name
        ignored = tuple(name for name, fate in table.unlisted.items() if fate == "ignored")
        status = "ignored" if option.name.startswith(ignored) else None
    if status == "accepted":
        return None
    if status == "deprecated":
        return Fault("deprecated", _DEPRECATED, _successor(option, table))
    if status == "ignored":
        return Fault("ineffective", f"JDK {table.jdk} ignores it, with a warning.", _successor(option, table))
    if option.form == "launcher":
        return refused(f"JDK {table.jdk} does not have this option.")
    if knowledge.found_elsewhere(option.name, table.jdk):
        return unverified(option.name, table)
    if tables.type_of(option.name) is None:
        return _typo_fault(option, table)
    having = [jdk for jdk in tables.KNOWN if option.name in tables.table(jdk).flags]
    if having and having[0] > table.jdk:
        return refused(f"JDK {table.jdk} does not have it yet, though {having[0]} does.")
    heir = ": -Xlog took its place" if gc_logging.is_legacy(option) else ""
    return refused(f"JDK {table.jdk} no longer has it{heir}.", *_successor(option, table))


def _unknown_word_fault(option: Option, table: FlagTable) -> Fault:
    if isinstance(option.value, str) and (meant := parse_word(option.value)):
        return misspelt("The JVM does not know this option", meant.text, meant)
    close = meant_option(option.name)
    # Vendors add -X options.
    if (not close and option.name.startswith("-X")) or knowledge.found_elsewhere(option.name, table.jdk):
        return unverified(option.name, table)
    return unknown_name(table, "The JVM does not know this option", close)


def _typo_fault(option: Option, table: FlagTable) -> Fault:
    meant = tables.nearest_name(option.name)
    if meant is None or not (table.is_complete or tables.is_slip(option.name, meant)):
        if option.form == "bare" or knowledge.found_elsewhere(option.name):  # malformed, or on other JDKs
            return refused(f"JDK {table.jdk} has no such option.")
        return unverified(option.name, table)
    fixed = replace(option, name=meant, text=option.text.replace(option.name, meant, 1))
    can_fix = meant in table.flags and option.topic != "private" and option.value is not None
    return unknown_name(table, "The JVM has no flag of this name", meant, *([fixed] if can_fix else []))


def _successor(option: Option, table: FlagTable) -> tuple[Option, ...]:
    name, value = knowledge.section("successors").get(option.name), option.value
    if not name or not value or not table.accepts(name):
        return ()
    if option.name.endswith("Fraction"):
        value = round(100 / float(value), 2)
    return (make_option(name, value),)
