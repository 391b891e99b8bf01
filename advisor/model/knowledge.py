"""The YAML files that ship with gcadvise.

Parsing them takes longer than reading a small log, so the result is kept in the user's cache directory,
under a digest of their content. Where nothing can be written there, they are parsed each time.
"""

import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec


def load_knowledge(name: str, paths: Sequence[Path]) -> list[Any]:
    contents = [path.read_bytes() for path in paths]
    digest = [zlib.crc32(content) for content in contents]
    with suppress(OSError, RuntimeError, ValueError, TypeError):  # no cache, no home, or a damaged cache
        kept_digest, documents = msgspec.msgpack.decode(_cache_file(name).read_bytes())
        if kept_digest == digest:
            return list(documents)

    import yaml

    documents = [yaml.load(content, yaml.CSafeLoader) for content in contents]
    with suppress(OSError, RuntimeError):
        target = _cache_file(name)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_suffix(f".{os.getpid()}")
        try:
            draft.write_bytes(msgspec.msgpack.encode([digest, documents]))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return documents


def _cache_file(name: str) -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gcadvise" / f"{name}.msgpack"
