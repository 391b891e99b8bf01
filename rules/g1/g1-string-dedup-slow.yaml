title: String deduplication makes G1's pauses long
severity: warning
applies: {collector: g1}
triage: 4

params:
  min_share: {default: 40%, why: It is normally a few percent.}

when:
  - any:
      - phases.are_slow
      - phases.are_costly
  - phases.deduplication >= min_share

sign_of: [held-up-pauses]
leads_to: [costly-young-gcs, long-pauses, time-lost]

finding: String Dedup Fixup took {phases.deduplication} of the slow pauses.
why: >-
  Before JDK 17, every pause goes through the whole table of deduplicated strings, so it grows with the number of distinct
  strings and not with eden.
costs: [phases.deduplication]
evidence:
  phases.pauses_judged: a slow pause
  phases.deduplication: the deduplication

fix:
  only_if: ["first_known(live.ceiling / heap.max, 0) < 75%"]
  set: {UseStringDeduplication: false}
  reason: Pauses no longer go through the table.
  effect: Pauses should lose the {phases.deduplication} that this takes.
  cost: Equal strings are no longer shared, so more data is live. Watch the heap after mixed collections.
  verify: Compare young pauses in the next log.
  otherwise: >-
    Run with -XX:-UseStringDeduplication and room in the heap for the strings that it shares now, or move to JDK 17, which does
    this work outside pauses.

doc:
  means: Much of G1's pause time goes to `-XX:+UseStringDeduplication`.
  remedy: >-
    Switch deduplication off and leave room in the heap for the strings that it shares now. Or move to JDK 17, which
    does this work outside pauses.

examples:
  - name: nearly all of each pause
    jdk: 11
    flags: -Xmx6g -XX:+UseG1GC -XX:+UseStringDeduplication
    given: {phases.are_slow: true, phases.deduplication: 95%}
    expect: {outcome: fired, flags: ["-XX:-UseStringDeduplication"]}
  - name: a small part
    given: {phases.are_slow: true, phases.deduplication: 5%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/string-dedup-jdk11.log.gz
    flags: -XX:+UseG1GC -Xms640m -Xmx640m -XX:+UseStringDeduplication -XX:StringDeduplicationAgeThreshold=1 -XX:+AlwaysPreTouch
    expect: {outcome: fired}
