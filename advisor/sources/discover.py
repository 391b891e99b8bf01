"""What the user named, expanded to the files to read."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.sources.archives import archive_kind, members
from advisor.sources.folders import files_under
from advisor.sources.pinning import Pin, pin
from advisor.sources.reports import is_report
from advisor.sources.streams import check_size, chunks

STDIN = "-"

_PROGRAMS = (".jar", ".war", ".ear")  # zip files that lie beside logs and never hold one
_SNAPSHOT_BYTES = 32 << 20  # of all files together; to copy more would slow the read
_SNAPSHOT_FILES = 100


class Source(NamedTuple):
    name: str  # as the user would open it; `archive.zip!member` inside an archive
    pin: Pin  # can be read more than once
    explicit: bool  # named by the user, not found in a directory or an archive
    modified: float  # of the original, in seconds since 1970


class Inputs(NamedTuple):
    sources: list[Source]
    problems: list[str]


@contextmanager
def discover(names: Sequence[str | os.PathLike[str]]) -> Iterator[Inputs]:
    """The copies of pipes and archive members last as long as the context."""
    with ExitStack() as cleanup:
        walk = _Walk(cleanup)
        for name in names:
            walk.add(os.fspath(name))
        if not walk.sources:
            raise InputError([*walk.problems, f"{os.fspath(names[0])} holds no files"][0])
        yield Inputs(walk.sources, list(map(_printable, walk.problems)))


class _Walk:
    def __init__(self, cleanup: ExitStack) -> None:
        self.sources: list[Source] = []
        self.problems: list[str] = []
        self._cleanup = cleanup
        self._scratch: Path | None = None
        self._seen: set[Path] = set()
        self._copied_bytes = 0

    def add(self, name: str) -> None:
        path = Path(name)
        try:
            if name == STDIN and sys.stdin is None:
                raise InputError("standard input is closed")
            if name == STDIN:
                self._add_file("<stdin>", self._copy(chunks(sys.stdin.buffer), "stdin"), explicit=True)
            elif path.is_dir():
                for file in files_under(name, self.problems):
                    if file.parent.resolve() != self._scratch:  # the folder may hold the temporary one
                        self._add_file(str(file), file)
            elif path.is_file():
                self._add_file(name, path, explicit=True)
            else:
                with path.open("rb") as pipe:
                    self._add_file(name, self._copy(chunks(pipe), name), explicit=True)
        except OSError as error:
            raise InputError(f"{name}: {error.strerror or error}") from None

    def _add_file(
        self, name: str, path: Path, *, explicit: bool = False, depth: int = 0, modified: float | None = None
    ) -> None:
        path, name = path.resolve(), _printable(name)
        if path in self._seen:
            return
        self._seen.add(path)
        if len(self._seen) > limits.FILES:
            raise InputError(f"more than {limits.FILES:,} files; name fewer")
        if not explicit and is_report(path, name):
            return
        try:
            pinned = pin(path)
        except OSError as error:
            self.problems.append(f"{name}: cannot be read: {error.strerror}")
            return
        if (kind := archive_kind(pinned)) is None:
            self.sources.append(
                Source(name, self._snapshot(pinned), explicit, modified or pinned.modified / 1e9)
            )
        elif name.lower().endswith(_PROGRAMS):
            self.problems.extend([f"{name}: a Java archive, not a GC log"] if explicit else [])
        elif depth >= limits.ARCHIVE_NESTING:
            raise InputError(f"{name}: archives are nested more than {limits.ARCHIVE_NESTING} deep")
        else:
            for member, packed, content in members(pinned, kind, name, self.problems):
                inner = f"{name}!{member}"
                self._add_file(inner, self._copy(content, inner), depth=depth + 1, modified=packed)

    def _snapshot(self, pinned: Pin) -> Pin:
        """A copy can be quoted even when the log has been overwritten."""
        is_small = self._copied_bytes + pinned.size <= _SNAPSHOT_BYTES and len(self._seen) <= _SNAPSHOT_FILES
        if is_small and pinned.path.parent != self._scratch:
            with suppress(OSError), pinned.path.open("rb") as file:
                return pin(self._copy(chunks(file), str(pinned.path)))
        return pinned

    def _copy(self, content: Iterable[bytes], name: str) -> Path:
        """Copies get names of ours, so no name in an archive decides where anything is written."""
        if self._scratch is None:
            folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gcadvise"))
            self._scratch = Path(folder).resolve()
        path = self._scratch / str(len(self._seen))
        with path.open("wb") as copy:
            for chunk in content:
                self._copied_bytes += copy.write(chunk)
                check_size(name, self._copied_bytes)
        return path


def _printable(name: str) -> str:
    """A file name need not be valid UTF-8, but a report must be."""
    return os.fsencode(name).decode(errors="replace")
