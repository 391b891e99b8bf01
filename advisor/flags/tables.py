"""What each JDK accepts, from the tables that benchmarks/flag_tables.py generates."""

import difflib
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec

from advisor.flags import knowledge
from advisor.flags.values import FlagValue
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector, JdkRange

MEASURED = (8, 11, 17, 21, 25)
KNOWN = (*MEASURED, 26, 27)  # the last two are the changes that knowledge.yaml lists, laid over 25
BEFORE_8 = 7  # the table for JDK 6 and 7, derived from that of 8
FIRST_UNIFIED = 9


class Flag(NamedTuple):
    type: str
    gate: str  # "experimental", "diagnostic" or ""
    low: float | None = None
    high: float | None = None


class FlagTable(NamedTuple):
    jdk: int
    version: str
    flags: dict[str, list[Any]]
    range_only_under_owner: list[str]
    defaults: dict[str, Any]
    deprecated: list[str]
    unlisted: dict[str, str]  # name to "ignored", "deprecated" or "accepted"
    launcher: dict[str, str]
    xlog: dict[str, list[str]]

    @property
    def is_complete(self) -> bool:
        """Whether a JVM listed its options. If not, it may have some that the table lacks."""
        return self.jdk <= MEASURED[-1]

    def flag(self, name: str) -> Flag | None:
        return Flag(*self.flags[name]) if name in self.flags else None

    def accepts(self, name: str) -> bool:
        return name in self.flags and name not in self.deprecated

    def default(self, name: str, collector: Collector | None) -> FlagValue | None:
        value = self.defaults.get(name)
        found: FlagValue | None = value.get(collector) if isinstance(value, dict) else value
        return found


@cache
def table(jdk: int) -> FlagTable:
    if jdk in MEASURED:
        return FlagTable(jdk, **msgspec.json.decode((knowledge.DATA / f"jdk{jdk}.json").read_bytes()))
    changes = knowledge.section("releases")[jdk]
    base = table(changes["from"])
    gone = {name for name in (*base.flags, *base.unlisted) if knowledge.matches(changes["removed"], name)}
    gone.update(changes["ignored"], knowledge.section("releases").get(base.jdk, {}).get("ignored", ()))
    flags = {name: row for name, row in base.flags.items() if name not in gone} | changes["added"]
    defaults = {name: value for name, value in base.defaults.items() if name in flags}
    for name, value in changes["defaults"].items():
        usual = {collector: base.default(name, collector) for collector in knowledge.section("selectors")}
        defaults[name] = usual | value if isinstance(value, dict) else value
    is_older = jdk < base.jdk  # it then takes without a warning what its successor retires
    fates = dict.fromkeys(base.unlisted, "accepted") if is_older else base.unlisted
    unlisted = {name: fate for name, fate in fates.items() if name not in gone}
    return base._replace(
        jdk=jdk,
        flags=flags,
        defaults=defaults,
        deprecated=[] if is_older else base.deprecated + changes["deprecated"],
        unlisted=unlisted | dict.fromkeys(changes["ignored"], "ignored"),
        launcher=base.launcher | changes["launcher"],
    )


@cache
def table_under(jdk: int, collector: Collector | None) -> FlagTable:
    """A collector that runs on a JDK without it proves a vendor's build that adds it."""
    own, backport = table(jdk), knowledge.section("backports").get(collector)
    if not (collector and backport) or knowledge.selector_of(collector) in own.flags:
        return own
    newer = table(backport["from"]).flags
    added = {name: row for name, row in newer.items() if knowledge.matches(backport["names"], name)}
    return own._replace(flags=own.flags | added)


def last_table_with(collector: Collector | None) -> int:
    return max(jdk for jdk in KNOWN if jdk <= TRAITS[collector].last_jdk)


@lru_cache(maxsize=8192)
def releases_for(jdk: JdkRange, name: str = "") -> tuple[int, ...]:
    """The JDKs whose tables speak for a range about one flag: a JDK's own, or both its neighbours'."""
    releases = {each for release in range(jdk.low, jdk.high + 1) for each in _stand_ins(release, name)}
    return tuple(sorted(releases))


@lru_cache(maxsize=8192)
def _stand_ins(release: int, name: str) -> list[int]:
    if release in KNOWN:
        return [release]
    for known in knowledge.section("follows"):
        if release in known["jdks"] and knowledge.matches(known["names"], name):
            return [known["table"]]
    is_logging = name.startswith("-Xlog") or knowledge.topic_of(name) == "logging"
    if is_logging and FIRST_UNIFIED <= release < 11:
        return [11]
    older = max((jdk for jdk in KNOWN if jdk < release), default=BEFORE_8)
    return [older, min((jdk for jdk in KNOWN if jdk > release), default=older)]


def tables_for(jdk: JdkRange, name: str = "", collector: Collector | None = None) -> list[FlagTable]:
    return [table_under(release, collector) for release in releases_for(jdk, name)]


@lru_cache(maxsize=4096)
def type_of(name: str) -> str | None:
    """A flag's type on any JDK, "retired" if one only remembers the name, None if none knows it."""
    for jdk in (*KNOWN, BEFORE_8):
        if flag := table(jdk).flag(name):
            return flag.type
    return "retired" if any(name in table(jdk).unlisted for jdk in MEASURED) else None


@cache
def _names_by_lower_case() -> dict[str, str]:
    return {name.lower(): name for jdk in KNOWN for name in (*table(jdk).flags, *table(jdk).unlisted)}


@lru_cache(maxsize=1024)
def nearest_name(name: str) -> str | None:
    """The flag that a name is likely a misspelling of."""
    names = _names_by_lower_case()
    close = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.82)
    if not close or knowledge.found_elsewhere(name):
        return None
    # Platforms and vendors add many flags with like names, but few of them are about memory.
    meant = names[close[0]]
    return meant if knowledge.topic_of(meant) != "private" or is_slip(name, meant) else None


def is_slip(written: str, meant: str) -> bool:
    """Whether two names differ by too little for both to exist."""
    same = difflib.SequenceMatcher(None, written.lower(), meant.lower()).get_matching_blocks()
    longest = max(len(written), len(meant))
    return longest - sum(block.size for block in same) <= (2 if longest > 6 else 1)
