title: System.gc() is switched off
severity: info
applies: {collector: [g1, cms], without_log: true}

when:
  - flag.DisableExplicitGC

finding: -XX:+DisableExplicitGC also blocks the collection that frees direct buffers when they run out.
why: An application that uses many can then get an OutOfMemoryError with a half-empty heap.

fix:
  advice: If it uses NIO or Netty, prefer -XX:+ExplicitGCInvokesConcurrent, which is safe and almost as cheap.

seen_in: legacy-g1gc-neo4j-gc-fragment.log, in GCToolKit's test data
doc:
  means: >-
    `-XX:+DisableExplicitGC` also switches off the call with which the JDK frees direct buffers when they run short.
  remedy: If the application uses NIO or Netty, use `-XX:+ExplicitGCInvokesConcurrent` instead.
  false_alarms: An application that uses few direct buffers is not at risk. A GC log does not show how many it uses.

examples:
  - name: switched off
    flags: -XX:+UseG1GC -XX:+DisableExplicitGC
    expect: {outcome: fired, flags: []}
  - name: made concurrent
    flags: -XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent
    expect: {outcome: clear}
