title: Scanning roots makes G1's pauses long
severity: warning
applies: {collector: g1}
triage: 4

params:
  most: {default: 60%, why: Pauses within the goal have one cause only if it takes most of them.}
  min_share: {default: 25%, why: It is normally a few percent.}
  min_pause: {default: 10ms, why: In shorter pauses the fixed cost of roots always shows.}

when:
  - any:
      - phases.are_slow
      - phases.are_costly
  - any:
      - phases.are_slow
      - phases.root_scan >= most
  - phases.root_scan >= min_share
  - any:
      - phases.slow_p90 >= min_pause
      - phases.are_costly

sign_of: [tight-pause-goal, held-up-pauses]
leads_to: [costly-young-gcs, long-pauses, time-lost]
explains: [g1-worker-imbalance]

finding: Scanning thread stacks, compiled code and the JVM's tables took {phases.root_scan} of the slow pauses.
why: Roots are scanned in full in every pause, whatever the size of eden.
costs: [phases.root_scan]
evidence:
  phases.pauses_judged: a slow pause
  phases.root_scan: the scanning

fix:
  advice: >-
    No GC flag shortens this. Run fewer threads or shallower stacks, or load fewer classes and intern fewer
    strings. -Xlog:gc+phases=trace names the root.

doc:
  means: Much of G1's pause time goes to finding the references in thread stacks, classes and the JVM's own tables.
  remedy: >-
    No GC flag shortens this. Run fewer threads or shallower stacks, load fewer classes, or intern fewer strings.
    `-Xlog:gc+phases=trace` names the slow root.
  false_alarms: Root scanning comes first in a pause, so a GC thread that waits for a CPU can be counted here.

examples:
  - name: thousands of threads
    given: {phases.are_slow: true, phases.root_scan: 70%, phases.slow_p90: 300ms}
    expect: {outcome: fired, flags: []}
  - name: a small part
    given: {phases.are_slow: true, phases.root_scan: 20%, phases.slow_p90: 300ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/root-scan-slow-jdk8.log
    flags: -XX:+UseG1GC -Xms128m -Xmx128m -XX:MaxGCPauseMillis=50
    expect: {outcome: fired}
