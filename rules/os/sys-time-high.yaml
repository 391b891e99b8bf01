title: Pauses are spent in the kernel
severity: by-harm
triage: 1

params:
  min_pauses: {default: 3, why: The first touch of fresh memory costs this once or twice.}
  lone_pause: {default: 1s, why: One such pause is enough if it is this long.}
  long_pause: {default: 200ms, why: Shorter pauses harm no one however they were spent.}
  max_overhead: {default: 5%, why: "Fresh memory is touched once, so the share in a short log overstates the cost.",
    goals: {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}
  long_lived: {default: 5min, why: A shorter job loses more to touching its whole heap than its pauses gain.}

when:
  - pauses.matter
  - any:
      - cpu.kernel_pauses >= min_pauses
      - cpu.longest_kernel_pause >= lone_pause

sign_of: [process-held-up]
leads_to: [held-up-pauses, long-pauses, time-lost]

finding: >-
  At least {cpu.kernel_pauses} pause(s) of up to {cpu.longest_kernel_pause} used more system time than user time.
why: >-
  Collecting needs little of the kernel. Such time mostly goes to page faults on memory that was never touched or was swapped
  out, or to compacting transparent huge pages.
costs: [cpu.kernel_pauses]
evidence:
  cpu.kernel_pauses: sys exceeds user

fix:
  only_if:
    - heap.max_is_stated
    - jvm.collector != "openj9"
    - first_known(log.elapsed, long_lived) >= long_lived
    # Else the host may be swapping.
    - first_known(cpu.stalls, 0) < 10
    - cpu.longest_kernel_pause < 5s
  set: {AlwaysPreTouch: true, InitialHeapSize: heap.max}
  reason: The whole heap is mapped at start-up, and not during pauses.
  effect: System time in pauses should fall to almost nothing.
  cost: A slower start, and all of the heap is resident from then on.
  verify: Compare sys with user in the next log.
  advice: &host Check for swapping, and set transparent huge pages to madvise.
  otherwise: >-
    Check for swapping, and set transparent huge pages to madvise. In a long-lived service whose host has the memory,
    -XX:+AlwaysPreTouch moves the first touch of the heap to start-up.

seen_in: legacy-g1gc-rightmove_parse_errors.log, in GCToolKit's test data
doc:
  means: Pauses spent much of their CPU time in the operating system (`sys` in the log).
  remedy: >-
    Check for swapping, and set transparent huge pages to `madvise`. In a long-lived service, `-XX:+AlwaysPreTouch`
    moves the first touch of the heap to start-up.
  false_alarms: The first collections in a large heap touch its pages for the first time. That cost ends by itself.

examples:
  - name: page faults in a growing heap
    flags: -Xms1g -Xmx8g -XX:+UseG1GC
    given: {cpu.kernel_pauses: 14, cpu.longest_kernel_pause: 900ms}
    expect: {outcome: fired, flags: ["-XX:+AlwaysPreTouch", -Xms8g]}
  - name: a short job
    flags: -Xms1g -Xmx8g -XX:+UseG1GC
    given: {cpu.kernel_pauses: 14, cpu.longest_kernel_pause: 900ms, log.elapsed: 20s}
    expect: {outcome: fired, flags: []}
  - name: twice
    given: {cpu.kernel_pauses: 2, cpu.longest_kernel_pause: 300ms}
    expect: {outcome: clear}
  - name: a recorded run of Spark
    log: corpus/applications/examples/spark-g1-3320m.log.xz
    flags: -Xms3320m -Xmx3320m -XX:+UseG1GC
    expect: {outcome: fired}
