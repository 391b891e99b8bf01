"""The settings of the run that is analysed. check/resolve.py works them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from advisor.flags import knowledge, openj9, tables
from advisor.flags.defaults import JvmModel
from advisor.flags.gc_logging import LoggingSetup
from advisor.flags.option import Fault, Option, Problem, make_option
from advisor.model.collectors import TRAITS
from advisor.model.deployment import Deployment
from advisor.model.memory import MemoryUse


@dataclass(frozen=True)
class Settings(JvmModel):
    whole: bool  # known, and no option can have been missed
    problems: Sequence[Problem]
    logging: LoggingSetup
    options: Sequence[Option]  # the user's, in the order that the JVM reads them
    faults: Mapping[int, Fault]  # what needs repair, by position in the options
    live: Sequence[Option]  # those that take effect
    doubtful: Sequence[Option]  # heap sizes in a listing that the JVM or the user may have set
    unverified: Sequence[Option]
    use: MemoryUse = field(default_factory=MemoryUse)
    deployment: Deployment | None = None

    def is_chosen(self, *names: str) -> bool | None:
        """Whether the user set any of these flags; None if that may have gone unread."""
        return any(name in self.choices for name in names) or (False if self.whole else None)

    def accepts(self, name: str) -> bool:
        """Whether every JDK of the range takes the flag without a warning."""
        if not TRAITS[self.collector].is_hotspot:
            return openj9.honours(name)
        return all(table.accepts(name) for table in tables.tables_for(self.jdk, name, self.collector))

    @property
    def in_effect(self) -> Sequence[tuple[str, str]]:
        """Memory and collector settings as option text, each with its origin."""
        rows: dict[str, str] = {each.text: each.origin for each in self.live if each.topic == "memory"}
        for name, value in self.observed.items():
            is_notable = value is not False or name == "UseCompressedOops"
            if name not in self.choices and is_notable and knowledge.topic_of(name) == "memory":
                rows[make_option(name, value).text] = "log"
        return list(rows.items())
