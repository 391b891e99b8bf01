"""The user's configuration: thresholds, ignored rules, budgets and services."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, field

from advisor.model.expressions import Mistake, Scalar, Spec
from advisor.model.goal import Goal
from advisor.model.units import read_cpus, read_memory, read_pause, read_throughput
from advisor.rulebook.documents import at, read_document

FailOn = Literal["critical", "warning", "regression"]
T = TypeVar("T")


class _Budgets(Spec):
    max_pause: Scalar | None = None
    min_throughput: Scalar | None = None


class _ServiceSpec(Spec):
    logs: str | list[str] = []
    flags: str | list[str] = []
    flags_file: str | list[str] = []
    jdk: Annotated[int, Meta(ge=6, le=99)] | None = None
    cpus: Scalar | None = None
    memory: Scalar | None = None
    budgets: _Budgets = field(default_factory=_Budgets)


class _ConfigSpec(Spec):
    thresholds: dict[str, dict[str, Scalar]] = {}
    ignore: dict[str, str | None] = {}
    budgets: _Budgets = field(default_factory=_Budgets)
    fail_on: FailOn | list[FailOn] = []
    goal: Goal | None = None
    services: dict[str, _ServiceSpec | None] = {}
    gate: str | list[str] = []


class ServiceConfig(NamedTuple):
    logs: list[str]  # patterns, for when its name cannot be told from their paths
    flags: str
    flags_files: list[Path]
    jdk: int | None
    cpus: int | None
    memory: int | None
    max_pause: float | None
    min_throughput: float | None


class Config(NamedTuple):
    path: Path
    thresholds: dict[str, dict[str, Scalar]]
    ignore: dict[str, str]  # rule to reason
    max_pause: float | None
    min_throughput: float | None
    fail_on: list[FailOn]
    goal: Goal | None
    services: dict[str, ServiceConfig]
    gate: list[str]


def check_service_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w./-]{0,99}", name):
        raise ValueError(f"{name!r} is not a name for a service; use letters, digits and the marks . / - _")
    return name


def load_config(path: Path) -> Config:
    spec = read_document(path, _ConfigSpec)
    for rule, reason in spec.ignore.items():
        with at(path, "ignore", rule):
            if not (reason or "").strip():
                raise Mistake(f"give the reason for ignoring {rule}; the report prints it")
    ignore = {rule: " ".join(str(reason).split()) for rule, reason in spec.ignore.items()}
    services = {
        name: _service(path, name, service or _ServiceSpec()) for name, service in spec.services.items()
    }
    max_pause, min_throughput = _budgets(path, spec.budgets)
    fail_on: list[FailOn] = _listed(spec.fail_on)
    return Config(
        path,
        spec.thresholds,
        ignore,
        max_pause,
        min_throughput,
        fail_on,
        spec.goal,
        services,
        _listed(spec.gate),
    )


def _service(path: Path, name: str, spec: _ServiceSpec) -> ServiceConfig:
    with at(path, "services", name):
        check_service_name(name)
    return ServiceConfig(
        _listed(spec.logs),
        " ".join(_listed(spec.flags)),
        [path.parent / file for file in _listed(spec.flags_file)],
        spec.jdk,
        _read(read_cpus, spec.cpus, path, "services", name, "cpus"),
        _read(read_memory, spec.memory, path, "services", name, "memory"),
        *_budgets(path, spec.budgets, "services", name),
    )


def _budgets(path: Path, spec: _Budgets, *keys: str) -> tuple[float | None, float | None]:
    return (
        _read(read_pause, spec.max_pause, path, *keys, "budgets", "max_pause"),
        _read(read_throughput, spec.min_throughput, path, *keys, "budgets", "min_throughput"),
    )


def _read(read: Callable[[str], T], value: Scalar | None, path: Path, *keys: str) -> T | None:
    with at(path, *keys):
        return None if value is None else read(str(value))


def _listed(value: T | list[T]) -> list[T]:
    return value if isinstance(value, list) else [value]
