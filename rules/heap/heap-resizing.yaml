title: Full GCs run while the heap could still grow
severity: info
applies: {collector: [parallel, serial, cms, unknown]}
triage: 4

params:
  min_full_gcs: {default: 3, why: One or two painless expansions are no trouble.}
  min_time: {default: 500ms, why: Less than this at start-up harms no one.}
  min_overhead: {default: 2%, why: In a short run the same Full GCs weigh more.}

when:
  - heap.growth_full_gcs >= min_full_gcs
warning_when:
  - heap.growth_full_gcs >= full.forced / 10  # else nearly all of them have another cause
  - any:
      - heap.growth_time >= min_time
      - heap.growth_time / log.elapsed >= min_overhead

sign_of: [crowded-heap]
leads_to: [full-gcs, small-eden, long-pauses, time-lost]

finding: >-
  The old generation was made clearly larger after {heap.growth_full_gcs} Full GCs. The heap went from
  about {heap.initial} to about {heap.committed} at its largest.
why: >-
  These collectors enlarge the old generation for good only after a Full GC, so a small initial heap is paid for
  in pauses.
costs: [heap.growth_full_gcs, heap.undersized_pauses]
evidence:
  heap.growth_full_gcs: the heap grows after this

fix:
  let:
    initial: min(max(heap.committed, 3 * live.at_most), heap.max)
  only_if: ["first_known(cpu.stalls, 0) < 10"]  # on a host that swaps, taking more memory does harm
  set: {InitialHeapSize: "round_up(initial, power_of_two_below(initial / 16))"}
  reason: Starting at the size that the heap reaches anyway skips the steps on the way.
  effect: These Full GCs should not happen.
  cost: The process takes the memory from the start.
  verify: The committed size in the next log should not change.
  otherwise: Raise -Xms to {heap.committed} once the host has that much memory to spare.
  benchmarked: true

doc:
  means: The heap starts small, and each step of its growth costs a Full GC.
  remedy: Raise `-Xms` to the size that the heap reached.
  false_alarms: In a service that runs for weeks, a few Full GCs during start-up may not matter.

examples:
  - name: from 16 MiB to 512 MiB
    flags: -Xms16m -Xmx1g -XX:+UseParallelGC
    given: &growing {heap.growth_full_gcs: 6, full.forced: 6, heap.growth_time: 2s, heap.committed: 512MiB, live.at_most: 150MiB}
    expect: {outcome: fired, flags: [-Xms512m]}
  - name: two steps
    given: {<<: *growing, heap.growth_full_gcs: 2}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/serial/heap-resizing-jdk11.log.gz
    flags: -XX:+UseSerialGC -Xms8m -Xmx1g
    expect: {outcome: fired}
