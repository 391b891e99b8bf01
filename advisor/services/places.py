"""What a log's path says of its JVM, once all that changes from one start to the next is taken out."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from advisor.model.patterns import deferred

_DEEPEST = 12  # parts of a path, from its end

# Words that name no service, and words that do only where a path has nothing better.
_GENERIC = (
    "log|logs|gclogs|var|tmp|opt|out|stdout|stderr|stdin|json|current|previous|hs|err|jstat|pods|containers"
    "|container|namespaces|runs|nodes|hosts|ip|ec2|internal|jvm|pid"
)
_COUNTED = "run|round|repeat|rep|trial|attempt|iteration|iter|take|try|pod|node|host|instance|replica|jvm|gc"
_WEAK = "app|application|server|service|svc|main|java|catalina|console|output|results|test|process|worker"

_ENDINGS = deferred(
    r"(?:\.(?:log|txt|out|xml|jfr|json|gz|bz2|xz|zst|zip|tar|tgz|current|previous|old|[\d_-]+))+$", re.I
)
# Kubernetes draws its suffixes from consonants and digits, so that they never spell a word.
_RANDOM = "[bcdfghjklmnpqrstvwxz2456789]"
_MIXED = r"(?=[a-z]*\d+[a-z])"  # a letter after a digit, which few words have
_HASH = (
    r"(?!20\d\d[01]\d[0-3]\d-)"  # of a replica set, or a CronJob's time, but no date
    rf"(?:{_RANDOM}{{6,10}}|(?=[a-f]*\d)[\da-f]{{6,10}}|{_MIXED}[\da-z]{{8,10}})"
)
_JOB_SUFFIX = rf"(?:-\d+)?-(?!jdk|\d{{5}})(?:{_RANDOM}{{5}}|(?=[a-z]*\d+[a-z]+\d)[\da-z]{{5}})"
_POD = deferred(
    r"(?P<before>.*[_ ]|gc[-.])?(?P<workload>[a-z0-9][a-z0-9.-]*?)"
    rf"(?:-(?P<set>{_HASH})-[a-z0-9]{{5}}|{_JOB_SUFFIX}"
    rf"|-?{_RANDOM}{{5,15}}(?<=^[a-z0-9-]{{63}}))"  # a long name is cut, and its suffixes run together
    r"(?P<after>[-_. ].*)?"
)
_UID = r"(?=[\d-]*[a-f])[\da-f-]{6,}|\d{8}(?:-\d{4}){3}-\d{12}"
_IN_VAR_LOG_PODS = deferred(rf"(?P<namespace>[a-z0-9-]+)_(?P<pod>[a-z0-9.-]+)_(?:{_UID}|uid[\w-]*)")
_IN_VAR_LOG_CONTAINERS = deferred(
    r"(?P<pod>[a-z0-9.-]+)_(?P<namespace>[a-z0-9-]+)_(?P<container>[a-z0-9-]+)-[\da-f]{12,64}"
)


def _words(pattern: str) -> re.Pattern[str]:
    return deferred(rf"(?<![^\W_])(?:{pattern})(?![^\W_])", re.I)


_IDS = _words(
    r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
    r"|\d{4}-?\d\d-?\d\d(?:[T_ .-]\d\d[-:.]?\d\d(?:[-:.]?\d\d)?Z?)?"
    r"|(?:pid|gc)?[-_]?\d{4,}|pid[-_]?\d+|(?=[a-f]*\d)[\da-f]{7,}|%(?:p|t|hn)"
    r"|(?<=\d[-.])(?:snapshot|release|final|rc\d+)"  # of a version
    r"|(?=[a-z]*\d)[\da-z]{25}"  # a task of Docker Swarm
)
_ORDINALS = _words(rf"(?:{_COUNTED})(?:[-_ ]?\d+|[-_ ][a-z])|\d+")
_ATTACHED_ORDINAL = deferred(r"(?<=[a-z]{2})(?<!jdk)(?<!java)\d{2,3}$", re.I)  # web01, but not h2 or oauth2
_LOG_WORDS = _words(r"(?:verbose)?gc(?:[-_]?logs?)?|logs?$")
_NO_NAME = deferred(rf"(?:(?:{_GENERIC}|{_COUNTED})(?:[-_. ]|$))*", re.I)
_WEAK_NAME = deferred(rf"(?:(?:{_WEAK})(?:[-_. ]|$))*", re.I)
_SEPARATORS = deferred(r"([-_. ])[-_. ]+")

Mark = Literal["pod", "numbered", ""]


class _Part(NamedTuple):
    stem: str
    mark: Mark = ""
    replica_set: str = ""


class Place(NamedTuple):
    stems: tuple[str, ...]  # the names in the path, from the top down
    file_stem: str  # empty for a name like `gc-4711.log`
    source: str  # the file, and the pod or process in it
    workload: int | None = None  # which stem is a pod's name
    replica_set: str = ""
    replica: str = ""  # the path as far as a pod or a numbered name, such as `kafka-0`
    turn: str = ""  # the path as far as any number, such as `run-2`

    @property
    def jvm(self) -> str:
        """What stays the same over its restarts."""
        return self.source if self.workload is None else self.replica

    @property
    def scope(self) -> tuple[str, ...]:
        """What lies above the pod: a namespace, a node, or only the folder of all logs."""
        return self.stems[: self.workload or 0]


def is_weak(stem: str) -> bool:
    return bool(_WEAK_NAME.fullmatch(stem))


@lru_cache(maxsize=8192)
def place_of(run_name: str, file: str) -> Place:
    """A run's name adds the pod or process to its file, where the file holds several."""
    process = re.match(r" \[(.*)\]", run_name.removeprefix(file))
    names = re.split(r"[/\\!]", file)[-_DEEPEST:]
    file_stem = "/".join(filter(None, (part.stem for part in _parts(names[-1]))))
    names += re.split(r"[/ ]", re.sub(r"\[\d+\]|^\d+$", "", process[1])) if process else []
    place = Place((), file_stem, file + (process[0] if process else ""))
    for depth, name in enumerate(names, start=1):
        for stem, mark, replica_set in _parts(name):
            if stem and (stem,) != place.stems[-1:]:
                place = place._replace(stems=(*place.stems, stem))
            path = "/".join(names[:depth])
            if mark == "pod":
                place = place._replace(workload=len(place.stems) - 1, replica_set=replica_set, replica=path)
            elif mark:
                place = place._replace(turn=path, replica=place.replica if is_weak(stem) else path)
    return place


