title: The log shows only part of the picture
severity: info

params:
  min_collections: {default: 10, why: Rates and percentiles need about this many.}
  min_coverage: {default: 95%, why: More unread lines could hide an incident.}

when:
  - any:
      - pauses.collections < min_collections
      - log.gaps > 0
      - log.coverage < min_coverage

finding: >-
  It holds {pauses.collections} collection(s) and {log.gaps} gap(s), and {log.coverage} of its GC lines were understood.
why: Findings rest on what the log shows. Rates are not computed across gaps.
evidence:
  log.coverage: not understood
  log.first_record: the first record

doc:
  means: The log has few collections, has gaps, or has lines that were not understood.
  remedy: Give gcadvise a longer log, with all of its rotated files.
  false_alarms: The whole log of a short job may have only a few collections.

examples:
  - name: four collections
    given: {pauses.collections: 4, log.gaps: 0, log.coverage: 100%}
    expect: {outcome: fired}
  - name: long and whole
    given: {pauses.collections: 400, log.gaps: 0, log.coverage: 100%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/parallel/metaspace-exhausted-jdk8.log
    flags: -XX:+UseParallelGC -Xms256m -Xmx256m -XX:MaxMetaspaceSize=20m
    expect: {outcome: fired}
