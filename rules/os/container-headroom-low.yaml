title: The JVM may outgrow its memory limit
severity: info
applies: {without_log: true}

params:
  max_share: {default: 95%, why: The budget is estimated no closer than that.}
  min_headroom: {default: 2GiB, why: On a large machine a smaller share is still enough.}
  min_heap_share: {default: 40%, why: "If less is left for the heap, the other parts are what must change."}

when:
  - memory.fill > max_share
  - memory.headroom < min_headroom
# What only a log could show does not fail a check of the flags: a warning holds for the smallest program.
warning_when:
  - memory.least_budget / memory.limit > max_share
  - memory.limit - memory.least_budget < min_headroom
  # Spark's own default overhead leaves less to spare.
  - any: [not memory.limit_follows_heap, memory.least_budget > memory.limit]

leads_to: [native-memory-short]
explains: [ram-percentage-misuse]

finding: >-
  With {memory.heap} of heap[[, {memory.caps}]] and all else that the JVM needs, the process may grow to
  {memory.budget}. It may use {memory.limit}.
why: >-
  When the process outgrows its limit the kernel kills it, with no OutOfMemoryError and nothing in the GC log.
evidence:
  memory.heap: the heap
  memory.limit: the limit

fix:
  - only_if:
      - not memory.limit_follows_heap
      - memory.heap_that_fits >= min_heap_share * memory.limit
      - memory.heap_that_fits < memory.heap
      - first_known(live.set, 0) < memory.heap_that_fits / 2
      - not concluded.heap_too_small
    set: {MaxHeapSize: memory.heap_that_fits}
    reason: A heap of {memory.heap_that_fits} leaves room for the rest of the budget, and an eighth of the limit to spare.
    effect: The process stays within its limit.
    cost: More frequent collections, and an OutOfMemoryError if the live data does not fit.
    verify: Watch the container's working set and its restarts.
    advice: If the program needs its present heap, raise {memory.higher_limit} instead.
  - advice: >-
      Raise {memory.higher_limit}.[[ Or lower the caps, if the program does not need {memory.caps}.]]

seen_in: unified-serial-factorization-serialgc-tip.log, in GCToolKit's test data
doc:
  means: With a full heap, the JVM and what it needs beside the heap would take nearly all of the memory limit, or more.
  remedy: Take the smaller heap that the report gives. If the program needs its present heap, raise the limit instead.
  false_alarms: >-
    Parts that no file measures are estimated. A program that never fills its heap may also stay under the limit.

examples:
  - name: 3.75 GiB in 4 GiB
    flags: -Xmx3840m
    memory: 4GiB
    expect: {outcome: fired, severity: warning}
  - name: all of the memory, as a percentage
    flags: -XX:MaxRAMPercentage=100.0 -XX:+UseG1GC
    jdk: 21
    memory: 1536MiB
    expect: {outcome: fired, severity: warning, flags: ["-XX:MaxRAMPercentage=67.0"]}
  - name: caps that add up to more than the limit
    flags: -Xmx5g -XX:MaxDirectMemorySize=4g -XX:MaxMetaspaceSize=512m
    memory: 7GiB
    expect: {outcome: fired, severity: warning, flags: [], says: 4 GiB of direct memory}
  - name: enough for a small program only
    flags: -XX:MaxRAMPercentage=75.0
    memory: 512MiB
    expect: {outcome: fired, severity: info, flags: []}
  - name: three quarters
    flags: -Xmx3g
    memory: 4GiB
    expect: {outcome: clear}
