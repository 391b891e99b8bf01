title: The GC log grows without bound, or is lost on restart
severity: info

params:
  min_elapsed: {default: 1h, why: A short run needs no rotation.}

when:
  - log.elapsed >= min_elapsed
  - log.goes_to_file
  - not log.rotates

finding: The log has run for {log.elapsed} into one file that does not rotate.
why: It grows until the disk is full, and on JDK 8 a restart overwrites it just when it is needed.
logging: [rotation]

seen_in: streaming-gc.log, in GCToolKit's test data
doc:
  means: The JVM writes its GC log to one file that is never rotated.
  remedy: Turn on rotation, as the report shows.
  false_alarms: Something outside the JVM, such as logrotate, may already rotate the file.

examples:
  - name: JDK 8 without rotation
    given: {log.elapsed: 30h, log.goes_to_file: true, log.rotates: false}
    expect: {outcome: fired}
  - name: rotating
    given: {log.elapsed: 30h, log.goes_to_file: true, log.rotates: true}
    expect: {outcome: clear}
