title: OpenJ9 reports excessive GC activity
severity: critical
applies: {collector: openj9}
triage: 3

when:
  - j9.excessive > 0

sign_of: [crowded-heap]
leads_to: [old-generation-full, heap-exhausted, time-lost]

finding: OpenJ9 warned {j9.excessive} time(s) that it does little but collect.
why: After this warning it fails allocations on purpose, with an OutOfMemoryError.
evidence:
  j9.excessive: the warning

fix:
  use: heap
  otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

doc:
  means: OpenJ9 logged that nearly all of its time goes to collections that free little.
  remedy: Enlarge the heap, unless the report suspects a leak.

examples:
  - name: warned
    flags: -Xmx1g -Xgcpolicy:gencon
    given: {j9.excessive: 1, live.at_most: 1000MiB}
    expect: {outcome: fired, flags: [-Xmx2624m]}
  - name: never
    given: {j9.excessive: 0}
    expect: {outcome: clear}
