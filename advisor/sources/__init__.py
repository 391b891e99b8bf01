"""Files, archives and wrappers, turned into blocks of numbered lines."""

from advisor.sources.discover import Source, discover
from advisor.sources.lines import blocks, has_gc_lines, quote, reader_line, start_of, text_at_start
from advisor.sources.pinning import CutShort, Overwritten

__all__ = [
    "CutShort",
    "Overwritten",
    "Source",
    "blocks",
    "discover",
    "has_gc_lines",
    "quote",
    "reader_line",
    "start_of",
    "text_at_start",
]
