"""The part of a log line that may be shown: the JVM's own text, without the application's."""

from collections.abc import Iterator

from advisor.model.patterns import deferred
from advisor.readers.gclog.grammar import ParsedLine, Span, read_line
from advisor.readers.gclog.grammar.forms import Digits, Text
from advisor.readers.gclog.grammar.words import CLIPPED, end_of_known_words

# A thread's name is the application's even where it is made of the JVM's words.
_THREAD = deferred(
    r"(?:Stall|Out Of Memory) \((?:(.*)\)(?= [\d.,]+ms|$)|(.*))"
    r"|ms \( *[\d.,]+%\): (?!<(?:total|average)[ a-z-]*>\s*$)(.+)"
    r'|threadName="([^"]*)|[Tt]hread (?:"(.*)"|"(.*)|(.*?) is stalled)'
    r"|(?:^|\] )(?:GC\(\d+\) )?+(?!\[[^]]*\][\[ ])(.*)"
    r": (?:Retried waiting|(?:Uns|S)uccessfully sched|Stall until|Failed to sched)"
)
_DECORATOR_END = deferred(r"[\w.-]* *(?=\][\[ ])")


def own_text(line: str) -> str:
    parsed = read_line(line)
    shown: list[str] = []
    position = 0
    for start, end in [*(_own_spans(line, parsed) if parsed else ()), (len(line), len(line))]:
        if line[position:start].strip():
            shown.append(CLIPPED)
        elif start > position:
            shown.append(line[position:start])
        shown.append(line[max(start, position) : end])
        position = max(position, end)
    return "".join(shown).strip()


def _own_spans(line: str, parsed: ParsedLine) -> Iterator[Span]:
    """From an unknown word on, nothing is shown until the next figure that the grammar has read."""
    fields = [each for token in parsed.tokens if token.table != "streams" for each in token.fields.values()]
    figures = sorted(field.offset for field in fields if isinstance(field, Digits))
    texts = [field for field in fields if isinstance(field, Text)]  # a version, or options masked later
    for start, end in _without_thread(line, parsed.spans):
        while start < end:
            stop = end_of_known_words(line, start, end)
            for text in texts:
                if start <= text.start <= stop + 2 and stop < text.end <= end:
                    stop = end_of_known_words(line, text.end, end)
            if stop > start:
                yield start, stop
            host = _DECORATOR_END.match(line, stop + line.startswith("[", stop), end)
            if host and host[0] and "] " not in line[start:stop] and line.startswith(("[", "]"), start):
                yield stop, host.start()
                start = host.end()
            else:
                start = next((offset for offset in figures if offset > stop), end)


def _without_thread(line: str, spans: list[Span]) -> list[Span]:
    if not (spans and (thread := _THREAD.search(line[spans[0][0] : spans[-1][1]][:4000]))):
        return spans
    first, last = (spans[0][0] + at for at in thread.span(thread.lastindex or 0))
    return [part for start, end in spans for part in ((start, min(end, first)), (max(start, last), end))]
