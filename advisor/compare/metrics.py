"""What is compared, and how far each figure must move to count. `benchmarks/noise.py` checks the limits."""

from typing import NamedTuple

from advisor.model.comparison import Figure, Profile
from advisor.model.units import MIB, Unit


class Metric(NamedTuple):
    id: str  # its key in `Profile.figures`
    label: str
    unit: Unit
    least_samples: int
    least_change: float  # the larger side over the smaller, less one
    least_amount: float  # in `unit`: doubling a trifle is no regression
    work_unit: Unit | None = None  # of a rate: its unit once it is taken per unit of work
    cpu: "Metric | None" = None  # of a timing: the CPU time behind it, which a busy machine moves far less

    def figure_in(self, profile: Profile) -> Figure | None:
        """None unless it has enough samples."""
        figure = profile.figures.get(self.id)
        return figure if figure and figure.samples >= self.least_samples else None


_CPU = Metric("cpu", "", Unit.SHARE, 8, 0.5, 0.005, Unit.DURATION)
_PAUSE_CPU = Metric("pause_cpu", "", Unit.DURATION, 8, 0.5, 0.003)  # logs state it in steps of 10 ms

ALLOCATION = Metric("allocation", "Allocation", Unit.RATE, 4, 0.15, 0.05 * MIB, Unit.SIZE)
PROMOTION = Metric("promotion", "Long-lived allocation", Unit.RATE, 8, 0.5, 0.05 * MIB, Unit.SIZE)
STOPPED = Metric("stopped", "Time stopped", Unit.SHARE, 8, 0.25, 0.01, Unit.DURATION, _CPU)
PAUSES = (
    Metric("pause_p50", "Median pause", Unit.DURATION, 8, 0.25, 0.002, cpu=_PAUSE_CPU),
    Metric("pause_p90", "Pause p90", Unit.DURATION, 20, 0.25, 0.005, cpu=_PAUSE_CPU),
    Metric("pause_p99", "Pause p99", Unit.DURATION, 100, 0.25, 0.010, cpu=_PAUSE_CPU),
)

AFTER_CYCLE = Metric("old_after_cycle", "Memory kept (at most)", Unit.SIZE, 3, 0.15, 2 * MIB)
FLOOR = Metric("heap_floor", "Memory kept (at most)", Unit.SIZE, 4, 0.15, 2 * MIB)
LOW_POINT = FLOOR._replace(id="heap_low")
# Views of the live set, the truest first. Only the same view of both sides is a fair comparison.
LIVE_SET = (
    AFTER_CYCLE._replace(id="live_set", label="Memory kept", least_change=0.1),
    AFTER_CYCLE,
    FLOOR,
    LOW_POINT,
)
MEASURED = {metric.id: metric for metric in (ALLOCATION, PROMOTION, STOPPED, *PAUSES, *LIVE_SET)}

EVENT_COUNTS = {
    "full_gc": "Full GCs",
    "requested_full_gc": "Full GCs by request or for metaspace",
    "failure": "Collection failures",
    "degenerated": "Degenerated collections",
    "stall": "Allocation stalls",
}
