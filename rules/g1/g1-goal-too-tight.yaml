title: The pause goal is too tight for G1 to meet
severity: warning
applies: {collector: g1}
triage: 4

params:
  tight: {default: 50ms, why: G1's fixed costs leave little of a shorter goal for copying.}
  floor_share: {default: 8%, why: G1 shrinks the young generation no further than 5% of the heap.}
  hopeless: {default: 5ms, why: So near the fixed costs eden swings widely and need not sit at its floor.}
  small_share: {default: 30%, why: Half of what G1 takes when the goal allows.}
  min_overhead: {default: 2%, why: A small eden that costs less does no harm.}

when:
  - flag.MaxGCPauseMillis * 1ms < tight
  - young.number >= 10
  - young.share <= small_share
  - any:
      - young.share <= floor_share
      - flag.MaxGCPauseMillis * 1ms <= hopeless
  - young.p90 > flag.MaxGCPauseMillis * 0.6ms
  - young.overhead >= min_overhead

leads_to: [tight-pause-goal, slow-copying, small-eden, long-pauses, time-lost]

finding: >-
  To meet {flag.MaxGCPauseMillis} ms, G1 shrank the young generation to {young.share} of the heap. One young
  pause in ten still takes {young.p90} or more. They typically come every {young.interval}, and cost {young.overhead} of the
  time[[{young.leaves_some_out:if}, without those that failed or came early]].
why: >-
  A pause has costs that no size removes. Below them, G1 only collects more often and promotes more.
costs: [young.overhead]
evidence:
  young.interval: a typical one
  young.overhead: a long one

fix:
  let:
    goal: round_up(clamp(5 * young.p90, tight, max(200ms, 2 * young.p90)), 10ms)
  benchmarked: true
  only_if: ["goal <= first_known(pauses.budget, goal)"]
  set: {MaxGCPauseMillis: goal / 1ms}
  reason: A goal of {goal} lies well above the fixed costs, so G1 can let eden grow.
  effect: Several times fewer pauses, and less time in them overall.
  cost: Single pauses may take up to {goal}.
  verify: Compare the time in pauses and the size of eden in the next log.
  otherwise: If pauses must be this short, move to ZGC (JDK 21 and later).

doc:
  means: >-
    `MaxGCPauseMillis` is so low that G1 has shrunk the young generation to almost nothing, and collects all the time.
  remedy: Relax the goal. If pauses must be this short, move to ZGC on JDK 21 or later.
  false_alarms: >-
    You may have chosen to pay throughput for short pauses. State the pause that you can bear with `--max-pause`.

examples:
  - name: a goal of 2 ms
    flags: -Xmx1g -XX:+UseG1GC -XX:MaxGCPauseMillis=2
    given: &tight {young.number: 800, young.share: 5%, young.p90: 9ms, young.overhead: 12%}
    expect: {outcome: fired, flags: ["-XX:MaxGCPauseMillis=50"]}
  - name: long pauses do not take the goal far beyond G1's own
    flags: -Xmx1g -XX:+UseG1GC -XX:MaxGCPauseMillis=20
    given: {<<: *tight, young.p90: 90ms}
    expect: {outcome: fired, flags: ["-XX:MaxGCPauseMillis=200"]}
  - name: a goal of 2 ms, and an eden that swings
    flags: -Xmx1g -XX:+UseG1GC -XX:MaxGCPauseMillis=2
    given: {<<: *tight, young.share: 13%}
    expect: {outcome: fired}
  - name: tight but met with a large eden
    flags: -Xmx1g -XX:+UseG1GC -XX:MaxGCPauseMillis=20
    given: {<<: *tight, young.share: 40%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/goal-too-tight-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms256m -Xmx256m -XX:MaxGCPauseMillis=1
    expect: {outcome: fired}
