"""Cited lines, arranged so that a report quotes none twice."""

import math
from typing import NamedTuple

from advisor.model.report import Evidence, Finding
from advisor.model.words import sentences_of

_OPENING = " begins here."  # in the reading of a record's first line, which that of its last repeats
_FRAGMENT = 20  # characters, as in `, 0.0925770 secs]`
_LONG_LINE = 320
_HEAD, _TAIL = 80, 120


class Quote(NamedTuple):
    """A cited line, split around its highlight."""

    evidence: Evidence
    anchor: str
    before: str
    highlight: str
    after: str
    label: str = ""  # empty when it would repeat that of the line above
    reading: str = ""  # without what has been said of other lines

    @property
    def text(self) -> str:
        return self.before + self.highlight + self.after

    def clipped(self) -> "Quote":
        """A long line keeps its time, what is around its highlight, and its end."""
        if len(self.text) <= _LONG_LINE:
            return self
        return self._replace(before=_ends_of(self.before), after=_ends_of(self.after))


class Cited(NamedTuple):
    """The lines of one finding."""

    quotes: list[Quote]
    repeats: list[Quote]  # that stand under an earlier finding, the most telling first


class Quoter:
    """Remembers what it has quoted."""

    def __init__(self) -> None:
        self._quoted: dict[tuple[str, int, str], Quote] = {}
        self._told: set[str] = set()

    def cite(self, evidence: list[Evidence], anchor: str, most: int | None = None) -> Cited:
        """The lines are given with the most telling first, and come back in the order of their files.

        Where only a few are wanted, long ones are clipped too.
        """
        repeats = [self._quoted[_place(each)] for each in evidence if _place(each) in self._quoted]
        # The first line of a record whose end stands above would mislead alone.
        ends = {quote.evidence.time for quote in repeats if most}
        new = {
            _place(each): each
            for each in evidence
            if _place(each) not in self._quoted and not (_OPENING in each.reading and each.time in ends)
        }
        files = list(dict.fromkeys(each.file for each in sorted(new.values(), key=_time)))
        lines = sorted(
            list(new.values())[:most], key=lambda each: (files.index(each.file), each.line or _time(each))
        )
        quotes = []
        for index, cited in enumerate(lines):
            is_continued = any(later.time == cited.time for later in lines[index + 1 : index + 2])
            quote = quote_of(cited, f"{anchor}-{index + 1}")._replace(
                label="" if index and cited.label == lines[index - 1].label else cited.label,
                reading="" if is_continued and _OPENING in cited.reading else self._untold(cited.reading),
            )
            self._quoted[_place(cited)] = quote
            quotes.append(quote.clipped() if most else quote)
        return Cited(quotes, repeats)

    def _untold(self, reading: str) -> str:
        untold = [sentence for sentence in sentences_of(reading) if sentence not in self._told]
        self._told.update(untold)
        return " ".join(untold)


def _ends_of(text: str) -> str:
    """Cut between words, so that no figure is shown in part."""
    head, tail = text[:_HEAD].rpartition(" ")[0], text[-_TAIL:].partition(" ")[2]
    return text if len(text) < _HEAD + _TAIL + 20 else f"{head} … {tail}"


def _place(cited: Evidence) -> tuple[str, int, str]:
    """The events of a recording have no lines."""
    return cited.file, cited.line, "" if cited.line else cited.text


def _time(cited: Evidence) -> float:
    return math.inf if cited.time is None else cited.time


def quote_of(cited: Evidence, anchor: str = "") -> Quote:
    parts = cited.text.partition(cited.highlight) if cited.highlight else (cited.text, "", "")
    return Quote(cited, anchor, *parts)


def most_telling_first(finding: Finding) -> list[Evidence]:
    """The line of the longest stop or the one nearest to it, then one for each reason to cite, then the rest."""
    worst = finding.timing.longest_at if finding.timing else finding.end or 0

    labels = [cited.label for cited in finding.evidence]

    def rank(cited: Evidence) -> tuple[bool, float, bool, bool, int, int]:
        """Of lines without a time, the last of a kind shows where a series ended."""
        is_bare = not cited.highlight
        place = labels.index(cited.label), -finding.evidence.index(cited)
        is_fragment = cited.time is not None and len(cited.text) < _FRAGMENT
        return is_fragment, abs(_time(cited) - worst), _OPENING in cited.reading, is_bare, *place

    ranked = sorted(finding.evidence, key=rank)
    firsts = {cited.label: cited for cited in reversed(ranked)}
    return sorted(ranked, key=lambda cited: firsts[cited.label] is not cited)


def listing(quotes: list[Quote]) -> list[str]:
    """For a code block: numbered under their file, with the highlight underlined."""
    gutter = max((len(str(quote.evidence.line)) for quote in quotes), default=0)
    lines, file = [], None
    for cited, _, before, highlight, after, label, reading in quotes:
        if cited.file != file:
            file = cited.file
            lines.append(f"{'':{gutter}}--> {file}")
        lines.append(f"{cited.line or '':>{gutter}} | {before}{highlight}{after}")
        if highlight:
            lines.append(f"{'':{gutter}} | {' ' * len(before)}{'^' * len(highlight)}")
        lines += [f"{'':{gutter}} = {words}" for words in (label, reading) if words]
    return lines
