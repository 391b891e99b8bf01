"""What the pipeline asks of each kind of input."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from advisor.derive.series import Series
from advisor.model.jdk import Collector, JdkRange
from advisor.model.run import Run
from advisor.sources import Source

Mapper = Callable[..., Iterable[Any]]  # `map`, or an executor's
Progress = Callable[[int], object]  # is told how many more bytes have been read

T = TypeVar("T")


def read_with(
    mapper: Mapper,
    read: Callable[[Source, Progress | None], T],
    sources: Sequence[Source],
    progress: Progress | None,
) -> Iterator[T]:
    """`progress` cannot go to another process, so with an executor it is told of whole sources."""
    is_here = mapper is map
    results = mapper(read, sources, [progress if is_here else None] * len(sources))
    for source, result in zip(sources, results, strict=True):
        if progress and not is_here:
            start, end = source.pin.span
            progress(end - start)
        yield result


class Problem(NamedTuple):
    """Why a source was left out, or read only in part."""

    source: Source
    reason: str
    advice: str = ""
    is_unrelated: bool = False  # it is nothing that a run could be missing
    is_told: bool = False  # the runs that it bears on say so in their doubts


class Citation(NamedTuple):
    file: str
    line: int  # 0 where the input has no lines
    text: str | None  # fit to be shown; None if the file has changed since it was read
    time: float | None
    reading: str = ""  # in plain words; `explain` supplies it for a line of a GC log


class Reader(Protocol):
    name: str  # its runs have this as their `reader`

    def recognises(self, source: Source) -> bool:
        """Judged by `sources.start_of`. Every reader is asked, so import nothing heavy before `read`."""

    def read(
        self, sources: Sequence[Source], mapper: Mapper, progress: Progress | None
    ) -> tuple[list[Run], list[Problem]]:
        """Runs may go to other processes to be analysed and cited, so their `origin` must pickle."""

    def cite(self, wanted: Sequence[tuple[Series, Collection[int]]]) -> list[dict[int, Citation]]:
        """The events of these orders, for several runs at once so that no file is read twice."""

    def turn_on(
        self, jdk: JdkRange, needs: set[str], collector: Collector | None
    ) -> Sequence[tuple[str, list[str]]]:
        """For each family of JDKs in the range, in words, the options that record what is needed."""
