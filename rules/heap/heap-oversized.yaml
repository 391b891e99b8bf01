title: The heap is far larger than this load needs
severity: info
applies: {not_collector: epsilon}

params:
  max_share: {default: 15%, why: A heap of four times the live set is ample.}
  max_overhead: {default: 1%, why: A smaller heap collects more often.}
  min_elapsed: {default: 6h, why: A shorter log may have missed the day's peak.}

when:
  - log.elapsed >= min_elapsed
  - heap.max_is_stated
  - live.set < max_share * heap.max
  # A Full GC or a cycle may have met a quiet moment.
  - first_known(live.ceiling, 0) < heap.max / 2
  - pauses.overhead < max_overhead
  - pauses.failures == 0

finding: Over {log.elapsed}, no more than {live.set} of the {heap.max} heap was seen to be live.
why: Nothing is wrong. The memory could serve something else, if this log covers the peak load.
evidence:
  live.set: what is left after collecting

fix:
  let:
    enough: round_up(max(4 * live.set, 1.7 * first_known(live.ceiling, 0)), 64MiB)
  advice: If memory is short, a heap of about {enough} should do.

doc:
  means: Over several hours, live data took only a small part of the heap, and collections cost little.
  remedy: If memory is short, move to the smaller heap that the finding names.
  false_alarms: The log may not cover the peak load, such as a job at the end of the month.

examples:
  - name: 500 MiB live in 16 GiB for a day
    flags: -Xmx16g
    given: &roomy {log.elapsed: 24h, live.set: 500MiB, pauses.overhead: 0.1%, pauses.failures: 0}
    expect: {outcome: fired, flags: [], says: 2 GiB}
  - name: the old generation has since filled
    flags: -Xmx16g
    given: {<<: *roomy, live.ceiling: 5GiB}
    expect: {outcome: fired, says: 8.5 GiB}
  - name: ten minutes prove nothing
    flags: -Xmx16g
    given: {<<: *roomy, log.elapsed: 10min}
    expect: {outcome: clear}
