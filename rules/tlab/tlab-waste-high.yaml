title: Much of eden lies unused in the threads' buffers
severity: info
applies: {not_collector: [openj9, epsilon]}

params:
  max_waste: {default: 10%, why: The JVM aims at 1% and a few idle threads bring it to 5%.}
  min_threads: {default: 16, why: With few threads one idle buffer is a large share.}

when:
  - tlab.waste > max_waste
  - tlab.threads >= min_threads

finding: "{tlab.waste} of the buffer space that {tlab.threads} threads took was unused when eden was collected."
why: Eden counts as full once it is handed out, so young collections come that much sooner.
evidence:
  tlab.waste: waste is the unused share

fix:
  - only_if:
      - any: [chosen.TLABSize, chosen.MinTLABSize]
    advice: Remove TLABSize and MinTLABSize, so that threads that allocate little get small buffers.
  - advice: Use fewer threads, or pool them so that the JVM learns what each needs.

doc:
  means: Many threads each hold a private allocation buffer that is mostly empty when a collection starts.
  remedy: Remove `TLABSize` and `MinTLABSize` if they are set. Otherwise use fewer threads, or pool them.
  false_alarms: If young collections are rare and short anyway, the waste costs little.

examples:
  - name: hundreds of idle threads
    given: {tlab.waste: 35%, tlab.threads: 400}
    expect: {outcome: fired}
  - name: three threads
    given: {tlab.waste: 35%, tlab.threads: 3}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/tlab-waste-jdk8.log.gz
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m -Xmn96m -XX:MinTLABSize=1m -XX:TLABSize=1m
    expect: {outcome: fired}
