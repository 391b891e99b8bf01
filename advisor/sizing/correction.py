"""Corrects a replay by how far the replay of the log's own settings is from the log."""

import math
from typing import NamedTuple

from advisor.model.collectors import Traits
from advisor.sizing.fit.observed import Observed
from advisor.sizing.tally import PAUSES, Entry, Tally, Work

_FAILURES = (Work.FULL, Work.DEGENERATED)
_FALL = 3  # failures fall with this power of more room; with less, the replay has its own
_SURE_FULL_GCS = 3  # that G1 may have beyond the log's; it adapts, so further ones count by their root
_ALIKE = 2.0  # the weight of a Full GC, as a sign that the replay empties eden as often as the log
_MOST_STRETCH = 1.2  # of the replay's young pauses


class _Change(NamedTuple):
    number: float  # a factor
    length: float  # a factor
    overhead: float  # seconds


class Correction:
    def __init__(self, observed: Observed, own: Tally, traits: Traits) -> None:
        self._adapts, self._divides_heap = traits.has_young_regions, traits.divides_heap
        self.observed, self.own = observed, own

    def apply(self, replayed: Tally, pressure: float, stalled: float) -> Tally:
        """`pressure` is the room of the log over that of the replay. Failures that no replay explains follow it."""
        seen, own = self.observed.tally, self.own
        factors: dict[Work, _Change] = {}
        added: list[Entry] = []
        for work in Work:
            if work is Work.FIRST_TOUCH:
                added.append((work, 1, _touching(*(tally.seconds[work] for tally in (replayed, own, seen)))))
                continue
            if work is Work.STALL:
                added.append((work, 1, stalled))
                continue
            if (
                work is Work.CONCURRENT
                and own.numbers[work]
                and not seen.numbers[work]
                and seen.numbers[Work.CYCLE]
            ):
                factors[work] = _Change(1, 1, 0)  # the log does not time its cycles
                continue
            number = self._number(work, replayed, pressure)
            is_timed = own.seconds[work] > 0 and seen.numbers[work] > 0
            length = _mean(seen, work) / _mean(own, work) if is_timed else 1
            if replayed.numbers[work] and (is_timed or not seen.numbers[work] or work is Work.YOUNG):
                # Time that the copying does not explain comes with each pause, whatever that copies.
                overhead = max(length - _MOST_STRETCH, 0) * (work is Work.YOUNG)
                factors[work] = _Change(
                    number / replayed.numbers[work], length - overhead, overhead * _mean(own, work)
                )
            elif number:
                added.append((work, number, _mean(seen if seen.numbers[work] else own, work)))
        kept = [
            (work, number * change.number, each * change.length + change.overhead)
            for work, number, each in replayed.entries
            if (change := factors.get(work))
        ]
        return Tally(kept + added)

    def _number(self, work: Work, replayed: Tally, pressure: float) -> float:
        seen, own = self.observed.tally.numbers, self.own.numbers
        if work is Work.YOUNG:  # none of these comes whatever the sizes
            # Where Full GCs took their place, the few young ones say little of a run that has room for them.
            relief = 1 - _full_share(replayed) / _full_share(self.own) if own[Work.FULL] else 0
            alike = _ALIKE * max(relief, 0) * min(seen[Work.FULL], own[Work.FULL]) * self._divides_heap
            if own[work] + alike >= 1:
                return replayed.numbers[work] * (seen[work] + alike) / (own[work] + alike)
        if work is Work.DEGENERATED and self._divides_heap and seen[Work.FULL]:
            # Each young pause that fails ends in a Full GC.
            return seen[work] * min(self._number(Work.FULL, replayed, pressure) / seen[Work.FULL], 1)
        unexplained = _fall(pressure) if work in _FAILURES else 1
        number = _corrected(replayed.numbers[work], own[work], seen[work], unexplained)
        if work is Work.FULL and self._adapts and (more := number - seen[work]) > _SURE_FULL_GCS:
            return seen[work] + math.sqrt(_SURE_FULL_GCS * more)
        return number

    def tail(self, corrected: Tally, present: Tally, share: float, nearness: float) -> float:
        """A quantile of the pauses. A replay's pauses are means, so each kind gets the spread that the log shows.
        With a `nearness` of 1 the settings are the log's, and so is the result.
        """
        tails = self.observed.tails
        spreads = {
            work: tails[work, share] / usual
            for work in PAUSES
            if (work, share) in tails and (usual := present.pause_quantile(share, {work: 1}))
        }
        spreads = dict.fromkeys(PAUSES, 1.0) | spreads
        own = present.pause_quantile(share, spreads)
        rest = (tails[None, share] / own) ** nearness if own else 1
        return float(corrected.pause_quantile(share, spreads) * rest)


def _fall(pressure: float) -> float:
    return min(pressure, pressure**_FALL)


def _full_share(tally: Tally) -> float:
    fulls = tally.numbers[Work.FULL]
    return fulls / (fulls + tally.numbers[Work.YOUNG]) if fulls else 0


def _mean(tally: Tally, work: Work) -> float:
    return tally.seconds[work] / tally.numbers[work] if tally.numbers[work] else 0


def _touching(new: float, own: float, seen: float) -> float:
    """That the log's fresh pages were dear says little of more of them."""
    price = seen / own if own else 0
    return seen + (new - own) * (price if new < own else min(price, 1))


def _corrected(new: float, own: float, seen: float, unexplained: float) -> float:
    """The error of the own replay grows and shrinks with the new one. As far as there is too little of the own replay
    to go by, it changes by the factor `unexplained`.
    """
    doubt = max(1, seen - 2 * own)
    scale = (new + doubt * unexplained) / (own + doubt)
    # That the log was spared something says less of a run with more of it.
    is_spared = seen < own / 2 and scale > 1
    return float(max(new + (seen - own) * (scale**0.5 if is_spared else scale), 0))
