"""gcadvise beside its peers on the logs of `benchmarks.big_logs`: `python -m benchmarks.speed FOLDER`."""

import json
import re
import shlex
from pathlib import Path

import click

from benchmarks.timing import GCADVISE, Timing, time_median

# Counted line by line, with none of gcadvise's code.
_PAUSE = re.compile(
    rb"GC\(\d+\) (?:[yYO]: )?Pause (?:Young|Full|Remark|Cleanup|Mark Start|Mark End|Relocate Start).* [\d.]+ms$"
    rb"|\[(?:Full GC|GC (?:pause|remark|cleanup|\())"
)


def count_pauses(log: Path) -> int:
    with log.open("rb") as lines:
        return sum(1 for line in lines if _PAUSE.search(line))


def first_megabyte(log: Path) -> Path:
    small = log.parent / "derived" / f"{log.stem}-1mb.log"
    small.parent.mkdir(exist_ok=True)
    with log.open("rb") as file:
        small.write_bytes(file.read(1_000_000).rpartition(b"\n")[0] + b"\n")
    return small


def _against(own: Timing, peers: list[Timing]) -> str:
    if not peers:
        return "no peer finished"
    return f"{min(p.cpu for p in peers) / own.cpu:.1f}x, {min(p.wall for p in peers) / own.wall:.1f}x"


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peer", "peers", multiple=True, metavar="NAME=COMMAND", help="{log} stands for the file.")
@click.option("--runs", default=3, help="The median of this many is shown.")
def main(folder: Path, peers: list[str], runs: int) -> None:
    """Print a Markdown table, and fail if gcadvise's pause count is wrong."""
    commands = {name: shlex.split(command) for name, _, command in (peer.partition("=") for peer in peers)}
    columns = ["Log", "Pauses", "gcadvise", *commands, "Fastest peer over gcadvise: CPU, wall"]
    click.echo(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    logs = sorted(folder.glob("*.log"))
    for log in [*logs, *map(first_megabyte, logs)]:
        report = folder / "derived" / "report.json"
        own = time_median([*GCADVISE, str(log), "-o", str(report)], runs)
        if own is None:
            raise click.ClickException(f"gcadvise failed on {log}")
        found = sum(run["summary"]["pause_count"] for run in json.loads(report.read_text())["runs"])
        if found != (expected := count_pauses(log)):
            raise click.ClickException(f"{log}: {found} pauses reported, {expected} counted")
        others = [
            time_median([word.replace("{log}", str(log)) for word in command], runs)
            for command in commands.values()
        ]
        cells = [f"{log.stem}, {log.stat().st_size / 1e6:.0f} MB", f"{found:,}", str(own)]
        cells += [str(each or "failed or over 60 s") for each in others]
        click.echo(f"| {' | '.join(cells)} | {_against(own, [each for each in others if each])} |")


if __name__ == "__main__":
    main()
