title: Metaspace is full
severity: critical
applies: {not_collector: openj9}
triage: 1

when:
  - metaspace.exhaustions > 0

explains: [metaspace-threshold-gc, g1-mark-abort, gc-overhead-high, pause-over-goal]

finding: >-
  The JVM made {metaspace.exhaustions} last attempt(s) to free class metadata, at {metaspace.peak}.
why: >-
  When these fail, loading a class throws an OutOfMemoryError, however empty the heap. The class space
  within metaspace has a limit of its own, CompressedClassSpaceSize.
evidence:
  metaspace.exhaustions: a last attempt

fix:
  - let:
      limit: round_up(2 * max(metaspace.peak, first_known(metaspace.limit, 0)), 16MiB)
    benchmarked: true
    only_if: [jvm.jdk >= 8]
    set: {MaxMetaspaceSize: limit, MetaspaceSize: limit * 3 / 4}
    reason: The classes need more than the limit allows; how much more the log cannot show, so it is doubled.
    effect: &loads Classes load again, and these Full GCs stop.
    cost: &native Native memory outside the heap.
    verify: &level Metaspace should level off in the next log. If it does not, class loaders are leaking.
  - only_if: [jvm.jdk_at_most <= 7]
    set: {MaxPermSize: limit}
    reason: The permanent generation cannot hold the classes; how much more they need the log cannot show, so it is doubled.
    effect: *loads
    cost: *native
    verify: *level

examples:
  - name: a limit of 64 MiB
    flags: -XX:MaxMetaspaceSize=64m
    given: {metaspace.exhaustions: 3, metaspace.peak: 64MiB}
    expect: {outcome: fired, flags: ["-XX:MaxMetaspaceSize=128m", "-XX:MetaspaceSize=96m"]}
  - name: never
    given: {metaspace.exhaustions: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/metaspace-exhausted-jdk8.log
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m -XX:MaxMetaspaceSize=20m
    expect: {outcome: fired}
