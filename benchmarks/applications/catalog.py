"""The applications and the matrix of settings, as their YAML files describe them."""

from pathlib import Path

import msgspec

MATRIX = Path(__file__).with_name("matrix.yaml")
Flags = tuple[str, ...]


class BenchmarkError(Exception):
    """Something is not installed, or a run failed for another reason than its flags."""


class Application(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    driver: str
    arguments: dict[str, int]
    minimum_mb: int
    seconds: float
    limit_seconds: float
    set_aside: bool = False
    debian: tuple[str, ...] = ()
    pypi: tuple[str, ...] = ()
    jars: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def is_server(self) -> bool:
        return "seconds" in self.arguments

    def heap_mb(self, multiple: float) -> int:
        """In steps of 8 MB, which no collector rounds further."""
        return round(self.minimum_mb * multiple / 8) * 8


class Team(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    heap: float
    flags: str
    runs: int = 1
    server_runs: int = 1

    def runs_of(self, application: Application) -> int:
        return self.server_runs if application.is_server else self.runs


class Matrix(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    heaps: list[float]
    server_heaps: list[float]
    collectors: dict[str, str]
    teams: dict[str, Team]


def applications() -> list[Application]:
    return msgspec.yaml.decode(MATRIX.with_name("applications.yaml").read_bytes(), type=list[Application])


def matrix(path: Path = MATRIX) -> Matrix:
    return msgspec.yaml.decode(path.read_bytes(), type=Matrix)
