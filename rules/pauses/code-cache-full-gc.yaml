title: The code cache sets off Full GCs
severity: by-harm
triage: 1

params:
  long_pause: {default: 200ms, why: Shorter pauses pass unnoticed unless they are frequent.}
  max_overhead: {default: 1%, why: Frequent short ones add up.}

when:
  - full.code_cache > 0

leads_to: [long-pauses, time-lost]

finding: >-
  The code cache set off {full.code_cache} Full GC(s), which stopped the application for {full.code_cache_time}.
why: >-
  From JDK 20 only a collection of the whole heap frees compiled code. The JVM asks for one whenever the code cache has
  grown by SweeperThreshold percent, however empty the heap.
costs: [full.code_cache]
evidence:
  full.code_cache: set off by the code cache

fix:
  - only_if: [full.code_cache_full > 0]
    advice: The code cache was nearly full. Double -XX:ReservedCodeCacheSize, or remove it if it is below the default of 240m.
  - only_if: ["first_known(flag.SweeperThreshold, 15) < 50"]
    set: {SweeperThreshold: 50}
    reason: The code cache then grows by half of its room before it asks for a collection.
    effect: Few or none of these Full GCs.
    cost: Code that is no longer used stays longer, within ReservedCodeCacheSize.
    verify: Count the Full GCs with the cause CodeCache GC Threshold in the next log.
    otherwise: Raise -XX:ReservedCodeCacheSize, or move to G1, which frees code without a Full GC.

doc:
  means: Full GCs ran to free compiled code, and not because the heap was full.
  remedy: >-
    Let the code cache grow further between collections, or enlarge it if it is nearly full. G1 frees code without a
    Full GC.
  false_alarms: In a service that runs for weeks, a few of these during warm-up may not matter.

examples:
  - name: a second and a half, three times
    jdk: 21
    flags: -XX:+UseSerialGC
    given: &swept {full.code_cache: 3, full.code_cache_time: 4.7s, full.code_cache_full: 0}
    harm: {longest: 1.7s}
    expect: {outcome: fired, severity: warning, flags: ["-XX:SweeperThreshold=50.0"]}
  - name: brief ones at start-up
    jdk: 21
    flags: -XX:+UseSerialGC
    given: *swept
    harm: {longest: 40ms}
    expect: {outcome: fired, severity: info, flags: []}
  - name: none
    given: {full.code_cache: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/serial/code-cache-jdk21.log
    flags: -XX:+UseSerialGC -Xms384m -Xmx384m -XX:ReservedCodeCacheSize=4m
    expect: {outcome: fired}
