title: The young generation leaves too little for the live data
severity: warning
applies: {collector: [parallel, serial, cms]}
triage: 2
per_incident: true

params:
  min_old_fill: {default: 85%, why: A fuller old generation takes hardly any promotion.}
  max_fill: {default: 70%, why: With more the whole heap is too small.}

when:
  - any:
      - live.collected / heap.old_max >= min_old_fill
      - full.is_stuck
  - live.fill < max_fill
  - heap.is_at_ceiling
  - heap.is_under_pressure

leads_to: [old-generation-full, thrashing, long-pauses, time-lost]
explains: [cms-cycles-futile]

finding: >-
  A collection left {live.collected} in use, which is only {live.share} of the heap, but the old generation holds {heap.old_max}.
why: >-
  When the old generation cannot take what might be promoted, young collections turn into Full GCs. Parallel learns how much
  that is only from young collections, so one large promotion at start-up can keep it in Full GCs for good.
costs: [cms.promotion_failures]
evidence:
  live.collected: the old generation stays full

fix:
  - let:
      # Parallel runs a Full GC in place of a young one unless the old generation has room for a padded average of its
      # promotions. That can exceed all of eden, and stays so while only Full GCs run.
      new_young: clamp(min(heap.max - 2 * live.collected, (heap.max - live.collected) / 3), heap.max / 5, heap.max / 3)
    set: {NewSize: new_young}
    reason: A young generation of {new_young} leaves the old one room beyond the live data.
    effect: Most of the Full GCs should become young collections.
    cost: Eden is smaller, so those come more often.
    verify: Compare the number of Full GCs in the next log.
    otherwise: Make the young generation smaller, or the heap larger.
    benchmarked: true

doc:
  means: >-
    The heap would be large enough, but so much of it is given to the young generation that the live data fills the old
    one.
  remedy: Make the young generation smaller, or the heap larger.
  false_alarms: A leak passes through this state on its way to filling the whole heap.

examples:
  - name: -Xmn takes three quarters
    flags: -Xmx1g -Xmn768m -XX:+UseParallelGC
    given: &squeezed {live.collected: 300MiB, heap.old_max: 256MiB, live.fill: 44%, heap.is_at_ceiling: true, heap.is_under_pressure: true}
    expect: {outcome: fired, flags: [-Xmn242m]}
  - name: Parallel is stuck in Full GCs, with a quarter of the old generation free
    flags: -Xms1g -Xmx1g -XX:NewRatio=1 -XX:+UseParallelGC
    given: &stuck {<<: *squeezed, live.collected: 380MiB, heap.old_max: 512MiB, live.fill: 55%, full.is_stuck: true}
    expect: {outcome: fired, flags: [-Xmn215m]}
  - name: young collections run between its Full GCs
    flags: -Xms1g -Xmx1g -XX:NewRatio=1 -XX:+UseParallelGC
    given: {<<: *stuck, full.is_stuck: false}
    expect: {outcome: clear}
  - name: the whole heap is full
    given: {<<: *squeezed, live.fill: 95%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/old-smaller-than-live-jdk8.log
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m -Xmn192m
    expect: {outcome: fired}
