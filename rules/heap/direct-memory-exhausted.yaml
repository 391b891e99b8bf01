title: Direct buffers ran out of memory
severity: critical
triage: 0

when:
  - oom.direct > 0

concludes: native_memory_short
leads_to: [native-memory-short]
explains: [explicit-gc]

finding: The log shows {oom.direct} OutOfMemoryError(s) for direct buffers.
why: >-
  Direct buffers lie outside the heap, under the limit of MaxDirectMemorySize, and are freed only when their
  owners are collected. A larger heap makes collections rarer, and does not cure this.
evidence:
  oom.direct: direct memory is used up

fix:
  - only_if: [flag.DisableExplicitGC]
    remove: [DisableExplicitGC]
    reason: At the limit the JDK calls System.gc() to free the buffers that are no longer used, and this flag blocks that.
    effect: The errors stop, unless that many buffers are really in use.
    cost: Each call is a Full GC, which -XX:+ExplicitGCInvokesConcurrent avoids with G1.
    verify: The next log should show collections with the cause System.gc(), and no OutOfMemoryError.
  - let:
      limit: 2 * flag.MaxDirectMemorySize
    only_if:
      - chosen.MaxDirectMemorySize
      - first_known(memory.heap_that_fits - memory.heap, limit) >= limit - flag.MaxDirectMemorySize
    set: {MaxDirectMemorySize: limit}
    reason: The buffers need more than the limit allows; how much more the log cannot show, so it is doubled.
    effect: The errors stop, unless buffers leak.
    cost: The process grows by up to the added memory, so check the memory limit.
    verify: Watch the BufferPool MXBean named direct. It should level off below the new limit.
  - advice: >-
      Release or pool the buffers, or raise -XX:MaxDirectMemorySize, which is the maximum heap unless it is set, together
      with the memory limit. If the BufferPool MXBean named direct only ever rises, buffers leak.

doc:
  means: The application printed an `OutOfMemoryError` for direct buffers, which NIO and Netty use.
  remedy: >-
    Remove `-XX:+DisableExplicitGC` if it is set. Otherwise release or pool the buffers, or raise
    `-XX:MaxDirectMemorySize` together with the memory limit.
  false_alarms: The error may have been caught and handled, or quoted from another process in the same log.

examples:
  - name: the collection that would free them is switched off
    flags: -Xmx256m -XX:+DisableExplicitGC
    given: {oom.direct: 1}
    expect: {outcome: fired, flags: [], removes: ["-XX:+DisableExplicitGC"]}
  - name: a limit that the memory can double
    flags: -Xmx256m -XX:MaxDirectMemorySize=200m
    memory: 1280m
    given: {oom.direct: 1}
    expect: {outcome: fired, flags: ["-XX:MaxDirectMemorySize=400m"]}
  - name: a limit that it cannot
    flags: -Xmx256m -XX:MaxDirectMemorySize=200m
    memory: 512m
    given: {oom.direct: 1}
    expect: {outcome: fired, flags: [], says: together with the memory limit}
  - name: none
    given: {oom.direct: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/direct-memory-jdk21.log
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
