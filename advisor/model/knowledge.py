"""The YAML files that ship with gcadvise. Parsing them takes longer than reading a small log, so it is cached."""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from advisor.model.files import read_cache, write_cache


def rules_folder() -> Path:
    return Path(import_module("advisor.rules").__path__[0])


def yaml_loader() -> Any:
    """libyaml is ten times as fast, but not every build of PyYAML has it."""
    import yaml

    return getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load_knowledge(name: str, paths: Sequence[Path]) -> list[Any]:
    contents = [path.read_bytes() for path in paths]
    inputs = b"\0".join(contents)
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    cache = Path(folder, "gcadvise", f"{name}.cache")
    if kept := read_cache(cache, inputs):
        return msgspec.msgpack.decode(kept, type=list)

    import yaml

    documents = [yaml.load(content, yaml_loader()) for content in contents]
    if cache.is_absolute():  # else the user has no home
        write_cache(cache, inputs, msgspec.msgpack.encode(documents))
    return documents
