title: Soft references hold the heap until the last moment
severity: warning
triage: 1

params:
  min_share: {default: 20%, why: Every JVM has a few soft references of its own.}

when:
  - full.soft_share >= min_share

leads_to: [crowded-heap, old-generation-full, thrashing, squeezed-eden, long-pauses, time-lost]
explains: [heap-too-small, memory-leak, g1-marking-late, g1-marking-slow]

finding: >-
  A Full GC that freed almost nothing was followed at once by one that cleared soft references and freed
  {full.soft_share} of the heap.
why: >-
  A cache of soft references grows until the heap is full, and is dropped only after the collector has
  tried everything else.
costs: [full.soft_share, heap.crowded_pauses]
evidence:
  full.soft_share: clearing soft references frees this

fix:
  set: {SoftRefLRUPolicyMSPerMB: "max(floor(flag.SoftRefLRUPolicyMSPerMB / 10), 1)"}
  reason: Soft references that are not being used are cleared ten times sooner.
  effect: Ordinary collections trim the cache before the heap is full.
  cost: The cache misses more often.
  verify: The next log should have no pairs of Full GCs.
  advice: The lasting cure is a cache with a size limit.

doc:
  means: Many Full GCs were needed only to clear soft references.
  remedy: Have soft references cleared sooner. The lasting cure is a cache with a size limit.
  false_alarms: The JVM also clears soft references just before it runs out of memory, whether or not there are many.

examples:
  - name: the retry frees half the heap
    given: {full.soft_share: 55%}
    expect: {outcome: fired, flags: ["-XX:SoftRefLRUPolicyMSPerMB=100"]}
  - name: the retry frees little
    given: {full.soft_share: 4%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/soft-references-jdk8.log
    flags: -XX:+UseParallelGC -Xms128m -Xmx128m -XX:SoftRefLRUPolicyMSPerMB=100000
    expect: {outcome: fired}
