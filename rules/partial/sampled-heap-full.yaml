title: The old generation is full, and Full GCs do not empty it
severity: warning
triage: 3

params:
  min_full_gcs: {default: 3, why: Fewer are no pattern.}
  min_fill: {default: 90%, why: A row may come some time after its Full GC.}
  min_overhead: {default: 5%, why: CMS counts the short pauses of its cycles as Full GCs.}
  thrashing: {default: 50%, why: The application hardly runs between them.}

when:
  - samples.full_gcs >= min_full_gcs
  - samples.old_fill >= min_fill
  - samples.full_peak >= min_overhead
critical_when:
  - samples.full_peak >= thrashing

sign_of: [old-generation-full, thrashing]
explains: [sampled-overhead-high]

finding: >-
  After {samples.full_gcs} Full GCs the old generation is still {samples.old_fill} full[[, and they took
  {samples.full_overhead} of the time]].
why: >-
  The heap is full of live data, so each Full GC frees next to nothing and the next follows at once. Counters cannot
  tell whether the heap is too small or the program leaks.
sites: kept
evidence:
  samples.full_gcs: Full GCs that leave it full

fix:
  only_if: [heap.max_is_stated, not concluded.native_memory_short]
  set: {MaxHeapSize: 2 * heap.max}
  reason: Twice a heap that is too small is never more than twice what is enough.
  effect: The Full GCs should stop, unless the program leaks.
  cost: The process can take all of the larger heap, so check the memory limit.
  verify: In a GC log of the next run, the heap after a Full GC should level off.
  advice: A heap dump (jcmd PID GC.heap_dump FILE) shows what fills the heap. Take it before you restart.
  otherwise: >-
    Take a heap dump (jcmd PID GC.heap_dump FILE) to see what fills the heap, and restart the JVM. If that data is
    meant to be there, double -Xmx.

doc:
  means: >-
    `jstat`, a crash report or a server's log shows repeated Full GCs that leave the old generation full.
  remedy: >-
    Take a heap dump (`jcmd PID GC.heap_dump FILE`) before you restart the JVM. If that data is meant to be there,
    enlarge the heap.
  false_alarms: If the program leaks, a larger heap only lasts longer. These files cannot tell.

examples:
  - name: thrashing
    flags: -Xmx2g
    given: &full {samples.full_gcs: 10, samples.old_fill: 99%, samples.full_peak: 94%}
    expect: {outcome: fired, severity: critical, flags: [-Xmx4g]}
  - name: Full GCs that make room
    given: {<<: *full, samples.old_fill: 40%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/partial/jdk21/jstat-full-gcutil.txt
    expect: {outcome: fired}
