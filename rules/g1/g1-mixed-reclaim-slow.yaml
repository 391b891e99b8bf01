title: Mixed collections take too few old regions
severity: info
applies: {collector: g1}
triage: 6

params:
  min_times: {default: 5, why: Reaching the limit now and then is normal.}

when:
  - pauses.failures > 0
  - g1.mixed_at_limit >= min_times
  - g1.mixed_p95 < first_known(pauses.goal, 1s) / 2

sign_of: [crowded-heap]

finding: >-
  {g1.mixed_at_limit} mixed collections stopped at their limit of old regions, with half of the pause goal unused.
why: Old garbage is then freed more slowly than the goal would allow, while the heap runs full.
evidence:
  g1.mixed_at_limit: stopped at the limit

fix:
  set: {G1OldCSetRegionThresholdPercent: 20, G1MixedGCCountTarget: 4}
  reason: Each mixed pause may take twice as many old regions.
  effect: The old generation is freed sooner after each cycle.
  cost: Longer mixed pauses.
  verify: Count the mixed pauses after each cycle in the next log.

doc:
  means: Mixed collections stop at their limit of old regions with time to spare, and the collector then fails.
  remedy: Let each mixed collection take more old regions.
  false_alarms: The failures may have another cause, such as humongous objects.

examples:
  - name: at the limit with time to spare
    flags: -XX:+UseG1GC
    given: &limited {pauses.failures: 2, g1.mixed_at_limit: 30, g1.mixed_p95: 40ms}
    expect: {outcome: fired, says: G1OldCSetRegionThresholdPercent=20}
  - name: no time to spare
    flags: -XX:+UseG1GC
    given: {<<: *limited, g1.mixed_p95: 180ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/formats/g1-jdk11-detailed.log.gz
    flags: -XX:+UseG1GC -Xms48m -Xmx48m -XX:MetaspaceSize=8m -XX:G1HeapWastePercent=1
    expect: {outcome: fired}
