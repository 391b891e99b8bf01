title: A backlog of reference writes makes G1's pauses long
severity: warning
applies: {collector: g1}
triage: 4

params:
  most: {default: 60%, why: Pauses within the goal have one cause only if it takes most of them.}
  min_share: {default: 20%, why: G1 means to keep it under 10% of the goal.}

when:
  - any:
      - phases.are_slow
      - phases.are_costly
  - any:
      - phases.are_slow
      - phases.update_rs >= most
  - phases.update_rs >= min_share

sign_of: [tight-pause-goal, held-up-pauses]
leads_to: [costly-young-gcs, long-pauses, time-lost]
explains: [g1-scan-rs-slow]

finding: Working off cards that the application had dirtied took {phases.update_rs} of the slow pauses.
why: >-
  Each write of a reference into an old object leaves a card to be examined. What the background threads
  have not done by the next pause is done in it.
costs: [phases.update_rs]
evidence:
  phases.pauses_judged: a slow pause
  phases.update_rs: the backlog

fix:
  only_if: [flag.G1RSetUpdatingPauseTimePercent > 5]
  set: {G1RSetUpdatingPauseTimePercent: 5}
  reason: More of the cards are examined while the application runs.
  effect: This phase should halve.
  cost: More CPU in the background, and application threads may have to help.
  verify: Compare the phase's time in the next log.
  otherwise: Look for large old arrays or maps that are rewritten all the time.

doc:
  means: Much of G1's pause time goes to catching up with references that the application has written.
  remedy: >-
    Move more of this work to the background threads. If that is not enough, look for large old arrays or maps that are
    rewritten all the time.
  false_alarms: The background threads also fall behind when the host is short of CPU.

examples:
  - name: half of the pause
    flags: -XX:+UseG1GC
    given: {phases.are_slow: true, phases.update_rs: 50%}
    expect: {outcome: fired, flags: ["-XX:G1RSetUpdatingPauseTimePercent=5"]}
  - name: pauses meet the goal
    given: {phases.are_slow: false, phases.update_rs: 50%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/update-rs-slow-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms512m -Xmx512m -XX:MaxGCPauseMillis=50 -XX:G1RSetUpdatingPauseTimePercent=90 -XX:G1ConcRefinementThreads=0 -XX:-G1UseAdaptiveConcRefinement -XX:G1ConcRefinementGreenZone=100000
    expect: {outcome: fired}
