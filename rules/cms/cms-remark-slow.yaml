title: CMS's remark pauses are long
severity: warning
applies: {collector: cms}
triage: 7

params:
  long_pause: {default: 200ms, why: Shorter remarks are in line with young pauses.}

when:
  - goal.minds_pauses
  - cycles.remark_p90 > min(long_pause, first_known(pauses.goal, long_pause))

sign_of: [held-up-pauses, slow-remarks]
leads_to: [long-pauses, time-lost]

finding: >-
  Remark pauses take up to {cycles.longest_remark}.[[ Most of that is {cycles.remark_part}.]][[ In the slower
  ones, the young generation was typically {cms.young_fill_at_remark} full when it was scanned.]]
why: Remark rescans what the young generation holds, and processes references and classes.
costs: [cycles.remark_p90]
evidence:
  cycles.remark_p90: a slow remark

fix:
  - only_if: [not flag.CMSParallelRemarkEnabled]
    remove: [CMSParallelRemarkEnabled]
    reason: All GC threads then share the remark.
    effect: Remark should shrink by up to the number of GC threads.
    cost: None.
    verify: Compare remark pauses in the next log.
  - use: scavenge-before-remark
    only_if:
      - any: ["first_known(cms.rescan_share, 100%) >= 50%", cms.rescan_share * cycles.remark_p90 >= long_pause]
      - any: ["first_known(cms.young_fill_at_remark, 100%) >= 25%", cms.young_at_remark >= 256MiB]
    otherwise: >-
      Remark already has little of the young generation to scan. Its time goes to the parts in the table of phases, and to any
      young collection that runs inside it.

doc:
  means: The remark, the pause that ends CMS's marking, often takes too long.
  remedy: >-
    Run the remark in parallel, or run a young collection just before it. If neither applies, look at the remark's parts
    in the report's table of phases.
  false_alarms: A host that is short of CPU or swapping makes every pause long, this one included.

examples:
  - name: rescanning a full eden
    flags: -XX:+UseConcMarkSweepGC
    given: {cycles.remark_p90: 900ms, cms.rescan_share: 90%, cms.young_fill_at_remark: 80%}
    expect: {outcome: fired, flags: ["-XX:+CMSScavengeBeforeRemark"]}
  - name: short remarks
    given: {cycles.remark_p90: 80ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/remark-slow-jdk8.log
    flags: -XX:+UseConcMarkSweepGC -Xms900m -Xmx900m -Xmn700m -XX:SurvivorRatio=100 -XX:CMSInitiatingOccupancyFraction=40 -XX:+UseCMSInitiatingOccupancyOnly -XX:CMSScheduleRemarkEdenPenetration=80
    expect: {outcome: fired}
