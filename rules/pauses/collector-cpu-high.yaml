title: The collector takes much of the CPU
severity: warning
applies: {collector: [zgc, shenandoah]}
triage: 9

params:
  max_duty: {default: 50%, why: A collector with room to work in is idle most of the time.}
  max_share: {default: 20%, why: The application then has a fifth less CPU than its pauses suggest.}

when:
  - cycles.number >= 10
  - cpu.concurrent_duty > max_duty
  # By default the concurrent threads are a quarter of the CPUs.
  - first_known(cpu.concurrent_share, cpu.concurrent_duty / 4) > max_share

sign_of: [busy-collector]

finding: >-
  Concurrent cycles ran for {cpu.concurrent_duty} of the time[[, on up to {jvm.concurrent_workers} thread(s) beside the
  application's, with {jvm.cpus} CPU(s) for both]].
why: >-
  This work shows in no pause, yet takes CPU from the application. A cycle costs the same whatever it frees, so more free
  heap means fewer of them.
costs: []
sites: allocation
evidence:
  cycles.number: one of many cycles

fix:
  - use: concurrent-heap
    must_save: time
    otherwise: Give the JVM more memory or more CPUs, or allocate less.

doc:
  means: ZGC or Shenandoah is at work for most of the time, on a large share of the CPUs.
  remedy: Give the JVM more memory or more CPUs, or allocate less.
  false_alarms: >-
    The CPU time is estimated from the cycles' length and their threads. If the CPUs are otherwise idle, the application
    may lose nothing.

examples:
  - name: marking most of the time on one of two CPUs
    flags: -Xmx1g -XX:+UseShenandoahGC
    given: &busy {cycles.number: 90, cpu.concurrent_duty: 85%, cpu.concurrent_share: 42%}
    expect: {outcome: fired, severity: warning}
  - name: one thread among many CPUs
    given: {<<: *busy, cpu.concurrent_share: 5%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/shenandoah/pacing-jdk21.log.gz
    flags: -XX:+UseShenandoahGC -Xms256m -Xmx256m
    expect: {outcome: fired}
