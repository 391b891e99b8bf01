title: Full GCs run on one thread
severity: by-harm
applies: {collector: parallel}
triage: 3

params:
  one_thread: {default: 1.15, why: Parallel compaction keeps more CPUs busy than this.}

when:
  - jvm.jdk < 15
  # A recording of JDK 8 has no CPU times, but names the old generation's collector.
  - first_known(cpu.full_parallelism, 1) < one_thread
  - any: [cpu.full_parallelism > 0.7, not jvm.compacts_in_parallel]
  - any: [cpu.full_parallelism > 0.7, full.forced > 0]
  - first_known(cpu.full_parallelism, 1) > 0.7
  - first_known(jvm.workers, 2) >= 2
  - any: [not jvm.compacts_in_parallel, not flag.UseParallelOldGC]

leads_to: [slow-full-gcs, long-pauses, time-lost]

finding: >-
  One thread does the work of each Full GC.[[ They kept {cpu.full_parallelism} CPU(s) busy.]][[ Young collections kept
  {cpu.young_parallelism} busy.]]
why: >-
  Without UseParallelOldGC, which is the default only from 7u4, one thread compacts the whole heap while the others wait.
costs: [cpu.full_parallelism]
evidence:
  cpu.full_parallelism: user time is no more than real time

fix:
  set: {UseParallelOldGC: true}
  reason: All GC threads then share the Full GCs.
  effect: Full GCs should take half the time or less.
  cost: A little more native memory.
  verify: In the next log, a Full GC's user time should be several times its real time.
  otherwise: Run with -XX:+UseParallelOldGC.

doc:
  means: The Parallel collector runs its Full GCs on one thread.
  remedy: Run with `-XX:+UseParallelOldGC`.

examples:
  - name: 25 seconds on one of eight CPUs
    jdk: 8
    flags: -XX:+UseParallelGC -XX:-UseParallelOldGC
    given: &alone {cpu.full_parallelism: 1, cpu.young_parallelism: 6}
    harm: {longest: 20s}
    expect: {outcome: fired, severity: critical, flags: ["-XX:+UseParallelOldGC"]}
  - name: a long list that one thread must mark
    jdk: 8
    flags: -XX:+UseParallelGC
    given: *alone
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/single-threaded-full-gc-jdk8.log
    flags: -XX:+UseParallelGC -Xms768m -Xmx768m -XX:-UseParallelOldGC -XX:+AlwaysPreTouch
    expect: {outcome: fired}
