"""Plays a JVM's start: what one JDK, and then a range of them, makes of a whole set of options."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from advisor.flags import gc_logging, knowledge, openj9, tables, xlog
from advisor.flags.check.constraints import Blames, StartingJvm, conflicts
from advisor.flags.check.validity import GRAAL_UNLOCKS, LENIENT, option_fault, unit_fault, unverified
from advisor.flags.defaults import Machine, default_collectors
from advisor.flags.option import Fault, Option, refused, selected, spelled_for, values_of
from advisor.flags.tables import FlagTable
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector, JdkRange
from advisor.model.words import listed

Faults = dict[int, Fault]  # by position in the options
_STILL_APPLY = ("deprecated", "unverified")
_WORST_FIRST = ("rejected", "ineffective", *_STILL_APPLY)


def faults_on(options: Sequence[Option], jdk: int, machine: Machine) -> Faults:
    if not TRAITS[machine.collector].is_hotspot:
        return dict([*_overridden(dict(enumerate(options))), *openj9.faults(options)])
    vendors = None if machine.collector else _backported(options, jdk)
    table = tables.table_under(jdk, vendors or machine.collector)
    final = {option.name: at for at, option in enumerate(options)}
    unitless = {at: fault for at in final.values() if (fault := unit_fault(options[at]))}
    alone = _single_faults(options, table)
    faults = alone | unitless
    if selector := vendors and knowledge.selector_of(vendors):
        faults.setdefault(final[selector], unverified(selector, table))
    live = {at: option for at, option in enumerate(options) if _takes_part(option, faults.get(at))}
    last = _last_places(live)
    in_effect = {name: options[at] for name, at in last.items()}
    chosen = selected(in_effect.values())
    chosen = chosen or selected(option for fault in faults.values() for option in fault.replacement)
    certain = [machine.collector] if machine.collector else chosen[-1:]
    possible = certain or default_collectors(jdk, values_of(options), machine)
    for at, fault in unitless.items():
        literally = conflicts(StartingJvm({options[at].name: options[at]}, table, machine, possible[0]))
        if any(map(_is_refusal, (alone.get(at), *(blame for _, blame in literally)))):
            faults[at] = fault._replace(kind="rejected")
    jvm = StartingJvm(in_effect, table, machine, possible[0])
    found = [(last[name], fault) for name, fault in (*_selection_faults(jvm, last), *conflicts(jvm))]
    found += [*_overridden(live), *_foreign(live, possible)]
    for at, fault in found:
        if at not in faults or _WORST_FIRST.index(fault.kind) < _WORST_FIRST.index(faults[at].kind):
            faults[at] = fault
    return faults | _logging_translated(options, faults, table)


def _backported(options: Sequence[Option], jdk: int) -> Collector | None:
    """The selected collector, if only vendors' builds of this JDK have it."""
    rows = knowledge.section("backports")
    return next(
        (each for each in selected(options) if each in rows and knowledge.is_about(rows[each], jdk)), None
    )


def _is_refusal(fault: Fault | None) -> bool:
    return fault is not None and fault.kind == "rejected"


def _takes_part(option: Option, fault: Fault | None) -> bool:
    """An option that only lacks its unlock does too, so that one pass finds all that is wrong."""
    return not fault or fault.kind in _STILL_APPLY or (_is_refusal(fault) and option in fault.replacement)


def _single_faults(options: Sequence[Option], table: FlagTable) -> Faults:
    lenient = values_of(options).get(LENIENT) is True
    unlocked: set[str] = set()
    faults = {}
    for at, option in enumerate(options):
        if fault := option_fault(option, table, unlocked, lenient):
            faults[at] = fault
        elif option.is_unlock or option.name in GRAAL_UNLOCKS:
            (unlocked.add if option.value else unlocked.discard)(option.name)
    return faults


def _selection_faults(jvm: StartingJvm, position: dict[str, int]) -> Blames:
    in_order = sorted(jvm.choices, key=position.__getitem__)
    selectors = [name for name in in_order if knowledge.selected_by(name) and jvm.chosen(name)]
    kept = [name for name in selectors if knowledge.selected_by(name) == jvm.collector] or selectors
    for name in selectors:
        if knowledge.selected_by(name) != knowledge.selected_by(kept[-1]):
            yield name, refused(f"It conflicts with -XX:+{kept[-1]}: only one collector may be selected.")
    default = knowledge.selector_of(jvm.collector)
    if not selectors and jvm.chosen(default) is False and jvm.release > 8:
        yield default, refused("It turns off the default collector, and no other is selected.")


