"""Runs a command again and again, and keeps the flags that prove better. See docs/reference/tune.md."""

from advisor.tune.session import CommandError, tune

__all__ = ["CommandError", "tune"]
