"""Why a run may not be called healthy."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from advisor.facts.catalogue import Facts, catalogue
from advisor.facts.definitions import definitions
from advisor.model.run import Run
from advisor.model.sentences import fill
from advisor.model.words import counted


class Doubt(NamedTuple):
    reason: str
    need: str | None = None  # the logging that would remove it


def doubts_of(facts: Facts) -> Iterator[Doubt]:
    has_log = facts.log.is_given
    if facts.series.run.is_partial:
        yield from (Doubt(reason, "details") for reason in facts.series.run.doubts)
    elif has_log:
        yield from _of_log(facts)
    if facts.flags.unverified and not has_log:
        yield Doubt("Some of the flags could not be verified.")
    if facts.flags.unreadable and not (has_log and facts.settings.whole):
        yield Doubt("Some of the flags could not be read.")


def _of_log(facts: Facts) -> Iterator[Doubt]:
    run, log = facts.series.run, facts.log
    yield from map(Doubt, run.doubts)
    if run.gaps and run.gaps[-1].order > max(run.pauses.order[-1:].sum(), run.cycles.order[-1:].sum()):
        yield Doubt("Messages were lost at the end of the log, so its last collections may be missing.")
    if log.lost_records:
        yield Doubt(f"{counted(int(log.lost_records), 'record')} could not be read, and may hide a pause.")
    if math.isnan(facts.pauses.number):
        yield Doubt(f"{facts.series.traits.title} states no pauses at this level of logging.", "details")
    for name, definition in definitions().items():
        if definition.cannot_tell and facts.value(name):
            yield Doubt(fill(definition.cannot_tell, facts.value, lambda each: catalogue()[each].unit))
    if not facts.pauses.collections:
        yield Doubt(why_no_collections(run).capitalize() + ".", None if run.from_start else "details")
    elif not log.has_timestamps and not run.are_times_dropped:
        yield Doubt(
            "The log has no timestamps, so the share of the time lost to GC is unknown.", "timestamps"
        )


def why_no_collections(run: Run) -> str:
    if any(
        (run.begun, run.unfinished, run.concurrent, run.cycle_starts, run.phases, run.tenuring, run.stalls)
    ):
        return "the log shows that collections ran, but not how long they took"
    is_whole = run.from_start and not (run.gaps or run.unread or run.events)
    return "no collection has happened yet in this log" if is_whole else "the log shows no collections"
