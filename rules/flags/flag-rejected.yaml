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

examples:
  - name: CMS on JDK 17
    flags: -Xmx1g -XX:+UseConcMarkSweepGC
    given: {log.is_given: false}
    expect: {outcome: fired, severity: critical, says: UseConcMarkSweepGC}
  - name: CMS on JDK 8
    jdk: 8
    flags: -Xmx1g -XX:+UseConcMarkSweepGC
    expect: {outcome: clear}