def _last_places(live: dict[int, Option]) -> dict[str, int]:
    return {name: at for at, option in live.items() for name in option.names}


def _overridden(live: dict[int, Option]) -> Iterable[tuple[int, Fault]]:
    last = _last_places(live)
    for at, option in live.items():
        winners = [live[last[name]] for name in option.names if last[name] != at]
        is_beaten = len(winners) == len(option.names) and any(each.value != option.value for each in winners)
        if is_beaten and option.topic == "memory" and not option.is_unlock:
            is_later = winners[0].rank == option.rank
            how = "comes later" if is_later else "comes from a source that takes precedence"
            yield at, Fault("ineffective", f"{winners[0].text} {how} and wins.")


def _foreign(live: dict[int, Option], possible: Sequence[Collector]) -> Iterable[tuple[int, Fault]]:
    for at, option in live.items():
        if option.topic == "memory" and not any(knowledge.serves(option.name, each) for each in possible):
            owners = listed([TRAITS[owner].title for owner in knowledge.owners_of(option.name)])
            running = listed([TRAITS[each].title for each in possible], "or")
            yield at, Fault("ineffective", f"It is for {owners}, and this JVM runs {running}.")


def _logging_translated(options: Sequence[Option], faults: Faults, table: FlagTable) -> Faults:
    legacy = [at for at in faults if gc_logging.is_legacy(options[at]) and faults[at].kind != "unverified"]
    if not legacy or table.jdk < tables.FIRST_UNIFIED:
        return {}
    has_unified = any(each.name == "-Xlog" and xlog.selects_gc(each) for each in options)
    text = gc_logging.translate(options, [table])
    unified = () if has_unified else (replace(xlog.parse(text), text=text),)
    return {at: faults[at]._replace(replacement=unified) for at in legacy}


class RangeCheck:
    """One set of options, tried on each JDK that is asked about."""

    def __init__(self, options: Sequence[Option], machine: Machine) -> None:
        self.options = options
        self._faults_on = cache(lambda release: faults_on(options, release, machine))

    def outcomes(self, at: int, jdk: JdkRange) -> dict[int, Fault | None]:
        """What each JDK that speaks for the range makes of one option."""
        releases = tables.releases_for(jdk, self.options[at].name)
        return {release: self._faults_on(release).get(at) for release in releases}

    def faults(self, jdk: JdkRange) -> Faults:
        """What holds on the whole range. An option that only some JDKs refuse counts as deprecated."""
        return {at: fault for at in range(len(self.options)) if (fault := self._common_fault(at, jdk))}

    def _common_fault(self, at: int, jdk: JdkRange) -> Fault | None:
        outcomes = self.outcomes(at, jdk)
        faults = {release: fault for release, fault in outcomes.items() if fault}
        if not faults:
            renamed = spelled_for(self.options[at], jdk)
            reason = "It has a new name, and this one draws a warning."
            return Fault("deprecated", reason, (renamed,)) if renamed != self.options[at] else None
        fails_on = tuple(release for release, fault in faults.items() if _is_refusal(fault))
        mildest = max(faults.values(), key=lambda fault: _WORST_FIRST.index(fault.kind))
        if mildest.kind == "unverified":  # a likely typo stays one
            mildest = next((fault for fault in faults.values() if fault.is_typo), mildest)
        if len(faults) == len(outcomes) and not (fails_on and mildest.kind == "deprecated"):
            return mildest
        if not fails_on:
            return None
        first = faults[fails_on[0]]
        reason = f"It stops JDK {listed([str(each) for each in fails_on])} from starting. {first.reason}"
        return Fault("deprecated", reason, first.replacement, stops_some=True)

    def narrowed(self, jdk: JdkRange) -> JdkRange:
        """The part of the range that refuses the fewest options."""

        def refusals(release: int) -> int:
            outcomes = (self.outcomes(at, JdkRange(release, release)) for at in range(len(self.options)))
            return sum(all(map(_is_refusal, each.values())) for each in outcomes)

        counts = {release: refusals(release) for release in range(jdk.low, jdk.high + 1)}
        best = [release for release, count in counts.items() if count == min(counts.values())]
        return JdkRange(best[0], best[-1])
