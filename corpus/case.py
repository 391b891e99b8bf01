"""The cases in `cases/*.yaml`, each expanded to one recording for every JDK and logging level."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
import yaml

from corpus import options
from corpus.options import Collector, Extra, Level

Kind = Literal["format", "trouble", "note", "healthy"]

_FOLDER = Path(__file__).parent / "cases"
_FILES: dict[Kind, str] = {
    "format": "formats.yaml",
    "trouble": "troubles.yaml",
    "note": "notes.yaml",
    "healthy": "healthy.yaml",
}


class Case(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of a case file. The corpus README explains the fields."""

    name: str
    collector: Collector
    jdks: list[int]
    flags: str
    workload: dict[str, int | float]
    planted: str | None = None
    levels: tuple[Level, ...] = ("standard",)
    extras: tuple[Extra, ...] = ()
    shows: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    out_of_memory: bool = False
    select_collector: bool = True
    cpus: int | None = None
    freeze_seconds: float | None = None
    keep_plain: bool = False


@dataclass(frozen=True)
class Recording:
    case: Case
    kind: Kind
    jdk: int
    level: Level

    @property
    def name(self) -> str:
        """The log's path within the corpus, without `.log` or `.log.gz`."""
        if self.kind == "format":
            return f"formats/{self.case.name}-jdk{self.jdk}-{self.level}"
        return f"{self.case.collector}/{self.case.name}-jdk{self.jdk}"

    @property
    def flags(self) -> list[str]:
        case = self.case
        selection = options.collector_flags(case.collector, self.jdk) if case.select_collector else []
        return [*selection, *case.flags.split()]

    @property
    def logging(self) -> list[str]:
        return options.logging_flags(self.case.collector, self.jdk, self.level, self.case.extras)


def recordings() -> list[Recording]:
    return [
        Recording(case, kind, jdk, level)
        for kind, file in _FILES.items()
        for case in msgspec.convert(yaml.safe_load((_FOLDER / file).read_text()), list[Case])
        for jdk in case.jdks
        for level in case.levels
    ]
