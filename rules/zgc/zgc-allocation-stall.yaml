title: Threads stalled, waiting for ZGC to free memory
severity: by-harm
scale: failures
applies: {collector: zgc}
triage: 8

params:
  critical_pause: {default: 1s, formerly: critical_stall, why: A stall this long is an outage for the request that meets it.}
  max_overhead: {default: 1%, why: A stall holds up only the threads that allocate.}
  roomy: {default: 1GiB, why: In a small heap the pages that each generation keeps for itself cost more than they save.}
  critical_overhead: {default: 5%, why: The application is being held to the collector's pace.}

when:
  - stalls.number > 0
warning_when:
  - first_known(stalls.time, 0) == 0  # the log hides how long they were

sign_of: [old-generation-full]
leads_to: [busy-collector, heap-exhausted]
explains: [zgc-cycles-continuous]

finding: >-
  Allocation stalled {stalls.number} time(s)[[, for {stalls.time} in all and up to {stalls.longest} at once]].
why: >-
  The heap filled before a cycle had finished. A stalled thread is stopped as surely as in a pause, though the
  pauses themselves look perfect.
costs: [stalls.number]
sites: allocation
evidence:
  stalls.number: a thread waits for memory

fix:
  - only_if: [chosen.SoftMaxHeapSize, flag.SoftMaxHeapSize > 0.9 * heap.max, flag.SoftMaxHeapSize < heap.max]
    set: {SoftMaxHeapSize: 0.75 * heap.max}
    reason: Cycles start earlier, and the rest of the heap takes up bursts.
    effect: Fewer stalls.
    cost: More cycles.
    verify: The next log should have no Allocation Stall.
  - only_if: [not jvm.is_generational, jvm.jdk >= 21, jvm.jdk_at_most <= 23, heap.max >= roomy]
    set: {ZGenerational: true}
    reason: Most garbage is young, and with generations ZGC frees it without marking all the live data each time.
    effect: Shorter cycles, and fewer stalls.
    cost: Writes of references cost a little more.
    verify: The next log should show Minor Collections, and fewer stalls.
  - use: concurrent-heap
    benchmarked: true
  - use: concurrent-threads
    otherwise: Give the JVM more memory or more CPUs, or allocate less.

doc:
  means: Threads had to wait for memory, because ZGC did not free it as fast as they allocated it.
  remedy: >-
    Have cycles start earlier, use generational ZGC, enlarge the heap, or give the collector more threads. The report
    takes the first of these that applies.
  false_alarms: A few stalls while the collector learns the load after start-up may not come back.

examples:
  - name: 1 GiB allocated during each cycle
    flags: -Xmx2g -XX:+UseZGC
    given: {stalls.number: 40, live.at_most: 1GiB, allocation.peak_rate: 1GiB/s, cycles.duration: 1s}
    expect: {outcome: fired, flags: [-Xmx4g]}
  - name: stalls hide a far higher demand
    flags: -Xmx2g -XX:+UseZGC
    given: {stalls.number: 40, live.at_most: 1GiB, allocation.peak_rate: 1GiB/s, cycles.duration: 1s,
      stalls.held_up: 60%, cycles.margin: 2}
    expect: {outcome: fired, flags: [-Xmx6g]}
  - name: one brief stall
    flags: -Xmx2g -XX:+UseZGC
    given: {stalls.number: 1, stalls.time: 4ms}
    harm: {seconds: 4ms, longest: 4ms}
    expect: {outcome: fired, severity: info, flags: []}
  - name: none
    given: {stalls.number: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/zgc/allocation-stall-jdk17.log.gz
    flags: -XX:+UseZGC -Xms192m -Xmx192m
    expect: {outcome: fired}
