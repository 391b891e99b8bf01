"""Which flags are recorded for an application, including the search for the best ones."""

import math
from collections.abc import Callable, Iterator

from benchmarks.applications.catalog import Application, Flags, Matrix
from benchmarks.applications.measure import Measurements

Lookup = Callable[[Flags], Measurements | None]

PARTS = ("teams", "family", "doubled", "search")
_PARALLEL = "-XX:+UseParallelGC"
# These have a young generation to size. If all died, the search starts from the first.
_SEARCHED = ("serial", "parallel", "g1")


def teams(application: Application, matrix: Matrix, times: int = 1) -> dict[str, Flags]:
    """`times` multiplies the heap and nothing else."""
    settings = {}
    for name, team in matrix.teams.items():
        base = application.heap_mb(team.heap)
        heap = base * times
        # The JVM's default heap is a quarter of the memory, but half of it up to 125 MB.
        ram = heap * (2 if heap < 125 else 4)
        settings[name] = tuple(team.flags.format(heap=heap, ram=ram, eighth=base // 8).split())
    return settings


def family(application: Application, matrix: Matrix) -> dict[str, Flags]:
    return {
        f"{name} {multiple:g}x": fixed_heap(application.heap_mb(multiple), collector)
        for multiple in (matrix.server_heaps if application.is_server else matrix.heaps)
        for name, collector in matrix.collectors.items()
    }


def fixed_heap(heap_mb: int, collector: str) -> Flags:
    return (f"-Xms{heap_mb}m", f"-Xmx{heap_mb}m", *collector.split())


def search(application: Application, matrix: Matrix, heap_mb: int, lookup: Lookup) -> Iterator[Flags]:
    """Four steps from the best collector at this heap. Each builds on the best run so far, so
    the caller records one before it asks for the next."""

    def cost(flags: Flags) -> float:
        run = lookup(flags)
        return run.gc_cpu_seconds if run and run.finished else math.inf

    starts = [fixed_heap(heap_mb, matrix.collectors[name]) for name in _SEARCHED if name in matrix.collectors]
    start = min(starts, key=cost)
    # The largest young generation that leaves the old one room for the live data.
    young = heap_mb - application.minimum_mb
    yield (first := (*start, f"-Xmn{young}m"))
    young = (young + heap_mb) // 2 if cost(first) < cost(start) else young // 2
    yield (second := (*start, f"-Xmn{young}m"))
    best = min(start, first, second, key=cost)
    # Parallel would resize the survivor spaces at once.
    pinned = ("-XX:-UseAdaptiveSizePolicy",) if _PARALLEL in start else ()
    yield (roomy := (*best, "-XX:SurvivorRatio=2", *pinned))
    yield (*min(best, roomy, key=cost), "-XX:MaxTenuringThreshold=1")


def runs(application: Application, matrix: Matrix, part: str, lookup: Lookup) -> Iterator[tuple[Flags, int]]:
    """The flags of each run of that part, with the number of the repeat."""
    if part == "teams":
        settings = teams(application, matrix)
        yield from (
            (settings[name], n)
            for name, team in matrix.teams.items()
            for n in range(team.runs_of(application))
        )
    elif part == "family":
        yield from ((flags, 0) for flags in family(application, matrix).values())
    elif application.is_server:
        return
    elif part == "doubled":
        yield from ((flags, 0) for flags in teams(application, matrix, times=2).values())
    else:
        for heap_mb in map(application.heap_mb, matrix.heaps):
            yield from ((flags, 0) for flags in search(application, matrix, heap_mb, lookup))
