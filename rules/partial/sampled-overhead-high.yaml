title: Too much time goes to collections
severity: warning
is_total: true

params:
  max_overhead: {default: 10%, why: These files often cover only a busy moment.}
  max_in_a_minute: {default: 15%, why: A bad minute matters even when the average is good.}
  min_time: {default: 1s, why: In a moment a few pauses are a large share and mean nothing.}
  critical_share: {default: 50%, why: The service is then as good as down.}
  critical_time: {default: 5s, why: A few pauses at start-up are no outage.}

when:
  - samples.gc_time >= min_time
  - any:
      - samples.overhead > max_overhead
      - samples.worst_minute > max_in_a_minute
critical_when:
  - samples.gc_time >= critical_time
  - any:
      - samples.overhead > critical_share
      - samples.worst_minute > critical_share

sign_of: [time-lost]

finding: >-
  Collections took at least {samples.gc_time}[[ of {samples.elapsed}]][[ ({samples.overhead})]].
why: Every thread stands still during a pause, so this time is lost to throughput and added to latency.
evidence:
  samples.gc_time: the costliest

fix:
  advice: Only a GC log shows why. Turn it on, and give it to gcadvise after the next busy time.

doc:
  means: >-
    `jstat` or a server's log shows that collections take too much of the time.
  remedy: Only a GC log shows why. Turn one on, and give it to gcadvise after the next busy time.
  false_alarms: A short sample may have caught only a start-up or a single busy moment.

examples:
  - name: a third of the time
    given: &busy {samples.gc_time: 20s, samples.overhead: 33%, samples.worst_minute: 33%}
    expect: {outcome: fired, severity: warning}
  - name: a busy moment at start-up
    given: {<<: *busy, samples.gc_time: 200ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/partial/jdk21/jstat-full-gc.txt
    expect: {outcome: fired}
