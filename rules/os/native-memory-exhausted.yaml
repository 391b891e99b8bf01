title: Memory ran out, and not in the heap
severity: critical
triage: 0

when:
  - oom.other > 0

concludes: native_memory_short
sign_of: [native-memory-short]

finding: >-
  The input shows {oom.other} failure(s) for lack of memory in which the JVM names neither the heap, nor classes,
  buffers or threads.
why: >-
  Mostly the system has refused memory to the JVM itself, to native code or for a mapped file. A larger heap would
  leave less for them.
evidence:
  oom.other: the error

fix:
  advice: >-
    Read what failed at the cited line, and see what else takes the machine's memory. To find what grows in the JVM,
    start it with -XX:NativeMemoryTracking=summary, and give gcadvise the output of jcmd PID VM.native_memory summary
    from two moments.

doc:
  means: >-
    The application or the JVM printed an `OutOfMemoryError` that is about none of the heap, classes, direct buffers or
    threads.
  remedy: >-
    Read what failed at the cited line, and see what else takes the machine's memory. Two outputs of `jcmd PID
    VM.native_memory summary` show what grows inside the JVM.
  false_alarms: >-
    A library can throw an `OutOfMemoryError` with a message of its own, for a limit of its own. Any message that
    gcadvise does not know ends up here.

examples:
  - name: a mapping failed
    flags: -Xmx1g
    given: {oom.other: 1}
    expect: {outcome: fired, flags: []}
  - name: none
    given: {oom.other: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/native-memory-jdk21.log
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
