title: Bookkeeping for regions makes G1's pauses long
severity: info
applies: {collector: g1}
triage: 7

params:
  min_share: {default: 20%, why: It is normally a few percent.}

when:
  - phases.are_slow
  - phases.serial >= min_share

sign_of: [tight-pause-goal]
leads_to: [long-pauses]

finding: Freeing the collected regions and clearing their cards took {phases.serial} of the slow pauses.
why: This work grows with the number of regions, and on JDK 8 one thread does most of it.
evidence:
  phases.slow_pauses: over the goal
  phases.serial: the bookkeeping

fix:
  use: larger-regions
  otherwise: Later JDKs do this work in parallel.

doc:
  means: Much of G1's slow pauses goes to choosing, clearing and freeing regions.
  remedy: Use larger regions, so that there are fewer of them, or move to a later JDK.

examples:
  - name: thousands of small regions
    flags: -Xmx16g -XX:+UseG1GC
    given: {phases.are_slow: true, phases.serial: 35%, g1.region_size: 1MiB}
    expect: {outcome: fired, says: G1HeapRegionSize=2m}
  - name: a small part
    given: {phases.are_slow: true, phases.serial: 15%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/serial-phase-slow-jdk8.log
    flags: -XX:+UseG1GC -Xms2g -Xmx2g -Xmn1500m -XX:G1HeapRegionSize=1m -XX:MaxGCPauseMillis=1
    expect: {outcome: fired}
