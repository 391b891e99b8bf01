title: Class metadata sets off collections as it grows
severity: info
applies: {not_collector: [epsilon, openj9]}
triage: 1

params:
  min_full_gcs: {default: 2, why: One at start-up is hardly worth a flag.}
  min_cycles: {default: 6, why: A few concurrent cycles cost next to nothing.}
  min_time: {default: 20ms, why: Less than this in all is harmless.}
  min_overhead: {default: 0.1%, why: In a long log a moment lost at start-up is no incident.}

when:
  - any:
      - metaspace.full_gcs >= min_full_gcs
      - metaspace.collections >= min_cycles
warning_when:
  - metaspace.full_gcs >= min_full_gcs
  - metaspace.time >= min_time
  - any:
      - metaspace.time / log.elapsed >= min_overhead
      - metaspace.time >= 10s

leads_to: [aborted-marking, long-pauses, time-lost]

finding: >-
  Class metadata set off {metaspace.collections} collection(s), {metaspace.full_gcs} of them Full GCs, and was seen to
  reach {metaspace.peak}. All the pauses that it set off, any young ones included, took {metaspace.time}.
why: >-
  MetaspaceSize, or PermSize before JDK 8, is only the first threshold for a collection, about 21 MB by default. It rises
  only one collection at a time. The size of the heap has no bearing on it.
costs: [metaspace.collections]
evidence:
  metaspace.collections: set off by metaspace

fix:
  - let:
      # The threshold counts committed space, JDK 8 logs only what is used, and more may load after the last GC.
      wanted: round_up(2.2 * metaspace.peak, 16MiB)
      threshold: min(wanted, first_known(metaspace.limit, wanted))
    benchmarked: true
    only_if: [jvm.jdk >= 8]
    set: {MetaspaceSize: threshold}
    reason: The first threshold then lies above the {metaspace.peak} that the classes need.
    effect: &none These collections should not happen.
    cost: None; the memory is taken only as classes are loaded.
    verify: The next log should have no collection with the cause Metadata GC Threshold.
  - only_if: [jvm.jdk_at_most <= 7]
    set: {PermSize: threshold}  # never the maximum, since more classes may have loaded after the last collection
    reason: The permanent generation then starts above the {metaspace.peak} at the last of them. Keep MaxPermSize above it.
    effect: *none
    cost: The permanent generation takes its memory from the start.
    verify: The permanent generation's size in the next log should not change.

doc:
  means: Collections run because classes are being loaded, and not because the heap is full.
  remedy: Set `MetaspaceSize` above what the application's classes need.
  false_alarms: In a service that runs for weeks, a few collections during start-up may not matter.

examples:
  - name: four Full GCs at start-up
    given: {metaspace.full_gcs: 4, metaspace.collections: 4, metaspace.time: 900ms, metaspace.peak: 120MiB,
      log.elapsed: 1min}
    expect: {outcome: fired, severity: warning, flags: ["-XX:MetaspaceSize=272m"]}
  - name: three cheap cycles
    given: {metaspace.full_gcs: 0, metaspace.collections: 3}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/metaspace-threshold-jdk17.log.gz
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m
    expect: {outcome: fired}
