"""The language of the grammar tables: regular expressions with typed placeholders.

`{before:size}` matches `24M` and fills the column `before` with bytes. The grammar runs once for all
lines of one shape, so a match yields where a number's digits stand, not its value. Lines of one shape
differ only in digits and the letters a to f, so no form may tell lines apart by those alone.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple, get_args

from advisor.model.events import CauseName, EventName
from advisor.model.jdk import Collector, JdkRange
from advisor.readers.gclog.tokens import fields_of

NUMBER = r"\d{1,19}(?:[.,]\d{1,12})?"
WORD = re.compile(r"[A-Za-z]+")
_PATTERNS = {
    "int": r"\d{1,19}",
    "num": NUMBER,
    "words": r"\d{1,19}",  # of 8 bytes
    "size": rf"{NUMBER} ?[BKMGT]",
    "duration": rf"{NUMBER} ?(?:ms|ns|us|seconds|secs?|s)",
    "seconds": NUMBER,  # these two are durations with no unit printed
    "millis": NUMBER,
}
# How many of each unit make a byte or a second. Dividing by these reads 200ms as exactly 0.2.
_UNITS = {
    "size": {unit: 1 / (1 << (10 * power)) for power, unit in enumerate("BKMGT")},
    "duration": {"ns": 1e9, "us": 1e6, "ms": 1e3} | dict.fromkeys(("s", "sec", "secs", "seconds"), 1.0),
    "words": {"": 1 / 8},
    "millis": {"": 1e3},
}
_PLACEHOLDER = re.compile(r"\{(\w+):(\w+)\}")
_GROUP = re.compile(r"\(\?P<(\w+)>")
_REWRITTEN = {"title", "qualifiers", "stamp"}  # groups that are made into other fields
_LEAD = 3  # letters
_FIXED_START = re.compile(rf"[A-Za-z ]{{{_LEAD}}}(?![?*+]|\{{\d)")
ESCAPE_OR_SET = r"\\.|\[\^?\]?(?:\\.|[^\]])*\]"
_INNERMOST_GROUP = re.compile(r"\([^()]*\)")
_FIGURE = re.compile(r"([\d.,]+) ?(.*)")

# Logs exported as JSON or pasted from a web page have the arrow escaped.
ARROW = r"-(?:>|\\u003e|&gt;)"
CHANGE = rf"{{before:size}}{ARROW}{{after:size}}\({{capacity:size}}\)"


class Digits(NamedTuple):
    """A number in a line: the digits from `offset` on, times `weights`, summed, over `divisor`."""

    offset: int
    weights: tuple[int, ...]
    divisor: float


class Text(NamedTuple):
    """Text to be kept from every line, because its digits matter."""

    start: int
    end: int


Span = tuple[int, int]
Field = Digits | Text | str | float
Fields = dict[str, Field]


class Token(NamedTuple):
    table: str
    fields: Fields


class Hint(NamedTuple):
    """What a spelling tells of the JVM that wrote it."""

    collector: Collector | None = None
    jdk: JdkRange = JdkRange()
    is_exiting: bool = False


Refine = Callable[[Fields], Hint | None]


class Form(NamedTuple):
    pattern: str
    table: str | None
    constants: Mapping[str, Field]
    hint: Hint
    refine: Refine | None


def form(
    pattern: str,
    table: str | None = None,
    *,
    collector: Collector | None = None,
    jdk: tuple[int, int] = JdkRange(),
    refine: Refine | None = None,
    **constants: Field,
) -> Form:
    """A sentence of a log and the table that it adds a row to; with no table it is only recognised.

    A plain named group is a label, the same for all lines of a shape; the group `text` is kept from each
    line. `refine` may rewrite the fields, or empty them to add no row.
    """
    fields = {*constants, *_GROUP.findall(pattern), *(name for name, _ in _PLACEHOLDER.findall(pattern))}
    if table and (strangers := fields - fields_of(table) - _REWRITTEN):
        raise TypeError(f"{table} has no column {', '.join(strangers)}")
    if "cause" in constants and constants["cause"] not in get_args(CauseName):
        raise TypeError(f"there is no cause {constants['cause']}")
    return Form(pattern, table, constants, Hint(collector, JdkRange(*jdk)), refine)


def event(pattern: str, name: EventName, collector: Collector | None = None) -> Form:
    return form(pattern, "events", name=name, collector=collector)


@cache
def _weights(figure_shape: str) -> tuple[tuple[int, ...], int]:
    whole, _, fraction = figure_shape.replace(",", ".").partition(".")
    powers = [10**power for power in reversed(range(len(whole) + len(fraction)))]
    if fraction:
        powers.insert(len(whole), 0)
    return tuple(powers), 10 ** len(fraction)


_ZEROS = str.maketrans("123456789", "000000000")


def digits(figure: str, offset: int, per_unit: float = 1.0) -> Digits:
    weights, divisor = _weights(figure.translate(_ZEROS))
    return Digits(offset, weights, divisor * per_unit)


class Found(NamedTuple):
    start: int
    end: int
    token: Token | None
    hint: Hint


class Grammar:
    """Forms tried in order. Compiling them all takes longer than reading a small log, which needs few of them, so
    those that begin with fixed letters wait until a line begins so.
    """

    def __init__(self, *forms: Form, ending: str = "") -> None:
        self._forms = forms
        self._ending = ending
        self._all = _Alternatives(dict(enumerate(forms)), ending)

    def match(self, line: str, start: int, end: int) -> Found | None:
        best: tuple[int, _Alternatives, re.Match[str]] | None = None
        for group in (self._by_lead.get(line[start : start + _LEAD]), self._by_lead.get(None)):
            if group and (match := group.regex.match(line, start, end)):
                rank = int((match.lastgroup or "")[1:])
                best = best if best and best[0] < rank else (rank, group, match)
        return best[1].found(best[2]) if best else None

    def scan(self, line: str, start: int, end: int) -> Iterator[Found]:
        return map(self._all.found, self._all.regex.finditer(line, start, end))

    @property
    def patterns(self) -> list[str]:
        spelt = [_spelt_out(form.pattern) for form in self._forms]
        return [f"(?:{each}){self._ending}" for each in spelt] if self._ending else spelt

    @cached_property
    def words(self) -> frozenset[str]:
        texts = (f"{form.pattern} {list(form.constants.values())}" for form in self._forms)
        return frozenset(WORD.findall(" ".join(texts)))

    @cached_property
    def _by_lead(self) -> Mapping[str | None, "_Alternatives"]:
        groups: dict[str | None, dict[int, Form]] = {}
        for rank, form in enumerate(self._forms):
            groups.setdefault(lead_of(form.pattern), {})[rank] = form
        return {lead: _Alternatives(forms, self._ending) for lead, forms in groups.items()}


def _spelt_out(pattern: str) -> str:
    return _PLACEHOLDER.sub(lambda m: f"(?P<{m[1]}__{m[2]}>{_PATTERNS[m[2]]})", pattern)


def lead_of(pattern: str) -> str | None:
    """The letters that every match begins with, if there are such."""
    if not (lead := _FIXED_START.match(pattern)):
        return None
    outermost, nested = re.sub(ESCAPE_OR_SET, "", pattern), 1
    while nested and "|" in outermost:
        outermost, nested = _INNERMOST_GROUP.subn("", outermost)
    return None if "|" in outermost else lead[0]


class _Alternatives:
    """Forms, by their rank, as one regular expression that is compiled on first use."""

    def __init__(self, forms: Mapping[int, Form], ending: str) -> None:
        self._forms = forms
        self._ending = ending

    @cached_property
    def regex(self) -> re.Pattern[str]:
        def branch(index: int, pattern: str) -> str:
            # Padding is never given back, or it would cost its square.
            pattern = _spelt_out(pattern).replace(" +", " ++")
            # The empty last group tells which form matched, and leaves its first letter free to be tested.
            return _GROUP.sub(rf"(?P<f{index}_\1>", f"(?:{pattern}){self._ending}") + f"(?P<f{index}>)"

        return re.compile("|".join(branch(i, form.pattern) for i, form in self._forms.items()), re.ASCII)

    @cached_property
    def _groups(self) -> Mapping[str, tuple[Form, Sequence[tuple[int, str, str]]]]:
        groups: dict[str, list[tuple[int, str, str]]] = {}
        for group, number in self.regex.groupindex.items():
            owner, _, rest = group.partition("_")
            column, _, kind = rest.partition("__")
            groups.setdefault(owner, []).extend([(number, column, kind)] if rest else [])
        return {owner: (self._forms[int(owner[1:])], fields) for owner, fields in groups.items()}

    def found(self, match: re.Match[str]) -> Found:
        form, groups = self._groups[match.lastgroup or ""]
        if form.table is None:
            return Found(*match.span(), None, form.hint)
        fields = dict(form.constants)
        for number, column, kind in groups:
            if (text := match[number]) is None:
                continue
            if not kind:
                fields[column] = Text(*match.span(number)) if column == "text" else text
            elif parts := _FIGURE.match(text):
                per_unit = _UNITS[kind][parts[2]] if kind in _UNITS else 1.0
                fields[column] = digits(parts[1], match.start(number), per_unit)
        hint = (form.refine and form.refine(fields)) or form.hint
        kept = fields or not form.refine
        token = Token(form.table, fields) if kept else None
        return Found(*match.span(), token, hint)
