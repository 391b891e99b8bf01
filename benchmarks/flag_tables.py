"""Ask real JVMs what they accept and write advisor/flags/data/jdk*.json.

Run: uv run python -m benchmarks.flag_tables   (needs JAVA8_HOME to JAVA25_HOME)
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from advisor.flags import knowledge
from corpus import jdks

VERSIONS = (8, 11, 17, 21, 25)
UNLOCK = [f"-XX:+{name}" for name in knowledge.UNLOCKS.values()]
# A default that differs between these is the machine's or the heap's, not the JDK's.
MACHINES = (
    ["-XX:ActiveProcessorCount=2", "-XX:MaxRAM=1g"],
    ["-XX:ActiveProcessorCount=12", "-XX:MaxRAM=8g"],
    ["-XX:ActiveProcessorCount=4", "-XX:MaxRAM=64g", "-Xmx40g", "-Xms64m"],
)
# Whether these work, and their values, depend on the operating system or the processor.
HOST_DEPENDENT = re.compile(r".*(LargePage|HugePage|HugeTLB|SHM|NUMA).*|UseCompressed.*|ThreadStackSize")
# Their listed defaults only mean "no limit" or "the JVM decides".
PLACEHOLDER = re.compile(r"\w*(Heap|New|Old|Region|TLAB|Memory)Size|\w+Threads")
UNLIMITED = 2**62
VENDOR = re.compile(r"AzCRS\w+|UseCRS")
ROW = re.compile(r"\s*(?P<type>\w+) +(?P<name>\w+) +:?= (?P<value>.*?) *\{(?P<kind>[^}]*)\}.*")
RANGE_ROW = re.compile(r"\s*\w+ +(\w+) +\[ *(-?[\d.]+) +\.\.\. +(-?[\d.]+) *\].*")
NOTICE = re.compile(r"[Ii]gnoring option (\w+)|Option (\w+) was deprecated|-XX:[+-]?(\w+) is deprecated")


class Outcome(NamedTuple):
    starts: bool
    text: str

    @property
    def warnings(self) -> list[str]:
        return [line for line in self.text.splitlines() if re.search(r"(?i)warning", line)]


def start(version: int, options: Iterable[str]) -> Outcome:
    """Start a JVM in a scratch folder, which takes any log or crash file."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [str(jdks.java(version)), *options, "-version"],
            cwd=folder,
            env={},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=120,
        )
    return Outcome(done.returncode == 0, done.stdout.decode(errors="replace"))


def listing(version: int, options: list[str]) -> dict[str, re.Match[str]]:
    outcome = start(version, [*UNLOCK, *options, "-XX:+PrintFlagsFinal"])
    rows = map(ROW.fullmatch, outcome.text.splitlines() if outcome.starts else [])
    return {row["name"]: row for row in rows if row and not VENDOR.fullmatch(row["name"])}


def typed(row: re.Match[str]) -> bool | int | float | str:
    value = row["value"].strip()
    if row["type"].startswith("ccstr"):
        return value
    parsed: bool | int | float = json.loads(value)
    return parsed


def spelled(row: re.Match[str]) -> str:
    if row["type"] == "bool":
        return f"-XX:{'+' if typed(row) else '-'}{row['name']}"
    return f"-XX:{row['name']}={row['value'].strip()}"


def printed_ranges(version: int) -> dict[str, list[float]]:
    text = start(version, [*UNLOCK, "-XX:+UseSerialGC", "-XX:+PrintFlagsRanges"]).text
    rows = filter(None, map(RANGE_ROW.fullmatch, text.splitlines()))
    return {row[1]: [json.loads(row[2]), json.loads(row[3])] for row in rows}


def with_collector(name: str) -> list[str]:
    """The selector under which a flag has an effect."""
    if knowledge.selected_by(name):
        return []
    return [f"-XX:+{knowledge.selector_of(knowledge.checker_of(name))}"]


