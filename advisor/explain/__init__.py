"""GC log lines in plain words, for the reports and for `gcadvise explain`. See docs/reference/explain.md."""

from advisor.explain.readings import event_reading, plain_reading

__all__ = ["event_reading", "plain_reading"]
