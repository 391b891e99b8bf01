title: The application asked for an array that no heap could hold
severity: critical

when:
  - oom.arrays > 0

finding: The log shows {oom.arrays} OutOfMemoryError(s) for an array or a string beyond the JVM's limit.
why: A Java array holds about two thousand million elements at most, however large the heap.
evidence:
  oom.arrays: the array is refused

fix:
  advice: No flag cures this. The stack trace at the cited line shows the allocation; stream that data, or split it.

doc:
  means: >-
    The application printed `OutOfMemoryError: Requested array size exceeds VM limit`, or a message like it.
  remedy: No flag cures this. The stack trace at the cited line shows the allocation. Stream that data, or split it.
  false_alarms: The error may have been caught and handled, or quoted from another process in the same log.

examples:
  - name: one such array
    flags: -Xmx1g
    given: {oom.arrays: 1}
    expect: {outcome: fired, flags: [], says: No flag cures this}
  - name: none
    given: {oom.arrays: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/array-too-large-jdk21.log
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
