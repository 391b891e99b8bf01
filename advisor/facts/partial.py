"""What jstat, a server's GC monitor, a crash report and native memory summaries show."""

from functools import cached_property

import numpy as np

from advisor.derive.statistics import UNKNOWN, peak, quantile, ratio, total
from advisor.facts.base import FactGroup, Proven, fact, text, yes_no
from advisor.model.events import Stretches
from advisor.model.intervals import busiest
from advisor.model.snapshot import NativeSummary
from advisor.model.table import Array, count_of
from advisor.model.units import Unit

_MINUTE = 60.0
_HEAP = "Java Heap"
_COMES_AND_GOES = (_HEAP, "Arena Chunk", "Compiler", "GC", "GCCardSet", "Native Memory Tracking")


def _in_worst_minute(rows: Stretches, seconds: Array) -> float:
    """A row that spans more than a minute counts with its mean."""
    by_time = np.argsort(rows.time, kind="stable")
    within = seconds * _MINUTE / np.maximum(rows.span, _MINUTE)
    return busiest(rows.time[by_time], within[by_time], _MINUTE)[0]


class SampleFacts(FactGroup):
    """Each is a lower bound: these files leave out the short collections, or all but the last few."""

    @yes_no("There is no GC log, only files that show a part of the story")
    def are_all(self) -> bool:
        return self.run.is_partial

    @fact(Unit.DURATION, "Time in the collections that they show")
    def gc_time(self) -> Proven:
        rows = self.run.stretches
        return self._on_stretches(float(np.nansum(rows.duration)), rows.duration)

    @fact(Unit.DURATION, "Time that they cover")
    def elapsed(self) -> float:
        rows = self.run.stretches
        return peak(rows.time) + peak(rows.span - rows.time) or UNKNOWN

    @fact(Unit.SHARE, "Share of that time in collections")
    def overhead(self) -> float:
        """Unknown where they show nothing but one pause."""
        rows = self.run.stretches
        is_lone_pause = len(rows) == 1 and rows.span[0] <= rows.duration[0]
        return UNKNOWN if is_lone_pause else float(np.minimum(ratio(self.gc_time, self.elapsed), 1))

    @fact(Unit.SHARE, "Share of their worst minute in collections")
    def worst_minute(self) -> float:
        rows = self.run.stretches.take(~np.isnan(self.run.stretches.time))
        return min(_in_worst_minute(rows, rows.duration) / _MINUTE, 1) if self.elapsed > 0 else UNKNOWN

    @fact(Unit.COUNT, "Full GCs that jstat counted")
    def full_gcs(self) -> Proven:
        """Without those that -gccause shows to have been asked for."""
        rows = self.run.stretches
        return self._on_stretches(float(np.nansum(rows.full_count)), rows.full_duration)

    @fact(Unit.SHARE, "Share of the time in those Full GCs")
    def full_overhead(self) -> float:
        return float(np.minimum(ratio(total(self.run.stretches.full_duration), self.elapsed), 1))

    @fact(Unit.SHARE, "Share of the worst stretch that those Full GCs fill")
    def full_peak(self) -> float:
        """Of the worst minute, or all of a shorter time. Without timestamps, the share of rows that follow one."""
        rows = self.run.stretches.take(self.run.stretches.full_duration >= 0)
        if not (len(rows) and self.elapsed > 0):
            return ratio(count_of(rows.full_count > 0), len(rows))
        return min(_in_worst_minute(rows, rows.full_duration) / min(self.elapsed, _MINUTE), 1)

    @fact(Unit.SHARE, "Old generation in use after those Full GCs")
    def old_fill(self) -> float:
        """The lower quartile."""
        rows = self.run.stretches
        return quantile(rows.old_fill[rows.full_count > 0], 0.25)

    @fact(Unit.COUNT, "Times that the process stood still without collecting")
    def freezes(self) -> Proven:
        rows = self.run.freezes
        return self._cited(len(rows), rows.order, rows.duration)

    @fact(Unit.DURATION, "Longest of those")
    def longest_freeze(self) -> float:
        return float(self.run.freezes.duration.max(initial=0))

    @fact(Unit.COUNT, "Crashes that were not for lack of memory")
    def crashes(self) -> Proven | float:
        crash = self.run.snapshot.crash
        return self.on_quotes(1, crash.quote) if crash else 0

    @text("What the JVM crashed of")
    def crash(self) -> str | None:
        return self.run.snapshot.crash.what if self.run.snapshot.crash else None

    def _on_stretches(self, value: float, by: Array) -> Proven:
        return self._cited(value, self.run.stretches.order, by)

    def _cited(self, value: float, orders: Array, by: Array) -> Proven:
        """With no times, since beside a GC log these have a clock of their own."""
        return self.on_quotes(
            value, *map(self.run.quote_at, np.sort(orders[np.argsort(-by, kind="stable")[:3]]))
        )