def _parts(name: str) -> Iterator[_Part]:
    name = _ENDINGS.sub("", name[-255:])
    if kubelet := _IN_VAR_LOG_PODS.fullmatch(name) or _IN_VAR_LOG_CONTAINERS.fullmatch(name):
        pod = _POD.fullmatch(kubelet["pod"])
        yield _Part(kubelet["namespace"])
        yield _workload(pod) if pod else _Part(re.sub(r"-\d+$", "", kubelet["pod"]), "pod")
        yield _Part(kubelet.groupdict().get("container", ""))
    elif (pod := _POD.fullmatch(name)) and _plain(pod["workload"]).stem:
        yield from (_plain(pod["before"] or ""), _workload(pod), _plain(pod["after"] or ""))
    else:
        yield _plain(name)


def _workload(pod: re.Match[str]) -> _Part:
    return _Part(pod["workload"], "pod", pod["set"] or "")


def _plain(name: str) -> _Part:
    name, ordinals = _ORDINALS.subn("", _tidy(_IDS.sub("", name)))
    name, attached = _ATTACHED_ORDINAL.subn("", _tidy(_LOG_WORDS.sub("", _tidy(name))))
    return _Part("" if _NO_NAME.fullmatch(name) else name, "numbered" if ordinals or attached else "")


def _tidy(name: str) -> str:
    return _SEPARATORS.sub(r"\1", re.sub(r"[()<>\[\]]", " ", name)).strip("-_. ")
