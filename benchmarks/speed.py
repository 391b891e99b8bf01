"""gcadvise beside its peers on the logs of `benchmarks.big_logs`: `python -m benchmarks.speed FOLDER`."""

import json
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

import click

from benchmarks import inputs
from benchmarks.chatter import KINDS, Chatter
from benchmarks.timing import GCADVISE, Timing, time_median

_SMALL = 1_000_000
_PEER_SECONDS = 15
_SEED = 2  # the tests and the tuning used 1
# Counted line by line, with none of gcadvise's code.
_PAUSE = re.compile(
    rb"GC\(\d+\) (?:[yYO]: )?Pause (?:Young|Full|Remark|Cleanup|Mark|Relocate|Init|Final|Degenerated).* [\d.]+ms$"
    rb"|\[(?:Full GC|GC (?:pause|remark|cleanup|\())"
)
_PEERS_COUNT = re.compile(r"^pauseCount\W+(\d+)", re.MULTILINE)


def count_pauses(log: Path) -> int:
    def counted() -> Iterable[str]:
        with log.open("rb") as lines:
            yield str(sum(1 for line in lines if _PAUSE.search(line)))

    return int(inputs.derived(log, "pause count", counted()).read_text())


def first_megabyte(log: Path) -> Path:
    return inputs.derived(log, "small", inputs.lines_of(log), _SMALL)


def _logs(folder: Path, real_output: Path | None) -> dict[str, Path]:
    plain = {log.stem: log for log in sorted(folder.glob("*.log"))}
    g1, size = plain["g1-jdk21"], plain["g1-jdk21"].stat().st_size
    outputs = {kind: Chatter(_SEED).lines(kind) for kind in KINDS}
    outputs |= {"real output": inputs.endlessly(real_output)} if real_output else {}
    others = [
        (plain["cms-jdk8"], "with 100 restarts", inputs.restarted(plain["cms-jdk8"], 100, size // 100)),
        (plain["g1-jdk21-terse"], "all Full GCs", inputs.all_full(plain["g1-jdk21-terse"])),
        *((g1, f"among {kind}", inputs.among(g1, lines)) for kind, lines in outputs.items()),
    ]
    return (
        {f"{name}, {log.stat().st_size / 1e6:.0f} MB": log for name, log in plain.items()}
        | {f"{log.stem} {name}": inputs.derived(log, name, text, size) for log, name, text in others}
        | {f"{name}, 1 MB": first_megabyte(log) for name, log in plain.items()}
    )


def _peer_cell(timing: Timing | None, pauses: int) -> str:
    if timing is None:
        return f"failed or over {_PEER_SECONDS} s"
    count = _PEERS_COUNT.search(timing.output)
    return f"{timing}; {int(count[1]):,} pauses" if count and int(count[1]) != pauses else str(timing)


def _against(own: Timing, peers: list[Timing]) -> str:
    if not peers:
        return "no peer finished"
    return f"{min(p.cpu for p in peers) / own.cpu:.1f}x, {min(p.wall for p in peers) / own.wall:.1f}x"


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peer", "peers", multiple=True, metavar="NAME=COMMAND", help="{log} stands for the file.")
@click.option("--runs", default=3, help="The median of this many is shown.")
@click.option("--only", metavar="REGEX", default="", help="Time only the logs whose name it finds.")
@click.option(
    "--output",
    "real_output",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A real application's output, to put GC lines among.",
)
def main(folder: Path, peers: list[str], runs: int, only: str, real_output: Path | None) -> None:
    """Print a Markdown table, and fail if gcadvise's pause count is wrong.

    A peer's count is shown where it differs, if the peer prints it after `pauseCount`.
    """
    commands = {name: shlex.split(command) for name, _, command in (peer.partition("=") for peer in peers)}
    logs = {name: (log, count_pauses(log)) for name, log in _logs(folder, real_output).items()}
    columns = ["Log", "Pauses", "gcadvise", *commands, "Fastest peer over gcadvise: CPU, wall"]
    click.echo(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    report = folder / "derived" / "report.json"
    for name in filter(re.compile(only).search, logs):
        log, expected = logs[name]
        own = time_median([*GCADVISE, str(log), "-o", str(report)], runs)
        if own is None:
            raise click.ClickException(f"gcadvise failed on {log}")
        found = sum(run["summary"]["pause_count"] for run in json.loads(report.read_text())["runs"])
        if found != expected:
            raise click.ClickException(f"{log}: {found} pauses reported, {expected} counted")
        others = [
            time_median([word.replace("{log}", str(log)) for word in command], runs, limit=_PEER_SECONDS)
            for command in commands.values()
        ]
        cells = [name, f"{found:,}", str(own), *(_peer_cell(each, found) for each in others)]
        click.echo(f"| {' | '.join(cells)} | {_against(own, [each for each in others if each])} |")


if __name__ == "__main__":
    main()
