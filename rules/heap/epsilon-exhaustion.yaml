title: Epsilon never frees memory, and the heap is filling up
severity: info
applies: {collector: epsilon}

params:
  min_used: {default: 50%, why: A short job that stays under half is using Epsilon as intended.}
  nearly_full: {default: 85%, why: The end is near or has come.}

when:
  - heap.peak_used / heap.max >= min_used
critical_when:
  - heap.peak_used / heap.max >= nearly_full

leads_to: [heap-exhausted]

finding: >-
  {heap.peak_used} of {heap.max} is used[[, and the application allocates {allocation.rate}]].
why: Epsilon only allocates. When the heap is full the JVM exits with an OutOfMemoryError.
evidence:
  heap.peak_used: use only rises

fix:
  set: {UseG1GC: true}
  reason: G1 frees garbage.
  effect: The JVM keeps running as long as its live data fits.
  cost: Short pauses, and CPU for collecting.
  verify: The next log should show collections that bring the heap down.

doc:
  means: The JVM runs Epsilon, the collector that never collects, and has used much of its heap.
  remedy: Use a collector that frees memory.
  false_alarms: A short job that is known to end before the heap is full uses Epsilon as intended.

examples:
  - name: nearly full
    flags: -XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC -Xmx1g
    given: {heap.peak_used: 980MiB}
    expect: {outcome: fired, severity: critical, flags: ["-XX:+UseG1GC"]}
  - name: a short job
    flags: -XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC -Xmx1g
    given: {heap.peak_used: 200MiB}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/epsilon/exhaustion-jdk21.log
    flags: -XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC -Xms256m -Xmx256m
    expect: {outcome: fired}
