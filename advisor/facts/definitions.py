"""The named definitions in rules/definitions.yaml: yes-or-no facts, and the thresholds of measured ones."""

from collections.abc import Callable
from functools import cache

import msgspec

from advisor.model.expressions import Param, Spec, all_of, any_of
from advisor.model.knowledge import load_knowledge, rules_folder


class Combination(Spec):
    all: "list[str | Combination]" = []
    any: "list[str | Combination]" = []

    def holds(self, test: Callable[[str], bool | None]) -> bool | None:
        answers = (test(part) if isinstance(part, str) else part.holds(test) for part in self.all or self.any)
        return all_of(answers) if self.all else any_of(answers)


class Definition(Combination):
    label: str = ""  # only for one that is a fact of its own
    needs: str | None = None
    params: dict[str, Param] = {}
    cannot_tell: str | None = None


@cache
def definitions() -> dict[str, Definition]:
    (document,) = load_knowledge("definitions", [rules_folder() / "definitions.yaml"])
    return msgspec.convert(document, dict[str, Definition])
