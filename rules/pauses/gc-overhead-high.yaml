title: Too much time goes to GC pauses
severity: warning
is_total: true

params:
  max_overhead: {default: 5%, why: A well-sized service loses 1% or 2%.,
    goals: {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}
  max_in_a_minute: {default: 15%, why: A bad minute matters even when the average is good.,
    goals: {throughput: &whole {default: 100%, why: Only the whole of a job counts.}}}
  critical_overhead: {default: 15%, why: Users feel this in every request.,
    goals: {throughput: {default: 30%, why: The job takes nearly half as long again as its work.}}}
  critical_in_a_minute: {default: 50%, why: For that minute the service is as good as down.,
    goals: {throughput: *whole}}
  min_elapsed: {default: 10s, why: A few pauses at start-up are no outage.}
  min_total: {default: 50ms, why: In a log of a moment one pause is a large share and means nothing.}

when:
  - any:
      - pauses.overhead > max_overhead
      - pauses.worst_minute > max_in_a_minute
      - pauses.spoil_busy_time
      - pauses.miss_throughput_budget
  # The longer the pauses, the fewer of them show that it is no chance.
  - any: [pauses.number >= 10, pauses.total >= 200ms]
  - any: [pauses.number >= 5, pauses.total >= 1s]
  - pauses.total >= min_total

sign_of: [time-lost]

finding: >-
  GC pauses took {pauses.total} of {log.elapsed}[[ ({pauses.overhead})]][[, and
  {pauses.worst_minute_if_longer} of the worst minute]].[[ Without idle stretches, that is {pauses.busy_overhead} of the time.]][[{young.dominate:if}
  Over the whole log, most of it goes to young collections. After start-up, nineteen in twenty of those leave
  {young.surviving} or less alive.]][[{young.dominate:if}{young.mostly_overflows:if} The survivor space overflows in {young.full_survivor_share} of them,
  so {promotion.share} of the allocation is promoted.]]
why: Every thread stands still during a pause, so this time is lost to throughput and added to latency.
costs: [pauses.costly]
sites: allocation
evidence:
  pauses.costly: the costliest pauses

fix:
  - use: whole-heap
  - use: grown-heap
  - use: best-generations
    benchmarked: true
  - use: g1-untuned-and-unshared
  - use: g1-untuned
  - use: throughput-collector
  - use: roomier-heap
  - use: roomier-generations
  - use: stated-heap
  - use: stated-generations
  - use: larger-eden
    only_if: [not sizing.is_known, young.overhead > pauses.overhead / 2]
  - otherwise: >-
      Start with the costliest kind in the table of pauses. An allocation profile shows what keeps the collector busy.

doc:
  means: Pauses take too large a share of the whole run, or of its worst minute, or miss your throughput budget.
  remedy: >-
    If the report names a cause above this finding, treat that. Otherwise take the remedy that it chose by its forecast.
    If none pays, an allocation profile shows what keeps the collector busy.
  false_alarms: >-
    A batch job can bear more than a service. Say that it is one with `--goal throughput`. A log of a few seconds is
    mostly start-up.

examples:
  - name: a fifth of the time
    given: &busy {pauses.overhead: 20%, pauses.number: 400, pauses.total: 12s, pauses.worst_minute: 20%,
      pauses.miss_throughput_budget: false}
    harm: {seconds: 12s, share: 20%, elapsed: 1min}
    expect: {outcome: fired, severity: critical}
  - name: one bad minute in a week
    given: {<<: *busy, pauses.overhead: 0.1%, pauses.worst_minute: 30%}
    expect: {outcome: fired, severity: warning}
  - name: just under both thresholds
    given: {<<: *busy, pauses.overhead: 4.9%, pauses.worst_minute: 14%, pauses.spoil_busy_time: false}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/cycles-futile-jdk11.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms256m -Xmx256m -Xmn64m -XX:CMSInitiatingOccupancyFraction=20 -XX:+UseCMSInitiatingOccupancyOnly
    expect: {outcome: fired}
