title: Live data keeps growing, a suspected leak
severity: info
applies: {not_collector: epsilon}
triage: 1

params:
  min_growth: {default: 10%, why: Less is lost in the noise of the samples.}
  min_persistence: {default: 35%, why: A cache that fills up slows down long before the log ends.}
  max_persistence: {default: 300%, why: A leap at the end of a slow drift is a surge of load.}
  min_steadiness: {default: 70%, why: A leak rises all along; a change of load is one step.}
  max_retained: {default: 50%, why: An application that keeps most of what it allocates is loading data.}
  long_enough: {default: 30min, why: Caches and pools are still filling in a younger log.}
  min_fill: {default: 60%, why: Growth in a heap this full needs attention however short the log.}
  min_drift: {default: 20%, why: A slow leak in a large heap is small only beside the heap.}
  most_of_a_day: {default: 20h, why: The day's load rises for no longer than half of it.}
  urgent: {default: 6h, why: The JVM will not last until the next working day.}
  shortest: {default: 20s, why: A program that fills its heap sooner is loading data.}
  imminent: {default: 10min, why: Nobody can act in less.}
  nearly_full: {default: 85%, why: The next burst of allocation finds no room.}
  sudden: {default: 100, why: A leak that had gone on all the time would have filled the heap long before.}
  steep: {default: 35%, why: As much again would fill the heap.}

when:
  # A JVM that is started again and again, and grows each time, may as well leak as load.
  - any: ["first_known(live.growth_span, shortest) >= shortest", log.lives >= 3]
  - any:
      - live.growth >= min_growth
      - live.growth * live.room >= min_drift * live.latest
  - any:
      - live.growth >= min_growth
      - live.growth_span >= most_of_a_day
  - live.steadiness >= min_steadiness
  - live.persistence <= max_persistence
  - any:
      - live.persistence >= min_persistence
      - live.rose_to_ceiling
  - any:
      - live.retained_share < max_retained
      - live.growth_span >= long_enough
  - any:
      - live.latest_fill >= min_fill
      - live.growth >= steep
      - live.growth_span >= long_enough
  # Growth that was last seen early in the log may have been a cache filling.
  - any:
      - live.latest_fill >= min_fill
      - live.growth_span >= min(0.6 * log.elapsed, long_enough)
  - any:
      - heap.max_is_known
      - live.latest_fill >= min_fill
      - live.growth_span >= long_enough
warning_when:
  - any: [heap.max_is_known, live.latest_fill >= min_fill]
  - live.growth >= min_growth
  # A morning's rising load looks the same, but seldom doubles the live set.
  - any:
      - live.latest_fill >= 50%
      - live.growth >= steep
      - live.growth * live.room >= live.latest / 2
      - live.growth_span >= most_of_a_day
critical_when:
  - live.growth >= min_growth
  - heap.max_is_known
  - live.latest_fill >= min_fill
  - any: [live.latest_fill >= nearly_full, live.time_left < urgent]
  - any: [live.latest_fill >= nearly_full, live.time_left < imminent, live.growth_span >= long_enough]
sure_when:
  - live.growth_span >= long_enough
  - live.latest_fill >= min_fill
doubt: >-
  A cache that is still filling looks the same, and so does a program that loads its data. Two class histograms some minutes apart
  (jcmd PID GC.class_histogram) would show what grows.
doubts:
  - when: [log.uptime >= sudden * live.growth_span]
    says: >-
      The JVM had been up for {log.uptime}, and the rise was brief beside that. So look first for a request or a job that began just before it.
cannot_tell: The live data rose steadily, and the log is too short to tell a leak from a rising load.
concludes: leak

leads_to: [crowded-heap, old-generation-full, thrashing, heap-exhausted, small-eden, busy-collector, long-pauses, time-lost]
explains: [g1-marking-late, g1-humongous-pressure, survivor-recopying, old-smaller-than-live, cms-fragmentation]

finding: >-
  What survives collection rose[[ from about {live.before_growth}]] to {live.latest}[[, most of the way within {live.growth_span} outside GC
  pauses]]. The room for long-lived data is {live.latest_fill} full[[{live.room_is_assumed:if}, if it is {live.room}]].[[ At its trend of {live.growth_per_minute} a minute, the heap is full in
  {live.time_left}.]]
why: >-
  The application keeps references to more and more objects, and no collector may free those. A larger
  heap only puts off the OutOfMemoryError.
costs: [heap.crowded_pauses]
sites: leak
evidence:
  live.growth: the floor rises

fix:
  - only_if: [flag.HeapDumpOnOutOfMemoryError]
    advice: >-
      No flag cures this. Look at what retains the most in a heap dump. This JVM writes one at its first OutOfMemoryError, so see
      whether there is one already. If not, take one (jcmd PID GC.heap_dump FILE).
  - advice: >-
      No flag cures this. Take a heap dump (jcmd PID GC.heap_dump FILE) and look at what retains the most;
      -XX:+HeapDumpOnOutOfMemoryError captures one if the JVM dies first.

doc:
  means: What is left in the heap after collections rises steadily, and does not level off.
  remedy: >-
    No flag cures a leak, so gcadvise advises none. Take a heap dump (`jcmd PID GC.heap_dump FILE`) and look at what
    retains the most.
  false_alarms: >-
    A cache that is still filling looks the same, and so does a program that loads its data slowly. Two class histograms
    some minutes apart (`jcmd PID GC.class_histogram`) show what grows.

examples:
  - name: a steady rise over two hours
    flags: -Xmx2g
    given: &leak {live.growth: 40%, live.steadiness: 100%, live.persistence: 95%, live.retained_share: 1%,
      live.growth_span: 2h, live.latest_fill: 65%, live.rose_to_ceiling: false}
    expect: {outcome: fired, severity: warning, flags: [], says: No flag cures this}
  - name: seconds from full
    flags: -Xmx2g
    given: {<<: *leak, live.growth_span: 50s, live.latest_fill: 92%}
    expect: {outcome: fired, severity: critical}
  - name: a rise of a few seconds
    flags: -Xmx2g
    given: {<<: *leak, live.growth_span: 4s, log.lives: 1, live.latest_fill: 92%}
    expect: {outcome: clear}
  - name: a cache that levels off
    flags: -Xmx2g
    given: {<<: *leak, live.persistence: 5%}
    expect: {outcome: clear}
  - name: full within hours
    flags: -Xmx2g
    given: {<<: *leak, live.time_left: 100min}
    expect: {outcome: fired, severity: critical}
  - name: a morning's rise in a roomy heap
    flags: -Xmx8g
    given: {<<: *leak, live.growth: 15%, live.growth_span: 8h, live.latest_fill: 35%, live.latest: 2867MiB, live.room: 8GiB,
      log.elapsed: 10h}
    expect: {outcome: fired, severity: info}
  - name: a slow leak in a large heap
    flags: -Xmx8g
    given: {<<: *leak, live.growth: 8%, live.growth_span: 23h, live.latest_fill: 34%, live.latest: 2785MiB, live.room: 8GiB,
      log.elapsed: 10h}
    expect: {outcome: fired, severity: info}
  - name: loading data at start-up
    flags: -Xmx2g
    given: {<<: *leak, live.retained_share: 80%, live.growth_span: 20s}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/memory-leak-jdk8.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms160m -Xmx160m -Xmn24m -XX:CMSInitiatingOccupancyFraction=50 -XX:+UseCMSInitiatingOccupancyOnly -XX:CMSMaxAbortablePrecleanTime=100
    expect: {outcome: fired}
  - name: a steep and straight rise in a heap that is still half empty
    log: corpus/shenandoah/memory-leak-jdk21.log.gz
    flags: -XX:+UseShenandoahGC -Xms160m -Xmx160m
    expect: {outcome: fired}
