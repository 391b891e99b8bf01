"""The log itself: what it covers, and how much of it was read."""

from advisor.derive.statistics import UNKNOWN, first_known, median, ratio
from advisor.facts.base import FactGroup, Proof, Proven, fact, yes_no
from advisor.model.table import is_stated
from advisor.model.units import Unit


class LogFacts(FactGroup):
    @yes_no("A log was given")
    def is_given(self) -> bool:
        return self.run.is_recorded

    @fact(Unit.COUNT, "Line of the first record")
    def first_record(self) -> Proven:
        """Something to cite for a finding about the log as a whole."""
        header = self.run.header_orders
        orders = [
            header.get("collector"),
            *self.pauses.order[:1],
            *self.run.cycles.order[:1],
            *header.values(),
        ]
        first = [int(order) for order in orders if order][:1]
        return Proven(first_known(*first), lambda: Proof([first]))

    @fact(Unit.DURATION, "Time covered", needs="timestamps")
    def elapsed(self) -> float:
        """Without gaps."""
        return self.series.elapsed or UNKNOWN

    @fact(Unit.DURATION, "Time covered, without idle stretches", needs="timestamps")
    def busy(self) -> float:
        """A stretch is idle if it lasted two seconds, and fifty times the usual time between collections."""
        return self.series.busy

    @yes_no("Idle stretches take over a fifth of the log", needs="timestamps")
    def is_partly_idle(self) -> bool | None:
        return bool(self.busy < 0.8 * self.elapsed) if self.series.is_timed else None

    @fact(Unit.DURATION, "Uptime when the trouble came", needs="timestamps")
    def uptime(self) -> float:
        """At the median failure, or else at the end. Where the log states no uptime, the time since its start."""
        clock, time = self.run.clock, first_known(median(self.series.trouble_times), self.run.end)
        return (
            UNKNOWN
            if not self.series.is_timed
            else time
            if clock and clock.is_uptime
            else time - self.run.start
        )

    @fact(Unit.COUNT, "Lives of this JVM in its file")
    def lives(self) -> float:
        return self.run.lives

    @yes_no("The log has timestamps")
    def has_timestamps(self) -> bool:
        return self.series.is_timed

    @yes_no("The log has details beyond one line for each collection")
    def has_details(self) -> bool:
        p = self.pauses
        has_sizes = any(map(is_stated, (p.young_after, p.meta_after, p.user, p.workers)))
        # A collector that stalls threads states its pauses only among the details.
        return has_sizes or len(self.run.zgc_live) > 0 or (self.series.traits.stalls_threads and len(p) > 0)

    @fact(Unit.SHARE, "GC lines understood")
    def coverage(self) -> Proven:
        unread = self.run.unread
        return self.on_rows(1 - ratio(len(unread), self.run.records), unread, unread.may_be_pause)

    @fact(Unit.COUNT, "Records that may be pauses or failures and could not be read")
    def lost_records(self) -> float:
        return int(self.run.unread.may_be_pause.sum()) + len(self.run.unfinished)

    @fact(Unit.COUNT, "Gaps")
    def gaps(self) -> float:
        return len(self.run.gaps)

    @fact(Unit.SHARE, "Time lost in gaps")
    def gap_share(self) -> float:
        return max(1 - ratio(self.elapsed, self.run.end - self.run.start), 0) if self.run.gaps else 0

    @yes_no("The log goes to a file", needs="--flags")
    def goes_to_file(self) -> bool | None:
        return self.facts.settings.logging.to_file

    @yes_no("The log file rotates", needs="--flags")
    def rotates(self) -> bool | None:
        return self.facts.settings.logging.rotates
