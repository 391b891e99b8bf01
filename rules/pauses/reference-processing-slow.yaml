title: Reference processing makes pauses long
severity: warning
triage: 4
per_incident: true

params:
  min_share: {default: 25%, why: It is normally a few percent.}
  min_time: {default: 10ms, why: Less is not worth a change.}

when:
  - pauses.matter
  - references.share >= min_share
  - references.longest >= min_time

sign_of: [tight-pause-goal, held-up-pauses]
leads_to: [costly-young-gcs, slow-remarks, long-pauses, time-lost]

finding: >-
  Processing references took {references.share} of the long pauses that state it, and up to {references.longest}.[[ Most are of
  the kind {references.commonest}.]]
why: >-
  Every soft, weak, final and phantom reference that a collection finds is examined while the application is
  stopped. Finalizers are the costliest.
costs: [references.share]
evidence:
  references.share: much of this pause
  references.longest: the phase itself

fix:
  only_if: ["first_known(jvm.workers, 2) > 1", jvm.collector != "serial"]
  set: {ParallelRefProcEnabled: true}
  reason: All GC threads share the work that one does now.
  effect: The phase should shrink by up to the number of GC threads.
  cost: A little more work to start the threads in each pause.
  verify: Compare the time of reference processing in the next log.
  advice: &fewer Make fewer references, and replace finalizers with explicit closing or, from JDK 9, a Cleaner.
  otherwise: *fewer

doc:
  means: Much of the pause time goes to soft, weak and phantom references, or to finalizers.
  remedy: >-
    Process references in parallel. Make fewer of them, and replace finalizers with explicit closing or a `Cleaner`.

examples:
  - name: single-threaded on JDK 8
    jdk: 8
    flags: -XX:+UseG1GC
    given: {references.share: 60%, references.longest: 400ms}
    expect: {outcome: fired, flags: ["-XX:+ParallelRefProcEnabled"]}
  - name: a small part
    given: {references.share: 20%, references.longest: 400ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/reference-processing-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms512m -Xmx512m -XX:-ParallelRefProcEnabled -XX:MaxGCPauseMillis=50
    expect: {outcome: fired}
