title: Concurrent marking starts too late
severity: info
applies: {collector: openj9}

params:
  min_times: {default: 2, why: OpenJ9 learns from the first.}

when:
  - j9.late_cycles >= min_times

sign_of: [crowded-heap]

finding: An allocation failure forced {j9.late_cycles} global collections before concurrent marking was done.
why: The rest of the marking then runs with the application stopped.
evidence:
  j9.late_cycles: forced before marking was done

fix:
  set: {concurrentslack: "round_up(heap.old_max / 10, 1MiB)"}
  reason: Marking aims to finish with a tenth of the tenure space still free.
  effect: Shorter global pauses.
  cost: Marking runs more often.
  verify: Global collections in the next log should follow concurrent marking, not an allocation failure.

doc:
  means: OpenJ9's concurrent marking had not finished when the heap was full.
  remedy: Have marking start earlier.
  false_alarms: Marking also ends late in a heap that is too small for its live data.

examples:
  - name: again and again
    flags: -Xmx2g -Xgcpolicy:gencon
    given: {j9.late_cycles: 5, heap.old_max: 1500MiB}
    expect: {outcome: fired, says: -Xconcurrentslack150m}
  - name: once
    given: {j9.late_cycles: 1}
    expect: {outcome: clear}
