"""JVM options: read them, check them against a JDK, and plan their changes. See docs/reference/flags.md."""

from advisor.flags.budget import heap_within, limit_for
from advisor.flags.check.resolve import resolve
from advisor.flags.gc_logging import logging_advice, logging_needs
from advisor.flags.option import Options
from advisor.flags.plan.planning import FlagRequest, Plan, make_plan
from advisor.flags.plan.proposal import Footprint, InEffectError, NeedsMemoryError
from advisor.flags.read.arguments import read_options, read_options_file
from advisor.flags.read.listings import mask_line
from advisor.flags.settings import Settings
from advisor.flags.values import FlagValue

__all__ = [
    "FlagRequest",
    "FlagValue",
    "Footprint",
    "InEffectError",
    "NeedsMemoryError",
    "Options",
    "Plan",
    "Settings",
    "heap_within",
    "limit_for",
    "logging_advice",
    "logging_needs",
    "make_plan",
    "mask_line",
    "read_options",
    "read_options_file",
    "resolve",
]
