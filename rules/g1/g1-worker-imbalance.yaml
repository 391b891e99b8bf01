title: One GC thread works while the others wait
severity: warning
applies: {collector: g1}
triage: 7

params:
  min_share: {default: 20%, why: Workers normally finish within a few percent of each other.}

when:
  - phases.are_slow
  - phases.termination >= min_share

sign_of: [tight-pause-goal, held-up-pauses]
leads_to: [slow-copying, costly-young-gcs, long-pauses, time-lost]

finding: The GC threads spent {phases.termination} of the slow pauses waiting for the last of them.
why: A long linked list or queue can be followed by one thread only, so more threads do not help.
costs: [phases.termination, phases.slow_pauses]
evidence:
  phases.slow_pauses: over the goal
  phases.termination: the waiting

fix:
  advice: Replace long linked structures (LinkedList, unbounded linked queues) with arrays or trees.

doc:
  means: In G1's slow pauses, most GC threads spend much of their time waiting for the last one.
  remedy: Replace long linked structures, such as a `LinkedList` or an unbounded linked queue, with arrays or trees.
  false_alarms: With more GC threads than free CPUs, threads also wait for one that is not running.

examples:
  - name: a long list
    given: {phases.are_slow: true, phases.termination: 48%}
    expect: {outcome: fired, flags: []}
  - name: evenly shared
    given: {phases.are_slow: true, phases.termination: 5%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/worker-imbalance-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms512m -Xmx512m -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
    expect: {outcome: fired}
