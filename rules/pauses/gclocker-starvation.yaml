title: Native code holds collections up
severity: info
triage: 4

params:
  max_share: {default: 10%, why: An occasional collection after a JNI critical section is normal.}

when:
  - any:
      - pauses.gclocker_retries > 0
      - pauses.gclocker_share > max_share
  - any:
      - pauses.gclocker_retries > 0
      - pauses.number >= 20
warning_when:
  - pauses.gclocker_retries > 0

leads_to: [small-eden, heap-exhausted]

finding: >-
  Collections had to wait for native code[[, in {pauses.gclocker_share} of all pauses]].[[{pauses.gclocker_gave_up:if}
  {pauses.gclocker_retries} allocation(s) gave up waiting.]]
why: >-
  While a thread is in a JNI critical section, as in zip and other compression, no collection may start, and
  threads that need memory wait. One that waits too often gets an OutOfMemoryError with memory to spare.
costs: []
evidence:
  pauses.gclocker_retries: an allocation gave up
  pauses.gclocker_share: put off until native code had finished

fix:
  only_if: [pauses.gclocker_retries > 0]
  set: {GCLockerRetryAllocationCount: 100}
  reason: An allocation keeps trying, where now it fails after two attempts.
  effect: No more false OutOfMemoryErrors.
  cost: The thread waits longer.
  verify: The next log should have no "Retried waiting for GCLocker".
  otherwise: Pass smaller buffers to native code. G1 on JDK 22 and later does not wait for it.

doc:
  means: Collections often had to wait for threads that were in native code.
  remedy: >-
    Let threads retry more often before they give up, or pass smaller buffers to native code. G1 on JDK 22 and later
    does not wait for it.
  false_alarms: >-
    Collections with the cause "GCLocker Initiated GC" are normal in programs that compress a lot. They do little harm
    unless threads had to retry.

examples:
  - name: an allocation gave up
    given: {pauses.gclocker_retries: 3, pauses.gclocker_share: 5%}
    expect: {outcome: fired, flags: ["-XX:+UnlockDiagnosticVMOptions", "-XX:GCLockerRetryAllocationCount=100"]}
  - name: now and then
    given: {pauses.gclocker_retries: 0, pauses.gclocker_share: 5%, pauses.number: 500}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/gclocker-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms128m -Xmx128m
    expect: {outcome: fired}
