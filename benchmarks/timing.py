"""Timing a whole command, start-up included."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

GCADVISE = (str(Path(sys.executable).with_name("gcadvise")),)
_LONG_SECONDS = 2.5  # a command that takes longer runs only once


class Timing(NamedTuple):
    cpu: float  # seconds, user and system, child processes included
    wall: float
    megabytes: float  # the peak of the largest process
    output: str

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s, {self.megabytes:.0f} MB"


def time_once(command: Sequence[str], stdin: Path | None = None, limit: int = 60) -> Timing | None:
    """None if the command fails, or needs more than `limit` seconds."""
    with (
        tempfile.TemporaryFile() as output,
        tempfile.NamedTemporaryFile() as peak,
        (stdin or Path(os.devnull)).open("rb") as source,
    ):
        # A child's peak starts at its parent's, so GNU time, which is small, stands between.
        measured = ["time", "--format=%M", f"--output={peak.name}", "timeout", str(limit), *command]
        began = time.perf_counter()
        process = subprocess.Popen(measured, stdin=source, stdout=output, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        output.seek(0)
        text = output.read().decode(errors="replace")
        megabytes = int(peak.read().split()[-1]) * 1024 / 1e6
    return None if process.returncode else Timing(usage.ru_utime + usage.ru_stime, wall, megabytes, text)


def time_median(
    command: Sequence[str], runs: int, stdin: Path | None = None, limit: int = 60
) -> Timing | None:
    timings = []
    for _ in range(runs):
        if not (timing := time_once(command, stdin, limit)):
            return None
        timings.append(timing)
        if timing.wall > _LONG_SECONDS:
            break
    cpu, wall, megabytes = (statistics.median(float(each[at]) for each in timings) for at in range(3))
    return Timing(cpu, wall, megabytes, timings[-1].output)
