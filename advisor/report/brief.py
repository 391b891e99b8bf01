"""The lines of the brief form, chosen by importance to fit its number of words."""

from typing import NamedTuple

from advisor.model.words import sentences_of

_MOST_WORDS = 150


class _Piece(NamedTuple):
    label: str
    words: list[str]
    rank: int
    follows: int | None  # the piece without which it makes no sense


class Brief:
    def __init__(self) -> None:
        self._pieces: list[_Piece] = []

    def add(self, label: str, text: str | None, rank: int, rest: int | None = None, head: int = 1) -> None:
        """Rank 0 is always kept, and then the lower ranks first. With `rest`, only the first `head` sentences have
        `rank`, and each further one has that.
        """
        if not text:
            return
        sentences = sentences_of(text)
        if rest is None:
            head = len(sentences)
        self._pieces.append(_Piece(label, " ".join(sentences[:head]).split(), rank, None))
        for sentence in sentences[head:]:
            self.go_on(sentence, rest or 0)

    def go_on(self, text: str, rank: int) -> None:
        """Words that are kept only with the last that were added."""
        self._pieces.append(_Piece(self._pieces[-1].label, text.split(), rank, len(self._pieces) - 1))

    def lines(self, beside: str) -> list[tuple[str, str]]:
        """Each label with its text. `beside` has the form's other words."""
        room = _MOST_WORDS - len(beside.split())
        kept = {index: piece.words for index, piece in enumerate(self._pieces) if not piece.rank}
        while self._length(kept) > room and len(longest := max(kept.values(), key=len)) > 1:
            kept[next(i for i in kept if kept[i] is longest)] = [*longest[:-2], f"{longest[-2]}…"]
        for index, piece in sorted(enumerate(self._pieces), key=lambda each: each[1].rank):
            trial = {index: piece.words} | kept
            if (piece.follows is None or piece.follows in kept) and self._length(trial) <= room:
                kept = trial
        lines: dict[str, list[str]] = {}
        for index in sorted(kept):
            lines.setdefault(self._pieces[index].label, []).extend(kept[index])
        return [(label, " ".join(words)) for label, words in lines.items()]

    def _length(self, kept: dict[int, list[str]]) -> int:
        """A label's bullet counts too, as it would for any counter of words."""
        labels = {self._pieces[index].label for index in kept}
        return sum(map(len, kept.values())) + sum(len(label.split()) + 1 for label in labels)
