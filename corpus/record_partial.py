"""python -m corpus.record_partial [FOLDER] [JDK...]: records crash reports, memory summaries and jstat."""

import gzip
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from corpus import jdks
from corpus.run import compiled

HERE = Path(__file__).parent
SECRET = "hunter2"  # planted in a property, an argument and the environment
# The memory map is most of a crash report, and names the recording machine's files.
_MEMORY_MAP = re.compile(r"^[0-9a-f]+-[0-9a-f]+ [r-][w-][x-][ps] .*\n", re.MULTILINE)
_COLLECTORS = {8: "ConcMarkSweep", 11: "Parallel", 17: "Serial", 21: "G1", 25: "Parallel"}


class Jvm:
    def __init__(self, process: "subprocess.Popen[str]", tools: Path, folder: Path) -> None:
        self.process, self.tools, self.folder = process, tools, folder

    def do(self, command: str) -> None:
        """Returns once the program has done it, or has died of it."""
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            print(command, file=self.process.stdin, flush=True)
        next((line for line in self.process.stdout if line == "done\n"), None)

    def ask(self, command: str) -> str:
        tool, *arguments = command.replace("PID", str(self.process.pid)).split()
        return subprocess.run(
            [self.tools / tool, *arguments], capture_output=True, text=True, check=True
        ).stdout

    def crash_report(self) -> str:
        self.process.wait(timeout=60)
        return next(self.folder.glob("hs_err_pid*.log")).read_text(errors="replace")


class Recorder:
    def __init__(self, jdk: int, classes: Path, target: Path) -> None:
        java = jdks.java(jdk)
        assert java, f"{jdks.home_variable(jdk)} is not set"
        self.jdk, self.tools, self.classes, self.target = jdk, java.parent, classes, target / f"jdk{jdk}"

    @contextmanager
    def started(self, flags: str, *jars: Path) -> Iterator[Jvm]:
        without_core = ["/bin/sh", "-c", 'ulimit -c 0; exec "$@"', "sh"]
        class_path = os.pathsep.join(map(str, (self.classes, *jars)))
        java = [str(self.tools / "java"), *flags.split(), f"-Dpassword={SECRET}", "-cp", class_path]
        with (
            tempfile.TemporaryDirectory() as folder,
            subprocess.Popen(
                [*without_core, *java, "Native", SECRET],
                cwd=folder,
                env={"USERNAME": SECRET},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            ) as process,
        ):
            try:
                yield Jvm(process, self.tools, Path(folder))
            finally:
                process.kill()

    def save(self, name: str, text: str) -> None:
        text = _MEMORY_MAP.sub("", text).replace(str(self.tools.parent), "/opt/jdk")
        text = text.replace(str(self.classes), "/opt/app")
        text = re.sub(r"(?m)^(uname: ?\w+) .*", r"\1", text)
        self.target.mkdir(parents=True, exist_ok=True)
        if len(text) > 16_000:
            (self.target / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        else:
            (self.target / name).write_text(text)

    def direct_leak(self) -> None:
        logging = "-Xloggc:gc.log -XX:+PrintGCDetails" if self.jdk == 8 else "-Xlog:gc*:file=gc.log"
        with self.started(
            f"-Xms256m -Xmx256m -XX:+UseG1GC -XX:NativeMemoryTracking=summary {logging}"
        ) as jvm:
            jvm.do("direct 10")
            jvm.do("wait 500")
            self.save("native-1.txt", jvm.ask("jcmd PID VM.native_memory summary"))
            jvm.ask("jcmd PID VM.native_memory baseline")
            self.save("native-steady.txt", jvm.ask("jcmd PID VM.native_memory summary"))
            jvm.do("direct 150")
            self.save("native-2.txt", jvm.ask("jcmd PID VM.native_memory summary"))
            for scale in ("KB", "MB", "GB"):
                self.save(
                    f"native-diff-{scale}.txt",
                    jvm.ask(f"jcmd PID VM.native_memory summary.diff scale={scale}"),
                )
            self.save("native-2-MB.txt", jvm.ask("jcmd PID VM.native_memory summary scale=MB"))
            self.save("jstat-calm.txt", jvm.ask("jstat -gc -t -h3 PID 200 5"))
            if self.jdk > 8:
                self.save("vm-info.txt", jvm.ask("jcmd PID VM.info"))
            if self.jdk == 8:
                jvm.ask("jcmd PID VM.native_memory baseline")
                jvm.do("threads 200")
                self.save("native-threads.txt", jvm.ask("jcmd PID VM.native_memory summary.diff"))
            self.save("gc.log", (jvm.folder / "gc.log").read_text())

    def full_heap(self) -> None:
        flags = "-Xms96m -Xmx96m -Xmn16m -XX:+UseSerialGC -XX:+CrashOnOutOfMemoryError"
        with self.started(flags) as jvm:
            jvm.do("heap 82")
            self.save("jstat-full-gcutil.txt", jvm.ask("jstat -gcutil -t PID 500 7"))
            self.save("jstat-full-gccause.txt", jvm.ask("jstat -gccause PID 300 5"))
            self.save("jstat-full-gc.txt", jvm.ask("jstat -gc -t -h4 PID 500 7"))

    def concurrent(self) -> None:
        for collector in ("Z", "Shenandoah") if self.jdk >= 17 else ():
            with self.started(f"-Xmx128m -XX:+Use{collector}GC") as jvm:
                jvm.do("heap 50")
                counters = jvm.ask("jstat -J-Duser.language=de -gcutil -t PID 500 6")
                self.save(f"jstat-{collector.lower()}-german.txt", counters)

    def deaths(self) -> None:
        collector = f"-XX:+Use{_COLLECTORS[self.jdk]}GC"
        with self.started(f"-Xmx64m {collector} -XX:+CrashOnOutOfMemoryError") as jvm:
            jvm.do("heap 100")
            self.save("hs_err-heap.log", jvm.crash_report())
        with self.started("-Xms32m -XX:MaxRAMPercentage=100.0 -XX:+UseParallelGC") as jvm:
            jvm.do("wait 300")
            jvm.do("crash 1")
            self.save("hs_err-crash.log", jvm.crash_report())
        # The system refuses to commit a heap that is many times its memory.
        with self.started("-Xms900g -Xmx900g -XX:+UseSerialGC") as jvm:
            self.save("hs_err-native.log", jvm.crash_report())


def main(target: Path, versions: list[int]) -> None:
    for jdk in versions:
        recorder = Recorder(jdk, compiled(), target)
        recorder.direct_leak()
        recorder.full_heap()
        recorder.concurrent()
        recorder.deaths()


if __name__ == "__main__":
    main(
        Path(sys.argv[1]) if sys.argv[1:] else HERE / "partial",
        list(map(int, sys.argv[2:])) or jdks.available(),
    )