class NativeFacts(FactGroup):
    """From the first native memory summary to the last. With fewer than two, nothing has grown."""

    @cached_property
    def _summaries(self) -> list[NativeSummary]:
        """Nothing tells when a diff's baseline was taken but its size."""
        given = self.run.snapshot.summaries
        summaries = [
            each for each in given if each.direct == given[-1].direct
        ]  # a recording's are not the same
        if any(each.is_baseline for each in summaries) and len(summaries) > 2:
            summaries[:-1] = sorted(summaries[:-1], key=lambda each: sum(each.committed.values()))
        return summaries

    def _size(self, index: int, name: str) -> float:
        return self._summaries[index].committed.get(name, 0) if self._summaries else 0

    def _growth(self, name: str) -> float:
        """Less what rounding may have added."""
        rounding = max((each.unit for each in self._summaries), default=0)
        growth = self._size(-1, name) - self._size(0, name)
        return growth if growth > rounding else 0

    def _proven(self, name: str) -> Proven:
        ends = self._summaries[:1] + self._summaries[-1:]
        return self.on_quotes(
            self._growth(name), *dict.fromkeys(each.quotes[name] for each in ends if name in each.quotes)
        )

    @cached_property
    def _direct(self) -> str:
        return self._summaries[-1].direct if self._summaries else ""

    @fact(Unit.SIZE, "Growth of direct buffers")
    def direct_growth(self) -> Proven:
        """With all else that Unsafe allocates. On JDK 8 it is the category Internal, and later Other."""
        return self._proven(self._direct)

    @fact(Unit.SIZE, "Direct buffers at the end")
    def direct(self) -> float:
        return self._size(-1, self._direct) if self._summaries else UNKNOWN

    @fact(Unit.COUNT, "Native memory summaries")
    def summaries(self) -> float:
        """A diff counts as two, whatever else is given beside it."""
        return 2 if any(each.is_baseline for each in self._summaries) else len(self._summaries)

    @fact(Unit.SHARE, "Share of that growth that came in the later half of the summaries")
    def direct_late_share(self) -> float:
        """Unknown with fewer than three."""
        late = self._size(-1, self._direct) - self._size((len(self._summaries) - 1) // 2, self._direct)
        return ratio(late, self.direct_growth) if self.summaries > 2 else UNKNOWN

    @text("The other category that grew most")
    def growing(self) -> str | None:
        """Not the heap, nor what the collector and the compilers take and give back."""
        names = (
            self._summaries[-1].committed.keys() - {self._direct, *_COMES_AND_GOES} if self._summaries else ()
        )
        return max(sorted(filter(self._growth, names)), key=self._growth, default=None)

    @fact(Unit.SIZE, "Growth of that category")
    def growth(self) -> Proven:
        return self._proven(self.growing or "")

    @fact(Unit.SIZE, "That category at the end")
    def grown(self) -> float:
        return self._size(-1, self.growing) if self.growing else UNKNOWN
