"""Pause totals and allocated bytes against the JVM's own counters: `python -m benchmarks.accuracy`."""

import json
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any

import click

import advisor

_CORPUS = Path(__file__).parent.parent / "corpus"
_SHORTEST_MS = 20  # the counters are in whole milliseconds


def counted_pause_ms(case: dict[str, Any]) -> float:
    """The beans called Cycles count concurrent work."""
    beans = case["jvm_figures"]["collectors"]
    return float(sum(bean["time_ms"] for name, bean in beans.items() if "Cycles" not in name))


def _spread(errors: list[float]) -> str:
    if not errors:
        return "too short to compare"
    return f"{statistics.median(errors):+.1%} ({min(errors):+.1%} to {max(errors):+.1%}, {len(errors)} logs)"


@click.command()
def main() -> None:
    """Print, for each collector, the median error over the corpus with its range."""
    pauses: dict[str, list[float]] = defaultdict(list)
    allocation: dict[tuple[str, bool], list[float]] = defaultdict(list)
    for case in json.loads((_CORPUS / "manifest.json").read_text()):
        if not case["jvm_figures"] or case["collector"] == "epsilon":
            continue
        summary = advisor.analyze(_CORPUS / case["log"]).runs[0].summary
        if summary.pause_total_ms and (counted := counted_pause_ms(case)) >= _SHORTEST_MS:
            pauses[case["collector"]].append(summary.pause_total_ms / counted - 1)
        if summary.allocated_bytes:
            error = summary.allocated_bytes / case["jvm_figures"]["allocated_bytes"] - 1
            allocation[case["collector"], "terse" in case["log"]].append(error)
    click.echo(
        "| Collector | Pause total | Allocated bytes | Allocated bytes, terse log |\n|---|---|---|---|"
    )
    for collector in sorted({collector for collector, _ in allocation}):
        errors = (pauses[collector], allocation[collector, False], allocation[collector, True])
        click.echo(f"| {collector} | {' | '.join(map(_spread, errors))} |")


if __name__ == "__main__":
    main()
