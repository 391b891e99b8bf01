"""The Jinja settings that reports, explanations and the rule reference share."""

import zlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from advisor.model.files import read_cache, write_cache


class _TemplateCache(jinja2.FileSystemBytecodeCache):
    """Compiling a template takes longer than reading a small log."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(read_cache(Path(self._get_cache_filename(bucket)), _compiler()) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        write_cache(Path(self._get_cache_filename(bucket)), _compiler(), bucket.bytecode_to_string())


@cache
def _compiler() -> bytes:
    """Jinja escapes and filters constants as it compiles, so our code is an input too."""
    package = Path(__file__).parents[1]
    code = sorted([*package.glob("report/*.py"), *package.glob("model/*.py")])
    return zlib.crc32(b"".join([jinja2.__version__.encode(), *map(Path.read_bytes, code)])).to_bytes(4)


def bytecode_cache(name: str) -> jinja2.BytecodeCache | None:
    try:
        return _TemplateCache(pattern=f"gcadvise-{name}-%s.cache")
    except (OSError, RuntimeError):  # no temporary directory that is both private and writable
        return None


class _Environment(jinja2.Environment):
    def compile(self, *arguments: Any, **options: Any) -> Any:
        self.add_extension("jinja2.ext.do")  # slow to import, and a cached template does not need it
        return super().compile(*arguments, **options)


def new_environment(
    filters: Mapping[str, Callable[..., object]], folder: str = "", **options: Any
) -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.PackageLoader("advisor.templates", folder),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    environment.filters.update(filters)
    return environment
