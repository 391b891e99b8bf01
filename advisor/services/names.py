"""Name the services of logs that were given together. In doubt they stay apart, since a mean hides a regression."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from os.path import commonprefix
from pathlib import PurePath
from typing import NamedTuple

from advisor.services.places import Place, is_weak

Patterns = Mapping[str, Sequence[str]]  # for each service, the logs that the user says are its
Stems = tuple[str, ...]

_SUFFIX_LENGTH = 5
_FEWEST_DRAWN = 3


class Service(NamedTuple):
    name: str
    short_name: str = ""  # without the words that all services share, such as a Compose project's
    stems: Stems = ()
    aliases: frozenset[str] = frozenset()  # what else the user may call it
    is_given: bool = False  # by the user, and not guessed


def words_of(name: str) -> list[str]:
    return re.split(r"[-_./ ]+", name.lower())


def answering_to(name: str, services: Iterable[Service]) -> set[str]:
    """The names of those that the user means by this one."""
    services = list(services)
    exact = {each.name for each in services if each.name == name}
    return exact or {each.name for each in services if name.lower() in each.aliases}


def services_at(
    places: Sequence[Place], patterns: Patterns, known: Sequence[str | None] = ()
) -> list[Service]:
    """One for each place. `known` has the names that a saved report gave them."""
    paths = _without_suffixes(_without_nodes(places), places)
    examples = dict(zip(paths, places, strict=True))
    own = _distinctive(list(examples))
    names = _names(own, examples)
    short = _shortened(list(names.values()))
    found = []
    for place, path, stored in zip(places, paths, known or [None] * len(places), strict=True):
        name = names[path]
        given = next((each for each, globs in patterns.items() if _matches(place, globs)), None)
        if given := given or (stored if stored != name else None):
            found.append(Service(given, given, (given,), frozenset({given.lower()}), is_given=True))
        else:
            short_name = short[name]
            aliases = {name, short_name, *name.split("/"), *own[path], *path[-1:]}
            aliases |= set(path[-2:]) if len(names) == 1 else set()
            found.append(Service(name, short_name, path, frozenset(map(str.lower, aliases))))
    return found


def _matches(place: Place, globs: Sequence[str]) -> bool:
    """A pattern stands for whole parts of the path, at any depth, or for the pod or process."""
    path = "/" + re.sub(r"[\\!]| \[(?=.*\]$)", "/", place.source).removesuffix("]") + "/"
    return any(fnmatchcase(path, f"*/{glob.removeprefix('./').strip('/')}/*") for glob in globs)


def _without_nodes(places: Sequence[Place]) -> list[Stems]:
    """Folders that share a replica set are nodes. Others above a pod may be namespaces, which keep it apart."""
    scopes = defaultdict(set)
    for place in places:
        if place.replica_set:
            scopes[place.stems[place.workload or 0], place.replica_set].add(place.scope)
    nodes = {scope for each in scopes.values() if len(each) > 1 for scope in each}
    depths = sorted({len(node) for node in nodes}, reverse=True)
    return [
        place.stems[next((depth for depth in depths if place.stems[:depth] in nodes), 0) :]
        for place in places
    ]


def _without_suffixes(paths: Sequence[Stems], places: Sequence[Place]) -> list[Stems]:
    """Other schedulers draw suffixes from any letters. Such a suffix shows only beside its like."""
    families = [dict(_families(path, place)) for path, place in zip(paths, places, strict=True)]
    suffixes = defaultdict(set)
    for family, suffix in (each for own in families for each in own.items()):
        suffixes[family].add(suffix)
    drawn = {family for family, own in suffixes.items() if _look_drawn(own)}
    return [
        next((each for each in own if each in drawn), path) for path, own in zip(paths, families, strict=True)
    ]


def _families(path: Stems, place: Place) -> Iterator[tuple[Stems, str]]:
    """The path without each suffix of five characters. Its last digits may have been taken for an ordinal."""
    for at, stem in enumerate(path if place.workload is None else ()):
        head, _, tail = stem.rpartition("-")
        number = re.match(r"\d*", place.source.rpartition(stem)[2])
        if head and number and len(suffix := tail + number[0]) == _SUFFIX_LENGTH:
            yield (*path[:at], head, *path[at + 1 :]), suffix


def _look_drawn(suffixes: set[str]) -> bool:
    """Words have no digits, and numbered hosts begin alike."""
    with_digits = [each for each in suffixes if not each.isalpha()]
    is_numbering = all(re.fullmatch(r"[a-z]+\d+", each) for each in with_digits)
    return len({each[:2] for each in suffixes}) >= _FEWEST_DRAWN and len(with_digits) > 1 and not is_numbering


def _distinctive(paths: Sequence[Stems]) -> dict[Stems, Stems]:
    """Each without the start and the end that all share."""
    if len(paths) < 2:
        return {path: path[-1:] for path in paths}
    rests = [path[len(commonprefix(paths)) :] for path in paths]  # noqa: RUF071
    shared_end = len(commonprefix([rest[:0:-1] for rest in rests]))  # noqa: RUF071
    return {path: rest[: len(rest) - shared_end] for path, rest in zip(paths, rests, strict=True)}


def _shortened(names: Sequence[str]) -> dict[str, str]:
    """Each without the first and last words that all share. One word is always left."""
    words = list(map(words_of, names))
    start = len(commonprefix([each[:-1] for each in words])) if names[1:] else 0  # noqa: RUF071
    end = len(commonprefix([each[:start:-1] for each in words])) if names[1:] else 0  # noqa: RUF071
    return {name: "-".join(each[start : len(each) - end]) for name, each in zip(names, words, strict=True)}


def _names(own: Mapping[Stems, Stems], examples: Mapping[Stems, Place]) -> dict[Stems, str]:
    namesakes = defaultdict(list)
    for path, stems in own.items():
        namesakes[_best_stem(stems, examples[path])].append(path)
    names = {}
    for stem, paths in namesakes.items():
        apart = _distinctive(paths) if paths[1:] else {paths[0]: ()}
        for path in paths:
            kept = [each for each in path if each == stem or each in apart[path]]
            names[path] = "/".join(kept if stem in kept else [*kept, stem])
    is_unique = len(set(names.values())) == len(names)
    return names if is_unique else {path: "/".join(path) or name for path, name in names.items()}


def _best_stem(stems: Stems, place: Place) -> str:
    if place.workload is not None:
        return place.stems[place.workload]
    strong = [stem for stem in stems if not is_weak(stem)]
    bare = re.search(r"[^\W\d_]+", PurePath(place.source).name)
    return (strong or stems or [place.file_stem or (bare[0] if bare else "jvm")])[-1]
