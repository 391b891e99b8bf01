"""What is compared, and how far each figure must move to count. `benchmarks/noise.py` checks the limits."""

from typing import NamedTuple

from advisor.model.units import MIB, Unit


class Metric(NamedTuple):
    id: str  # its key in `Profile.figures`
    label: str
    unit: Unit
    least_samples: int
    least_change: float  # the larger side over the smaller, less one
    least_amount: float  # in `unit`: doubling a trifle is no regression
    is_timing: bool = False  # a busy machine moves it
    work_unit: Unit | None = None  # of a rate: its unit once it is taken per unit of work


ALLOCATION = Metric("allocation", "Allocation", Unit.RATE, 4, 0.12, 0.05 * MIB, work_unit=Unit.SIZE)
PROMOTION = Metric("promotion", "Promotion", Unit.RATE, 8, 0.5, 0.05 * MIB, work_unit=Unit.SIZE)
STOPPED = Metric("stopped", "Time stopped", Unit.SHARE, 8, 0.25, 0.01, True, Unit.DURATION)
PAUSES = (
    Metric("pause_p50", "Median pause", Unit.DURATION, 8, 0.25, 0.002, True),
    Metric("pause_p90", "Pause p90", Unit.DURATION, 20, 0.25, 0.005, True),
    Metric("pause_p99", "Pause p99", Unit.DURATION, 100, 0.25, 0.010, True),
)
# Three views of the live set, the truest first. Only the same view of both sides is a fair comparison.
LIVE_SET = (
    Metric("live_set", "Live set", Unit.SIZE, 3, 0.12, 2 * MIB),
    Metric("old_after_cycle", "Live set (upper bound)", Unit.SIZE, 3, 0.12, 2 * MIB),
    Metric("heap_floor", "Live set (upper bound: heap floor)", Unit.SIZE, 4, 0.12, 2 * MIB),
)

TALLIES = {
    "full_gc": "Full GCs",
    "requested_full_gc": "Full GCs by request or for metaspace",
    "failure": "Collection failures",
    "stall": "Allocation stalls",
}
