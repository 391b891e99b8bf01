"""The members of zip and tar files."""

from collections.abc import Iterator
from pathlib import Path

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.model.units import Unit, show
from advisor.sources.streams import chunks, open_unpacked

Member = tuple[str, Iterator[bytes]]

_PROGRAMS = (".jar", ".war", ".ear")  # zip files that lie beside logs and never hold one


def is_archive(path: Path) -> bool:
    return _format(path) is not None


def members(path: Path, name: str, problems: list[str]) -> Iterator[Member]:
    """Each regular member with its content. Damage is added to `problems`, and what came before it kept."""

    def until_damaged(content: Iterator[bytes], member: str) -> Iterator[bytes]:
        try:
            yield from content
        except Exception as error:  # each decompressor has errors of its own
            problems.append(f"{name}!{member}: cut short ({error})")

    if name.lower().endswith(_PROGRAMS):
        problems.append(f"{name}: a Java archive, not a GC log")
        return
    try:
        for member, content in _zip(path, name) if _format(path) == "zip" else _tar(path, name):
            yield member, until_damaged(content, member)
    except InputError:
        raise
    except Exception as error:
        problems.append(f"{name}: the archive cannot be read to its end ({error})")


def _format(path: Path) -> str | None:
    try:
        with open_unpacked(path) as stream:
            head = stream.read(262)
    except Exception:  # the reader meets the same fault, and reports it
        return None
    return "zip" if head.startswith(b"PK\x03\x04") else "tar" if head[257:] == b"ustar" else None


def _zip(path: Path, name: str) -> Iterator[Member]:
    import zipfile

    with zipfile.ZipFile(path) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        _check(name, len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            if not entry.is_dir() and not entry.filename.startswith("__MACOSX/"):
                with archive.open(entry) as content:
                    yield entry.filename, chunks(content)


def _tar(path: Path, name: str) -> Iterator[Member]:
    import tarfile

    with open_unpacked(path) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        for count, entry in enumerate(archive, start=1):
            _check(name, count, entry.size)
            if entry.isfile() and (content := archive.extractfile(entry)):
                yield entry.name, chunks(content)


def _check(name: str, count: int, size: int) -> None:
    if count > limits.FILES:
        raise InputError(f"{name}: more than {limits.FILES:,} members")
    if size > limits.UNPACKED_BYTES:
        raise InputError(f"{name}: more than {show(limits.UNPACKED_BYTES, Unit.SIZE)} unpacked")
