"""Whether a pause was spent working, and on what beside copying."""

from functools import cached_property

import numpy as np

from advisor.derive.losses import Loss
from advisor.derive.statistics import UNKNOWN, first_known, peak, quantile, rate, ratio, total
from advisor.facts.base import FactGroup, Proven, fact, text
from advisor.model.events import Kind, Mark
from advisor.model.table import Array, count_of, is_among, is_stated
from advisor.model.units import Unit


class CpuFacts(FactGroup):
    def _used(self, rows: Array) -> Array:
        used: Array = self.pauses.user[rows] + self.pauses.sys[rows]
        return used

    def _counted(
        self, rows: Array, share: Array, by: Array | None = None, lost: Loss | None = None
    ) -> Proven | float:
        """`share` is how much of each of these pauses the trouble took."""
        p = self.pauses

        def seconds() -> Array:
            parts = np.zeros(len(p), np.float32)
            parts[rows] = p.duration[rows] * np.clip(share, 0, 1)
            return parts

        if not is_stated(p.user):
            return UNKNOWN
        return self.on_pauses(len(rows), rows, by, p.cpu_order, seconds=seconds, lost=lost)

    def _workers(self, rows: Array) -> Array:
        stated = self.pauses.workers[rows]
        workers = np.where(np.isnan(stated), first_known(self.facts.jvm.workers, 1), stated)
        return np.ones(len(rows)) if self.series.traits.is_single_threaded else workers

    @cached_property
    def _parallel(self) -> Array:
        """Rows of pauses that all GC threads share and that are long enough to measure."""
        p, least = self.pauses, self.facts.limits("cpu.starved_pauses").min_pause
        return np.flatnonzero(self.series.is_evacuation & (p.duration >= least) & (p.real > 0))

    @cached_property
    def _starved(self) -> Array:
        rows, p, limits = self._parallel, self.pauses, self.facts.limits("cpu.starved_pauses")
        workers = self._workers(rows)
        expected = np.where(
            workers < 2, limits.lone_cpus, np.maximum(limits.min_busy * workers, limits.min_cpus)
        )
        return np.extract((self._used(rows) + 0.01) / p.real[rows] < expected, rows)

    @fact(Unit.COUNT, "Pauses in which the GC threads got too little CPU", needs="details")
    def starved_pauses(self) -> Proven | float:
        """Young and mixed ones."""
        rows = self._starved
        return self._counted(rows, 1 - self._used(rows) / self._workers(rows) / self.pauses.real[rows])

    @fact(Unit.SHARE, "Their share of the pauses long enough to measure", needs="details")
    def starved_share(self) -> float:
        """In the worst stretch of fifty."""
        is_starved = is_among(self._parallel, self._starved)
        width = min(50, len(is_starved))
        worst = np.convolve(is_starved, np.ones(width), "valid").max() / width if width else 0
        return worst if is_stated(self.pauses.user) else UNKNOWN

    @fact(Unit.DURATION, "90th percentile of those pauses", needs="details")
    def starved_p90(self) -> float:
        return quantile(self.pauses.duration[self._starved], 0.9)

    @fact(Unit.SHARE, "Share of the time in those pauses", needs="timestamps")
    def starved_overhead(self) -> float:
        return ratio(self.pauses.duration[self._starved].sum(), self.facts.log.elapsed)

    @fact(Unit.NUMBER, "CPUs busy in those pauses", needs="details")
    def starved_parallelism(self) -> float:
        return rate(self._used(self._starved), self.pauses.real[self._starved])

    @fact(Unit.SHARE, "Share of the time in which the container had used up its CPU quota")
    def throttled_share(self) -> Proven | float:
        """Of the scheduler's periods. Only a Flight Recorder file of JDK 17 or later states it."""
        found = self.run.snapshot.throttling
        return self.on_quotes(found.share, found.quote) if found else UNKNOWN

    @cached_property
    def _stalled(self) -> Array:
        p, limits = self.pauses, self.facts.limits("cpu.stalls")
        rows = np.flatnonzero((p.duration > limits.min_pause) | (p.real > np.float32(limits.min_pause)))
        is_idle = self._lengths(rows) > limits.factor * (self._used(rows) + 0.01)
        return np.extract(is_idle & ~p.marked(Mark.DUMPS_HEAP)[rows], rows)

    def _lengths(self, rows: Array) -> Array:
        """The real time is stated to a hundredth of a second."""
        real, stated = self.pauses.real[rows], self.pauses.duration[rows]
        lengths: Array = np.where(real > stated + 0.01, real, stated)
        return lengths

    @fact(Unit.COUNT, "Long pauses that used little CPU time", needs="details")
    def stalls(self) -> Proven | float:
        rows = self._stalled
        return self._counted(rows, 1 - self._used(rows) / self._lengths(rows), lost=Loss.OVERRUN)

    @fact(Unit.DURATION, "Longest of those pauses", needs="details")
    def longest_stall(self) -> float:
        return peak(self._lengths(self._stalled))

    @fact(Unit.DURATION, "CPU time that it used", needs="details")
    def longest_stall_cpu(self) -> float:
        rows = self._stalled
        return float(self._used(rows)[self._lengths(rows).argmax()]) if len(rows) else UNKNOWN

    @fact(Unit.COUNT, "Remarks and initial marks that should have stalled as well", needs="details")
    def spared_cycle_pauses(self) -> float:
        """If they stalled as often as young collections do. Zero if any of them did."""
        rows, series = self._stalled, self.series
        is_marking = series.is_kind(Kind.REMARK, Kind.INITIAL_MARK)
        if not len(rows) or is_marking[rows].any():
            return 0
        during = slice(rows[0], rows[-1] + 1)
        share = ratio(count_of(series.is_evacuation[rows]), count_of(series.is_evacuation[during]))
        return float(np.floor(share * count_of(is_marking[during])))

    @cached_property
    def _in_kernel(self) -> Array:
        p, limits = self.pauses, self.facts.limits("cpu.kernel_pauses")
        # The threads of a remark yield to each other in a loop, which is system time too.
        is_telling = (self.series.is_warm | (p.sys > limits.lasting)) & ~self.series.is_kind(Kind.REMARK)
        return np.flatnonzero((p.sys > p.user) & (p.sys > limits.min_sys) & is_telling)

    @property
    def held_up(self) -> Array:
        """Rows of pauses whose length is the host's doing."""
        return np.union1d(self._stalled, self._in_kernel)

    @fact(Unit.COUNT, "Pauses whose system time stands out", needs="details")
    def kernel_pauses(self) -> Proven | float:
        """It exceeds their user time. Remarks are left out, and so is start-up unless a pause has seconds of it."""
        rows = self._in_kernel
        return self._counted(rows, self.pauses.sys[rows] / self._used(rows), self.pauses.sys)

    @fact(Unit.DURATION, "Longest of those pauses", needs="details")
    def longest_kernel_pause(self) -> float:
        return self.series.longest(self._mask(self._in_kernel)) if is_stated(self.pauses.user) else UNKNOWN

    def _busy_in(self, chosen: Array) -> float:
        rows = np.flatnonzero(
            chosen & (self.pauses.real >= self.facts.limits("cpu.starved_pauses").min_pause)
        )
        return rate(self._used(rows), self.pauses.real[rows])

    @fact(Unit.NUMBER, "CPUs busy in Full GCs", needs="details")
    def full_parallelism(self) -> Proven:
        """They are charged with what two CPUs, or as many as young collections use, would save."""
        busy, p = self._busy_in(self.series.is_full), self.pauses
        return self.on_pauses(
            busy,
            self.series.is_full,
            also=p.cpu_order,
            seconds=lambda: p.duration * (1 - busy / np.fmax(self.young_parallelism, 2)),
        )

    @fact(Unit.NUMBER, "CPUs busy in young collections", needs="details")
    def young_parallelism(self) -> float:
        return self._busy_in(self.series.is_evacuation)

    @fact(Unit.NUMBER, "CPUs busy in the longest young collection", needs="details")
    def longest_young_parallelism(self) -> float:
        is_longest = self.pauses.duration == self.series.longest(self.series.is_evacuation)
        return self._busy_in(self.series.is_evacuation & is_longest)

    @fact(Unit.DURATION, "CPU time of the collector, estimated", needs="details")
    def collector(self) -> float:
        """In pauses as the log states it, and in concurrent work as its length times its threads."""
        p, facts = self.pauses, self.facts
        paused = facts.pauses.total if self.series.traits.is_concurrent else total(p.user + p.sys)
        working = self.derived.concurrent_time
        return paused + (working * facts.jvm.concurrent_workers if working else 0)

    @fact(Unit.SHARE, "Share of the time in concurrent work", needs="timestamps")
    def concurrent_duty(self) -> float:
        return float(np.minimum(ratio(self.derived.concurrent_time, self.facts.log.elapsed), 1))

    @fact(Unit.SHARE, "Share of all CPUs that concurrent work may take", needs="--cpus")
    def concurrent_share(self) -> float:
        """With all its threads at work."""
        jvm = self.facts.jvm
        return float(np.minimum(self.concurrent_duty * ratio(jvm.concurrent_workers, jvm.cpus), 1))


