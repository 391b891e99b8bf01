title: Direct buffers keep growing, a suspected leak
severity: warning
triage: 0

params:
  min_growth: {default: 16MiB, why: Each thread that does I/O keeps a few buffers.}
  min_share: {default: 20%, why: A pool of buffers breathes by less.}
  min_of_limit: {default: 2%, why: Less is far from filling the limit.}
  min_late_share: {default: 10%, why: A pool that has filled up stops growing.}
  full: {default: 85%, why: Little more will get the process killed.}

when:
  - native.direct_growth >= min_growth
  - native.direct_growth >= min_share * native.direct
  - any:
      - not memory.limit_is_given
      - native.direct_growth >= min_of_limit * memory.limit
  - first_known(native.direct_late_share, 100%) >= min_late_share
critical_when:
  - memory.peak >= full * memory.limit
sure_when:
  - native.summaries >= 3
doubt: A pool that is still filling looks the same. A third summary, some time later, would tell.
concludes: native_memory_short

leads_to: [native-memory-short]
explains: [container-headroom-low, direct-memory-exhausted, explicit-gc]

finding: >-
  Direct buffers grew by {native.direct_growth} to {native.direct} between the native memory summaries.[[ The process
  is estimated at {memory.peak} of the {memory.limit} that it may use.]]
why: >-
  Direct buffers lie outside the heap, so the GC log stays calm while the process grows. They are freed only when the
  program releases them or their owners are collected, and by default they may take as much again as the heap.
evidence:
  native.direct_growth: where the JVM counts direct buffers

fix:
  advice: >-
    Find who holds them: in a heap dump (jcmd PID GC.heap_dump FILE), follow the instances of DirectByteBuffer to their
    roots. With Netty, set -Dio.netty.leakDetection.level=paranoid. No flag cures a leak, but
    -XX:MaxDirectMemorySize frees dead buffers at that size, and turns a kill into an OutOfMemoryError with a stack trace.

doc:
  means: Direct buffers grew between two native memory summaries.
  remedy: >-
    Find what holds them: in a heap dump, follow the instances of `DirectByteBuffer` to their roots. With Netty, set
    `-Dio.netty.leakDetection.level=paranoid`. `-XX:MaxDirectMemorySize` turns a kill into an error with a stack trace.
  false_alarms: A pool that is still filling looks the same. A third summary, some time later, tells them apart.

examples:
  - name: ten times as much
    given: &grown {native.direct_growth: 180MiB, native.direct: 200MiB, native.summaries: 2}
    expect: {outcome: fired, severity: warning, flags: [], says: DirectByteBuffer}
  - name: a pool that has filled up
    given: {<<: *grown, native.summaries: 3, native.direct_late_share: 1%}
    expect: {outcome: clear}
  - name: a large pool that breathes
    given: {<<: *grown, native.direct: 2GiB}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/partial/jdk21/native-diff-KB.txt
    expect: {outcome: fired}
