"""Passing over an application's lines without running the grammar on each.

The sieve is the grammar's own patterns, loosened until RE2 can search for all of them at once, at a fixed cost for
each byte. Loosening only ever lets more through, so a line that the sieve holds back is one that the grammar refuses.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import re2

from advisor.readers.gclog.grammar import signs_of_gc_output
from advisor.readers.gclog.grammar.forms import ESCAPE_OR_SET
from advisor.sources.lines import HOLE_MARK

_PIECE = re.compile(
    rf"""(?P<atom>{ESCAPE_OR_SET}) | (?P<look>\(\?<?[=!]) | (?P<group>\((?:\?P<\w+>|\?:)?)
    | \{{(?P<least>\d+),\d*\}}[+?]? | (?P<repeat>[*+?])[+?]? | .""",
    re.VERBOSE,
)
# The grammar's lines end before white space, and before the code that resets a terminal's colour.
_LINE_END = r"[^!-~]*(?:\[0m[^!-~]*)?$"
_MEMORY_BYTES = 16 << 20


def ends_of_candidates(text: bytes) -> Iterator[int]:
    """Where each line ends that may be GC output. Every line ends with a line feed."""
    end = -1
    while match := _sieve().search(text, end + 1):
        yield (end := text.index(b"\n", match.end()))


@cache
def _sieve() -> Any:
    options = re2.Options()
    options.encoding, options.max_mem = options.Encoding.LATIN1, _MEMORY_BYTES
    options.never_nl = options.never_capture = True
    options.log_errors = False
    signs = (f"{loosened(lead)}(?:{'|'.join(map(loosened, ends))})" for lead, ends in signs_of_gc_output())
    return re2.compile(f"(?m){'|'.join(signs)}|{HOLE_MARK.decode()}".encode(), options)


def loosened(pattern: str) -> str:
    """Without what RE2 lacks or is slow at: lookarounds, possessive repeats and limits on length."""
    groups: list[list[str]] = [[]]  # the pieces of each open group, from its opening on
    for piece in _PIECE.finditer(pattern):
        text = piece[0]
        if piece["look"] or piece["group"]:
            groups.append([piece["look"] or "(?:"])
            continue
        if text == ")":
            opening, *inner = groups.pop()
            # With nothing after it, what is looked ahead for may as well be matched.
            is_kept = opening == "(?:" or (opening == "(?=" and piece.end() == len(pattern))
            text = f"(?:{''.join(inner)})" if is_kept else "(?:)"
        elif piece["least"]:
            text = "+" if int(piece["least"]) else "*"
        elif piece["repeat"]:
            text = piece["repeat"]
        elif text == "$":
            text = _LINE_END
        elif piece["atom"]:  # RE2's \s lacks the vertical tab
            text = "[[:space:]]" if text == r"\s" else text.replace(r"\s", "[:space:]")
        groups[-1].append(text)
    return "".join(groups[0])
