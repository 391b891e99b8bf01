"""What the user named, expanded to the files to read."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.model.units import Unit, show
from advisor.sources.archives import is_archive, members
from advisor.sources.streams import chunks

STDIN = "-"

_REPORT_SUFFIXES = (".md", ".html", ".json", ".jira", ".xml", ".txt")
_REPORT_OPENING = re.compile(
    rb"""\{\s*"schema":\s*\d+,\s*"runs"
    | <\?xml[^>]*>\s*<testsuites\ name="gcadvise"
    | <!DOCTYPE\ html>.*?<title>(?:Critical|Warning|Healthy|Cannot\ tell):
    | [^\n]{0,30}(?i:critical|warning|healthy|cannot\ tell)(?:\{color\})?:\  # as an application may start
      (?:(?:Of|All)\ [\d,]+\ runs | What\ was\ read | .*?(?:the\s+log\s+understood|Only\ the\ flags))""",
    re.VERBOSE | re.DOTALL,
)


class Source(NamedTuple):
    name: str  # as the user would open it; `archive.zip!member` inside an archive
    path: Path  # can be read more than once
    explicit: bool  # named by the user, not found in a directory or an archive


class Found(NamedTuple):
    sources: list[Source]
    problems: list[str]


def is_report(path: Path, name: str) -> bool:
    """Whether gcadvise wrote the file. A report quotes GC lines, so it would pass for a log."""
    if not name.lower().endswith(_REPORT_SUFFIXES) or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return bool(_REPORT_OPENING.match(file.read(8192)))
    except OSError:  # the reader meets the same fault, and reports it
        return False


@contextmanager
def discover(names: Iterable[str | os.PathLike[str]]) -> Iterator[Found]:
    """The copies of pipes and archive members last as long as the context."""
    with ExitStack() as cleanup:
        walk = _Walk(cleanup)
        for name in names:
            walk.add(os.fspath(name))
        yield walk.found


class _Walk:
    def __init__(self, cleanup: ExitStack) -> None:
        self.found = Found([], [])
        self._cleanup = cleanup
        self._scratch: Path | None = None
        self._seen: set[str] = set()
        self._files = 0
        self._copied_bytes = 0

    def add(self, name: str) -> None:
        path = Path(name)
        try:
            if name == STDIN and sys.stdin is None:
                raise InputError("standard input is closed")
            if name == STDIN:
                self._add_file(Source("<stdin>", self._copy(chunks(sys.stdin.buffer), "stdin"), True))
            elif path.is_dir():
                self._add_directory(name)
            elif path.is_file():
                self._add_file(Source(name, path, True))
            else:
                with path.open("rb") as pipe:
                    self._add_file(Source(name, self._copy(chunks(pipe), name), True))
        except OSError as error:
            raise InputError(f"{name}: {error.strerror or error}") from None

    def _add_directory(self, name: str) -> None:
        def unreadable(error: OSError) -> None:
            self.found.problems.append(f"{error.filename}: {error.strerror}")

        for folder, folders, files in os.walk(name, onerror=unreadable):
            folders[:] = sorted(child for child in folders if not child.startswith("."))
            for path in (Path(folder, file) for file in sorted(files)):
                if path.is_file():
                    self._add_file(Source(str(path), path, False))

    def _add_file(self, source: Source, depth: int = 0) -> None:
        real = os.path.realpath(source.path)
        if real in self._seen:
            return
        self._seen.add(real)
        self._files += 1
        if self._files > limits.FILES:
            raise InputError(f"more than {limits.FILES:,} files; name fewer")
        if not source.explicit and is_report(source.path, source.name):
            return
        if not is_archive(source.path):
            self.found.sources.append(source._replace(name=_printable(source.name)))
        elif depth >= limits.ARCHIVE_NESTING:
            raise InputError(f"{source.name}: archives are nested more than {limits.ARCHIVE_NESTING} deep")
        else:
            for member, content in members(source.path, source.name, self.found.problems):
                name = f"{source.name}!{member}"
                self._add_file(Source(name, self._copy(content, name), False), depth + 1)

    def _copy(self, content: Iterable[bytes], name: str) -> Path:
        """Copies get names of ours, so no name in an archive decides where anything is written."""
        if self._scratch is None:
            self._scratch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gcadvise")))
        path = self._scratch / str(self._files)
        with path.open("wb") as copy:
            for chunk in content:
                self._copied_bytes += copy.write(chunk)
                if self._copied_bytes > limits.UNPACKED_BYTES:
                    raise InputError(f"{name}: more than {show(limits.UNPACKED_BYTES, Unit.SIZE)} unpacked")
        return path


def _printable(name: str) -> str:
    """A file name need not be valid UTF-8, but a report must be."""
    return os.fsencode(name).decode(errors="replace")
