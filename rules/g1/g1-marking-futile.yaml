title: G1 keeps marking and finds little to free
severity: by-harm
applies: {collector: g1}
triage: 6

params:
  min_cycles: {default: 8, why: A few in a row happen at start-up.}
  max_spacing: {default: 2, why: G1 needs about two young collections to start the next cycle.}
  max_freed: {default: 3%, why: G1 itself finds less than 5% not worth collecting.}
  min_duty: {default: 2%, why: Cycles that lie hours apart cost nothing however few collections come between them.}
  max_duty: {default: 5%, why: Marking then takes CPU that the application may miss.}

when:
  - cycles.number >= min_cycles
  - cycles.spacing <= max_spacing
  - cycles.freed_share < max_freed
  - humongous.cycle_share < 50%
  - first_known(cycles.duty, min_duty) >= min_duty
warning_when:
  - &no-failures first_known(pauses.failures, 0) == 0  # else the heap needs every cycle
  - first_known(cycles.duty, max_duty) >= max_duty
concludes: futile_marking

sign_of: [crowded-heap]

finding: >-
  {cycles.number} marking cycles ran[[ for {cycles.duty} of the whole log]], and the median one freed {cycles.freed_share} of
  the heap. They typically start at {cycles.usual_start} of it.
why: What a cycle leaves is enough to start the next. Marking burns CPU for nothing.
costs: [cycles.paused]
evidence:
  cycles.number: yet another cycle

fix:
  - only_if: [*no-failures, flag.InitiatingHeapOccupancyPercent < 45, "first_known(live.share, cycles.start_fill) < 35%"]
    remove: [InitiatingHeapOccupancyPercent]
    reason: G1's own threshold lies above the live set, so marking starts only when garbage has gathered.
    effect: Far fewer cycles.
    cost: Less room is left while a cycle runs.
    verify: Count the cycles in the next log, and check that no Full GC appears.
  - let:
      start: max(first_known(live.share, cycles.start_fill) + 12%, 45%)
    must_save: time
    only_if:
      - *no-failures
      - start <= 75%
      - start > flag.InitiatingHeapOccupancyPercent * 1%
    set: {InitiatingHeapOccupancyPercent: ceil(start / 1%)}
    reason: Marking then starts only when garbage has gathered above the live set.
    effect: Far fewer cycles.
    cost: Less room is left while a cycle runs.
    verify: Count the cycles in the next log, and check that no Full GC appears.
  - use: roomier-heap
    otherwise: The live data lies above any safe threshold, so only a larger heap would give the marking a rest.

doc:
  means: G1 runs one marking cycle after another, and each frees almost nothing.
  remedy: >-
    Raise the threshold for marking above the live data, or remove a threshold that you set. If there is no room for
    that, enlarge the heap.
  false_alarms: A log that covers only the loading of long-lived data looks the same, since nothing has died yet.

examples:
  - name: a threshold of 20 under a live set of 40%
    jdk: 8
    flags: -Xmx4g -XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=20
    given: &futile {cycles.number: 90, cycles.spacing: 1, cycles.freed_share: 0.2%, humongous.cycle_share: 0, live.share: 40%}
    expect: {outcome: fired, flags: ["-XX:InitiatingHeapOccupancyPercent=52"]}
  - name: a heap that runs full is not told to mark later
    flags: -Xmx4g -XX:+UseG1GC
    given: {<<: *futile, pauses.failures: 8}
    expect: {outcome: fired, flags: []}
  - name: an idle JVM
    given: {<<: *futile, cycles.duty: 0.002%}
    expect: {outcome: clear}
  - name: busy cycles that do free memory
    given: {<<: *futile, cycles.freed_share: 12%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/marking-futile-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms256m -Xmx256m -XX:InitiatingHeapOccupancyPercent=10
    expect: {outcome: fired}
