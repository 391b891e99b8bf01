"""The JVM options that select a collector or a level of logging, for each JDK."""

from collections.abc import Sequence
from typing import Literal

Collector = Literal["serial", "parallel", "cms", "g1", "zgc", "shenandoah", "epsilon"]
Level = Literal["terse", "standard", "detailed", "debug", "trace"]
Extra = Literal[
    "tlab",
    "tenuring",
    "humongous",
    "freelist",
    "phases",
    "references",
    "safepoints",
    "jni",
    "ergonomics",
    "liveness",
]

LOG_NAME = "gc.log"

_UNLOCK = "-XX:+UnlockExperimentalVMOptions"
_COLLECTOR_FLAG: dict[Collector, str] = {
    "serial": "-XX:+UseSerialGC",
    "parallel": "-XX:+UseParallelGC",
    "cms": "-XX:+UseConcMarkSweepGC",
    "g1": "-XX:+UseG1GC",
    "zgc": "-XX:+UseZGC",
    "shenandoah": "-XX:+UseShenandoahGC",
    "epsilon": "-XX:+UseEpsilonGC",
}

# Each extra as (JDK 8 flags, unified selectors).
_EXTRAS: dict[Extra, tuple[str, str]] = {
    "tlab": ("-XX:+PrintTLAB", "gc+tlab=debug"),
    "tenuring": ("-XX:+PrintTenuringDistribution", "gc+age=trace"),
    "humongous": ("-XX:+PrintAdaptiveSizePolicy", "gc+humongous=debug"),
    "freelist": ("-XX:PrintFLSStatistics=1", "gc+freelist+stats=debug"),
    "phases": ("", "gc+phases=debug"),
    "references": ("-XX:+PrintReferenceGC", "gc+ref=debug gc+phases+ref=debug"),
    "safepoints": ("-XX:+PrintGCApplicationStoppedTime", ""),
    "jni": ("-XX:+PrintJNIGCStalls", "gc+jni=debug"),
    "ergonomics": ("-XX:+PrintAdaptiveSizePolicy", "gc+ergo*=trace"),
    "liveness": ("-XX:+UnlockDiagnosticVMOptions -XX:+G1PrintRegionLivenessInfo", "gc+liveness=trace"),
}

_LEGACY_STANDARD = "-XX:+PrintGCDetails -XX:+PrintGCDateStamps"
_LEGACY_LEVELS: dict[Level, str] = {
    "terse": "-XX:+PrintGC",
    "standard": _LEGACY_STANDARD,
    "detailed": f"{_LEGACY_STANDARD} -XX:+PrintGCID -XX:+PrintTLAB -XX:+PrintHeapAtGC"
    " -XX:+PrintTenuringDistribution -XX:+PrintReferenceGC -XX:+PrintAdaptiveSizePolicy -XX:+PrintJNIGCStalls"
    " -XX:+PrintGCApplicationStoppedTime -XX:+PrintGCApplicationConcurrentTime",
}
_LEGACY_DETAILS: dict[Collector, str] = {
    "cms": "-XX:PrintFLSStatistics=1 -XX:+PrintPromotionFailure",
    "g1": f"{_UNLOCK} -XX:G1LogLevel=finest"
    " -XX:+UnlockDiagnosticVMOptions -XX:+G1PrintRegionLivenessInfo -XX:+G1SummarizeConcMark",
}

_UNIFIED_LEVELS: dict[Level, str] = {
    "terse": "gc",
    "standard": "gc* safepoint",
    "debug": "gc*=debug safepoint",
    "detailed": "gc*=debug safepoint gc+age=trace gc+tlab=trace gc+phases=trace gc+liveness=trace"
    " gc+marking=trace gc+ref=trace gc+ergo*=trace",
    "trace": "gc*=trace safepoint",
}


def collector_flags(collector: Collector, jdk: int) -> list[str]:
    experimental = collector == "epsilon" or (collector == "zgc" and jdk < 15)
    return [_UNLOCK, _COLLECTOR_FLAG[collector]] if experimental else [_COLLECTOR_FLAG[collector]]


def logging_flags(
    collector: Collector, jdk: int, level: Level = "standard", extras: Sequence[Extra] = ()
) -> list[str]:
    """Options that write one unrotated log, LOG_NAME, in the JVM's working folder."""
    if jdk == 8:
        return _legacy_logging(collector, level, extras)
    selectors = " ".join([_UNIFIED_LEVELS[level], *(_EXTRAS[extra][1] for extra in extras)]).split()
    decorators = "uptime,level,tags" if level == "terse" else "time,uptime,level,tags"
    return [f"-Xlog:{','.join(selectors)}:file={LOG_NAME}:{decorators}:filecount=0"]


def _legacy_logging(collector: Collector, level: Level, extras: Sequence[Extra]) -> list[str]:
    if level not in _LEGACY_LEVELS:
        raise ValueError(f"JDK 8 has no {level} level of logging")
    details = _LEGACY_DETAILS.get(collector, "") if level == "detailed" else ""
    groups = [f"-Xloggc:{LOG_NAME}", _LEGACY_LEVELS[level], details, *(_EXTRAS[extra][0] for extra in extras)]
    return " ".join(groups).split()
