title: Full GCs are frequent
severity: warning
applies: {collector: [parallel, serial, openj9, unknown]}
triage: 8
per_incident: true

params:
  max_overhead: {default: 5%, why: Rare Full GCs are how these collectors work.,
    goals: {throughput: &batch {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}
  max_burst: {default: 10, why: That is more than one a minute for ten minutes.}
  min_overhead: {default: 1%, why: Frequent ones in a tiny heap can be too cheap to matter.,
    goals: {throughput: *batch}}
  critical_overhead: {default: 15%, why: Users feel this in every request.,
    goals: {throughput: {default: 30%, why: The job takes nearly half as long again as its work.}}}

when:
  - full.forced >= 3
  - any:
      - full.overhead > max_overhead
      - full.burst > max_burst
  - any:
      - full.overhead >= min_overhead
      - full.worst_minute >= 2 * min_overhead

sign_of: [old-generation-full, full-gcs, slow-full-gcs, held-up-pauses]
leads_to: [thrashing, heap-exhausted, long-pauses, time-lost]
explains: [full-gc-too-long]

finding: >-
  {full.forced} Full GCs stopped the application for {full.forced_time} ({full.overhead} of the time).[[ The
  median one freed {full.freed_share} of the heap.]]
why: >-
  The old generation fills quickly, and these collectors can free it only by stopping the application for
  a Full GC.
costs: [full.forced]
evidence:
  full.forced: a Full GC for lack of room
  cms.promotion_failures: the survivors did not fit the old generation

fix:
  - use: whole-heap
  - use: grown-heap
  - use: best-generations
  - use: g1-untuned-and-unshared
  - use: g1-untuned
  - use: throughput-collector
  - use: roomier-heap
  - use: roomier-generations
    benchmarked: true
  - use: stated-heap
  - use: stated-generations
  - use: heap
    only_if: [not sizing.is_known]
  - use: same-heap
    otherwise: Find what keeps objects alive until they are promoted, such as queues, batches, caches or sessions.

doc:
  means: Full GCs take a noticeable share of the time, or come in bursts.
  remedy: >-
    Take the remedy that the report chose by its forecast. If none pays, find what keeps objects alive until they are
    promoted, such as queues, batches, caches or sessions.
  false_alarms: A batch job can bear more than a service. Say that it is one with `--goal throughput`.

examples:
  - name: a tenth of the time
    flags: -Xms1g -Xmx1g -XX:+UseParallelGC
    given: &often {full.forced: 80, full.overhead: 10%, full.burst: 40, full.worst_minute: 12%, live.at_most: 400MiB}
    expect: {outcome: fired, flags: [-Xms1344m, -Xmx1344m]}
  - name: one an hour
    given: {<<: *often, full.overhead: 0.1%, full.burst: 1}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/full-gc-frequent-jdk25.log.gz
    flags: -XX:+UseParallelGC -Xms192m -Xmx192m
    expect: {outcome: fired}
