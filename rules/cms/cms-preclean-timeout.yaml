title: CMS gave up waiting for a good moment to remark
severity: info
applies: {collector: cms}

params:
  slow_remark: {default: 200ms, why: If remark is quick the wait does not matter.}

when:
  - cms.preclean_timeouts > 0
  - cycles.remark_p90 > slow_remark
  - cms.remark_after_timeout > slow_remark
  - first_known(cms.young_fill_at_remark, 100%) >= 25%

leads_to: [slow-remarks]

finding: Abortable preclean timed out {cms.preclean_timeouts} time(s), and remark then took up to {cms.remark_after_timeout}.
why: >-
  CMS puts its remark off until eden is half full after a young collection, so that there is less to scan. By default it gives up after
  about five seconds of its own work and waiting.
evidence:
  cms.preclean_timeouts: the wait is given up

fix:
  use: scavenge-before-remark

seen_in: legacy-cms-apptio_gc.log, in GCToolKit's test data
doc:
  means: CMS stopped waiting for a good moment to remark, and the remark pause that followed was long.
  remedy: Run a young collection just before each remark.
  false_alarms: >-
    The remark may be long for another reason, such as class unloading. The report's table of phases shows its parts.

examples:
  - name: a slow remark follows
    flags: -XX:+UseConcMarkSweepGC
    given: {cms.preclean_timeouts: 12, cycles.remark_p90: 700ms, cms.remark_after_timeout: 900ms}
    expect: {outcome: fired, says: CMSScavengeBeforeRemark}
  - name: remark is quick anyway
    given: {cms.preclean_timeouts: 12, cycles.remark_p90: 30ms}
    expect: {outcome: clear}
