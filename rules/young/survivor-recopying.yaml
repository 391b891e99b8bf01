title: Long-lived objects are copied again and again
severity: info
applies: {collector: [serial, cms, g1]}
triage: 5

params:
  min_share: {default: 50%, why: Below half the saving is small.}
  min_overhead: {default: 2%, why: Cheap young pauses need no tuning.,
    goals: {throughput: {default: 10%, why: Below this even half the GC time would shorten a job by under 5%.}}}

when:
  - young.recopied_share >= min_share
  - young.number >= 15
  - young.overhead >= 0.5%
warning_when:
  - young.overhead >= min_overhead

leads_to: [slow-copying, costly-young-gcs, long-pauses, time-lost]

finding: >-
  From age {young.settled_age} on, nine in ten survivors survive again, and {young.recopied_share} of the copying
  goes to objects older than that.
why: They end up in the old generation anyway, after being copied in every young pause on the way.
costs: [young.overhead]
evidence:
  young.recopied_share: nothing dies at this age

fix:
  set: {MaxTenuringThreshold: young.settled_age + 1}
  reason: Objects that have shown that they will stay are promoted at once.
  effect: Young pauses copy up to {young.recopied_share} less.
  cost: The old generation gets them a few collections sooner.
  verify: Young pauses should be shorter, and the promotion rate the same.

doc:
  means: Much of what young collections copy has been copied before, and will not die young.
  remedy: Lower the tenuring threshold, so that these objects are promoted sooner.
  false_alarms: Data that is loaded at start-up looks the same, and the copying ends by itself.

examples:
  - name: nothing dies after age 1
    given: &settled {young.recopied_share: 85%, young.settled_age: 1, young.number: 100, young.overhead: 4%}
    expect: {outcome: fired, flags: ["-XX:MaxTenuringThreshold=2"]}
  - name: objects die at every age
    given: {<<: *settled, young.recopied_share: 10%}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/serial/survivor-recopying-jdk17.log.gz
    flags: -XX:+UseSerialGC -Xms384m -Xmx384m -Xmn160m -XX:SurvivorRatio=2
    expect: {outcome: fired}
