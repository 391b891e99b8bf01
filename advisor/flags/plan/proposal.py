"""A set of options being edited, which remembers why, and stays valid."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Literal, NamedTuple

from advisor.flags import gc_logging, knowledge
from advisor.flags.check.startup import RangeCheck
from advisor.flags.defaults import JvmModel
from advisor.flags.option import Fault, Option, make_option, selected, spelled_for, unlocks_for, values_of
from advisor.flags.settings import Settings
from advisor.flags.values import FlagValue, as_number
from advisor.model.collectors import TRAITS
from advisor.model.jdk import Collector

REJECTED, INEFFECTIVE = "flag-rejected", "flag-ineffective"
_MAX_REPAIR_ROUNDS = 8
_CONCURRENT_CALLS = "ExplicitGCInvokesConcurrent"


class DeclinedError(Exception):
    """A request cannot be granted; the message says why."""


class NeedsMemoryError(DeclinedError):
    """It could be granted on a machine with more memory."""


class InEffectError(DeclinedError):
    def __str__(self) -> str:
        return "It is already in effect."


class Change(NamedTuple):
    action: Literal["add", "change", "remove"]
    name: str
    old: str | None
    new: str | None
    rule: str
    note: str = ""  # why, where the change was derived and not requested


class Footprint(NamedTuple):
    """What a log shows of the heap, in bytes. The plan must leave the program this room."""

    heap: float | None = None
    old: float | None = None  # at its largest
    old_committed: float | None = None
    live: float | None = None
    most_live: float | None = None  # the most that can have been live
    initial: float | None = None  # committed at the first collection

    @property
    def is_fixed(self) -> bool:
        """The capacity that a log states may leave out a survivor space."""
        return bool(self.heap and self.initial and self.initial >= 0.85 * self.heap)


class ProposedOption(NamedTuple):
    option: Option
    rule: str | None = None  # None for the user's own
    note: str = ""
    replaces: Option | None = None


class Proposal:
    def __init__(self, settings: Settings, footprint: Footprint) -> None:
        self.settings, self.footprint = settings, footprint
        self.machine, self.collector = settings.machine, settings.collector
        self.entries = [ProposedOption(option) for option in settings.options]
        self.removed: list[tuple[Option, str, str]] = []  # each with its rule and note
        self.rule = REJECTED  # on whose behalf it is being edited
        self._repair()

    def copy_for(self, rule: str) -> "Proposal":
        other = copy(self)
        other.entries, other.removed, other.rule = list(self.entries), list(self.removed), rule
        return other

    @property
    def options(self) -> list[Option]:
        return [entry.option for entry in self.entries]

    @property
    def jvm(self) -> JvmModel:
        """The next run. What the log shows holds for it too, unless an edit bears on that."""
        now, choices = self.settings, values_of(self.options)
        stale = {name for option, *_ in self.removed for name in option.names if name in now.choices}
        if self.collector != now.collector:
            stale |= {name for name in now.observed if not name.endswith("HeapSize")}
        lasting = {name: now.observed[name] for name in now.observed.keys() - stale - choices.keys()}
        return JvmModel(now.jdk, self.collector, self.machine, choices, lasting, now.known)

    def chosen(self, name: str) -> FlagValue | None:
        return values_of(self.options).get(name)

    def given(self, name: str) -> float | None:
        return as_number(self.chosen(name))

    def value(self, name: str) -> FlagValue | None:
        return self.jvm.estimate(name)

    def number(self, name: str) -> float | None:
        return as_number(self.value(name))

    def remove(self, names: Sequence[str], note: str = "") -> bool:
        found = [entry for entry in self.entries if set(names) & set(entry.option.names)]
        for entry in found:
            self._drop(entry, note)
        return bool(found)

    def put(self, option: Option, note: str = "") -> None:
        """Set an option in the place of any that it supersedes, after the unlock that it needs."""
        option = spelled_for(option, self.settings.jdk)
        for unlock in unlocks_for(option.name, self.settings.jdk, self.collector):
            if self.chosen(unlock.name) is not True:
                self._unlock(unlock, option)
            else:
                self.entries.sort(key=lambda entry: entry.option.name != unlock.name)
        places = [at for at, entry in enumerate(self.entries) if set(option.names) & set(entry.option.names)]
        self.remove(option.names, note)
        self.entries.insert(min(places, default=len(self.entries)), ProposedOption(option, self.rule, note))
        for row in knowledge.section("displaces"):
            if row["flag"] == option.name:
                self.remove(row["others"], row["note"])

    def _unlock(self, unlock: Option, locked: Option) -> None:
        note = f"{locked.name} needs it, and it must come first."
        self.remove(unlock.names, note)
        self.entries.insert(0, ProposedOption(unlock, self.rule, note))

    def _drop(self, entry: ProposedOption, note: str) -> None:
        self.entries = [kept for kept in self.entries if kept is not entry]
        if entry.rule is None:
            self.removed.append((entry.option, self.rule, note))

    def switch_collector(self, collector: Collector) -> None:
        """Select a collector, and take away the old one's selector and tuning."""
        old, new = TRAITS[self.collector], TRAITS[collector]
        was_concurrent = old.is_concurrent or any(
            option.name.startswith(_CONCURRENT_CALLS) and option.value for option in self.settings.options
        )
        for option in self.options:
            is_foreign = option.topic == "memory" and not knowledge.serves(option.name, collector)
            if is_foreign or knowledge.selected_by(option.name) not in (None, collector):
                self.remove(option.names, f"It is not for {new.title}.")
            elif knowledge.matches(knowledge.section("collector_tuning"), option.name):
                self.remove(option.names, "It was tuned for the old collector.")
        if self.collector and not self.settings.known:
            note = knowledge.section("leaving").format(new=new.title, old=old.title)
            self.removed.append((make_option(knowledge.selector_of(self.collector), True), self.rule, note))
        self.collector, self.machine = collector, self.machine._replace(collector=collector)
        if collector not in selected(self.options):
            self.put(make_option(knowledge.selector_of(collector), True))
        if was_concurrent and new.has_young_regions and not self.chosen(_CONCURRENT_CALLS):
            self.put(make_option(_CONCURRENT_CALLS, True), "System.gc() stays concurrent with it.")

    def _repair(self) -> None:
        """Remove or translate what is at fault, until the translations raise no fault either."""
        before, faults = selected(self.options), self.settings.faults
        for _ in range(_MAX_REPAIR_ROUNDS):
            if not self._repair_once(faults):
                break
            found = RangeCheck(self.options, self.machine).faults(self.settings.jdk)
            faults = {at: fault for at, fault in found.items() if not self._trusts(self.options[at])}
        successors = [each for each in selected(self.options) if each not in before]
        if before and successors and not self.machine.collector:  # as from CMS, on a JDK that has lost it
            self.rule = REJECTED
            self.switch_collector(successors[0])
        self.collector = self.collector or next(iter(selected(self.options)), None)

    def _trusts(self, option: Option) -> bool:
        """Whether an option stays, whatever the tables make of it."""
        return option.origin == "log" or option in self.settings.unverified

    def _repair_once(self, faults: Mapping[int, Fault]) -> bool:
        # The user's own deprecated flags stay, but a correction must not bring a new warning.
        harmful = {at for at, fault in faults.items() if fault.kind != "deprecated" or self.entries[at].rule}
        legacy = {at for at in faults if gc_logging.is_legacy(self.entries[at].option)}
        if any(faults[at].replacement for at in harmful & legacy):
            harmful |= legacy  # the one -Xlog option also stands for those that merely draw a warning
        for entry, fault in [(self.entries[at], faults[at]) for at in sorted(harmful)]:
            place = next((at for at, kept in enumerate(self.entries) if kept is entry), None)
            if place is None:
                continue
            self.rule = INEFFECTIVE if fault.kind in ("ineffective", "contradicted") else REJECTED
            note, original = fault.reason, entry.replaces or entry.option
            if entry.option.name == "-Xloggc" and fault.replacement:
                note += " Put the path of your own log in its place."
            for option in fault.replacement:
                if option.is_unlock:
                    self._unlock(option, entry.option)
                elif option != entry.option and self._has_room_for(option, entry):
                    self.entries.insert(place + 1, ProposedOption(option, self.rule, note, original))
            if entry.option not in fault.replacement:
                self._drop(entry, note)
        return bool(harmful)

    def _has_room_for(self, option: Option, replaced: ProposedOption) -> bool:
        """A translation must not override what the user set in so many words."""
        others = [entry.option for entry in self.entries if entry is not replaced]
        if selects := knowledge.selected_by(option.name):
            former = knowledge.selected_by(replaced.option.name)
            rivals = selected(other for other in others if knowledge.selected_by(other.name) != former)
            return self.machine.collector in (None, selects) and not rivals and option not in others
        if option.name == "-Xlog":
            return option not in others
        return option.name == replaced.option.name or all(option.name != other.name for other in others)

    def changes(self) -> list[Change]:
        removed = list(self.removed)
        changes = []
        for option, rule, note, replaces in self.entries:
            if rule is None:
                continue
            if earlier := [gone for gone in removed if gone[0].name == option.name or gone[0] == replaces]:
                removed.remove(earlier[-1])
            # The log may show that an option of the user's was not in effect.
            old = earlier[-1][0].text if earlier and earlier[-1][0].text != option.text else None
            changes.append(Change("change" if old else "add", option.name, old, option.text, rule, note))
        changes += [Change("remove", gone.name, gone.text, None, rule, note) for gone, rule, note in removed]
        return sorted(dict.fromkeys(changes), key=lambda each: each.name not in knowledge.UNLOCKS.values())

    def untouched(self) -> list[str]:
        """The options that are not in the recommended set, though they concern the collector or its dumps."""
        own = (entry.option for entry in self.entries if entry.rule is None)
        return [option.text for option in own if option.topic == "logging" or option.name == "HeapDumpPath"]

    def recommended(self) -> list[str]:
        kept = [option for option in self.options if option.topic == "memory"]
        # A size that the user may have set stays, unless the plan or the user's flags size the heap anew.
        is_resized = any(entry.rule and "RAM" in entry.option.name for entry in self.entries)
        kept[:0] = [each for each in self.settings.doubtful if not (is_resized or self.chosen(each.name))]
        kept.sort(key=lambda option: not option.is_unlock)
        # Of equal options the last counts.
        return list(dict.fromkeys(option.text for option in reversed(kept)))[::-1]
