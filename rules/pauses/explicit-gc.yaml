title: System.gc() stops the application
severity: info
triage: 1

params:
  min_calls: {default: 2, why: One call at start-up or exit is harmless.}
  long_pause: {default: 200ms, why: Shorter pauses pass unnoticed unless they are frequent.}
  min_overhead: {default: 1%, why: Frequent short ones add up.}

when:
  - any:
      - full.explicit >= min_calls
      - full.explicit_longest >= 1s
warning_when:
  - pauses.matter
  - any:
      - full.explicit_longest >= long_pause
      - full.explicit_overhead >= min_overhead
sure_when:
  - full.explicit_is_stated
doubt: >-
  This JDK states no cause; these Full GCs found room in the heap, or came an hour after the last.
  -XX:+PrintGCCause would name it.

leads_to: [aborted-marking, long-pauses, time-lost]

finding: >-
  System.gc() [[{full.explicit_is_inferred:if}probably ]]asked for {full.explicit} Full GC(s), which
  stopped the application for {full.explicit_time}.
why: >-
  Each call collects the whole heap whether or not it needs it. Once an hour is RMI's habit; bursts come
  from direct buffers running out.
costs: [full.explicit]
sites: explicit-gc
evidence:
  full.explicit: counted as a call of System.gc()

fix:
  - only_if:
      - any: [jvm.collector == "g1", jvm.collector == "cms", jvm.collector == "shenandoah"]
    benchmarked: true
    set: {ExplicitGCInvokesConcurrent: true}
    reason: The call then starts a concurrent cycle, which still frees direct buffers.
    effect: These Full GCs become short pauses.
    cost: The heap is no longer compacted on request.
    verify: The next log should have no Full GC with the cause System.gc().
    advice: &caller >-
      Find the call and remove it. If it comes hourly, it is most likely RMI's: raise sun.rmi.dgc.client.gcInterval and
      sun.rmi.dgc.server.gcInterval.
  - only_if:
      - any: [full.explicit_interval > 59min, full.hourly_share > 50%]
      - any: [full.explicit_interval < 62min, full.hourly_share > 50%]
    advice: >-
      A call that comes an hour after the last Full GC is almost surely RMI's. Start the JVM with -Dsun.rmi.dgc.client.gcInterval=86400000 and
      -Dsun.rmi.dgc.server.gcInterval=86400000 to make it daily. A Full GC then also comes whenever the old generation fills.
  # -XX:+DisableExplicitGC is never advised: the log cannot tell who calls, and direct buffers depend on the call.
  - advice: >-
      Find the caller; on JDK 17 and later, Flight Recorder's event jdk.SystemGC names it. If it is
      java.nio.Bits.reserveMemory, direct buffers have reached their limit: pool them, or raise -XX:MaxDirectMemorySize.
      Do not switch the call off before you know, because such a program then dies of an OutOfMemoryError.

doc:
  means: The application or a library calls `System.gc()`, and each call is a Full GC.
  remedy: >-
    Find the call and remove it. Under G1 and CMS, the call can be made concurrent. If it comes hourly it is RMI's, and
    `sun.rmi.dgc.client.gcInterval` and `sun.rmi.dgc.server.gcInterval` make it rarer.
  false_alarms: >-
    Benchmark harnesses call `System.gc()` between rounds on purpose. Old JDKs state no cause, so the call is inferred
    from a Full GC that found room in the heap, or came an hour after the last.

examples:
  - name: hourly on G1
    flags: -XX:+UseG1GC
    given: &hourly {full.explicit: 24, full.explicit_longest: 2s}
    expect: {outcome: fired, severity: warning, flags: ["-XX:+ExplicitGCInvokesConcurrent"]}
  - name: hourly on Parallel
    flags: -XX:+UseParallelGC
    given: *hourly
    expect: {outcome: fired, flags: [], says: Find the caller}
  - name: once at start-up
    given: {full.explicit: 1, full.explicit_longest: 40ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/explicit-gc-jdk21.log.gz
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
