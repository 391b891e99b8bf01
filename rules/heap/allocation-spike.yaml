title: A burst of allocation brought the failure about
severity: by-harm
applies: {collector: [g1, cms, zgc, shenandoah]}
triage: 4
per_incident: true

params:
  min_factor: {default: 3, why: Rates vary by a factor of two from one collection to the next.}
  late_start: {default: 75%, why: A cycle that starts later is the thing to fix.}

when:
  - pauses.failures > 0
  - allocation.spike >= min_factor
  # G1 decides at each young collection, and a burst can carry the heap far past its threshold in one.
  - any:
      - first_known(cycles.start_fill, 0) < late_start
      - jvm.collector == "g1"
  - any:
      - first_known(cycles.start_fill, 0) < late_start
      - flag.InitiatingHeapOccupancyPercent <= 60
concludes: spike

sign_of: [crowded-heap]
leads_to: [old-generation-full, squeezed-eden]
explains: [g1-marking-slow]

finding: >-
  Around the first failure the application allocated {allocation.spike} times as fast as usual.
why: >-
  The collector plans its next cycle from the recent past, so a sudden burst fills the heap before the
  cycle is done.
costs: [heap.crowded_pauses]
sites: burst
evidence:
  allocation.spike: collections during the burst

fix:
  - use: concurrent-heap
    only_if:
      - any: [jvm.collector == "zgc", jvm.collector == "shenandoah"]
    advice: &find Find what the application was doing at that time, such as a batch job or a large query.
  - use: heap
    reason: A heap of {new_heap} has room for the burst.
    advice: *find
    otherwise: *find

doc:
  means: Just before the collector failed, the application allocated several times faster than usual.
  remedy: >-
    Find what the application was doing at that time, such as a batch job or a large query. A larger heap can absorb the
    burst.
  false_alarms: In a log that is mostly idle, the ordinary load looks like a burst.

examples:
  - name: ten times the usual rate
    flags: -Xmx1g
    given: &burst {pauses.failures: 2, allocation.spike: 10, live.at_most: 300MiB}
    expect: {outcome: fired, flags: [-Xmx1344m]}
  - name: a burst that did no harm
    given: {<<: *burst, pauses.failures: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/zgc/allocation-spike-jdk17.log.gz
    flags: -XX:+UseZGC -Xms192m -Xmx192m
    expect: {outcome: fired}
