title: Scanning remembered sets makes G1's pauses long
severity: info
applies: {collector: g1}
triage: 6

params:
  min_share: {default: 30%, why: It is normally a small part.}

when:
  - phases.are_slow
  - phases.scan_rs >= min_share

explains: [pause-over-goal]

finding: Finding the references into the collected regions took {phases.scan_rs} of the slow pauses.
why: The more references cross from one region to another, the more there is to scan.
evidence:
  phases.slow_pauses: over the goal
  phases.scan_rs: the scanning

fix:
  use: larger-regions
  otherwise: Look for large old structures that point at many young objects.

examples:
  - name: half of the pause
    flags: -Xmx8g -XX:+UseG1GC
    given: {phases.are_slow: true, phases.scan_rs: 50%, g1.region_size: 4MiB}
    expect: {outcome: fired, says: G1HeapRegionSize=8m}
  - name: a small part
    given: {phases.are_slow: true, phases.scan_rs: 25%}
    expect: {outcome: clear}
