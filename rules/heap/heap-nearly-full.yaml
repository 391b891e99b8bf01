title: The heap copes, but has little to spare
severity: info
applies: {not_collector: epsilon}

params:
  min_fill: {default: 80%, why: A quarter more live data would fill it.}
  min_elapsed: {default: 10min, why: A shorter log says little about what stays.}

when:
  - live.fill >= min_fill
  - log.elapsed >= min_elapsed
  - heap.max_is_stated
  - not heap.is_under_pressure
  - not concluded.leak

sign_of: [crowded-heap]

finding: A collection of the old generation left {live.collected} in use, and about {live.room} of the heap is meant for long-lived data.
why: Nothing has failed yet, but a little more load or data would bring back-to-back collections.
sites: kept
evidence:
  live.collected: what is left after collecting

fix:
  use: heap

doc:
  means: Live data takes most of the heap, though the collector still keeps up.
  remedy: Enlarge the heap before the load or the data grows.
  false_alarms: >-
    After concurrent cycles, the live data is only an upper bound. A program whose data is fixed may run like this for
    ever.

examples:
  - name: 85% full and calm
    flags: -Xmx8g
    given: &calm {live.at_most: 6GiB, live.fill: 85%, log.elapsed: 12h, heap.is_under_pressure: false,
      live.collected: 6GiB, live.room: 7GiB}
    expect: {outcome: fired, severity: info, flags: [], says: -Xmx16128m}
  - name: 60% full
    flags: -Xmx8g
    given: {<<: *calm, live.fill: 60%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/serial/heap-nearly-full-jdk21.log.gz
    flags: -XX:+UseSerialGC -Xms96m -Xmx96m -Xmn8m
    expect: {outcome: fired}
