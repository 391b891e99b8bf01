title: Native code pins regions that G1 wants to evacuate
severity: info
applies: {collector: g1}

params:
  max_share: {default: 10%, why: An occasional pinned region is freed by a later pause.}

when:
  - g1.pinned_share > max_share
  - pauses.number >= 20

finding: "{g1.pinned_share} of the pauses had to leave a region in place because native code was using it."
why: >-
  A JNI critical section pins its array's region, which then counts as old. The log calls this an evacuation
  failure, but it is no shortage of memory.
evidence:
  g1.pinned_share: a region was pinned

fix:
  advice: If the old generation grows because of it, keep JNI critical sections shorter.

doc:
  means: Many pauses found regions that they could not move, because native code was using an array in them.
  remedy: Nothing, unless the old generation grows because of it. Then keep JNI critical sections shorter.
  false_alarms: Pinning is normal in programs that compress or decompress a lot, and mostly harmless.

examples:
  - name: every other pause
    jdk: 25
    given: {g1.pinned_share: 50%, pauses.number: 200}
    expect: {outcome: fired, flags: []}
  - name: now and then
    given: {g1.pinned_share: 3%, pauses.number: 200}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/pinned-regions-jdk25.log.gz
    flags: -XX:+UseG1GC -Xms128m -Xmx128m
    expect: {outcome: fired}