def probed_ranges(rows: dict[str, re.Match[str]]) -> tuple[dict[str, list[Any]], list[str]]:
    """JDK 8 prints no ranges: try it at the ends of 11's. Also lists those that only the owner enforces."""
    ranges: dict[str, list[Any]] = {}
    owner_only = []
    for name, (low, high) in printed_ranges(11).items():
        if name not in rows or knowledge.topic_of(name) != "memory" or name == "ThreadStackSize":
            continue

        def refuses(value: float, collector: list[str], name: str = name) -> bool:
            return not start(8, [*UNLOCK, "-Xmx64m", *collector, f"-XX:{name}={value}"]).starts

        owner = with_collector(name)
        too_low = low - 1 if 0 < low <= 1024 and refuses(low - 1, owner) else None
        too_high = high + 1 if high <= 1024 and refuses(high + 1, owner) else None
        if too_high is not None and refuses(high, owner):
            too_high = high
        outside = too_high if too_high is not None else too_low
        if outside is not None:
            ranges[name] = [None if too_low is None else low, None if too_high is None else too_high - 1]
            if not refuses(outside, ["-XX:+UseSerialGC"]):
                owner_only.append(name)
    return ranges, owner_only


def defaults(version: int, names: Iterable[str]) -> dict[str, Any]:
    """Per flag one value, or one per collector where they differ; null where the machine decides."""
    runs = {
        collector: [listing(version, [f"-XX:+{selectors[0]}", *machine]) for machine in MACHINES]
        for collector, selectors in knowledge.section("selectors").items()
    }
    table: dict[str, Any] = {}
    for name in names:
        values = {c: {typed(run[name]) for run in found if run} for c, found in runs.items() if any(found)}
        steady = {c: seen.pop() if len(seen) == 1 else None for c, seen in values.items()}
        steady = {c: None if isinstance(v, int) and v > UNLIMITED else v for c, v in steady.items()}
        if PLACEHOLDER.fullmatch(name) and name != "MinTLABSize":
            continue
        if HOST_DEPENDENT.fullmatch(name) and set(steady.values()) != {False}:
            continue
        if len(set(steady.values())) > 1:
            table[name] = steady
        elif None not in steady.values():
            table[name] = next(iter(steady.values()))
    return table


def retired_names(version: int, listed: Iterable[str]) -> set[str]:
    """Names that the JVM knows but does not list, found by offering it every word in its own library."""
    library = next(Path(str(jdks.java(version))).resolve().parents[1].rglob("server/libjvm.*")).read_bytes()
    words = {word.decode() for word in re.findall(rb"(?<=\0)(?:-XX:[+-]?)?([A-Z]\w{5,60})=?(?=\0)", library)}
    candidates = sorted(
        words - set(listed) - {"PrintVMOptions", "PrintFlagsInitial", "Flags", "VMOptionsFile"}
    )
    found = {word.decode() for word in re.findall(rb"\0-XX:[+-]?([A-Z]\w+)=?(?=\0)", library)}
    if version == 8:  # where IgnoreUnrecognizedVMOptions silences the notices too
        words_only = (name for name in candidates if re.fullmatch(r"(CMS|[A-Z][a-z]+)[A-Z][A-Za-z]+", name))
        found |= {name for name in words_only if start(8, [f"-XX:+{name}"]).starts}
    for at in range(0, len(candidates), 2000):
        batch = [f"-XX:+{name}" for name in candidates[at : at + 2000]]
        found |= noticed(start(version, ["-XX:+IgnoreUnrecognizedVMOptions", *batch]).text)
    return found - {"Flags", "VMOptionsFile"}


def noticed(text: str) -> set[str]:
    return {next(filter(None, match)) for match in NOTICE.findall(text)}


def verdict(outcome: Outcome) -> str:
    if not outcome.starts:
        return "refused"
    if re.search(r"(?i)ignoring (obsolete )?option|has been removed", outcome.text):
        return "ignored"
    return "deprecated" if outcome.warnings else "accepted"


def unlisted(version: int, names: Iterable[str]) -> dict[str, str]:
    """What becomes of flags that the JVM does not list. Those it refuses are left out."""
    found = {}
    for name in sorted(names):
        outcome = start(version, [f"-XX:+{name}"])
        if not outcome.starts and (knowledge.topic_of(name) != "private" or "Unexpected" in outcome.text):
            outcome = start(version, [f"-XX:{name}=4"])
        if outcome.starts:
            found[name] = verdict(outcome)
    return found


