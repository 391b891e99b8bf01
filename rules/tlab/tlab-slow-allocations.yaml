title: Many objects are allocated outside the threads' buffers
severity: info
applies: {not_collector: [openj9, epsilon]}

params:
  min_allocations: {default: 1000, why: Fewer cost nothing that could be measured.}

when:
  - tlab.slow_allocations > min_allocations
  - tlab.slow_allocations > tlab.all_refills

sign_of: [slow-allocation]

finding: >-
  {tlab.slow_allocations} objects between young collections go straight to shared eden, against
  {tlab.all_refills} refills.
why: >-
  An object that does not fit what is left of its thread's buffer takes a slower path. The figure counts
  objects, not wasted bytes.
evidence:
  tlab.slow_allocations: slow allocs counts them

fix:
  advice: JFR's event jdk.ObjectAllocationOutsideTLAB shows which code allocates these arrays.

doc:
  means: More objects are allocated outside the threads' private buffers than there are refills of those buffers.
  remedy: Flight Recorder's event `jdk.ObjectAllocationOutsideTLAB` shows which code allocates these arrays.
  false_alarms: The cost is CPU time that a GC log does not show, so it may be too small to matter.

examples:
  - name: large arrays
    given: {tlab.slow_allocations: 4000, tlab.all_refills: 300}
    expect: {outcome: fired}
  - name: fewer than the refills
    given: {tlab.slow_allocations: 1500, tlab.all_refills: 9000}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/tlab-slow-allocations-jdk8.log.gz
    flags: -XX:+UseParallelGC -Xms512m -Xmx512m -Xmn256m -XX:-UseAdaptiveSizePolicy
    expect: {outcome: fired}
