title: Young collections run too often
severity: warning
applies: {not_collector: [zgc, shenandoah, epsilon]}
triage: 7
per_incident: true

params:
  very_short: {default: 50ms, why: At this pace even short pauses add up and objects have no time to die.}
  short: {default: 500ms, why: Tolerable unless the pauses are costly.}
  costly: {default: 5%, why: With this much time in young pauses fewer of them is the first thing to try.}
  noticeable: {default: 2%, why: Frequent collections that cost less are not worth memory.,
    goals: {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}

when:
  - young.number >= 20
  - young.interval < short
  - any:
      - young.overhead >= noticeable
      - young.busy_overhead >= 5 * noticeable
  - any:
      - young.interval < very_short
      - young.usual_overhead > costly
      - young.overhead > 2 * costly

sign_of: [small-eden, squeezed-eden, costly-young-gcs, held-up-pauses]
leads_to: [time-lost]

finding: >-
  After start-up, an eden of about {young.eden} is typically collected every {young.interval}. Young pauses take
  {young.overhead} of the whole time[[{young.leaves_some_out:if}, without those that failed or came early]].[[{log.is_partly_idle:if}
  Without idle stretches, that is {young.busy_overhead}.]][[{young.mostly_survives:if} Most objects outlive them: the median
  one frees {young.freed_share} of eden.]][[{promotion.is_early:if} Objects are promoted early: {promotion.share} of the allocation reaches
  the old generation, where {promotion.died_share} of it died.]]
why: >-
  A young pause costs what survives it, not what was allocated. Where most objects die young, a larger eden means
  fewer pauses of much the same length. Where they survive, each pause grows with eden.
costs: [young.overhead]
sites: allocation
evidence:
  young.interval: one from the middle of the log
  young.overhead: a long one

fix:
  - only_if: [jvm.collector == "g1", flags.fix_young_size, young.share < 30%]
    must_save: time
    remove: [NewSize, MaxNewSize, NewRatio]
    reason: G1 then lets the young generation grow as far as the pause goal allows.
    effect: Several times fewer young collections.
    cost: Each may be somewhat longer, up to the goal.
    verify: Compare the time between young collections in the next log.
  - only_if: [jvm.collector == "g1", chosen.G1MaxNewSizePercent, flag.G1MaxNewSizePercent < 30, pauses.over_goal == 0,
      "young.p90 < first_known(pauses.goal, 1s) / 4"]
    must_save: time
    remove: [G1MaxNewSizePercent]
    reason: The cap keeps eden small though pauses are far below the goal.
    effect: Several times fewer young collections.
    cost: Each may be somewhat longer, up to the goal.
    verify: Compare the time between young collections in the next log.
  - use: whole-heap
  - use: grown-heap
  - use: best-generations
    benchmarked: true
  - use: g1-untuned-and-unshared
  - use: g1-untuned
  - use: throughput-collector
  - use: roomier-heap
  - use: roomier-generations
    benchmarked: true
  - use: stated-heap
  - use: stated-generations
  - use: larger-eden
    only_if: [not sizing.is_known]
  - only_if: [jvm.collector == "g1", young.share < 4%]
    advice: >-
      G1 by itself keeps the young generation at 5% of the heap or more, so an option holds it down. Remove
      -Xmn, MaxNewSize, NewRatio or G1MaxNewSizePercent; with --flags the report names the one.
    otherwise: An allocation profile (JFR or async-profiler) shows which code makes the garbage.
  - only_if: [sizing.is_known, sizing.enough_heap <= heap.max]
    advice: >-
      By the forecast, more heap would save too little to pay for itself. An allocation profile (JFR or async-profiler) shows which code
      makes the garbage.

doc:
  means: Eden fills so quickly that young collections follow each other closely and take a noticeable share of the time.
  remedy: >-
    Remove options that keep the young generation small, or take the larger size that the report chose by its forecast.
    If none pays, an allocation profile shows which code makes the garbage.
  false_alarms: >-
    A batch job can bear more than a service. Say that it is one with `--goal throughput`. A benchmark that allocates
    flat out fills any eden quickly.

examples:
  - name: a tiny -Xmn in a large heap
    flags: -Xmx1g -Xmn16m -XX:+UseParallelGC
    given: &hectic {young.p90: 2ms, young.number: 900, young.interval: 20ms, young.overhead: 4.5%, young.size: 16MiB,
      young.share: 1.6%, live.at_most: 100MiB}
    expect: {outcome: fired, flags: [-Xmn400m, -Xms800m]}
  - name: the old generation has been full
    flags: -Xms1g -Xmx1g -Xmn16m -XX:+UseParallelGC
    given: {<<: *hectic, live.ceiling: 1000MiB, heap.max_is_known: true}
    expect: {outcome: fired, flags: []}
  - name: frequent but cheap
    given: {<<: *hectic, young.overhead: 1%, young.busy_overhead: 1%}
    expect: {outcome: clear}
  - name: a calm pace
    given: {<<: *hectic, young.interval: 200ms, young.usual_overhead: 1%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/young-too-small-jdk8.log.gz
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m -Xmn6m
    expect: {outcome: fired}
