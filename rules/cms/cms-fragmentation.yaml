title: The old generation is fragmented
severity: by-harm
scale: failures
applies: {collector: cms}
triage: 3
per_incident: true

params:
  min_share: {default: 25%, why: If nearly all failures found the old generation full that is the thing to fix.}
  small_chunk: {default: 10%, why: Unfragmented free space is mostly one chunk.}

when:
  - cms.fragmented_failures > 0
  - cms.fragmented_share >= min_share
sure_when:
  - cms.largest_chunk_share < small_chunk
doubt: This is inferred from the free space. Free-list statistics would show the largest chunk shrinking.

leads_to: [old-generation-full, long-pauses, time-lost]
explains: [cms-cycles-futile, allocation-spike]

finding: >-
  {cms.fragmented_failures} collection(s) failed with about {cms.free_at_failure} of the old generation free[[, though
  nineteen in twenty young collections promote {promotion.usual} or less]].[[ The largest free chunk fell to {cms.largest_chunk_share} of the free space.]]
why: >-
  CMS never moves old objects, so its free space breaks into pieces too small for a large object. Only a
  single-threaded Full GC compacts it, and then it starts again.
costs: [cms.fragmented_failures]
evidence:
  cms.fragmented_failures: failed with room to spare
  cms.largest_chunk_share: the largest chunk, in words of 8 bytes

fix:
  - let:
      # The Full GCs sample the live set at chance moments, and G1 needs free regions at its peak too.
      heap_wanted: max(2.6 * live.at_most, clamp(2 * first_known(live.highest, 0), heap.max, 2 * heap.max))
    benchmarked: true
    only_if: [jvm.jdk >= 8, goal.allows_more_heap]
    set:
      UseG1GC: true
      G1ReservePercent: 25  # large objects that fragment CMS also survive in bursts
      MaxHeapSize: round_up(heap_wanted, power_of_two_below(heap_wanted / 64))
    reason: >-
      No tuning of CMS ends fragmentation. G1 compacts as it goes, given free regions beside the
      {live.at_most} that is live[[ ({live.highest} at its highest)]].
    effect: The failed promotions and their Full GCs should stop.
    cost: G1 needs a little more CPU and native memory. Try it under load first.
    verify: The next log should have no Full GC. If it shows humongous allocations, run gcadvise on it again.
  - use: cms-earlier-cycle
    advice: &upgrade Earlier cycles only put fragmentation off. The cure is G1 on JDK 8 or later, in place of CMS and all its flags.
    otherwise: *upgrade

doc:
  means: Survivors could not be promoted, although the old generation had enough free space in total.
  remedy: Move to G1 on JDK 8 or later. Earlier CMS cycles only put the next failure off.
  false_alarms: >-
    Fragmentation is inferred from the free space, unless the log has free-list statistics (`-XX:PrintFLSStatistics=1`
    on JDK 8). A sudden burst of promotion can look the same.

examples:
  - name: a third was free
    jdk: 8
    flags: -Xmx4g -Xmn1g -XX:+UseConcMarkSweepGC
    given: &pieces {cms.fragmented_failures: 3, cms.fragmented_share: 100%, live.at_most: 2GiB}
    expect: {outcome: fired, flags: ["-XX:+UseG1GC", "-XX:G1ReservePercent=25", -Xmx5376m]}
  - name: the Full GCs missed the peak of the live set
    jdk: 8
    flags: -Xmx4g -Xmn1g -XX:+UseConcMarkSweepGC
    given: {<<: *pieces, live.at_most: 1GiB, live.highest: 3GiB}
    expect: {outcome: fired, flags: ["-XX:+UseG1GC", "-XX:G1ReservePercent=25", -Xmx6g]}
  - name: one among many failures of a full heap
    given: {<<: *pieces, cms.fragmented_share: 5%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/fragmentation-jdk8.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms112m -Xmx112m -Xmn12m -XX:CMSInitiatingOccupancyFraction=30 -XX:+UseCMSInitiatingOccupancyOnly -XX:CMSMaxAbortablePrecleanTime=20 -XX:CMSWaitDuration=50
    expect: {outcome: fired}
