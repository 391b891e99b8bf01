"""The java launcher's @argument files."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from advisor.flags.read.shell import MAX_CHARACTERS
from advisor.model.files import read_text

_QUOTED = re.compile(r"""(["'])((?:\\\r?\n|\\.|(?!\1)[^\\\n])*)\1?""")
_WORD = re.compile(rf"""#.*|(?:{_QUOTED.pattern}|[^\s"'#])+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", None: ""}


class Word(str):
    """A word from a file, where @ names no further file."""


def read(path: Path) -> list[str]:
    def unescaped(quoted: re.Match[str]) -> str:
        return re.sub(r"\\(?:\r?\n\s*|(.))", lambda found: _ESCAPES.get(found[1], found[1]), quoted[2])

    words = (found[0] for found in _WORD.finditer(read_text(path, MAX_CHARACTERS)))
    return [Word(_QUOTED.sub(unescaped, word)) for word in words if not word.startswith("#")]


def write(words: Sequence[str], folder: Path) -> list[str]:
    """What stood in a file goes back into one: it may be too long or too secret for a command line."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", word).replace("\n", r"\n").replace("\r", r"\r") for word in words)
    (folder / "arguments").write_bytes(os.fsencode("".join(f'"{word}"\n' for word in escaped)))
    return [f"@{folder / 'arguments'}"]
