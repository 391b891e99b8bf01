title: Mixed collections miss the goal that young ones meet
severity: info
applies: {collector: g1}
triage: 6

params:
  min_excess: {default: 1.25, why: The goal is soft.}

when:
  - goal.minds_pauses
  - g1.mixed_p95 > min_excess * pauses.goal
  - young.p95 <= pauses.goal

sign_of: [tight-pause-goal]
leads_to: [long-pauses]
explains: [g1-object-copy-slow, g1-scan-rs-slow]

finding: At the 95th percentile, mixed pauses take {g1.mixed_p95} and young ones {young.p95}, against a goal of {pauses.goal}.
why: G1 must take a minimum number of old regions in each mixed pause, whatever that does to the goal.
evidence:
  g1.mixed_p95: a slow mixed pause

fix:
  set: {G1MixedGCCountTarget: "min(ceil(1.5 * flag.G1MixedGCCountTarget * (g1.mixed_p95 / pauses.goal)), 32)"}
  reason: The old regions are spread over more pauses.
  effect: Mixed pauses should come down toward the goal.
  cost: Old garbage is freed later, so the heap needs a little more room.
  verify: Compare mixed pauses in the next log.

doc:
  means: Mixed collections, which also free old regions, take longer than the pause goal.
  remedy: Spread the old regions over more mixed collections.
  false_alarms: >-
    G1's default goal of 200 ms may be stricter than your application needs. State your own with `--max-pause`.

examples:
  - name: twice the goal
    flags: -XX:+UseG1GC
    given: {g1.mixed_p95: 400ms, young.p95: 90ms}
    expect: {outcome: fired, says: G1MixedGCCountTarget=24}
  - name: young pauses are just as slow
    flags: -XX:+UseG1GC
    given: {g1.mixed_p95: 400ms, young.p95: 380ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/mixed-pause-long-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms768m -Xmx768m -XX:+AlwaysPreTouch -XX:MaxGCPauseMillis=20 -XX:G1MixedGCCountTarget=1
      -XX:+UnlockExperimentalVMOptions -XX:G1OldCSetRegionThresholdPercent=100 -XX:G1MaxNewSizePercent=3
      -XX:ParallelGCThreads=1 -XX:G1NewSizePercent=1 -XX:InitiatingHeapOccupancyPercent=55
    expect: {outcome: fired}
