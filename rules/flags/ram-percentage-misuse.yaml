title: A RAM percentage does not do what it seems to
severity: info
applies: {not_collector: openj9, without_log: true}

params:
  max_percentage: {default: 85, why: The JVM needs the rest for what lies outside the heap.}
  fatal_percentage: {default: 95, why: The collector's own tables take most of what is left.}

when:
  - any:
      - chosen.MinRAMPercentage
      - flag.MaxRAMPercentage > max_percentage
  - any:
      - first_known(jvm.memory, 1GiB) > 250MiB
      - flag.MaxRAMPercentage > max_percentage
warning_when:
  - flag.MaxRAMPercentage >= fatal_percentage
  - not first_known(chosen.MaxHeapSize, false)

leads_to: [native-memory-short]

finding: >-
  MinRAMPercentage is {flag.MinRAMPercentage} and MaxRAMPercentage {flag.MaxRAMPercentage}.
why: >-
  MinRAMPercentage is no minimum: it sets the maximum heap on machines under about 250 MB, and does nothing
  on others. A MaxRAMPercentage over 85 leaves too little for metaspace, stacks and buffers.

fix:
  - only_if: [flag.MaxRAMPercentage >= fatal_percentage, "first_known(memory.limit, 0) == 0", not log.is_given]
    set: {MaxRAMPercentage: 75}
    reason: Three quarters suit limits from about 2 GiB. Give --memory to have the share worked out for yours.
    effect: The process stays within its limit.
    cost: More frequent collections, and an OutOfMemoryError if the live data does not fit.
    verify: Watch the container's working set and its restarts.
  - advice: >-
      Use InitialRAMPercentage for the initial heap, and leave room beside MaxRAMPercentage[[: the memory budget
      allows it up to {memory.share_that_fits}]].

doc:
  means: >-
    `MinRAMPercentage` is set where it does nothing, or `MaxRAMPercentage` gives the heap nearly all the memory.
  remedy: >-
    Use `InitialRAMPercentage` for the initial heap, and lower `MaxRAMPercentage` to what the memory budget allows.
  false_alarms: In a very large container, the small share that is left can still be enough for the rest of the process.

examples:
  - name: meant as a minimum
    flags: -XX:MinRAMPercentage=50.0 -XX:MaxRAMPercentage=75.0
    expect: {outcome: fired, severity: info}
  - name: all of an unknown limit
    flags: -XX:MaxRAMPercentage=100.0
    given: {log.is_given: false}
    expect: {outcome: fired, severity: warning, flags: ["-XX:MaxRAMPercentage=75.0"]}
  - name: a recorded run
    log: corpus/partial/jdk21/hs_err-crash.log.gz
    expect: {outcome: fired, severity: warning}
  - name: as intended
    flags: -XX:InitialRAMPercentage=50.0 -XX:MaxRAMPercentage=75.0
    expect: {outcome: clear}
