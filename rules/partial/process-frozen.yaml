title: The process stood still, and not for a collection
severity: warning
triage: 4

when:
  - samples.freezes > 0

leads_to: [process-held-up]

finding: >-
  The server's monitor saw {samples.freezes} stop(s) of up to {samples.longest_freeze} that collections do not account for.
why: >-
  The host held the process up, by swapping, a CPU quota or a stalled disk, or the JVM waited at a safepoint. No heap
  size or collector changes that.
evidence:
  samples.freezes: a stop without a collection

fix:
  advice: >-
    Look at swapping, CPU steal and throttling, and disk latency on the host at those times. If they are calm,
    -Xlog:safepoint shows what the JVM waited for.

doc:
  means: A server's own pause monitor saw the process stand still while no collection ran.
  remedy: >-
    Look at swapping, CPU steal, throttling and disk latency on the host at those times. If they are calm,
    `-Xlog:safepoint` shows what the JVM waited for.
  false_alarms: A monitor thread that alone was kept from running reports a stop too.

examples:
  - name: Hadoop found no collection
    given: {samples.freezes: 2, samples.longest_freeze: 6s}
    expect: {outcome: fired, flags: []}
  - name: none
    given: {samples.freezes: 0}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/partial/jdk21/hadoop-frozen.log
    expect: {outcome: fired}
