"""The rules that could not be evaluated, and what the log or the user would have to give for them."""

import re
from collections.abc import Collection, Iterable, Iterator

from advisor.engine import Diagnosis
from advisor.engine.measurements import grouped
from advisor.facts.catalogue import Facts, describe
from advisor.flags import logging_needs
from advisor.model.jdk import LOG_NOW
from advisor.model.report import Check, LoggingAdvice
from advisor.pipeline.doubts import why_no_collections
from advisor.readers import reader_of
from advisor.rulebook import Rulebook

_NOT_LOGGING = {
    "cycles": "the old generation was not collected often enough in this log",
    "--flags": "it needs the JVM's flags (--flags)",
    "--cpus": "it needs the number of CPUs (--cpus)",
    "--memory": "it needs the memory limit (--memory)",
}


def checks_of(facts: Facts, diagnosis: Diagnosis, book: Rulebook, asked: Collection[str]) -> Iterator[Check]:
    for rule_id, file in book.entries.items():
        evaluation = diagnosis.evaluations.get(rule_id)
        outcome = evaluation.outcome if evaluation else "not applicable"
        if outcome not in ("not evaluated", "ignored") and rule_id not in asked:
            continue
        check = Check(rule=rule_id, title=file.spec.title, outcome=outcome)
        if not evaluation:
            has_log = facts.log.is_given and not facts.series.run.is_partial
            check.reason = "it is for other collectors" if has_log else "it needs a log"
        elif outcome == "not evaluated":
            check.reason = _lack(facts, needs_of(facts, evaluation.unknown_facts("when")))
        elif outcome == "ignored":
            check.reason = book.ignored[rule_id]
        if evaluation and rule_id in asked:
            check.measurements, check.clauses = grouped(evaluation)
        yield check


def needs_of(facts: Facts, unknown_facts: Iterable[str]) -> set[str]:
    needs = {fact.needs for name in unknown_facts if (fact := describe(name)) and fact.needs}
    return set(filter(facts.lacks, needs))


def logging_for(facts: Facts, needs: set[str]) -> list[LoggingAdvice]:
    needs = needs.intersection(logging_needs())
    reader = reader_of(facts.series.run)
    advice = reader.turn_on(facts.settings.jdk, needs, facts.settings.collector) if needs else []
    return [
        LoggingAdvice(jdk=jdk, options=options, command=LOG_NOW if options[-1].startswith("-Xlog:") else None)
        for jdk, options in advice
    ]


def _lack(facts: Facts, needs: set[str]) -> str:
    if facts.series.run.is_partial and not needs & {"--memory", "--cpus", "--flags"}:
        return "it needs a GC log"
    if facts.log.is_given and not facts.series.run.is_partial and not facts.pauses.collections:
        return why_no_collections(facts.series.run)
    reasons = [_NOT_LOGGING[need] for need in sorted(needs) if need in _NOT_LOGGING]
    if advice := logging_for(facts, needs):
        reasons.insert(0, f"it needs more logging ({_beyond_the_usual(facts, advice[-1])})")
    otherwise = "the log has too few of the events that it measures"
    return "; ".join(reasons) or (otherwise if facts.log.is_given else "it needs a log or more of the flags")


def _beyond_the_usual(facts: Facts, wanted: LoggingAdvice) -> str:
    """What these options add to the usual ones, or else the usual ones."""

    def parts(advice: LoggingAdvice) -> list[str]:
        return [part for option in advice.options for part in re.split(r",|(?<!XX):", option)]

    usual = parts(logging_for(facts, {"details"})[-1])
    added = [part for part in parts(wanted) if part not in usual]
    if not added:
        return " ".join(wanted.options)
    return " ".join(added) if added[0].startswith("-") else f"-Xlog:{','.join(added)}"
