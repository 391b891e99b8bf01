title: An OutOfMemoryError that does not name the heap
severity: critical
triage: 0

when:
  - oom.other > 0

concludes: native_memory_short
sign_of: [native-memory-short]

finding: The log shows {oom.other} OutOfMemoryError(s) whose message names neither the heap, nor classes, buffers or threads.
why: >-
  Such errors mostly come from native code or a mapped file that the system refused memory. A larger heap would
  leave less for them.
evidence:
  oom.other: the error

fix:
  advice: >-
    Read the error's message and stack trace at the cited line. If the memory is native, run with
    -XX:NativeMemoryTracking=summary and compare jcmd PID VM.native_memory with the memory limit.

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
