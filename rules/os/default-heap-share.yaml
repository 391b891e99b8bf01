title: The heap has only the default quarter of the memory
severity: info

when:
  - concluded.heap_too_small
  - not chosen.MaxHeapSize
  - not chosen.MaxRAMPercentage
  - heap.max / jvm.memory > 23%
  - heap.max / jvm.memory < 27%
  - memory.heap_that_fits > heap.max

sign_of: [heap-too-small]

finding: >-
  No flag sizes the heap, so it is {heap.max} of {jvm.memory}. If the JVM has this memory to itself,
  -XX:MaxRAMPercentage makes the heap follow the limit, and the memory budget allows it up to {memory.share_that_fits}.
why: The default is meant for a shared machine, and wastes most of a container.
evidence:
  heap.max: the heap
  jvm.memory: the memory

doc:
  means: The heap is too small, and no option sets it, so the JVM took a quarter of the memory.
  remedy: Set `-Xmx` or `-XX:MaxRAMPercentage`, as the finding about the heap advises.
  false_alarms: >-
    On a shared host, the rest of the memory may belong to other processes. State the JVM's own share with `--memory`.

examples:
  - name: 1 GiB of 4 GiB, and full
    flags: -XX:+UseG1GC
    memory: 4GiB
    given: {concluded.heap_too_small: true, heap.max: 1GiB}
    expect: {outcome: fired}
  - name: a quarter is enough
    flags: -XX:+UseG1GC
    memory: 4GiB
    given: {heap.max: 1GiB}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/applications/examples/tomcat-container.log.xz
    flags: -XX:ActiveProcessorCount=1
    memory: 2240MiB
    expect: {outcome: fired}
