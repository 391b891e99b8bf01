"""Times gcadvise on recordings of 100 MB, beside `jfr view gc` and `jfr view allocation-by-site` together:

python -m benchmarks.flight.speed record FOLDER
python -m benchmarks.flight.speed time FOLDER

Each recording is large for another reason: many samples of allocation, those of a real application, or many
collections. It is the first 100 MB, in whole chunks, of what a JVM wrote to its repository.
"""

import argparse
import shutil
import subprocess
import time
from pathlib import Path

from benchmarks.applications import catalog, install
from benchmarks.timing import GCADVISE, time_median
from corpus import jdks, run

_JDK = 21
_SIZE = 100_000_000
_UNTHROTTLED = "-XX:StartFlightRecording=settings=profile,jdk.ObjectAllocationSample#throttle=off"
_SMALL_TLABS = ("-XX:+UseG1GC", "-Xmx512m", "-XX:-ResizeTLAB", "-XX:TLABSize=2k", _UNTHROTTLED)
_SMALL_EDEN = ("-XX:+UseG1GC", "-Xmx256m", "-Xmn2m", "-XX:StartFlightRecording=settings=profile")
_NAMES = ("samples", "application", "collections")


def _command(name: str, repository: Path) -> list[str]:
    kept = f"-XX:FlightRecorderOptions=repository={repository}"
    if name == "application":
        database = next(each for each in catalog.applications() if each.name == "h2")
        return [*install.command(database, (*_SMALL_TLABS, kept)), "rounds=100"]
    flags = _SMALL_TLABS if name == "samples" else _SMALL_EDEN
    return [str(jdks.java(_JDK)), *flags, kept, "-cp", str(run.compiled()), "Workload", "garbage_mb=900000"]


def record(name: str, folder: Path) -> None:
    repository = folder / f"{name}-repository"
    finished: list[Path] = []
    with subprocess.Popen(_command(name, repository), stdout=subprocess.DEVNULL) as process:
        while sum(each.stat().st_size for each in finished) < _SIZE and process.poll() is None:
            time.sleep(0.5)
            finished = sorted(repository.glob("*/*.jfr"))[:-1]
        process.kill()
    with (folder / f"{name}.jfr").open("wb") as whole:
        for chunk in finished:
            whole.write(chunk.read_bytes() if whole.tell() < _SIZE else b"")
    shutil.rmtree(repository)


def compare(path: Path, runs: int) -> None:
    tool = str(jdks.tool(_JDK, "jfr"))
    own = time_median([*GCADVISE, str(path), "--format", "json"], runs)
    views = [time_median([tool, "view", view, str(path)], runs) for view in ("gc", "allocation-by-site")]
    print(
        f"{path.name}, {path.stat().st_size / 1e6:.0f} MB: gcadvise {own}; the views {views[0]} and {views[1]}"
    )
    if own and all(views):
        print(f"  {own.cpu / sum(each.cpu for each in views if each):.2f} of their CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["record", "time"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=_NAMES)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    for name in [given.only] if given.only else _NAMES:
        if given.action == "record":
            record(name, given.folder)
        else:
            compare(given.folder / f"{name}.jfr", given.runs)


if __name__ == "__main__":
    main()
