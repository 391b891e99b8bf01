"""Analysed runs, grouped by service and by how their JVMs are set up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from advisor.model.collectors import TRAITS
from advisor.model.report import RunReport
from advisor.model.units import Unit, show
from advisor.services.names import Patterns, Service, answering_to, services_at
from advisor.services.places import Place, place_of

Runs = Sequence[RunReport]

SAME_HEAP = 1.2  # a share of the machine's memory differs this much from node to node


class Group(NamedTuple):
    service: Service
    runs: list[RunReport]


def place(run: RunReport) -> Place:
    return place_of(run.name, run.files[0] if run.files else "")


def groups_of(runs: Runs, patterns: Patterns | None = None) -> list[Group]:
    """One for each name. Runs of an older report have none, and get it from their paths."""
    known = [run.service and run.service.partition(" (")[0] for run in runs]
    groups: dict[str, Group] = {}
    for run, service in zip(runs, services_at(list(map(place, runs)), patterns or {}, known), strict=True):
        groups.setdefault(service.name, Group(service, [])).runs.append(run)
    return list(groups.values())


def label_runs(runs: Runs, patterns: Patterns | None = None) -> None:
    """Give each run its service. Unlike JVMs under one name are several, unless they are known replicas."""
    for service, own in groups_of([run for run in runs if run.files], patterns):
        kinds = kinds_of(own)
        if service.is_given or _are_replicas(kinds):
            kinds = [own]
        for kind in kinds:
            for run in kind:
                run.service = f"{service.name} ({_described(kind, kinds)})" if kinds[1:] else service.name


def _are_replicas(kinds: Sequence[Runs]) -> bool:
    """Pods are, and so are numbered names such as `kafka-0`, unless one of those holds several kinds."""
    names = [name for kind in kinds for name in {place(run).replica for run in kind}]
    are_pods = all(place(run).workload is not None for kind in kinds for run in kind)
    return are_pods or (all(names) and len(set(names)) == len(names))


def runs_called(name: str, groups: Sequence[Group]) -> list[RunReport]:
    """JVMs that only their kinds tell apart also answer to those, such as `G1`."""
    meant = answering_to(name, (group.service for group in groups))
    named = [run for service, runs in groups for run in runs if service.name in meant or run.service == name]
    kinds = ((run, (run.service or "").partition(" (")[2][:-1]) for _, runs in groups for run in runs)
    return named or [run for run, kind in kinds if name.lower() in kind.lower().split(", ") and kind]


def kinds_of(runs: Runs) -> list[list[RunReport]]:
    """By collector, heap and JDK."""
    collectors = list(TRAITS)
    kinds = [list(runs)]
    measures: list[tuple[Callable[[RunReport], float | None], float]] = [
        (lambda run: run.jvm.collector and collectors.index(run.jvm.collector) + 1, 1),
        (lambda run: run.jvm.heap_max_bytes, SAME_HEAP),
        (lambda run: run.jvm.jdk, 1),
    ]
    for measure, gap in measures:
        kinds = [part for kind in kinds for part in split_at_gaps(kind, measure, gap)]
    return kinds


def split_at_gaps(
    runs: Runs, measure: Callable[[RunReport], float | None], gap: float
) -> list[list[RunReport]]:
    """Wherever a value is over `gap` times the next smaller. Runs without one stay with the rest, if those agree."""
    values = sorted({value for run in runs if (value := measure(run))})
    ranks, rank = {}, 0
    for smaller, value in zip(values[:1] + values, values, strict=False):
        rank += value > smaller * gap
        ranks[value] = rank
    parts: dict[int, list[RunReport]] = {}
    for run in runs:
        parts.setdefault(ranks.get(measure(run) or 0, -1 if rank else 0), []).append(run)
    return list(parts.values())


def _described(kind: Runs, kinds: Sequence[Runs]) -> str:
    collector = next(filter(None, (run.jvm.collector for run in kind)), None)
    heap = max(run.jvm.heap_max_bytes or 0 for run in kind)
    jdks = [max(run.jvm.jdk or 0 for run in each) for each in (kind, *kinds)]
    jdk = len(set(jdks)) > 1 and jdks[0] and f"JDK {jdks[0]}"
    facts = (collector and TRAITS[collector].title, heap and show(heap, Unit.SIZE), jdk)
    return ", ".join(str(fact) for fact in facts if fact) or "unknown JVM"
