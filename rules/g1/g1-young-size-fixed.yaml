title: A young generation of a fixed or least size keeps G1 from adapting
severity: info
applies: {collector: g1}
triage: 5

params:
  max_variation: {default: 3%, why: Left alone G1 resizes eden after nearly every pause.}
  max_overhead: {default: 5%, why: A well-sized service loses 1% or 2%.,
    goals: {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}

when:
  - young.is_fixed
  # The logged size varies even so, since a collection may come before eden is full.
  - any: [flags.fix_young_size, young.looks_fixed, "first_known(young.variation, 0) <= max_variation"]
  - young.number >= 2
warning_when:
  - any:
      - phases.slow_pauses / pauses.number > 5%
      - g1.evacuation_failures > 0
      - min(pauses.overhead, 2 * young.overhead) > max_overhead  # in all, and mostly in young ones
      - young.is_cramped
sure_when:
  - flags.fix_young_size
doubt: G1 would not choose this size by itself, but the flags were not given. --flags would show whether one fixes it.

leads_to: [slow-copying, small-eden, long-pauses, time-lost]
explains: [g1-goal-too-tight, g1-evacuation-failure]

finding: >-
  In young collections after start-up[[{young.leaves_some_out:if} that neither failed nor came early]], the young
  generation is typically {young.size}, {young.share} of the heap. Nine in ten of them take {young.p90} or less[[, against a goal of
  {pauses.goal}]].[[{g1.ran_out_of_regions:if} It was not made smaller in time to leave free regions for its survivors.]]
why: >-
  G1 resizes the young generation to steer its pauses, and to keep room to copy into and to mark in. Options that size the young
  generation, such as -Xmn and NewRatio, take that away.
costs: [phases.slow_pauses]
evidence:
  phases.slow_pauses: over the goal, and eden hardly shrinks
  young.overhead: eden hardly changes

fix:
  - use: g1-untuned-and-unshared
  - use: g1-untuned
    benchmarked: true
  - only_if: [phases.slow_pauses / pauses.number > 5%]
    must_save: pauses
    remove: [NewSize, MaxNewSize, NewRatio]
    reason: G1 then sizes the young generation to meet the pause goal.
    effect: "[[Pauses should move toward {pauses.goal}.]]"
    cost: If G1 shrinks eden, collections come more often, and the time in pauses may rise in all.
    verify: &varies Eden's size should change from pause to pause in the next log.
    benchmarked: true
  - only_if: ["first_known(g1.evacuation_failures, 0) == 0"]
    must_save: time
    remove: [NewSize, MaxNewSize, NewRatio]
    reason: G1 then lets the young generation grow as far as the pause goal allows.
    effect: Fewer young collections.
    cost: Each may be somewhat longer, up to the goal.
    verify: *varies
    benchmarked: true
  - only_if: [g1.evacuation_failures > 0]
    must_not_slow_if: [phases.slow_pauses / pauses.number <= 5%]
    remove: [NewSize, MaxNewSize, NewRatio]
    reason: G1 then shrinks the young generation when the heap has little room for its survivors.
    effect: Evacuation should find room.
    cost: Young collections may run more often.
    verify: *varies
    otherwise: Remove -Xmn, NewSize, MaxNewSize, NewRatio, G1NewSizePercent and G1MaxNewSizePercent from the JVM's options.
  - only_if: [flags.fix_young_size, sizing.is_known]
    advice: For shorter pauses, less must survive them. An allocation profile shows which code makes the objects that do.

doc:
  means: >-
    An option holds the size of G1's young generation. This is only a note unless pauses are too long or too frequent.
  remedy: Remove `-Xmn`, `NewSize`, `MaxNewSize` and `NewRatio`, and let G1 choose.
  false_alarms: >-
    Without `--flags`, a fixed size is inferred from a young generation that never changes. A very steady load can look
    the same.

examples:
  - name: -Xmn with a missed goal
    flags: -Xmx4g -Xmn2g -XX:+UseG1GC
    given: &fixed {young.is_fixed: true, young.number: 100, young.variation: 0, phases.slow_pauses: 40,
      pauses.number: 100}
    expect: {outcome: fired, severity: warning, flags: [], removes: [-Xmn2g]}
  - name: too few collections to show the variation
    flags: -Xmx4g -Xmn2g -XX:+UseG1GC
    given: {<<: *fixed, young.number: 3, young.variation: null}
    expect: {outcome: fired, removes: [-Xmn2g]}
  - name: G1 sizes it
    flags: -Xmx4g -XX:+UseG1GC
    given: {<<: *fixed, young.is_fixed: false}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/young-size-fixed-jdk8.log
    flags: -XX:+UseG1GC -Xms1g -Xmx1g -Xmn200m -XX:MaxGCPauseMillis=50 -XX:+AlwaysPreTouch
    expect: {outcome: fired}
