title: The log says too little for a full diagnosis
severity: info

when:
  - pauses.collections > 0
  - any:
      - not log.has_timestamps
      - not log.has_details

finding: >-
  Timestamps: {log.has_timestamps}. Details such as generations and CPU times: {log.has_details}. Some checks
  could not run.
why: Detailed GC logging costs next to nothing, and is worth leaving on in production.
logging: [details, timestamps]

doc:
  means: The log lacks timestamps or details, so some rules could not be evaluated.
  remedy: Turn on the logging that the report gives.

examples:
  - name: one line for each collection
    given: {pauses.collections: 50, log.has_timestamps: true, log.has_details: false}
    expect: {outcome: fired}
  - name: detailed
    given: {pauses.collections: 50, log.has_timestamps: true, log.has_details: true}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/formats/parallel-jdk21-terse.log
    flags: -XX:+UseParallelGC -Xms32m -Xmx64m -XX:MetaspaceSize=8m
    expect: {outcome: fired}
