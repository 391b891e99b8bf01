title: The JVM fell back to the Serial collector
severity: info
applies: {collector: serial}
triage: 7

params:
  long_pause: {default: 200ms, why: With shorter pauses Serial is a good choice for a small JVM.}

when:
  - jvm.collector_is_default
  - jvm.jdk_at_most >= 8
warning_when:
  - goal.minds_pauses
  - pauses.longest >= long_pause

leads_to: [slow-full-gcs, long-pauses]

finding: >-
  No flag chose Serial: the JVM picks it below 2 CPUs or 1792 MB of memory[[, and it saw {jvm.cpus} CPU(s)
  and {jvm.memory}]]. The longest pause took {pauses.longest}.
why: Serial does all its work on one thread with the application stopped.
costs: [pauses.longest]
evidence:
  jvm.cpus: what the JVM saw
  pauses.longest: the longest pause

fix:
  only_if: [goal.minds_pauses, jvm.cpus >= 2, "first_known(live.share, 0) < 50%", pauses.longest >= long_pause]
  set: {UseG1GC: true}
  reason: G1 uses all {jvm.cpus} CPUs, and frees the old generation in short pauses.
  effect: Pauses should stay near 200 ms or below.
  cost: More native memory, and a few percent of throughput.
  verify: Compare the longest pauses in the next log.
  otherwise: If pauses matter, give the JVM two CPUs and choose -XX:+UseG1GC, with no flag that sizes the young generation.

doc:
  means: No option chooses a collector, and the JVM chose Serial because it saw one CPU or little memory.
  remedy: If pauses matter, give the JVM two CPUs and choose `-XX:+UseG1GC`.
  false_alarms: For a small heap or a batch job, Serial is often the best collector.

examples:
  - name: a small memory limit on four CPUs
    flags: -Xmx1g
    given: {jvm.cpus: 4, pauses.longest: 1.4s}
    expect: {outcome: fired, severity: warning, flags: ["-XX:+UseG1GC"]}
  - name: chosen on purpose
    flags: -Xmx1g -XX:+UseSerialGC
    given: {pauses.longest: 1.4s}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/serial/serial-by-accident-jdk8.log
    flags: -Xms1g -Xmx1g
    expect: {outcome: fired}
