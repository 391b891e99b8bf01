"""Joins the given flags with what the log shows into the settings in effect."""

from collections.abc import Mapping, Sequence

from advisor.flags import gc_logging, knowledge, openj9
from advisor.flags.check.contradictions import LogEvidence, as_logged
from advisor.flags.check.startup import Faults, RangeCheck
from advisor.flags.check.validity import LENIENT
from advisor.flags.defaults import Machine, default_collectors
from advisor.flags.option import Fault, Option, Options, Problem, make_option, selected, values_of
from advisor.flags.read.additions import split_listing
from advisor.flags.settings import Settings
from advisor.flags.values import FlagValue
from advisor.model.collectors import TRAITS
from advisor.model.jdk import NEWEST_JDK, Collector, JdkRange

_SUSPECT = " The log shows that a JVM started, so these may not be its flags."


def resolve(
    given: Options | None,
    logged: Options | None,
    observed: Mapping[str, FlagValue],
    jdk: JdkRange,
    collector: Collector | None,
    *,
    started: bool,
    cpus: int | None = None,
    memory: int | None = None,
) -> Settings:
    """`observed` is what the log's header shows, by -XX name; `started` says that there is a log."""
    given = given or Options(is_partial=True)
    logged_items = as_logged(*logged.items) if logged else ()
    collector = collector or openj9.implied_by(given.items)
    if jdk.low <= TRAITS[collector].last_jdk:
        jdk = JdkRange(jdk.low, min(jdk.high, TRAITS[collector].last_jdk))
    whole = logged is not None or not given.is_partial
    known = whole or bool(given.items)
    if whole and not selected([*logged_items, *given.items]):
        jdk = _where_default(collector, jdk)
    is_inferred = started and not jdk.exact
    machine = Machine(collector, cpus, memory)
    own, jvm_values, doubtful = split_listing(given.items, machine)
    own_logged, _, doubtful_logged = split_listing(logged_items, machine)
    if is_inferred:
        jdk = RangeCheck(_in_reading_order([*own_logged, *own], jdk), machine).narrowed(jdk)

    log_values = values_of(option for option in logged_items if option.listed) | dict(observed)
    evidence = LogEvidence(log_values, any(option.listed for option in logged_items), collector, jdk)
    named = {name for option in own if _applies(option, jdk) for name in option.names}
    options = _in_reading_order([*(option for option in own_logged if option.name not in named), *own], jdk)
    if known:
        options += evidence.proven(options)
    found = _faults(options, machine, evidence, started, is_inferred)
    faults = {at: fault for at, fault in found.items() if fault.kind != "unverified"}
    live = _without_faults(options, faults)
    problems = (
        Problem(fault.kind, options[at].text, fault.reason, tuple(new.text for new in fault.replacement))
        for at, fault in found.items()
    )
    return Settings(
        jdk=jdk,
        collector=collector or _collector_of(options, live, jvm_values, jdk, machine),
        choices=values_of(option for option in live if option.topic != "private"),
        known=known,
        whole=whole,
        problems=[*dict.fromkeys(problems), *given.notes, *_undecided(own, jdk)],
        logging=gc_logging.setup_of(live, jdk, any(each and each.log_header for each in (given, logged))),
        observed=jvm_values | log_values,
        machine=machine,
        options=options,
        faults=faults,
        live=live,
        doubtful=doubtful or (doubtful_logged if given.is_partial else []),
        unverified=[options[at] for at in found if at not in faults],
    )


def _where_default(collector: Collector | None, jdk: JdkRange) -> JdkRange:
    """The JDKs of the range that may have picked this collector unasked, or all if none would."""
    releases = range(jdk.low, jdk.high + 1)
    picking = [release for release in releases if collector in default_collectors(release, {}, Machine())]
    return JdkRange(picking[0], picking[-1]) if picking else jdk


def _applies(option: Option, jdk: JdkRange) -> bool:
    return option.jdks[0] <= jdk.low and jdk.high <= option.jdks[1]


