title: The JVM's native memory keeps growing
severity: warning
triage: 1

params:
  min_growth: {default: 64MiB, why: Classes and compiled code add this much while a service warms up.}
  min_share: {default: 50%, why: What has not doubled may still be warming up.}

when:
  - native.growth >= min_growth
  - native.growth >= min_share * native.grown
sure_when:
  - native.summaries >= 3
doubt: A JVM that is still warming up looks the same. A third summary, some time later, would tell.

leads_to: [native-memory-short]
explains: [threads-exhausted]

finding: >-
  The category {native.growing} grew by {native.growth} to {native.grown} between the native memory summaries.
why: This lies outside the heap, so the GC log stays calm while the process grows towards its limit.
evidence:
  native.growth: the category that grew

fix:
  - only_if: [native.growing == "Thread"]
    advice: Count the threads by name in a thread dump (jcmd PID Thread.print), and bound the pool that grows.
  - only_if:
      - any: [native.growing == "Class", native.growing == "Metaspace"]
    advice: Find the class loaders that pile up, with jcmd PID VM.classloader_stats.
  - advice: >-
      Start the JVM with -XX:NativeMemoryTracking=detail. After jcmd PID VM.native_memory baseline, detail.diff names
      the code that allocates.

doc:
  means: A part of the JVM outside the heap, such as threads or classes, grew between two native memory summaries.
  remedy: >-
    For threads, take a thread dump and bound the pool that grows. For classes, run `jcmd PID VM.classloader_stats`. For
    anything else, `-XX:NativeMemoryTracking=detail` names the code that allocates.
  false_alarms: A JVM that is still warming up looks the same. A third summary, some time later, tells them apart.

examples:
  - name: threads pile up
    given: &threads {native.growing: Thread, native.growth: 300MiB, native.grown: 340MiB}
    expect: {outcome: fired, says: Thread.print}
  - name: a little more of much
    given: {<<: *threads, native.grown: 2GiB}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/partial/jdk8/native-threads.txt
    expect: {outcome: fired, says: Thread.print}
