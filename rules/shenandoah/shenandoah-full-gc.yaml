title: Shenandoah fell back to Full GCs
severity: by-harm
scale: failures
applies: {collector: shenandoah}
triage: 8

params:
  repeated: {default: 3, why: "Two in a row are one attempt, and one may be chance."}

when:
  - full.forced > 0
warning_when:
  - full.forced >= repeated

sign_of: [old-generation-full, fallback-full-gcs]
leads_to: [thrashing, long-pauses, time-lost]

finding: "{full.forced} Full GC(s) stopped the application for {full.forced_time}, the longest for {full.longest}."
why: This is the last resort, taken when even a degenerated cycle freed too little.
costs: [full.forced]
evidence:
  full.forced: a Full GC for lack of room

fix:
  use: concurrent-heap
  otherwise: Give the JVM more memory. On JDK 25, -XX:ShenandoahGCMode=generational needs less.

doc:
  means: Shenandoah stopped the application and compacted the whole heap.
  remedy: Give the JVM more memory.

examples:
  - name: twice
    flags: -Xmx1g -XX:+UseShenandoahGC
    given: {full.forced: 2, live.at_most: 600MiB}
    expect: {outcome: fired, flags: [-Xmx2g]}
  - name: none
    given: {full.forced: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/shenandoah/full-gc-jdk17.log.gz
    flags: -XX:+UseShenandoahGC -Xms128m -Xmx128m
    expect: {outcome: fired}
