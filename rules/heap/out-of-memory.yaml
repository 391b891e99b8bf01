title: The JVM ran out of memory, or was about to
severity: critical
triage: 9

when:
  - pauses.out_of_memory > 0

sign_of: [heap-exhausted]

finding: The log shows {pauses.out_of_memory} sign(s) of an OutOfMemoryError in the heap.
why: >-
  An allocation failed even after collecting. Either the live data outgrew the heap, or one object was larger than
  the room that was left.
costs: []
sites: kept
evidence:
  pauses.out_of_memory: the JVM gives up

fix:
  use: heap
  let:
    heap_wanted: max(first_known(sizing.enough_heap, 0), 2 * heap.max)  # the object that did not fit is not in the log
  reason: The present heap is not enough, and the log does not show how much more was wanted.
  advice: &trace >-
    The stack trace in the application's log shows the allocation that failed. -XX:+HeapDumpOnOutOfMemoryError
    would show what filled the heap.
  otherwise: *trace

doc:
  means: The log shows an `OutOfMemoryError` for the heap, or the last collections that come before one.
  remedy: >-
    Read the stack trace in the application's log, and add `-XX:+HeapDumpOnOutOfMemoryError`. Enlarge the heap only if
    the report finds no leak.
  false_alarms: >-
    Without a printed error, it is inferred from Full GCs that made no room. The application may also have caught the
    error and carried on.

examples:
  - name: one failed allocation
    flags: -Xmx1g
    given: {pauses.out_of_memory: 1}
    expect: {outcome: fired, flags: [-Xmx2g]}
  - name: none
    flags: -Xmx1g
    given: {pauses.out_of_memory: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/object-too-large-jdk21.log
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
