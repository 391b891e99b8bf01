"""What people bring when there is no GC log. These files can prove trouble, but never health.

Every input is asked whether it is one of them, so the modules that read them are imported only when it is.
"""

import re
from collections.abc import Collection, Sequence
from importlib import import_module

from advisor.derive.series import Series
from advisor.flags import logging_advice
from advisor.model.run import Run
from advisor.readers.protocol import Citation, Mapper, Problem, Progress
from advisor.sources import Source, has_gc_lines, text_at_start

# By the module that reads each. A crash report may hold a native memory summary, so it comes first.
_SIGNATURES = {
    "crash_reports": r"-{5,} +(?:S U M M A R Y|T H R E A D|P R O C E S S) +-{5}|GC Heap (?:Usage )?History \(\d+ ev",
    "native_memory": r"Native Memory Tracking:|Native memory tracking is not en|Total: +reserved=\d|No baseline for",
    "histograms": r" num +#instances +#bytes +class name",
    "jstat": r" YGC +YGCT +FGC +FGCT ",
}


class Partial:
    name = "partial"
    turn_on = staticmethod(logging_advice)

    def recognises(self, source: Source) -> bool:
        return _kind(source) is not None

    def read(
        self, sources: Sequence[Source], mapper: Mapper, progress: Progress | None
    ) -> tuple[list[Run], list[Problem]]:
        from advisor.readers.partial.sheet import read_each

        return read_each((source, import_module(f"{__name__}.{_kind(source)}").read) for source in sources)

    def cite(self, wanted: Sequence[tuple[Series, Collection[int]]]) -> list[dict[int, Citation]]:
        return [{} for _ in wanted]  # its runs carry their quotes


def _kind(source: Source) -> str | None:
    """A console's output may hold one of these after the lines of a GC log, which tell more."""
    start = text_at_start(source)
    if has_gc_lines(start):
        return None
    start = " ".join(start.split())
    return next((kind for kind, signature in _SIGNATURES.items() if re.search(signature, f" {start} ")), None)
