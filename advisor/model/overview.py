"""The tables and thinned series that reports show below the findings."""

from msgspec import Struct


class Overview(Struct, kw_only=True):
    pass
