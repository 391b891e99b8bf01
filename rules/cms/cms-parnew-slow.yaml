title: Young pauses are long though little survives
severity: info
applies: {collector: cms}

params:
  large_old: {default: 8GiB, why: Below this the card table is scanned quickly.}
  slow_pause: {default: 50ms, why: Shorter pauses are not worth a diagnostic flag.}
  slow_copying: {default: 100MiB/s, why: One GC thread copies several times as fast.}

when:
  - goal.minds_pauses
  - heap.old_max >= large_old
  - young.p50 >= slow_pause
  - young.surviving / young.p50 < slow_copying

leads_to: [long-pauses]

finding: The median young pause takes {young.p50}, though nineteen in twenty copy {young.surviving} or less, beside an old generation of {heap.old_max}.
why: Each young pause scans the card table of the whole old generation, in pieces too small for one this large.
evidence:
  young.overhead: a slow young pause

fix:
  set: {ParGCCardsPerStrideChunk: 4096}
  reason: The GC threads take the card table in larger pieces.
  effect: Young pauses may be shorter.
  cost: Less even sharing of the work.
  verify: Compare young pauses in the next log.

doc:
  means: Young pauses in a large CMS heap are long, although they copy little.
  remedy: Have the card table, which records references from old objects to young ones, scanned in larger pieces.
  false_alarms: >-
    The cause is inferred from the size of the old generation. Slow root scanning or reference processing looks the
    same.

examples:
  - name: 30 GiB of old generation
    flags: -XX:+UseConcMarkSweepGC
    given: &large {heap.old_max: 30GiB, young.p50: 120ms, young.surviving: 4MiB}
    expect: {outcome: fired, says: ParGCCardsPerStrideChunk=4096}
  - name: the time goes to copying
    given: {<<: *large, young.surviving: 200MiB}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/cms/parnew-slow-jdk8.log
    flags: -XX:+UseConcMarkSweepGC -Xms9g -Xmx9g -Xmn64m -XX:ParallelGCThreads=1
      -XX:CMSInitiatingOccupancyFraction=99 -XX:+UseCMSInitiatingOccupancyOnly
    expect: {outcome: fired}
