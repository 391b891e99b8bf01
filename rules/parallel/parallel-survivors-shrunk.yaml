title: Adaptive sizing has shrunk the survivor spaces
severity: info
applies: {collector: parallel}

params:
  min_overflows: {default: 50%, why: An overflow now and then makes the policy grow them again.}
  small: {default: 5%, why: They start at an eighth of the young generation.}

when:
  - flag.UseAdaptiveSizePolicy
  - full.forced > 0
  - young.survivor_share < small
  - young.overflow_share >= min_overflows

sign_of: [premature-promotion]

finding: >-
  A survivor space is {young.survivor_share} of the young generation, and {young.overflow_share} of the young
  collections overflow it.
why: Parallel sizes survivors for throughput, and what overflows them goes to the old generation.
evidence:
  young.overflow_share: the survivor space overflows

fix:
  set: {UseAdaptiveSizePolicy: false, SurvivorRatio: 4}
  reason: The survivor spaces keep a size that holds the survivors.
  effect: Less promotion, and fewer Full GCs.
  cost: The generations no longer follow the load.
  verify: Compare the promotion rate in the next log.

doc:
  means: The Parallel collector has made its survivor spaces so small that most young collections overflow them.
  remedy: Switch adaptive sizing off, and set larger survivor spaces.
  false_alarms: If the survivors are long-lived, they would reach the old generation anyway.

examples:
  - name: overflowing in most collections
    flags: -XX:+UseParallelGC
    given: &shrunk {full.forced: 6, young.survivor_share: 1%, young.overflow_share: 90%}
    expect: {outcome: fired, says: "-XX:-UseAdaptiveSizePolicy"}
  - name: no Full GC follows
    flags: -XX:+UseParallelGC
    given: {<<: *shrunk, full.forced: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/formats/parallel-jdk11-detailed.log.gz
    flags: -XX:+UseParallelGC -Xms32m -Xmx64m -XX:MetaspaceSize=8m
    expect: {outcome: fired}
