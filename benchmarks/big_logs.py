"""Have real JVMs write large GC logs for the speed benchmark: `python -m benchmarks.big_logs FOLDER`."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click

from corpus import jdks, options
from corpus.options import Collector, Level
from corpus.run import Parameters, Watcher, WorkloadError, run

_MEGABYTE = 1_000_000
_TIMEOUT_SECONDS = 3600

# More work than any log needs: the JVM is stopped when its log is large enough.
# The churn brings old-generation cycles and Full GCs among the young collections.
_ENDLESS_WORK: Parameters = {"garbage_mb": 4e6, "garbage_bytes": 4096, "live_mb": 4, "churn_mb": 4e4}


@dataclass(frozen=True)
class BigLog:
    name: str
    collector: Collector
    jdk: int
    level: Level
    flags: str
    megabytes: int = 100


# A tiny eden makes collections as frequent as the JVM can run them.
_TINY_G1 = "-Xms24m -Xmx24m -Xmn2m"
_TINY_GENERATIONS = "-Xms16m -Xmx16m -Xmn1536k"
BIG_LOGS = (
    BigLog("g1-jdk21", "g1", 21, "standard", _TINY_G1),
    BigLog("g1-jdk8", "g1", 8, "standard", _TINY_G1),
    BigLog("g1-jdk21-debug", "g1", 21, "debug", _TINY_G1),
    BigLog("zgc-generational-jdk21", "zgc", 21, "standard", "-XX:+ZGenerational -Xms32m -Xmx32m"),
    BigLog("parallel-jdk17", "parallel", 17, "standard", _TINY_GENERATIONS),
    BigLog("cms-jdk8", "cms", 8, "standard", "-Xms16m -Xmx16m -Xmn640k"),
    BigLog("g1-jdk21-terse", "g1", 21, "terse", _TINY_G1, megabytes=25),
)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only", metavar="TEXT", default="", help="Make only logs whose name contains TEXT.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiply every size.")
def main(folder: Path, only: str, scale: float) -> None:
    """Write the logs to FOLDER. One that is already there and large enough is kept."""
    folder.mkdir(parents=True, exist_ok=True)
    for big_log in (each for each in BIG_LOGS if only in each.name):
        target, size = folder / f"{big_log.name}.log", int(big_log.megabytes * _MEGABYTE * scale)
        if target.exists() and target.stat().st_size >= size:
            click.echo(f"kept {target}")
        elif jdks.java(big_log.jdk) is None:
            click.echo(f"skipped {target}: {jdks.home_variable(big_log.jdk)} names no JDK")
        else:
            try:
                seconds = write(big_log, target, size)
            except WorkloadError as error:
                raise click.ClickException(f"{big_log.name}: {error}") from None
            click.echo(f"wrote {target}: {target.stat().st_size / _MEGABYTE:.0f} MB in {seconds:.0f} s")


def write(big_log: BigLog, target: Path, size: int) -> float:
    """Returns the seconds that the JVM ran. `target` appears only once it is complete."""
    flags = [
        *options.collector_flags(big_log.collector, big_log.jdk),
        *big_log.flags.split(),
        *options.logging_flags(big_log.collector, big_log.jdk, big_log.level),
    ]
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        outcome = run(
            big_log.jdk,
            flags,
            _ENDLESS_WORK,
            Path(scratch),
            watcher=_stop_at(size),
            timeout_seconds=_TIMEOUT_SECONDS,
        )
        if outcome.log.stat().st_size < size:
            raise WorkloadError("the JVM ended before its log was large enough")
        outcome.log.replace(target)
    return outcome.seconds


def _stop_at(size: int) -> Watcher:
    def watch(process: subprocess.Popen[bytes], log: Path) -> bool:
        large_enough = log.stat().st_size >= size
        if large_enough:
            process.terminate()  # an orderly exit, so the log ends on a whole record
        return large_enough

    return watch


if __name__ == "__main__":
    main()
