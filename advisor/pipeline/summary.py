"""The figures that head a report."""

import math

from advisor.derive.losses import Loss
from advisor.derive.statistics import total
from advisor.facts.catalogue import Facts
from advisor.model.events import Mark
from advisor.model.jdk import JdkRange
from advisor.model.report import Jvm, Signals, Summary
from advisor.model.table import count_of

_SAFEPOINTS = (Loss.SYNC, Loss.OPERATION, Loss.OVERRUN, Loss.REST)


def _rounded(value: float, digits: int = 4) -> float | None:
    return None if math.isnan(value) else round(float(value), digits)


def _whole(value: float) -> int | None:
    return None if math.isnan(value) else round(value)


def jvm_of(facts: Facts) -> Jvm:
    jdk = facts.settings.jdk
    return Jvm(
        collector=facts.settings.collector,
        jdk=jdk.exact,
        jdk_range=None if jdk.exact or jdk == JdkRange() else (jdk.low, jdk.high),
        cpus=facts.machine.cpus,
        memory_bytes=facts.machine.memory,
        heap_max_bytes=_whole(facts.heap.max) if facts.heap.max_is_stated else None,
        pause_goal_ms=_rounded(facts.pauses.goal * 1000),
    )


def summary_of(facts: Facts) -> Summary:
    if not facts.log.is_given:
        return Summary()
    if facts.series.run.is_partial:
        return _of_partial_run(facts)
    pauses, run = facts.pauses, facts.series.run
    beside = facts.losses.total(*_SAFEPOINTS)
    return Summary(
        pause_count=_whole(pauses.number),
        pause_total_ms=_rounded(pauses.total * 1000),
        pause_max_ms=_rounded(pauses.longest * 1000),
        full_gc_count=count_of(facts.series.is_full),
        pause_p50_ms=_rounded(pauses.p50 * 1000),
        pause_p95_ms=_rounded(pauses.p95 * 1000),
        pause_p99_ms=_rounded(pauses.p99 * 1000),
        elapsed_s=_rounded(facts.log.elapsed, 3),
        throughput=_rounded(1 - pauses.overhead, 9),
        allocated_bytes=_whole(facts.allocation.total),
        allocation_bytes_per_s=_rounded(facts.allocation.rate, 0),
        promoted_bytes=_whole(facts.promotion.total),
        promotion_bytes_per_s=_rounded(facts.promotion.rate, 0),
        live_set_bytes=_whole(facts.live.set),
        live_set_is_upper_bound=None if math.isnan(facts.live.set) else not facts.live.is_exact,
        stall_total_ms=_rounded(facts.stalls.time * 1000) if facts.series.traits.stalls_threads else None,
        live_set_least_bytes=_whole(facts.live.least),
        pacing_total_ms=_rounded(facts.losses.total(Loss.PACING) * 1000) if run.pacing else None,
        safepoint_total_ms=_rounded(beside * 1000) if run.safepoints or beside else None,
        lost_total_ms=_rounded(facts.lost.total * 1000),
        gc_cpu_ms=_rounded(facts.cpu.collector * 1000, 0),
    )


def _of_partial_run(facts: Facts) -> Summary:
    """What its files show. They are no fair sample, so there are no percentiles or rates."""
    pauses, counted = facts.pauses, total(facts.series.run.stretches.full_count)
    if not pauses.number:
        return Summary(full_gc_count=_whole(counted), elapsed_s=_rounded(facts.samples.elapsed, 3))
    return Summary(
        pause_count=_whole(pauses.number),
        pause_total_ms=_rounded(pauses.total * 1000),
        pause_max_ms=_rounded(pauses.longest * 1000),
        full_gc_count=count_of(facts.series.is_full),
        elapsed_s=_rounded(facts.log.elapsed, 3),
        live_set_bytes=_whole(facts.live.set),
        live_set_is_upper_bound=None if math.isnan(facts.live.set) else not facts.live.is_exact,
    )


def signals_of(facts: Facts) -> Signals:
    """As the log states them. Where it would have hidden one that other lines point to, None."""
    if not facts.log.is_given or facts.series.run.is_partial:
        return Signals()
    run, traits = facts.series.run, facts.series.traits

    def count(marks: Mark) -> int:
        return count_of(run.pauses.marked(marks))

    def stated(number: int, is_suspected: object) -> int | None:
        return None if is_suspected and not number else number

    hides_failures = traits.hides_failures and not facts.log.has_details and facts.full.forced
    return Signals(
        evacuation_failure=count(Mark.EVACUATION_FAILED),
        concurrent_mark_abort=stated(
            len(facts.g1.stated_aborts), traits.logs_aborts and facts.cycles.overtaken
        ),
        concurrent_mode_failure=stated(
            count(Mark.MODE_FAILURE),
            traits.sweeps and facts.cycles.overtaken and (run.jdk.low > 8 or hides_failures),
        ),
        promotion_failed=stated(count(Mark.PROMOTION_FAILED), hides_failures),
        allocation_stall=stated(len(facts.series.stalls), facts.stalls.number),
        degenerated=count(Mark.DEGENERATED),
    )
