"""What a recording states of the JVM, its machine and the memory of its process."""

import numpy as np

from advisor.derive.statistics import first_known, peak
from advisor.flags.defaults import parallel_threads
from advisor.flags.read.listings import java_line
from advisor.model.collectors import TRAITS
from advisor.model.quotes import Quote
from advisor.model.run import HeaderKey, Run
from advisor.model.snapshot import NativeSummary, Snapshot, Throttling
from advisor.model.units import Unit, show
from advisor.readers.flight.citing import event_text
from advisor.readers.flight.parts import Rows
from advisor.readers.flight.recording import Recording
from advisor.readers.partial.native_memory import parts_of

_NO_LIMIT = 2.0**60
_DIRECT = "Direct buffers"
_THROTTLING = ("cpuElapsedSlices", "cpuThrottledSlices")
_STRETCHES = 4  # of a recording, in each of which the least use of direct buffers is taken
_LEAST_READINGS = 3  # in one stretch; dead buffers stay until a collection, so single readings rise and fall


def describe_jvm(run: Run, recording: Recording) -> None:
    def state(key: HeaderKey, event: str, field: str, value: float | None = None) -> None:
        value = recording[event].last(field) if value is None else value
        if 0 < value < _NO_LIMIT and key not in run.header:
            run.header[key] = str(int(value))
            if recording[event]:
                run.header_orders[key] = run.order_for(_quote(run, event, recording[event], field, value))

    jvm, setup = recording["JVMInformation"], recording["GCConfiguration"]
    if jvm:
        run.header["flags"] = java_line(recording.text(jvm.last("jvmArguments")))
    state("heap_max", "GCHeapConfiguration", "maxSize")
    state("heap_initial", "GCHeapConfiguration", "initialSize")
    state("parallel_workers", "GCConfiguration", "parallelGCThreads")
    state("concurrent_workers", "GCConfiguration", "concurrentGCThreads")
    state("region_size", "UnsignedLongFlag", "G1HeapRegionSize", recording.flag("G1HeapRegionSize"))
    state("memory", "ContainerConfiguration", "memoryLimit")
    state("memory", "PhysicalMemory", "totalSize")
    state("cpus", "IntFlag", "ActiveProcessorCount", recording.flag("ActiveProcessorCount"))
    state("cpus", "ContainerConfiguration", "effectiveCpuCount")
    # These are the host's, and only from JDK 17 on does a recording tell that there is a container.
    threads = recording["CPUInformation"].last("hwThreads")
    if 0 < threads < 1e6 and (
        recording.jdk.low >= 17 or setup.last("parallelGCThreads") == parallel_threads(int(threads))
    ):
        state("cpus", "CPUInformation", "hwThreads")
    if (is_compressed := recording["GCHeapConfiguration"].last("usesCompressedOops")) >= 0:
        run.header["compressed_oops"] = "Enabled" if is_compressed else "Disabled"
    if TRAITS[run.collector].sizes_adaptively and recording.name(setup.last("oldCollector")) == "SerialOld":
        run.header["serial_old"] = "on"
    if recording.flag("CMSIncrementalMode") == 1:
        run.header["incremental"] = "on"
    for mode in ("Generational", "Passive"):
        if f"-XX:ShenandoahGCMode={mode.lower()}" in run.header.get("flags", "").split():
            run.header["mode"] = mode
    run.snapshot = _snapshot(run, recording)


def _quote(run: Run, event: str, rows: Rows, field: str, value: float, row: int = -1) -> Quote:
    time = float(rows.start[row])
    return Quote(run.files[0], 0, event_text(event, time, f"{field} = {value:.0f}"), time=time)


def _snapshot(run: Run, recording: Recording) -> Snapshot:
    def highest(event: str, field: str) -> float | None:
        return most if 0 < (most := peak(recording[event][field])) < _NO_LIMIT else None

    tracked = _native_memory(recording)
    measured = parts_of(lambda *names: sum(tracked.get(name, 0) for name in names), "Other")
    parts = {part: size for part, size in measured.items() if size}
    if (direct := highest("DirectBufferStatistics", "memoryUsed")) is not None:
        parts["direct memory"] = max(direct, parts.get("direct memory", 0))
    pid, threads = highest("JVMInformation", "pid"), highest("JavaThreadStatistics", "peakCount")
    return Snapshot(
        pid=int(pid) if pid else None,
        classes=highest("MetaspaceSummary", "metaspace.committed"),
        heap_committed=highest("GCHeapSummary", "heapSpace.committedSize"),
        parts=tuple(parts.items()),
        threads=int(threads) if threads else None,
        resident=highest("ResidentSetSize", "peak"),
        summaries=_direct_buffers(run, recording["DirectBufferStatistics"]),
        has_memory_limit=bool(highest("ContainerConfiguration", "memoryLimit")) or None,
        throttling=_throttling(run, recording["ContainerCPUThrottling"]),
    )


def _native_memory(recording: Recording) -> dict[str, float]:
    """The most that each category took, if tracking was on."""
    rows = recording["NativeMemoryUsage"]
    names, index = recording.names(rows["type"])
    most = np.zeros(len(names))
    np.fmax.at(most, index, rows["committed"])
    return dict(zip(names, most.tolist(), strict=True))


def _direct_buffers(run: Run, rows: Rows) -> tuple[NativeSummary, ...]:
    if len(rows) < _STRETCHES * _LEAST_READINGS:
        return ()
    used = np.nan_to_num(rows["memoryUsed"])
    lowest = (int(part[used[part].argmin()]) for part in np.array_split(np.arange(len(rows)), _STRETCHES))
    return tuple(
        NativeSummary(
            committed={_DIRECT: float(used[row])},
            quotes={_DIRECT: _quote(run, "DirectBufferStatistics", rows, "memoryUsed", used[row], row)},
            unit=1,
            direct=_DIRECT,
            saved=0,
            classes=0,
        )
        for row in lowest
    )


def _throttling(run: Run, rows: Rows) -> Throttling | None:
    """The counters run from the container's start, so it takes two readings."""
    periods, throttled = (rows.last(field) - first_known(*rows[field][:1]) for field in _THROTTLING)
    if not (periods > 0 and 0 <= throttled <= periods):
        return None
    said = f"throttled in {show(throttled, Unit.COUNT)} of {show(periods, Unit.COUNT)} periods since the first reading"
    time = rows.last("startTime")
    quote = Quote(run.files[0], 0, event_text("ContainerCPUThrottling", time, said), time=time)
    return Throttling(throttled / periods, quote)