class ReferenceFacts(FactGroup):
    @cached_property
    def _spent(self) -> Array:
        rows = self.run.references
        rows = rows.take((rows.pause >= 0) & ~np.isnan(rows.duration))
        whole = self.series.phase("Reference Processing")
        return (
            np.fmax(whole, np.bincount(rows.pause, rows.duration, len(self.pauses))) if len(rows) else whole
        )

    @cached_property
    def _long(self) -> Array:
        least = np.fmin(self.facts.limits("references.share").long_pause, self.facts.pauses.goal)
        rows = np.flatnonzero((self.pauses.duration > least) & ~self.series.is_failure & ~self.series.is_full)
        return rows if len(rows) else self.facts.young.costly

    @fact(Unit.SHARE, "Share of long pauses spent on references", needs="references")
    def share(self) -> Proven | float:
        """Of those over the goal or long, failures and Full GCs aside; if there are none, of costly young ones."""
        rows = self._long
        if not len(rows):
            return 0
        heavy = rows[self._spent[rows] > 0.25 * self.pauses.duration[rows]]
        return self.on_pauses(
            rate(self._spent[rows], self.pauses.duration[rows]),
            heavy,
            self._spent,
            seconds=lambda: self._spent,
        )

    @fact(Unit.DURATION, "Longest reference processing", needs="references")
    def longest(self) -> Proven:
        phases = self.run.phases.named("Reference Processing")
        phases = phases.take(is_among(phases.pause, self._long))
        return self.on_rows(peak(self._spent[self._long]), phases, phases.duration)

    @text("The commonest kind of reference in them")
    def commonest(self) -> str | None:
        rows = self.run.references
        rows = rows.take(is_among(rows.pause, self._long) & (rows.count > 0))
        return self.heaviest_name(rows, rows.count)
