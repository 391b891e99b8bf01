title: The JVM could not start another thread
severity: critical
triage: 0

when:
  - oom.threads > 0

concludes: native_memory_short

finding: The log shows {oom.threads} OutOfMemoryError(s) for a new thread.
why: >-
  The system refused the thread, for a limit on processes or for lack of memory for its stack. Stacks lie outside
  the heap, so a larger heap leaves less for them.
evidence:
  oom.threads: no thread could be started

fix:
  advice: >-
    Count the threads by name in a thread dump (jcmd PID Thread.print), and bound the pool that grows. If that many are
    meant, raise ulimit -u, the container's pids limit or its memory.

doc:
  means: >-
    The application printed `OutOfMemoryError: unable to create native thread`.
  remedy: >-
    Count the threads by name in a thread dump (`jcmd PID Thread.print`), and bound the pool that grows. If you need
    that many, raise `ulimit -u`, the container's limit on processes, or its memory.
  false_alarms: Another process of the same user or container may have used up the limit.

examples:
  - name: one refused thread
    flags: -Xmx1g
    given: {oom.threads: 1}
    expect: {outcome: fired, flags: [], says: Thread.print}
  - name: none
    given: {oom.threads: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/no-thread-jdk21.log
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
