title: The container was killed for its memory
severity: critical
applies: {without_log: true}
triage: 1

when:
  - memory.kills > 0

concludes: native_memory_short
sign_of: [native-memory-short]

finding: >-
  The kernel killed the container for lack of memory.[[ Its limit is {memory.limit}.]][[ What is known of the JVM
  accounts for up to {memory.budget}.]]
why: >-
  The limit counts the whole process, and every other process and in-memory file of the container. The JVM gets no
  warning, so there is no OutOfMemoryError, and a larger heap makes the next kill come sooner.
evidence:
  memory.kills: the kill
  memory.limit: the limit

fix:
  advice: >-
    Find what lies outside the budget. Start the JVM with -XX:NativeMemoryTracking=summary, save the output of
    jcmd PID VM.native_memory summary after warm-up and again before the next kill, and give gcadvise both. If neither
    shows growth, suspect a native library, a child process or an emptyDir in memory.

doc:
  means: Kubernetes reports the container as `OOMKilled`.
  remedy: >-
    If the report names a cause above this finding, treat that. Otherwise start the JVM with
    `-XX:NativeMemoryTracking=summary`, and give gcadvise two outputs of `jcmd PID VM.native_memory summary` from
    different times.
  false_alarms: >-
    The kill may be an old one that the pod's last state still shows, or another process in the container may have
    caused it.

examples:
  - name: killed with a small heap
    flags: -Xmx1g
    memory: 4GiB
    given: {memory.kills: 1}
    expect: {outcome: fired, severity: critical, flags: [], says: NativeMemoryTracking}
  - name: still running
    flags: -Xmx1g
    expect: {outcome: clear}
