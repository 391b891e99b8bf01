"""Holding a plan against its forecast."""

import math
from types import SimpleNamespace
from typing import Literal

from advisor.derive.statistics import ratio
from advisor.sizing.outlook import Outlook, Prediction

Aim = Literal["time", "pauses"]
_SAME_HEAP = 1.05
_A_FAILURE = 0.5  # forecasts count in fractions
_AS_MANY = 1.2  # two runs with the same flags differ by more


def gain_of(
    aim: Aim,
    prediction: Prediction,
    so_far: Outlook | None,
    limits: SimpleNamespace,
    *,
    only_removes: bool = False,
) -> float:
    """The share that a plan saves against the plan so far, or the present flags. It is zero if that is too little to be
    worth advising, and NaN where the model cannot tell.
    """
    then, now = prediction.then, so_far or prediction.now
    if not then or not now:
        return math.nan
    if then.fits is False or (then.fits is None and now.fits):
        return 0
    if now.fits is False or not prediction.is_modelled:
        return math.nan
    if then.failure_count >= _AS_MANY * now.failure_count + _A_FAILURE:
        return 0
    lost, cpu, p99 = (
        1 - ratio(after.value, before.value)
        for after, before in (
            (then.lost_time, now.lost_time),
            (then.cpu_time, now.cpu_time),
            (then.pause_p99, now.pause_p99),
        )
    )
    buys_memory = then.heap > _SAME_HEAP * now.heap
    if aim == "pauses":
        gain = p99
    elif min(lost, cpu) < -limits.most_loss:
        return 0
    else:
        # The CPU of concurrent cycles is the least sure figure, so it alone does not pay for memory.
        gain = max(lost, (lost + cpu) / 2 * (lost >= limits.least) if buys_memory else cpu)
    least = limits.least_for_removal if only_removes else limits.least
    return 0 if gain < (limits.least_for_memory if buys_memory else least) else gain


def is_slower(prediction: Prediction, limits: SimpleNamespace) -> bool:
    """Whether a plan loses clearly more time, and does not make up for that by ending most Full GCs."""
    then, now = prediction.then, prediction.now
    if not then or not now or then.full_count.value + _A_FAILURE < now.full_count.value / 2:
        return False
    return bool(then.lost_time.value > (1 + limits.most_loss) * now.lost_time.value)
