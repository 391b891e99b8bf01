title: Copying survivors makes G1's pauses long
severity: warning
applies: {collector: g1}
triage: 8
per_incident: true

params:
  min_share: {default: 60%, why: Copying normally leads; this much means that nothing else matters.}

when:
  - phases.are_slow
  - phases.object_copy >= min_share

sign_of: [slow-copying, held-up-pauses]
leads_to: [long-pauses]

finding: >-
  Copying live objects took {phases.object_copy} of the {phases.slow_pauses} young and mixed pauses that missed
  the goal of {pauses.goal}.
why: Too much of the young generation is still live when it is collected, for the CPUs that there are.
costs: [phases.object_copy]
evidence:
  phases.slow_pauses: over the goal
  phases.object_copy: the copying

fix:
  let:
    young_share: max(young.slow_share * clamp(0.7 * pauses.goal / phases.slow_p90, 0.1, 0.7), 1%)
  only_if: [young.slow_share > 2%, "not first_known(young.is_fixed, false)"]
  set:
    G1MaxNewSizePercent: ceil(young_share / 1%)
    G1NewSizePercent: min(ceil(young_share / 1%), flag.G1NewSizePercent)
  reason: >-
    The slow pauses collected a young generation of {young.slow_share} of the heap. At {young_share} there is
    less to copy each time.
  effect: Young pauses should shrink toward the goal.
  cost: Young collections run more often, and more is promoted.
  verify: Compare the 99th percentile and the time in pauses in the next log.
  otherwise: Eden is as small as it gets. Give the JVM more CPUs, or relax the goal.

doc:
  means: G1's slow pauses are mostly spent copying live objects.
  remedy: >-
    Cap the young generation, so that less survives each collection. If it is already as small as it gets, give the JVM
    more CPUs or relax the goal.
  false_alarms: >-
    Copying is also slow when the host is short of CPU, or when the heap's pages are touched for the first time.

examples:
  - name: too slow even at the 5% floor
    flags: -Xmx30g -XX:+UseG1GC
    given: &copying {phases.are_slow: true, phases.object_copy: 90%, young.slow_share: 5%, phases.slow_p90: 400ms,
      young.is_fixed: false}
    expect:
      outcome: fired
      flags: ["-XX:+UnlockExperimentalVMOptions", "-XX:G1MaxNewSizePercent=2", "-XX:G1NewSizePercent=2"]
  - name: another phase leads
    given: {<<: *copying, phases.object_copy: 35%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/young-size-fixed-jdk8.log
    flags: -XX:+UseG1GC -Xms1g -Xmx1g -Xmn200m -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
    expect: {outcome: fired}
