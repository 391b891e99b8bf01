"""The part of a log line that may be shown: the JVM's own text, without the application's."""

from advisor.parse.grammar import read_line

CLIPPED = "…"


def own_text(line: str) -> str:
    reading = read_line(line)
    pieces: list[str] = []
    position = 0
    for start, end in [*(reading.spans if reading else ()), (len(line), len(line))]:
        if line[position:start].strip():
            pieces.append(CLIPPED)
        elif start > position:
            pieces.append(line[position:start])
        pieces.append(line[max(start, position) : end])
        position = max(position, end)
    return "".join(pieces).strip()
