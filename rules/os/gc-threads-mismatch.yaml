title: The number of GC threads does not suit the CPUs
severity: info
applies: {collector: [g1, parallel, cms], without_log: true}
triage: 6

when:
  - any:
      - jvm.workers > jvm.cpus
      - jvm.workers <= jvm.cpus / 8

leads_to: [slow-copying]

finding: The JVM has {jvm.workers} GC thread(s) for {jvm.cpus} CPU(s).
why: Too many threads wait for each other's turn on a CPU. Too few leave CPUs idle while the application is stopped.
evidence:
  jvm.workers: the GC threads
  jvm.cpus: the CPUs

fix:
  set: {ParallelGCThreads: "min(jvm.cpus, floor(3 + jvm.cpus * 5 / 8))"}
  reason: This is what the JVM would choose for {jvm.cpus} CPU(s).
  effect: Shorter and steadier pauses.
  cost: None, unless several JVMs share these CPUs on purpose.
  verify: Compare the 99th percentile in the next log.

doc:
  means: The JVM has more GC threads than CPUs, or far fewer.
  remedy: Set `ParallelGCThreads` to suit the CPUs.
  false_alarms: A low number may be deliberate on a host that many JVMs share.

examples:
  - name: the host's count in a small container
    flags: -XX:+UseG1GC -XX:ParallelGCThreads=32
    given: {jvm.cpus: 4}
    expect: {outcome: fired, says: ParallelGCThreads=4}
  - name: matched
    flags: -XX:+UseG1GC -XX:ParallelGCThreads=4
    given: {jvm.cpus: 4}
    expect: {outcome: clear}
