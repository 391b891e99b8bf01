title: G1 ran out of regions to copy into
severity: by-harm
scale: failures
applies: {collector: g1}
triage: 8

params:
  repeated: {default: 3, why: G1 learns from a failure or two.}
  critical_pause: {default: 5s, formerly: costly, why: G1 was chosen so that such stops do not happen.}

when:
  - g1.evacuation_failures > 0
warning_when:
  - g1.evacuation_failures >= repeated

sign_of: [old-generation-full]
leads_to: [fallback-full-gcs, long-pauses, time-lost]

finding: >-
  {g1.evacuation_failures} pause(s) found no free region for the survivors (to-space exhausted), and took
  {g1.evacuation_failure_time}.
why: >-
  G1 frees a region by copying its live objects out. With nowhere to copy to, it leaves them in place and calls
  the region old, which is slow and brings a Full GC closer.
costs: [g1.evacuation_failures]
sites: allocation
evidence:
  g1.evacuation_failures: evacuation failed

fix:
  - let:
      # Room for all of eden to survive at once.
      young_share: (100% - first_known(cycles.start_fill, live.share)) / 2
    only_if: [young.share > 50%, young_share >= 25%, "not first_known(young.is_fixed, false)", not cycles.had_started]
    set: {G1MaxNewSizePercent: floor(young_share / 1%)}
    reason: >-
      The young generation takes {young.share} of the heap, so when much of it survives there is nowhere to copy it. At
      {young_share} there is room for all of it.
    effect: Evacuation should find room, and the Full GCs that follow it should stop.
    cost: Young collections run more often.
    verify: The next log should have no evacuation failure.
  - let:
      reserve: clamp(1.5 * first_known(g1.peak_copied / heap.max, 0), 20%, 30%)
    only_if:
      - first_known(live.share, 0) + reserve < 75%
      - reserve >= flag.G1ReservePercent * 1% + 5%  # a smaller step changes nothing
    set: {G1ReservePercent: ceil(reserve / 1%)}
    reason: >-
      G1 keeps {reserve} of the heap free for survivors[[; one pause copied up to {g1.peak_copied}]].
    effect: Evacuation should find room.
    cost: The young generation is smaller, and on JDK 9 and later marking starts earlier.
    verify: The next log should have no evacuation failure.
  - use: heap
    otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

doc:
  means: >-
    During a pause, G1 had no free region left for the surviving objects. Logs call this "To-space exhausted" or
    "Evacuation Failure".
  remedy: >-
    If the report names a cause above this finding, treat that. Otherwise cap the young generation, keep a larger
    reserve of free regions, or enlarge the heap.

examples:
  - name: a burst of survivors
    flags: -Xmx1g -XX:+UseG1GC
    given: {g1.evacuation_failures: 2, g1.peak_copied: 170MiB, live.share: 30%, full.forced: 0, g1.evacuation_failure_time: 90ms}
    expect: {outcome: fired, severity: warning, flags: ["-XX:G1ReservePercent=25"]}
  - name: one brief failure
    given: {g1.evacuation_failures: 1}
    harm: {seconds: 30ms, longest: 30ms}
    expect: {outcome: fired, severity: info, flags: []}
  - name: none
    given: {g1.evacuation_failures: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/marking-late-jdk25.log.gz
    flags: -XX:+UseG1GC -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=95 -XX:-G1UseAdaptiveIHOP
    expect: {outcome: fired}
