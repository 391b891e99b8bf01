"""Regular expressions that most analyses never use. Compiling them all would take as long as reading a small log."""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        member = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return member


def deferred(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`, but on first use. Call its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[AnyStr], _Deferred(pattern, flags))
