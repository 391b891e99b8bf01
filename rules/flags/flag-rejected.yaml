title: The JVM refuses to start with these flags
severity: warning
applies: {without_log: true}
triage: 0

when:
  - flags.rejected > 0
critical_when:
  - not log.is_given

finding: "{flags.rejections}"
why: A flag that is unknown, expired, locked, out of range or in conflict stops the JVM before it runs any code.

doc:
  means: The JDK that you named would print an error and exit on these options.
  remedy: Take the corrected options from the report.
  false_alarms: >-
    The checks follow OpenJDK on Linux x64. Another vendor's flag can be taken for a typo if its name is close to a
    known one. `java OPTIONS -version` settles it.

examples:
  - name: CMS on JDK 17
    jdk: 17
    flags: -Xmx1g -XX:+UseConcMarkSweepGC
    given: {log.is_given: false}
    expect: {outcome: fired, severity: critical, says: UseConcMarkSweepGC}
  - name: CMS on JDK 8
    jdk: 8
    flags: -Xmx1g -XX:+UseConcMarkSweepGC
    expect: {outcome: clear}
