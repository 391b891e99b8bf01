"""What other flags and other heaps would do with the same work as the log's."""

from typing import Literal

from msgspec import Struct


class Estimate(Struct, kw_only=True):
    """`low` to `high` should hold the truth four times in five."""

    value: int | float  # whole for a count
    low: int | float
    high: int | float


class Forecast(Struct, kw_only=True):
    source: Literal["what-if", "advice"]
    flags: list[str]  # laid over the present ones
    removed_flags: list[str] = []
    fits: bool | None = None  # whether the work would finish without an OutOfMemoryError
    reason: str | None = None  # why a figure is missing, or what the figures assume
    heap_bytes: int | None = None
    pause_count: Estimate | None = None
    pause_total_ms: Estimate | None = None
    pause_p99_ms: Estimate | None = None
    full_gc_count: Estimate | None = None
    stall_total_ms: Estimate | None = None  # ZGC's stalls and Shenandoah's pacing
    stopped_share: Estimate | None = None  # of the time, in pauses


class HeapCost(Struct, kw_only=True):
    heap_bytes: int
    lost_ms: Estimate  # in pauses and stalls
    lost_share: Estimate | None  # of the time
    is_tight: bool = False  # it is larger than the present heap, but may still run short of room


class Sizing(Struct, kw_only=True):
    least_heap_bytes: int | None = None
    enough_heap_bytes: int | None = None
    memory_limit_bytes: int | None = None  # for a container with that heap
    reason: str | None = None  # why a size is missing, or what limits it
    heap_bytes: int | None = None  # the present maximum, or else the most that was committed
    committed_bytes: int | None = None  # the most
    spare_bytes: int | None = None  # what it has committed beyond enough
    busy_bytes_per_s: int | None = None  # the allocation rate, without idle stretches
    curve: list[HeapCost] = []
    enough_flags: list[str] = []  # the sizes with which that heap was forecast, unless it is the advised one
    busy_lost_share: Estimate | None = None  # in that heap, where idle stretches dilute the curve's share
    is_least_for_time: bool = False  # the live data would fit in less


class CheckedFigure(Struct, kw_only=True):
    name: str  # of the field in a forecast
    forecast: Estimate  # scaled to the work that the run did
    actual: int | float
    holds: bool


class ForecastCheck(Struct, kw_only=True):
    """A forecast of the baseline, beside the run that followed it."""

    baseline_run: str
    run: str
    flags: list[str]
    removed_flags: list[str]
    work_ratio: float  # the run's allocation over the baseline's
    figures: list[CheckedFigure]
