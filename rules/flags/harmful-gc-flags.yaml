title: Flags that usually do harm
severity: info
applies: {not_collector: openj9, without_log: true}

when:
  - any:
      - not flag.ClassUnloading
      - not flag.UseTLAB
      - flag.MaxTenuringThreshold == 0
      - flag.AlwaysTenure
      - flag.HeapDumpBeforeFullGC
      - flag.HeapDumpAfterFullGC
      - flags.cms_threshold_is_a_hint

finding: "Check that this is meant: {matched}."
why: >-
  Without class unloading metaspace only grows; without TLABs every allocation competes; a tenuring threshold
  of 0 promotes all survivors; a dump around a Full GC multiplies the pause; and CMS takes its occupancy
  fraction as a mere hint without UseCMSInitiatingOccupancyOnly.

doc:
  means: An option is set that seldom helps and often hurts.
  remedy: Remove the option that the finding names, unless you have measured that it helps.
  false_alarms: Some are set on purpose, such as a heap dump around each Full GC while you hunt a leak.

examples:
  - name: TLABs off
    flags: -XX:-UseTLAB
    expect: {outcome: fired, says: "UseTLAB: no"}
  - name: a CMS fraction without its companion
    jdk: 8
    flags: -XX:+UseConcMarkSweepGC -XX:CMSInitiatingOccupancyFraction=70
    expect: {outcome: fired, says: CMSInitiatingOccupancyFraction}
  - name: plain sizing
    flags: -Xmx1g -XX:+UseG1GC
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/zgc/healthy-jdk11.log.gz
    flags: -XX:+UnlockExperimentalVMOptions -XX:+UseZGC -Xms512m -Xmx512m -XX:+AlwaysPreTouch
    expect: {outcome: fired}
