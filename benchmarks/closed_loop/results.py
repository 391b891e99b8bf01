"""What became of each case. The last published run is kept in results.json."""

from pathlib import Path

import msgspec

from benchmarks.closed_loop.cases import Cure
from benchmarks.closed_loop.symptoms import SYMPTOMS

PUBLISHED = Path(__file__).with_name("results.json")


class Figure(msgspec.Struct):
    symptom: str
    before: float
    after: float | None = None  # None when there was no advice to try, or the JVM failed with it

    @property
    def appeared(self) -> bool:
        return self.before >= SYMPTOMS[self.symptom].least

    @property
    def is_cured(self) -> bool:
        return self.after is not None and SYMPTOMS[self.symptom].is_cured(self.before, self.after)


class Result(msgspec.Struct, omit_defaults=True, kw_only=True):
    case: str
    seed: int
    is_sick: bool
    cure: Cure
    level: str
    flags: str
    causes: list[str]
    figures: list[Figure]
    pause_ms: list[float]  # in all: before, and after if there was advice
    advice: list[str] = []
    fixes: list[tuple[str, int]] = []  # each a rule, and the place of the fix among its fixes
    harm: list[str] = []
    heap_grew: bool = False
    further_advice: list[str] = []  # on the log of the second run
    undone: list[str] = []

    @property
    def appeared(self) -> bool:
        return all(figure.appeared for figure in self.figures)

    @property
    def is_curable(self) -> bool:
        return self.is_sick and self.cure != "none" and self.appeared

    @property
    def is_cured(self) -> bool:
        return self.is_curable and all(figure.is_cured for figure in self.figures)

    @property
    def ran_again(self) -> bool:
        return len(self.pause_ms) > 1

    def faults(self) -> list[str]:
        needs_no_flag = not self.is_sick or (self.cure == "none" and self.appeared)
        checks = {
            "not cured": self.is_curable and not self.is_cured,
            "needless change": needs_no_flag and bool(self.advice),
            "needless heap": self.heap_grew and self.cure != "heap",
            f"undoes {', '.join(self.undone)}": bool(self.undone),
        }
        return [fault for fault, applies in checks.items() if applies] + self.harm


def published() -> list[Result]:
    return msgspec.json.decode(PUBLISHED.read_bytes(), type=list[Result])


def publish(results: list[Result]) -> None:
    PUBLISHED.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, results)) + b"\n]\n")


def proven_fixes(results: list[Result]) -> set[tuple[str, int]]:
    """Those that took part in a cure with no fault."""
    return {fix for result in results if result.is_cured and not result.faults() for fix in result.fixes}
