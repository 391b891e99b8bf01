title: The JVM crashed
severity: critical
triage: 0

when:
  - samples.crashes > 0

finding: The JVM died of {samples.crash}. The report does not blame a lack of memory.
why: >-
  Such a crash comes from a native library, from Unsafe, from a mapped file that shrank or from a fault of the JVM.
  Heap sizes and collector options seldom have a part in it.
evidence:
  samples.crashes: the crash

fix:
  advice: >-
    Read the problematic frame at the top of the report, and update the library that it names. If that is the JVM
    itself, move to the latest update of this JDK.

doc:
  means: A crash report (`hs_err_pid*.log`) shows that the JVM died of something other than a lack of memory.
  remedy: >-
    Read the problematic frame at the top of the crash report, and update the library that it names. If that is the JVM
    itself, move to the latest update of your JDK.
  false_alarms: A crash that someone caused on purpose, by sending a signal, gives the same report.

examples:
  - name: a recorded crash
    log: corpus/partial/jdk21/hs_err-crash.log.gz
    expect: {outcome: fired, says: SIGSEGV}
  - name: none
    given: {samples.crashes: 0}
    expect: {outcome: clear}
