"""The flags that the user gives as text and in files."""

from collections.abc import Iterable
from pathlib import Path

from advisor.deployments import File, recognised
from advisor.flags import Options, read_options, read_options_file
from advisor.model import limits
from advisor.model.files import read_text


def read_flags(flags: str | None, files: Iterable[Path]) -> tuple[Options | None, list[File]]:
    """The options, and the files that are deployments. A file may be a pipe, so each is read once."""
    parts, deployments = [], []
    for path in files:
        text = read_text(path, limits.DEPLOYMENT_BYTES)
        if deployment := recognised(str(path), text):
            deployments.append(deployment)
        else:
            parts.append(read_options_file(path, text))
    parts += [read_options(flags)] if flags and flags.strip() else []
    return sum(parts[1:], parts[0]) if parts else None, deployments
