title: Survivors overflow the nursery
severity: info
applies: {collector: openj9}

params:
  min_share: {default: 30%, why: Overflows at start-up are normal.}

when:
  - young.number >= 10
  - young.overflow_share >= min_share

sign_of: [small-eden]

finding: "{young.overflow_share} of the scavenges could not copy all survivors within the nursery."
why: What does not fit is tenured early, and only a global collection frees it.
evidence:
  young.overflow_share: copying failed

fix:
  set: {NewSize: "min(young.size + 4 * young.overflow, heap.max / 2)"}
  reason: A larger nursery holds the survivors.
  effect: Less is tenured.
  cost: The tenure space is smaller.
  verify: The next log should have no copy-failed of type nursery.

doc:
  means: Many of OpenJ9's young collections find more survivors than the survivor space holds.
  remedy: Enlarge the nursery, which is OpenJ9's young generation.
  false_alarms: Data that is being loaded for good overflows too, and belongs in the old generation anyway.

examples:
  - name: most scavenges
    flags: -Xmx2g -Xgcpolicy:gencon
    given: &overflowing {young.number: 80, young.overflow_share: 70%, young.size: 256MiB, young.overflow: 32MiB}
    expect: {outcome: fired, says: -Xmn384m}
  - name: a few
    given: {<<: *overflowing, young.overflow_share: 5%}
    expect: {outcome: clear}
