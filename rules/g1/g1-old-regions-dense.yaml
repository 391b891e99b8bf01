title: Garbage sits in regions that G1 will not collect
severity: info
applies: {collector: g1}

params:
  min_garbage: {default: 7%, why: Such regions hold 15% of garbage at the very most.}

when:
  - heap.is_under_pressure
  - g1.dense_garbage >= min_garbage

sign_of: [crowded-heap]

finding: Garbage amounting to {g1.dense_garbage} of the heap lies in regions that are over 85% live.
why: Mixed collections skip such regions, because copying so much frees so little.
evidence:
  g1.dense_garbage: a region that is skipped

fix:
  set: {G1MixedGCLiveThresholdPercent: 90}
  reason: Fuller regions become candidates for mixed collections.
  effect: Part of this garbage is freed.
  cost: Longer mixed pauses.
  verify: Compare the heap after mixed collections in the next log.

doc:
  means: The heap is under pressure, and much of its garbage lies in old regions that are mostly live.
  remedy: Let mixed collections take fuller regions.
  false_alarms: The heap may simply be too small. Freeing this garbage then only puts the trouble off.

examples:
  - name: a tenth of a tight heap
    flags: -XX:+UseG1GC
    given: {heap.is_under_pressure: true, g1.dense_garbage: 10%}
    expect: {outcome: fired, says: G1MixedGCLiveThresholdPercent=90}
  - name: the room is not needed
    given: {heap.is_under_pressure: false, g1.dense_garbage: 10%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/old-regions-dense-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms128m -Xmx128m
    expect: {outcome: fired}
