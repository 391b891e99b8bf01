title: Scavenges turn into global collections
severity: warning
applies: {collector: openj9}
triage: 6

when:
  - j9.percolations > 0

sign_of: [old-generation-full]
leads_to: [full-gcs, long-pauses, time-lost]

finding: "{j9.percolations} scavenge(s) became global collections because the tenure space could not take the survivors."
why: A global collection marks and sweeps the whole heap with the application stopped.
costs: [full.forced]
evidence:
  j9.percolations: the scavenge is given up

fix:
  use: heap
  verify: The next log should have no percolate-collect for lack of tenure space.
  otherwise: Find what the application was doing at those times. A larger heap would leave more room for it.

doc:
  means: OpenJ9 could not run a young collection, and collected the whole heap instead.
  remedy: Enlarge the heap, so that the old generation has room for the survivors.
  false_alarms: OpenJ9 also does this for reasons other than room, such as unloading classes.

examples:
  - name: tenure is too small
    flags: -Xmx1g -Xgcpolicy:gencon
    given: {j9.percolations: 4, live.at_most: 600MiB}
    expect: {outcome: fired, flags: [-Xmx1568m]}
  - name: none
    given: {j9.percolations: 0}
    expect: {outcome: clear}
