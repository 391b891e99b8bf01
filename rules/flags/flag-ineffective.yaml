title: Some flags do not do what they say
severity: info
applies: {without_log: true}

when:
  - flags.ineffective > 0

finding: "{flags.ineffective_reasons}"
why: They mislead whoever reads them, and a deprecated flag will stop a later JDK from starting.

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