def _in_reading_order(options: Sequence[Option], jdk: JdkRange) -> list[Option]:
    # A listing is alphabetical, which puts the unlocks after the flags that need them.
    applying = (option for option in options if _applies(option, jdk))
    return sorted(applying, key=lambda option: -1 if option.listed and option.is_unlock else option.rank)


def _undecided(options: Sequence[Option], jdk: JdkRange) -> list[Problem]:
    reason = "It is meant for only some of the JDKs in question, so it is left out; name the JDK with --jdk."
    overlapping = [option for option in options if option.jdks[0] <= jdk.high and jdk.low <= option.jdks[1]]
    shown = [option.text for option in overlapping if option.topic == "memory" and not _applies(option, jdk)]
    return [Problem("unreadable", text, reason) for text in dict.fromkeys(shown)]


def _faults(
    options: Sequence[Option], machine: Machine, evidence: LogEvidence, started: bool, is_inferred: bool
) -> Faults:
    """`is_inferred` says that the JDK's version comes from the wording of a log that does not state it."""
    faults = {}
    check = RangeCheck(options, machine)
    found = check.faults(evidence.jdk)
    given = [option for option in options if option.origin != "log"]
    alone = RangeCheck(given, machine).faults(evidence.jdk) if len(given) < len(options) else found
    refused_alone = [given[at] for at, fault in alone.items() if fault.kind == "rejected"]
    later = JdkRange(evidence.jdk.high, max(evidence.jdk.high, NEWEST_JDK))
    for at, option in enumerate(options):
        fault = found.get(at)
        # Whatever the tables say, a JVM ran with the flags in its log, and on a JDK that takes the rest.
        is_logged = fault and option.origin == "log" and fault.kind in ("rejected", "unverified")
        if is_logged or (fault and fault.stops_some and started):
            fault = None
        if fault and fault.kind == "rejected":
            if is_inferred and not all(check.outcomes(at, later).values()):
                fault = Fault(
                    "unverified", f"{fault.reason} The log may be from a newer JDK, which takes it."
                )
            elif started and fault.depends_on_platform:
                fault = Fault("unverified", f"{fault.reason} The log may be from another platform.")
            elif not machine.collector and not option.is_hotspot:
                fault = Fault("unverified", "Only OpenJ9 takes it, but the collector flag is HotSpot's.")
        contradiction = None if option.origin == "log" else evidence.contradiction(option)
        if fault and fault.kind == "rejected" and option not in refused_alone:
            reason = f"{fault.reason} The log shows the other setting, which wins."
            fault = contradiction or Fault("contradicted", reason)
        elif contradiction and (fault is None or fault.kind in ("deprecated", "unverified")):
            fault = contradiction
        elif fault and fault.kind == "rejected" and started:
            fault = fault._replace(reason=fault.reason + _SUSPECT)
        if fault:
            faults[at] = fault
    return faults


def _without_faults(options: Sequence[Option], faults: Faults) -> list[Option]:
    live: list[Option] = []
    for at, option in enumerate(options):
        if at not in faults or faults[at].kind == "deprecated":
            live.append(option)
        elif faults[at].kind == "contradicted":
            live += faults[at].replacement
    return live


def _collector_of(
    options: list[Option], live: list[Option], added: Mapping[str, FlagValue], jdk: JdkRange, machine: Machine
) -> Collector | None:
    in_effect = [*(make_option(name, value) for name, value in added.items()), *live]
    if chosen := selected(in_effect):
        first, *others = (
            name for name, on in values_of(in_effect).items() if on is True and knowledge.selected_by(name)
        )
        return chosen[-1] if others else knowledge.section("selects_alone").get(first, chosen[-1])
    if selected(options) and not values_of(options).get(LENIENT):
        return None  # the choice is refused, so no collector runs
    values = values_of(live)
    possible = {each for release in jdk for each in default_collectors(release, values, machine)}
    return possible.pop() if len(possible) == 1 else None
