title: The live data was rising when the log ended
severity: info
applies: {not_collector: epsilon}

params:
  min_fill: {default: 50%, why: An emptier heap has room for as much again.}
  min_elapsed: {default: 30min, why: Caches and pools are still filling in a younger log.}

when:
  - live.ends_rising
  - live.latest_fill >= min_fill
  - log.elapsed >= min_elapsed
  - heap.max_is_known
  - not concluded.leak
  - not concluded.heap_too_small

finding: >-
  The last collection of the old generation left {live.latest}, far more than any in the first two thirds of the log. The room for long-lived
  data is {live.latest_fill} full.
why: A heavier load does that, and so does a leak that has just set in. Too few collections have seen it to tell which.
evidence:
  live.latest: the last collection of the old generation

fix:
  advice: Run gcadvise again on a later log. If the rise has gone on, take a heap dump (jcmd PID GC.heap_dump FILE).

seen_in: streaming-gc.log, in GCToolKit's test data
doc:
  means: Late in a long log the live data reached a new high, and it now fills half of its room or more.
  remedy: Look at a later log, to tell a passing load from a leak.
  false_alarms: A nightly job or a cache that is being rebuilt looks the same until it ends.

examples:
  - name: it doubled in the last hours
    given: &rising {live.ends_rising: true, live.latest: 736MiB, live.latest_fill: 72%, log.elapsed: 26h, heap.max_is_known: true}
    expect: {outcome: fired, says: later log}
  - name: the heap is still roomy
    given: {<<: *rising, live.latest_fill: 20%}
    expect: {outcome: clear}
