"""Open a JSON report that an earlier run of gcadvise wrote."""

import gzip
import re
import zlib
from pathlib import Path

import msgspec

from advisor.model.errors import InputError
from advisor.model.files import read_text
from advisor.model.report import SCHEMA, Report

_HEAD_BYTES = 4096
_MOST_BYTES = 1 << 30
# A log wrapped in JSON lines opens with a brace too. Any key may lead a report that a tool has sorted.
_OPENING = re.compile(
    r'\s*\{\s*"(schema"\s*:\s*\d|(runs|notes|problems|gates)"\s*:\s*\[|(comparison|fleet)"\s*:\s*(\{|null))'
)


class _Version(msgspec.Struct):
    schema: int


def load_saved(path: Path) -> Report | None:
    """None when the file is not a saved report. A pipe is left unread, since it can be read only once."""
    if not path.is_file() or not _OPENING.match(_text(path, _HEAD_BYTES)):
        return None
    if path.stat().st_size > _MOST_BYTES:
        raise InputError(f"{path}: a saved report may be {_MOST_BYTES >> 30} GiB at most")
    text = _text(path, _MOST_BYTES)
    try:
        schema = msgspec.json.decode(text, type=_Version).schema
        if schema > SCHEMA:
            raise InputError(
                f"{path}: this report has schema {schema}, and this gcadvise reads up to {SCHEMA}; upgrade it"
            )
        report = msgspec.json.decode(text, type=Report)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: this saved report is damaged: {error}") from error
    if not report.runs:
        raise InputError(f"{path}: this saved report is damaged: it holds no run")
    return report


def _text(path: Path, most_bytes: int) -> str:
    if not path.name.endswith(".json.gz"):
        return read_text(path, min(most_bytes, path.stat().st_size), clip=True)
    try:
        with gzip.open(path) as file:
            return file.read(most_bytes).decode(errors="replace")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: this file is damaged: {error}") from error
