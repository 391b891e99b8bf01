"""The reader of Flight Recorder files.

`format` decodes a chunk, `parts` takes the wanted events out of it, `runs` makes the chunks of one JVM into a run,
and `joining` adds that to the JVM's GC log. Every input is asked whether it is a recording, so they are imported late.
"""

from collections.abc import Collection, Sequence

from advisor.derive.series import Series
from advisor.flags import logging_advice
from advisor.model.run import Run
from advisor.readers.protocol import Citation, Mapper, Problem, Progress
from advisor.sources import Source, start_of

MAGIC = b"FLR\0"


class FlightRecorder:
    name = "flight"
    turn_on = staticmethod(logging_advice)  # what a recording lacks, a GC log has

    def recognises(self, source: Source) -> bool:
        return start_of(source).startswith(MAGIC)

    def read(
        self, sources: Sequence[Source], mapper: Mapper, progress: Progress | None
    ) -> tuple[list[Run], list[Problem]]:
        from advisor.readers.flight.runs import read_recordings

        return read_recordings(sources, mapper, progress)

    def cite(self, wanted: Sequence[tuple[Series, Collection[int]]]) -> list[dict[int, Citation]]:
        if not wanted:
            return []
        from advisor.readers.flight.citing import citations

        return [citations(series.run, orders) for series, orders in wanted]
