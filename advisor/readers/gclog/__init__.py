"""The reader of GC logs. `grammar` says what one line means, `scan` makes a file into token tables, `runs`
tells JVMs apart, `pauses` assembles each one's events, and `cite` goes back to the lines.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from advisor.flags import logging_advice
from advisor.model.run import Run
from advisor.readers.gclog import wrong_files
from advisor.readers.gclog.cite import cite_lines
from advisor.readers.gclog.cite.quoting import own_text
from advisor.readers.gclog.grammar.words import CLIPPED
from advisor.readers.gclog.origin import Place, origin_of
from advisor.readers.gclog.pauses import build_run
from advisor.readers.gclog.runs.ambiguity import mark_ambiguous
from advisor.readers.gclog.runs.joining import join
from advisor.readers.gclog.runs.segments import Segment, check_count
from advisor.readers.gclog.runs.splitting import split
from advisor.readers.gclog.scan import Scan, joined, scan_file
from advisor.readers.protocol import Mapper, Problem, Progress, read_with
from advisor.sources import Source
from advisor.sources.parts import parts_of

__all__ = ["CLIPPED", "GcLog", "Place", "origin_of", "own_text"]


class GcLog:
    name = "gclog"
    cite = staticmethod(cite_lines)
    turn_on = staticmethod(logging_advice)

    def recognises(self, source: Source) -> bool:
        return True  # its first GC line may follow any amount of other output

    def read(
        self, sources: Sequence[Source], mapper: Mapper, progress: Progress | None
    ) -> tuple[list[Run], list[Problem]]:
        files = list(map(_read_file, _scans(sources, mapper, progress), sources, range(len(sources))))
        problems = [problem for _, problem in files if problem]
        chains = join([segment for segments, _ in files for segment in segments], sources)
        del files  # or it would keep every token alive while the runs are built
        check_count(len(chains), "JVM runs")
        runs = [build_run(each, sources, self.name) for each in chains]
        mark_ambiguous(runs)
        cut_short = {problem.source.name for problem in problems if problem.is_told}
        for run in runs:
            if cut_short.intersection(run.files):
                run.doubts.append("The file is cut short, so its end is missing.")
        told = {file for run in runs for file in run.files}
        return runs, [each._replace(is_told=each.is_told and each.source.name in told) for each in problems]


def _scans(sources: Sequence[Source], mapper: Mapper, progress: Progress | None) -> Iterator[Scan]:
    """One for each source. With other processes at hand, the parts of a large file are scanned side by side."""
    parts = [[source] if mapper is map else parts_of(source) for source in sources]
    scans = read_with(mapper, scan_file, list(chain.from_iterable(parts)), progress)
    return (joined(islice(scans, len(own))) if own[1:] else next(scans) for own in parts)


def _read_file(found: Scan, source: Source, index: int) -> tuple[list[Segment], Problem | None]:
    segments = split(found, source, index)
    has_records = any(len(each.records) or each.is_fresh for each in segments)
    has_unread = any(each.tokens.unread for each in segments)
    # A thread dump or a crash report ends with a heap summary, like a log in which no GC has happened yet.
    has_gc_text = has_unread or any(map(_has_gc_text, segments))
    has_errors = any(each.tokens.errors for each in segments) and not wrong_files.is_binary(found.head)
    if has_records or has_errors or (has_gc_text and not wrong_files.known_kind(found.head)):
        reason = f"cut short ({found.damage}); what came before is counted"
        return segments, Problem(source, reason, is_told=True) if found.damage else None
    if found.damage:
        return [], Problem(source, f"cannot be read: {found.damage}")
    is_unrelated = not (source.explicit or wrong_files.is_gc_output(found.head, has_unread))
    reason = f"not a GC log: {wrong_files.describe(found.head)}"
    return [], Problem(source, reason, wrong_files.how_to_log(found.head), is_unrelated)


def _has_gc_text(segment: Segment) -> bool:
    names_jvm = any(s.dialect or any(hint.collector for hint in s.hints) for s in segment.spelling_counts)
    return names_jvm or segment.has_events or bool(segment.tokens.header)
