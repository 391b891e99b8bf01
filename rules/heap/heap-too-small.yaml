title: The heap is too small for the live data
severity: warning
applies: {not_collector: epsilon}
triage: 2
per_incident: true

params:
  min_fill: {default: 70%, why: Above this every collector spends most of its effort on data that stays.}
  min_marked_fill: {default: 65%, why: No threshold for G1's marking lies safely above that.}
  min_sure_fill: {default: 55%, why: An upper bound that may be this far off proves nothing.}
  tight: {default: 80%, why: With less room a little more live data makes the collector thrash.}
  full: {default: 92%, why: A JVM whose log ends with less room has died or is about to.}
  aged: {default: 12h, why: A heap that was too small from the start would have filled in the first day's load.}

when:
  - any: [live.fill >= min_fill, heap.fails_beside_reserve, concluded.futile_marking]
  - any: [live.fill >= min_marked_fill, heap.fails_beside_reserve]
  - any: [live.fill >= min_fill, not concluded.humongous]
  - first_known(live.sure_fill, 100%) >= min_sure_fill
  - heap.is_at_ceiling
  - heap.is_under_pressure
  - not concluded.leak
critical_when:
  - live.final_share >= full
  - any: [pauses.failures > 0, full.forced > 0]
sure_when:
  - live.collected_is_exact
doubt: >-
  That figure is an upper bound, taken after concurrent cycles. A Full GC at the peak of the load
  (jcmd PID GC.run) would measure it.
doubts:
  - when: [log.uptime >= aged, "not first_known(live.was_let_go, false)"]
    says: >-
      The JVM was in this state after {log.uptime} of uptime. If a leak or a runaway request filled the heap, a larger one will only last
      longer. A heap dump (jcmd PID GC.heap_dump FILE) would tell.
  - when: [live.is_rising, "first_known(log.uptime, 0) < aged"]
    says: >-
      The live data rose steadily, as it does when a program loads data. If it fills the larger heap too, it is a leak.
concludes: heap_too_small

leads_to: [crowded-heap, old-generation-full, thrashing, heap-exhausted, small-eden, busy-collector, long-pauses, time-lost]

finding: >-
  A collection of the old generation left {live.collected} in use, which is {live.share} of the
  heap at its largest ({heap.max}).[[ The fullest left {live.fullest}.]][[{jvm.divides_heap:if} The old generation has {heap.old_committed} of the heap.]][[{live.room_is_assumed:if}
  The log does not state the old generation's size, so the room for long-lived data is taken as {live.room}.]][[ The
  data comes in surges: a quarter of these collections left {live.lean} or less.]][[ Before any came near that, they typically left only {live.earlier}.]]
why: >-
  A collector frees only what is dead. While there is so little to free it soon runs again, and any burst of
  allocation finds no room. No other tuning helps until the heap is larger or the live data smaller.
costs: [heap.crowded_pauses]
sites: kept
evidence:
  live.collected: what is left after collecting

fix:
  - use: concurrent-heap
    only_if:
      - any: [jvm.collector == "zgc", jvm.collector == "shenandoah"]
    benchmarked: true
  # With room to spare, memory is bought only if the forecast shows a gain.
  - use: heap-from-start
    only_if: &grew-with-room [heap.growth_full_gcs > 0, live.fill < tight, live.collected_is_exact, sizing.is_known]
    must_save: time
    reason: A heap of {new_heap} fills more slowly beside the live data. Starting with all of it spares the Full GCs that it grows by.
  - use: roomier-generations
    only_if: *grew-with-room
    reason: A heap of {new_heap} has room for a young generation of {sizing.young_at_enough}, and needs no Full GC to grow.
  - only_if: *grew-with-room
    set: {InitialHeapSize: heap.max}
    reason: The heap grew by way of Full GCs. Starting with all of it spares those.
    effect: Fewer Full GCs.
    cost: The process takes the memory from the start.
    verify: Compare the number of Full GCs and the time in pauses in the next log.
  - use: heap
    only_if: &copes [jvm.relies_on_full_gc, live.fill < tight, live.collected_is_exact, sizing.is_known, goal.allows_more_heap]
    must_save: time
    reason: A heap of {new_heap} fills more slowly beside the live data, so Full GCs come less often.
  - use: best-generations
    only_if: *copes
  - use: roomier-generations
    only_if: *copes
  - only_if: *copes
    advice: >-
      The live data still fits with room to spare. If it is going to grow, raise -Xmx. Otherwise hold less: a heap dump
      (jcmd PID GC.heap_dump FILE) shows what fills it.
  - use: heap-from-start
    only_if: [heap.started_small]
  - use: g1-heap-from-start
  - use: heap
    otherwise: >-
      Give the JVM more memory, or hold less: a heap dump (jcmd PID GC.heap_dump FILE) shows what fills it.
    benchmarked: true
  - use: same-heap

doc:
  means: The heap is at its maximum, live data takes most of it, and the collector is struggling.
  remedy: >-
    Enlarge the heap. If there is no memory for that, hold less data: a heap dump (`jcmd PID GC.heap_dump FILE`) shows
    what fills it.
  false_alarms: >-
    A leak looks the same if it filled the heap within seconds, or before the log began. A larger heap then only lasts
    longer, and the finding names that doubt. After concurrent cycles, the live data is only an upper bound.

examples:
  - name: 800 MiB live in 1 GiB
    flags: -Xms1g -Xmx1g -XX:+UseG1GC
    given: &full {live.fill: 78%, live.at_most: 800MiB, heap.old_max: 1GiB, heap.is_at_ceiling: true,
      heap.is_under_pressure: true}
    expect: {outcome: fired, flags: [-Xms2112m, -Xmx2112m]}
  - name: no memory to grow into
    flags: -Xmx1g -XX:+UseG1GC
    memory: 1400MiB
    given: *full
    expect: {outcome: fired, flags: [], says: ask for at least}
  - name: most of it was promoted during the last cycle
    given: {<<: *full, live.collected_is_exact: false, live.sure_fill: 30%}
    expect: {outcome: clear}
  - name: full but calm
    given: {<<: *full, heap.is_under_pressure: false}
    expect: {outcome: clear}
  - name: just under the threshold
    given: {<<: *full, live.fill: 69%, heap.fails_beside_reserve: false}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/heap-too-small-jdk8.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms96m -Xmx96m
    expect: {outcome: fired}
