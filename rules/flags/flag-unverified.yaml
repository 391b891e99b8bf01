title: Some flags could not be verified
severity: info
applies: {without_log: true}

when:
  - flags.unverified > 0

finding: "{flags.unverified_reasons}"
why: Whether they are valid depends on the JVM's platform, vendor or release. Try them there with -version.

doc:
  means: An option is unknown to the JDKs that gcadvise was checked against, but may be valid on yours.
  remedy: Run `java OPTIONS -version` with your own JDK on your own platform.
  false_alarms: Valid flags of other platforms, other vendors and newer releases all get this note.

examples:
  - name: a flag of another platform
    flags: -Xmx1g -XX:UseSVE=0
    expect: {outcome: fired, says: aarch64}
  - name: a typo is no such flag
    flags: -Xmx1g -XX:MaxGCPauseMilis=50
    expect: {outcome: clear}
