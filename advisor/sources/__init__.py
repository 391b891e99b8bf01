"""Files, archives and wrappers, turned into blocks of numbered lines."""

from advisor.sources.discover import Source, discover
from advisor.sources.lines import CutShort, blocks, quote, reader_line

__all__ = ["CutShort", "Source", "blocks", "discover", "quote", "reader_line"]
