"""Have real JVMs write large GC logs for the speed benchmark: `python -m benchmarks.big_logs FOLDER`."""

import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import click

from benchmarks import inputs
from corpus import jdks, options
from corpus.options import Collector, Level
from corpus.run import Parameters, Watcher, WorkloadError, run

_MEGABYTE = 1_000_000
_RECORDED_BYTES = 10 * _MEGABYTE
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
    BigLog("g1-jdk21-terse", "g1", 21, "terse", _TINY_G1),
    # Nothing has been tuned to these two.
    BigLog("shenandoah-jdk17", "shenandoah", 17, "standard", "-Xms32m -Xmx32m"),
    BigLog("serial-jdk25", "serial", 25, "standard", _TINY_GENERATIONS),
)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only", metavar="TEXT", default="", help="Make only logs whose name contains TEXT.")
@click.option("--megabytes", type=click.IntRange(1), default=100, help="The size of each log.")
def main(folder: Path, only: str, megabytes: int) -> None:
    """A JVM writes 10 MB to FOLDER/recorded, unless that log is there, and it is lengthened into FOLDER."""
    (folder / "recorded").mkdir(parents=True, exist_ok=True)
    for big_log in (each for each in BIG_LOGS if only in each.name):
        target = folder / f"{big_log.name}.log"
        recorded = folder / "recorded" / target.name
        if not recorded.exists():
            if jdks.java(big_log.jdk) is None:
                click.echo(f"skipped {target}: {jdks.home_variable(big_log.jdk)} names no JDK")
                continue
            try:
                write(big_log, recorded, _RECORDED_BYTES)
            except WorkloadError as error:
                raise click.ClickException(f"{big_log.name}: {error}") from None
        inputs.write(target, inputs.lengthened(recorded), megabytes * _MEGABYTE)
        click.echo(f"wrote {target}")
    recording = folder / f"{BIG_LOGS[0].name}.jfr"
    if only in recording.name and not recording.exists() and jdks.java(BIG_LOGS[0].jdk):
        _write_recording(BIG_LOGS[0], recording)
        click.echo(f"wrote {recording}")


def _write_recording(big_log: BigLog, target: Path) -> None:
    """What the Flight Recorder keeps of a run that writes such a log."""
    option = f"-XX:StartFlightRecording=settings=profile,dumponexit=true,filename={target.resolve()}"
    with tempfile.TemporaryDirectory() as scratch:
        write(
            replace(big_log, flags=f"-Xms64m -Xmx64m -Xmn2m {option}"),
            Path(scratch, "gc.log"),
            _RECORDED_BYTES,
        )


def write(big_log: BigLog, target: Path, size: int) -> None:
    """`target` appears only once it is complete."""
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


def _stop_at(size: int) -> Watcher:
    def watch(process: subprocess.Popen[bytes], log: Path) -> bool:
        large_enough = log.stat().st_size >= size
        if large_enough:
            process.terminate()  # an orderly exit, so the log ends on a whole record
        return large_enough

    return watch


if __name__ == "__main__":
    main()
