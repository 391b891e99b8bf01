"""The commands in the manual's `console` blocks, and the output that is shown under them."""

import contextlib
import re
import shlex
import tempfile
from pathlib import Path

from click.testing import CliRunner

from advisor.cli.advise import advise

ROOT = Path(__file__).parents[1]
_WITH_OUTPUT = re.compile(r"(^```console\n([^`]*)```\n\n```text\n).*?^(?=```\n)", re.MULTILINE | re.DOTALL)


def commands_in(block: str) -> list[list[str]]:
    lines = block.replace("\\\n", "").splitlines()
    return [shlex.split(line)[2:] for line in lines if line.startswith("$ gcadvise ")]


def link_inputs(folder: Path) -> None:
    """Lets commands run in this folder as they do in a clone."""
    for name in ("corpus", "examples"):
        (folder / name).symlink_to(ROOT / name)


def terminal_output(block: str) -> str:
    """What the block's last command prints, after the others have run."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        link_inputs(Path(folder))
        results = [
            CliRunner(env={"COLUMNS": "100"}).invoke(
                advise, ["--format", "terminal", *command], catch_exceptions=False
            )
            for command in commands_in(block)
        ]
    return results[-1].stdout


def with_current_output(page: str) -> str:
    """A `text` block right under a `console` block holds its output."""
    return _WITH_OUTPUT.sub(lambda found: found[1] + terminal_output(found[2]), page)
