title: Young pauses take far longer than their survivors account for
severity: by-harm
applies: {not_collector: [zgc, shenandoah, epsilon]}
triage: 9

when:
  - pauses.matter
  - young.unexplained_pauses > 0

sign_of: [costly-young-gcs, slow-copying, held-up-pauses, process-held-up]
leads_to: [long-pauses, time-lost]

finding: >-
  {young.unexplained_pauses} young pause(s) took a second or more with little to copy, the longest
  {young.longest_unexplained}.[[ No more than {young.unexplained_survivors} survived any of them.]]
why: >-
  A young pause normally lasts as long as copying its survivors takes. These did not, so other sizes for the
  generations would not shorten them.
costs: [young.unexplained_pauses]
evidence:
  young.unexplained_pauses: long, with little to copy
logging: [details, phases, references]

fix:
  - only_if: [jvm.collector == "cms"]
    advice: >-
      Check three things: whether the host was swapping; whether references or a very long linked list fill the pause, which
      the logging below shows; and whether promotion is searching a fragmented old generation (-XX:PrintFLSStatistics=1 on JDK 8).
  - advice: >-
      Check whether the host was swapping or short of CPU at those times. If it was not, the logging below shows whether
      references, roots or a very long linked list fill the pause.

seen_in: legacy-g1gc-rightmove_parse_errors.log, in GCToolKit's test data
doc:
  means: Some young pauses were long, although they had little to copy.
  remedy: >-
    Check whether the host was swapping or short of CPU at those times. If it was not, turn on the logging that the
    report gives, which shows what fills the pause.
  false_alarms: >-
    A pause that follows a long linked list copies little and is still slow. The cause then lies in the application, and
    not in the host.

examples:
  - name: over a minute for 50 MiB
    given: {young.unexplained_pauses: 2, young.longest_unexplained: 74s, young.unexplained_survivors: 50MiB}
    harm: {longest: 74s}
    expect: {outcome: fired, severity: critical, flags: [], says: swapping}
  - name: none
    given: {young.unexplained_pauses: 0}
    expect: {outcome: clear}
  - name: a recorded run, frozen from outside
    log: corpus/g1/frozen-jdk21.log.gz
    expect: {outcome: fired}
