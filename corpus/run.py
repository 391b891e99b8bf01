"""Compile the Java workload and run it on a real JVM."""

import functools
import hashlib
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus import jdks
from corpus.options import LOG_NAME

Parameters = Mapping[str, int | float]
# Called again and again while the JVM runs, with the path of its log; returns True once it is done.
Watcher = Callable[[subprocess.Popen[bytes], Path], bool]

_SOURCES = Path(__file__).parent / "workload"
_EXIT_OUT_OF_MEMORY = 3
_EXIT_TERMINATED = 143
_WATCH_INTERVAL_SECONDS = 0.002
# The launcher would add these to the command line unseen.
_OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")


class WorkloadError(Exception):
    """The JDK is missing, or the JVM refused to start, crashed or ran out of time."""


@dataclass(frozen=True)
class Outcome:
    log: Path
    out_of_memory: bool
    jvm_figures: dict[str, Any]  # empty when the workload did not reach its end
    output: str
    seconds: float


def run(
    jdk: int,
    flags: Sequence[str],
    parameters: Parameters,
    folder: Path,
    *,
    cpus: int | None = None,
    watcher: Watcher | None = None,
    timeout_seconds: float = 150,
) -> Outcome:
    """Run the workload in `folder`. `flags` holds all JVM options, those for logging included.

    `cpus` confines the JVM to that many cores, which needs Linux and its `taskset`.
    """
    folder.mkdir(parents=True, exist_ok=True)
    log, figures, output = folder / LOG_NAME, folder / "figures.json", folder / "output.txt"
    for stale in (log, figures):
        stale.unlink(missing_ok=True)
    arguments = [f"{key}={value}" for key, value in {**parameters, "figures": figures.name}.items()]
    command = [*_confinement(cpus), str(_java(jdk)), *flags, "-cp", str(compiled()), "Workload", *arguments]
    environment = {name: value for name, value in os.environ.items() if name not in _OPTION_VARIABLES}

    started = time.monotonic()
    with (
        output.open("wb") as sink,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=sink, stderr=sink) as process,
    ):
        try:
            status = _wait(process, log, watcher, started + timeout_seconds)
        except subprocess.TimeoutExpired:
            raise WorkloadError(f"JDK {jdk} did not finish in {timeout_seconds:g} s") from None
        finally:
            process.kill()

    printed = output.read_text(errors="replace")
    stopped_by_watcher = watcher is not None and status == _EXIT_TERMINATED
    if status not in (0, _EXIT_OUT_OF_MEMORY) and not stopped_by_watcher:
        raise WorkloadError(f"JDK {jdk} exited with status {status}: {printed[-2000:].strip()}")
    return Outcome(
        log=log,
        out_of_memory=status == _EXIT_OUT_OF_MEMORY,
        jvm_figures=json.loads(figures.read_text()) if status == 0 else {},
        output=printed,
        seconds=time.monotonic() - started,
    )


@functools.cache
def compiled() -> Path:
    """The folder of the workload's Java 8 classes, built once for each state of the sources."""
    sources = sorted(_SOURCES.glob("*.java"))
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    classes = (_SOURCES / "build" / digest[:12]).resolve()
    if not classes.is_dir():
        classes.parent.mkdir(exist_ok=True)
        # Built aside and renamed, so that a failed build never looks like a finished one.
        with tempfile.TemporaryDirectory(dir=classes.parent) as scratch:
            staging = Path(scratch, "classes")
            staging.mkdir()
            _compile(sources, staging)
            if not classes.is_dir():
                staging.rename(classes)
    return classes


def _compile(sources: Sequence[Path], destination: Path) -> None:
    javac = _java(min(jdks.available(), default=8)).with_stem("javac")
    command = [str(javac), "-source", "8", "-target", "8", "-d", str(destination), *map(str, sources)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise WorkloadError(f"the workload does not compile:\n{result.stderr}")


def _java(jdk: int) -> Path:
    launcher = jdks.java(jdk)
    if launcher is None:
        raise WorkloadError(f"JDK {jdk} not found: set {jdks.home_variable(jdk)}")
    return launcher.resolve()


def _confinement(cpus: int | None) -> list[str]:
    if cpus is None:
        return []
    cores = sorted(os.sched_getaffinity(0))[:cpus]
    return ["taskset", "--cpu-list", ",".join(map(str, cores))]


def _wait(process: subprocess.Popen[bytes], log: Path, watcher: Watcher | None, deadline: float) -> int:
    while watcher and process.poll() is None and time.monotonic() < deadline:
        if log.exists() and watcher(process, log):
            break
        time.sleep(_WATCH_INTERVAL_SECONDS)
    return process.wait(max(0, deadline - time.monotonic()))
