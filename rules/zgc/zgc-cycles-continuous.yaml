title: ZGC runs all the time and only just keeps up
severity: info
applies: {collector: zgc}
triage: 8

params:
  max_duty: {default: 80%, why: There is no time left to start a cycle earlier.}
  min_free: {default: 10%, why: A small burst would use up less.}

when:
  - cycles.number >= 10
  - cycles.duty > max_duty
  - cycles.least_free < min_free

sign_of: [crowded-heap]

finding: Cycles run {cycles.duty} of the time, and the free heap falls to {cycles.least_free}.
why: The collector takes CPU all the time, and the next burst of allocation will stall.
evidence:
  cycles.number: a cycle in a nearly full heap

fix:
  use: concurrent-heap

doc:
  means: ZGC starts each cycle as soon as the last has ended, and the heap is at times nearly full.
  remedy: Enlarge the heap.
  false_alarms: A load test that runs flat out keeps the collector busier than the real load may.

examples:
  - name: back to back in a full heap
    flags: -Xmx2g -XX:+UseZGC
    given: &busy {cycles.number: 200, cycles.duty: 97%, cycles.least_free: 3%, live.at_most: 1GiB}
    expect: {outcome: fired, says: -Xmx4g}
  - name: busy with room to spare
    given: {<<: *busy, cycles.least_free: 40%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/zgc/cycles-continuous-jdk17.log.gz
    flags: -XX:+UseZGC -Xms160m -Xmx160m
    expect: {outcome: fired}
