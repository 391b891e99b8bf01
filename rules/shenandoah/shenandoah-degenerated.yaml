title: Shenandoah had to finish cycles with the application stopped
severity: by-harm
scale: failures
applies: {collector: shenandoah}
triage: 8

params:
  repeated: {default: 3, why: Shenandoah starts its cycles earlier after a failure or two.}
  critical_pause: {default: 5s, formerly: costly, why: Shenandoah was chosen so that such stops do not happen.}

when:
  - stalls.degenerated > 0
warning_when:
  - stalls.degenerated >= repeated

sign_of: [old-generation-full]
leads_to: [fallback-full-gcs, busy-collector, long-pauses, time-lost]
explains: [shenandoah-pacing]

finding: "{stalls.degenerated} cycle(s) degenerated into a pause, for {stalls.degenerated_time} in all."
why: The heap filled before the concurrent cycle was done, so the rest of it ran as a pause.
costs: [stalls.degenerated]
sites: allocation
evidence:
  stalls.degenerated: the rest of the cycle, as a pause

fix:
  - use: concurrent-heap
    benchmarked: true
  - use: concurrent-threads
    otherwise: Give the JVM more memory or more CPUs, or allocate less.

doc:
  means: Shenandoah ran out of free memory during a cycle, and finished it in a pause.
  remedy: Enlarge the heap, or give the collector more threads. Otherwise allocate less.
  false_alarms: A few of these while the collector learns the load after start-up may not come back.

examples:
  - name: a heap that lasts half a cycle
    flags: -Xmx1g -XX:+UseShenandoahGC
    given: {stalls.degenerated: 9, live.at_most: 500MiB, allocation.peak_rate: 1GiB/s, cycles.duration: 800ms}
    expect: {outcome: fired, flags: [-Xmx2g]}
  - name: none
    given: {stalls.degenerated: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/shenandoah/degenerated-jdk17.log.gz
    flags: -XX:+UseShenandoahGC -Xms192m -Xmx192m -XX:+UnlockExperimentalVMOptions -XX:-ShenandoahPacing
    expect: {outcome: fired}
