title: Some flags do not do what they say
severity: info
applies: {without_log: true}

when:
  - flags.ineffective > 0

finding: "{flags.ineffective_reasons}"
why: They mislead whoever reads them, and a deprecated flag will stop a later JDK from starting.

doc:
  means: An option is ignored, overridden, deprecated, meant for another collector or contradicted by the log.
  remedy: >-
    Remove the options that do nothing, as the report shows. Deprecated ones stay, so replace them before you upgrade
    the JDK.
  false_alarms: If `--flags` is not the command line that wrote the log, the differences are reported as contradictions.

examples:
  - name: the later of two wins
    flags: -Xmx1g -Xmx2g
    expect: {outcome: fired, removes: [-Xmx1g]}
  - name: each once
    flags: -Xms1g -Xmx2g
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/shenandoah/degenerated-jdk25.log.gz
    flags: -XX:+UseShenandoahGC -Xms192m -Xmx192m -XX:+UnlockExperimentalVMOptions -XX:-ShenandoahPacing
    expect: {outcome: fired}
