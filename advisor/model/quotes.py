"""Lines of small files, which are kept as text and not fetched again."""

import re
from typing import NamedTuple

_PUNCTUATION = " \t\"':=,-[]{}\\>|"


class Quote(NamedTuple):
    file: str
    line: int
    text: str  # fit to be shown
    reading: str = ""  # in plain words
    time: float | None = None


def masked(line: str, *shown: str) -> str:
    """The line with … in place of everything but these parts of it."""
    longest_first = sorted(filter(None, shown), key=len, reverse=True)
    pieces = re.split(f"({'|'.join(map(re.escape, longest_first)) or '(?!)'})", line)
    for at in range(0, len(pieces), 2):
        if hidden := pieces[at].strip(_PUNCTUATION):
            before, _, after = pieces[at].partition(hidden)
            pieces[at] = f"{before.rstrip('-')}…{after}"
    return "".join(pieces).strip()
