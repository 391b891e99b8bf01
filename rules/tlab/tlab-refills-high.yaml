title: Threads refill their allocation buffers too often
severity: info
applies: {not_collector: [openj9, epsilon]}
triage: 9

params:
  max_refills: {default: 500, why: The JVM aims at 50 for each thread between young collections.}

when:
  - tlab.refills > max_refills
  # Buffers at the collector's cap are as designed.
  - not tlab.is_capped
warning_when:
  - any:
      - not flag.ResizeTLAB
      - tlab.size < 64KiB

leads_to: [slow-allocation]

finding: >-
  The busiest thread takes {tlab.refills} new buffers[[ of about {tlab.size}]] between young collections,
  where the JVM aims at 50.
why: >-
  A thread allocates from its own buffer (TLAB) without locking. Each refill goes through the JVM's slow path
  and competes with other threads.
evidence:
  tlab.refills: max is the busiest thread's refills

fix:
  - only_if: [not flag.ResizeTLAB]
    benchmarked: true
    set: {ResizeTLAB: true}
    remove: [TLABSize]
    reason: The JVM then sizes each thread's buffer by what it allocates[[, about {tlab.wanted_size} for this one]].
    effect: &fifty Refills should fall toward 50.
    cost: &unused A little more of eden lies unused in buffers.
    verify: &totals Compare max in the TLAB totals of the next log.
  - set: {TLABSize: "power_of_two_above(tlab.wanted_size)", ResizeTLAB: true}
    reason: A buffer of {tlab.wanted_size} gives the busiest thread 50 refills, and resizing keeps it so.
    effect: *fifty
    cost: *unused
    verify: *totals

doc:
  means: Threads use up their private allocation buffers many times between two collections.
  remedy: Let the JVM size the buffers, by removing `TLABSize` and switching `ResizeTLAB` on.
  false_alarms: The cost is CPU time that a GC log does not show, so it may be too small to matter.

examples:
  - name: resizing is switched off
    flags: -XX:+UseParallelGC -XX:-ResizeTLAB -XX:TLABSize=8k
    given: &small {tlab.refills: 9000, tlab.is_capped: false, tlab.size: 8KiB, tlab.wanted_size: 1440KiB}
    expect: {outcome: fired, severity: warning, flags: ["-XX:+ResizeTLAB"], removes: ["-XX:TLABSize=8k"]}
  - name: the flags are not known
    given: {<<: *small, jvm.collector: parallel}
    expect: {outcome: fired, flags: ["-XX:TLABSize=2m", "-XX:+ResizeTLAB"]}
  - name: fifty is the design
    given: {<<: *small, tlab.refills: 58}
    expect: {outcome: clear}
  - name: at G1's cap of half a region
    given: {<<: *small, tlab.refills: 799, tlab.is_capped: true}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/tlab-refills-jdk8.log
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m -Xmn96m -XX:-ResizeTLAB -XX:TLABSize=8k
    expect: {outcome: fired}
