title: Incremental mode drags the CMS cycles out
severity: info
applies: {collector: cms}
triage: 3

when:
  - cms.is_incremental
  - any:
      - cms.mode_failures > 0
      - cycles.duty > 50%
  - not concluded.heap_too_small
warning_when:
  - cms.mode_failures > 0
doubts:
  - when: [promotion.burst > 0]
    says: Such a burst may outrun any cycle. If the Full GCs stay, the old generation needs more room.

leads_to: [old-generation-full]
explains: [cms-cycles-futile]

finding: >-
  [[{cms.has_failed:if}CMS fell back to a Full GC {cms.mode_failures} time(s) for lack of room. ]]In incremental mode its cycles
  work only part of the time[[, and over the whole log a slow one takes {cycles.duration}]].[[ Just before a failure, one young collection promoted
  {promotion.burst}.]]
why: >-
  This mode was made for machines with one or two CPUs. It spreads a cycle over many young
  collections and ignores CMSInitiatingOccupancyFraction, so cycles never end or end too late.
costs: []
evidence:
  cycles.overtaken: a Full GC comes before the cycle ends
  promotion.burst: a burst of promotion
  cycles.start_fill: the last cycle before a failure, or a typical one

fix:
  remove: [CMSIncrementalMode]
  reason: Each cycle then runs without breaks.
  effect: Cycles should take a fraction of the time, and finish before the old generation is full.
  cost: While a cycle runs, it keeps a CPU busy.
  verify: The next log should have no icms_dc and no concurrent mode failure.
  otherwise: Remove -XX:+CMSIncrementalMode from the JVM's options.

doc:
  means: CMS runs in incremental mode, and its cycles fail or take up most of the time.
  remedy: Remove `-XX:+CMSIncrementalMode`.
  false_alarms: On a machine with one or two CPUs, long cycles are what this mode is meant to give.

examples:
  - name: a cycle is overtaken
    flags: -XX:+UseConcMarkSweepGC -XX:+CMSIncrementalMode -Xmx2g
    jdk: 8
    given: &slow {cms.is_incremental: true, cycles.overtaken: 2, cms.mode_failures: 2, cycles.duty: 90%}
    expect: {outcome: fired, severity: warning}
  - name: cycles are rare and finish
    flags: -XX:+UseConcMarkSweepGC -XX:+CMSIncrementalMode -Xmx2g
    jdk: 8
    given: {<<: *slow, cycles.overtaken: 0, cms.mode_failures: 0, cycles.duty: 5%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/incremental-mode-jdk8.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms192m -Xmx192m -Xmn16m -XX:+CMSIncrementalMode
    expect: {outcome: fired}
