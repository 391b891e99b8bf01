title: A tool forces Full GCs
severity: by-harm
triage: 1

params:
  long_pause: {default: 1s, formerly: long_enough, why: A brief look at the heap harms no one.}
  max_overhead: {default: 1%, why: Frequent short ones add up.}
  habitual: {default: 3, why: This many suggest a schedule.}

when:
  - full.diagnostic > 0
warning_when:
  - full.diagnostic >= habitual
  - full.diagnostic_time >= long_pause

leads_to: [aborted-marking, long-pauses, time-lost]
explains: [non-gc-safepoints]

finding: >-
  Tools such as jcmd, jmap or an agent took {full.diagnostic} Full GC(s), and stopped the application for
  {full.diagnostic_time}.
why: A heap dump, a class histogram and GC.run each collect the whole heap. The heap itself did not need this.
costs: [full.diagnostic]
evidence:
  full.diagnostic: asked for by a tool

fix:
  - only_if:
      - any: [full.dumps_heap, flag.HeapDumpBeforeFullGC, flag.HeapDumpAfterFullGC]
    advice: Remove -XX:+HeapDumpBeforeFullGC and -XX:+HeapDumpAfterFullGC once you have the dump that you need.
  - only_if: [full.are_commanded]
    advice: Something ran jcmd PID GC.run. If that is a monitor or a cron job, stop it.
  - advice: If a monitor or a cron job does this, stop it. If it wants a histogram, jcmd PID GC.class_histogram -all needs no Full GC.

doc:
  means: A heap dump, a class histogram or a profiler stopped the application for a Full GC.
  remedy: If a monitor or a cron job does this, stop it. `jcmd PID GC.class_histogram -all` needs no Full GC.
  false_alarms: You may have taken the dump or the histogram yourself, to look into another trouble.

examples:
  - name: a histogram every minute
    given: {full.diagnostic: 60, full.diagnostic_time: 40s}
    expect: {outcome: fired, severity: warning, flags: []}
  - name: none
    given: {full.diagnostic: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/diagnostic-gc-jdk8.log
    flags: -XX:+UseG1GC -Xms256m -Xmx256m
    expect: {outcome: fired}
