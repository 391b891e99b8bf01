title: G1's remark or cleanup pauses miss the goal
severity: info
applies: {collector: g1}
triage: 7

params:
  min_pause: {default: 100ms, why: Under a tight goal a short remark is not what needs fixing.}

when:
  - goal.minds_pauses
  - cycles.remark_p90 > max(pauses.goal, min_pause)

sign_of: [tight-pause-goal, held-up-pauses, slow-remarks]
leads_to: [long-pauses]

finding: >-
  Remark or cleanup pauses take up to {cycles.longest_remark}, against a goal of {pauses.goal}.[[ Most of that is
  {cycles.remark_part}.]][[ The JVM's summary puts all remarks at {cycles.remark_total}.]]
why: >-
  Remark finishes marking, processes references and unloads classes. G1 cannot steer its length.
costs: [cycles.remark_p90]
evidence:
  cycles.remark_p90: a slow remark

fix:
  advice: >-
    If references lead, make fewer of them; if class unloading does, generate fewer classes. Later JDKs do
    more of both concurrently.

doc:
  means: The short pauses at the end of G1's marking often take longer than the pause goal.
  remedy: >-
    Look at the report's table of phases. If references take most of the time, make fewer of them, and if class
    unloading does, generate fewer classes.
  false_alarms: A host that is short of CPU or swapping makes every pause long, these included.

examples:
  - name: remarks of a second
    flags: -XX:+UseG1GC
    given: {cycles.remark_p90: 1s, cycles.longest_remark: 1.2s}
    expect: {outcome: fired, flags: []}
  - name: within the goal
    flags: -XX:+UseG1GC
    given: {cycles.remark_p90: 150ms}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/remark-slow-jdk8.log.gz
    flags: -XX:+UseG1GC -Xms768m -Xmx768m -XX:MaxGCPauseMillis=100 -XX:MaxTenuringThreshold=0
      -XX:InitiatingHeapOccupancyPercent=30
    expect: {outcome: fired}
