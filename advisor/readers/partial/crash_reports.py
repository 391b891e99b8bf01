"""`hs_err` files, and the output of `jcmd PID VM.info`, which is the same without a crash."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from advisor.flags.read.listings import java_line
from advisor.model.clock import Clock
from advisor.model.events import EventName, Notices, Stretches
from advisor.model.jdk import OLDEST_JDK, Collector, JdkRange
from advisor.model.quotes import Quote
from advisor.model.run import HeaderKey, Run
from advisor.model.snapshot import Crash, Snapshot
from advisor.model.table import code
from advisor.model.units import KIB, MIB
from advisor.readers.gclog.grammar.errors import kind_of_message
from advisor.readers.partial import heap_history, native_memory
from advisor.readers.partial.sheet import UnusableError, bounded, lines_of, new_run, pauses_of, table_of
from advisor.sources import Source

_COLLECTORS: dict[str, Collector] = {
    "serial": "serial",
    "parallel": "parallel",
    "concurrent mark sweep": "cms",
    "g1": "g1",
    "z": "zgc",
    "shenandoah": "shenandoah",
    "epsilon": "epsilon",
}
_FRAMES = {
    "C": "native code",
    "V": "the JVM's own code",
    "v": "the JVM's own code",
    "J": "compiled Java code",
}
_COUNTED_ERRORS: dict[str, EventName] = {
    "java_heap": "out of memory",
    "metaspace": "metaspace full",
    "class_metaspace": "class space full",
}
_REFUSED = (
    r"Native memory allocation \((?:malloc|mmap|mprotect)\) failed to \w+ \d+ bytes",
    r"There is insufficient memory for the Java Runtime Environment",
    r"Out of Memory Error(?= \()",
)
_NO_LIMIT = 1 << 60  # cgroup v1 states the largest number that it can


class _Report:
    def __init__(self, source: Source) -> None:
        self.name, self.lines = source.name, bounded(lines_of(source))
        self._text = "\n".join(line.strip() for _, line in self.lines)

    def all(self, pattern: str) -> Iterator[re.Match[str]]:
        return re.finditer(pattern, self._text, re.MULTILINE)

    def first(self, *patterns: str) -> re.Match[str] | None:
        """Of the first pattern that is found at all."""
        return next((found for pattern in patterns for found in self.all(pattern)), None)

    def number(self, *patterns: str) -> int | None:
        found = self.first(*patterns)
        return int(found[1]) if found else None

    def quote(self, found: re.Match[str], end: int | None = None) -> Quote:
        """Only what the pattern took."""
        number, line = self.lines[self._text.count("\n", 0, found.start())]
        own = self._text[found.start() : end or found.end()]
        before, _, after = line.strip().partition(own)
        return Quote(self.name, number, ("… " if before.strip("# ") else before) + own + " …" * bool(after))


def read(source: Source) -> list[Run]:
    report = _Report(source)
    run = new_run(source, "A crash report or VM.info holds only the last few collections")
    _add_jvm(run, report)
    seen = heap_history.pauses_in(source, report.lines)
    run.pauses = pauses_of(run, seen, are_all=True)
    run.stretches = Stretches(
        order=run.pauses.order,
        time=run.pauses.time + run.pauses.duration,
        span=run.pauses.duration,
        duration=run.pauses.duration,
    )
    elapsed = report.first(r"elapsed time: (\d{1,10}(?:[.,]\d+)?) seconds")
    uptime = float(elapsed[1].replace(",", ".")) if elapsed else None
    if seen:
        run.clock, run.start = Clock(is_uptime=True), seen[0].start
        run.end = max(seen[-1].start + seen[-1].duration, uptime or 0)
    errors = list(_errors(report))
    run.events = table_of(
        Notices, [{"order": run.order_for(quote), "name": code(name)} for name, quote in errors]
    )
    run.labels = {code(name): name for name, _ in errors}
    has_ended = report.first(
        "A fatal error has been detected by the Java|There is insufficient memory for the Java"
    )
    is_for_memory = report.first("OutOfMemory encountered", *_REFUSED)
    crash = _crash(report) if has_ended and not is_for_memory else None
    run.snapshot = _snapshot(report)._replace(crash=crash, uptime=uptime, has_ended=bool(has_ended) or None)
    with suppress(UnusableError):  # a dying JVM may not finish its report
        run.snapshot = run.snapshot.then(native_memory.snapshot_in(source, report.lines))
    if not (seen or errors or crash or run.header):
        raise UnusableError(
            "it is part of a JVM crash report, without its reason, its flags or a whole collection"
        )
    run.records = len(run.quotes)
    return [run]


def _add_jvm(run: Run, report: _Report) -> None:
    release = report.number(
        r"JRE version:.*?\((?:build )?(?:1\.)?(\d{1,2})[.+)_-]",
        r"^(?:# Java VM|vm_info):.* JRE \((?:1\.)?(\d{1,2})\b",
    )
    legacy = report.number(r"(?:Java VM|vm_info):.*? VM \(2([345])\.\d+-b\d")  # HotSpot 25 is JDK 8
    release = release or (legacy and max(legacy + 3, 7))
    run.jdk = JdkRange(release, release) if release and release >= OLDEST_JDK else JdkRange()
    named = report.first(rf"Java VM:.*, ({'|'.join(_COLLECTORS)}) gc, ")
    run.collector = _COLLECTORS[named[1]] if named else heap_history.collector_in(report.lines)
    if arguments := report.first(r"^jvm_args:(.*)", r"^Command Line:(.*?)(?: -jar .*)?$"):
        run.header["flags"] = java_line(arguments[1])

    def state(key: HeaderKey, unit: int, *patterns: str) -> None:
        found = report.first(*patterns)
        if found and 0 < (size := int(found[1]) * unit) < _NO_LIMIT and key not in run.header:
            run.header[key], run.header_orders[key] = str(size), run.order_for(report.quote(found))

    state("heap_max", 1, r"(?:size_t|uintx) MaxHeapSize += (\d{1,18})")
    state("heap_max", MIB, r"[Hh]eap address: 0x\w+, size: (\d{1,9}) MB")
    state("cpus", 1, r"initial active (\d{1,6})", r"^CPU: ?total (\d{1,6})")
    state("memory", KIB, r"^memory_limit(?:_in_bytes)?: +(\d{1,16}) ?[kK]")
    state("memory", 1, r"^memory_limit_in_bytes: +(\d{1,19})$")
    state("memory", KIB, r"^Memory: \d+k page, physical (\d{1,15})k")
    state("memory", MIB, r"^Memory: \d+k page, system-wide physical (\d{1,12})M")


def _errors(report: _Report) -> Iterator[tuple[EventName, Quote]]:
    """The one that ended the JVM, and the last of each kind that it had thrown before."""
    found: dict[EventName, Quote] = {}
    for count in report.all(r"OutOfMemoryError (java_heap|metaspace|class_metaspace)_errors=[1-9]\d*"):
        found[_COUNTED_ERRORS[count[1]]] = report.quote(count)
    for error in report.all(
        r"(?:<a 'java/lang/OutOfMemoryError'(?:\{\w+\})?|OutOfMemory encountered): (?=(.*))"
    ):
        name, length = kind_of_message(error[1])
        found[name] = report.quote(error, error.end() + length)
    if refusal := report.first(r"Cannot create (?:worker |GC |VM )*thread", *_REFUSED):
        found["threads exhausted" if "thread" in refusal[0] else "native memory full"] = report.quote(refusal)
    return iter(found.items())


def _crash(report: _Report) -> Crash | None:
    signal = report.first(r"(SIG[A-Z]{2,6}|EXCEPTION_[A-Z_]{3,30}) \(0x\w{1,8}\)", r"^# +(Internal Error)")
    banner = signal or report.first("A fatal error has been detected by the Java Runtime Environment")
    frame = report.first(r"Problematic frame:\n# +([CVvJ]) ")
    what = ("an internal error" if "Internal" in signal[1] else signal[1]) if signal else "a fatal error"
    return (
        Crash(what + (f" in {_FRAMES[frame[1]]}" if frame else ""), report.quote(banner)) if banner else None
    )


def _written(report: _Report) -> datetime | None:
    found = report.first(r"^[Tt]ime: \w{3} (\w{3} +\d+ [\d:]{8} \d{4})")
    try:
        return datetime.strptime(found[1], "%b %d %H:%M:%S %Y") if found else None
    except ValueError:
        return None


def _snapshot(report: _Report) -> Snapshot:
    code_cache = sum(
        int(each[1])
        for each in report.all(r"^(?:CodeHeap '.*'|CodeCache): size=\d+Kb used=\d+Kb max_used=(\d{1,12})Kb")
    )
    classes = report.number(r"^Metaspace +used \d+K, (?:capacity \d+K, )?committed (\d{1,12})K")
    resident = report.number(r"^Resident Set Size: \d+K \(peak: (\d{1,15})K")
    return Snapshot(
        pid=report.number(r"pid=(\d{1,9})", r"\A(\d{1,9}):$"),
        written=_written(report),
        heap_committed=heap_history.committed_in(report.lines),
        classes=classes and classes * KIB,
        parts=(("code cache", code_cache * KIB),) if code_cache else (),
        threads=sum(1 for _ in report.all(r"^(?:=>)?0x\w+ .*\[stack[:(]|^(?:=>)?0x\w+ JavaThread ")) or None,
        resident=resident and resident * KIB,
    )
