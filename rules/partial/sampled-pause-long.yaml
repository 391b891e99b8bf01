title: Collections stop the application for over a second
severity: warning
is_total: true

when:
  - samples.are_all
  - goal.minds_pauses
  - pauses.collections > 0
  - pauses.longest > 1s
critical_when:
  - pauses.longest >= 10s

sign_of: [long-pauses]

finding: The longest collection that this file shows took {pauses.longest}.
why: Anything that answers requests feels a second, and at ten the health checks and heartbeats of a cluster time out.
evidence:
  pauses.longest: the longest

fix:
  advice: Only a GC log shows why. Turn it on, and give it to gcadvise after the next busy time.

doc:
  means: A server's own GC monitor reports a long collection.
  remedy: Only a GC log shows why. Turn one on, and give it to gcadvise after the next busy time.
  false_alarms: Where one line sums up several collections, each is given their mean length.

examples:
  - name: a monitor reports half a minute
    given: &long {samples.are_all: true, pauses.collections: 4, pauses.longest: 30s}
    expect: {outcome: fired, severity: critical}
  - name: a GC log has rules of its own
    given: {<<: *long, samples.are_all: false}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/partial/jdk21/hadoop-long-collection.log
    expect: {outcome: fired}
