title: Scanning remembered sets makes G1's pauses long
severity: warning
applies: {collector: g1}
triage: 4

params:
  most: {default: 60%, why: Pauses within the goal have one cause only if it takes most of them.}
  min_share: {default: 30%, why: It is normally a small part.}

when:
  - any:
      - phases.are_slow
      - phases.are_costly
  - any:
      - phases.are_slow
      - phases.scan_rs >= most
  - phases.scan_rs >= min_share

sign_of: [tight-pause-goal, held-up-pauses]
leads_to: [costly-young-gcs, long-pauses, time-lost]

finding: Finding the references into the collected regions took {phases.scan_rs} of the slow pauses.
why: >-
  The more references cross from one region to another, the more there is to scan. On JDK 14 and later this
  includes the cards that the application has just written to.
costs: [phases.scan_rs]
evidence:
  phases.pauses_judged: a slow pause
  phases.scan_rs: the scanning

fix:
  use: larger-regions
  otherwise: Look for large old structures that point at many young objects.

doc:
  means: Much of G1's pause time goes to finding the references that point into the regions being collected.
  remedy: >-
    Use larger regions, so that fewer references cross between them. If they cannot grow, look for large old structures
    that point at many young objects.
  false_alarms: On JDK 14 and later this phase also includes recent writes, which larger regions do not reduce.

examples:
  - name: half of the pause
    flags: -Xmx8g -XX:+UseG1GC
    given: {phases.are_slow: true, phases.scan_rs: 50%, g1.region_size: 4MiB}
    expect: {outcome: fired, flags: ["-XX:G1HeapRegionSize=8m"]}
  - name: a small part
    given: {phases.are_slow: true, phases.scan_rs: 25%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/update-rs-slow-jdk17.log.gz
    flags: -XX:+UseG1GC -Xms512m -Xmx512m -XX:MaxGCPauseMillis=50 -XX:G1RSetUpdatingPauseTimePercent=90 -XX:G1ConcRefinementThreads=0 -XX:-G1UseAdaptiveConcRefinement -XX:G1ConcRefinementGreenZone=100000
    expect: {outcome: fired}
