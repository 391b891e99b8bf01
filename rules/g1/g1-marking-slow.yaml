title: G1's marking cannot keep up
severity: by-harm
applies: {collector: g1}
triage: 5
per_incident: true

params:
  max_fill: {default: 70%, why: With more live data the heap is too small.}
  max_slack: {default: 15%, why: Marking that starts this close to the live set cannot start earlier.}

when:
  - any: [heap.is_outrun, cycles.overtaken > 0]
  - any: [heap.is_outrun, cycles.had_started]
  - any: [heap.is_outrun, full.forced > 0]
  - live.fill < max_fill
  - not concluded.humongous
  - any:
      - cycles.start_fill - live.fill < max_slack
      - cycles.start_fill < 55%
      - cycles.never_rest

leads_to: [old-generation-full, squeezed-eden, time-lost]

finding: >-
  The heap ran full before marking had freed it.[[{cycles.do_rest:if} Marking started in good time, typically at
  {cycles.start_fill} of the heap, yet a Full GC overtook {cycles.overtaken} cycle(s).]][[{cycles.never_rest:if} It cannot start earlier, since
  {cycles.number} cycles ran with hardly a break.]][[ A slow cycle takes {cycles.duration}.]]
why: The free part of the heap must last for a whole cycle. Either marking gets faster or that part larger.
costs: [heap.crowded_pauses]
evidence:
  cycles.start_fill: the last chance to start marking
  cycles.overtaken: the heap is full before it ends

fix:
  # Short cycles are not what holds it back.
  - use: concurrent-threads
    only_if:
      - any: [cycles.do_rest, cycles.duty > 50%]
  - use: g1-heap-from-start
  - use: heap
    reason: A heap of {new_heap} lasts until marking is done.
    otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

seen_in: legacy-g1gc-full_concurrent_mark_failure.log, in GCToolKit's test data
doc:
  means: Marking started in good time or never rests, but the heap was full before it had freed enough.
  remedy: Give G1 more marking threads, or a larger heap.
  false_alarms: Marking is also slow when the host keeps its threads from running. More threads do not help then.

examples:
  - name: one marking thread on sixteen CPUs
    flags: -Xmx8g -XX:+UseG1GC -XX:ConcGCThreads=1 -XX:ParallelGCThreads=13
    given: &slow {cycles.had_started: true, cycles.overtaken: 3, full.forced: 3, cycles.start_fill: 46%, live.fill: 40%, jvm.concurrent_workers_limit: 8,
      heap.is_outrun: false, cycles.never_rest: false, cycles.do_rest: true}
    expect: {outcome: fired, flags: ["-XX:ConcGCThreads=2"]}
  - name: a late start is another matter
    given: {<<: *slow, cycles.start_fill: 85%}
    expect: {outcome: clear}
  - name: cycles that never rest cannot start earlier, and short ones need no more threads
    flags: -Xmx1g -XX:+UseG1GC -XX:ConcGCThreads=1 -XX:ParallelGCThreads=13
    given: {<<: *slow, cycles.start_fill: 80%, heap.is_outrun: true, cycles.never_rest: true, cycles.do_rest: false,
      cycles.duty: 25%, sizing.uncrowded_heap: 2GiB}
    expect: {outcome: fired, flags: [-Xmx2g]}
  - name: a recorded run of Spark
    log: corpus/applications/examples/spark-g1-1328m.log.xz
    flags: -Xms1328m -Xmx1328m -XX:+UseG1GC
    expect: {outcome: fired}
