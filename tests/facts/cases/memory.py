"""The memory budget, and the files that show a part of the story."""

import re

from tests.facts.case import Case, G, K, M


def summary(other, thread=2048):
    total = 262144 + other + thread
    return (
        f"Native Memory Tracking:\nTotal: reserved={total}KB, committed={total}KB\n"
        "-  Java Heap (reserved=262144KB, committed=262144KB)\n"
        f"-  Thread (reserved={thread * 10}KB, committed={thread}KB)\n"
        f"-  Other (reserved={other}KB, committed={other}KB)\n"
    )


JSTAT = """Timestamp S0 S1 E O M CCS YGC YGCT FGC FGCT GCT
100.0 0 0 10 50.0 90 90 10 1.0 2 1.0 2.0
160.0 0 0 10 60.0 90 90 20 4.0 2 1.0 5.0
220.0 0 0 10 96.0 90 90 20 4.0 6 13.0 17.0
280.0 0 0 10 99.0 90 90 20 4.0 12 43.0 47.0
400.0 0 0 10 70.0 90 90 30 7.0 12 43.0 50.0
"""
FROZEN = "".join(
    f"2026-01-01 10:0{minute}:00,000 Detected pause in JVM or host machine (eg GC): pause of approximately {ms}ms\n"
    "No GCs detected\n"
    for minute, ms in [(1, 2000), (2, 7500)]
)
CRASH = """# A fatal error has been detected by the Java Runtime Environment:
#  SIGBUS (0x7) at pc=0x1, pid=7, tid=8
# Problematic frame:
# C  [libzip.so+0x1]
---------------  T H R E A D  ---------------
"""
SERIAL = (
    "[0.001s][info][gc] Using Serial\n"
    "[1.000s][info][gc,metaspace] GC(0) Metaspace: 16000K(16384K)->16000K(16384K) NonClass: 1K(1K)->1K(1K)\n"
    "[1.000s][info][gc] GC(0) Pause Young (Allocation Failure) 400M->10M(1000M) 5.000ms\n"
)


def beside_heap(classes):
    """Metaspace, code, stacks, buffers and the rest, in MiB."""
    return classes + (4 + classes / 2) + (20 + classes) * 100 / K + classes / 10 + 20 + 16 * classes**0.5


POD = """Containers:
  app:
    Last State: Terminated
      Reason: OOMKilled
    Limits:
      memory: 1Gi
    Environment:
      JAVA_OPTS: -Xmx1000m -XX:+UseSerialGC
"""

CASES = [
    Case(
        "a budget from flags alone",
        None,
        {
            "memory.heap": 1000 * M,
            "memory.limit": 2 * G,
            "memory.budget": (1005 + beside_heap(64) - 6.4 + 300) * M,
            "memory.least_budget": (1005 + beside_heap(4) - 0.4 + 300) * M,
            "memory.fill": (1005 + beside_heap(64) - 6.4 + 300) / 2048,
            "memory.headroom": (2048 - 1005 - beside_heap(64) + 6.4 - 300) * M,
            "memory.peak": None,
            "memory.caps": "300 MiB of direct memory",
            "memory.heap_that_fits": (1792 - 300 - beside_heap(64) + 6.4) // 1.005 * M,
            "memory.share_that_fits": 0.6,
            "memory.higher_limit": "the memory limit to 1.75 GiB",
            "memory.limit_is_given": True,
            "memory.limit_is_deployed": False,
            "memory.limit_follows_heap": False,
            "memory.kills": 0,
            "samples.are_all": False,
        },
        flags="-Xmx1000m -XX:+UseSerialGC -XX:MaxDirectMemorySize=300m",
        memory=2 * G,
    ),
    Case("a heap by percentage", None, {"memory.heap": 3 * G}, flags="-XX:MaxRAMPercentage=75", memory=4 * G),
    Case(
        "a budget from a log",
        SERIAL,
        {
            "memory.budget": (1005 + beside_heap(16)) * M,
            "memory.least_budget": (1005 + beside_heap(16)) * M,
            "memory.peak": (1.25 * 400 * 1.005 + beside_heap(16)) * M,
            "memory.limit_is_given": False,
        },
        flags="-Xmx1000m",
    ),
    Case(
        "a killed pod",
        None,
        {"memory.kills": 1, "memory.limit": G, "memory.limit_is_deployed": True},
        deployment=POD,
    ),
    Case(
        "Spark's overhead",
        None,
        {"memory.limit": 10 * G + G, "memory.limit_follows_heap": True},
        deployment="spark.master yarn\nspark.executor.memory 10g\n",
    ),
    Case(
        "jstat",
        JSTAT,
        {
            "samples.are_all": True,
            "samples.gc_time": 48,
            "samples.elapsed": 300,
            "samples.overhead": 48 / 300,
            "samples.worst_minute": 30 / 60,
            "samples.full_gcs": 10,
            "samples.full_overhead": 42 / 300,
            "samples.full_peak": 30 / 60,
            "samples.old_fill": 0.96,
        },
    ),
    Case("jstat without timestamps", re.sub(r"(?m)^\S+ ", "", JSTAT), {"samples.full_peak": 2 / 4}),
    Case("Hadoop's monitor", FROZEN, {"samples.freezes": 2, "samples.longest_freeze": 7.5}),
    Case("a crash", CRASH, {"samples.crashes": 1, "samples.crash": "SIGBUS in native code"}),
    Case(
        "three native memory summaries",
        summary(1024) + summary(4096) + summary(5120, thread=9000),
        {
            "native.summaries": 3,
            "native.direct": 5 * M,
            "native.direct_growth": 4 * M,
            "native.direct_late_share": 1 / 4,
            "native.growing": "Thread",
            "native.growth": (9000 - 2048) * K,
            "native.grown": 9000 * K,
        },
    ),
]
