title: Shenandoah slows the application down to keep up
severity: warning
applies: {collector: shenandoah}
triage: 8
per_incident: true

params:
  max_share: {default: 2%, why: A little pacing at the end of a cycle is routine.,
    goals: {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}

when:
  - stalls.paced_share > max_share

sign_of: [old-generation-full]
leads_to: [busy-collector]

finding: Pacing held the most affected thread back for {stalls.paced_share} of the time.
why: >-
  Threads that allocate faster than the collector frees are made to wait. This shows in no pause, and turning
  it off only buys degenerated cycles.
costs: [stalls.paced_share]
sites: allocation
evidence:
  stalls.paced_share: a thread is held back

fix:
  - use: concurrent-heap
    must_save: time
  - use: concurrent-threads
    otherwise: Give the JVM more CPUs, or allocate less.

doc:
  means: Shenandoah delays the threads that allocate, for a noticeable share of the time.
  remedy: Enlarge the heap, or give the collector more threads. Otherwise allocate less.
  false_alarms: >-
    The share is that of the thread that waited longest in each cycle. If that is a background thread, requests may not
    feel it.

examples:
  - name: a fifth of the time
    flags: -Xmx1g -XX:+UseShenandoahGC
    given: {stalls.paced_share: 20%, live.at_most: 400MiB}
    expect: {outcome: fired, flags: [-Xmx2g]}
  - name: routine
    given: {stalls.paced_share: 1%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/shenandoah/pacing-jdk21.log.gz
    flags: -XX:+UseShenandoahGC -Xms256m -Xmx256m
    expect: {outcome: fired}
