"""Class histograms, and what only a recording states."""

from advisor.model.quotes import Quote
from advisor.model.snapshot import Snapshot, Throttling
from tests.facts.case import Case


def histogram(*rows):
    lines = (f"{rank:4}: 10 {size} {name}" for rank, (name, size) in enumerate(rows, 1))
    return "\n".join([" num     #instances         #bytes  class name", *lines, ""])


CASES = [
    Case(
        "three histograms, of which the first is cut above a class that grows",
        histogram(("[B", 5000), ("[I", 900))
        + histogram(("[B", 8000), ("a.Order", 1500), ("[I", 800))
        + histogram(("[B", 9000), ("a.Order", 2000), ("[I", 700)),
        {
            "histograms.number": 3,
            "histograms.growth": 4000 + (2000 - 900),
            "histograms.total": 11700,
            "histograms.growing": "byte[]",
            "histograms.class_growth": 4000,
            "histograms.late_share": 0.25,
            "cpu.throttled_share": None,
        },
    ),
    Case(
        "a throttled container",
        histogram(("[B", 5000)),
        {"cpu.throttled_share": 0.4},
        snapshot=Snapshot(throttling=Throttling(0.4, Quote("run.jfr", 0, ""))),
    ),
]
