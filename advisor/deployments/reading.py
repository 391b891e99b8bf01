"""Files to the JVMs that they start."""

from collections.abc import Callable, Sequence

from advisor.deployments import File, Kind, description, dockerfile, manifests, spark
from advisor.deployments.container import Container, Page
from advisor.deployments.launch import Launch, launch_of, runs_jvm
from advisor.model import limits
from advisor.model.errors import InputError

_READERS: dict[Kind, Callable[[Page], list[Container]]] = {
    "dockerfile": dockerfile.containers,
    "description": description.containers,
    "spark": spark.containers,
    "yaml": manifests.containers,
}


def alone(file: File) -> list[Launch]:
    """A container that was killed counts even where nothing shows a JVM in it."""
    found = _containers(file)
    return list(map(launch_of, list(filter(runs_jvm, found)) or [each for each in found if each.kill]))


def together(files: Sequence[File]) -> list[Launch]:
    """There is a JVM, so where no container shows it, it may be any. Files of other workloads stay apart."""
    read = []
    for file in sorted(files, key=lambda file: file.kind != "dockerfile"):
        found = _containers(file)
        read.append((file, list(filter(runs_jvm, found)) or found))
    names = [{each.workload for each in found} - {""} for _, found in read]
    systems: list[set[str]] = []
    for own in filter(None, names):
        shared = own.union(*(each for each in systems if each & own))
        systems = [*(each for each in systems if not each & own), shared]
    return [
        launch
        for system in systems or [set()]
        for launch in _merged([each for each, own in zip(read, names, strict=True) if own <= system])
    ]


def _merged(files: Sequence[tuple[File, list[Container]]]) -> list[Launch]:
    merged: list[Container] = []
    for file, found in files:
        if len(merged) > 1 and len(found) > 1:
            raise InputError(
                f"{file.name}: this file and another both hold several containers; give only one of them"
            )
        merged = [earlier.under(later) for earlier in merged for later in found] or merged or found
    return list(map(launch_of, merged))


def _containers(file: File) -> list[Container]:
    text = file.text
    if "\0" in text:
        raise InputError(f"{file.name}: it is binary, or UTF-16 without a byte order mark")
    if not text.strip():
        raise InputError(f"{file.name}: it is empty")
    # A wiki page or a chat makes a no-break space of a space.
    lines = text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    found = _READERS[file.kind](Page(file.name, lines))
    if len(found) > limits.RUNS:
        raise InputError(f"{file.name}: more than {limits.RUNS:,} containers")
    return found
