title: Pauses miss the goal
severity: info
is_total: true

params:
  max_share: {default: 5%, why: "The goal is soft, so a few misses are to be expected."}
  max_burst: {default: 10, why: A bad ten minutes matters even in a long and calm log.}
  rare: {default: 0.1%, why: One miss in thousands of pauses is no pattern.}
  lone_pause: {default: 1s, why: Anything that answers requests feels a second.}
  young_floor: {default: 7%, why: G1 shrinks the young generation to 5% of the heap by itself.}
  busy_copying: {default: 300MiB/s, why: A pause that copies this fast is spent on its survivors.}
  far_over: {default: 3, why: One pause of this many times the goal is no near miss.}

when:
  - pauses.has_goal
  - pauses.over_goal > 0
  - any:
      - pauses.over_goal_share > max_share
      - pauses.over_goal_burst >= max_burst
      - pauses.longest > far_over * max(pauses.goal, 200ms)
      - pauses.over_budget > 0
  - any:
      - pauses.over_goal > 1
      - pauses.longest > far_over * pauses.goal
      - pauses.over_budget > 0
warning_when:
  - any:
      - pauses.over_goal > 1
      - pauses.over_goal_share > rare
      - pauses.longest >= lone_pause
      - pauses.over_budget > 0
  # A goal below a budget that is kept is a margin, and has done its job.
  - any: [pauses.over_budget > 0, "first_known(pauses.budget, 0ms) == 0ms"]

sign_of: [long-pauses]
leads_to: [time-lost]

finding: >-
  {pauses.over_goal} of {pauses.number} pauses took longer than the goal of {pauses.goal}; the longest took
  {pauses.longest}.
why: >-
  MaxGCPauseMillis is a wish that the collector tries to meet by the size of the young generation. A Full GC
  ignores it. Lowering a goal that is already missed does not help.
costs: [pauses.over_goal]
evidence:
  pauses.over_goal: over the goal

fix:
  - only_if:
      - jvm.collector == "g1"
      - pauses.budget < flag.MaxGCPauseMillis * 1ms
    set: {MaxGCPauseMillis: "max(floor(0.7 * pauses.budget / 1ms), 1)"}
    reason: G1 is aiming at a longer pause than your budget of {pauses.budget}, and needs a margin below it.
    effect: &shorter Young pauses should shrink toward the goal.
    cost: &oftener Young collections run more often, and more is promoted.
    verify: &compare Compare the 99th percentile and the time in pauses in the next log.
  - let:
      shrink: clamp(0.7 * pauses.goal / phases.slow_p90, 0.1, 0.7)
      young_share: max(young.slow_share * shrink, 1%)
      copying_rate: first_known(young.surviving / young.p95, 0)
    only_if:
      - jvm.collector == "g1"
      - phases.are_slow
      - phases.slow_pauses >= pauses.over_goal / 2
      - young.slow_share > 2%
      - any: [young.slow_share > young_floor, copying_rate > busy_copying]
      - first_known(young.interval, 1s) * shrink >= 20ms  # else the JVM would do little but collect
      - "not first_known(young.is_fixed, false)"
    set:
      G1MaxNewSizePercent: ceil(young_share / 1%)
      G1NewSizePercent: min(ceil(young_share / 1%), flag.G1NewSizePercent)
    reason: >-
      The slow pauses collected a young generation of {young.slow_share} of the heap. At {young_share} there
      is less to copy each time.
    effect: *shorter
    cost: *oftener
    verify: *compare
  - only_if:
      - any: [jvm.collector == "parallel", jvm.collector == "serial", jvm.collector == "cms"]
      - phases.are_slow
      - phases.slow_pauses >= pauses.over_goal / 2
      - young.size * shrink >= 8MiB
    set: {NewSize: young.size * shrink}
    reason: A smaller young generation has fewer survivors to copy each time.
    effect: *shorter
    cost: *oftener
    verify: *compare
  - only_if: [jvm.collector == "g1", phases.are_slow, young.slow_share <= young_floor, copying_rate <= busy_copying]
    advice: >-
      The young generation is already down to {young.slow_share} of the heap, so a smaller one would only be collected more
      often. A fixed cost probably dominates these pauses: log their phases (-Xlog:gc+phases=debug) to see which.
  - only_if: [jvm.collector == "openj9", phases.are_slow]
    advice: Give the JVM more CPUs, or a smaller nursery (-Xmn), or relax the goal.
  - only_if: [not phases.are_slow]
    advice: >-
      Ordinary young pauses meet the goal, so their size is not the cause. Look at what the cited pauses have in
      common, and at the application's log for those moments.
    otherwise: >-
      Sizing cannot bring these pauses under {pauses.goal}. Give the JVM more CPUs, relax the goal, or move
      to ZGC (JDK 21 and later), whose pauses do not depend on the data. Remove the present collector's flag and its
      tuning when you do.

doc:
  means: Pauses are longer than `--max-pause` or the collector's own goal allows.
  remedy: >-
    Make the young generation smaller, so that less survives each collection. If no size meets the goal, give the JVM
    more CPUs, relax the goal, or move to ZGC on JDK 21 or later.
  false_alarms: >-
    G1's default goal of 200 ms may be stricter than your application needs. State your own with `--max-pause`.

examples:
  - name: young pauses of twice the goal
    flags: -Xmx4g -XX:+UseG1GC -XX:MaxGCPauseMillis=100
    given: &slow {pauses.has_goal: true, pauses.over_goal: 30, pauses.over_goal_share: 15%, pauses.over_goal_burst: 8,
      pauses.longest: 240ms, pauses.over_budget: 0, phases.are_slow: true,
      phases.slow_pauses: 30, phases.slow_p90: 200ms, young.slow_share: 60%, young.is_fixed: false}
    expect: {outcome: fired, flags: ["-XX:+UnlockExperimentalVMOptions", "-XX:G1MaxNewSizePercent=21"]}
  - name: a young generation at its floor
    flags: -Xmx20g -XX:+UseG1GC
    given: {<<: *slow, young.slow_share: 4.3%}
    expect: {outcome: fired, flags: [], says: A fixed cost}
  - name: a budget below G1's goal
    flags: -Xmx4g -XX:+UseG1GC
    given: {<<: *slow, pauses.budget: 50ms, pauses.over_budget: 60}
    expect: {outcome: fired, flags: ["-XX:MaxGCPauseMillis=35"]}
  - name: a budget that is kept, above a goal that is missed
    flags: -Xmx4g -XX:+UseG1GC -XX:MaxGCPauseMillis=100
    given: {<<: *slow, pauses.budget: 300ms}
    expect: {outcome: fired, severity: info, flags: []}
  - name: -Xmn would override a cap in percent
    flags: -Xmx4g -Xmn2g -XX:+UseG1GC -XX:MaxGCPauseMillis=100
    given: {<<: *slow, young.is_fixed: true}
    expect: {outcome: fired, flags: []}
  - name: a few near misses
    flags: -Xmx4g -XX:+UseG1GC -XX:MaxGCPauseMillis=100
    given: {<<: *slow, pauses.over_goal: 8, pauses.over_goal_share: 4%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/pause-over-goal-jdk11.log.gz
    flags: -XX:+UseG1GC -Xms1536m -Xmx1536m -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
    expect: {outcome: fired}
