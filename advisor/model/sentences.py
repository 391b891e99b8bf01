"""Sentences with values in them, for rules and for `explain`.

`{name}` shows a value, `{name:size}` shows it in that unit, and `{name:if}` shows nothing but must hold. A part in
`[[ ]]` is left out unless all of its values are known. `(s)` follows the number before it.
"""

import math
import re
from collections.abc import Callable

from advisor.model.expressions import Lookup
from advisor.model.units import Unit, Value, show

_PLACEHOLDER = re.compile(rf"\{{([\w.]+)(?::(if|{'|'.join(Unit)}))?\}}")
_OPTIONAL = re.compile(r"\[\[(.*?)\]\]", re.DOTALL)
_PLURAL = re.compile(r"(\d[\d,]*)(\D{1,40}?)\(s\)")
_ONCE = re.compile(r"(^|[.!?] )?(?<![\d,.])1 time\(s\)")


def in_prose(value: Value | None, unit: Unit) -> str:
    """As `show`, but a share has no second decimal, which only a throughput needs."""
    if unit is Unit.SHARE and isinstance(value, float) and 0.99 < value < 1:
        value = math.floor(value * 1000 + 1e-9) / 1000
    return show(value, unit)


def names_in(text: str) -> list[str]:
    return [name for name, _ in _PLACEHOLDER.findall(text)]


def without_values(text: str) -> str:
    """The sentences that say something with no run at hand."""
    sentences = re.split(r"(?<=\.) ", " ".join(_OPTIONAL.sub("", text).split()))
    return " ".join(sentence for sentence in sentences if not names_in(sentence))


def is_complete(text: str, lookup: Lookup) -> bool:
    """Whether all values outside `[[ ]]` are known, and all conditions there hold."""
    values = ((lookup(name), form) for name, form in _PLACEHOLDER.findall(_OPTIONAL.sub("", text)))
    return all(value is not None and not (form == "if" and value is False) for value, form in values)


def fill(text: str, lookup: Lookup, unit_of: Callable[[str], Unit] = lambda name: Unit.NUMBER) -> str:
    def shown(placeholder: re.Match[str]) -> str:
        name, form = placeholder.groups()
        return "" if form == "if" else in_prose(lookup(name), Unit(form) if form else unit_of(name))

    text = _OPTIONAL.sub(lambda part: part[1] if is_complete(part[1], lookup) else "", text)
    text = _PLACEHOLDER.sub(shown, " ".join(text.split())).strip()
    text = _ONCE.sub(lambda words: "once" if words[1] is None else f"{words[1]}Once", text)
    return _PLURAL.sub(lambda words: words[1] + words[2] + "s" * (words[1] != "1"), text)
