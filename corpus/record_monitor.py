"""python -m corpus.record_monitor JARS: records Hadoop's pause monitor. JARS is the folder `jars` of pyspark."""

import signal
import sys
import tempfile
import time
from pathlib import Path

from corpus.record_partial import HERE, Recorder
from corpus.run import compiled

_JARS = ("hadoop-client-*.jar", "slf4j-api-*.jar", "log4j-[acs]*.jar")
# The layout that Hadoop ships with.
_LOGGING = """
rootLogger = INFO, file
appender.file.type = File
appender.file.name = file
appender.file.fileName = server.log
appender.file.layout.type = PatternLayout
appender.file.layout.pattern = %d{DEFAULT} %p %c: %m%n
"""
_FREEZE_SECONDS = 3


def main(folder: Path) -> None:
    jars = [jar for pattern in _JARS for jar in sorted(folder.glob(pattern))]
    recorder = Recorder(21, compiled(), HERE / "partial")
    with tempfile.NamedTemporaryFile("w", suffix=".properties") as logging:
        print(_LOGGING, file=logging, flush=True)
        flags = f"-Xms6g -Xmx6g -Xmn64m -XX:+UseSerialGC -Dlog4j2.configurationFile={logging.name}"
        with recorder.started(flags, *jars) as jvm:
            jvm.do("monitor 1")
            jvm.do("wait 600")
            jvm.process.send_signal(signal.SIGSTOP)
            time.sleep(_FREEZE_SECONDS)
            jvm.process.send_signal(signal.SIGCONT)
            jvm.do("wait 600")
            recorder.save("hadoop-frozen.log", (jvm.folder / "server.log").read_text())
        with recorder.started(flags, *jars) as jvm:
            jvm.do("heap 5000")
            jvm.do("monitor 1")
            jvm.do("wait 600")
            jvm.do("collect 1")
            jvm.do("wait 600")
            recorder.save("hadoop-long-collection.log", (jvm.folder / "server.log").read_text())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
