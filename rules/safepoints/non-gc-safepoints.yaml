title: The application is stopped for things other than GC
severity: warning

params:
  min_share: {default: 20%, why: Below this GC is the thing to look at.}
  min_overhead: {default: 1%, why: Every JVM has some brief housekeeping.}
  long_stop: {default: 1s, why: One stop this long matters by itself.}
  habitual: {default: 3, why: Flight Recorder itself dumps the threads when it starts and when it stops.}

when:
  - any:
      - safepoints.other_share > min_share
      - safepoints.longest_other >= long_stop
  - any:
      - first_known(safepoints.usual_other_overhead, safepoints.other_overhead) > min_overhead / 2
      - safepoints.longest_other >= long_stop
  - any:
      - safepoints.other_overhead > min_overhead
      - safepoints.longest_other >= long_stop
  - any:
      - first_known(safepoints.others, habitual) >= habitual
      - safepoints.longest_other >= long_stop
  - log.elapsed >= 1s

sign_of: [process-held-up]

finding: >-
  Safepoints without a collection take {safepoints.other_overhead} of the time, up to {safepoints.longest_other}
  at once.[[ The costliest operation is {safepoints.costliest}.]]
why: Thread dumps, revoking biased locks, deoptimisation and agents stop every thread too.
costs: [safepoints.other_share]
evidence:
  safepoints.other_share: stopped, and not for GC

fix:
  - only_if:
      - any: [safepoints.costliest == "RevokeBias", safepoints.costliest == "BulkRevokeBias"]
    advice: Run with -XX:-UseBiasedLocking, which leaves nothing to revoke and is the default from JDK 15.
  - only_if: [safepoints.longest_other >= 10 * long_stop, flag.HeapDumpOnOutOfMemoryError]
    advice: >-
      One stop this long is most often a heap dump, and this JVM writes one at its first OutOfMemoryError. Look for that file, and for
      the error in the application's log.
  - only_if: [safepoints.longest_other >= 10 * long_stop]
    advice: >-
      One stop this long is most often a heap dump. If -XX:+HeapDumpOnOutOfMemoryError is set, look for its file, and for the
      OutOfMemoryError in the application's log.
  - only_if: [safepoints.other_overhead <= min_overhead]
    advice: >-
      See what the host and the application did at the longest stop. A thread dump, an agent or a busy disk can each take this long. On
      JDK 8, -XX:+PrintSafepointStatistics names the operations.
  - advice: >-
      Take thread dumps less often, and check profilers and agents. On JDK 8, -XX:+PrintSafepointStatistics
      names the operations.

doc:
  means: The JVM stops all threads for operations that are no collection, and those stops add up or are long.
  remedy: >-
    Take thread dumps less often, and check profilers and agents. If biased locks are the cause, run with
    `-XX:-UseBiasedLocking`.
  false_alarms: A heap dump or a profiling session that you started yourself is reported too.

examples:
  - name: revoking biased locks
    jdk: 11
    given: &stopped {safepoints.other_share: 70%, safepoints.other_overhead: 4%, safepoints.longest_other: 20ms,
      safepoints.costliest: RevokeBias, log.elapsed: 1h}
    expect: {outcome: fired, says: "-XX:-UseBiasedLocking"}
  - name: most of very little
    given: {<<: *stopped, safepoints.other_overhead: 0.1%}
    expect: {outcome: clear}
  - name: nearly all of it is in two stops
    given: {<<: *stopped, safepoints.usual_other_overhead: 0.1%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/thread-dumps-jdk11.log.gz
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
