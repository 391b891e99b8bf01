"""Runs one JVM and measures it through /proc, with no help from gcadvise's analysis."""

import os
import re
import select
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Literal

import msgspec

from advisor.tune.usage import Usage
from benchmarks.applications.catalog import Application, BenchmarkError, Flags
from benchmarks.applications.install import command

Ending = Literal["finished", "out of memory", "out of time", "refused"]

_OPTIONS = (
    "-Xlog:gc*,safepoint:file=gc.log:uptime,level,tags:filecount=0",
    "-XX:+ExitOnOutOfMemoryError",
    "-Ddriver.hold=true",
    "-Djava.io.tmpdir=.",
    "-Djdk.net.hosts.file=hosts",
)
_STARTED, _CHECKED = b"Started\n", b"Results checked: "
_SAMPLE_SECONDS = 0.5
_REFUSED = re.compile("Could not create the Java Virtual Machine|during initialization of VM")
_MEGABYTES = {"K": 1 / 1024, "M": 1, "G": 1024}


class Measurements(msgspec.Struct, frozen=True):
    ending: Ending
    heap_mb: float
    wall_seconds: float
    cpu_seconds: float
    gc_cpu_seconds: float
    stopped_seconds: float
    peak_resident_mb: float

    @property
    def finished(self) -> bool:
        return self.ending == "finished"


class _UsageOfWork(Usage):
    """Without what the GC threads did before the driver started, such as touching the heap's pages."""

    _before = 0.0

    def start(self) -> None:
        self.sample()
        self._before = self.gc_cpu_seconds

    @property
    def gc_cpu_seconds(self) -> float:
        return super().gc_cpu_seconds - self._before


def measure(application: Application, flags: Flags) -> tuple[Measurements, str]:
    """The measurements and the GC log of one run."""
    with tempfile.TemporaryDirectory() as scratch:
        log_file = Path(scratch, "gc.log")
        log_file.touch()
        # Spark and ActiveMQ look up the machine's own name, which must lead to loopback and ask no DNS.
        Path(scratch, "hosts").write_text(f"127.0.0.1 localhost {os.uname().nodename}\n")
        started = time.monotonic()
        with subprocess.Popen(
            command(application, (*flags, *_OPTIONS)),
            cwd=scratch,
            env={"SPARK_LOCAL_IP": "127.0.0.1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as jvm:
            usage = _UsageOfWork(jvm.pid)
            try:
                ending = _watch(jvm, usage, started + application.limit_seconds)
                wall_seconds = time.monotonic() - started
            finally:
                jvm.kill()
        log = log_file.read_text()
    heap = re.search(r"Max Capacity: (\d+)([KMG])", log)
    if ending == "finished" and not (heap and usage.gc_cpu_seconds):
        raise BenchmarkError("the log states no heap size, or /proc no CPU time of a GC thread")
    return Measurements(
        ending=ending,
        heap_mb=int(heap[1]) * _MEGABYTES[heap[2]] if heap else 0,
        wall_seconds=round(wall_seconds, 3),
        cpu_seconds=usage.cpu_seconds,
        gc_cpu_seconds=round(usage.gc_cpu_seconds, 4),
        stopped_seconds=round(sum(map(int, re.findall(r"Total: (\d+) ns", log))) / 1e9, 4),
        peak_resident_mb=round(usage.peak_resident_bytes / 2**20),
    ), log


def _watch(jvm: subprocess.Popen[bytes], usage: _UsageOfWork, deadline: float) -> Ending:
    assert jvm.stdout
    output = b""
    while time.monotonic() < deadline:
        if select.select([jvm.stdout], [], [], _SAMPLE_SECONDS)[0]:
            if not (more := os.read(jvm.stdout.fileno(), 65536)):
                return _cause_of_death(output.decode(errors="replace"))
            if _STARTED not in output and _STARTED in output + more:
                usage.start()
            output += more
            if _CHECKED in output:
                usage.sample()
                return "finished"
        else:
            usage.sample()
    return "out of time"


def _cause_of_death(output: str) -> Ending:
    if "OutOfMemoryError" in output:
        return "out of memory"
    if _REFUSED.search(output):
        return "refused"
    raise BenchmarkError(f"the run failed, and not for lack of memory:\n{output[-3000:]}")
