title: The GC threads do not get the CPUs that they count on
severity: info
triage: 9
per_incident: true

params:
  min_pauses: {default: 5, why: Fewer may be chance.}
  min_share: {default: 50%, why: Starvation is persistent; a lone slow pause is a stall.}
  frozen: {default: 30s, why: No scheduler keeps a runnable thread waiting this long.}
  throttled: {default: 20%, why: A container that is throttled less often has its quota in most pauses.}
  long_pause: {default: 200ms, why: Shorter pauses harm no one however they were spent.}

when:
  - pauses.matter
  - cpu.starved_pauses >= min_pauses
  - cpu.starved_share >= min_share
  # A phase that runs on one thread keeps one CPU busy too.
  - any:
      - cpu.starved_parallelism < 0.8
      - max(first_known(references.share, 0), first_known(phases.root_scan, 0)) < 25%
  # A busy host slows a pause down. One that stops it for this long is swapping or frozen.
  - any:
      - cpu.starved_parallelism >= 0.25
      - cpu.longest_stall < frozen
      - cpu.stalls == 0
  - not cpu.may_be_swapping
warning_when:
  - any:
      - cpu.starved_p90 >= min(long_pause, first_known(pauses.goal, long_pause))
      - cpu.starved_overhead >= 3%
sure_when:
  - any: [cpu.starved_parallelism < 1.1, "first_known(cpu.throttled_share, 0) >= throttled"]
doubt: >-
  Work that cannot be shared out looks the same. The cgroup's nr_throttled and the host's steal time
  would settle it.
concludes: cpu_starved

leads_to: [process-held-up, held-up-pauses, long-pauses, time-lost]
explains: [cpu-throttled, io-stall, g1-worker-imbalance, g1-marking-slow, g1-mixed-pause-long, gc-threads-mismatch]

finding: >-
  In {cpu.starved_pauses} pauses only {cpu.starved_parallelism} CPUs were busy on average[[, for {jvm.workers} GC thread(s)]].
  One in ten of them took {cpu.starved_p90} or more.
why: >-
  The threads were waiting for a CPU: a container's quota, a busy neighbour or an overcommitted or swapping host. The
  pause is long because the collector was not running, not because it had much to do.
costs: [cpu.starved_pauses]
evidence:
  cpu.starved_pauses: user plus sys is little more than real

fix:
  let:
    threads: max(ceil(cpu.starved_parallelism), 1)
  only_if: [threads < jvm.workers / 2, cpu.starved_parallelism >= 0.7]
  set: {ParallelGCThreads: threads}
  reason: Threads beyond the CPUs that there are only wait for each other and use up the quota.
  effect: Pauses should be steadier, and somewhat shorter.
  cost: If the JVM gets more CPUs later, raise it again.
  verify: In the next log, user plus sys should be close to {threads} times real.
  advice: &quota The cure is more CPU. Check the container's throttling and the host's steal time.
  otherwise: *quota

doc:
  means: In many pauses, the GC threads used far less CPU time than their number and the pause's length would allow.
  remedy: >-
    Give the JVM more CPU. Check the container's throttling and the host's steal time. Fewer GC threads help if there
    are more of them than usable CPUs.
  false_alarms: >-
    Work that cannot be shared between threads looks the same. The cgroup's `nr_throttled` and the host's steal time
    settle it.

examples:
  - name: eight threads on a quota of two
    flags: -XX:+UseG1GC -XX:ParallelGCThreads=8
    given: &starved {cpu.starved_pauses: 60, cpu.starved_share: 95%, cpu.starved_p90: 700ms, cpu.starved_parallelism: 1.8}
    expect: {outcome: fired, severity: warning, flags: ["-XX:ParallelGCThreads=2"]}
  - name: now and then
    given: {<<: *starved, cpu.starved_share: 10%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/cpu-starvation-jdk8.log
    flags: -XX:+UseParallelGC -Xms768m -Xmx768m -XX:ActiveProcessorCount=8 -XX:+AlwaysPreTouch
    expect: {outcome: fired}
