title: No run of free regions was long enough for a humongous object
severity: by-harm
scale: failures
applies: {collector: g1}
triage: 3

when:
  - humongous.fragmented_full_gcs > 0

leads_to: [fallback-full-gcs]
explains: [g1-marking-slow]

finding: >-
  {humongous.fragmented_full_gcs} Full GC(s) ran for a humongous allocation while over a fifth of the heap was free.
why: >-
  A humongous object needs regions that lie side by side, and before JDK 21 not even a Full GC moves the
  others out of the way.
costs: [humongous.fragmented_full_gcs]
sites: humongous
evidence:
  humongous.fragmented_full_gcs: a Full GC with room to spare

fix:
  use: heap
  let:
    heap_wanted: 1.5 * heap.max  # the model does not know where in the heap the free regions lie
  reason: A larger heap has longer runs of free regions.
  verify: The next log should have no Full GC after a humongous allocation.
  advice: &split The lasting cure is to split or reuse the largest arrays.
  otherwise: *split

doc:
  means: A large object caused a Full GC, although the heap had enough free space in total.
  remedy: Split or reuse the largest arrays. A larger heap helps until then.
  false_alarms: >-
    Fragmentation is inferred from the free space. One object that is larger than all the free space looks the same if
    the log does not state its size.

examples:
  - name: a third of the heap was free
    flags: -Xmx2g -XX:+UseG1GC
    given: {humongous.fragmented_full_gcs: 2}
    expect: {outcome: fired, flags: [-Xmx3g]}
  - name: the heap was really full
    given: {humongous.fragmented_full_gcs: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/humongous-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms128m -Xmx128m
    expect: {outcome: fired}
