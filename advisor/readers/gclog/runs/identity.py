"""Which JVM wrote a log: its format, collector and release, from the header or else from its spelling."""

import re
from collections import Counter
from collections.abc import Collection

from advisor.model.collectors import TRAITS
from advisor.model.jdk import NEWEST_JDK, OLDEST_JDK, Collector, JdkRange
from advisor.readers.gclog.grammar.legacy import unnamed_collector
from advisor.readers.gclog.origin import Dialect
from advisor.readers.gclog.scan import Spelling
from advisor.readers.gclog.tokens import Tokens

_RELEASES: dict[Dialect, JdkRange] = {
    "unified": JdkRange(9, NEWEST_JDK),
    "legacy": JdkRange(OLDEST_JDK, 8),
    "xml": JdkRange(),
}


def dialect_votes(spellings: Counter[Spelling]) -> Counter[Dialect]:
    votes: Counter[Dialect] = Counter()
    for spelling, lines in spellings.items():
        if spelling.dialect:
            votes[spelling.dialect] += lines
    return votes


def dialect_of(spellings: Counter[Spelling]) -> Dialect:
    votes = dialect_votes(spellings)
    # Brackets with no uptime or tags may be a build tool's, so they decide only where no record does.
    has_decorators = any(hint.jdk.low > 8 for spelling in spellings for hint in spelling.hints)
    return max(votes, key=votes.__getitem__, default="unified" if has_decorators else "legacy")


def collector_of(spellings: Counter[Spelling], tokens: Tokens) -> Collector | None:
    votes: Counter[Collector] = Counter()
    for spelling, lines in spellings.items():
        votes.update({hint.collector: lines for hint in spelling.hints if hint.collector})
    return max(without_lookalikes(votes), key=votes.__getitem__, default=None) or unnamed_collector(tokens)


def without_lookalikes(collectors: Collection[Collector]) -> list[Collector]:
    """CMS may run Serial's young collector, whose records then name Serial."""
    borrowed = {TRAITS[each].young_like for each in collectors}
    return [each for each in collectors if each not in borrowed]


def jdk_of(spellings: Counter[Spelling], dialect: Dialect, version: str | None) -> JdkRange:
    if version and (release := re.match(r"(?:1\.)?(\d{1,3})", version)):
        return JdkRange(int(release[1]), int(release[1]))
    if not any(each.dialect or each.hints for each in spellings):  # any JVM may print an error
        return JdkRange()
    ranges = [_RELEASES[dialect], *(hint.jdk for spelling in spellings for hint in spelling.hints)]
    ranges = [each for each in ranges if each.low <= ranges[0].high]
    low, high = max(r.low for r in ranges), min(r.high for r in ranges)
    return JdkRange(low, high) if low <= high else _RELEASES[dialect]  # update releases backport wording
