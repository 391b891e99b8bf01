"""Where a deployment states a JVM's options and its limit, so that findings can cite it and advice use its terms."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from advisor.model.quotes import Quote
from advisor.model.units import GIB, MIB

SizeStyle = Literal["kubernetes", "jvm"]


class Stated(NamedTuple):
    setting: str  # such as JAVA_TOOL_OPTIONS or resources.limits.memory
    quote: Quote

    def __str__(self) -> str:
        return f"{self.setting} ({self.quote.file}:{self.quote.line})"


class Deployment(NamedTuple):
    name: str  # the file, and the line at which the container begins
    options: Mapping[str, Stated]  # by the option's text
    home: str  # where a new option goes, in words
    heap: Stated | None = None  # a setting that takes the place of -Xmx
    limit: Stated | None = None
    size_style: SizeStyle = "kubernetes"
    limit_follows_heap: bool = False  # as in Spark, where the setting is what comes on top of the heap
    kill: Quote | None = None

    def size_text(self, size: float) -> str:
        giga, mega = ("Gi", "Mi") if self.size_style == "kubernetes" else ("g", "m")
        return f"{size // GIB:.0f}{giga}" if size % GIB == 0 else f"{-(-size // MIB):.0f}{mega}"
