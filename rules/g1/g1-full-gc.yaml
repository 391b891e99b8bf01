title: G1 fell back to Full GCs
severity: by-harm
scale: failures
applies: {collector: g1}
triage: 8

params:
  repeated: {default: 3, why: "Two in a row are one attempt, and one may be chance."}

when:
  - full.forced > 0
warning_when:
  - full.forced >= repeated

sign_of: [old-generation-full, fallback-full-gcs, held-up-pauses]
leads_to: [aborted-marking, thrashing, long-pauses, time-lost]

finding: >-
  {full.forced} Full GC(s) for lack of room stopped the application for {full.forced_time}, the longest for
  {full.longest}.[[ The median one freed {full.freed_share} of the heap.]]
why: >-
  G1 is meant to free the old generation by marking and mixed collections. A Full GC is its last resort, and
  before JDK 10 it runs on one thread.
costs: [full.forced]
evidence:
  full.forced: a Full GC for lack of room

fix:
  - use: g1-earlier-marking
    only_if: [full.freed_share > 30%]
  - use: heap
    otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

doc:
  means: G1 could not free memory in time, so it stopped the application and compacted the whole heap.
  remedy: >-
    If the report names a cause above this finding, treat that. Otherwise start marking earlier, or enlarge the heap.

examples:
  - name: little is freed
    flags: -Xmx1g -XX:+UseG1GC
    given: {full.forced: 3, full.freed_share: 25%, live.at_most: 680MiB}
    expect: {outcome: fired, flags: [-Xmx1792m]}
  - name: one of ten milliseconds
    given: {full.forced: 1}
    harm: {seconds: 10ms, longest: 10ms}
    expect: {outcome: fired, severity: info, flags: []}
  - name: none
    given: {full.forced: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/marking-late-jdk25.log.gz
    flags: -XX:+UseG1GC -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=95 -XX:-G1UseAdaptiveIHOP
    expect: {outcome: fired}
