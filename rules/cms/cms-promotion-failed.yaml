title: Survivors did not fit the old generation
severity: by-harm
scale: failures
applies: {collector: cms}
triage: 6

params:
  repeated: {default: 3, why: CMS learns from a failure or two.}

when:
  - cms.promotion_failures > 0
warning_when:
  - cms.promotion_failures >= repeated

sign_of: [old-generation-full]
leads_to: [thrashing, long-pauses, time-lost]

finding: >-
  {cms.promotion_failures} young collection(s) could not promote the survivors, which forces a Full GC.[[ The log marks {cms.double_failures} such pause(s) as a
  concurrent mode failure too.]]
why: The young collection is undone, which is slow, and then the whole heap is compacted on a single thread.
costs: [cms.promotion_failures]
evidence:
  cms.promotion_failures: promotion failed

fix:
  - use: cms-earlier-and-shorter-cycle
  - use: cms-earlier-cycle
  - use: heap
    otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

doc:
  means: A young collection found no room in the old generation for the objects that it had to promote.
  remedy: Let cycles start earlier, or enlarge the heap. If the old generation had free space, see `cms-fragmentation`.

examples:
  - name: the old generation was nearly full
    flags: -Xmx2g -XX:+UseConcMarkSweepGC
    given: {cms.promotion_failures: 2, cycles.start_fill: 90%, cycles.safe_start: 55%, live.collected: 500MiB, heap.old_max: 1500MiB}
    expect: {outcome: fired, flags: ["-XX:CMSInitiatingOccupancyFraction=50", "-XX:+UseCMSInitiatingOccupancyOnly"]}
  - name: none
    given: {cms.promotion_failures: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/fragmentation-jdk8.log.gz
    expect: {outcome: fired}
