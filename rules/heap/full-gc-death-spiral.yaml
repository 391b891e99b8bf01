title: Full GCs run back to back and free almost nothing
severity: critical
triage: 3

params:
  min_in_a_row: {default: 3, why: "Two in a row are one attempt, the second clearing soft references."}
  min_overhead: {default: 50%, why: The application hardly runs between them.}

when:
  - full.futile_in_a_row >= min_in_a_row
  - full.futile_overhead >= min_overhead

sign_of: [thrashing]
leads_to: [heap-exhausted, long-pauses, time-lost]

finding: >-
  {full.futile_in_a_row} Full GCs in a row each freed under 5% of the heap, and pauses took
  {full.futile_overhead} of that time.
why: >-
  The heap is full of live data. The JVM is alive but does no useful work, and an OutOfMemoryError has
  probably been thrown or is about to be; it goes to the application's log, not this one.
costs: [full.futile_in_a_row]
sites: kept
evidence:
  full.futile_in_a_row: next to nothing is freed

fix:
  use: heap
  advice: Restart the JVM. -XX:+ExitOnOutOfMemoryError lets a supervisor do that next time.
  otherwise: Restart the JVM, and take a heap dump first if you can.

doc:
  means: The JVM spends most of its time in Full GCs that make no room.
  remedy: >-
    Take a heap dump if you can, and restart the JVM. The cause above this finding says whether it needs a larger heap
    or has a leak. `-XX:+ExitOnOutOfMemoryError` lets a supervisor restart it next time.

examples:
  - name: thrashing
    flags: -Xmx512m
    given: &spiral {full.futile_in_a_row: 12, full.futile_overhead: 97%, live.at_most: 500MiB}
    expect: {outcome: fired, flags: [-Xmx1312m]}
  - name: one attempt and its retry
    given: {<<: *spiral, full.futile_in_a_row: 2}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/death-spiral-jdk8.log
    flags: -XX:+UseParallelGC -Xms96m -Xmx96m
    expect: {outcome: fired}
  - name: a heap that grows after each of them
    log: corpus/parallel/heap-resizing-jdk8.log
    flags: -XX:+UseParallelGC -Xms8m -Xmx1g
    expect: {outcome: clear}
