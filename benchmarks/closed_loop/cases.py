"""The cases, and how a seed turns one into a command line and a workload."""

import random
import re
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from corpus.options import LOG_NAME, Collector, Extra, Level, collector_flags, logging_flags
from corpus.run import Parameters

# What a right answer looks like. Only `heap` allows a larger maximum heap.
Cure = Literal["heap", "flags", "none"]
Logging = Literal[Level, "plain"]
Program = Literal["workload", "tomcat"]

_FILES = Path(__file__).with_name("cases")
_RANGE = re.compile(r"(\d+)\.\.(\d+)")
_SIZE_FLAG = re.compile(r"(-Xm[sxn])(\d+)m")
_TRAFFIC = re.compile(r"garbage_mb|churn_mb|\w+_traffic_mb|humongous_count|requests")
_TRAFFIC_SPREAD = 0.15


class Family(msgspec.Struct, forbid_unknown_fields=True):
    """An entry of a case file: one case for each JDK. `A..B` in a flag or parameter is drawn from that range."""

    name: str
    collector: Collector
    jdks: list[int]
    flags: str
    workload: dict[str, float | str]
    symptoms: list[str] = []
    cure: Cure = "flags"
    program: Program = "workload"
    scale: tuple[float, float] = (0.9, 1.3)  # of the heap and of every amount in MB
    levels: list[Logging] = msgspec.field(default_factory=lambda: ["plain", "plain", "standard", "detailed"])
    extras: list[Extra] = []


class Case(NamedTuple):
    name: str
    is_sick: bool
    family: Family
    jdk: int
    level: Logging
    flags: list[str]
    logging: list[str]
    parameters: Parameters


def draw_cases(seed: int, load: float = 1) -> list[Case]:
    """`load` multiplies the work that a case does in its time, but not its heap or its live data."""
    return [
        _draw(family, jdk, seed, load, is_sick=file == "sick")
        for file in ("sick", "healthy")
        for family in msgspec.yaml.decode((_FILES / f"{file}.yaml").read_bytes(), type=list[Family])
        for jdk in family.jdks
    ]


def _draw(family: Family, jdk: int, seed: int, load: float, *, is_sick: bool) -> Case:
    name = f"{family.name}/{family.collector}-{jdk}"
    chance = random.Random(f"{seed} {name}")
    scale, level = chance.uniform(*family.scale), chance.choice(family.levels)

    def pick(text: str) -> str:
        return _RANGE.sub(lambda ends: str(chance.randint(int(ends[1]), int(ends[2]))), text)

    def amount(key: str, written: float | str) -> float:
        value = float(pick(str(written))) * (scale if key.endswith("_mb") else 1)
        if _TRAFFIC.fullmatch(key):
            value *= load * (1 + chance.uniform(-_TRAFFIC_SPREAD, _TRAFFIC_SPREAD))
        return round(value, 2) if key == "seconds" or value < 1 else round(value)

    sizes = _SIZE_FLAG.sub(
        lambda flag: f"{flag[1]}{2 * round(int(flag[2]) * scale / 2)}m", pick(family.flags)
    )
    flags = [*collector_flags(family.collector, jdk), *sizes.split()]
    parameters = {key: amount(key, written) for key, written in family.workload.items()}
    return Case(
        name, is_sick, family, jdk, level, flags, _logging(family, jdk, level), {**parameters, "seed": seed}
    )


def _logging(family: Family, jdk: int, level: Logging) -> list[str]:
    if level != "plain":
        return logging_flags(family.collector, jdk, level, family.extras)
    return [f"-Xloggc:{LOG_NAME}", "-XX:+PrintGCDetails"] if jdk == 8 else [f"-Xlog:gc*:file={LOG_NAME}"]
