title: Stops last longer than their work
severity: by-harm
triage: 6

params:
  slow: {default: 50ms, why: Threads normally stop within a millisecond.}
  long_pause: {default: 500ms, formerly: long_wait, why: One wait this long is felt like a long pause.}

when:
  - safepoints.longest_sync > slow
sure_when:
  - safepoints.sync_is_stated
doubt: This JDK does not state the wait, so it is what the stop took beyond its pause. Writing the log counts too.

sign_of: [process-held-up]

finding: >-
  One stop was drawn out by {safepoints.longest_sync}[[{safepoints.sync_is_stated:if}, the longest wait for
  threads to reach a safepoint]]. No GC pause states that time.[[ Stops for a collection also took {safepoints.rest_time}
  in all that neither their pauses nor those waits account for. That has another cause, such as writing the log or the JVM's own
  housekeeping.]]
why: >-
  All threads wait for the last one to stop. It may be in a long counted loop, copying a huge array, waiting
  for a mapped file, or not scheduled.
costs: [safepoints.longest_sync]
evidence:
  safepoints.longest_sync: a stop that took longer than its work

fix:
  - only_if:
      - any: [jvm.collector == "parallel", jvm.collector == "serial", jvm.collector == "cms"]
      - jvm.jdk >= 11
    advice: >-
      With this collector compiled loops do not check for a safepoint; -XX:+UseCountedLoopSafepoints with
      -XX:LoopStripMiningIter=1000 makes them. To name the slow thread, run with -XX:+SafepointTimeout
      -XX:SafepointTimeoutDelay=50.
  - advice: >-
      Check the host for swapping and disk waits at that time. To name the slow thread, run with -XX:+SafepointTimeout -XX:SafepointTimeoutDelay=50.

doc:
  means: Before a pause could begin, the JVM waited a long time for a thread to stop.
  remedy: >-
    Run with `-XX:+SafepointTimeout -XX:SafepointTimeoutDelay=50` to name the slow thread. Check the host for swapping
    and disk waits.
  false_alarms: >-
    Where the log does not state the wait, it is what the stop took beyond its pause. A slow write to the log counts
    too.

examples:
  - name: a counted loop under Parallel
    flags: -XX:+UseParallelGC
    given: {safepoints.longest_sync: 1.2s}
    expect: {outcome: fired, severity: warning, says: UseCountedLoopSafepoints}
  - name: quick
    given: {safepoints.longest_sync: 4ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/safepoint-sync-jdk8.log
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m
    expect: {outcome: fired}
