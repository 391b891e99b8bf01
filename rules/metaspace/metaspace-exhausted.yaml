title: Metaspace is full
severity: critical
triage: 1

when:
  - metaspace.exhaustions > 0

leads_to: [aborted-marking, long-pauses, time-lost]
explains: [metaspace-threshold-gc]

finding: >-
  The JVM found no room for class metadata {metaspace.exhaustions} time(s)[[, at {metaspace.peak}]].
why: >-
  If a last Full GC frees none, loading a class throws an OutOfMemoryError, however empty the heap. The class space
  within metaspace has a limit of its own, CompressedClassSpaceSize.
costs: [metaspace.exhaustions]
evidence:
  metaspace.exhaustions: no room for another class

fix:
  - let:
      limit: round_up(2 * max(first_known(metaspace.peak, 0), first_known(metaspace.limit, 0)), 16MiB)
    only_if: [jvm.jdk >= 8, chosen.MaxMetaspaceSize, chosen.CompressedClassSpaceSize, flag.CompressedClassSpaceSize < 1GiB]
    set: {MaxMetaspaceSize: limit}
    remove: [CompressedClassSpaceSize]
    reason: >-
      Either of the two limits can be the one that was hit. The class space only reserves addresses, so it needs none of
      its own, and the other is doubled.
    effect: &loads Classes load again, and these Full GCs stop.
    cost: &native Native memory outside the heap.
    verify: &level Metaspace should level off in the next log. If it does not, class loaders are leaking.
  - only_if: [jvm.jdk >= 8, chosen.CompressedClassSpaceSize, flag.CompressedClassSpaceSize < 1GiB]
    remove: [CompressedClassSpaceSize]
    reason: >-
      Metaspace as a whole has no limit, so what is full is the compressed class space. Without the flag it may grow to
      1 GiB, and takes memory only as classes are loaded.
    effect: *loads
    cost: *native
    verify: *level
  - only_if: [jvm.jdk >= 8, not chosen.MaxMetaspaceSize]
    advice: >-
      No flag limits metaspace, so either the compressed class space of {flag.CompressedClassSpaceSize} is full or the
      system had no more memory. jcmd PID VM.metaspace tells which, and VM.classloader_stats which loaders multiply.
  - benchmarked: true
    only_if:
      - jvm.jdk >= 8
      - limit > 0
      - any: [chosen.MaxMetaspaceSize, oom.metaspace > 0]
      - any: [chosen.MaxMetaspaceSize, "first_known(oom.class_space, 0) == 0"]
    set: {MaxMetaspaceSize: limit, MetaspaceSize: limit * 3 / 4}
    reason: The classes need more than the limit allows; how much more the log cannot show, so it is doubled.
    effect: *loads
    cost: *native
    verify: *level
  - only_if: [oom.class_space > 0]
    advice: >-
      The compressed class space could not grow. Remove -XX:CompressedClassSpaceSize from the JVM's options. If it is not
      among them, the space is held by -XX:MaxMetaspaceSize; with --flags the report tells which.
  - only_if: [jvm.jdk_at_most <= 7, limit > 0]
    set: {MaxPermSize: limit}
    reason: The permanent generation cannot hold the classes; how much more they need the log cannot show, so it is doubled.
    effect: *loads
    cost: *native
    verify: *level
    otherwise: >-
      Raise the limit that was hit, MaxMetaspaceSize or CompressedClassSpaceSize. The OutOfMemoryError names it, and with
      --flags so does this report.

doc:
  means: The JVM reached its limit for class metadata. Before JDK 8 that is the permanent generation.
  remedy: Raise or remove the limit that was hit. If no option limits it, `jcmd PID VM.metaspace` shows what is full.
  false_alarms: If class loaders leak, a higher limit only lasts longer. A short log cannot show that.

examples:
  - name: a limit of 64 MiB
    flags: -XX:MaxMetaspaceSize=64m
    given: {metaspace.exhaustions: 3, metaspace.peak: 64MiB}
    expect: {outcome: fired, flags: ["-XX:MaxMetaspaceSize=128m", "-XX:MetaspaceSize=96m"]}
  - name: a small compressed class space
    flags: -XX:CompressedClassSpaceSize=8m
    given: &full {metaspace.exhaustions: 1, metaspace.peak: 48MiB}
    expect: {outcome: fired, flags: [], removes: ["-XX:CompressedClassSpaceSize=8m"]}
  - name: both limits
    flags: -XX:MaxMetaspaceSize=256m -XX:CompressedClassSpaceSize=8m
    given: *full
    expect: {outcome: fired, removes: ["-XX:CompressedClassSpaceSize=8m"]}
  - name: no limit to raise
    flags: -Xmx1g
    given: *full
    expect: {outcome: fired, flags: [], says: No flag limits metaspace}
  - name: the class space is named, and the flags are not known
    given: {<<: *full, oom.class_space: 1, oom.metaspace: 1}
    expect: {outcome: fired, flags: [], says: Remove -XX:CompressedClassSpaceSize}
  - name: never
    given: {metaspace.exhaustions: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/metaspace-exhausted-jdk8.log
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m -XX:MaxMetaspaceSize=20m
    expect: {outcome: fired}
