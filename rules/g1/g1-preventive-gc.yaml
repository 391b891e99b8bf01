title: G1 runs preventive collections
severity: info
applies: {collector: g1}

params:
  max_share: {default: 20%, why: A few before a tight spot are what they are for.}

when:
  - g1.preventive_share > max_share
  - pauses.number >= 20

sign_of: [old-generation-full]

finding: "{g1.preventive_share} of the pauses were preventive collections."
why: JDK 17 to 19 collect early when they fear an evacuation failure, and often fear wrongly. JDK 20 gave this up.
evidence:
  g1.preventive_share: a preventive collection

fix:
  set: {G1UsePreventiveGC: false}
  reason: Eden fills before it is collected.
  effect: Fewer young collections.
  cost: An evacuation failure is a little more likely.
  verify: The next log should have neither preventive collections nor failures.

doc:
  means: Many of G1's collections have the cause "G1 Preventive Collection".
  remedy: Switch preventive collections off, or move to JDK 21 or later.
  false_alarms: In a heap that really is short of room, these collections do prevent failures.

examples:
  - name: half of the pauses
    flags: -XX:+UseG1GC
    given: {g1.preventive_share: 50%, pauses.number: 200}
    expect: {outcome: fired, says: "-XX:-G1UsePreventiveGC"}
  - name: a few
    given: {g1.preventive_share: 10%, pauses.number: 200}
    expect: {outcome: clear}
  - name: a recorded run
    log: corpus/g1/marking-late-jdk17.log.gz
    flags: -XX:+UseG1GC -Xms192m -Xmx192m -XX:InitiatingHeapOccupancyPercent=95 -XX:-G1UseAdaptiveIHOP
    expect: {outcome: fired}
