"""The sieve may hold back only lines that the grammar refuses."""

import random
import re
from functools import cache
from itertools import accumulate, islice

import pytest

from advisor.readers.gclog.grammar import read_line
from advisor.readers.gclog.scan.sieve import ends_of_candidates, loosened
from benchmarks.chatter import KINDS, Chatter
from tests.optional import draws
from tests.reader.test_foreign_text import OPENJ9, WRAPPINGS
from tests.reader.test_invariance import WRAPPERS, clean, expected, figures
from tests.support import CORPUS, text_of

ERRORS = [
    "java.lang.OutOfMemoryError: Java heap space",
    "io.netty.util.internal.OutOfDirectMemoryError: failed to allocate 16 byte(s) of direct memory",
    "# There is insufficient memory for the Java Runtime Environment to continue.",
]
SCRAPS = [
    " ",
    "\t",
    "\v",
    "\xa0",
    "\x85",
    "\x1b[0m",
    " \x1b[0m ",
    "[main] ",
    "> ",
    "é",
    "1",
    ")",
    "]",
    "x" * 99,
]


@cache
def kinds_of_line():
    """Each also without its decorators, where nothing but the message shows what it is."""
    text = b"".join(text_of(path).encode()[:100_000] for path in sorted(CORPUS.glob("formats/*.log*")))
    shapes = text.translate(None, b"0123456789abcdef ").split(b"\n")
    lines = [line.decode() for line in dict(zip(shapes, text.split(b"\n"), strict=True)).values()]
    lines += [*OPENJ9.splitlines()[:9], *ERRORS]
    messages = [re.sub(r"^(?:\[[^]]*\])+ (?:GC\(\d+\) )?", "", line) for line in lines]
    return [*lines, *messages, *(f"[1.000s] {message}" for message in messages)]


def held_back(lines):
    ends = set(ends_of_candidates("".join(f"{line}\n" for line in lines).encode("latin-1")))
    line_ends = accumulate(len(line) + 1 for line in lines)
    return [line for line, end in zip(lines, line_ends, strict=True) if end - 1 not in ends]


def test_no_recorded_line_is_held_back():
    assert sum(map(bool, map(read_line, kinds_of_line()[::10]))) > 300
    assert list(filter(read_line, held_back(kinds_of_line()))) == []


def test_nor_is_one_that_was_wrapped_cut_or_added_to():
    draw = random.Random(1)
    wrappers = [*WRAPPINGS.values(), *WRAPPERS.values()]
    lines = []
    for line in draw.sample(kinds_of_line(), draws(6000)):
        at, scrap = draw.randrange(len(line) + 1), draw.choice(SCRAPS)
        changed = [line[:at], line[at:], line[:at] + scrap + line[at:], scrap + line, line + scrap]
        lines += [*changed, *draw.choice(wrappers)(line).split("\n")]
    assert list(filter(read_line, held_back(lines))) == []


@pytest.mark.parametrize("kind", KINDS)
def test_an_applications_lines_are_held_back_and_cost_no_pause(kind):
    chatter, name = list(islice(Chatter(1).lines(kind), 2000)), "formats/g1-jdk8-standard"
    assert len(held_back([line[:-1] for line in chatter])) > 0.98 * len(chatter)
    assert figures({"gc.log": "".join(chatter) + clean(name)}) == expected(name)


@pytest.mark.parametrize(
    ("pattern", "loose"),
    [
        (r"a{2,40}+b{0,9}?c{3}d*+", r"a+b*c{3}d*"),
        (r"(?<![(\d])(?P<x>a)(?!(b)\))c", r"(?:)(?:a)(?:)c"),
        (r"(?=a)b(?=c)", r"(?:)b(?:c)"),
        (r"\s[\s,]", r"[[:space:]][[:space:],]"),
    ],
)
def test_loosening(pattern, loose):
    assert loosened(pattern) == loose
