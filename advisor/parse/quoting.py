"""The part of a log line that may be shown: the JVM's own text, without the application's."""

from advisor.parse.grammar import end_of_known_words, read_line

CLIPPED = "…"


def own_text(line: str) -> str:
    reading = read_line(line)
    spans = reading.spans if reading else []
    if reading and reading.rest is not None:
        last = end_of_known_words(line, reading.rest)
        spans = [(start, min(end, last)) for start, end in spans if start < last]
    pieces: list[str] = []
    position = 0
    for start, end in [*spans, (len(line), len(line))]:
        if line[position:start].strip():
            pieces.append(CLIPPED)
        elif start > position:
            pieces.append(line[position:start])
        pieces.append(line[max(start, position) : end])
        position = max(position, end)
    return "".join(pieces).strip()
