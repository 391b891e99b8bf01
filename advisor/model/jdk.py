"""What is known of a JVM's version and collector."""

from typing import Literal, NamedTuple

Collector = Literal["serial", "parallel", "cms", "g1", "zgc", "shenandoah", "epsilon", "openj9"]

OLDEST_JDK = 6
NEWEST_JDK = 27

LOG_NOW = 'jcmd PID VM.log output=gc.log what="gc*,safepoint" decorators=time,uptime,level,tags'


class JdkRange(NamedTuple):
    """The feature releases that could have written a log, both ends included."""

    low: int = OLDEST_JDK
    high: int = NEWEST_JDK

    @property
    def exact(self) -> int | None:
        return self.low if self.low == self.high else None

    def __str__(self) -> str:
        return str(self.low) if self.exact else f"{self.low} to {self.high}"
