title: CMS did not free the old generation in time
severity: by-harm
scale: failures
applies: {collector: cms}
triage: 4

params:
  repeated: {default: 3, why: CMS learns from a failure or two.}

when:
  - cms.mode_failures > 0
warning_when:
  - cms.mode_failures >= repeated
sure_when:
  - cms.mode_failure_is_seen
doubt: The log does not say why these Full GCs ran; the old generation being full is inferred.

sign_of: [old-generation-full]
leads_to: [thrashing, long-pauses, time-lost]
explains: [cms-promotion-failed]

finding: >-
  CMS fell back to a Full GC {cms.mode_failures} time(s) for lack of room in the old generation[[, {cms.stated_mode_failures} of
  them logged as a concurrent mode failure]]. The longest took
  {full.longest}.[[{cycles.had_started:if}{cycles.starts_agree:if} The cycle before typically began with the old generation {cycles.start_fill} full.]][[{cycles.had_not_started:if}{cycles.starts_agree:if}
  Mostly no cycle was under way, with the old generation {cycles.start_fill} full.]][[ Of all cycles, a slow one takes {cycles.duration}.]][[ Just
  before a failure, one young collection promoted {promotion.burst}.]][[ In {cms.failures_after_sweep} case(s) the old generation was full at the remark, and the
  sweep had made room by the time that the Full GC ran.]]
why: >-
  CMS frees the old generation while the application keeps filling it. If it fills first, CMS stops everything
  and compacts on a single thread.
costs: [cms.mode_failures]
sites: allocation
evidence:
  cms.mode_failures: CMS gives up and compacts
  cycles.start_fill: the old generation before one of the failures

fix:
  - use: cms-unload-classes
  - use: cms-earlier-and-shorter-cycle
  - use: cms-earlier-cycle
  - use: concurrent-threads
  - use: heap
    reason: Cycles cannot start earlier, so the old generation must last longer.
    otherwise: Cycles cannot start any earlier. Give the old generation more room, or move to G1 and remove all flags for CMS.

doc:
  means: The old generation filled up before CMS had finished freeing it, and the JVM stopped for a Full GC.
  remedy: Let cycles start earlier. If they cannot, give CMS more marking threads or a larger heap, or move to G1.
  false_alarms: >-
    A terse log does not say why a Full GC ran. The failure is then inferred from a full old generation, and the finding
    says so.

examples:
  - name: cycles start at 92%
    flags: -Xmx2g -XX:+UseConcMarkSweepGC
    given: &late {cms.mode_failures: 4, cycles.start_fill: 92%, cycles.safe_start: 61%, live.collected: 500MiB,
      heap.old_max: 1500MiB}
    expect: {outcome: fired, flags: ["-XX:CMSInitiatingOccupancyFraction=50", "-XX:+UseCMSInitiatingOccupancyOnly"]}
  - name: the old generation fills sooner than precleaning gives up
    flags: -Xmx2g -XX:+UseConcMarkSweepGC
    given: {<<: *late, promotion.old_growth: 250MiB/s}
    expect:
      outcome: fired
      flags: ["-XX:CMSInitiatingOccupancyFraction=50", "-XX:+UseCMSInitiatingOccupancyOnly",
        "-XX:CMSMaxAbortablePrecleanTime=400"]
  - name: none
    given: {cms.mode_failures: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/concurrent-mode-failure-jdk11.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms192m -Xmx192m -Xmn16m -XX:CMSInitiatingOccupancyFraction=95 -XX:+UseCMSInitiatingOccupancyOnly
    expect: {outcome: fired}
