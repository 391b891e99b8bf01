title: Pauses of over a second
severity: warning
is_total: true

params:
  critical_pause: {default: 10s, why: Health checks and cluster heartbeats time out about here.}

when:
  - goal.minds_pauses
  - not pauses.has_goal
  - pauses.long > 0

sign_of: [long-pauses]

finding: >-
  Full GCs aside, {pauses.long} pause(s) took over a second; the longest took {pauses.longest_ordinary}.
why: This collector has no pause goal, but a second is long for anything that answers requests.
costs: [pauses.long]
evidence:
  pauses.long: over a second

fix:
  - only_if: [pauses.longest_ordinary >= critical_pause]
    advice: >-
      A stop this long is an outage for any application. Check the host for swapping and lack of CPU at that time, and see in
      the table of pauses which kind it was.
  - only_if: [young.longest > 1s, cpu.longest_young_parallelism < cpu.young_parallelism / 3]
    advice: >-
      The longest young collection kept {cpu.longest_young_parallelism} CPUs busy, where those of 50 ms or more average
      {cpu.young_parallelism}. So its size is not the cause. Check the host at that time, and the pause's phases for work that one thread does.
  - only_if: [jvm.collector == "openj9"]
    advice: Unless this is a batch job (--goal throughput), a smaller nursery (-Xmn) has less to copy each time.
  - advice: >-
      Unless this is a batch job (--goal throughput), state what you can bear with --max-pause, and gcadvise
      sizes the young generation for it. Or move to G1 or ZGC on a current JDK, and remove the present collector's flag and its tuning.

seen_in: legacy-cms-cms-gc-06102014.log, in GCToolKit's test data
doc:
  means: A collector with no pause goal stopped the application for over a second.
  remedy: >-
    State what you can bear with `--max-pause`, and gcadvise sizes the young generation for it. Or move to G1 or ZGC on
    a current JDK. After a very long stop, check the host for swapping first.
  false_alarms: A batch job can bear more than a service. Say that it is one with `--goal throughput`.

examples:
  - name: a young pause of three seconds
    given: {pauses.has_goal: false, pauses.long: 2, pauses.longest_ordinary: 3s}
    expect: {outcome: fired, severity: warning}
  - name: the goal speaks for G1
    given: {pauses.has_goal: true, pauses.long: 2}
    expect: {outcome: clear}
  - name: a recorded run of Spark
    log: corpus/applications/examples/spark-serial-large-young.log.xz
    flags: -Xms3320m -Xmx3320m -XX:+UseSerialGC -Xmn1328m
    expect: {outcome: fired}
