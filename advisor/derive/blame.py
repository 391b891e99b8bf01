"""Which methods are behind what a recording sampled. The busiest allocator is seldom the answer."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from advisor.derive.collectors.generational import Generational
from advisor.derive.series import Series
from advisor.model.code import Code, Place, Samples
from advisor.model.events import cause
from advisor.model.table import Array

Course = Literal["growing", "once", "recent"]  # when the objects that are still there were allocated

_SLICES = 8
_SPREAD = 3  # slices that a leak's samples lie in, at least
_SAME_ALLOCATION = 5e-6  # seconds between two events about one object
_SOLE = 0.9  # of a class's samples, for one method to count as its only source
_LEAST_EVIDENCE = 6.0  # the logarithm of a likelihood ratio; about one in 400
_LEAST_EXCESS = 0.25  # of what an incident allocated, for it to differ from the rest of the run


class Blamed(NamedTuple):
    place: Place
    weight: float
    course: Course | None = None


class Culprits:
    """Each answer is by method, or by class where a sample has no stack, with the most to blame first."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._methods = self._numbered(lambda place: place.frame or place.class_name)
        self._classes = self._numbered(lambda place: place.class_name)
        self._has_frame = np.array([bool(place.frame) for place in code.places], bool)

    def _numbered(self, name: Callable[[Place], str | None]) -> Array:
        numbers: dict[str | None, int] = {}
        return np.array([numbers.setdefault(name(each), len(numbers)) for each in self._code.places], int)

    def _by_method(self, samples: Samples, weights: Array | None = None) -> Array:
        return np.bincount(self._methods[samples.place], weights, len(self._methods))

    def _ranked(self, samples: Samples, scores: Array, weights: Array | None = None) -> list[Blamed]:
        """Each method with a score, shown by the line and class that weigh most."""
        of_places = np.bincount(samples.place, weights, len(self._methods))
        heaviest = {self._methods[each]: each for each in np.argsort(of_places, kind="stable")}
        methods = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]
        found = [Blamed(self._code.places[heaviest[each]], float(scores[each])) for each in methods]
        return [each for each in found if each.place.frame or each.place.class_name]

    def callers(self, start: float, end: float) -> list[Blamed]:
        calls = _between(self._code.gc_calls, start, end)
        return self._ranked(calls, self._by_method(calls))

    def allocators(self, start: float, end: float) -> list[Blamed]:
        samples = _between(self._code.allocations, start, end)
        return self._ranked(samples, self._by_method(samples, samples.size), samples.size)

    def risers(self, start: float, end: float) -> list[Blamed]:
        """Who allocated more in this time than at its usual rate. Nobody, if little of it was unusual."""
        code = self._code
        samples = _between(code.allocations, start, end)
        inside = self._by_method(samples, samples.size)
        outside = self._by_method(code.allocations, code.allocations.size) - inside
        length = min(end, code.end) - max(start, code.start)
        excess = np.maximum(inside - outside * length / max(code.end - code.start - length, 1e-3), 0)
        return (
            self._ranked(samples, excess, samples.size) if excess.sum() > _LEAST_EXCESS * inside.sum() else []
        )

    def large_allocators(self, least: float, start: float, end: float) -> list[Blamed]:
        samples = _between(self._code.large, start, end)
        samples = samples.take(samples.size > least)
        return self._ranked(samples, self._by_method(samples, samples.size), samples.size)

    def likely_large_allocators(self, least: float, series: Series) -> list[Blamed]:
        """From samples, which state no object's size. But one stands for at least its own object, so those of a large
        array are never light. And a pause that a humongous allocation set off ends with that allocation.
        """
        samples, pauses = _between(self._code.allocations, series.run.start, series.run.end), series.pauses
        is_array = np.array([str(place.class_name).endswith("[]") for place in self._code.places], bool)
        arrays = samples.take(is_array[samples.place])
        is_heavy = (samples.size > least) & np.isnan(samples.count)
        heavy = samples.take(is_heavy & is_array[samples.place])
        if not heavy:
            return []
        counts, heavy_counts = self._by_method(arrays, arrays.counts), self._by_method(heavy)
        usual = (np.count_nonzero(is_heavy) - heavy_counts + 1) / (samples.counts.sum() - counts + 2)
        evidence = _surprise(heavy_counts, counts, usual)

        before = np.searchsorted(pauses.time, heavy.time) - 1
        is_set_off = np.append(pauses.cause == cause("G1 Humongous Allocation"), False)[before]
        firsts = heavy.take(is_set_off & (np.diff(before, prepend=-1) != 0))
        evidence += _surprise(self._by_method(firsts), len(firsts), (heavy_counts + 1) / (len(heavy) + 2))
        is_likely = (evidence >= _LEAST_EVIDENCE) & (evidence >= evidence.max() / 2)
        return self._ranked(heavy, evidence * is_likely, heavy.size)

    def keepers(self, derived: Generational) -> list[Blamed]:
        """Whose objects are still in the heap; the weight is their number. Those of a leak were allocated all through
        the run, and come first. What came after the last collection of the old generation may be garbage.
        """
        code, collected = self._code, derived.live_samples.time
        samples = _between(code.kept, derived.run.start, derived.run.end)
        if not samples:
            return []
        start, end = samples.time[0], min(code.end, derived.run.end)
        end = max(collected[(collected > (start + end) / 2) & (collected < end)], default=end)
        clock = _running(derived.series, np.append(samples.time, end))
        slices = np.digitize(clock[:-1], np.linspace(clock[0], clock[-1], _SLICES + 1)[1:-1])
        is_middle = (slices > 0) & (slices < _SLICES - 2)
        samples = self._with_frames(samples, is_middle)

        counts = np.zeros((len(self._methods), _SLICES))
        np.add.at(counts, (self._methods[samples.place], slices), 1)
        is_seen = counts > 0
        first, last = is_seen.argmax(axis=1), _SLICES - 1 - is_seen[:, ::-1].argmax(axis=1)
        spread = np.sqrt(counts[:, 1:-2]).sum(axis=1)
        is_growing = (is_seen.sum(axis=1) >= _SPREAD) & (last - first >= _SPREAD) & (spread > 0)
        # Growth that ended in the first half was loading.
        is_growing &= last >= _SLICES // 2
        totals, is_recent = counts.sum(axis=1), last >= _SLICES - 2

        def ranked(is_own: Array, scores: Array, course: Course) -> list[Blamed]:
            found = self._ranked(samples, scores * is_own, is_middle + 0.01)
            numbers = (self._methods[code.places.index(each.place)] for each in found)
            return [
                Blamed(each.place, totals[number], course)
                for each, number in zip(found, numbers, strict=True)
            ]

        return [
            *ranked(is_growing, spread, "growing"),
            *ranked(~is_growing & ~is_recent, totals, "once"),
            *ranked(~is_growing & is_recent, totals, "recent"),
        ]

    def _with_frames(self, kept: Samples, is_middle: Array) -> Samples:
        """The default settings record no stack for them. But some were sampled as allocations too, at the same
        instant, and those speak for the others of their class. So does a method that alone allocates the class.
        """
        allocations, places = self._code.allocations, kept.place.copy()
        if not allocations or self._has_frame[places].any():
            return kept
        classes, allocated_classes = self._classes[places], self._classes[allocations.place]
        following = np.searchsorted(allocations.time, kept.time - _SAME_ALLOCATION).clip(
            max=len(allocations) - 1
        )
        is_same = (abs(allocations.time[following] - kept.time) < _SAME_ALLOCATION) & (
            allocated_classes[following] == classes
        )
        places[is_same] = allocations.place[following[is_same]]
        for number in np.unique(classes[is_middle]):
            is_own = is_middle & (classes == number)
            witnesses, least = places[is_own & is_same], 0.5
            if not len(witnesses):
                witnesses, least = allocations.place[allocated_classes == number], _SOLE
            votes = np.bincount(self._methods[witnesses], minlength=1)
            if votes.max() > least * len(witnesses):
                places[is_own & ~is_same] = witnesses[self._methods[witnesses] == votes.argmax()][0]
        return kept.with_columns(place=places)


def _between(samples: Samples, start: float, end: float) -> Samples:
    return samples.take(
        slice(np.searchsorted(samples.time, start), np.searchsorted(samples.time, end, "right"))
    )


def _running(series: Series, times: Array) -> Array:
    """On a clock that stands still during pauses, so that a final thrashing is short."""
    paused = np.append(0, np.cumsum(series.pauses.duration))
    running: Array = times - paused[np.searchsorted(series.end_of(), times, "right")]
    return running


def _surprise(hits: Array, tries: Array | int, chance: Array) -> Array:
    """The log-likelihood ratio of so many hits against this chance. 0 where there are no more than expected."""
    share = np.clip(hits / np.maximum(tries, 1), 1e-9, 1 - 1e-9)
    ratio = hits * np.log(share / chance) + (tries - hits) * np.log((1 - share) / (1 - chance))
    return np.where(share > chance, ratio, 0)
