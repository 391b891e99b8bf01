"""The words that JVMs print. Any other word on a GC line is the application's, and is never shown."""

import re
from functools import cache, lru_cache
from pathlib import Path

from advisor.readers.gclog.grammar import errors, legacy, openj9, shared, unified
from advisor.readers.gclog.grammar.forms import WORD

CLIPPED = "…"

_STEP = re.compile(
    r"""[ \t!-/:-@\[-`{-~]*+
    (?!\d+\.\d+\.\d+\.\d)  # an IP address
    (?: (?:0x[0-9a-f]{1,16}|00[0-9a-f]{6,14}|\d{1,19}[mn]s|\d{1,12}(?:K|M|G|us)?|\d\dT\d\d|\d+Z)
      | (?P<word>(?:\d{1,12}|\\u003e)?(?:G1)?[A-Za-z]+\d{0,12})
    )(?![^\W_])""",
    re.VERBOSE,
)
_CLOSING = re.compile(r"""[\s!-/:-@\[-`{-~]*+$|[)\]:%"]*+""")
_HUMP = re.compile(r"[A-Z][a-z]+|[A-Z]+(?![a-z])|[a-z]+")


@cache
def _vocabulary() -> frozenset[str]:
    """`words.txt` has what JVMs print in the parts of a line that no form spells out."""
    listed = Path(__file__).with_name("words.txt").read_text()
    others = WORD.findall(" ".join([listed, errors.OWN_TEXT, *shared.PHASE_NAMES]))
    grammars = (unified.GRAMMAR, unified.COMMENTARY, legacy.INLINE, legacy.LINES, openj9.GRAMMAR)
    return shared.TITLE_WORDS.union(others, *(grammar.words for grammar in grammars))


@lru_cache(4096)
def _is_known(word: str) -> bool:
    """A name such as `G1PauseRemark` is known by its parts, since each release has new ones."""
    known, word = _vocabulary(), word.removeprefix("\\u003e").strip("0123456789").removeprefix("G1")
    parts = _HUMP.findall(word.removeprefix("Z").removeprefix("X"))
    return word in known or all(part[1:] and {part, part[0].lower() + part[1:]} & known for part in parts)


def end_of_known_words(line: str, start: int, end: int) -> int:
    position = start
    while (step := _STEP.match(line, position, end)) and (not step["word"] or _is_known(step["word"])):
        position = step.end()
    closing = _CLOSING.match(line, position, end)
    return closing.end() if closing else position


@lru_cache(4096)
def known_part(label: str) -> str:
    end = end_of_known_words(label, 0, len(label))
    return label if end == len(label) else label[:end] + CLIPPED
