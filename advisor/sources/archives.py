"""The members of zip and tar files."""

import io
import posixpath
import time
from collections.abc import Iterator
from pathlib import PurePosixPath

from advisor.model import limits
from advisor.model.errors import InputError
from advisor.sources.pinning import Pin, PinnedFile
from advisor.sources.streams import check_size, chunks, open_unpacked

Member = tuple[str, float, Iterator[bytes]]  # its name, when it was modified, and its content

_SIGNATURES = {
    b"PK\x03\x04": "zip",
    b"7z\xbc\xaf": "7z",
    b"Rar!\x1a": "RAR",
    b"\x04\x22\x4d\x18": "LZ4",
    b"\x89LZO": "lzop",
    b"LZIP\x01": "lzip",
    b"\x1f\x9d": "compress",
}


def members(pin: Pin, kind: str, name: str, problems: list[str]) -> Iterator[Member]:
    """Each regular member with its content. Damage is added to `problems`, and what came before it kept."""

    def until_damaged(content: Iterator[bytes], member: str) -> Iterator[bytes]:
        try:
            yield from content
        except Exception as error:  # each decompressor has errors of its own
            problems.append(f"{name}!{member}: cut short ({error})")

    if kind not in ("zip", "tar"):
        problems.append(f"{name}: the {kind} format is not read; unpack it first")
        return
    try:
        for member, modified, content in _zip(pin, name) if kind == "zip" else _tar(pin, name, problems):
            yield member, modified, until_damaged(content, member)
    except InputError:
        raise
    except Exception as error:
        problems.append(f"{name}: the archive cannot be read to its end ({error})")


def archive_kind(pin: Pin) -> str | None:
    try:
        with open_unpacked(pin) as stream:
            head = stream.read(262)
    except Exception:  # the reader meets the same fault, and reports it
        return None
    kinds = (kind for signature, kind in _SIGNATURES.items() if head.startswith(signature))
    return next(kinds, "tar" if head[257:] == b"ustar" else None)


def _zip(pin: Pin, name: str) -> Iterator[Member]:
    import zipfile

    with io.BufferedReader(PinnedFile(pin)) as file, zipfile.ZipFile(file) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        _check(name, len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            if not entry.is_dir() and not entry.filename.startswith("__MACOSX/"):
                with archive.open(entry) as content:
                    yield entry.filename, time.mktime((*entry.date_time, 0, 0, -1)), chunks(content)


def _tar(pin: Pin, name: str, problems: list[str]) -> Iterator[Member]:
    import tarfile

    with open_unpacked(pin) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        for count, entry in enumerate(archive, start=1):
            _check(name, count, entry.size)
            if entry.isfile() and (content := archive.extractfile(entry)):
                yield entry.name, entry.mtime, chunks(content)
        links = {_rooted(entry.name): entry for entry in archive.getmembers() if entry.issym()}
        paths = [_rooted(entry.name) for entry in archive.getmembers()]
    held = {place for path in paths for place in (path, *path.parents)}
    for path, link in links.items():
        target = _rooted(path.parent / link.linkname)
        if target not in held and links.keys().isdisjoint(target.parents):
            problems.append(f"{name}!{link.name}: a link to something that the archive does not hold")


def _rooted(member: str | PurePosixPath) -> PurePosixPath:
    return PurePosixPath(posixpath.normpath(PurePosixPath("/", member)))


def _check(name: str, count: int, size: int) -> None:
    if count > limits.FILES:
        raise InputError(f"{name}: more than {limits.FILES:,} members")
    check_size(name, size)
