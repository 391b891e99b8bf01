title: Concurrent marking was aborted
severity: by-harm
applies: {collector: g1}
is_total: true

when:
  - g1.mark_aborts > 0
  - cycles.overtaken > 0

sign_of: [aborted-marking]

finding: A Full GC overtook a marking cycle {g1.mark_aborts} time(s), and the work was thrown away.
why: >-
  The abort is not a fault of its own: it says that a Full GC came before the cycle was done. JDK 21 and later
  also print one at a normal exit, which is not counted.
costs: []
evidence:
  cycles.overtaken: the Full GC that overtook it
  g1.mark_aborts: marking gives up

fix:
  - use: g1-earlier-marking
    only_if: [full.forced > 0]
    otherwise: Remove the cause of that Full GC, which its line names.

doc:
  means: A Full GC interrupted G1's concurrent marking, whose work was lost.
  remedy: Remove the cause of that Full GC, which its log line names. If the heap was full, start marking earlier.

examples:
  - name: overtaken twice
    flags: -Xmx1g -XX:+UseG1GC
    given: {g1.mark_aborts: 2, cycles.overtaken: 2, full.forced: 2, cycles.start_fill: 80%, cycles.safe_start: 38%, live.share: 25%}
    expect: {outcome: fired, flags: ["-XX:InitiatingHeapOccupancyPercent=38"]}
  - name: the abort at exit
    given: {g1.mark_aborts: 0, cycles.overtaken: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/marking-late-jdk25.log.gz
    flags: -XX:+UseG1GC -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=95 -XX:-G1UseAdaptiveIHOP
    expect: {outcome: fired}
