title: Marking restarts because its stack overflows
severity: warning
applies: {collector: g1}
triage: 5

params:
  min_overflows: {default: 2, why: After the first the stack grows by itself.}

when:
  - cycles.overflows >= min_overflows

sign_of: [crowded-heap]
explains: [g1-marking-slow]

finding: Marking overflowed its stack and started over {cycles.overflows} times.
why: Very large arrays of references or deep structures outgrow the stack, and each restart makes the cycle longer.
costs: []
evidence:
  cycles.overflows: marking starts over

fix:
  let:
    entries: 4 * first_known(flag.MarkStackSize, 4MiB)
  set: {MarkStackSize: "min(max(entries, 16MiB), first_known(flag.MarkStackSizeMax, 512MiB))"}
  reason: The stack starts at a size that should not overflow.
  effect: Cycles run through once.
  cost: Native memory, 8 bytes for each entry.
  verify: The next log should have no overflow.

seen_in: streaming-gcspike.log, in GCToolKit's test data
doc:
  means: G1's marking ran out of room for the objects that it still had to visit, and began again.
  remedy: Start with a larger mark stack.
  false_alarms: The JVM enlarges the stack by itself, so overflows that come only after start-up do little harm.

examples:
  - name: again and again
    jdk: 8
    flags: -XX:+UseG1GC
    given: {cycles.overflows: 9}
    expect: {outcome: fired, flags: ["-XX:MarkStackSize=16m"]}
  - name: once
    given: {cycles.overflows: 1}
    expect: {outcome: clear}
