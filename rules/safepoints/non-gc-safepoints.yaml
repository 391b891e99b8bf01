title: The application is stopped for things other than GC
severity: warning

params:
  min_share: {default: 20%, why: Below this GC is the thing to look at.}
  min_overhead: {default: 1%, why: Every JVM has some brief housekeeping.}
  long_stop: {default: 1s, why: One stop this long matters by itself.}

when:
  - any:
      - safepoints.other_share > min_share
      - safepoints.longest_other >= long_stop
  - any:
      - safepoints.other_overhead > min_overhead
      - safepoints.longest_other >= long_stop
  - log.elapsed >= 1s

finding: >-
  Safepoints without a collection take {safepoints.other_overhead} of the time, up to {safepoints.longest_other}
  at once.[[ The costliest operation is {safepoints.costliest}.]]
why: Thread dumps, revoking biased locks, deoptimisation and agents stop every thread too.
evidence:
  safepoints.other_share: stopped, and not for GC

fix:
  - only_if:
      - any: [safepoints.costliest == "RevokeBias", safepoints.costliest == "BulkRevokeBias"]
    set: {UseBiasedLocking: false}
    reason: Without biased locks there is nothing to revoke.
    effect: These safepoints stop.
    cost: Uncontended locking is slightly slower.
    verify: The next log should have no RevokeBias.
  - advice: >-
      Take thread dumps less often, and check profilers and agents. On JDK 8, -XX:+PrintSafepointStatistics
      names the operations.

examples:
  - name: revoking biased locks
    jdk: 11
    given: &stopped {safepoints.other_share: 70%, safepoints.other_overhead: 4%, safepoints.longest_other: 20ms,
      safepoints.costliest: RevokeBias, log.elapsed: 1h}
    expect: {outcome: fired, flags: ["-XX:-UseBiasedLocking"]}
  - name: most of very little
    given: {<<: *stopped, safepoints.other_overhead: 0.1%}
    expect: {outcome: clear}
