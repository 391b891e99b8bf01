title: G1's marking cannot keep up
severity: by-harm
applies: {collector: g1}
triage: 5
per_incident: true

params:
  max_fill: {default: 70%, why: With more live data the heap is too small.}
  max_slack: {default: 15%, why: Marking that starts this close to the live set cannot start earlier.}

when:
  - cycles.overtaken > 0
  - cycles.had_started
  - full.forced > 0
  - live.fill < max_fill
  - not concluded.humongous
  - any:
      - cycles.start_fill - live.fill < max_slack
      - cycles.start_fill < 55%

leads_to: [old-generation-full, squeezed-eden]

finding: >-
  Marking started in good time, typically at {cycles.start_fill} of the heap, yet the heap filled before
  {cycles.overtaken} cycle(s) had finished.[[ A slow cycle takes {cycles.duration}.]]
why: The free part of the heap must last for a whole cycle. Either marking gets faster or that part larger.
costs: [heap.crowded_pauses]
evidence:
  cycles.start_fill: the last chance to start marking
  cycles.overtaken: the heap is full before it ends

fix:
  - use: concurrent-threads
  - use: heap
    reason: A heap of {new_heap} lasts until marking is done.
    otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

seen_in: legacy-g1gc-full_concurrent_mark_failure.log, in GCToolKit's test data
doc:
  means: Marking started in good time, but the heap was full before it ended.
  remedy: Give G1 more marking threads, or a larger heap.
  false_alarms: Marking is also slow when the host keeps its threads from running. More threads do not help then.

examples:
  - name: one marking thread on sixteen CPUs
    flags: -Xmx8g -XX:+UseG1GC -XX:ConcGCThreads=1 -XX:ParallelGCThreads=13
    given: &slow {cycles.had_started: true, cycles.overtaken: 3, full.forced: 3, cycles.start_fill: 46%, live.fill: 40%, jvm.concurrent_workers_limit: 8}
    expect: {outcome: fired, flags: ["-XX:ConcGCThreads=2"]}
  - name: a late start is another matter
    given: {<<: *slow, cycles.start_fill: 85%}
    expect: {outcome: clear}
  - name: a recorded run of Spark
    log: corpus/applications/examples/spark-g1-1328m.log.xz
    flags: -Xms1328m -Xmx1328m -XX:+UseG1GC
    expect: {outcome: fired}
