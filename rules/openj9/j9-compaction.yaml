title: Compaction makes global pauses long
severity: info
applies: {collector: openj9}

params:
  min_share: {default: 50%, why: Marking normally leads.}

when:
  - j9.compaction_share >= min_share
  - full.longest >= 500ms

sign_of: [crowded-heap]

finding: Compaction took {j9.compaction_share} of the global collections, the longest of which took {full.longest}.
why: OpenJ9 compacts when the heap is tight, or when no free piece fits a large object.
evidence:
  j9.compaction_share: mostly compaction

fix:
  advice: Look at totalBytesRequested before these collections. If it is large, split the object; if not, raise -Xmx.

doc:
  means: OpenJ9 spends much of its long global collections compacting the heap.
  remedy: >-
    Look at `totalBytesRequested` before these collections. If it is large, split that object. If it is not, raise
    `-Xmx`.

examples:
  - name: most of a long pause
    given: {j9.compaction_share: 80%, full.longest: 3s}
    expect: {outcome: fired}
  - name: a small part
    given: {j9.compaction_share: 20%, full.longest: 3s}
    expect: {outcome: clear}
