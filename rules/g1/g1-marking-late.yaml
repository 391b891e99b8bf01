title: G1 starts marking too late
severity: by-harm
applies: {collector: g1}
triage: 4
per_incident: true

params:
  max_fill: {default: 70%, why: With more live data no start is early enough.}
  min_start: {default: 55%, why: G1's own first threshold is 45%.}
  last_moment: {default: 90%, why: The old generation has by then squeezed eden to its minimum.}
  costly: {default: 5%, why: Without a failure only the time in pauses shows the harm.}
  min_slack: {default: 15%, why: There must be room to start earlier and still find garbage.}

when:
  - any:
      - pauses.failures > 0
      - cycles.start_fill >= last_moment
  - any:
      - pauses.failures > 0
      - young.overhead > costly
  - live.fill < max_fill
  - cycles.start_fill >= min_start
  - cycles.start_fill - live.fill >= min_slack
  # Humongous allocation fills the heap in leaps, so marking looks late whatever its threshold.
  - any:
      - not concluded.humongous
      - flag.InitiatingHeapOccupancyPercent > 60
  - not first_known(cycles.never_rest, false)
  - not concluded.spike
  - not concluded.heap_too_small

leads_to: [old-generation-full, squeezed-eden, time-lost]
explains: [g1-humongous-fragmentation]

finding: >-
  The old generation typically filled {cycles.start_fill} of the heap with no marking under way yet, though a collection
  of it left only {live.collected} ({live.share}).[[{heap.has_squeezed_eden:if} In {heap.crowded_pauses} pause(s) the heap was so
  full that it squeezed eden.]]
why: >-
  Old garbage can be freed only after a marking cycle. If that starts when the heap is nearly full, promotion
  takes the rest before it ends.
costs: [heap.crowded_pauses]
sites: allocation
evidence:
  cycles.start_fill: the heap is already this full
  live.collected: most of it was garbage

fix:
  - only_if: [young.is_fixed, young.share > 60%]
    remove: [NewSize, MaxNewSize, NewRatio]
    reason: With {young.share} of the heap fixed as young, the old generation runs out before it reaches any threshold.
    effect: Marking starts in time, so evacuation failures and Full GCs should stop.
    cost: Young collections may run more often.
    verify: In the next log, mixed collections should follow each cycle, with no Full GC.
  - only_if: [young.share > 63%, not chosen.G1MaxNewSizePercent]
    advice: >-
      The young generation takes {young.share} of the heap, and G1 by itself stops at 60%. Remove -Xmn, NewSize or
      NewRatio, so that the old generation can reach the threshold for marking.
  - use: g1-earlier-marking
    only_if: [jvm.jdk >= 9]
    set: {G1UseAdaptiveIHOP: false}
    reason: >-
      Marking that always starts at {start} of the heap leaves room for what is promoted until mixed
      collections free the old generation. Adaptive sizing would move that threshold again.
    benchmarked: true
  - use: g1-earlier-marking
    benchmarked: true
  - use: heap
    otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

doc:
  means: The heap has room for the live data, but G1 begins to look for old garbage only when it is nearly full.
  remedy: >-
    Start marking earlier. If a fixed young generation keeps the old one below the threshold, remove that size first.
  false_alarms: >-
    A burst of allocation that is too brief to be recognised as one can fill the heap just as a cycle starts.

examples:
  - name: a threshold of 90
    flags: -Xmx1g -XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=90
    given: &late {pauses.failures: 5, live.fill: 30%, live.share: 30%, cycles.start_fill: 90%, cycles.safe_start: 50%}
    expect: {outcome: fired, flags: ["-XX:InitiatingHeapOccupancyPercent=49", "-XX:-G1UseAdaptiveIHOP"]}
  - name: JDK 8 has no adaptive threshold
    jdk: 8
    flags: -Xmx1g -XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=90
    given: *late
    expect: {outcome: fired, flags: ["-XX:InitiatingHeapOccupancyPercent=49"]}
  - name: no failure yet, but eden is squeezed
    flags: -Xmx1g -XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=94
    given: {<<: *late, pauses.failures: 0, cycles.start_fill: 94%, young.overhead: 12%}
    expect: {outcome: fired}
  - name: the heap is simply full
    given: {<<: *late, live.fill: 80%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/marking-late-jdk25.log.gz
    flags: -XX:+UseG1GC -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=95 -XX:-G1UseAdaptiveIHOP
    expect: {outcome: fired}
