title: Full GCs take seconds
severity: warning
applies: {collector: [parallel, serial, openj9, unknown]}
triage: 9

params:
  slowest_gib: {default: 30s, why: One thread compacts a GiB of live data in a few seconds.}
  long_pause: {default: 1s, why: Anything that answers requests feels a second.}
  critical_pause: {default: 10s, why: Health checks and cluster heartbeats time out about here.}

when:
  - goal.minds_pauses
  - full.longest > long_pause

sign_of: [old-generation-full, full-gcs, slow-full-gcs, held-up-pauses]
leads_to: [long-pauses, time-lost]

finding: A Full GC stopped the application for {full.longest}. The log has {full.forced} Full GC(s) for lack of room.
why: >-
  A Full GC normally takes as long as the live data is large, so more heap makes it rarer but no shorter.
costs: [full.longest]
evidence:
  full.longest: a long Full GC

fix:
  - only_if: ["full.longest > slowest_gib * max(live.at_most / 1GiB, 1)"]
    advice: >-
      That is far longer than {live.at_most} of live data can take, so the heap was probably swapped out. Check the
      host's memory before you change a flag.
  - only_if: [jvm.collector == "openj9"]
    advice: >-
      If pauses matter, try -Xgcpolicy:balanced in place of the present policy and the nursery's size. It frees
      the heap a part at a time.
  - only_if: [jvm.jdk >= 8, live.share < 50%, "first_known(jvm.cpus, 2) >= 2"]
    set: {UseG1GC: true}
    reason: G1 frees the old generation in many short pauses.
    effect: Pauses should stay near 200 ms.
    cost: A few percent of throughput, and more native memory.
    verify: The next log should have no Full GC.
    otherwise: >-
      If pauses matter, move to G1 with a heap of 2.5 times the live set, and remove the present collector's flag and
      its tuning.

seen_in: streaming-gc.log, in GCToolKit's test data
doc:
  means: A single Full GC stopped the application for too long.
  remedy: >-
    If pauses matter, move to G1, or on OpenJ9 to `-Xgcpolicy:balanced`. If the pause was far longer than its live data
    explains, check the host for swapping first.
  false_alarms: A batch job can bear more than a service. Say that it is one with `--goal throughput`.

examples:
  - name: four seconds with room to spare
    flags: -Xmx16g -XX:+UseParallelGC
    given: {full.longest: 4s, full.forced: 2, live.share: 30%}
    expect: {outcome: fired, flags: ["-XX:+UseG1GC"], removes: ["-XX:+UseParallelGC"]}
  - name: under a second
    given: {full.longest: 800ms}
    expect: {outcome: clear}
