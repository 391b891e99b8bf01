title: This version of the collector is outdated
severity: info
applies: {collector: [cms, g1, zgc], without_log: true}

when:
  - any:
      - jvm.collector == "cms"
      - jvm.jdk_at_most <= 7
      - jvm.collector == "zgc"
  - any:
      - jvm.collector != "zgc"
      - jvm.jdk_at_most < 15

finding: >-
  This JVM runs an outdated collector. JDK 14 removed CMS, G1 was immature before 8u60, and ZGC was experimental before JDK 15.
why: A current JDK's G1 or ZGC needs less tuning. When you move, drop the old collector's flags and start from the defaults.
evidence:
  log.first_record: the collector

doc:
  means: The JVM runs CMS, or an early release of G1 or ZGC.
  remedy: Plan a move to a current JDK. The note asks for no change today.
  false_alarms: The note says nothing about this run. A JVM that meets its goals can stay as it is.

examples:
  - name: CMS
    flags: -XX:+UseConcMarkSweepGC
    expect: {outcome: fired}
  - name: G1 on JDK 17
    flags: -XX:+UseG1GC
    given: {jvm.collector: g1}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/heap-too-small-jdk8.log.gz
    flags: -XX:+UseConcMarkSweepGC -Xms96m -Xmx96m
    expect: {outcome: fired}
