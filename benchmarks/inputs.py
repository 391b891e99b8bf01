"""Large inputs of other shapes, made from the logs that real JVMs wrote."""

import json
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import count, islice
from pathlib import Path
from string import ascii_uppercase

_DATE = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d"
_UPTIME = r"[\[ ]\d+\.(?=\d{3}(?:s\]|: ))"  # its whole seconds
_GC_ID = r"GC\(\d+\)"
_LEGACY_YOUNG = re.compile(r"(?m)^\S+ \S+ \[GC (?:pause|\(Alloc)")


def write(path: Path, pieces: Iterable[str], most_bytes: float = float("inf")) -> None:
    """Up to the first line that ends past `most_bytes`."""
    with path.open("w") as file:
        for piece in pieces:
            if len(piece) > most_bytes:
                file.write(piece[: piece.index("\n", int(most_bytes)) + 1])
                return
            most_bytes -= file.write(piece)


def made_once(log: Path, name: str, make: Callable[[Path], object]) -> Path:
    """A file or folder made from the log, which is kept in `derived` beside it."""
    folder = log.parent if log.parent.name == "derived" else log.parent / "derived"
    path = folder / f"{log.stem}-{name}".replace(" ", "-")
    if not path.exists() or path.stat().st_mtime < log.stat().st_mtime:
        folder.mkdir(exist_ok=True)
        shutil.rmtree(path, ignore_errors=True)
        make(path)
    return path


def derived(log: Path, name: str, pieces: Iterable[str], most_bytes: float = float("inf")) -> Path:
    return made_once(log, name, lambda path: write(path, pieces, most_bytes))


def lines_of(path: Path) -> Iterator[str]:
    with path.open(errors="replace") as lines:
        yield from lines


def endlessly(path: Path) -> Iterator[str]:
    """Each round has its own mark on every line, so that none has been seen before."""
    for turn in count():
        mark = "".join(ascii_uppercase[int(digit)] for digit in str(turn))
        yield from (f"{line.rstrip()} {mark}\n" for line in lines_of(path))


class _Stretch:
    """Text that can be written again with its clocks and GC ids moved on."""

    def __init__(self, text: str) -> None:
        self._parts = re.split(f"({_DATE}|{_UPTIME}|{_GC_ID})", text)

    def moved(self, wall: int, uptime: int = 0, ids: int = 0) -> str:
        @cache
        def move(figure: str) -> str:
            if figure.startswith("GC"):
                return f"GC({int(figure[3:-1]) + ids})"
            if figure.endswith("."):
                return f"{figure[0]}{int(figure[1:-1]) + uptime}."
            return (datetime.fromisoformat(figure) + timedelta(seconds=wall)).isoformat()

        parts = self._parts.copy()
        parts[1::2] = map(move, parts[1::2])
        return "".join(parts)


def _collection_after(text: str, share: float) -> tuple[int, int, int]:
    """Where one begins after this share of the text, with its uptime and its id."""
    offset = int(share * len(text))
    ids = [int(each[3:-1]) for each in re.findall(_GC_ID, text[offset - 200_000 : offset])]
    gc_id = max(ids, default=0) + 2  # the next one may have begun already
    start = re.compile(rf"(?m)^.*GC\({gc_id}\)") if ids else _LEGACY_YOUNG
    line = start.search(text, offset)
    uptime = line and re.search(_UPTIME, line[0])
    assert line and uptime
    return line.start(), int(uptime[0][1:-1]), gc_id


def lengthened(log: Path) -> Iterator[str]:
    """One endless run: the log's steady part again and again, with times and GC ids carried on."""
    text = log.read_text()
    (start, first_second, first_id), (end, last_second, last_id) = (
        _collection_after(text, share) for share in (0.2, 0.99)
    )
    yield text[:end]
    steady, seconds = _Stretch(text[start:end]), last_second - first_second + 1
    for copy in count(1):
        yield steady.moved(copy * seconds, copy * seconds, copy * (last_id - first_id))


def restarted(log: Path, runs: int, size: int) -> Iterator[str]:
    """The log's first `size` bytes, as written by JVMs that started an hour apart."""
    with log.open() as file:
        beginning = _Stretch(file.read(size).rpartition("\n")[0] + "\n")
    yield from (beginning.moved(3600 * run) for run in range(runs))


def all_full(terse_g1: Path) -> Iterator[str]:
    for line in lines_of(terse_g1):
        yield re.sub(r"Pause Young .*\) (?=\d+M)", "Pause Full (G1 Compaction Pause) ", line)


def among(log: Path, chatter: Iterator[str]) -> Iterator[str]:
    """Nine lines of the application's for each of the JVM's."""
    return (line + "".join(islice(chatter, 9)) for line in lines_of(log))


def in_docker(log: Path) -> Iterator[str]:
    for line in lines_of(log):
        record = {"log": line, "stream": "stdout", "time": "2027-01-02T10:00:00.123456789Z"}
        yield json.dumps(record, separators=(",", ":")).replace(">", "\\u003e") + "\n"
