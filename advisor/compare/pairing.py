"""Find each service's baseline by name. What cannot be paired is kept, so that the report names it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from string import digits

from advisor.compare.strata import are_alike
from advisor.model.collectors import TRAITS
from advisor.model.report import RunReport
from advisor.services.groups import Group, place
from advisor.services.names import Service, words_of

# From the surest to the least sure. The last ones find `orders/app.log` under another folder.
_KEYS: tuple[Callable[[Service], Hashable], ...] = (
    lambda service: service.name.lower(),
    lambda service: service.short_name,
    lambda service: service.stems[-3:],
    lambda service: service.stems[-2:],
    lambda service: service.stems[-1:],
)
# Words that say which side of a comparison a log is, and not which service. `gc` is a log without a name.
_SIDES = {
    *"old new before after main master pr mr base baseline candidate head tuned a b gc stdin".split(),  # noqa: SIM905
    *(name.rstrip(digits) for name in TRAITS if name),
}

_Match = tuple[list[Group], list[Group]]


@dataclass
class Pair:
    candidate: list[Group]  # empty for a service that only the baseline has
    reports: list[list[Group]] = field(default_factory=list)  # its part of each baseline, the oldest first
    is_by_name: bool = True

    @property
    def runs(self) -> list[RunReport]:
        return runs_in(self.candidate)

    @property
    def names(self) -> list[str]:
        return [group.service.name for group in self.candidate or self.reports[-1]]

    @property
    def doubt(self) -> str | None:
        """Where the names and the JVMs both speak against the two sides being one service."""
        if self.is_by_name:
            return None
        (was, (old, *_)), (now, (new, *_)) = self.reports[-1][0], self.candidate[0]
        before, after = ({word.rstrip(digits) or word for word in words_of(each.name)} for each in (was, now))
        is_related = before & after or not _SIDES.isdisjoint(before | after)
        is_other_jvm = (
            old.jvm.collector != new.jvm.collector and old.jvm.heap_max_bytes != new.jvm.heap_max_bytes
        )
        are_pods = all(place(run).workload is not None for run in (old, new))
        if (was.is_given and now.is_given) or are_pods or (is_other_jvm and not is_related):
            return f"{now.name} does not look like the baseline's {was.name}; if it is, give --service NAME"
        return None


def runs_in(groups: Sequence[Group]) -> list[RunReport]:
    return [run for group in groups for run in group.runs]


def pair(baselines: Sequence[Sequence[Group]], candidate: Sequence[Group]) -> list[Pair]:
    """`baselines` has the services of each saved report, or of the logs, the oldest first."""
    matches = [_match(groups, candidate) for groups in baselines]
    if baselines and not any(matches) and all(map(_is_one_service, (*baselines, candidate))):
        return [Pair(list(candidate), list(map(list, baselines)), is_by_name=False)]
    pairs = {group.service.name: Pair([group]) for group in candidate}
    for old, new in (match for each in matches for match in each):
        whole = pairs[new[0].service.name]
        for other in (pairs[group.service.name] for group in new):
            if other is not whole:
                whole.candidate += other.candidate
                pairs |= dict.fromkeys(other.names, whole)
        whole.reports.append(old)
    found = list({id(each): each for each in pairs.values()}.values())
    return found + _lacking(baselines, matches)


def _match(baseline: Sequence[Group], candidate: Sequence[Group]) -> list[_Match]:
    matches: list[_Match] = []
    taken: set[int] = set()
    for key in _KEYS:
        buckets: dict[Hashable, _Match] = defaultdict(lambda: ([], []))
        for side, groups in enumerate((baseline, candidate)):
            for group in groups:
                buckets[key(group.service)][side].append(group)
        for value, (old, new) in buckets.items():
            # What a service shares with one that is already paired does not tell which it is.
            is_free = taken.isdisjoint(map(id, old + new))
            if value and old and new and is_free and _is_one_service(old) and _is_one_service(new):
                matches.append((old, new))
                taken.update(map(id, old + new))
    return matches


def _is_one_service(groups: Sequence[Group]) -> bool:
    """Repeats of a test may have any names, such as `monday` and `tuesday`."""
    return len(groups) == 1 or are_alike(runs_in(groups))


def _lacking(baselines: Sequence[Sequence[Group]], matches: Sequence[Sequence[_Match]]) -> list[Pair]:
    """A service that a later report of the same system no longer has is gone, and not missing."""
    lacking: dict[str, Pair] = {}
    later: set[str] = set()
    for groups, own in zip(reversed(baselines), reversed(matches), strict=True):
        paired = {id(group) for old, _ in own for group in old}
        shared = {group.service.name for _, new in own for group in new}
        if later.isdisjoint(shared):
            for group in groups:
                if id(group) not in paired:
                    lacking.setdefault(group.service.name, Pair([], [[group]]))
        later |= shared
    return list(lacking.values())
