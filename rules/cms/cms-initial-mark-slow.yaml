title: CMS's initial marks are long
severity: warning
applies: {collector: cms}
triage: 7

params:
  long_pause: {default: 200ms, why: Shorter ones are in line with young pauses.}

when:
  - goal.minds_pauses
  - cms.initial_mark_p90 > long_pause

sign_of: [held-up-pauses]
leads_to: [long-pauses, time-lost]

finding: One initial mark in ten takes {cms.initial_mark_p90} or more.
why: It scans the whole young generation, and before JDK 8 on a single thread.
costs: [cms.initial_mark_p90]
evidence:
  cms.initial_mark_p90: a slow initial mark

fix:
  - only_if: [jvm.jdk >= 8, not flag.CMSParallelInitialMarkEnabled]
    set: {CMSParallelInitialMarkEnabled: true}
    reason: All GC threads then share the work.
    effect: &shorter Initial marks should take a fraction of the time.
    cost: None.
    verify: &compare Compare initial marks in the next log.
  - only_if: [young.interval > flag.CMSWaitDuration * 0.5ms, young.interval <= 10s, "first_known(cms.mode_failures, 0) == 0"]
    set: {CMSWaitDuration: "round_up(2 * young.interval, 1s) / 1ms"}
    reason: CMS then waits for the next young collection, and finds eden empty.
    effect: *shorter
    cost: A cycle may start up to one young collection later.
    verify: *compare
    otherwise: Move to G1 on a current JDK or, from JDK 6 or 7, at least to JDK 8, whose initial mark runs in parallel.

seen_in: legacy-cms-cms-gc-06102014.log, in GCToolKit's test data
doc:
  means: The initial mark, the pause that starts a CMS cycle, often takes too long.
  remedy: Run the initial mark in parallel, or let it wait for a young collection so that it finds eden empty.
  false_alarms: A host that is short of CPU or swapping makes every pause long, this one included.

examples:
  - name: young collections are ten seconds apart
    flags: -XX:+UseConcMarkSweepGC
    given: {cms.initial_mark_p90: 600ms, young.interval: 10s}
    expect: {outcome: fired, flags: ["-XX:CMSWaitDuration=20000"]}
  - name: quick
    given: {cms.initial_mark_p90: 20ms}
    expect: {outcome: clear}
