title: The process was stalled, not collecting
severity: warning
triage: 0

params:
  min_stall: {default: 500ms, why: Shorter hiccups happen on any shared machine.}
  many_spared: {default: 20, why: Fewer may have escaped by chance.}
  critical_pause: {default: 10s, formerly: critical_stall, why: Health checks and cluster heartbeats time out about here.}

when:
  - pauses.matter
  - cpu.stalls > 0
  - cpu.longest_stall >= min(min_stall, 2 * first_known(pauses.goal, min_stall))

leads_to: [process-held-up, held-up-pauses, long-pauses, time-lost]

finding: >-
  A pause of {cpu.longest_stall} used only {cpu.longest_stall_cpu} of CPU time. The log has {cpu.stalls} long pause(s) in
  which the JVM mostly waited.
why: >-
  The JVM was not running: its memory was swapped out, writing this log blocked on a busy disk, or the
  virtual machine or container was frozen. The log cannot prove which, and no tuning of the collector changes it.
  Shorter pauses that got too little CPU, and other stops near these, are put down to it too.
costs: [cpu.stalls, cpu.starved_pauses]
evidence:
  cpu.stalls: real is far more than user plus sys
logging: [async]

fix:
  - only_if: [cpu.may_be_swapping, cpu.spared_cycle_pauses >= many_spared]
    advice: >-
      No remark or initial mark waits like this, which points less to swapping than to what young collections write. Put the GC log
      and /tmp (hsperfdata) on a fast local disk or tmpfs. If the waits stay, check the host for swapping and CPU throttling.
  - only_if: [cpu.may_be_swapping]
    advice: >-
      Waits this long and this frequent most often mean swapping. Check the host's memory first: give it more, or the JVM a heap
      that fits beside the other processes. If it has enough, check disk waits and CPU throttling.
  - advice: >-
      Check the host at that time for swapping, disk wait, CPU throttling, snapshots and live migration. Keep the
      GC log and /tmp (hsperfdata) on a fast local disk or tmpfs.

doc:
  means: A pause lasted long, while the JVM used almost no CPU.
  remedy: >-
    Check the host at that time for swapping, disk waits, CPU throttling, snapshots and live migration. Keep the GC log
    and `/tmp` on a fast local disk.
  false_alarms: A process that was suspended on purpose, as by a debugger or a sleeping laptop, looks the same.

examples:
  - name: 23 seconds on a tenth of a second of CPU
    given: {cpu.stalls: 1, cpu.longest_stall: 22.8s, cpu.longest_stall_cpu: 100ms}
    harm: {longest: 22.7s}
    expect: {outcome: fired, severity: critical, flags: []}
  - name: a hiccup
    given: {cpu.stalls: 1, cpu.longest_stall: 250ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/frozen-jdk11.log.gz
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
