"""What the user says of each service: which logs are its, and its flags, limits and budgets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from advisor.deployments import File, launches_in
from advisor.facts.setup import Given
from advisor.model.errors import InputError
from advisor.pipeline.given_flags import read_flags
from advisor.pipeline.run_report import Request
from advisor.rulebook.config import ServiceConfig, check_service_name
from advisor.services.names import Patterns, Service, answering_to
from advisor.services.places import place_of

if TYPE_CHECKING:
    from advisor.deployments.launch import Launch

_OWN_LOGS = ("{}", "{}.*", "{}[-_]gc*", "gc[-_.]{}.*")


class Roster(NamedTuple):
    patterns: Patterns
    entries: Mapping[str, ServiceConfig]

    def for_baseline(self) -> "Roster":
        """The baseline may have run with other flags."""
        entries = {
            name: each._replace(flags="", flags_files=[], jdk=None) for name, each in self.entries.items()
        }
        return self._replace(entries=entries)

    def entries_for(self, services: Sequence[Service]) -> dict[str, str]:
        """The key of each service's entry. One with the very name wins."""
        near = {name: key for key in self.entries for name in answering_to(key, services)}
        return near | {each.name: each.name for each in services if each.name in self.entries}

    def requests(
        self, services: Sequence[Service], general: Request, nearby: Sequence[File] = ()
    ) -> dict[str, Request]:
        """By each service's name. What is said of one service wins over what is said of all."""
        services = list(dict.fromkeys(services))
        named = _launches_by_name(general.launches, services)
        found = _launches_by_name(list(_readable(nearby)), services)
        keys = self.entries_for(services)
        requests = {}
        for name in (service.name for service in services):
            others = [each for each in general.launches if not (named and each.workload)]
            request = _with_launches(general, named.get(name) or others or found.get(name, []))
            requests[name] = _with_entry(request, self.entries[keys[name]]) if name in keys else request
        return requests


def read_roster(entries: Mapping[str, ServiceConfig], namings: Sequence[str], gated: Sequence[str]) -> Roster:
    """`namings` are those of --service. One without a pattern takes the logs that no other has."""
    patterns: dict[str, list[str]] = {}
    rest = []
    for name, _, pattern in (naming.partition("=") for naming in namings):
        try:
            check_service_name(name)
        except ValueError as error:
            raise InputError(f"--service: {error}") from None
        if pattern:
            patterns.setdefault(name, []).append(pattern)
        else:
            rest.append(name)
    if rest[1:]:
        raise InputError(
            "only one --service can do without a pattern; write NAME=PATTERN, or pick services with --gate"
        )
    for name, entry in entries.items():
        patterns.setdefault(name, []).extend(entry.logs)
    for name in filter(_would_lose_its_end, (*gated, *entries)):
        patterns[name] = patterns.get(name) or [each.format(name) for each in _OWN_LOGS]
    for name in rest:
        patterns[name] = [*patterns.pop(name, []), "*"]
    return Roster(patterns, entries)


def _would_lose_its_end(name: str) -> bool:
    """In a path, the end of `route-53` passes for an ordinal. A user who says the name knows better."""
    place = place_of(name, name)
    has_suffix = place.replica or name[-1:].isdigit()
    return bool(has_suffix) and place.stems != (name,) and not place.replica_set


def _workload_of(launch: "Launch") -> str:
    """A pod's manifest has its own name, with the suffixes."""
    place = place_of(launch.workload, launch.workload)
    return launch.workload if place.workload is None else place.stems[place.workload]


def _readable(files: Sequence[File]) -> Iterator["Launch"]:
    """Nobody asked for a file that only lies among the logs, so a fault in it stops nothing."""
    for file in files:
        with suppress(InputError):
            yield from launches_in([file], is_one_jvm=False)


def _launches_by_name(launches: Sequence["Launch"], services: Sequence[Service]) -> dict[str, list["Launch"]]:
    """Those that match by both their workload and their container, or else by either."""
    matches: dict[str, list[tuple[int, Launch]]] = {}
    for launch in launches:
        names = filter(None, (_workload_of(launch), launch.container))
        meant = [answering_to(name, services) for name in names] or [set()]
        for name in meant[0] or meant[-1]:
            matches.setdefault(name, []).append((sum(name in each for each in meant), launch))
    return {
        name: [launch for score, launch in own if score == max(score for score, _ in own)]
        for name, own in matches.items()
    }


def _with_launches(request: Request, launches: Sequence["Launch"]) -> Request:
    budgets = {(each.max_pause, each.min_throughput) for each in launches}
    request = request._replace(launches=launches)
    return _with_budgets(request, *budgets.pop()) if len(budgets) == 1 else request


def _with_entry(request: Request, entry: ServiceConfig) -> Request:
    general = request.given
    options, deployments = read_flags(entry.flags, entry.flags_files)
    if deployments:
        request = _with_launches(request, launches_in(deployments, is_one_jvm=True))
    given = Given(
        options if options is not None or deployments else general.options,
        entry.jdk or general.jdk,
        entry.cpus or general.cpus,
        entry.memory or general.memory,
    )
    return _with_budgets(request._replace(given=given), entry.max_pause, entry.min_throughput)


def _with_budgets(request: Request, max_pause: float | None, min_throughput: float | None) -> Request:
    general = request.budgets
    min_throughput = general.min_throughput if min_throughput is None else min_throughput
    own = general._replace(max_pause=max_pause or general.max_pause, min_throughput=min_throughput)
    return request._replace(budgets=own)