def deprecated(version: int, rows: dict[str, re.Match[str]]) -> list[str]:
    """Warnings come while the options are read, so one start shows all. JDK 8 warns later, one by one."""
    if version > 8:
        settable = [spelled(row) for row in rows.values() if not row["name"].startswith(("Unlock", "Print"))]
        printing = [spelled(row) for row in rows.values() if row["name"].startswith("Print")]
        warned: set[str] = set()
        pending = printing + settable
        while pending:
            text = start(version, [*UNLOCK, *pending, "-XX:StopHere"]).text
            warned |= noticed(text)
            stuck = next((at for at, word in enumerate(pending) if f"'{word[4:]}'" in text), len(pending))
            pending = pending[stuck + 1 :]
        for name in ("PrintGC", "PrintGCDetails"):  # these warn only when on
            warned |= noticed(start(version, [f"-XX:+{name}"]).text)
        return sorted(warned & set(rows))
    names = []
    for name, row in rows.items():
        if knowledge.topic_of(name) == "memory" and not knowledge.selected_by(name):
            word = f"-XX:+{name}" if row["type"] == "bool" else spelled(row)
            if "deprecated" in start(8, [*UNLOCK, "-Xmx16m", *with_collector(name), word]).text:
                names.append(name)
    return names


def launcher_options(version: int) -> dict[str, str]:
    launcher = knowledge.section("launcher")
    words = {word: word for word in launcher["plain"]}
    words |= {name: f"{name}={value}" for name, value in launcher["valued"].items()}
    words |= {old: old + "64m" * (len(old) == 3) for old in launcher["old_spellings"]}
    return {name: verdict(start(version, [word])) for name, word in words.items()}


def unified_logging(version: int) -> dict[str, list[str]]:
    text = start(version, ["-Xlog:help"]).text

    def section(title: str) -> list[str]:
        found = re.search(rf"Available log {title}: *\n(.*)", text)
        return re.findall(r"\w+", found[1]) if found else []

    features = {
        "async": "-Xlog:async",
        "async:stall": "-Xlog:async:stall",
        "async:drop": "-Xlog:async:drop",
        "foldmultilines": "-Xlog:gc:file=gc.log::foldmultilines=true",
    }
    return {
        "tags": section("tags"),
        "levels": section("levels"),
        "decorators": section("decorators"),
        "features": [name for name, word in features.items() if start(version, [word]).starts],
    }


def describe(version: int, rows: dict[str, re.Match[str]], every_name: set[str]) -> dict[str, Any]:
    ranges, owner_only = (printed_ranges(version), []) if version > 8 else probed_ranges(rows)
    flags = {}
    for name, row in rows.items():
        gate = next((gate for gate in knowledge.UNLOCKS if gate in row["kind"]), "")
        flags[name] = [row["type"], "" if name.startswith("Unlock") else gate, *ranges.get(name, ())]
    shown = [name for name in rows if knowledge.topic_of(name) != "private"]
    return {
        "version": re.findall(r'version "([\d._]+)', start(version, []).text)[0],
        "flags": flags,
        "range_only_under_owner": owner_only,
        "defaults": defaults(version, shown),
        "deprecated": deprecated(version, rows),
        "unlisted": unlisted(version, every_name - set(rows)),
        "launcher": launcher_options(version),
        "xlog": unified_logging(version),
    }


def as_json(table: dict[str, Any]) -> str:
    """One entry a line, so that a new JDK build gives a readable diff."""

    def compact(value: Any) -> str:
        return json.dumps(value, separators=(",", ":"))

    def section(value: Any) -> str:
        if not isinstance(value, dict):
            return compact(value)
        return "{\n" + ",\n".join(f"{compact(k)}:{compact(v)}" for k, v in value.items()) + "\n}"

    return "{\n" + ",\n".join(f"{compact(key)}:{section(value)}" for key, value in table.items()) + "\n}\n"


def main() -> None:
    missing = [f"JAVA{version}_HOME" for version in VERSIONS if jdks.java(version) is None]
    if missing:
        sys.exit(f"Set {', '.join(missing)}: each table needs the flag names of all five JDKs.")
    rows = {version: listing(version, ["-XX:+UseSerialGC"]) for version in VERSIONS}
    every_name = set(knowledge.section("releases")[7]["added"]) | set(knowledge.section("successors"))
    for version in VERSIONS:
        every_name |= set(rows[version]) | retired_names(version, rows[version])

    def write(version: int) -> None:
        table = describe(version, rows[version], every_name)
        (knowledge.DATA / f"jdk{version}.json").write_text(as_json(table))
        print(f"JDK {table['version']}: {len(table['flags'])} flags, {len(table['unlisted'])} unlisted")

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, VERSIONS))


if __name__ == "__main__":
    main()
