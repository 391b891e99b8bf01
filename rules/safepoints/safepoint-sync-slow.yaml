title: Threads take long to stop for a pause
severity: info
triage: 6

params:
  slow: {default: 50ms, why: Threads normally stop within a millisecond.}
  long_wait: {default: 200ms, why: One wait this long is felt like a long pause.}

when:
  - safepoints.longest_sync > slow
warning_when:
  - any:
      - safepoints.longest_sync > long_wait
      - safepoints.sync_overhead > 2%

finding: Reaching a safepoint took up to {safepoints.longest_sync}, which no GC pause time includes.
why: >-
  All threads wait for the last one to stop. It may be in a long counted loop, copying a huge array, waiting
  for a mapped file, or not scheduled.
evidence:
  safepoints.longest_sync: the wait for the last thread

fix:
  - only_if: [jvm.jdk >= 11, not flag.UseCountedLoopSafepoints]
    set: {UseCountedLoopSafepoints: true, LoopStripMiningIter: 1000}
    reason: Compiled loops then check for a safepoint every thousand rounds.
    effect: If a loop is the cause, threads stop within a millisecond.
    cost: Tight loops run slightly slower.
    verify: Compare the time to reach a safepoint in the next log.
    advice: &name >-
      To name the slow thread, run with -XX:+SafepointTimeout -XX:SafepointTimeoutDelay=50.
  - advice: *name

examples:
  - name: a counted loop under Parallel
    flags: -XX:+UseParallelGC
    given: {safepoints.longest_sync: 1.2s}
    expect: {outcome: fired, severity: warning, flags: ["-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"]}
  - name: quick
    given: {safepoints.longest_sync: 4ms}
    expect: {outcome: clear}
