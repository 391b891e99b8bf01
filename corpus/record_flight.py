"""Records the small Flight Recorder files and class histograms in `flight/`:

python -m corpus.record_flight

The settings turn on only events that the reader wants, and the JVM runs in a scratch folder with relative paths, so
no file holds anything of the machine. The recorder checks that.
"""

import gzip
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

from advisor.readers.flight.parts import WANTED
from benchmarks.flight.sites import compiled
from corpus import jdks, options

_FOLDER = Path(__file__).with_name("flight")
_OF_CODE = (
    "ObjectAllocationSample",
    "ObjectAllocationInNewTLAB",
    "ObjectAllocationOutsideTLAB",
    "OldObjectSample",
)
_BULKY = {"GCPhaseParallel", "GCPhasePauseLevel1", "GCReferenceStatistics"}
_G1 = "-XX:+UseG1GC -Xms72m -Xmx72m"
_SECRET = "-Dpassword=hunter2"
# For each file: the JDK, its settings, the flags, and the arguments of Shop. Those with a GC log have `logged`.
_CASES = {
    "leak-logged-jdk21": (21, "profile", "-XX:+UseG1GC -Xms112m -Xmx112m", "leak 5"),
    "leak-jdk17": (17, "default", "-XX:+UseG1GC -Xms112m -Xmx112m", "leak 5"),
    "humongous-logged-jdk8": (8, "profile", _G1, "humongous 2"),
    "humongous-jdk25": (25, "default", _G1, "humongous 3"),
    "explicit-gc-jdk17": (17, "default", "-XX:+UseSerialGC -Xms256m -Xmx256m", "gc 3"),
    "spike-jdk21": (21, "default", "-XX:+UseG1GC -Xms96m -Xmx96m", "spike 5"),
    "cms-logged-jdk11": (11, "default", "-XX:+UseConcMarkSweepGC -Xms64m -Xmx64m -Xmn16m", "spike 3"),
    "zgc-logged-jdk25": (25, "default", "-XX:+UseZGC -Xms128m -Xmx128m", "none 3"),
    "shenandoah-logged-jdk21": (21, "default", "-XX:+UseShenandoahGC -Xms256m -Xmx256m", "none 3"),
    "baseline-jdk21": (21, "default", "-XX:+UseParallelGC -Xms256m -Xmx256m -Xmn64m", "none 5"),
    "regressed-jdk21": (21, "default", "-XX:+UseParallelGC -Xms256m -Xmx256m -Xmn64m", "copies 5"),
    "chunks-jdk21": (21, "default", "-XX:+UseParallelGC -Xms256m -Xmx256m -Xmn64m", "chunks 4"),
}
_LOGGED_HISTOGRAMS = {
    8: "-XX:+PrintClassHistogramBeforeFullGC -XX:+PrintClassHistogramAfterFullGC",
    17: "-Xlog:gc*,gc+classhisto*=trace:file=gc.log:time,uptime,level,tags:filecount=0",
}


def _settings(jdk: int, name: str, scratch: Path) -> None:
    """The JDK's own, without the other events."""
    tree = ElementTree.parse(next(jdks.tool(jdk, "java").parents[1].glob(f"**/lib/jfr/{name}.jfc")))
    kept = {f"jdk.{event}" for event in (*WANTED.keys() - _BULKY, *_OF_CODE, "SystemGC")}
    for event in tree.findall("event"):
        if event.get("name") not in kept:
            tree.getroot().remove(event)
    for control in tree.findall("control"):
        tree.getroot().remove(control)
    for setting in tree.iter("setting"):
        setting.attrib.pop("control", None)
    tree.write(scratch / "few.jfc")


def _start(jdk: int, flags: list[str], arguments: str, scratch: Path) -> subprocess.Popen[bytes]:
    command = [str(jdks.tool(jdk, "java")), *flags, "-cp", "classes", "Shop", *arguments.split()]
    return subprocess.Popen(command, cwd=scratch, stdout=subprocess.DEVNULL, env={})


def _keep(data: bytes, name: str, scratch: Path) -> None:
    for private in (
        socket.gethostname(),
        str(scratch),
        str(Path.home()),
        *filter(None, os.environ["PATH"].split(":")),
    ):
        if len(private) > 4 and private.encode() in data:
            raise SystemExit(f"{name} holds {private}")
    (_FOLDER / name).write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)


def _recordings(scratch: Path) -> None:
    for name, (jdk, settings, flags, arguments) in _CASES.items():
        _settings(jdk, settings, scratch)
        logging = options.logging_flags("g1", jdk) if "logged" in name else []
        recording = "-XX:StartFlightRecording=settings=./few.jfc,filename=run.jfr"
        _start(jdk, [*flags.split(), _SECRET, *logging, recording], arguments, scratch).wait()
        _keep((scratch / "run.jfr").read_bytes(), f"{name}.jfr.gz", scratch)
        if logging:
            _keep((scratch / options.LOG_NAME).read_bytes(), f"{name}.log.gz", scratch)


def _killed(scratch: Path) -> None:
    """The chunk that the JVM was writing."""
    _settings(17, "default", scratch)
    recording = ["-XX:StartFlightRecording=settings=./few.jfc", "-XX:FlightRecorderOptions=repository=chunks"]
    process = _start(17, [*_G1.split(), *recording], "humongous 30", scratch)
    time.sleep(6)
    process.kill()
    process.wait()
    _keep(next(scratch.glob("chunks/*/*.jfr")).read_bytes(), "killed-jdk17.jfr.gz", scratch)


def _histograms(scratch: Path) -> None:
    process = _start(21, ["-XX:+UseSerialGC", "-Xmx512m"], "leak 30", scratch)
    printed = b""
    for _ in range(3):
        time.sleep(2)
        whole = subprocess.check_output([jdks.tool(21, "jcmd"), str(process.pid), "GC.class_histogram"])
        printed += b"".join(whole.splitlines(keepends=True)[:28])
    process.kill()
    process.wait()
    _keep(printed, "histograms-jdk21.txt", scratch)
    for jdk, printing in _LOGGED_HISTOGRAMS.items():
        logging = options.logging_flags("serial", jdk) if jdk == 8 else []
        _start(
            jdk, ["-XX:+UseSerialGC", "-Xmx512m", *logging, *printing.split()], "leak+gc 3", scratch
        ).wait()
        _keep((scratch / options.LOG_NAME).read_bytes(), f"histograms-jdk{jdk}.log.gz", scratch)


def main() -> None:
    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as name:
        compiled(Path(name))
        for record in (_recordings, _killed, _histograms):
            record(Path(name))


if __name__ == "__main__":
    main()
